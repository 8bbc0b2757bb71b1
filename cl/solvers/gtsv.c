/* The launchers of the tridiagonal solvers. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int items, depth;
    /* A work-item for each system is faster up to this order, or from so many systems a unit. */
    int longest, systems_per_unit;
} gtsv_sizes;

static const gtsv_sizes gtsv_tiles[] = {
    {"pocl", .items = 32, .depth = 2, .longest = 4096, .systems_per_unit = 1},
    {"default", .items = 64, .depth = 4, .longest = 160, .systems_per_unit = 48},
};

enum { FAN = 4, LINK_ELEMENTS = 11 };

static weft_status prepare(weft_context *ctx, const char *path, const char *kernel,
                           const gtsv_problem *p, wf_launch *launch)
{
    const gtsv_sizes *tiles = WF_TUNED(ctx, gtsv_tiles);
    const weft_array *arrays[] = {&p->lower, &p->diagonal, &p->upper, &p->b, &p->x};
    int last = p->x.rank - 1;
    wf_variant variant;
    wf_variant_of(&variant, path, p->x.dtype);
    wf_define(&variant, "ITEMS", tiles->items);
    wf_define(&variant, "DEPTH", tiles->depth);
    wf_define(&variant, "FAN", FAN);
    wf_define(&variant, "BATCH_RANK", last);
    TRY(wf_prepare(ctx, &variant, kernel, launch));
    int64_t offsets[WF_COUNT(arrays)], steps[WF_COUNT(arrays)];
    for (int i = 0; i < WF_COUNT(arrays); i++) {
        wf_pass_buffer(launch, arrays[i]);
        offsets[i] = wf_has(arrays[i], WF_IN_BUFFER) ? wf_offset(arrays[i]) : 0;
        steps[i] = arrays[i]->strides[last];
    }
    wf_pass_index_map(launch, WF_COUNT(arrays), arrays, 0, last);
    wf_pass_bytes(launch, offsets, sizeof offsets);
    wf_pass_bytes(launch, steps, sizeof steps);
    wf_pass_long(launch, p->factor.shape[1]);
    wf_pass_long(launch, p->factor.shape[2]);
    wf_join_arguments(launch, 5);
    return WEFT_OK;
}

static weft_status run(wf_launch *launch, int64_t tasks)
{
    int items = ((const gtsv_sizes *)WF_TUNED(launch->ctx, gtsv_tiles))->items;
    return wf_run(launch, wf_divide_up(tasks, items), items);
}

/* Of the systems that are `wanted`, or of all without that. */
static weft_status eliminate(weft_context *ctx, const gtsv_problem *p, const weft_array *wanted)
{
    wf_launch launch;
    TRY(prepare(ctx, "cl/solvers/gtsv.cl", "solve_tridiagonal", p, &launch));
    wf_pass_buffer(&launch, &p->factor);
    wf_pass_buffer(&launch, wanted);
    wf_pass_safe_range(&launch, p->x.dtype);
    wf_pass_array(&launch, &p->info);
    wf_pass_bytes(&launch, &p->report.claim, sizeof p->report.claim);
    wf_pass_array(&launch, &p->report.record);
    return run(&launch, p->factor.shape[1]);
}

WF_ACCEPTS_ALL(wf_cl_gtsv, gtsv)

weft_status wf_cl_gtsv_run(weft_context *ctx, const gtsv_problem *problem)
{
    return eliminate(ctx, problem, NULL);
}

/* ---- The tree */

static weft_status prepare_level(weft_context *ctx, const char *kernel, const gtsv_problem *p,
                                 int64_t count, const weft_array *links, wf_launch *launch)
{
    bool systems_adjoin = !links && wf_fastest_axis(&p->x) < p->x.rank - 1;
    int64_t tasks = wf_divide_up(count, FAN);
    const int64_t level[] = {count, tasks, systems_adjoin, wf_divide_up(p->factor.shape[2], tasks)};
    TRY(prepare(ctx, "cl/solvers/gtsv_tree.cl", kernel, p, launch));
    wf_pass_bytes(launch, level, sizeof level);
    wf_pass_buffer(launch, links);
    return WEFT_OK;
}

/* Solves for the `pairs` between `count` links of each system; without them, for x. */
static weft_status solve_level(weft_context *ctx, const gtsv_problem *p, int64_t count,
                               const weft_array *links, const weft_array *pairs,
                               const weft_array *doubts)
{
    int64_t batch = p->factor.shape[1], tasks = wf_divide_up(count, FAN);
    weft_array joined, outer = {0};
    wf_launch launch;
    if (tasks > 1) {
        TRY(wf_scratch(ctx, p->x.dtype, WEFT_SHAPE(batch, tasks, LINK_ELEMENTS), &joined));
        TRY(wf_scratch(ctx, p->x.dtype, WEFT_SHAPE(batch, tasks + 1, 2), &outer));
        TRY(prepare_level(ctx, "go_up", p, count, links, &launch));
        wf_pass_buffer(&launch, &joined);
        TRY(run(&launch, batch * tasks));
        TRY(solve_level(ctx, p, tasks, &joined, &outer, doubts));
    }
    TRY(prepare_level(ctx, "go_down", p, count, links, &launch));
    wf_pass_buffer(&launch, &outer);
    wf_pass_buffer(&launch, pairs);
    wf_pass_buffer(&launch, doubts);
    wf_pass_safe_range(&launch, p->x.dtype);
    return run(&launch, batch * tasks);
}

bool wf_cl_gtsv_tree_accepts(weft_context *ctx, const gtsv_problem *problem)
{
    const gtsv_sizes *tiles = WF_TUNED(ctx, gtsv_tiles);
    const weft_array *factor = &problem->factor;
    int64_t bytes = wf_size(factor) * weft_dtype_size(factor->dtype); /* more than the tree takes */
    return factor->shape[2] > tiles->longest && bytes <= wf_scratch_room(ctx) &&
           factor->shape[1] < (int64_t)tiles->systems_per_unit * ctx->device.compute_units;
}

weft_status wf_cl_gtsv_tree_run(weft_context *ctx, const gtsv_problem *problem)
{
    weft_array doubts;
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(problem->factor.shape[1]), &doubts));
    TRY(solve_level(ctx, problem, wf_divide_up(problem->factor.shape[2], 2), NULL, NULL, &doubts));
    return eliminate(ctx, problem, &doubts);
}
