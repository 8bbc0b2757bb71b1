/* A fused reduction (lib/program/problem.h). A task is one of the PIECES of a row, if the loads run
 * ALONG it, and its lanes take neighbouring places. Otherwise it is a piece of as many rows as
 * there are lanes. The loop over the lanes is the vectorised one. */
#include "cpu/program/operands.inc"

#define LANES WF_FUSED_LANES
#define PIECE_LENGTH ((WF_LENGTH_0 + PIECES - 1) / PIECES)

/* Terms are summed in blocks, so that a long sum does not swallow them one by one. */
enum { BLOCK = 256 };

#define DECLARE_LANES(k, type) type s##k[LANES];
#define GET_LANE(k, type) total.s##k = all->s##k[lane];
#define SET_LANE(k, type) all->s##k[lane] = total.s##k;

typedef struct {
    WF_TOTALS(DECLARE_LANES)
} lanes;

static inline wf_total total_of(const lanes *all, long lane)
{
    wf_total total;
    WF_TOTALS(GET_LANE)
    return total;
}

static inline void add_to(const wf_operands *o, lanes *all, long lane, wf_total term)
{
    wf_total total = total_of(all, lane);
    wf_join(o, &total, &term);
    WF_TOTALS(SET_LANE)
}

static inline void start_lanes(const wf_operands *o, lanes *all)
{
    wf_total total;
    wf_start(o, &total);
    for (long lane = 0; lane < LANES; lane++) {
        WF_TOTALS(SET_LANE)
    }
}

static inline void add_block(const wf_operands *o, long row, long at, long end, lanes *all)
{
    lanes block;
    start_lanes(o, &block);
    for (; at < end; at += ALONG ? LANES : 1) {
        long count = min(LANES, ALONG ? end - at : WF_ROWS_0 - row);
#pragma GCC ivdep
        for (long lane = 0; lane < count; lane++) {
            wf_total term;
            wf_term(o, ALONG ? row : row + lane, ALONG ? at + lane : at, &term);
            add_to(o, &block, lane, term);
        }
    }
    for (long lane = 0; lane < LANES; lane++)
        add_to(o, all, lane, total_of(&block, lane));
}

__attribute__((flatten)) static void reduce_piece(const wf_fused_job *job, long row, long piece)
{
    const wf_operands o = operands_of(job);
    long end = min((piece + 1) * PIECE_LENGTH, WF_LENGTH_0), step = BLOCK * (ALONG ? LANES : 1);
    lanes all;
    start_lanes(&o, &all);
    for (long at = piece * PIECE_LENGTH; at < end; at += step)
        add_block(&o, row, at, min(at + step, end), &all);
    for (long others = ALONG ? LANES / 2 : 0; others > 0; others /= 2)
        for (long lane = 0; lane < others; lane++)
            add_to(&o, &all, lane, total_of(&all, lane + others));
    for (long lane = 0; lane < (ALONG ? 1 : min(LANES, WF_ROWS_0 - row)); lane++) {
        wf_total total = total_of(&all, lane);
        if (PIECES > 1)
            ((wf_total *)job->partials)[(row + lane) * PIECES + piece] = total;
        else
            wf_finish(&o, row + lane, &total);
    }
}

static void join_pieces(const wf_fused_job *job, long row)
{
    const wf_operands o = operands_of(job);
    const wf_total *partials = (const wf_total *)job->partials + row * PIECES;
    wf_total total = partials[0];
    for (long piece = 1; piece < PIECES; piece++)
        wf_join(&o, &total, &partials[piece]);
    wf_finish(&o, row, &total);
}

void wf_tasks(const wf_fused_job *job, long first, long end)
{
    for (long task = first; task < end; task++)
        if (PIECES > 1 && job->joins)
            join_pieces(job, task);
        else
            reduce_piece(job, task / PIECES * (ALONG ? 1 : LANES), task % PIECES);
}
