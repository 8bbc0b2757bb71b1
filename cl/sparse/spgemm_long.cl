/* The rows of c = a @ b that are too long for local memory. A group takes rows in turn, and has a
 * bit for each column of c in global memory, which is clear between rows. It sets the bits of a
 * row's columns. A column's place in the row is then the count of bits before its own, and the sums
 * are taken in c itself.
 *
 * The row's terms are the entries of b that its entries in a name. A work-item takes one term at a
 * time, so the work is even whatever the lengths of b's rows.
 *
 * A work-item counts `span` neighbouring words. They are stored ITEMS apart, so that neighbours
 * read neighbouring addresses. */
#include "cl/sparse/spgemm_operands.cl"

DEVICE int word_of(int column, int span_bits)
{
    int word = column >> 5;
    return (word & ((1 << span_bits) - 1)) * ITEMS + (word >> span_bits);
}

/* Sets sums[i] to the total of the work-items before number i, for i up to ITEMS. */
DEVICE void sum_up(local long *sums, long own)
{
    sync_group();
    sums[0] = 0;
    for (int step = 1; step < ITEMS; step *= 2) {
        sums[ITEM + 1] = own;
        sync_group();
        own += sums[max(ITEM + 1 - step, 0)];
        sync_group();
    }
    sums[ITEM + 1] = own;
    sync_group();
}

/* Takes up to ITEMS entries of a, from `first` on. The terms of number e are those from terms[e] up
 * to terms[e + 1], and start at firsts[e] in b. */
DEVICE void list_terms(global const int *a_indices, global const long *b_starts, long first,
                       long end, local long *terms, local long *firsts)
{
    bool present = first + ITEM < end;
    int k = present ? a_indices[first + ITEM] : 0;
    sum_up(terms, present ? b_starts[k + 1] - b_starts[k] : 0);
    firsts[ITEM] = b_starts[k];
    sync_group();
}

DEVICE int entry_of(local const long *terms, long term)
{
    int entry = 0;
    for (int step = ITEMS / 2; step > 0; step /= 2)
        entry += terms[entry + step] <= term ? step : 0;
    return entry;
}

/* Where `place` is among the ascending places from `low` up to `end`; or -1. */
DEVICE int find(local const int *places, int low, int end, int place)
{
    for (int high = end; low < high;) {
        int middle = (low + high) / 2;
        if (places[middle] < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low < end && places[low] == place ? low : -1;
}

/* Of the `count` terms from `base` on, the first with a place adds up all that have it, in order.
 * So sums need no atomics, and have the same bits on every run. */
DEVICE void add_terms(global T *sum, local const long *terms, long base, int count,
                      local const int *places, local const T *products)
{
    T total = *sum;
    for (int e = entry_of(terms, base); e < ITEMS && terms[e] < base + count; e++) {
        int low = (int)max(terms[e] - base, 0L), end = (int)min(terms[e + 1] - base, (long)count);
        int found = low <= ITEM && ITEM < end ? ITEM : find(places, low, end, places[ITEM]);
        if (found >= 0 && found < ITEM)
            return;
        if (found >= 0)
            total += products[found];
    }
    *sum = total;
}

/* Without c_indices it only counts. `maps` has the groups' bits, and then their counts of bits. */
KERNEL(ITEMS)
void multiply_long_rows(OPERANDS, ARRAY(const int, order), int count, int span_bits,
                        global uint *maps)
{
    SHARED T products[ITEMS];
    SHARED long terms[ITEMS + 1], firsts[ITEMS];
    SHARED int places[ITEMS];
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
        for (long i = first; i < end; i += ITEMS) {
            list_terms(a_indices, b_starts, i, end, terms, firsts);
            for (long term = ITEM; term < terms[ITEMS]; term += ITEMS) {
                int e = entry_of(terms, term), column = b_indices[firsts[e] + term - terms[e]];
                atomic_or((global uint *)bits + word_of(column, span_bits), 1U << (column & 31));
            }
        }
        sync_group_global();

        int own = 0;
        UNROLL_BY_4
        for (int w = ITEM; w < words; w += ITEMS)
            own += popcount((uint)bits[w]);
        sum_up(terms, own);
        if (!c_indices && ITEM == 0)
            sizes[row] = terms[ITEMS];

        long top = c_indices ? c_starts[row] : 0;
        int place = (int)terms[ITEM], last = c_indices ? place + own : 0;
        for (int w = 0; place < last; w++) {
            uint rest = bits[w * ITEMS + ITEM];
            if (rest != 0)
                before[w * ITEMS + ITEM] = place;
            for (; rest != 0; rest &= rest - 1, place++) {
                c_indices[top + place] =
                    ((ITEM << span_bits) + w) * 32 + popcount(~rest & (rest - 1));
                c_values[top + place] = ZERO;
            }
        }
        sync_group_global();

        for (long i = c_indices ? first : end; i < end; i += ITEMS) {
            list_terms(a_indices, b_starts, i, end, terms, firsts);
            for (long base = 0; base < terms[ITEMS]; base += ITEMS) {
                int present = (int)min(terms[ITEMS] - base, (long)ITEMS);
                if (ITEM < present) {
                    int e = entry_of(terms, base + ITEM);
                    long at = firsts[e] + base + ITEM - terms[e];
                    int column = b_indices[at], w = word_of(column, span_bits);
                    products[ITEM] = multiply(a_values[i + e], b_values[at]);
                    places[ITEM] = before[w] + popcount(bits[w] & ((1U << (column & 31)) - 1));
                }
                sync_group();
                if (ITEM < present)
                    add_terms(c_values + top + places[ITEM], terms, base, present, places,
                              products);
                sync_group_global();
            }
        }
        for (int w = ITEM; own > 0 && w < words; w += ITEMS)
            bits[w] = 0;
    }
}
