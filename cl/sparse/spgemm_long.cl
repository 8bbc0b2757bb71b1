/* The rows of c = a @ b that are too long for local memory. A group takes rows in turn, and has a
 * bit for each column of c in global memory, which is clear between rows. It sets the bits of a
 * row's columns. A column's place in the row is then the count of bits before its own, and the sums
 * are taken in c itself, for one entry of a at a time.
 *
 * A work-item counts `span` neighbouring words. They are stored ITEMS apart, so that neighbours
 * read neighbouring addresses. */
#include "cl/sparse/spgemm_operands.cl"

enum { TEAM = 32 }; /* work-items that mark one row of b */

DEVICE int word_of(int column, int span_bits)
{
    int word = column >> 5;
    return (word & ((1 << span_bits) - 1)) * ITEMS + (word >> span_bits);
}

/* Without c_indices it only counts. `maps` has the groups' bits, and then their counts of bits. */
KERNEL(ITEMS)
void multiply_long_rows(OPERANDS, ARRAY(const int, order), int count, int span_bits,
                        global uint *maps)
{
    SHARED T factors[ITEMS];
    SHARED long firsts[ITEMS];
    SHARED int totals[ITEMS], lengths[ITEMS];
    int words = ITEMS << span_bits;
    /* Volatile, as atomics pass a cache by that plain loads would read. */
    global volatile uint *bits = maps + (long)GROUP * words;
    global uint *before = maps + (long)(GROUPS + GROUP) * words;
    for (int w = ITEM; w < words; w += ITEMS)
        bits[w] = 0;

    for (int number = GROUP; number < count; number += GROUPS) {
        long row = START(order)[count - 1 - number]; /* the longest first */
        long first = a_starts[row], end = a_starts[row + 1];
        sync_group_global();
        for (long i = first + ITEM / TEAM; i < end; i += ITEMS / TEAM) {
            long stop = b_starts[a_indices[i] + 1];
            for (long j = b_starts[a_indices[i]] + ITEM % TEAM; j < stop; j += TEAM)
                atomic_or((global uint *)bits + word_of(b_indices[j], span_bits),
                          1U << (b_indices[j] & 31));
        }
        sync_group_global();

        int own = 0;
        UNROLL_BY_4
        for (int w = ITEM; w < words; w += ITEMS)
            own += popcount((uint)bits[w]);
        totals[ITEM] = own;
        sync_group();
        int place = 0;
        for (int i = 0; i < ITEM; i++)
            place += totals[i];
        if (!c_indices && ITEM == ITEMS - 1)
            sizes[row] = place + own;

        long top = c_indices ? c_starts[row] : 0;
        for (int w = 0; c_indices && own > 0 && w < 1 << span_bits; w++) {
            uint rest = bits[w * ITEMS + ITEM];
            if (rest != 0)
                before[w * ITEMS + ITEM] = place;
            for (; rest != 0; rest &= rest - 1, place++) {
                c_indices[top + place] =
                    ((ITEM << span_bits) + w) * 32 + popcount(~rest & (rest - 1));
                c_values[top + place] = ZERO;
            }
        }

        long steps = c_indices ? end - first : 0;
        for (long step = 0; step < steps; step++) {
            int turn = (int)(step % ITEMS);
            if (turn == 0 && step + ITEM < steps) { /* fetch the next entries of a */
                int k = a_indices[first + step + ITEM];
                factors[ITEM] = a_values[first + step + ITEM];
                firsts[ITEM] = b_starts[k];
                lengths[ITEM] = (int)(b_starts[k + 1] - b_starts[k]);
            }
            sync_group_global();
            for (int j = ITEM; j < lengths[turn]; j += ITEMS) {
                int column = b_indices[firsts[turn] + j], w = word_of(column, span_bits);
                long at = top + before[w] + popcount(bits[w] & ((1U << (column & 31)) - 1));
                c_values[at] =
                    multiply_add(factors[turn], b_values[firsts[turn] + j], c_values[at]);
            }
            sync_group_global();
        }
        for (int w = ITEM; own > 0 && w < words; w += ITEMS)
            bits[w] = 0;
    }
}
