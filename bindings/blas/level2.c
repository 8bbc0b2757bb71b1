/* Matrices with vectors. */
#include <limits.h>

#include "bindings/blas/call.h"

static int rows_of(const blas_call *call)
{
    return call->numbers[blas_has(call, M) ? M : N];
}

static int64_t diagonals_of(const blas_call *call)
{
    return (int64_t)call->numbers[K] + call->numbers[KL] + call->numbers[KU] + 1;
}

static bool limits(const blas_call *call, int least[FIELDS])
{
    least[LDA] = call->storage != BANDED
                     ? blas_least_leading(call, NO_TRANS, rows_of(call), call->numbers[N])
                 : diagonals_of(call) < INT_MAX ? (int)diagonals_of(call)
                                                : INT_MAX;
    return true;
}

static bool transposes(const blas_call *call)
{
    return call->numbers[TRANSA] == TRANS || call->numbers[TRANSA] == CONJ_TRANS;
}

/* A band in rows is the band in columns of the transpose. */
static weft_array matrix_of(const blas_call *call, weft_blas_options *options)
{
    const int *n = call->numbers;
    bool turned = call->storage == BANDED && n[LAYOUT] == ROW_MAJOR;
    *options = (weft_blas_options){
        .structure = call->structure,
        .upper = call->structure != WEFT_STRUCTURE_GENERAL && (n[UPLO] == UPPER) != turned,
        .unit_diagonal = n[DIAG] == UNIT,
        .banded = call->storage == BANDED,
        .above = n[turned ? KL : KU],
        .transpose = transposes(call) != turned,
    };
    weft_array a =
        call->storage != BANDED ? blas_matrix(call, A, rows_of(call), n[N])
        : turned ? weft_transpose(blas_matrix(call, A, rows_of(call), (int)diagonals_of(call)))
                 : blas_matrix(call, A, (int)diagonals_of(call), n[N]);
    return n[TRANSA] == CONJ_TRANS ? weft_conj(a) : a;
}

static weft_array vector_of(const blas_call *call, field which, int length)
{
    return blas_vector(call->arrays[which], call->dtype, length, call->numbers[INCX + which - X]);
}

static weft_status product(weft_context *ctx, const blas_call *call)
{
    weft_blas_options options;
    weft_array a = matrix_of(call, &options);
    weft_array x = vector_of(call, X, transposes(call) ? rows_of(call) : call->numbers[N]);
    if (!blas_has(call, Y))
        return weft_gemv(ctx, weft_int(1), a, x, weft_int(0), x, &options);
    weft_array y = vector_of(call, Y, transposes(call) ? call->numbers[N] : rows_of(call));
    return weft_gemv(ctx, blas_constant(call->scalars[ALPHA]), a, x,
                     blas_constant(call->scalars[BETA]), y, &options);
}

static weft_status solve(weft_context *ctx, const blas_call *call)
{
    weft_blas_options options;
    weft_array a = matrix_of(call, &options);
    weft_array x = vector_of(call, X, call->numbers[N]);
    return weft_trsm(ctx, weft_int(1), a, x, x, &options);
}

static weft_status update(weft_context *ctx, const blas_call *call)
{
    weft_blas_options options;
    weft_array alpha = blas_constant(call->scalars[ALPHA]);
    weft_array a = matrix_of(call, &options);
    weft_array x = vector_of(call, X, rows_of(call));
    if (!blas_has(call, Y))
        return weft_syrk(ctx, alpha, x, weft_int(1), a, &options);
    weft_array y = vector_of(call, Y, call->numbers[N]);
    if (call->structure != WEFT_STRUCTURE_GENERAL)
        return weft_syr2k(ctx, alpha, x, y, weft_int(1), a, &options);
    return weft_ger(ctx, alpha, x, call->conjugates ? weft_conj(y) : y, a, NULL);
}

const routine blas_product = {blas_product_level, limits, product};
const routine blas_solve = {blas_solve_level, limits, solve};
const routine blas_update = {blas_update_level, limits, update};
