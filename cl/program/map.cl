/* Fused maps (lib/program/problem.h). Each section has a range of the groups. A work-item computes
 * `each` places, ITEMS apart, before it stores any, so that all their loads are in flight together.
 * Nothing is in local memory. */
#include "cl/program/operands.cl"

/* All but `o` are constants. */
DEVICE void run_section(const wf_operands *o, int section, int each, int first_group, long rows,
                        long length)
{
    long places = rows * length, first = (long)(GROUP - first_group) * (ITEMS * each) + ITEM;
    wf_results results[MOST_EACH];
    if (first >= places)
        return;
    UNROLL
    for (int i = 0; i < MOST_EACH; i++) {
        /* Past the end, a place is computed again in vain, which costs less than a branch. */
        bool is_narrow = places < 1L << 30;
        long place = is_narrow ? (long)(uint)first + i * ITEMS : first + i * ITEMS;
        if (places % (ITEMS * each) != 0 && i > 0)
            place = place < places ? place : first;
        long row = rows == 1 ? 0 : is_narrow ? (long)((uint)place / (uint)length) : place / length;
        if (i < each)
            wf_compute(o, section, row, place - row * length, false, &results[i]);
    }
    UNROLL
    for (int i = 0; i < MOST_EACH; i++)
        if (i < each && (places % (ITEMS * each) == 0 || first + i * ITEMS < places))
            wf_store(o, section, &results[i]);
}

#define RUN_SECTION(section, each, first, end)                                                     \
    if (GROUP >= (first) && GROUP < (end))                                                         \
        run_section(&o, section, each, first, WF_ROWS_##section, WF_LENGTH_##section);

KERNEL(ITEMS)
void fused_map(OPERANDS)
{
    const wf_operands o = GATHER_OPERANDS;
    SECTIONS(RUN_SECTION)
}
