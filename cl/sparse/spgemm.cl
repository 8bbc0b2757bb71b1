/* The rows of c = a @ b that fit local memory (after Nagasaka, Nukada and Matsuoka, 2017). A
 * subgroup of `width` members has one row, and a hash table of its columns with so many slots for
 * each member. A launch has rows of like sizes, which `order` lists.
 *
 * The members take the entries of a's row one at a time, and share the row of b that each names.
 * Its columns differ, so no two members add to one sum, and sums are taken in a fixed order. */
#include "cl/shim/lanes.cl"
#include "cl/shim/limits.cl"
#include "cl/sparse/spgemm_operands.cl"

enum { EMPTY = -1 };

/* The slot of a column. Sets *is_new for the one member that put it there. */
DEVICE int insert(local int *keys, int slots, int column, bool *is_new)
{
    int slot = (int)((uint)column * 0x9E3779B9U >> (clz((uint)slots) + 1));
    for (;; slot = (slot + 1) & (slots - 1)) {
        /* A plain look spares most atomics, and a key never changes once it is set. */
        int found = NATIVE_LANES ? ((volatile local int *)keys)[slot] : EMPTY;
        if (found == EMPTY)
            found = atomic_cmpxchg(keys + slot, (int)EMPTY, column);
        *is_new = found == EMPTY;
        if (found == EMPTY || found == column)
            return slot;
    }
}

/* Counting needs no order, so `team` members share a row of b, and the teams run side by side.
 * A team has nearly as many members as those rows have entries, on average. */
KERNEL(ITEMS)
void count_rows(OPERANDS, ARRAY(const int, order), int count, int width)
{
    SHARED int keys[COUNTING_SLOTS * ITEMS], totals[ITEMS];
    int member = ITEM & (width - 1), leader = ITEM - member;
    long number = ((long)GROUP * ITEMS + ITEM) / width;
    for (int i = 0; i < COUNTING_SLOTS; i++)
        keys[i * ITEMS + ITEM] = EMPTY;
    totals[ITEM] = 0;
    sync_group();

    long row = number < count ? START(order)[number] : 0;
    long end = number < count ? a_starts[row + 1] : 0;
    int entries = (int)max(end - a_starts[row], 1L), found = 0;
    long products = number < count ? sizes[row] : 0;
    int team = min(1 << (31 - clz((int)min(products / entries, (long)INT_MAX) | 1)), width);
    for (long i = a_starts[row] + member / team; i < end; i += width / team) {
        long stop = b_starts[a_indices[i] + 1];
        for (long j = b_starts[a_indices[i]] + (member & (team - 1)); j < stop; j += team) {
            bool is_new;
            insert(keys + COUNTING_SLOTS * leader, COUNTING_SLOTS * width, b_indices[j], &is_new);
            found += is_new;
        }
    }
    if (found > 0)
        atomic_add(totals + leader, found);
    sync_group_global();
    if (member == 0 && number < count)
        sizes[row] = totals[leader];
}

#if WITHIN_WARP
#define sync_subgroup() sync_lanes()
#else
#define sync_subgroup() sync_group()
#endif

KERNEL(ITEMS)
void multiply_rows(OPERANDS, ARRAY(const int, order), int count, int width)
{
    SHARED T sums[SLOTS * ITEMS], factors[ITEMS];
    SHARED long firsts[ITEMS];
    SHARED int keys[SLOTS * ITEMS], listed[SLOTS / 2 * ITEMS], lengths[ITEMS], totals[ITEMS];
    SHARED volatile int longest;
    int member = ITEM & (width - 1), leader = ITEM - member, slots = SLOTS * width;
    local int *own_keys = keys + SLOTS * leader, *own_list = listed + SLOTS / 2 * leader;
    local T *own_sums = sums + SLOTS * leader;
    long number = ((long)GROUP * ITEMS + ITEM) / width;
    long row = number < count ? START(order)[number] : 0;
    long first = a_starts[row];
    int length = number < count ? (int)(a_starts[row + 1] - first) : 0;
    for (int i = 0; i < SLOTS; i++) {
        keys[i * ITEMS + ITEM] = EMPTY;
        sums[i * ITEMS + ITEM] = ZERO;
    }
    totals[ITEM] = 0;
    if (ITEM == 0)
        longest = 0;
    sync_group();
    if (member == 0)
        atomic_max((local int *)&longest, length);
    sync_group();

    /* All subgroups take as many steps, since they may share a barrier. */
    int steps = longest;
    for (int step = 0; step < steps; step++) {
        int turn = step & (width - 1);
        if (turn == 0) { /* each member fetches one of the next entries of a */
            bool present = step + member < length;
            int k = present ? a_indices[first + step + member] : 0;
            factors[ITEM] = present ? a_values[first + step + member] : ZERO;
            firsts[ITEM] = b_starts[k];
            lengths[ITEM] = present ? (int)(b_starts[k + 1] - b_starts[k]) : 0;
        }
        sync_subgroup();
        for (int j = member; j < lengths[leader + turn]; j += width) {
            long at = firsts[leader + turn] + j;
            int column = b_indices[at];
            T value = b_values[at];
            bool is_new;
            int slot = insert(own_keys, slots, column, &is_new);
            own_sums[slot] = multiply_add(factors[leader + turn], value, own_sums[slot]);
            if (is_new)
                own_list[atomic_add(totals + leader, 1)] = column;
        }
        sync_subgroup();
    }

    /* A column's place is the count of smaller ones. */
    int total = totals[leader];
    for (int i = member; i < total; i += width) {
        int column = own_list[i], place = 0;
        UNROLL_BY_4
        for (int j = 0; j < total; j++)
            place += own_list[j] < column;
        bool is_new;
        c_indices[c_starts[row] + place] = column;
        c_values[c_starts[row] + place] = own_sums[insert(own_keys, slots, column, &is_new)];
    }
}
