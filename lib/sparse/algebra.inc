/* The passes of sparse algebra. Each iteration has one row. */

/* c = factors[0] a + factors[1] b. Without c_indices, it leaves the row's length in c_starts. */
DEVICE void TYPED(add_rows)(int64_t row, global const T *factors, global const int64_t *a_starts,
                            global const int32_t *a_indices, global const T *a_values,
                            global const int64_t *b_starts, global const int32_t *b_indices,
                            global const T *b_values, global int64_t *c_starts,
                            global int32_t *c_indices, global T *c_values)
{
    int64_t a = a_starts[row], a_end = a_starts[row + 1];
    int64_t b = b_starts[row], b_end = b_starts[row + 1];
    int64_t c = c_indices ? c_starts[row] : 0;
    for (; a < a_end || b < b_end; c++) {
        bool in_a = b == b_end || (a < a_end && a_indices[a] <= b_indices[b]);
        bool in_b = a == a_end || (b < b_end && b_indices[b] <= a_indices[a]);
        if (c_indices) {
            c_indices[c] = in_a ? a_indices[a] : b_indices[b];
            c_values[c] = (in_a && !is_zero(factors[0]) ? scale(factors[0], a_values[a]) : ZERO) +
                          (in_b && !is_zero(factors[1]) ? scale(factors[1], b_values[b]) : ZERO);
        }
        a += in_a;
        b += in_b;
    }
    if (!c_indices)
        c_starts[row] = c;
}

/* Either list of factors may be absent. */
DEVICE void TYPED(scale_entries)(int64_t row, global const int64_t *starts,
                                 global const int32_t *indices, global T *values,
                                 global const T *of_rows, global const T *of_columns)
{
    for (int64_t at = starts[row]; at < starts[row + 1]; at++) {
        T value = of_rows ? scale(of_rows[row], values[at]) : values[at];
        values[at] = of_columns ? scale(of_columns[indices[at]], value) : value;
    }
}

/* The row's part of its diagonal block. */
DEVICE void TYPED(take_blocks)(int64_t row, global const int64_t *starts,
                               global const int32_t *indices, global const T *values,
                               global T *blocks, int64_t size)
{
    int64_t left = row - row % size, end = starts[row + 1];
    int64_t at = TYPED(seek_int)(indices, starts[row], end, left);
    for (int64_t j = 0; j < size; j++)
        blocks[row * size + j] = at < end && indices[at] == left + j ? values[at++] : ZERO;
}

/* How far the row is from its column, as a part of both: 0 if they are the same, and at most 1. The
 * flag is set if they differ at all, or in what they store. */
DEVICE void TYPED(compare_with_mirror)(int64_t row, global const int64_t *starts,
                                       global const int32_t *indices, global const T *values,
                                       global real *skews, global int32_t *flag, int64_t conjugates)
{
    real difference = 0, size = 0;
    bool same = true;
    for (int64_t at = starts[row]; at < starts[row + 1]; at++) {
        int64_t column = indices[at];
        int64_t other = TYPED(place_of)(indices, starts[column], starts[column + 1], row);
        T mirrored = other < 0 ? ZERO : conjugates ? conjugate(values[other]) : values[other];
        same &= other >= 0 && is_zero(values[at] - mirrored);
        difference += magnitude(values[at] - mirrored);
        size += magnitude(values[at]) + magnitude(mirrored);
    }
    if (skews)
        skews[row] = difference > 0 ? difference / size : 0;
    if (!same)
        *flag = 1;
}

/* The terms that make up a row of a @ b. */
DEVICE void TYPED(count_terms)(int64_t row, global const int64_t *a_starts,
                               global const int32_t *a_indices, global const int64_t *b_starts,
                               global int64_t *terms)
{
    int64_t count = 0;
    for (int64_t at = a_starts[row]; at < a_starts[row + 1]; at++)
        count += b_starts[a_indices[at] + 1] - b_starts[a_indices[at]];
    terms[row] = count;
}

/* The least c for which the size, or `most` if that is less, is at most 2^c. */
DEVICE void TYPED(classify_sizes)(int64_t row, global const int64_t *sizes, global uint8_t *classes,
                                  int64_t most)
{
    int64_t size = sizes[row] < most ? sizes[row] : most;
    classes[row] = (uint8_t)(size <= 1 ? 0 : 32 - clz((uint32_t)(size - 1)));
}

/* ---- Diagonal matrices */

DEVICE void TYPED(multiply_elements)(int64_t row, global const T *diagonal, global const T *x,
                                     global T *y)
{
    y[row] = multiply(diagonal[row], x[row]);
}

/* A zero counts as 1. */
DEVICE void TYPED(invert_elements)(int64_t row, global T *diagonal)
{
    diagonal[row] = is_zero(diagonal[row]) ? ONE : quotient(ONE, diagonal[row]);
}
