/* Row exchanges, CHUNK at a time. They touch at most twice that many rows. A group has a strip of
 * columns, and keeps the chunk's exchanges in local memory. A work-item takes one of those rows,
 * follows the exchanges backwards to where its contents come from, and moves EACH columns of it: so
 * a chunk costs one trip to memory, not one for each exchange.
 *
 * A strip with `solved` columns then takes the panel's L into local memory, and
 * substitutes forward. That spares LU a launch for each panel. */
#define SUBGROUP CHUNK
#include "cl/linalg/stack.cl"

#define ACROSS (ITEMS / (2 * CHUNK))
#define STRIP (ACROSS * EACH)
#define OWN (STRIP / SUBGROUPS)

/* Of the strip's columns from `left` on, those from `start` up to `end`. A subgroup has OWN of the
 * columns, and each member one row of them. */
DEVICE void solve_strip(STACK(T, a), long matrix, int first, int order, long left, long start,
                        long end, local T (*lower)[CHUNK + 1], local T (*final)[STRIP])
{
    T x[OWN];
    bool is_solved[OWN];
    int own = SUBGROUP_NUMBER * OWN;
    UNROLL
    for (int c = 0; c < OWN; c++) {
        is_solved[c] = MEMBER < order && left + own + c >= start && left + own + c < end;
        x[c] = is_solved[c] ? AT(a, matrix, first + MEMBER, left + own + c) : ZERO;
    }
    UNROLL
    for (int turn = 0; turn < CHUNK / SUBGROUPS; turn++) {
        int i = SUBGROUP_NUMBER + turn * SUBGROUPS;
        lower[i][MEMBER] =
            i < order && MEMBER < i ? AT(a, matrix, first + i, first + MEMBER) : ZERO;
    }
    sync_group();
    for (int step = 0; step < order; step++) {
        T factor = -lower[MEMBER][step];
        UNROLL
        for (int c = 0; c < OWN; c++)
            if (MEMBER == step)
                final[step][own + c] = x[c];
        sync_subgroup();
        UNROLL
        for (int c = 0; c < OWN; c++)
            if (MEMBER > step)
                x[c] = multiply_add(factor, final[step][own + c], x[c]);
    }
    UNROLL
    for (int c = 0; c < OWN; c++)
        if (is_solved[c])
            AT(a, matrix, first + MEMBER, left + own + c) = x[c];
}

KERNEL(ITEMS)
void swap_rows(STACK(T, a), STACK(const int, pivots), int rows, long columns, long strips,
               int count, int first, int skipped, int backwards, int solved)
{
    SHARED int own[CHUNK], partner[CHUNK];
    SHARED T lower[CHUNK][CHUNK + 1], final[CHUNK][STRIP];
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
        solve_strip(PASS_STACK(a), matrix, first, skipped, left, start, start + solved, lower,
                    final);
}
