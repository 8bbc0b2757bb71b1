#include "lib/linalg/range.h"

#include <math.h>

#include "lib/scan/reduce.h"

/* ---- Factorizations and solves */

/* One subgroup reads a row. Rows that are few and long are measured by a reduction instead. */
static bool has_few_long_rows(const weft_array *a)
{
    return wf_columns_of(a) > wf_max(1024, 8 * a->shape[0] * wf_rows_of(a));
}

static weft_status balance(weft_context *ctx, balance_problem p, weft_array *factors)
{
    TRY(wf_scratch_stack(ctx, &p.dst, wf_real_dtype(p.dst.dtype), wf_rows_of(&p.dst), 1, factors));
    p.factors = *factors;
    if (wf_size(&p.dst) == 0)
        return weft_copy(ctx, weft_int(1), *factors);
    bool reduces = !wf_present(&p.sizes) && !wf_present(&p.weights) && has_few_long_rows(&p.dst);
    if (reduces || wf_is_conjugated(&p.src) || wf_fastest_axis(&p.src) != wf_fastest_axis(&p.dst)) {
        TRY(weft_copy(ctx, p.src, p.dst));
        p.src = p.dst;
    }
    if (reduces) {
        TRY(wf_scratch_stack(ctx, &p.dst, p.dst.dtype, wf_rows_of(&p.dst), 1, &p.sizes));
        TRY(wf_reduce(ctx, WF_OP_NORM, p.dst, 1U << 2, weft_index(p.sizes, 2, 0)));
    }
    return wf_dispatch_balance(ctx, &p);
}

weft_status wf_balance_rows(weft_context *ctx, const weft_array *src, const weft_array *dst,
                            weft_array *factors)
{
    wf_safe_range safe = wf_safe_range_of(dst->dtype);
    return balance(ctx, (balance_problem){*src, *dst, .low = safe.low_row, .high = safe.high},
                   factors);
}

static balance_problem by_columns(const weft_array *src, const weft_array *weights,
                                  const weft_array *dst, double low, double high)
{
    return (balance_problem){weft_transpose(*src), weft_transpose(*dst),
                             weights ? *weights : WF_ABSENT, .low = low, .high = high};
}

weft_status wf_balance_columns(weft_context *ctx, const weft_array *src, const weft_array *weights,
                               const weft_array *dst, weft_array *factors)
{
    wf_safe_range safe = wf_safe_range_of(dst->dtype);
    return balance(ctx, by_columns(src, weights, dst, safe.low, safe.high), factors);
}

weft_status wf_center_columns(weft_context *ctx, const weft_array *src, const weft_array *weights,
                              const weft_array *dst, weft_array *factors)
{
    double high = wf_needs_fp64(dst->dtype) ? 0x1p256 : 0x1p40;
    return balance(ctx, by_columns(src, weights, dst, 1 / high, high), factors);
}

weft_status wf_balance_by_diagonal(weft_context *ctx, const weft_array *a, weft_array diagonal,
                                   weft_array *factors)
{
    balance_problem p = {*a, *a, .sizes = diagonal, .low = wf_safe_range_of(a->dtype).low,
                         .high = INFINITY};
    return balance(ctx, p, factors);
}

weft_status wf_balance_diagonal(weft_context *ctx, const weft_array *a, weft_array *factors)
{
    TRY(wf_balance_by_diagonal(ctx, a, wf_diagonal_of(a), factors));
    return wf_scale_rows(ctx, weft_transpose(*a), factors);
}

weft_status wf_balance_whole(weft_context *ctx, const weft_array *a, weft_array *factor)
{
    weft_array whole =
        weft_reshape(*a, WEFT_SHAPE(a->shape[0], wf_rows_of(a) * wf_columns_of(a), 1));
    return wf_balance_columns(ctx, &whole, NULL, &whole, factor);
}

weft_status wf_restore_whole(weft_context *ctx, weft_array a, const weft_array *factor,
                             wf_triangle triangle)
{
    weft_array factors = weft_broadcast(*factor, WEFT_SHAPE(a.shape[0], wf_columns_of(&a), 1));
    return wf_restore_columns(ctx, a, &factors, triangle);
}

static weft_status scale_rows(weft_context *ctx, const scale_rows_problem *p)
{
    return wf_size(&p->a) == 0 ? WEFT_OK : wf_dispatch_scale_rows(ctx, p);
}

weft_status wf_scale_rows(weft_context *ctx, weft_array a, const weft_array *factors)
{
    return scale_rows(ctx, &(scale_rows_problem){a, *factors, .divides = false});
}

weft_status wf_restore_columns(weft_context *ctx, weft_array a, const weft_array *factors,
                               wf_triangle triangle)
{
    return scale_rows(ctx, &(scale_rows_problem){weft_transpose(a), *factors, .divides = true,
                                                 .lower = triangle == WF_UPPER});
}

/* ---- Alpha */

bool wf_alpha_is_mild(const weft_context *ctx, const weft_array *alpha)
{
    if (wf_is_integer(alpha->dtype))
        return true;
    if (!wf_is_constant(alpha) && !wf_on_cpu(ctx))
        return false;
    double size = wf_scalar_size(alpha), limit = wf_needs_fp64(alpha->dtype) ? 0x1p32 : 0x1p12;
    return size == 0 || (size >= 1 / limit && size <= limit);
}

weft_status wf_split_alpha(weft_context *ctx, weft_array *alpha, const weft_array *operand,
                           double low, double high, weft_array *power)
{
    weft_array rest;
    TRY(wf_scratch(ctx, alpha->dtype, WEFT_SCALAR, power));
    TRY(wf_scratch(ctx, alpha->dtype, WEFT_SCALAR, &rest));
    weft_array distinct = wf_unbroadcast(operand);
    distinct = wf_is_conjugated(operand) ? weft_conj(distinct) : distinct;
    TRY(wf_reduce(ctx, WF_OP_NORM, distinct, (1U << distinct.rank) - 1, *power));
    TRY(WF_APPLY(ctx, WF_PART_OF_FACTOR, .x = *power, .y = *power, .p = *alpha, .q = weft_real(low),
                 .r = weft_real(high)));
    TRY(WF_APPLY(ctx, WF_QUOTIENT, .x = *alpha, .y = rest, .p = *power));
    *alpha = rest;
    return WEFT_OK;
}

weft_status wf_scale_operand(weft_context *ctx, weft_array *alpha, weft_array *operand)
{
    /* Against a norm this small, no sum of up to 2^38 terms overflows. */
    const double low = 0x1p-20;
    weft_array power, copy;
    TRY(wf_split_alpha(ctx, alpha, operand, low, wf_safe_range_of(alpha->dtype).high, &power));
    TRY(wf_scratch_like(ctx, alpha->dtype, operand, &copy));
    bool conjugated = wf_is_conjugated(operand);
    weft_array stored = conjugated ? weft_conj(*operand) : *operand;
    TRY(WF_APPLY(ctx, WF_PRODUCT, .x = wf_unbroadcast(&stored), .y = wf_unbroadcast(&copy),
                 .p = power));
    *operand = conjugated ? weft_conj(copy) : copy;
    return WEFT_OK;
}
