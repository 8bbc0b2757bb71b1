/* Gather and scatter. A work-item has ROUNDS elements of the dense side, ITEMS apart. It loads all
 * their indices, then all their values, and only then stores, so that the loads overlap. */
#include "cl/move/operands.cl"
#include "cl/move/shared.h"

KERNEL(ITEMS)
void move_indexed(INDEXED_PARAMETERS)
{
    long first = (long)GROUP * (ITEMS * ROUNDS) + ITEM;
    move moves[ROUNDS];
    UNROLL
    for (int i = 0; i < ROUNDS; i++)
        moves[i] =
            read_move(&map, first + i * ITEMS, size, START(indices), mask_buffer, mask_offset);

    T values[ROUNDS];
    bool valid[ROUNDS];
    UNROLL
    for (int i = 0; i < ROUNDS; i++) {
        long index = index_of(&moves[i], limit), *at = moves[i].at;
        valid[i] = index >= 0;
        at[OF_TABLE] += valid[i] ? index * stride : 0;
        if (MODE == RESOLVE)
            values[i] = make_T(valid[i] ? index : limit, 0);
        else if (MODE == GATHER)
            values[i] = valid[i] ? START(table)[at[OF_TABLE]] : ZERO;
        else
            values[i] = valid[i] ? START(dense)[at[OF_DENSE]] : ZERO;
    }

    UNROLL
    for (int i = 0; i < ROUNDS; i++) {
        const long *at = moves[i].at;
        if (MODE <= GATHER ? moves[i].wanted : valid[i]) {
#if MODE <= GATHER
            START(dense)[at[OF_DENSE]] = values[i];
#elif MODE == ASSIGN
            START(table)[at[OF_TABLE]] = values[i];
#elif MODE == ADD
            START(table)[at[OF_TABLE]] += values[i];
#else
            add_to_T(START(table) + at[OF_TABLE], values[i]);
#endif
        }
        if (moves[i].wanted && !valid[i])
            report_index(&moves[i], info_buffer, info_offset, START(record), &claim);
    }
}
