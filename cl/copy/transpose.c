#include "cl/copy/launch.h"
#include "cl/copy/tile.h"

typedef struct {
    const char *target;
    int items;
    int tile[3]; /* for source elements of up to 4, of 8 and of 16 bytes */
    int near;    /* elements of the destination within which the cache serves a plain copy */
} transpose_tiles;

static const transpose_tiles copy_transpose[] = {
    {"sm_90", .items = 512, .tile = {64, 64, 32}, .near = 256},
    {"default", .items = 256, .tile = {64, 32, 32}, .near = 256},
};

bool wf_cl_copy_transpose_accepts(weft_context *ctx, const copy_problem *problem)
{
    if (problem->dst.rank == 1 || wf_is_constant(&problem->src))
        return false;
    const transpose_tiles *tiles = WF_TUNED(ctx, copy_transpose);
    int fastest = wf_fastest_axis(&problem->src);
    int64_t span = 1;
    for (int axis = fastest; axis < problem->dst.rank; axis++)
        span *= problem->dst.shape[axis];
    return fastest < problem->dst.rank - 1 && span > tiles->near;
}

weft_status wf_cl_copy_transpose_run(weft_context *ctx, const copy_problem *problem)
{
    const transpose_tiles *tiles = WF_TUNED(ctx, copy_transpose);
    int tile = tiles->tile[weft_dtype_size(problem->src.dtype) / 8];
    copy_problem p = *problem;
    wf_side rows, columns;
    wf_split_axes(&p, tile, &rows, &columns);
    int first_column = p.dst.rank - columns.rank;
    int first_row = first_column - rows.rank;
    wf_tile fitted = wf_size(&p.dst) < WF_WORTH_A_TILE
                         ? (wf_tile){tile, tile}
                         : wf_fit_tile(tile, tiles->items, rows.size, columns.size);
    int64_t across = wf_divide_up(columns.size, fitted.wide);
    int64_t down = wf_divide_up(rows.size, fitted.high);

    wf_variant variant;
    wf_copy_variant(&variant, "cl/copy/transpose.cl", &p);
    wf_define(&variant, "ITEMS", tiles->items);
    wf_define(&variant, "HIGH", fitted.high);
    wf_define(&variant, "WIDE", fitted.wide);
    wf_define(&variant, "ROW_RANK", rows.rank);
    wf_define(&variant, "COLUMN_RANK", columns.rank);
    wf_define(&variant, "PLANE_RANK", first_row);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "copy_transposed", &launch));
    const weft_array *both[] = {&p.src, &p.dst};
    wf_pass_array(&launch, &p.src);
    wf_pass_array(&launch, &p.dst);
    wf_pass_index_map(&launch, 2, both, first_row, first_column);
    wf_pass_index_map(&launch, 2, both, first_column, p.dst.rank);
    wf_pass_index_map(&launch, 2, both, 0, first_row);
    wf_pass_long(&launch, rows.size);
    wf_pass_long(&launch, columns.size);
    wf_divisor divisors[] = {wf_divisor_of(across), wf_divisor_of(down)};
    wf_pass_bytes(&launch, &divisors[0], sizeof divisors[0]);
    wf_pass_bytes(&launch, &divisors[1], sizeof divisors[1]);
    return wf_run(&launch, wf_size(&p.dst) / (rows.size * columns.size) * across * down,
                  tiles->items);
}
