#include "cl/kernel.h"

typedef struct {
    const char *target;
    int items, depth;
    int most_groups; /* for each compute unit */
} sweep_sizes;

static const sweep_sizes sweep_tiles[] = {
    {"sm_90", .items = 256, .depth = 8, .most_groups = 16},
    {"pocl", .items = 64, .depth = 1, .most_groups = 256},
    {"default", .items = 256, .depth = 4, .most_groups = 16},
};

static void pass_vectors(wf_launch *launch, const sweep_problem *p)
{
    int64_t offsets[WF_SWEEP_OPERANDS];
    for (int i = 0; i < WF_COUNT(offsets); i++) {
        int past = i - 3 * WF_SWEEP_STEPS;
        const wf_step *step = &p->sweep.steps[past < 0 ? i / 3 : 0];
        int number = past < 0 ? (int[]){step->to, step->a, step->b}[i % 3]
                              : p->sweep.dots[past / 2][past % 2];
        wf_pass_buffer(launch, &p->vectors[number]);
        offsets[i] = wf_offset(&p->vectors[number]);
    }
    wf_pass_bytes(launch, offsets, sizeof offsets);
    wf_pass_long(launch, p->length);
}

WF_ACCEPTS_ALL(wf_cl_sweep, sweep)

weft_status wf_cl_sweep_run(weft_context *ctx, const sweep_problem *problem)
{
    const sweep_sizes *tiles = WF_TUNED(ctx, sweep_tiles);
    const wf_sweep *sweep = &problem->sweep;
    int64_t depth = problem->registers.dtype == WEFT_C128 ? (tiles->depth + 1) / 2 : tiles->depth;
    wf_variant variant;
    wf_variant_of(&variant, "cl/solvers/sweep.cl", problem->registers.dtype);
    wf_define(&variant, "ITEMS", tiles->items);
    wf_define(&variant, "DEPTH", depth);

    int64_t groups = wf_divide_up(problem->length, (int64_t)tiles->items * depth);
    weft_array partials = {0};
    if (sweep->dot_count > 0) {
        groups = wf_min(groups, (int64_t)tiles->most_groups * ctx->device.compute_units);
        TRY(wf_scratch(ctx, problem->registers.dtype, WEFT_SHAPE(WF_SWEEP_DOTS, groups),
                       &partials));
    }
    wf_launch launch;
    if (sweep->step_count + sweep->dot_count > 0) {
        TRY(wf_prepare(ctx, &variant, "sweep_vectors", &launch));
        pass_vectors(&launch, problem);
        wf_pass_bytes(&launch, sweep, sizeof *sweep);
        wf_pass_buffer(&launch, &problem->registers);
        wf_pass_buffer(&launch, &partials);
        TRY(wf_run(&launch, groups, tiles->items));
    }
    if (sweep->dot_count == 0 && !sweep->formula)
        return WEFT_OK;
    TRY(wf_prepare(ctx, &variant, "settle", &launch));
    wf_pass_bytes(&launch, sweep, sizeof *sweep);
    wf_pass_buffer(&launch, &problem->registers);
    wf_pass_buffer(&launch, &partials);
    wf_pass_int(&launch, (int32_t)groups);
    return wf_run(&launch, 1, tiles->items);
}
