/* Plans a packed product: its tile and its blocks. Then runs those in turn. */
#include "cl/linalg/packed.h"

#include <math.h>

/* Only the first row's rates are measured. The others are the makers' figures, of which the
 * products of bytes are taken to reach half. */
/* clang-format off */
static const byte_units gemm_bytes[] = {
    {"sm_90", .rows = 128, .columns = 128, .warp_rows = 64, .warp_columns = 32,
     .byte_rate = 900, .double_rate = 124},
    {"sm_80", .rows = 128, .columns = 128, .warp_rows = 64, .warp_columns = 32,
     .byte_rate = 768, .double_rate = 64},
    {"sm_100", .rows = 128, .columns = 128, .warp_rows = 64, .warp_columns = 32,
     .byte_rate = 900, .double_rate = 64},
    {"sm_80+", .rows = 128, .columns = 128, .warp_rows = 64, .warp_columns = 32,
     .byte_rate = 512, .double_rate = 2},
    {"sm_75", .rows = 64, .columns = 64, .warp_rows = 32, .warp_columns = 32,
     .byte_rate = 128, .double_rate = 2},
    {"gfx908+", .rows = 128, .columns = 128, .warp_rows = 64, .warp_columns = 64,
     .byte_rate = 256, .double_rate = 128},
    {"gfx1010+", .rows = 64, .columns = 64, .warp_rows = 32, .warp_columns = 16,
     .byte_rate = 128, .double_rate = 4},
    {"gfx1100+", .rows = 128, .columns = 64, .warp_rows = 32, .warp_columns = 32,
     .byte_rate = 128, .double_rate = 2},
    {"default", .rows = 64, .columns = 64, .warp_rows = 32, .warp_columns = 32},
};
/* clang-format on */

const byte_units *wf_byte_units(weft_context *ctx)
{
    static const byte_units of_processor = {"", 32, 32, .warp_rows = 32, .warp_columns = 16};
    return ctx->device.is_gpu ? WF_TUNED(ctx, gemm_bytes) : &of_processor;
}

enum {
    LONGEST_SIDE = 1 << 29,
    LEAST_BUDGET = 8 << 20, /* bytes, so that a small product need not be cut for its padding */
    LINE_BYTES = 4 * PANEL_WORDS
};

/* ---- The tile */

double wf_packed_cycles(weft_context *ctx, const packed_product *p)
{
    /* The bytes of a line that wgmma takes in a cycle, times the tile's rows and columns. */
    enum { WIDE_RATE = 3400, NARROW_RATE = 2900 };
    double rate = !p->warpgroups                  ? wf_byte_units(ctx)->byte_rate
                  : p->tile_columns > PANEL_LINES ? WIDE_RATE
                                                  : NARROW_RATE;
    int64_t tiles = p->layout.batch.size * wf_divide_up(p->block.lines[GEMM_A], p->tile_rows) *
                    wf_divide_up(p->block.lines[GEMM_B], p->tile_columns) /
                    (p->layout.triangle ? 2 : 1);
    double steps = (double)wf_divide_up(p->block.depth, PANEL_DEPTH(p->format));
    double of_tile = (p->format == AS_SPLIT ? 1.5 : 1) * steps * LINE_BYTES * p->tile_rows *
                     p->tile_columns / rate;
    int64_t planes = p->format == AS_RESIDUES ? FEWEST_MODULI : 1;
    return (double)wf_divide_up(planes * tiles, ctx->device.compute_units) / (double)planes *
           (of_tile + PACKED_TILE_LATENCY);
}

double wf_reading_cycles(const weft_context *ctx, const packed_product *p)
{
    enum { SCATTERED = 4 }; /* the cost of numbers that have no neighbours, against others */
    double numbers = 0;
    for (int side = GEMM_A; side <= GEMM_B; side++) {
        int64_t stride = wf_min(wf_abs(wf_axes_last(wf_lines_of(p, side)).strides[side]),
                                wf_abs(wf_axes_last(&p->layout.depth).strides[side]));
        if (p->feeds[side] == FROM_PANELS)
            numbers += (double)p->block.lines[side] * (double)wf_min(wf_max(stride, 1), SCATTERED);
    }
    return numbers * (double)p->block.depth * (double)p->layout.batch.size *
           (double)weft_dtype_size(wf_real_dtype((weft_dtype)p->layout.a->dtype)) /
           (PACKED_BANDWIDTH * ctx->device.compute_units);
}

/* The split's partial sums leave registers only for the narrow tile. */
static void choose_tile(weft_context *ctx, packed_product *p)
{
    p->tile_rows = p->warpgroups ? PANEL_LINES : wf_byte_units(ctx)->rows;
    p->tile_columns = p->warpgroups ? PANEL_LINES : wf_byte_units(ctx)->columns;
    if (!p->warpgroups || p->format == AS_SPLIT)
        return;
    double narrow = wf_packed_cycles(ctx, p);
    p->tile_columns = 2 * PANEL_LINES;
    if (narrow < wf_packed_cycles(ctx, p))
        p->tile_columns = PANEL_LINES;
}

bool wf_plan_packed(weft_context *ctx, const gemm_problem *problem, panel_format format,
                    bool warpgroups, packed_product *p)
{
    if (problem->scales_terms || !wf_present(&problem->b) || problem->depth_rank == 0)
        return false;
    *p = (packed_product){.problem = problem, .format = format};
    gemm_layout *layout = &p->layout;
    wf_gemm_layout(problem, layout);
    wf_gemm_orient(layout);
    wf_gemm_transpose(layout);
    wf_axes_simplify(&layout->rows, GEMM_A); /* whose order hardly matters to c */
    if (wf_max(wf_max(layout->rows.size, layout->columns.size), layout->depth.size) > LONGEST_SIDE)
        return false;
    int parts = wf_is_complex(layout->c->dtype) ? 2 : 1;
    p->block =
        (packed_block){.lines = {layout->rows.size, parts * layout->columns.size},
                       .depth = parts * layout->depth.size,
                       .conjugated = {wf_is_conjugated(layout->a), wf_is_conjugated(layout->b)},
                       .triangle = layout->triangle};
    p->warpgroups = warpgroups && wf_has_warpgroups(ctx);
    for (int side = GEMM_A; side <= GEMM_B && p->warpgroups; side++)
        p->feeds[side] = wf_feed_of(ctx, p, side);
    choose_tile(ctx, p);
    return wf_cut_packed(ctx, p, format == AS_RESIDUES ? FEWEST_MODULI : 1);
}

/* ---- The blocks */

/* The panels that come as one: a tile's, across the lines, and a pair for the split's steps. */
static int32_t line_unit(const packed_product *p, int side)
{
    return side == GEMM_B && p->tile_columns > PANEL_LINES ? 2 : 1;
}

static int32_t depth_unit(const packed_product *p)
{
    return p->format == AS_SPLIT ? 2 : 1;
}

/* Gives a block all that is left from its first indices on, up to the sizes of `most`. */
static void size_block(const packed_product *p, const packed_block *most, packed_block *block)
{
    block->matrices = (int32_t)wf_min(p->layout.batch.size - block->first_matrix, most->matrices);
    for (int side = GEMM_A; side <= GEMM_B; side++) {
        int64_t panels = wf_divide_up(block->lines[side] - block->first_line[side], PANEL_LINES);
        block->line_panels[side] =
            (int32_t)wf_min(wf_round_up(panels, line_unit(p, side)), most->line_panels[side]);
    }
    int64_t panels = wf_divide_up(block->depth - block->first_step, PANEL_DEPTH(p->format));
    block->depth_panels = (int32_t)wf_min(wf_round_up(panels, depth_unit(p)), most->depth_panels);
}

/* Of an operand's panels, or for GEMM_C of the residues. */
static double block_words(const packed_product *p, int array)
{
    const packed_block *b = &p->block;
    if (array == GEMM_C ? p->format != AS_RESIDUES : p->feeds[array] != FROM_PANELS)
        return 0;
    double panels = array == GEMM_C ? (double)b->line_panels[GEMM_A] * b->line_panels[GEMM_B]
                                    : (double)b->line_panels[array] * b->depth_panels;
    return panels * b->matrices * p->planes * PANEL_SIZE;
}

/* Twice the three matrices, within what the context allows. */
static double budget_of(const weft_context *ctx, const packed_product *p)
{
    const gemm_layout *l = &p->layout;
    double lines = (double)(l->rows.size + l->columns.size);
    double matrices =
        (double)l->batch.size *
        (lines * (double)l->depth.size * (double)weft_dtype_size((weft_dtype)l->a->dtype) +
         (double)(l->rows.size * l->columns.size * weft_dtype_size((weft_dtype)l->c->dtype)));
    double allowed = (double)wf_min(wf_scratch_room(ctx) / 4 * 3, ctx->device.max_buffer_bytes);
    double surveys = 2 * (double)l->batch.size * lines * sizeof(line_survey) + sizeof(emulation);
    return fmin(fmax(2 * matrices, LEAST_BUDGET), allowed) - (p->format == AS_RESIDUES) * surveys;
}

static bool halve(int32_t *count, int32_t unit)
{
    int32_t before = *count;
    *count = (int32_t)wf_round_up(wf_divide_up(before, 2), unit);
    return *count < before;
}

/* Fewer rows cost nothing. Fewer columns pack a again, and fewer steps go over c again. */
static bool shrink(const packed_product *p, packed_block *b)
{
    int32_t *rows = &b->line_panels[GEMM_A], *columns = &b->line_panels[GEMM_B];
    return halve(&b->matrices, 1) ||
           (b->depth_panels / 4 > wf_max(*rows, *columns) &&
            halve(&b->depth_panels, depth_unit(p))) ||
           (*rows > *columns / 4 && halve(rows, 1)) || halve(columns, line_unit(p, GEMM_B)) ||
           halve(rows, 1) || halve(&b->depth_panels, depth_unit(p));
}

bool wf_cut_packed(const weft_context *ctx, packed_product *p, int planes)
{
    enum { MOST_PANELS_OF_C = 1 << 21 }; /* so that the tiles of all planes count in an int */
    const packed_block whole = {.matrices = INT32_MAX,
                                .line_panels = {INT32_MAX, INT32_MAX},
                                .depth_panels = p->format == AS_RESIDUES
                                                    ? LONGEST_SUM / PANEL_DEPTH(AS_RESIDUES)
                                                    : INT32_MAX};
    packed_block *b = &p->block;
    p->planes = planes;
    size_block(p, &whole, b);
    double budget = budget_of(ctx, p);
    while (4 * (block_words(p, GEMM_A) + block_words(p, GEMM_B) + block_words(p, GEMM_C)) >
               budget ||
           (double)b->matrices * b->line_panels[GEMM_A] * b->line_panels[GEMM_B] > MOST_PANELS_OF_C)
        if (!shrink(p, b))
            return false;
    return true;
}

/* Steps to the next block: first down the rows, so that b stays packed. False after the last. */
static bool advance(const packed_product *p, packed_block *b)
{
    struct {
        int64_t *first, count, end;
    } digits[] = {
        {&b->first_line[GEMM_A], (int64_t)b->line_panels[GEMM_A] * PANEL_LINES, b->lines[GEMM_A]},
        {&b->first_line[GEMM_B], (int64_t)b->line_panels[GEMM_B] * PANEL_LINES, b->lines[GEMM_B]},
        {&b->first_step, (int64_t)b->depth_panels * PANEL_DEPTH(p->format), b->depth},
        {&b->first_matrix, b->matrices, p->layout.batch.size}};
    for (int i = 0; i < WF_COUNT(digits); i++) {
        *digits[i].first += digits[i].count;
        if (*digits[i].first < digits[i].end) {
            size_block(p, &p->block, b);
            return true;
        }
        *digits[i].first = 0;
    }
    return false;
}

weft_status wf_run_packed(weft_context *ctx, packed_product *p, wf_block_step *after)
{
    weft_array panels[2], one = weft_int(1);
    wf_cast_constant(&one, (weft_dtype)p->layout.c->dtype);
    for (int side = GEMM_A; side <= GEMM_B; side++) {
        panels[side] = *wf_operand_of(p, side);
        if (p->feeds[side] == FROM_PANELS)
            TRY(wf_scratch(ctx, WEFT_U32, WEFT_SHAPE((int64_t)block_words(p, side)),
                           &panels[side]));
    }
    int64_t maps = 2 * TENSOR_MAP_WORDS * (int64_t)ctx->device.compute_units;
    TRY(wf_scratch(ctx, WEFT_U32, WEFT_SHAPE(wf_max((int64_t)block_words(p, GEMM_C), maps)),
                   &p->scratch));
    packed_block block = p->block;
    do {
        const weft_array *beta = block.first_step == 0 ? &p->problem->beta : &one;
        if (p->feeds[GEMM_B] == FROM_PANELS && block.first_line[GEMM_A] == 0)
            TRY(wf_pack_panels(ctx, p, &block, GEMM_B, &panels[GEMM_B]));
        if (p->feeds[GEMM_A] == FROM_PANELS)
            TRY(wf_pack_panels(ctx, p, &block, GEMM_A, &panels[GEMM_A]));
        TRY(wf_multiply_panels(ctx, p, &block, panels, beta));
        if (after)
            TRY(after(ctx, p, &block, beta));
    } while (advance(p, &block));
    return WEFT_OK;
}
