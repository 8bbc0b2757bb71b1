/* Launches pack.cl and packed_product.cl. */
#include "cl/linalg/packed.h"
#include "cl/shim/mma_shared.h"

enum { PACK_ITEMS = 256, WARPGROUP_SUM_ITEMS = 256, FEEDING_ITEMS = 32 };

static int outer_rank_of(const gemm_layout *l)
{
    int rank = (int)wf_max(l->batch.rank, wf_max(l->rows.rank, l->columns.rank));
    return wf_map_rank(rank == 2 ? 4 : rank);
}

static bool aligns(const gemm_layout *l, int array, const gemm_axes *along)
{
    const gemm_axes *groups[] = {&l->batch, &l->rows, &l->columns, &l->depth};
    return !wf_is_complex(l->c->dtype) && wf_runs_align(l, array, along, WF_COUNT(groups), groups);
}

/* ---- Operands */

static bool lies_along_depth(const packed_product *p, int side)
{
    const gemm_axes *lines = wf_lines_of(p, side);
    return lines->rank == 0 || wf_abs(wf_axes_last(&p->layout.depth).strides[side]) <=
                                   wf_abs(wf_axes_last(lines).strides[side]);
}

static strided_array as_strided(const packed_product *p, int side)
{
    gemm_axis lines = wf_axes_last(wf_lines_of(p, side)), depth = wf_axes_last(&p->layout.depth);
    gemm_axis dense = lies_along_depth(p, side) ? depth : lines;
    gemm_axis other = lies_along_depth(p, side) ? lines : depth,
              batch = wf_axes_last(&p->layout.batch);
    int64_t bytes = weft_dtype_size((weft_dtype)wf_operand_of(p, side)->dtype);
    return (strided_array){
        wf_offset(wf_operand_of(p, side)) * bytes,
        {other.strides[side] * bytes, (batch.size > 1 ? batch : other).strides[side] * bytes},
        .sizes = {(int32_t)dense.size, (int32_t)other.size, (int32_t)batch.size}};
}

panel_feed wf_feed_of(const weft_context *ctx, const packed_product *p, int side)
{
    const gemm_layout *l = &p->layout;
    const gemm_axes *lines = wf_lines_of(p, side);
    bool along_depth = lies_along_depth(p, side);
    strided_array array = as_strided(p, side);
    bool as_it_is =
        p->format == AS_HALVES || (along_depth && (p->format == AS_TF32 || p->format == AS_BYTES));
    bool is_simple =
        l->batch.rank <= 1 && l->batch.size <= INT32_MAX && lines->rank == 1 && l->depth.rank == 1;
    bool rises = wf_min(array.strides[0], array.strides[1]) > 0 &&
                 wf_max(array.strides[0], array.strides[1]) < INT64_C(1) << 40;
    if (!wf_features_of(ctx)->tensor_maps || !as_it_is || !is_simple || !rises ||
        !aligns(l, side, along_depth ? &l->depth : lines))
        return FROM_PANELS;
    return along_depth ? FROM_STEPS : FROM_LINES;
}

void wf_source_variant(wf_variant *variant, const char *path, const packed_product *p, int side)
{
    wf_gemm_variant(variant, path, &p->layout);
    wf_define(variant, "SIDE", side);
    wf_define(variant, "ORDER", lies_along_depth(p, side) ? WF_ALONG_DEPTH : WF_ALONG_LINES);
    wf_define(variant, "OUTER_RANK", outer_rank_of(&p->layout));
    wf_define(variant, "DEPTH_RANK", wf_map_rank(p->layout.depth.rank));
}

void wf_pass_source_maps(wf_launch *launch, const packed_product *p, const packed_block *block,
                         int side)
{
    wf_pass_bytes(launch, block, sizeof *block);
    wf_pass_axes(launch, &p->layout.batch, outer_rank_of(&p->layout));
    wf_pass_axes(launch, wf_lines_of(p, side), outer_rank_of(&p->layout));
    wf_pass_axes(launch, &p->layout.depth, wf_map_rank(p->layout.depth.rank));
    wf_join_arguments(launch, 4);
}

weft_status wf_pack_panels(weft_context *ctx, const packed_product *p, const packed_block *block,
                           int side, const weft_array *panels)
{
    const weft_array *source = wf_operand_of(p, side);
    int lines = p->format == AS_RESIDUES ? SURVEYED : PANEL_LINES;
    bool in_runs = aligns(&p->layout, side,
                          lies_along_depth(p, side) ? &p->layout.depth : wf_lines_of(p, side));
    wf_variant variant;
    wf_source_variant(&variant, "cl/linalg/pack.cl", p, side);
    wf_define(&variant, "FORMAT", p->format);
    wf_define(&variant, "ITEMS", PACK_ITEMS);
    wf_define(&variant, "LINES", lines);
    wf_define(&variant, "RUN", in_runs ? 16 / weft_dtype_size((weft_dtype)source->dtype) : 1);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "pack_panels", &launch));
    wf_pass_array(&launch, source);
    wf_pass_buffer(&launch, panels);
    wf_pass_source_maps(&launch, p, block, side);
    wf_pass_buffer(&launch, &p->plan);
    wf_pass_buffer(&launch, &p->surveys[side]);
    int64_t count = (int64_t)block->matrices * block->line_panels[side] * block->depth_panels;
    return wf_run(&launch, count * (PANEL_LINES / lines), PACK_ITEMS);
}

/* ---- Products */

int wf_sum_items(weft_context *ctx, const packed_product *p)
{
    const byte_units *tile = wf_byte_units(ctx);
    return p->warpgroups ? WARPGROUP_SUM_ITEMS
                         : tile->rows / tile->warp_rows * (tile->columns / tile->warp_columns) *
                               (ctx->device.lanes == 64 ? 64 : 32);
}

int64_t wf_tiles_of_block(const packed_product *p, const packed_block *block)
{
    return (int64_t)block->matrices * (block->line_panels[GEMM_A] * PANEL_LINES / p->tile_rows) *
           (block->line_panels[GEMM_B] * PANEL_LINES / p->tile_columns);
}

static int64_t stages_of(const weft_context *ctx, const packed_product *p)
{
    enum { SPARE_BYTES = 2048, MOST_STAGES = 4, MOST_FOR_WARPGROUPS = 6 };
    int64_t line_bytes = 4 * (int64_t)(p->warpgroups ? PANEL_WORDS : 2 * SLICE_WORDS);
    int64_t room = (ctx->device.local_memory_bytes - SPARE_BYTES) /
                   (line_bytes * (p->tile_rows + p->tile_columns));
    /* A ring needs two stages, which just fill OpenCL's least local memory. */
    return wf_max(2, wf_min(room, p->warpgroups ? MOST_FOR_WARPGROUPS : MOST_STAGES));
}

void wf_target_variant(weft_context *ctx, wf_variant *variant, const char *path,
                       const packed_product *p)
{
    const gemm_layout *layout = &p->layout;
    mma_kind kind = p->format >= AS_BYTES ? MMA_I8 : p->format == AS_HALVES ? MMA_F16 : MMA_TF32;
    wf_gemm_variant(variant, path, layout);
    wf_define(variant, "FORMAT", p->format);
    wf_define(variant, "OUTER_RANK", outer_rank_of(layout));
    wf_define(variant, "PAIRED", !layout->triangle && aligns(layout, GEMM_C, &layout->columns));
    wf_define(variant, "MMA_KIND", kind);
    wf_define(variant, "MMA_DEPTH", kind == MMA_F16 ? 2 * SLICE_WORDS : SLICE_WORDS);
    wf_define(variant, "MMA_PAIRS", 0);
    wf_define(variant, "TAILS", p->format == AS_SPLIT);
    wf_define(variant, "TILE_ROWS", p->tile_rows);
    wf_define(variant, "TILE_COLUMNS", p->tile_columns);
    wf_define(variant, "STAGES", stages_of(ctx, p));
    wf_define(variant, "WARPGROUP_MMA", p->warpgroups);
    wf_define(variant, "A_FEED", p->feeds[GEMM_A]);
    wf_define(variant, "B_FEED", p->feeds[GEMM_B]);
    wf_define(variant, "WARP_ROWS", wf_byte_units(ctx)->warp_rows);
    wf_define(variant, "WARP_COLUMNS", wf_byte_units(ctx)->warp_columns);
}

void wf_pass_target(wf_launch *launch, const packed_product *p, const packed_block *block,
                    const weft_array *beta)
{
    const gemm_layout *layout = &p->layout;
    wf_pass_scalar(launch, &p->problem->alpha);
    wf_pass_scalar(launch, beta);
    wf_pass_array(launch, layout->c);
    wf_pass_bytes(launch, block, sizeof *block);
    wf_pass_axes(launch, &layout->batch, outer_rank_of(layout));
    wf_pass_axes(launch, &layout->rows, outer_rank_of(layout));
    wf_pass_axes(launch, &layout->columns, outer_rank_of(layout));
    wf_join_arguments(launch, 4);
}

static weft_status prepare_product(weft_context *ctx, const packed_product *p, wf_launch *launch)
{
    wf_variant variant;
    wf_target_variant(ctx, &variant, "cl/linalg/packed_product.cl", p);
    wf_define(&variant, "SM_90A", p->warpgroups);
    return wf_prepare(ctx, &variant, "multiply_panels", launch);
}

bool wf_warpgroups_build(weft_context *ctx, const packed_product *p)
{
    wf_launch launch;
    (void)prepare_product(ctx, p, &launch); /* any other failure comes again as it runs */
    return wf_has_warpgroups(ctx);
}

weft_status wf_multiply_panels(weft_context *ctx, const packed_product *p,
                               const packed_block *block, const weft_array panels[2],
                               const weft_array *beta)
{
    wf_launch launch;
    TRY(prepare_product(ctx, p, &launch));
    wf_pass_buffer(&launch, &panels[GEMM_A]);
    wf_pass_buffer(&launch, &panels[GEMM_B]);
    wf_pass_target(&launch, p, block, beta);
    wf_pass_buffer(&launch, &p->plan);
    wf_pass_buffer(&launch, &p->scratch);
    strided_array unpacked[] = {as_strided(p, GEMM_A), as_strided(p, GEMM_B)};
    wf_pass_bytes(&launch, unpacked, sizeof unpacked);
    /* A group of warpgroups fills its compute unit, and overlaps one tile's end with the next. */
    int64_t tiles = p->planes * wf_tiles_of_block(p, block);
    return p->warpgroups ? wf_run(&launch, wf_min(tiles, ctx->device.compute_units),
                                  WARPGROUP_SUM_ITEMS + FEEDING_ITEMS)
                         : wf_run(&launch, tiles, wf_sum_items(ctx, p));
}
