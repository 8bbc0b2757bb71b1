/* Row exchanges, CHUNK at a time. They touch at most twice that many rows. A group has a strip of
 * columns, and keeps the chunk's exchanges in local memory. A work-item takes one of those rows,
 * follows the exchanges backwards to where its contents come from, and moves EACH columns of it: so
 * a chunk costs one trip to memory, not one for each exchange. */
#include "cl/linalg/stack.cl"

#define ACROSS (ITEMS / (2 * CHUNK))

KERNEL(ITEMS)
void swap_rows(STACK(T, a), STACK(const int, pivots), int rows, long columns, long strips,
               int count, int first, int skipped, int backwards)
{
    SHARED int own[CHUNK], partner[CHUNK];
    long matrix = GROUP / strips;
    long leftmost = GROUP % strips * (ACROSS * EACH) + ITEM % ACROSS;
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
}
