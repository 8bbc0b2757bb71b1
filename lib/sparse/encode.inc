/* The passes that make lib/sparse/problem.h's layouts from compressed rows. */

/* ---- Diagonals */

/* Merges a slice's rows by column - row, and returns the count of diagonals, or one too many. */
DEVICE int TYPED(merge_slice)(int64_t top, int64_t rows, global const int64_t *starts,
                              global const int32_t *indices, global uint32_t *diagonals)
{
    const int64_t none = 0x7fffffff;
    int height = rows - top < WF_SLICE ? (int)(rows - top) : WF_SLICE;
    int32_t taken[WF_SLICE], offsets[WF_SLICE];
    int64_t lowest = none;
    for (int i = 0; i < height; i++) {
        int64_t first = starts[top + i], length = starts[top + i + 1] - first;
        if (length > WF_MOST_DIAGONALS)
            return WF_MOST_DIAGONALS + 1;
        taken[i] = 0;
        offsets[i] = (int32_t)(length > 0 ? indices[first] - top - i : none);
        lowest = offsets[i] < lowest ? offsets[i] : lowest;
    }
    int count = 0;
    for (; lowest != none && count <= WF_MOST_DIAGONALS; count++) {
        int64_t next = none;
        uint32_t mask = 0;
        for (int i = 0; i < height; i++) {
            if (offsets[i] == lowest) {
                int64_t at = starts[top + i] + ++taken[i];
                offsets[i] = (int32_t)(at < starts[top + i + 1] ? indices[at] - top - i : none);
                mask |= (uint32_t)1 << i;
            }
            next = offsets[i] < next ? offsets[i] : next;
        }
        if (diagonals) {
            *diagonals++ = (uint32_t)lowest;
            *diagonals++ = mask;
        }
        lowest = next;
    }
    return count;
}

/* For every `step`-th slice. One with too many diagonals counts as `too_many`. */
DEVICE void TYPED(count_diagonals)(int64_t i, global const int64_t *starts,
                                   global const int32_t *indices, global int64_t *counts,
                                   int64_t rows, int64_t step, int64_t too_many)
{
    int count = TYPED(merge_slice)(i * step * WF_SLICE, rows, starts, indices, 0);
    counts[i] = count > WF_MOST_DIAGONALS ? too_many : count;
}

DEVICE void TYPED(list_diagonals)(int64_t slice, global const int64_t *starts,
                                  global const int32_t *indices, global const int64_t *firsts,
                                  global uint32_t *diagonals, int64_t rows)
{
    TYPED(merge_slice)(slice * WF_SLICE, rows, starts, indices, diagonals + 2 * firsts[slice]);
}

/* For each row of each slice, also those past the last. */
DEVICE void TYPED(fill_diagonals)(int64_t row, global const int64_t *starts, global const T *values,
                                  global const int64_t *firsts, global const uint32_t *diagonals,
                                  global T *stored, int64_t rows)
{
    int lane = (int)(row % WF_SLICE);
    int64_t at = row < rows ? starts[row] : 0;
    for (int64_t d = firsts[row / WF_SLICE]; d < firsts[row / WF_SLICE + 1]; d++)
        stored[d * WF_SLICE + lane] = diagonals[2 * d + 1] >> lane & 1 ? values[at++] : ZERO;
}

/* ---- Runs. Row i takes numbers places[i] to places[i + 1] - 1, at least one. */

DEVICE void TYPED(count_places)(int64_t row, global const int64_t *starts, global int64_t *places)
{
    places[row] = starts[row + 1] > starts[row] ? starts[row + 1] - starts[row] : 1;
}

/* Without `words`, only the values. The padding is one more row, which never ends. */
DEVICE void TYPED(fill_runs)(int64_t run, global const int64_t *starts,
                             global const int32_t *indices, global const T *values,
                             global const int64_t *places, global const int32_t *ranks,
                             global int32_t *first_rows, global uint32_t *words, global T *stored,
                             int64_t rows)
{
    int64_t number = run * WF_RUN, to = run / WF_SLICE * WF_TILE + run % WF_SLICE;
    int64_t row = TYPED(seek_long)(places, 0, rows + 1, number + 1) - 1;
    if (words)
        first_rows[run] = (int32_t)row;
    for (int i = 0; i < WF_RUN; i++, number++, to += WF_SLICE) {
        int64_t from = starts[row] + number - places[row];
        bool present = row < rows && from < starts[row + 1];
        bool last = row < rows && number + 1 == places[row + 1];
        stored[to] = present ? values[from] : ZERO;
        if (words)
            words[to] = (!present ? WF_NO_COLUMN
                                  : (uint32_t)(ranks ? ranks[indices[from]] : indices[from])) |
                        (last ? WF_ENDS_ROW : 0);
        row += last;
    }
}

/* How many tiles' ends the row at the end of this tile crosses, if it begins in this tile. */
DEVICE int64_t TYPED(crossings_from)(int64_t tile, global const int32_t *first_rows,
                                     global const int64_t *places)
{
    int64_t row = first_rows[(tile + 1) * WF_SLICE];
    return places[row] / WF_TILE == tile ? (places[row + 1] - 1) / WF_TILE - tile : 0;
}

/* For each tile but the last: 0 where a long span begins, 1 for a short one, and 2 for none. */
DEVICE void TYPED(classify_spans)(int64_t tile, global const int32_t *first_rows,
                                  global const int64_t *places, global uint8_t *classes)
{
    int64_t crossings = TYPED(crossings_from)(tile, first_rows, places);
    classes[tile] = crossings > WF_SLICE ? 0 : crossings > 0 ? 1 : 2;
}

DEVICE void TYPED(list_spans)(int64_t i, global const int32_t *first_rows,
                              global const int64_t *places, global const int32_t *tiles,
                              global int32_t *spans)
{
    spans[3 * i] = first_rows[((int64_t)tiles[i] + 1) * WF_SLICE];
    spans[3 * i + 1] = tiles[i];
    spans[3 * i + 2] = (int32_t)TYPED(crossings_from)(tiles[i], first_rows, places);
}

/* The busiest columns are of the lowest classes, and those without entries of the last. */
DEVICE void TYPED(classify_columns)(int64_t column, global const int32_t *counts,
                                    global uint8_t *classes)
{
    classes[column] = (uint8_t)(counts[column] ? clz((uint32_t)counts[column]) : 32);
}

DEVICE void TYPED(rank_columns)(int64_t rank, global const int32_t *popular,
                                global const int32_t *counts, global int32_t *ranks,
                                global int64_t *ranked_counts)
{
    ranks[popular[rank]] = (int32_t)rank;
    ranked_counts[rank] = counts[popular[rank]];
}
