/* A fused reduction (lib/program/problem.h). A row is cut into PIECES, and a subgroup of MEMBERS
 * work-items takes one piece: each member every MEMBERS-th term. The members are neighbours where
 * the loads run ALONG the row, and otherwise neighbours have neighbouring rows. A tree in local
 * memory joins the members' totals. With several pieces, subgroups of JOINERS then join those. */
#include "cl/program/operands.cl"

#define ROWS WF_ROWS_0
#define PIECE_LENGTH (((WF_LENGTH_0 + PIECES - 1) / PIECES + MEMBERS - 1) / MEMBERS * MEMBERS)
/* Terms are summed in blocks, so that a long sum does not swallow them one by one. */
#define BLOCK 256

#if WF_LENGTH_0 < 1 << 30
typedef int place;
#else
typedef long place;
#endif

/* Leaves the total with member 0. `spacing` work-items lie between two members. */
DEVICE void join_members(const wf_operands *o, local wf_total *totals, wf_total *own, int member,
                         int members, int spacing)
{
    NO_UNROLL
    for (int others = members / 2; others > 0; others /= 2) {
        /* Each round writes and reads slots that no earlier round did, so one barrier does. */
        if (member >= others && member < 2 * others)
            totals[ITEM] = *own;
        sync_group();
        if (member < others) {
            wf_total other = totals[ITEM + others * spacing];
            wf_join(o, own, &other);
        }
    }
}

DEVICE void add_block(const wf_operands *o, long row, place at, place end, wf_total *total)
{
    wf_total block, terms[AT_ONCE];
    wf_start(o, &block);
    NO_UNROLL
    for (; AT_ONCE > 1 && at + (AT_ONCE - 1) * MEMBERS < end; at += AT_ONCE * MEMBERS) {
        UNROLL
        for (int i = 0; i < AT_ONCE; i++)
            wf_term(o, row, at + i * MEMBERS, &terms[i]);
        UNROLL
        for (int i = 0; i < AT_ONCE; i++)
            wf_join(o, &block, &terms[i]);
    }
    NO_UNROLL
    for (; at < end; at += MEMBERS) {
        wf_term(o, row, at, &terms[0]);
        wf_join(o, &block, &terms[0]);
    }
    wf_join(o, total, &block);
}

KERNEL(ITEMS)
void fused_reduce(OPERANDS, global wf_total *partials)
{
    SHARED wf_total totals[MEMBERS > 1 ? ITEMS : 1];
    const wf_operands o = GATHER_OPERANDS;
    const int subgroups = ITEMS / MEMBERS, row_groups = (ROWS + subgroups - 1) / subgroups;
    int member = ALONG ? ITEM % MEMBERS : ITEM / subgroups, piece = GROUP / row_groups;
    long row = (long)(GROUP % row_groups) * subgroups + (ALONG ? ITEM / MEMBERS : ITEM % subgroups);
    place end = row < ROWS ? min((piece + 1L) * PIECE_LENGTH, WF_LENGTH_0) : 0;
    wf_total total;
    wf_start(&o, &total);
    NO_UNROLL
    for (place at = piece * PIECE_LENGTH + member; at < end; at += BLOCK * MEMBERS)
        add_block(&o, row, at, min(at + BLOCK * MEMBERS, end), &total);
    join_members(&o, totals, &total, member, MEMBERS, ALONG ? 1 : subgroups);
    if (row < ROWS && member == 0 && PIECES > 1)
        partials[row * PIECES + piece] = total;
    else if (row < ROWS && member == 0)
        wf_finish(&o, row, &total);
}

#if PIECES > 1
KERNEL(ITEMS)
void join_pieces(OPERANDS, global const wf_total *partials)
{
    SHARED wf_total totals[JOINERS > 1 ? ITEMS : 1];
    const wf_operands o = GATHER_OPERANDS;
    int member = ITEM % JOINERS;
    long row = (long)GROUP * (ITEMS / JOINERS) + ITEM / JOINERS;
    wf_total total;
    wf_start(&o, &total);
    for (int piece = member; row < ROWS && piece < PIECES; piece += JOINERS) {
        wf_total partial = partials[row * PIECES + piece];
        wf_join(&o, &total, &partial);
    }
    join_members(&o, totals, &total, member, JOINERS, 1);
    if (row < ROWS && member == 0)
        wf_finish(&o, row, &total);
}
#endif
