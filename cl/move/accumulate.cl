/* Scatter-add into a small table. A group sums one chunk of the dense side in local memory, in as
 * many `copies` of the table as fit, and adds what it has touched to the table at the end. */
#include "cl/move/operands.cl"

#define IN_FLIGHT 4

/* Adding to this changes nothing, not even a zero's sign. */
#define NOTHING (-ZERO)

DEVICE bool is_nothing(T sum)
{
#if IS_INTEGER
    return sum == 0;
#else
    return is_zero(sum) && signbit(real_part(sum)) && (!IS_COMPLEX || signbit(imag_part(sum)));
#endif
}

KERNEL(ITEMS)
void accumulate(INDEXED_PARAMETERS, long chunk, int span, int copies)
{
    SHARED T sums[CELLS];
    for (int i = ITEM; i < span * copies; i += ITEMS)
        sums[i] = NOTHING;
    sync_group();

    long end = min((GROUP + 1) * chunk, size);
    NO_UNROLL
    for (long first = GROUP * chunk + ITEM; first < end; first += IN_FLIGHT * ITEMS) {
        move moves[IN_FLIGHT];
        T values[IN_FLIGHT];
        UNROLL
        for (int i = 0; i < IN_FLIGHT; i++) {
            moves[i] =
                read_move(&map, first + i * ITEMS, end, START(indices), mask_buffer, mask_offset);
            values[i] = moves[i].wanted ? START(dense)[moves[i].at[OF_DENSE]] : ZERO;
        }
        UNROLL
        for (int i = 0; i < IN_FLIGHT; i++) {
            long index = index_of(&moves[i], limit);
            /* A cell's copies lie side by side, so lanes that hit one cell use different banks. */
            if (index >= 0)
                add_to_local_T(&sums[(int)(moves[i].at[OF_TABLE] + index * stride) * copies +
                                     (ITEM & (copies - 1))],
                               values[i]);
            else if (moves[i].wanted)
                report_index(&moves[i], info_buffer, info_offset, START(record), &claim);
        }
    }
    sync_group();

    /* Each work-item starts at another copy, which spreads the reads over the banks. */
    for (int cell = ITEM; cell < span; cell += ITEMS) {
        T sum = NOTHING;
        for (int i = 0; i < copies; i++)
            sum += sums[cell * copies + ((i + ITEM) & (copies - 1))];
        if (!is_nothing(sum))
            add_to_T(START(table) + cell, sum);
    }
}
