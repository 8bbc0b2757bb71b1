/* Products of doubles from products of bytes, by scheme II of Ozaki, Uchino and Imamura (2025).
 *
 * The operands are scaled and rounded to integers, whose product is taken modulo each of some small
 * numbers, and put together again. How many it takes depends on the operands' range, which only the
 * device sees. So all the launches are queued, with a plain product behind them, and
 * emulate_plan.cl says which of them have work. */
#include "cl/linalg/packed.h"

enum { ITEMS = 256, PLAN_ITEMS = 128, LAUNCHES = 8 };

/* The most moduli with which the emulation would still beat the plain product. */
static int affordable_moduli(weft_context *ctx, const packed_product *p)
{
    const byte_units *units = wf_byte_units(ctx);
    if (units->byte_rate == 0)
        return 0;
    double outputs = (double)p->layout.batch.size * (double)p->block.lines[GEMM_A] *
                     (double)p->block.lines[GEMM_B] / (p->layout.triangle ? 2 : 1) /
                     ctx->device.compute_units;
    double reading = wf_reading_cycles(ctx, p);
    double of_modulus = wf_packed_cycles(ctx, p) + reading / sizeof(double) +
                        2 * outputs / PACKED_BANDWIDTH + outputs * CHUNKS / units->double_rate;
    double fixed =
        2 * reading + outputs * sizeof(double) / PACKED_BANDWIDTH + LAUNCHES * PACKED_LAUNCH;
    double plain = outputs * (double)p->block.depth / units->double_rate;
    double count = (plain - fixed) / of_modulus;
    return count > MOST_MODULI ? MOST_MODULI : count > 0 ? (int)count : 0;
}

static bool plan_with(weft_context *ctx, const gemm_problem *problem, bool forced,
                      packed_product *p)
{
    bool warpgroups = !wf_is_preferred(ctx, &wf_gemm_operation, "packed");
    if (!wf_plan_packed(ctx, problem, AS_RESIDUES, warpgroups, p))
        return false;
    int most = forced ? MOST_MODULI : affordable_moduli(ctx, p);
    return most >= FEWEST_MODULI && wf_cut_packed(ctx, p, most);
}

static bool plan(weft_context *ctx, const gemm_problem *problem, packed_product *p)
{
    if (!wf_needs_fp64((weft_dtype)problem->c.dtype))
        return false;
    bool forced = wf_is_preferred(ctx, &wf_gemm_operation, "emulated");
    if (!(forced || problem->precision == WEFT_PRECISION_EMULATED) ||
        !plan_with(ctx, problem, forced, p))
        return false;
    /* A driver that refuses wgmma leaves the other plan. */
    return !p->warpgroups || wf_warpgroups_build(ctx, p) || plan_with(ctx, problem, forced, p);
}

bool wf_cl_gemm_emulated_accepts(weft_context *ctx, const gemm_problem *problem)
{
    packed_product product;
    return plan(ctx, problem, &product);
}

static int64_t all_lines(const packed_product *p, int side)
{
    return p->layout.batch.size * p->block.lines[side];
}

static weft_status survey(weft_context *ctx, packed_product *p, int side)
{
    TRY(wf_scratch(ctx, WEFT_U8, WEFT_SHAPE(all_lines(p, side), sizeof(line_survey)),
                   &p->surveys[side]));
    wf_variant variant;
    wf_source_variant(&variant, "cl/linalg/emulate_survey.cl", p, side);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "survey_lines", &launch));
    wf_pass_array(&launch, wf_operand_of(p, side));
    wf_pass_buffer(&launch, &p->surveys[side]);
    wf_pass_source_maps(&launch, p, &p->block, side);
    return wf_run(&launch, p->layout.batch.size * wf_divide_up(p->block.lines[side], SURVEYED),
                  ITEMS);
}

static weft_status choose_moduli(weft_context *ctx, packed_product *p, const weft_array *scalars)
{
    TRY(wf_scratch(ctx, WEFT_U8, WEFT_SHAPE(sizeof(emulation)), &p->plan));
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/emulate_plan.cl", (weft_dtype)scalars->dtype);
    wf_define(&variant, "ITEMS", PLAN_ITEMS);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "plan_emulation", &launch));
    for (int side = GEMM_A; side <= GEMM_B; side++) {
        wf_pass_buffer(&launch, &p->surveys[side]);
        wf_pass_long(&launch, all_lines(p, side));
    }
    wf_pass_int(&launch, (int32_t)p->block.depth);
    wf_pass_int(&launch, p->planes);
    wf_pass_scalar(&launch, &p->problem->alpha);
    wf_pass_scalar(&launch, &p->problem->beta);
    wf_pass_buffer(&launch, &p->plan);
    wf_pass_buffer(&launch, scalars);
    return wf_run(&launch, 1, PLAN_ITEMS);
}

static weft_status restore(weft_context *ctx, const packed_product *p, const packed_block *block,
                           const weft_array *beta)
{
    wf_variant variant;
    wf_target_variant(ctx, &variant, "cl/linalg/emulate_restore.cl", p);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "restore_sums", &launch));
    wf_pass_buffer(&launch, &p->scratch);
    wf_pass_target(&launch, p, block, beta);
    wf_pass_buffer(&launch, &p->plan);
    wf_pass_buffer(&launch, &p->surveys[GEMM_A]);
    wf_pass_buffer(&launch, &p->surveys[GEMM_B]);
    int items = wf_sum_items(ctx, p);
    int64_t words = p->tile_rows * p->tile_columns / 4 / items;
    return wf_run(&launch, wf_tiles_of_block(p, block) * words, items);
}

static weft_status emulate(weft_context *ctx, packed_product *p, const weft_array *scalars)
{
    TRY(survey(ctx, p, GEMM_A));
    TRY(survey(ctx, p, GEMM_B));
    TRY(choose_moduli(ctx, p, scalars));
    return wf_run_packed(ctx, p, restore);
}

weft_status wf_cl_gemm_emulated_run(weft_context *ctx, const gemm_problem *problem)
{
    packed_product product;
    if (!plan(ctx, problem, &product))
        return wf_fail(WEFT_ERROR_MEMORY, "there is no room for the residues");
    weft_array scalars;
    TRY(wf_scratch(ctx, (weft_dtype)problem->c.dtype, WEFT_SHAPE(2), &scalars));
    TRY(WF_CALL(ctx, emulate(ctx, &product, &scalars)));
    gemm_problem plain = *problem;
    plain.alpha = weft_index(scalars, 0, 0);
    plain.beta = weft_index(scalars, 0, 1);
    return wf_launch_tiles(ctx, &plain);
}
