/* Matrices with matrices. */
#include "bindings/blas/call.h"

static bool gemm_limits(const blas_call *call, int least[FIELDS])
{
    const int *n = call->numbers;
    least[LDA] = blas_least_leading(call, n[TRANSA], n[M], n[K]);
    least[LDB] = blas_least_leading(call, n[TRANSB], n[K], n[N]);
    least[LDC] = blas_least_leading(call, NO_TRANS, n[M], n[N]);
    return true;
}

static weft_status gemm(weft_context *ctx, const blas_call *call)
{
    const int *n = call->numbers;
    return weft_gemm(ctx, blas_constant(call->scalars[ALPHA]),
                     blas_operand(call, A, TRANSA, n[M], n[K]),
                     blas_operand(call, B, TRANSB, n[K], n[N]), blas_constant(call->scalars[BETA]),
                     blas_matrix(call, C, n[M], n[N]), NULL);
}

/* ---- A square matrix on either side. On the right, the whole equation is transposed. */

static int order_of(const blas_call *call)
{
    return call->numbers[call->numbers[SIDE] == LEFT ? M : N];
}

static bool sided_limits(const blas_call *call, int least[FIELDS])
{
    least[LDA] = blas_least_leading(call, NO_TRANS, order_of(call), order_of(call));
    least[LDB] = least[LDC] =
        blas_least_leading(call, NO_TRANS, call->numbers[M], call->numbers[N]);
    return true;
}

static weft_array square_of(const blas_call *call, weft_blas_options *options)
{
    const int *n = call->numbers;
    *options = (weft_blas_options){
        .structure = call->structure,
        .upper = n[UPLO] == UPPER,
        .unit_diagonal = n[DIAG] == UNIT,
        .transpose = (n[TRANSA] == TRANS || n[TRANSA] == CONJ_TRANS) != (n[SIDE] == RIGHT),
    };
    weft_array a = blas_matrix(call, A, order_of(call), order_of(call));
    return n[TRANSA] == CONJ_TRANS ? weft_conj(a) : a;
}

static weft_array beside(const blas_call *call, field which)
{
    weft_array matrix = blas_matrix(call, which, call->numbers[M], call->numbers[N]);
    return call->numbers[SIDE] == LEFT ? matrix : weft_transpose(matrix);
}

/* trmm has no c, and its beta stays 0. */
static weft_status multiply(weft_context *ctx, const blas_call *call)
{
    weft_blas_options options;
    weft_array a = square_of(call, &options);
    return weft_symm(ctx, blas_constant(call->scalars[ALPHA]), a, beside(call, B),
                     blas_constant(call->scalars[BETA]), beside(call, blas_has(call, C) ? C : B),
                     &options);
}

static weft_status solve(weft_context *ctx, const blas_call *call)
{
    weft_blas_options options;
    weft_array a = square_of(call, &options);
    return weft_trsm(ctx, blas_constant(call->scalars[ALPHA]), a, beside(call, B), beside(call, B),
                     &options);
}

/* ---- Rank updates */

static bool update_limits(const blas_call *call, int least[FIELDS])
{
    const int *n = call->numbers;
    least[LDA] = least[LDB] = blas_least_leading(call, n[TRANSA], n[N], n[K]);
    least[LDC] = blas_least_leading(call, NO_TRANS, n[N], n[N]);
    return call->dtype == WEFT_F32 || call->dtype == WEFT_F64 ||
           n[TRANSA] != (call->structure == WEFT_STRUCTURE_HERMITIAN ? TRANS : CONJ_TRANS);
}

static weft_status update(weft_context *ctx, const blas_call *call)
{
    const int *n = call->numbers;
    weft_blas_options options = {.structure = call->structure, .upper = n[UPLO] == UPPER};
    weft_array alpha = blas_constant(call->scalars[ALPHA]);
    weft_array beta = blas_constant(call->scalars[BETA]);
    weft_array a = blas_operand(call, A, TRANSA, n[N], n[K]);
    weft_array c = blas_matrix(call, C, n[N], n[N]);
    if (!blas_has(call, B))
        return weft_syrk(ctx, alpha, a, beta, c, &options);
    return weft_syr2k(ctx, alpha, a, blas_operand(call, B, TRANSA, n[N], n[K]), beta, c, &options);
}

const routine blas_gemm = {blas_gemm_level, gemm_limits, gemm};
const routine blas_multiply = {blas_multiply_level, sided_limits, multiply};
const routine blas_trsm = {blas_trsm_level, sided_limits, solve};
const routine blas_syrk = {blas_syrk_level, update_limits, update};
