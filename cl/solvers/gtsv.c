/* The launchers of the tridiagonal solvers. */
#include "cl/linalg/stack.h"
#include "cl/solvers/shared.h"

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

/* A work-item's links: the usual number, and the most that are worth sparing a level. */
enum { TREE_ITEMS = 128, FAN = 4, WIDEST_FAN = 12 };

static weft_status prepare(weft_context *ctx, const char *path, const char *kernel, int items,
                           const gtsv_problem *p, wf_launch *launch)
{
    const gtsv_sizes *tiles = WF_TUNED(ctx, gtsv_tiles);
    const weft_array *arrays[] = {&p->lower, &p->diagonal, &p->upper, &p->b, &p->x};
    int last = p->x.rank - 1;
    wf_variant variant;
    wf_variant_of(&variant, path, p->x.dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "DEPTH", tiles->depth);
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

/* Of the systems that are `wanted`, or of all without that. */
static weft_status eliminate(weft_context *ctx, const gtsv_problem *p, const weft_array *wanted)
{
    int items = ((const gtsv_sizes *)WF_TUNED(ctx, gtsv_tiles))->items;
    wf_launch launch;
    TRY(prepare(ctx, "cl/solvers/gtsv.cl", "solve_tridiagonal", items, p, &launch));
    wf_pass_buffer(&launch, &p->factor);
    wf_pass_buffer(&launch, wanted);
    wf_pass_safe_range(&launch, p->x.dtype);
    wf_pass_array(&launch, &p->info);
    wf_pass_bytes(&launch, &p->report.claim, sizeof p->report.claim);
    wf_pass_array(&launch, &p->report.record);
    return wf_run(&launch, wf_divide_up(p->factor.shape[1], items), items);
}

WF_ACCEPTS_ALL(wf_cl_gtsv, gtsv)

weft_status wf_cl_gtsv_run(weft_context *ctx, const gtsv_problem *problem)
{
    return eliminate(ctx, problem, NULL);
}

/* ---- The tree */

typedef struct {
    gtsv_level level;
    weft_array pivots, outer;
    const weft_array *doubts;
} tree_level;

static gtsv_level level_of(int64_t links)
{
    int64_t alone = wf_divide_up(links, TREE_ITEMS), fan = alone <= WIDEST_FAN ? alone : FAN;
    return (gtsv_level){links, (int32_t)wf_divide_up(links, TREE_ITEMS * fan), (int32_t)fan};
}

static int64_t pivot_elements(gtsv_level level)
{
    return (int64_t)level.groups * level.fan * TREE_ITEMS * PIVOT_ELEMENTS;
}

static weft_status prepare_level(weft_context *ctx, const char *kernel, const gtsv_problem *p,
                                 const tree_level *t, wf_launch *launch)
{
    TRY(prepare(ctx, "cl/solvers/gtsv_tree.cl", kernel, TREE_ITEMS, p, launch));
    wf_pass_bytes(launch, &t->level, sizeof t->level);
    wf_pass_buffer(launch, &t->pivots);
    wf_pass_buffer(launch, &t->outer);
    wf_pass_buffer(launch, t->doubts);
    return WEFT_OK;
}

/* Solves for the `pairs` between `count` links of each system; without them, for x. */
static weft_status solve_level(weft_context *ctx, const gtsv_problem *p, int64_t count,
                               const weft_array *links, const weft_array *pairs,
                               const weft_array *doubts)
{
    tree_level t = {level_of(count), .doubts = doubts};
    int64_t batch = p->factor.shape[1], groups = t.level.groups;
    weft_array joined = {0};
    TRY(wf_scratch(ctx, p->x.dtype, WEFT_SHAPE(batch, pivot_elements(t.level)), &t.pivots));
    TRY(wf_scratch(ctx, p->x.dtype, WEFT_SHAPE(batch, groups + 1, 2), &t.outer));
    if (groups > 1)
        TRY(wf_scratch(ctx, p->x.dtype, WEFT_SHAPE(batch, groups, LINK_ELEMENTS), &joined));
    wf_launch launch;
    TRY(prepare_level(ctx, "go_up", p, &t, &launch));
    wf_pass_buffer(&launch, links);
    wf_pass_buffer(&launch, &joined);
    wf_pass_safe_range(&launch, p->x.dtype);
    TRY(wf_run(&launch, batch * groups, TREE_ITEMS));
    if (groups > 1)
        TRY(solve_level(ctx, p, groups, &joined, &t.outer, doubts));
    TRY(prepare_level(ctx, "go_down", p, &t, &launch));
    wf_pass_buffer(&launch, pairs);
    return wf_run(&launch, batch * groups, TREE_ITEMS);
}

bool wf_cl_gtsv_tree_accepts(weft_context *ctx, const gtsv_problem *problem)
{
    const gtsv_sizes *tiles = WF_TUNED(ctx, gtsv_tiles);
    int64_t batch = problem->factor.shape[1], n = problem->factor.shape[2];
    if (n <= tiles->longest ||
        batch >= (int64_t)tiles->systems_per_unit * ctx->device.compute_units)
        return false;
    /* The levels above take less than the first. */
    int64_t bytes =
        batch * pivot_elements(level_of(wf_divide_up(n, 2))) * weft_dtype_size(problem->x.dtype);
    return bytes <= wf_min(wf_scratch_room(ctx) / 2, ctx->device.max_buffer_bytes);
}

weft_status wf_cl_gtsv_tree_run(weft_context *ctx, const gtsv_problem *problem)
{
    weft_array doubts;
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(problem->factor.shape[1]), &doubts));
    TRY(solve_level(ctx, problem, wf_divide_up(problem->factor.shape[2], 2), NULL, NULL, &doubts));
    return eliminate(ctx, problem, &doubts);
}
