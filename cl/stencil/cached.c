/* Launches cl/stencil/cached.cl. */
#include "cl/stencil/grid.h"

typedef struct {
    const char *target;
    int items;
    int packs, singles; /* that a work-item owns, where rows are aligned and where they are not */
    int eager;          /* also takes the long rows of a 2-D grid, if they are aligned */
} cached_tiles;

static const cached_tiles stencil_cached[] = {
    {"sm_90", .items = 256, .packs = 4, .singles = 8},
    {"pocl", .items = 64, .packs = 2, .singles = 2, .eager = 1},
    {"default", .items = 256, .packs = 4, .singles = 8, .eager = 1},
};

enum {
    MOST_IN_ROW = 49, /* points of the stencil that a work-item holds of one row */
    LONG_ROW = 512,   /* points, from which a march along a 2-D grid fills its tiles */
    MOST_REACH = INT32_MAX / 4
};

static bool is_line(const stencil_problem *problem, const cached_tiles *tiles)
{
    return problem->span[STENCIL_Y] == 1 &&
           problem->out.shape[STENCIL_X] >= (int64_t)16 * tiles->items * tiles->packs;
}

/* A work-item's runs follow the axis along which they share the most, or else the longer one. */
static bool goes_down_rows(const stencil_problem *problem)
{
    const int64_t *size = problem->out.shape;
    return problem->span[STENCIL_Y] > 1 || size[STENCIL_Y] > size[STENCIL_Z];
}

static bool has_aligned_rows(const stencil_problem *problem, bool line)
{
    int64_t bytes =
        problem->out.shape[STENCIL_X] * (int64_t)weft_dtype_size((weft_dtype)problem->out.dtype);
    return (line || bytes % 16 == 0) && wf_packs_align(&problem->in, STENCIL_X) &&
           wf_packs_align(&problem->out, STENCIL_X);
}

static bool beats_marching(const stencil_problem *problem, const cached_tiles *tiles)
{
    const int32_t *span = problem->span;
    return span[STENCIL_Z] == 1 &&
           (span[STENCIL_Y] == 1 || problem->out.shape[STENCIL_X] < LONG_ROW ||
            (tiles->eager && has_aligned_rows(problem, false)));
}

bool wf_cl_stencil_cached_accepts(weft_context *ctx, const stencil_problem *problem)
{
    const int32_t *span = problem->span;
    int64_t reach = 0;
    for (int axis = STENCIL_Z; axis <= STENCIL_X; axis++) {
        if (problem->out.shape[axis] < span[axis])
            return false;
        reach += (wf_abs(problem->in.strides[axis]) + 1) * (problem->out.shape[axis] + span[axis]);
    }
    return wf_has(&problem->weights, WF_ON_HOST) && !wf_present(&problem->per_point) &&
           wf_cl_stencil_unrolls(ctx, problem) &&
           wf_min(span[STENCIL_X], problem->tap_count) <= MOST_IN_ROW &&
           span[STENCIL_Y] <= STENCIL_MAX_MARCHED_SPAN &&
           wf_max(reach, wf_size(&problem->out)) <= MOST_REACH &&
           beats_marching(problem, WF_TUNED(ctx, stencil_cached));
}

static boundary_image image_of(int boundary, int32_t size)
{
    switch (boundary) {
    case WEFT_BOUNDARY_WRAP:
        return (boundary_image){1, size, -size, false};
    case WEFT_BOUNDARY_REFLECT:
        return (boundary_image){-1, -1, 2 * size - 1, false};
    case WEFT_BOUNDARY_MIRROR:
        return (boundary_image){-1, 0, 2 * size - 2, false};
    case WEFT_BOUNDARY_PADDED:
        return (boundary_image){1, 0, 0, false};
    default:
        return (boundary_image){0, 0, size - 1, false};
    }
}

static weft_status launch_cached(weft_context *ctx, const stencil_problem *problem,
                                 const cached_tiles *tiles, bool line)
{
    const int64_t *size = problem->out.shape;
    int pack = 16 / (int)weft_dtype_size((weft_dtype)problem->out.dtype);
    bool aligned = has_aligned_rows(problem, line);
    int width = aligned ? pack : 1, length = aligned ? tiles->packs : tiles->singles;
    int64_t runs = size[STENCIL_X] / width;
    int64_t strips = line ? wf_divide_up(runs, (int64_t)tiles->items * length) : 1;
    int64_t strip = line ? tiles->items : runs;
    int64_t chunks = wf_divide_up(size[STENCIL_Z], line ? 1 : length);
    cached_schedule plan = {.strip = wf_divisor_of(strip),
                            .rows = wf_divisor_of(size[STENCIL_Y]),
                            .strips = wf_divisor_of(strips),
                            .chunks = wf_divisor_of(chunks)};
    for (int axis = STENCIL_Z; axis <= STENCIL_X; axis++) {
        plan.images[axis] = image_of(problem->boundary[axis], (int32_t)size[axis]);
        plan.images[axis].is_constant = problem->boundary[axis] == WEFT_BOUNDARY_CONSTANT;
    }

    wf_variant variant;
    wf_cl_stencil_variant(&variant, "cl/stencil/cached.cl", problem, false);
    wf_cl_stencil_define_taps(&variant, problem);
    wf_define(&variant, "ITEMS", tiles->items);
    wf_define(&variant, "LENGTH", length);
    wf_define(&variant, "WIDTH", width);
    wf_define(&variant, "WAITS_LATER", 1);
    wf_define(&variant, "LINE", line);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "stencil_cached", &launch));
    wf_cl_stencil_pass_grid(&launch, problem);
    wf_cl_stencil_pass_weights(&launch, problem);
    wf_pass_bytes(&launch, &plan, sizeof plan);
    wf_join_arguments(&launch, 2);
    int64_t tasks = strip * size[STENCIL_Y] * strips * chunks * size[STENCIL_BATCH];
    return wf_run(&launch, wf_divide_up(tasks, tiles->items), tiles->items);
}

weft_status wf_cl_stencil_cached_run(weft_context *ctx, const stencil_problem *problem)
{
    const cached_tiles *tiles = WF_TUNED(ctx, stencil_cached);
    bool line = is_line(problem, tiles);
    if (line || !goes_down_rows(problem))
        return launch_cached(ctx, problem, tiles, line);
    stencil_problem swapped = *problem;
    stencil_tap taps[STENCIL_MAX_UNROLLED];
    wf_cl_stencil_swap_z_and_y(&swapped, taps);
    return launch_cached(ctx, &swapped, tiles, false);
}
