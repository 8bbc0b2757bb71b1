/* The sweep that lib/eig/sweep.inc describes. Threads take chains, and then sets of LINES lines,
 * which vector instructions have side by side. */
#include "cpu/eig/dialect.h"

enum { STEPS = 32, BULGES = WF_CHAIN_BULGES(STEPS), WINDOW = 2 * STEPS, ACROSS = 1, LINES = 16 };
#define UNROLL_ROWS

typedef struct {
    strided h, z, shifts;
    void *logs, *windows; /* of each chain */
    wf_sweep_round round;
    int first_part, parts;
} sweep;

#define TEMPLATE "cpu/eig/sweep.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

static void replay(weft_context *ctx, weft_dtype dtype, sweep *s, int first_part, int last_part)
{
    s->first_part = first_part;
    s->parts = last_part + 1 - first_part;
    int64_t tasks = wf_divide_up(s->round.n, LINES) * s->round.chains * s->parts;
    run_tasks(ctx, FLOAT_TASKS(replay_task)[dtype], s, tasks, tasks * LINES * BULGES * STEPS * 4);
}

WF_ACCEPTS_ALL(wf_cpu_qr_sweep, qr_sweep)

weft_status wf_cpu_qr_sweep_run(weft_context *ctx, const qr_sweep_problem *problem)
{
    weft_dtype dtype = problem->h.dtype;
    sweep s = {strided_of(&problem->h, 0), strided_of(&problem->z, 0),
               .shifts = strided_of(&problem->shifts, 0)};
    int64_t bytes = wf_sweep_chains(problem->shifts.shape[1], STEPS) * weft_dtype_size(dtype);
    TRY(wf_host_scratch(ctx, bytes * BULGES * STEPS * 3, &s.logs));
    TRY(wf_host_scratch(ctx, bytes * WINDOW * (WINDOW + 1), &s.windows));
    for (int round = 0; wf_plan_round(problem, STEPS, round, &s.round); round++) {
        run_tasks(ctx, FLOAT_TASKS(chase_task)[dtype], &s, s.round.chains,
                  (int64_t)s.round.chains * BULGES * STEPS * WINDOW * 12);
        replay(ctx, dtype, &s, WF_BESIDE, s.z.at ? WF_OF_BASIS : WF_BESIDE);
        replay(ctx, dtype, &s, WF_ABOVE, WF_ABOVE);
    }
    return WEFT_OK;
}
