/* The parameters of a gather or a scatter, and the reading of its indices. */
#include "cl/core/fault.cl"
#include "cl/shim/atomics.cl"
#include "cl/shim/index.cl"

typedef TYPE_OF(INDEX_DTYPE) index_type;

DEFINE_INDEX_MAP(layout, RANK, 4)
enum { OF_TABLE, OF_INDICES, OF_DENSE, OF_MASK };

#define INDEXED_PARAMETERS                                                                         \
    ARRAY(T, table), ARRAY(const index_type, indices), ARRAY(T, dense), ARRAY(const uchar, mask),  \
        layout map, long size, long stride, long limit, wf_fault_record claim,                     \
        ARRAY(ulong, record), ARRAY(int, info)

/* One element of the dense side. */
typedef struct {
    long at[4], given;
    bool wanted;
} move;

DEVICE move read_move(const layout *map, long number, long end, global const index_type *indices,
                      ARRAY(const uchar, mask))
{
    move m;
    layout_offsets(map, number, m.at);
    m.wanted = number < end && (!mask_buffer || START(mask)[m.at[OF_MASK]]);
    m.given = m.wanted ? (long)indices[m.at[OF_INDICES]] : 0;
    if (INDEX_DTYPE == U64 && m.given < 0)
        m.given = 0x7fffffffffffffff;
    return m;
}

/* Counted from the start; or -1, if it is bad or not wanted. */
DEVICE long index_of(const move *m, long limit)
{
    long index = m->given < 0 ? m->given + limit : m->given;
    return m->wanted && (ulong)index < (ulong)limit ? index : -1;
}

DEVICE void report_index(const move *m, ARRAY(int, info), global ulong *record,
                         const wf_fault_record *claim)
{
    if (info_buffer)
        atomic_or(START(info), 1);
    else
        report_number(record, claim, m->given);
}
