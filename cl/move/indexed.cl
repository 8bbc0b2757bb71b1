/* Gather and scatter. A work-item has ROUNDS elements of the dense side, ITEMS apart. It loads all
 * their indices, then all their values, and only then stores, so that the loads overlap. */
#include "cl/core/fault.cl"
#include "cl/move/shared.h"
#include "cl/shim/atomics.cl"
#include "cl/shim/index.cl"

typedef TYPE_OF(INDEX_DTYPE) index_type;

DEFINE_INDEX_MAP(layout, RANK, 4)
#define OF_TABLE 0
#define OF_INDICES 1
#define OF_DENSE 2
#define OF_MASK 3

KERNEL(ITEMS)
void move_indexed(ARRAY(T, table), ARRAY(const index_type, indices), ARRAY(T, dense),
                  ARRAY(const uchar, mask), layout map, long size, long stride, long limit,
                  wf_fault_record claim, ARRAY(ulong, record), ARRAY(int, info))
{
    long first = (long)GROUP * (ITEMS * ROUNDS) + ITEM;
    long at[ROUNDS][4], given[ROUNDS];
    bool wanted[ROUNDS];
    UNROLL
    for (int i = 0; i < ROUNDS; i++) {
        layout_offsets(&map, first + i * ITEMS, at[i]);
        wanted[i] = first + i * ITEMS < size && (!mask_buffer || START(mask)[at[i][OF_MASK]]);
        given[i] = wanted[i] ? (long)START(indices)[at[i][OF_INDICES]] : 0;
        if (INDEX_DTYPE == U64 && given[i] < 0)
            given[i] = 0x7fffffffffffffff;
    }

    T values[ROUNDS];
    bool valid[ROUNDS];
    UNROLL
    for (int i = 0; i < ROUNDS; i++) {
        long index = given[i] < 0 ? given[i] + limit : given[i];
        valid[i] = wanted[i] && (ulong)index < (ulong)limit;
        at[i][OF_TABLE] += valid[i] ? index * stride : 0;
        if (MODE == RESOLVE)
            values[i] = make_T(valid[i] ? index : limit, 0);
        else if (MODE == GATHER)
            values[i] = valid[i] ? START(table)[at[i][OF_TABLE]] : ZERO;
        else
            values[i] = valid[i] ? START(dense)[at[i][OF_DENSE]] : ZERO;
    }

    UNROLL
    for (int i = 0; i < ROUNDS; i++) {
        if (MODE <= GATHER ? wanted[i] : valid[i]) {
#if MODE <= GATHER
            START(dense)[at[i][OF_DENSE]] = values[i];
#elif MODE == ASSIGN
            START(table)[at[i][OF_TABLE]] = values[i];
#elif MODE == ADD
            START(table)[at[i][OF_TABLE]] += values[i];
#else
            add_to_T(START(table) + at[i][OF_TABLE], values[i]);
#endif
        }
        if (wanted[i] && !valid[i] && info_buffer)
            atomic_or(START(info), 1);
        else if (wanted[i] && !valid[i])
            report_number(START(record), &claim, given[i]);
    }
}
