/* Launches gemm_tiles.cl: picks a tile from the device's menu, and the width of its copies. */
#include <string.h>

#include "cl/linalg/gemm_launch.h"
#include "cl/linalg/gemm_menu.h"

/* ---- The choice of a tile */

typedef struct {
    const tile_shape *shape;
    int64_t slices;
    double cycles;
} tiling;

/* A model of a GPU, in cycles. It only has to rank the tiles of one menu. */
enum {
    GROUP_LATENCY = 1500, /* from a group's start to its first product */
    STORES_A_CYCLE = 3,
    GATHERS_A_CYCLE = 2,
    PANEL_LATENCY = 350,   /* of one panel, where no other group hides it */
    LAUNCH_LATENCY = 6000, /* of the launch that adds up the slices */
    UNIT_BANDWIDTH = 12,   /* bytes of partial results that a compute unit moves in a cycle */
    SHORTEST_SLICE = 64
};

static int64_t count_tiles(const gemm_layout *layout, const tile_shape *shape)
{
    int64_t down = wf_divide_up(layout->rows.size, shape->rows);
    int64_t across = wf_divide_up(layout->columns.size, shape->columns);
    int64_t square = wf_min(layout->rows.size, layout->columns.size);
    int64_t skipped =
        layout->triangle ? (square / shape->rows) * (square / shape->columns - 1) / 2 : 0;
    return layout->batch.size * (down * across - skipped);
}

/* Where the operands are dense along different axes of the sum, their copies may be the limit. */
static double cycles_of_step(const gemm_layout *layout, const tile_shape *shape)
{
    const gemm_axes *depth = &layout->depth;
    double products = (double)shape->rows * shape->columns / shape->speed;
    double gathers = (double)(shape->rows + shape->columns) / GATHERS_A_CYCLE;
    bool gathered =
        depth->rank > 1 && wf_axes_densest(depth, GEMM_A) != wf_axes_densest(depth, GEMM_B);
    return gathered && gathers > products ? gathers : products;
}

static tiling estimate(const weft_context *ctx, const gemm_layout *layout, const tile_shape *shape,
                       int64_t tiles, int64_t slices)
{
    int units = ctx->device.compute_units;
    double groups = (double)wf_divide_up(tiles * slices, units); /* of the busiest unit */
    double turns = groups > shape->resident ? groups / shape->resident : 1;
    double panels = (double)wf_divide_up(layout->depth.size, slices * shape->depth);
    double busy = groups * panels * shape->depth * cycles_of_step(layout, shape);
    double waiting = turns * panels * PANEL_LATENCY;
    double cycles = (busy > waiting ? busy : waiting) +
                    turns * (GROUP_LATENCY + shape->rows * shape->columns / (double)STORES_A_CYCLE);
    if (shape->resident == 1) /* no other group works meanwhile */
        cycles += turns * 2 * GROUP_LATENCY;
    if (groups < shape->resident)
        cycles += busy / groups / 8;
    if (slices > 1) {
        int64_t outputs = layout->batch.size * layout->rows.size * layout->columns.size;
        int64_t bytes = 2 * slices * outputs * weft_dtype_size((weft_dtype)layout->c->dtype);
        cycles += LAUNCH_LATENCY + (double)bytes / (units * UNIT_BANDWIDTH);
    }
    return (tiling){shape, slices, cycles};
}

static void keep_faster(tiling *best, tiling other)
{
    if (!best->shape || other.cycles < best->cycles)
        *best = other;
}

/* Tries each tile with the whole sum, and with slices that fill the device once or twice. */
static tiling choose_tiling(const weft_context *ctx, const gemm_layout *layout,
                            const tile_menu *menu)
{
    int64_t most_slices = wf_min(layout->depth.size / SHORTEST_SLICE, wf_most_slices(ctx, layout));
    tiling best = {0};
    for (int i = 0; i == 0 || (i < MOST_SHAPES && menu->shapes[i].rows > 0); i++) {
        const tile_shape *shape = &menu->shapes[i];
        int64_t tiles = count_tiles(layout, shape);
        keep_faster(&best, estimate(ctx, layout, shape, tiles, 1));
        for (int64_t fills = 1; fills <= 2 && most_slices > 1; fills++) {
            int64_t slices = fills * ctx->device.compute_units * shape->resident / tiles;
            if (slices > 1)
                keep_faster(&best,
                            estimate(ctx, layout, shape, tiles, wf_min(slices, most_slices)));
        }
    }
    return best;
}

/* ---- Copies */

static bool runs_align(const gemm_layout *layout, int array, const gemm_axes *along)
{
    const gemm_axes *groups[] = {&layout->batch, &layout->rows, &layout->columns, &layout->depth};
    return wf_runs_align(layout, array, along, WF_COUNT(groups), groups);
}

/* The elements in one copy to local memory. Plain arithmetic transposes as it copies. */
static int64_t copy_run(const gemm_layout *layout, int array, gemm_order order, mma_kind kind)
{
    if (order == WF_WOVEN || (order == WF_ALONG_DEPTH && kind == MMA_PLAIN))
        return 1;
    const gemm_axes *lines = array == GEMM_A ? &layout->rows : &layout->columns;
    if (!runs_align(layout, array, order == WF_ALONG_DEPTH ? &layout->depth : lines))
        return 1;
    return 16 / weft_dtype_size((weft_dtype)layout->a->dtype);
}

/* Whether a lane can read two rows of a, and write two of c, as one pack. */
static bool rows_pair(const gemm_layout *layout, gemm_order order, mma_kind kind)
{
    return kind == MMA_F64 && layout->c->dtype == WEFT_F64 && order == WF_ALONG_LINES &&
           layout->triangle == WF_WHOLE && runs_align(layout, GEMM_C, &layout->rows);
}

/* ---- The launch */

static void define_tiles(wf_variant *variant, const tile_shape *shape, mma_kind kind)
{
    wf_define(variant, "MMA_KIND", kind);
    wf_define(variant, "MMA_DEPTH", shape->mma_depth);
    wf_define(variant, "ROWS", shape->rows);
    wf_define(variant, "COLUMNS", shape->columns);
    wf_define(variant, "DEPTH", shape->depth);
    wf_define(variant, "WARP_ROWS", shape->warp_rows);
    wf_define(variant, "WARP_COLUMNS", shape->warp_columns);
    wf_define(variant, "STAGES", shape->stages);
    wf_define(variant, "AHEAD", shape->ahead);
    wf_define(variant, "LOOSE", shape->loose);
    wf_define(variant, "CACHED", shape->cached);
}

typedef struct {
    gemm_layout layout;
    gemm_split split;
    wf_variant variant;
    tile_plan plan;
    int64_t groups;
    int items, outer_rank, depth_rank;
} tile_launch;

static weft_status plan_launch(weft_context *ctx, const gemm_problem *problem, mma_kind kind,
                               tile_launch *to)
{
    gemm_layout *layout = &to->layout;
    wf_gemm_layout(problem, layout);
    wf_gemm_orient(layout);
    tiling choice =
        choose_tiling(ctx, layout, wf_tile_menu(ctx, kind, (weft_dtype)layout->c->dtype));
    const tile_shape *shape = choice.shape;
    int64_t slice = wf_round_up(wf_divide_up(layout->depth.size, choice.slices), shape->depth);
    int64_t slices = wf_divide_up(layout->depth.size, slice);
    TRY(wf_begin_split(ctx, layout, &problem->beta, slices, &to->split));
    gemm_orders orders = wf_gemm_order(layout);

    to->items = shape->rows / shape->warp_rows * (shape->columns / shape->warp_columns) *
                (ctx->device.lanes == 64 ? 64 : 32);
    int outer_rank =
        (int)wf_max(layout->batch.rank, wf_max(layout->rows.rank, layout->columns.rank));
    outer_rank = wf_map_rank(outer_rank == 2 ? 4 : outer_rank);
    to->outer_rank = outer_rank;
    to->depth_rank = wf_map_rank(layout->depth.rank);
    wf_variant *variant = &to->variant;
    wf_gemm_variant(variant, "cl/linalg/gemm_tiles.cl", layout);
    define_tiles(variant, shape, kind);
    wf_define(variant, "A_ORDER", orders.a);
    wf_define(variant, "B_ORDER", orders.b);
    wf_define(variant, "A_RUN", copy_run(layout, GEMM_A, orders.a, kind));
    wf_define(variant, "B_RUN", copy_run(layout, GEMM_B, orders.b, kind));
    wf_define(variant, "MMA_PAIRS", rows_pair(layout, orders.a, kind));
    wf_define(variant, "OUTER_RANK", outer_rank);
    wf_define(variant, "DEPTH_RANK", to->depth_rank);
    wf_define(variant, "MAX_REGISTERS", wf_min(255, 65536 / (to->items * shape->resident) / 8 * 8));

    int64_t row_tiles = wf_divide_up(layout->rows.size, shape->rows);
    int64_t column_tiles = wf_divide_up(layout->columns.size, shape->columns);
    to->plan = (tile_plan){.rows = layout->rows.size,
                           .columns = layout->columns.size,
                           .depth = layout->depth.size,
                           .slice = slice,
                           .slice_stride = to->split.stride,
                           .woven_size = orders.woven_size,
                           .woven_stride = orders.woven_stride,
                           .row_tiles = (int32_t)row_tiles,
                           .column_tiles = (int32_t)column_tiles,
                           .slices = (int32_t)slices,
                           .triangle = layout->triangle,
                           .conjugate_a = wf_is_conjugated(layout->a),
                           .conjugate_b = wf_is_conjugated(layout->b)};
    to->groups = layout->batch.size * slices * row_tiles * column_tiles;
    return WEFT_OK;
}

/* The five buffers, and the start of tile_arguments. The first two arrays may be constants. */
static void pass_arrays(wf_launch *launch, const weft_array *const arrays[5])
{
    struct {
        int64_t offsets[5];
        wf_value constants[2];
    } start = {0};
    for (int i = 0; i < WF_COUNT(start.offsets); i++) {
        wf_pass_buffer(launch, arrays[i]);
        if (i < WF_COUNT(start.constants) && wf_is_constant(arrays[i]))
            memcpy(&start.constants[i], wf_data(arrays[i]), sizeof(wf_value));
        else
            start.offsets[i] = wf_offset(arrays[i]);
    }
    wf_pass_bytes(launch, &start, sizeof start);
}

static weft_status launch_tiles(weft_context *ctx, const gemm_problem *problem, mma_kind kind)
{
    tile_launch tiles;
    TRY(plan_launch(ctx, problem, kind, &tiles));
    const gemm_layout *layout = &tiles.layout;
    wf_launch launch;
    TRY(wf_prepare(ctx, &tiles.variant, "gemm_tiles", &launch));
    pass_arrays(&launch,
                (const weft_array *[]){&problem->alpha,
                                       tiles.plan.slices == 1 ? &problem->beta : &tiles.split.beta,
                                       layout->a, layout->b, layout->c});
    wf_pass_bytes(&launch, &tiles.plan, sizeof tiles.plan);
    wf_pass_axes(&launch, &layout->batch, tiles.outer_rank);
    wf_pass_axes(&launch, &layout->rows, tiles.outer_rank);
    wf_pass_axes(&launch, &layout->columns, tiles.outer_rank);
    wf_pass_axes(&launch, &layout->depth, tiles.depth_rank);
    wf_join_arguments(&launch, 6);
    TRY(wf_run(&launch, tiles.groups, tiles.items));
    return wf_end_split(ctx, &tiles.split, &problem->beta);
}

weft_status wf_launch_tiles(weft_context *ctx, const gemm_problem *problem)
{
    return launch_tiles(ctx, problem, wf_native_mma(ctx, problem));
}

double wf_tiles_cycles(weft_context *ctx, const gemm_problem *problem)
{
    gemm_layout layout;
    wf_gemm_layout(problem, &layout);
    wf_gemm_orient(&layout);
    mma_kind kind = wf_native_mma(ctx, problem);
    return choose_tiling(ctx, &layout, wf_tile_menu(ctx, kind, (weft_dtype)layout.c->dtype)).cycles;
}

/* ---- Three rows: matrix units, plain arithmetic, and the shim's portable matrix units */

bool wf_cl_gemm_tensor_accepts(weft_context *ctx, const gemm_problem *problem)
{
    return !problem->scales_terms && wf_native_mma(ctx, problem) != MMA_PLAIN;
}

weft_status wf_cl_gemm_tensor_run(weft_context *ctx, const gemm_problem *problem)
{
    return wf_launch_tiles(ctx, problem);
}

bool wf_cl_gemm_tiled_accepts(weft_context *ctx, const gemm_problem *problem)
{
    (void)ctx;
    return !problem->scales_terms && wf_present(&problem->b);
}

weft_status wf_cl_gemm_tiled_run(weft_context *ctx, const gemm_problem *problem)
{
    return launch_tiles(ctx, problem, MMA_PLAIN);
}

bool wf_cl_gemm_emulated_mma_accepts(weft_context *ctx, const gemm_problem *problem)
{
    return !problem->scales_terms && !ctx->device.is_gpu && wf_emulated_mma(problem) != MMA_PLAIN;
}

weft_status wf_cl_gemm_emulated_mma_run(weft_context *ctx, const gemm_problem *problem)
{
    return launch_tiles(ctx, problem, wf_emulated_mma(problem));
}
