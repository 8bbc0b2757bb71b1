/* Row exchanges, CHUNK at a time. They touch at most twice that many rows. A group has a strip of
 * columns, and keeps the chunk's exchanges in local memory. A work-item takes one of those rows,
 * follows the exchanges backwards to where its contents come from, and moves EACH columns of it: so
 * a chunk costs one trip to memory, not one for each exchange.
 *
 * A strip with `solved` columns then takes their top rows and the panel's L into local memory, and
 * substitutes forward. That spares LU a launch for each panel. */
#include "cl/linalg/stack.cl"

#define ACROSS (ITEMS / (2 * CHUNK))
#define STRIP (ACROSS * EACH)

/* Of the strip's columns from `left` on, those from `start` up to `end`. */
DEVICE void solve_strip(STACK(T, a), long matrix, int first, int order, long left, long start,
                        long end, local T (*lower)[CHUNK + 1], local T (*x)[STRIP])
{
    int j = ITEM % STRIP;
    bool is_solved = left + j >= start && left + j < end;
    UNROLL
    for (int i = ITEM / CHUNK; i < CHUNK; i += ITEMS / CHUNK)
        lower[i][ITEM % CHUNK] =
            i < order && ITEM % CHUNK < i ? AT(a, matrix, first + i, first + ITEM % CHUNK) : ZERO;
    UNROLL
    for (int i = ITEM / STRIP; i < CHUNK; i += ITEMS / STRIP)
        x[i][j] = is_solved && i < order ? AT(a, matrix, first + i, left + j) : ZERO;
    NO_UNROLL
    for (int step = 0; step < order; step++) {
        sync_group();
        UNROLL
        for (int i = ITEM / STRIP; i < CHUNK; i += ITEMS / STRIP)
            if (i > step)
                x[i][j] = multiply_add(-lower[i][step], x[step][j], x[i][j]);
    }
    UNROLL
    for (int i = ITEM / STRIP; i < CHUNK; i += ITEMS / STRIP)
        if (is_solved && i < order)
            AT(a, matrix, first + i, left + j) = x[i][j];
}

KERNEL(ITEMS)
void swap_rows(STACK(T, a), STACK(const int, pivots), int rows, long columns, long strips,
               int count, int first, int skipped, int backwards, int solved)
{
    SHARED int own[CHUNK], partner[CHUNK];
    SHARED T lower[CHUNK][CHUNK + 1], x[CHUNK][STRIP];
    long matrix = GROUP / strips;
    long leftmost = GROUP % strips * STRIP + ITEM % ACROSS;
    int slot = ITEM / ACROSS;
    for (int done = 0; done < count; done += CHUNK) {
        if (ITEM < CHUNK) {
            int number = backwards ? count - 1 - done - ITEM : done + ITEM;
            int pivot = done + ITEM < count ? AT(pivots, matrix, number, 0) : -1;
            bool valid = pivot >= 0 && pivot < rows;
            own[ITEM] = valid ? first + number : -1;
            partner[ITEM] = valid ? pivot : -1;
        }
        sync_group();
        int to = slot < CHUNK ? own[slot] : partner[slot - CHUNK];
        int from = to;
        UNROLL
        for (int i = CHUNK - 1; i >= 0; i--)
            from = from == own[i] ? partner[i] : from == partner[i] ? own[i] : from;
        T values[EACH];
        UNROLL
        for (int i = 0; i < EACH; i++) {
            long column = leftmost + i * ACROSS;
            if (from != to && column < columns)
                values[i] = AT(a, matrix, from, column + (column >= first ? skipped : 0));
        }
        sync_group_global(); /* every row is read before any is overwritten */
        UNROLL
        for (int i = 0; i < EACH; i++) {
            long column = leftmost + i * ACROSS;
            if (from != to && column < columns)
                AT(a, matrix, to, column + (column >= first ? skipped : 0)) = values[i];
        }
        sync_group_global(); /* the next chunk reads what this one wrote */
    }
    long left = GROUP % strips * STRIP + skipped, start = first + skipped;
    if (solved > 0 && left + STRIP > start && left < start + solved)
        solve_strip(PASS_STACK(a), matrix, first, skipped, left, start, start + solved, lower, x);
}
