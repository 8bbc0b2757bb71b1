/* Launches cl/stencil/march.cl. */
#include "cl/stencil/grid.h"

#define WORTH_FITTING (1 << 20) /* points */
#define MAX_COPIES 32           /* by a work-item, for each plane */
/* What a work-item needs for all that is not a sum, a centre or a field. */
#define OTHER_REGISTERS 52
#define FEWEST_OTHER_REGISTERS 36
/* Zeros among weights on the device cannot be left out of the kernel, so few of them are taken. */
#define MAX_DEVICE_WEIGHTS 27
/* Per-point weights wait in registers. */
#define MAX_VARYING_WEIGHTS 27

typedef struct {
    const char *target;
    int across, down; /* work-items */
    int rows, bytes;  /* of a work-item: its rows, and the bytes that it owns in each */
    int stages;
    int resident; /* groups that a compute unit runs at a time */
    int planes;   /* the most that one group marches through */
    int registers;
    int alignment; /* of the ring's lines, in runs; an even one lets single points be paired */
} march_tiles;

/* For aligned rows and for any rows: stencils that reach one plane each way, those that reach
 * further, those that stream fields beside `in`, and lines of a 2-D grid. Single f32 points
 * come so slowly that a group pays for its start only over more planes. */
static const march_tiles stencil_near[] = {
    {"sm_90", .across = 64, .down = 4, .rows = 2, .bytes = 16, .stages = 3, .resident = 4,
     .planes = 4, .registers = 64, .alignment = 8},
    {"pocl", .across = 16, .down = 8, .rows = 1, .bytes = 16, .stages = 2, .resident = 4,
     .planes = 64, .alignment = 1},
    {"default", .across = 32, .down = 8, .rows = 2, .bytes = 16, .stages = 2, .resident = 4,
     .planes = 32, .alignment = 8},
};
static const march_tiles stencil_far[] = {
    {"sm_90", .across = 64, .down = 8, .rows = 2, .bytes = 16, .stages = 3, .resident = 1,
     .planes = 512, .registers = 128, .alignment = 8},
    {"pocl", .across = 16, .down = 8, .rows = 1, .bytes = 16, .stages = 2, .resident = 4,
     .planes = 128, .alignment = 1},
    {"default", .across = 32, .down = 8, .rows = 2, .bytes = 16, .stages = 2, .resident = 2,
     .planes = 256, .alignment = 8},
};
static const march_tiles stencil_fused[] = {
    {"sm_90", .across = 32, .down = 8, .rows = 1, .bytes = 16, .stages = 4, .resident = 2,
     .planes = 256, .registers = 128, .alignment = 8},
    {"default", .across = 16, .down = 8, .rows = 1, .bytes = 16, .stages = 2, .resident = 4,
     .planes = 128, .alignment = 1},
};
static const march_tiles stencil_line[] = {
    {"sm_90", .across = 256, .down = 1, .rows = 1, .bytes = 16, .stages = 3, .resident = 6,
     .planes = 4, .alignment = 8},
    {"pocl", .across = 128, .down = 1, .rows = 1, .bytes = 16, .stages = 2, .resident = 8,
     .planes = 128, .alignment = 1},
    {"default", .across = 256, .down = 1, .rows = 1, .bytes = 32, .stages = 2, .resident = 6,
     .planes = 32, .alignment = 8},
};
static const march_tiles stencil_near_any[] = {
    {"sm_90", .across = 256, .down = 1, .rows = 8, .bytes = 8, .stages = 3, .resident = 2,
     .planes = 8, .registers = 128, .alignment = 1},
    {"default", .across = 32, .down = 4, .rows = 2, .bytes = 4, .stages = 2, .resident = 4,
     .planes = 64, .alignment = 1},
};
static const march_tiles stencil_near_f32[] = {
    {"sm_90", .across = 256, .down = 1, .rows = 8, .bytes = 8, .stages = 3, .resident = 2,
     .planes = 64, .registers = 128, .alignment = 32},
    {"pocl", .across = 32, .down = 4, .rows = 2, .bytes = 4, .stages = 2, .resident = 4,
     .planes = 64, .alignment = 1},
    {"default", .across = 64, .down = 4, .rows = 4, .bytes = 4, .stages = 2, .resident = 4,
     .planes = 64, .alignment = 1},
};
static const march_tiles stencil_far_any[] = {
    {"sm_90", .across = 128, .down = 4, .rows = 8, .bytes = 8, .stages = 4, .resident = 1,
     .planes = 512, .registers = 128, .alignment = 2},
    {"pocl", .across = 32, .down = 4, .rows = 2, .bytes = 4, .stages = 2, .resident = 4,
     .planes = 128, .alignment = 1},
    {"default", .across = 64, .down = 4, .rows = 8, .bytes = 4, .stages = 2, .resident = 2,
     .planes = 256, .alignment = 1},
};
static const march_tiles stencil_fused_any[] = {
    {"sm_90", .across = 128, .down = 2, .rows = 4, .bytes = 8, .stages = 4, .resident = 1,
     .planes = 512, .registers = 255, .alignment = 2},
    {"default", .across = 32, .down = 4, .rows = 2, .bytes = 4, .stages = 2, .resident = 4,
     .planes = 128, .alignment = 1},
};
static const march_tiles stencil_line_any[] = {
    {"sm_90", .across = 256, .down = 1, .rows = 1, .bytes = 16, .stages = 3, .resident = 6,
     .planes = 4, .alignment = 1},
    {"pocl", .across = 128, .down = 1, .rows = 1, .bytes = 8, .stages = 2, .resident = 8,
     .planes = 128, .alignment = 1},
    {"default", .across = 256, .down = 1, .rows = 1, .bytes = 32, .stages = 2, .resident = 6,
     .planes = 32, .alignment = 1},
};

typedef struct {
    march_tiles tiles;
    bool unit_strides; /* along X, in all that is streamed */
    int width, strips; /* the points in a run, and the runs in a work-item's row */
} march_plan;

typedef struct {
    int64_t rows, columns, halo_y, halo_x;
    int64_t each, taps; /* a work-item's points in a row, and the terms of each */
} plane_shape;

/* A large 2-D grid is marched along its rows. A small one is quicker as a single plane. */
static bool goes_by_lines(const stencil_problem *problem)
{
    const int64_t *size = problem->out.shape;
    return problem->span[STENCIL_Z] == 1 && problem->span[STENCIL_Y] <= STENCIL_MAX_MARCHED_SPAN &&
           size[STENCIL_X] >= 512 &&
           (size[STENCIL_Y] < 8 || size[STENCIL_Y] * size[STENCIL_X] >= 1 << 22);
}

static const march_tiles *tiles_for(weft_context *ctx, bool lines, bool fused, bool far,
                                    int run_bytes)
{
    bool aligned = run_bytes == 16;
    if (lines)
        return aligned ? WF_TUNED(ctx, stencil_line) : WF_TUNED(ctx, stencil_line_any);
    if (fused)
        return aligned ? WF_TUNED(ctx, stencil_fused) : WF_TUNED(ctx, stencil_fused_any);
    if (far)
        return aligned ? WF_TUNED(ctx, stencil_far) : WF_TUNED(ctx, stencil_far_any);
    if (run_bytes == 4)
        return WF_TUNED(ctx, stencil_near_f32);
    return aligned ? WF_TUNED(ctx, stencil_near) : WF_TUNED(ctx, stencil_near_any);
}

/* Counts the arrays of values that stream beside `in` and `out`, and sets the plan's strides and
 * width. False if offsets within a plane need more than 32 bits. */
static bool survey_operands(const stencil_problem *problem, int down, march_plan *plan,
                            int *streams)
{
    const int64_t *shape = problem->out.shape;
    int pack = 16 / (int)weft_dtype_size((weft_dtype)problem->out.dtype);
    bool aligned = shape[STENCIL_X] % pack == 0 && problem->per_point_stride % pack == 0;
    stencil_operands operands = wf_cl_stencil_operands(problem);
    *streams = 0;
    plan->unit_strides = true;
    for (int i = 0; i < OPERANDS; i++) {
        const weft_array *a = operands.at[i];
        if (!wf_cl_stencil_is_streamed(&operands, i))
            continue;
        if (a != &problem->in && a != &problem->out)
            *streams += a == &problem->per_point ? problem->tap_count : 1;
        plan->unit_strides &= a->strides[STENCIL_X] == 1 || shape[STENCIL_X] == 1;
        aligned = aligned && wf_packs_align(a, STENCIL_X);
        if (wf_abs(a->strides[down]) * (shape[down] + problem->span[down]) +
                wf_abs(a->strides[STENCIL_X]) * (shape[STENCIL_X] + problem->span[STENCIL_X]) >
            INT32_MAX / 2)
            return false;
    }
    plan->width = aligned ? pack : 1;
    return true;
}

/* Of a plane, roughly in instructions: each work-item's start, its points, and its copies. Points
 * beyond the grid cost as much as the others. */
static double cost_of(const march_tiles *tiles, const plane_shape *plane)
{
    enum { ITEM_COST = 40, POINT_COST = 6, COPY_COST = 6, WARP = 32 };
    int64_t wide = tiles->across * plane->each, high = (int64_t)tiles->down * tiles->rows;
    int64_t items = wf_round_up((int64_t)tiles->across * tiles->down, WARP);
    int64_t cost = items * (ITEM_COST + tiles->rows * plane->each * (POINT_COST + plane->taps)) +
                   (wide + plane->halo_x) * (high + plane->halo_y) * COPY_COST;
    return (double)(wf_divide_up(plane->columns, wide) * wf_divide_up(plane->rows, high)) *
           (double)cost;
}

/* Reshapes tiles that would overhang the plane by much. None gets more work-items or more rows. */
static void fit_plane(march_tiles *tiles, const plane_shape *plane)
{
    enum { GRAIN = 8, FEWEST_ITEMS = 48, MOST_CUTS = 4 };
    const march_tiles given = *tiles;
    int items = given.across * given.down;
    int64_t runs = wf_divide_up(plane->columns, plane->each);
    double best = 0.85 * cost_of(&given, plane);
    for (int cut = 0; cut < MOST_CUTS; cut++) {
        march_tiles t = given;
        t.across =
            (int)wf_round_up(wf_divide_up(runs, wf_divide_up(runs, given.across) + cut), GRAIN);
        for (; t.rows >= wf_max(given.rows / 4, 1); t.rows /= 2) {
            int64_t strips = wf_divide_up(plane->rows, t.rows);
            t.down = (int)wf_divide_up(strips, wf_divide_up(strips, items / t.across));
            t.down = (int)wf_max(t.down, wf_divide_up(wf_min(FEWEST_ITEMS, items), t.across));
            t.resident = given.resident * items / (t.across * t.down);
            if (cost_of(&t, plane) < best) {
                best = cost_of(&t, plane);
                *tiles = t;
            }
        }
    }
}

/* Halves the width of tiles that would overhang the rows by more than half. */
static void narrow(march_plan *plan, int64_t length)
{
    march_tiles *tiles = &plan->tiles;
    int64_t each = (int64_t)plan->strips * plan->width;
    while (tiles->across > 32 && 2 * wf_round_up(length, tiles->across * each) > 3 * length) {
        tiles->across /= 2;
        tiles->resident *= 2;
    }
}

/* Gives a work-item fewer rows, or else more registers, until `words` for each row fit. */
static void fit_registers(march_tiles *tiles, int words)
{
    while (tiles->rows > 1 && words * tiles->rows > wf_max(tiles->registers, 128) - OTHER_REGISTERS)
        tiles->rows /= 2;
    if (words * tiles->rows > tiles->registers - FEWEST_OTHER_REGISTERS)
        tiles->registers = 0;
}

/* Takes as many stages as there is room for. False if the tile is too high. */
static bool fit_ring(const weft_context *ctx, march_plan *plan, int span_down, int span_x, int size)
{
    march_tiles *tiles = &plan->tiles;
    int64_t alignment = (int64_t)tiles->alignment * plan->width;
    int64_t columns = (int64_t)(tiles->across * plan->strips + 2) * plan->width + span_x;
    int64_t height = tiles->down * tiles->rows + span_down - 1;
    int64_t pitch = wf_round_up(columns, alignment), stage = pitch * height * size;
    int64_t room = ctx->device.local_memory_bytes - alignment * size - 4 * (pitch + height);
    /* A halo much larger than its tile is copied in vain, through too many registers. */
    if (room / stage < 2 ||
        pitch * height > (int64_t)tiles->across * tiles->down * MAX_COPIES * plan->width)
        return false;
    tiles->stages = (int)wf_min(tiles->stages, room / stage);
    return true;
}

/* False if the kernel's 32-bit offsets or the device's local memory do not suffice. */
static bool make_plan(weft_context *ctx, const stencil_problem *problem, bool lines,
                      march_plan *plan)
{
    int size = (int)weft_dtype_size((weft_dtype)problem->out.dtype), streams;
    int along = lines ? STENCIL_Y : STENCIL_Z, down = lines ? STENCIL_Z : STENCIL_Y;
    const int64_t *shape = problem->out.shape;
    const int32_t *span = problem->span;
    if (span[along] > STENCIL_MAX_MARCHED_SPAN ||
        wf_max(wf_max(shape[0], shape[1]), shape[2]) > INT32_MAX / 4 ||
        !survey_operands(problem, down, plan, &streams))
        return false;

    march_tiles *tiles = &plan->tiles;
    *tiles = *tiles_for(ctx, lines, streams > 0, span[along] > 3, plan->width * size);
    plan->strips = (int)wf_max(tiles->bytes / (plan->width * size), 1);
    /* The lines that a chunk reads again grow with the stencil's reach, and must grow rarer. */
    if (lines && span[along] > 3)
        tiles->planes *= (span[along] / 2) * (span[along] / 2);
    int kept = span[along] + (wf_present(&problem->self) ? span[along] / 2 : 0) + streams;
    fit_registers(tiles, kept * plan->strips * plan->width * size / 4);
    if (problem->tap_count > MAX_DEVICE_WEIGHTS)
        tiles->registers = 0;
    /* A small grid is not worth a variant of its own. */
    if (wf_size(&problem->out) >= WORTH_FITTING)
        fit_plane(tiles,
                  &(plane_shape){shape[down], shape[STENCIL_X], span[down] - 1, span[STENCIL_X] - 1,
                                 (int64_t)plan->strips * plan->width, problem->tap_count});
    else
        narrow(plan, shape[STENCIL_X]);

    /* Narrow lines would be mostly padding. */
    if (tiles->across * plan->strips < 4 * tiles->alignment)
        tiles->alignment = (int)wf_min(tiles->alignment, 2);
    for (; tiles->rows >= 1; tiles->rows /= 2)
        if (fit_ring(ctx, plan, span[down], span[STENCIL_X], size))
            return true;
    return false;
}

/* Spares a small call one plan: every tile has room for a halo of one point, and small
 * sizes and strides give small offsets. */
static bool surely_fits(const stencil_problem *problem)
{
    const weft_array *in = &problem->in, *out = &problem->out;
    const int64_t small = 1 << 14;
    for (int axis = STENCIL_Z; axis <= STENCIL_X; axis++)
        if (problem->span[axis] > 3 || out->shape[axis] > small ||
            wf_abs(in->strides[axis]) > small || wf_abs(out->strides[axis]) > small)
            return false;
    return !wf_present(&problem->per_point) && !wf_stencil_is_field(&problem->scale) &&
           !wf_stencil_is_field(&problem->self) && !wf_present(&problem->keep) &&
           !wf_stencil_is_field(&problem->source);
}

bool wf_cl_stencil_march_accepts(weft_context *ctx, const stencil_problem *problem)
{
    bool on_host = wf_has(&problem->weights, WF_ON_HOST);
    if (!wf_cl_stencil_unrolls(ctx, problem) ||
        (!on_host && problem->tap_count > MAX_DEVICE_WEIGHTS) ||
        (wf_present(&problem->per_point) && problem->tap_count > MAX_VARYING_WEIGHTS))
        return false;
    if (surely_fits(problem))
        return true;
    march_plan plan;
    return make_plan(ctx, problem, goes_by_lines(problem), &plan);
}

static bool is_paired(weft_context *ctx, const stencil_problem *problem, const march_plan *plan)
{
    return plan->width == 1 && plan->strips == 2 && problem->out.dtype == WEFT_F32 &&
           plan->tiles.alignment % 2 == 0 && plan->tiles.across % ctx->device.lanes == 0 &&
           !wf_present(&problem->per_point);
}

static weft_status launch_march(weft_context *ctx, const stencil_problem *problem,
                                const march_plan *plan)
{
    const march_tiles *tiles = &plan->tiles;
    bool on_device = !wf_has(&problem->weights, WF_ON_HOST);
    wf_variant variant;
    wf_cl_stencil_variant(&variant, "cl/stencil/march.cl", problem, false);
    wf_cl_stencil_define_taps(&variant, problem);
    wf_define(&variant, "WEIGHTS_ON_DEVICE", on_device);
    wf_define(&variant, "ACROSS", tiles->across);
    wf_define(&variant, "DOWN", tiles->down);
    wf_define(&variant, "ROWS", tiles->rows);
    wf_define(&variant, "STRIPS", plan->strips);
    wf_define(&variant, "WIDTH", plan->width);
    wf_define(&variant, "PAIRED", is_paired(ctx, problem, plan));
    wf_define(&variant, "UNIT_STRIDES", plan->unit_strides);
    wf_define(&variant, "VARYING", wf_present(&problem->per_point));
    wf_define(&variant, "ALIGNMENT", (int64_t)tiles->alignment * plan->width);
    wf_define(&variant, "STAGES", tiles->stages);
    if (tiles->registers && !on_device)
        wf_define(&variant, "MAX_REGISTERS", tiles->registers);

    const int64_t *shape = problem->out.shape;
    int64_t tiles_x =
        wf_divide_up(shape[STENCIL_X], (int64_t)tiles->across * plan->strips * plan->width);
    int64_t tiles_y = wf_divide_up(shape[STENCIL_Y], (int64_t)tiles->down * tiles->rows);
    int64_t columns = tiles_x * tiles_y * shape[STENCIL_BATCH];
    int planes = wf_cl_stencil_chunk(shape[STENCIL_Z], problem->span[STENCIL_Z], tiles->planes,
                                     columns, (int64_t)ctx->device.compute_units * tiles->resident);
    int64_t chunks = wf_divide_up(shape[STENCIL_Z], planes);

    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "stencil_march", &launch));
    wf_cl_stencil_pass_grid(&launch, problem);
    wf_cl_stencil_pass_weights(&launch, problem);
    march_schedule groups = {problem->per_point_stride, 0,     (int32_t)tiles_x, (int32_t)tiles_y,
                             (int32_t)chunks,           planes};
    wf_pass_bytes(&launch, &groups, sizeof groups);
    wf_join_arguments(&launch, 2);
    if (on_device)
        wf_pass_array(&launch, &problem->weights);
    return wf_run(&launch, columns * chunks, tiles->across * tiles->down);
}

weft_status wf_cl_stencil_march_run(weft_context *ctx, const stencil_problem *problem)
{
    bool lines = goes_by_lines(problem);
    march_plan plan;
    if (!make_plan(ctx, problem, lines, &plan))
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "the stencil is too wide to march");
    if (!lines)
        return launch_march(ctx, problem, &plan);
    stencil_problem swapped = *problem;
    stencil_tap taps[STENCIL_MAX_UNROLLED];
    wf_cl_stencil_swap_z_and_y(&swapped, taps);
    return launch_march(ctx, &swapped, &plan);
}
