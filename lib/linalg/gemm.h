/* Matrix products for algorithms that are composed in lib/. Each runs in a frame of its own. */
#ifndef WF_LINALG_GEMM_H
#define WF_LINALG_GEMM_H

#include "lib/core/call.h"
#include "lib/linalg/gemm_problem.h"

/* Stages, simplifies and runs a problem whose views are valid and whose shapes agree. They may be
 * empty, anywhere and of any dtypes that wf_check_result allows. The problem is used up. */
weft_status wf_multiply(weft_context *ctx, gemm_problem *problem);

/* c = alpha a b + beta c, unchecked, for arrays of one rank whose leading axes agree. It has
 * the context's precision. */
weft_status wf_update(weft_context *ctx, weft_array alpha, weft_array a, weft_array b,
                      weft_array beta, weft_array c, wf_triangle triangle);

/* c -= a b */
static inline weft_status wf_subtract(weft_context *ctx, weft_array a, weft_array b, weft_array c)
{
    return wf_update(ctx, weft_int(-1), a, b, weft_int(1), c, WF_WHOLE);
}

/* c = a b */
static inline weft_status wf_product(weft_context *ctx, weft_array a, weft_array b, weft_array c)
{
    return wf_update(ctx, weft_int(1), a, b, weft_int(0), c, WF_WHOLE);
}

/* The dtype in which products of this dtype are summed. */
weft_dtype wf_summing_dtype(weft_dtype dtype);

/* For work that compares with the dtype's epsilon, to stop or to find a rank. */
static inline weft_precision wf_without_tf32(int64_t precision)
{
    return precision == WEFT_PRECISION_TF32 ? WEFT_PRECISION_STRICT : (weft_precision)precision;
}

/* Both give the context's precision for WEFT_PRECISION_DEFAULT. */
weft_status wf_read_precision(const weft_context *ctx, int32_t asked, weft_precision *precision);
weft_status wf_read_gemm_options(const weft_context *ctx, const weft_gemm_options *options,
                                 weft_precision *precision);

#endif
