/* The launcher of cl/eig/sweep.cl. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int across;     /* work-items that share a bulge */
    int line_items; /* of a group that replays a log */
} sweep_sizes;

static const sweep_sizes qr_sweep_tiles[] = {
    {"sm_80+", .across = 32, .line_items = 64},
    {"pocl", .across = 4, .line_items = 32},
    {"default", .across = 16, .line_items = 64},
};

/* The most steps whose window fits in local memory, with a row to spare for the reflectors. */
static int steps_for(const weft_context *ctx, weft_dtype dtype)
{
    int64_t room = wf_min(ctx->device.local_memory_bytes, 48 << 10); /* more would spill a line */
    int steps = 32;
    while (2 * steps * (2 * steps + 2) * weft_dtype_size(dtype) > room)
        steps -= 2;
    return steps;
}

typedef struct {
    const qr_sweep_problem *problem;
    wf_variant variant;
    weft_array logs;
    wf_sweep_round round;
    int line_items;
} sweep;

static weft_status prepare(weft_context *ctx, const sweep *s, const char *kernel, wf_launch *launch)
{
    TRY(wf_prepare(ctx, &s->variant, kernel, launch));
    wf_pass_stack(launch, &s->problem->h);
    wf_pass_stack(launch, &s->problem->z);
    wf_pass_stack(launch, &s->problem->shifts);
    wf_pass_array(launch, &s->logs);
    wf_pass_bytes(launch, &s->round, sizeof s->round);
    return WEFT_OK;
}

static weft_status replay(weft_context *ctx, const sweep *s, int first_part, int last_part)
{
    int64_t groups = wf_divide_up(s->round.n, s->line_items);
    wf_launch launch;
    TRY(prepare(ctx, s, "sweep_replay", &launch));
    wf_pass_int(&launch, first_part);
    wf_pass_int(&launch, (int32_t)groups);
    return wf_run(&launch, groups * s->round.chains * (last_part + 1 - first_part), s->line_items);
}

WF_ACCEPTS_ALL(wf_cl_qr_sweep, qr_sweep)

weft_status wf_cl_qr_sweep_run(weft_context *ctx, const qr_sweep_problem *problem)
{
    const sweep_sizes *sizes = WF_TUNED(ctx, qr_sweep_tiles);
    weft_dtype dtype = problem->h.dtype;
    int steps = steps_for(ctx, dtype), items = sizes->across * WF_CHAIN_BULGES(steps);
    int chains = wf_sweep_chains(problem->shifts.shape[1], steps);
    sweep s = {.problem = problem, .line_items = sizes->line_items};
    TRY(wf_scratch(ctx, dtype, WEFT_SHAPE(chains, WF_CHAIN_BULGES(steps), steps, 3), &s.logs));
    wf_variant_of(&s.variant, "cl/eig/sweep.cl", dtype);
    wf_define(&s.variant, "ITEMS", items);
    wf_define(&s.variant, "SUBGROUP", items);
    wf_define(&s.variant, "ACROSS", sizes->across);
    wf_define(&s.variant, "LINE_ITEMS", sizes->line_items);
    wf_define(&s.variant, "STEPS", steps);
    wf_launch launch;
    if (problem->first == problem->end)
        return wf_prepare(ctx, &s.variant, "sweep_chase", &launch);
    for (int round = 0; wf_plan_round(problem, steps, round, &s.round); round++) {
        TRY(prepare(ctx, &s, "sweep_chase", &launch));
        TRY(wf_run(&launch, s.round.chains, items));
        TRY(replay(ctx, &s, WF_BESIDE, wf_present(&problem->z) ? WF_OF_BASIS : WF_BESIDE));
        TRY(replay(ctx, &s, WF_ABOVE, WF_ABOVE));
    }
    return WEFT_OK;
}
