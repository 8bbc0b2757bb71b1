/* The passes that put entries into compressed rows. A `flag` starts as 0, and any iteration may set
 * it to 1. */

/* `given` holds I64 if `wide`, and otherwise I32. */
DEVICE void TYPED(narrow_indices)(int64_t i, global const int32_t *given, global int32_t *indices,
                                  global int32_t *flag, int64_t wide, int64_t base, int64_t limit)
{
    int64_t index = wide ? ((global const int64_t *)given)[i] : given[i];
    if (index < base || index - base >= limit)
        *flag = 1;
    indices[i] = (int32_t)(index - base);
}

DEVICE void TYPED(narrow_starts)(int64_t row, global const int64_t *given, global int64_t *starts,
                                 global int32_t *flag, int64_t base, int64_t rows)
{
    if (row < rows && given[row + 1] < given[row])
        *flag = 1;
    starts[row] = given[row] - base;
}

DEVICE void TYPED(find_untidy_rows)(int64_t row, global const int64_t *starts,
                                    global const int32_t *indices, global int32_t *flag)
{
    bool ascends = true;
    for (int64_t at = starts[row] + 1; at < starts[row + 1]; at++)
        ascends &= indices[at - 1] < indices[at];
    if (!ascends)
        *flag = 1;
}

DEVICE void TYPED(expand_rows)(int64_t row, global const int64_t *starts, global int32_t *rows)
{
    for (int64_t at = starts[row], end = starts[row + 1]; at < end; at++)
        rows[at] = (int32_t)row;
}

/* ---- Triplets are sorted by a key that holds the row above the column. */

DEVICE void TYPED(make_keys)(int64_t i, global const int32_t *rows, global const int32_t *columns,
                             global int64_t *keys)
{
    keys[i] = (int64_t)rows[i] << 32 | columns[i];
}

DEVICE void TYPED(mark_new_keys)(int64_t i, global const int64_t *keys, global int64_t *marks,
                                 int64_t count)
{
    marks[i] = i < count && (i == 0 || keys[i] != keys[i - 1]);
}

/* `numbers` are the marks' exclusive sums. */
DEVICE void TYPED(keep_new_keys)(int64_t i, global const int64_t *keys,
                                 global const int64_t *numbers, global int64_t *firsts,
                                 global int32_t *indices, int64_t count)
{
    if (i == count) {
        firsts[numbers[i]] = i;
    } else if (numbers[i + 1] > numbers[i]) {
        firsts[numbers[i]] = i;
        indices[numbers[i]] = (int32_t)keys[i];
    }
}

DEVICE void TYPED(find_rows_in_keys)(int64_t row, global const int64_t *keys,
                                     global const int64_t *numbers, global int64_t *starts,
                                     int64_t count)
{
    starts[row] = numbers[TYPED(seek_long)(keys, 0, count, row << 32)];
}

/* In the order in which they were given. */
DEVICE void TYPED(sum_repeats)(int64_t entry, global const int64_t *firsts,
                               global const int64_t *order, global const T *given, global T *values)
{
    T sum = given[order[firsts[entry]]];
    for (int64_t i = firsts[entry] + 1; i < firsts[entry + 1]; i++)
        sum += given[order[i]];
    values[entry] = sum;
}

/* ---- Transposition */

DEVICE void TYPED(find_rows)(int64_t row, global const int32_t *sorted_rows, global int64_t *starts,
                             int64_t count)
{
    starts[row] = TYPED(seek_int)(sorted_rows, 0, count, row);
}

DEVICE void TYPED(move_entries)(int64_t entry, global const int64_t *order,
                                global const int32_t *old_rows, global const T *old_values,
                                global int32_t *indices, global T *values, int64_t conjugates)
{
    T value = old_values[order[entry]];
    indices[entry] = old_rows[order[entry]];
    values[entry] = conjugates ? conjugate(value) : value;
}

DEVICE void TYPED(count_up)(int64_t i, global int64_t *numbers, int64_t step)
{
    numbers[i] = i * step;
}
