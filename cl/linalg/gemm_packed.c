/* The rows that multiply packed floats and bytes: on wgmma, and on the warps' own instructions. */
#include "cl/linalg/gemm_menu.h"
#include "cl/linalg/packed.h"

enum { NO_FORMAT = -1, SHORTEST_SIDE_OF_BYTES = 32 };

static panel_format format_of(const gemm_problem *problem)
{
    weft_dtype dtype = (weft_dtype)problem->a.dtype;
    bool singles = dtype == WEFT_F32 || dtype == WEFT_C64;
    return dtype == WEFT_I8                                        ? AS_BYTES
           : dtype == WEFT_F16                                     ? AS_HALVES
           : singles && problem->precision == WEFT_PRECISION_TF32  ? AS_TF32
           : singles && problem->precision == WEFT_PRECISION_SPLIT ? AS_SPLIT
                                                                   : NO_FORMAT;
}

static bool plan(weft_context *ctx, const gemm_problem *problem, bool warpgroups,
                 packed_product *product)
{
    return format_of(problem) != NO_FORMAT && (!warpgroups || wf_has_warpgroups(ctx)) &&
           wf_plan_packed(ctx, problem, format_of(problem), warpgroups, product);
}

static weft_status run(weft_context *ctx, const gemm_problem *problem, bool warpgroups)
{
    packed_product product;
    if (!plan(ctx, problem, warpgroups, &product))
        return wf_fail(WEFT_ERROR_MEMORY, "there is no room to pack the operands");
    return wf_run_packed(ctx, &product, NULL);
}

/* ---- Floats, where wgmma wins back the time of packing from gemm_tiles.cl */

static bool pays(weft_context *ctx, const packed_product *p)
{
    double passes = p->format == AS_SPLIT ? 3 : 2; /* over memory of the operands' size */
    int launches = (p->feeds[GEMM_A] == FROM_PANELS) + (p->feeds[GEMM_B] == FROM_PANELS);
    return wf_packed_cycles(ctx, p) + passes * wf_reading_cycles(ctx, p) +
               launches * PACKED_LAUNCH <
           wf_tiles_cycles(ctx, p->problem);
}

bool wf_cl_gemm_wgmma_accepts(weft_context *ctx, const gemm_problem *problem)
{
    enum { LEAST_WORK = 1 << 27 }; /* multiply-adds: this spares small calls the model */
    if (format_of(problem) == NO_FORMAT)
        return false;
    gemm_sizes s = wf_gemm_sizes(problem);
    bool forced = wf_is_preferred(ctx, &wf_gemm_operation, "wgmma");
    packed_product product;
    return (forced || (double)(s.batch * s.rows * s.columns) * (double)s.depth >= LEAST_WORK) &&
           plan(ctx, problem, true, &product) && (forced || pays(ctx, &product)) &&
           wf_warpgroups_build(ctx, &product);
}

weft_status wf_cl_gemm_wgmma_run(weft_context *ctx, const gemm_problem *problem)
{
    return run(ctx, problem, true);
}

bool wf_cl_gemm_packed_accepts(weft_context *ctx, const gemm_problem *problem)
{
    packed_product product;
    return plan(ctx, problem, false, &product);
}

weft_status wf_cl_gemm_packed_run(weft_context *ctx, const gemm_problem *problem)
{
    return run(ctx, problem, false);
}

/* ---- Bytes, which would otherwise be widened and multiplied in plain arithmetic */

static bool fills_tiles(const gemm_problem *problem)
{
    gemm_sizes s = wf_gemm_sizes(problem);
    return wf_min(wf_min(s.rows, s.columns), s.depth) >= SHORTEST_SIDE_OF_BYTES;
}

bool wf_cl_gemm_bytes_wgmma_accepts(weft_context *ctx, const gemm_bytes_problem *problem)
{
    packed_product product;
    return fills_tiles(problem) && plan(ctx, problem, true, &product) &&
           wf_warpgroups_build(ctx, &product);
}

weft_status wf_cl_gemm_bytes_wgmma_run(weft_context *ctx, const gemm_bytes_problem *problem)
{
    return run(ctx, problem, true);
}

bool wf_cl_gemm_bytes_packed_accepts(weft_context *ctx, const gemm_bytes_problem *problem)
{
    return fills_tiles(problem) && wf_cl_gemm_packed_accepts(ctx, problem);
}

weft_status wf_cl_gemm_bytes_packed_run(weft_context *ctx, const gemm_bytes_problem *problem)
{
    return run(ctx, problem, false);
}
