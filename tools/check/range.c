/* BLAS, the factorizations and the solvers across the whole range, by tools/check/scaling.h. */
#include "tools/check/families.h"
#include "tools/check/scaling.h"

#define CALL(name, ...)                                                                            \
    static weft_status name(weft_context *ctx, const weft_array *x)                                \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }

static const weft_blas_options symmetric = {.structure = WEFT_STRUCTURE_SYMMETRIC};
static const weft_blas_options band = {.banded = 1, .above = 1};
static const weft_solve_options definite = {.positive_definite = 1};
static const weft_solve_options truncated = {.rcond = 1e-4};

static weft_status lu(weft_context *ctx, const weft_array *x)
{
    int32_t pivots[64];
    return weft_lu(ctx, x[0], x[1], weft_host(pivots, WEFT_I32, WEFT_SHAPE(x[0].shape[0])), NULL);
}

/* clang-format off */
CALL(nrm2, weft_nrm2(ctx, x[0], x[1], NULL))
CALL(rotg, weft_rotg(ctx, x[0], x[1], x[2], x[3], x[4], NULL))
CALL(axpy, weft_axpy(ctx, x[0], x[1], x[2], NULL))
CALL(ger, weft_ger(ctx, x[0], x[1], x[2], x[3], NULL))
CALL(gemm, weft_gemm(ctx, x[0], x[1], x[2], weft_int(1), x[3], NULL))
CALL(gbmv, weft_gemv(ctx, x[0], x[1], x[2], weft_int(1), x[3], &band))
CALL(symm, weft_symm(ctx, x[0], x[1], x[2], weft_int(1), x[3], &symmetric))
CALL(syrk, weft_syrk(ctx, x[0], x[1], weft_int(1), x[2], NULL))
CALL(syr2k, weft_syr2k(ctx, x[0], x[1], x[2], weft_int(1), x[3], NULL))
CALL(einsum, weft_einsum(ctx, "ij,jk->ik", x[0], 2, x + 1, weft_int(1), x[3], NULL))
CALL(trsm, weft_trsm(ctx, x[0], x[1], x[2], x[3], NULL))
CALL(solve, weft_solve(ctx, x[0], x[1], x[2], NULL))
CALL(solve_definite, weft_solve(ctx, x[0], x[1], x[2], &definite))
CALL(inverse, weft_inverse(ctx, x[0], x[1], NULL))
CALL(inverse_definite, weft_inverse(ctx, x[0], x[1], &definite))
CALL(slogdet, weft_slogdet(ctx, x[0], x[1], x[2], NULL))
CALL(cholesky, weft_cholesky(ctx, x[0], x[1], NULL))
CALL(qr, weft_qr(ctx, x[0], x[1], x[2], NULL))
CALL(lstsq, weft_lstsq(ctx, x[0], x[1], x[2], NULL))
CALL(lstsq_by_svd, weft_lstsq(ctx, x[0], x[1], x[2], &truncated))
CALL(eigh, weft_eigh(ctx, x[0], x[1], &x[2], NULL))
CALL(svd, weft_svd(ctx, x[0], &x[1], x[2], &x[3], NULL))
CALL(tridiagonal, weft_tridiagonal_solve(ctx, x[0], x[1], x[2], x[3], x[4], NULL))

#define SCALAR {0, {0}}
#define VECTOR(n) {1, {n}}
#define MATRIX(m, n) {2, {m, n}}
#define ALPHA {FILL_ALPHA, SCALAR, {0, 0, 1}}
/* alpha a b + c, and the x of a x = b. */
#define PRODUCT(a, b, c) 4, {ALPHA, {FILL_POSITIVE, a, {1}}, {FILL_POSITIVE, b, {0, 1}}, {FILL_UPDATED, c, {1, 1, 1}}}
#define SYSTEM(kind, a, b, x) 3, {{kind, a, {1}}, {FILL_SIGNED, b, {0, 1}}, {RESULT, x, {-1, 1}}}

enum { N = 37, SMALL = 5, LONG = 1100 };

static const scaled_operation operations[] = {
    {"nrm2", nrm2, 2, {{FILL_SIGNED, VECTOR(N), {1}}, {RESULT_REAL, SCALAR, {1}}}, false},
    {"rotg", rotg, 5, {{FILL_SIGNED, VECTOR(N), {1}}, {FILL_SIGNED, VECTOR(N), {1}}, {RESULT_REAL, VECTOR(N), {0}},
                       {RESULT, VECTOR(N), {0}}, {RESULT, VECTOR(N), {1}}}, false},
    {"axpy", axpy, 3, {ALPHA, {FILL_POSITIVE, VECTOR(N), {1}}, {FILL_UPDATED, VECTOR(N), {1, 0, 1}}}, false},
    {"ger", ger, PRODUCT(VECTOR(N), VECTOR(SMALL), MATRIX(N, SMALL)), false},
    {"ger of 2x2", ger, PRODUCT(VECTOR(2), VECTOR(2), MATRIX(2, 2)), false},
    {"gemv", gemm, PRODUCT(MATRIX(N, N), VECTOR(N), VECTOR(N)), false},
    {"gbmv", gbmv, PRODUCT(MATRIX(4, N), VECTOR(N), VECTOR(N)), false},
    {"gemm", gemm, PRODUCT(MATRIX(N, N), MATRIX(N, 20), MATRIX(N, 20)), true},
    {"einsum", einsum, PRODUCT(MATRIX(20, N), MATRIX(N, N), MATRIX(20, N)), true},
    {"symm", symm, PRODUCT(MATRIX(N, N), MATRIX(N, 3), MATRIX(N, 3)), true},
    {"syr", syrk, 3, {ALPHA, {FILL_POSITIVE, VECTOR(N), {1}}, {FILL_UPDATED, MATRIX(N, N), {2, 0, 1}}}, false},
    {"syrk", syrk, 3, {ALPHA, {FILL_POSITIVE, MATRIX(N, 20), {1}}, {FILL_UPDATED, MATRIX(N, N), {2, 0, 1}}}, true},
    {"syr2", syr2k, PRODUCT(VECTOR(N), VECTOR(N), MATRIX(N, N)), false},
    {"trsm", trsm, 4, {ALPHA, {FILL_DOMINANT, MATRIX(N, N), {1}}, {FILL_SIGNED, MATRIX(N, 3), {0, 1}},
                       {RESULT, MATRIX(N, 3), {-1, 1, 1}}}, false},
    {"solve", solve, SYSTEM(FILL_REVERSED, MATRIX(N, N), MATRIX(N, 3), MATRIX(N, 3)), false},
    {"small solve", solve, SYSTEM(FILL_REVERSED, MATRIX(SMALL, SMALL), MATRIX(SMALL, 3), MATRIX(SMALL, 3)), false},
    {"definite solve", solve_definite, SYSTEM(FILL_DOMINANT, MATRIX(N, N), VECTOR(N), VECTOR(N)), false},
    {"inverse", inverse, 2, {{FILL_REVERSED, MATRIX(N, N), {1}}, {RESULT, MATRIX(N, N), {-1}}}, false},
    {"definite inverse", inverse_definite, 2, {{FILL_DOMINANT, MATRIX(N, N), {1}}, {RESULT, MATRIX(N, N), {-1}}}, false},
    {"slogdet", slogdet, 3, {{FILL_REVERSED, MATRIX(N, N), {1}}, {RESULT, SCALAR, {0}}, {RESULT_LOGARITHM, SCALAR, {N}}}, false},
    {"lu", lu, 2, {{FILL_REVERSED, MATRIX(N, N), {1}}, {RESULT_UPPER, MATRIX(N, N), {1}}}, false},
    {"cholesky", cholesky, 2, {{FILL_DOMINANT, MATRIX(N, N), {2}}, {RESULT, MATRIX(N, N), {1}}}, false},
    {"qr", qr, 3, {{FILL_REVERSED, MATRIX(N, N), {1}}, {RESULT_UPPER, MATRIX(N, N), {1}}, {RESULT, VECTOR(N), {0}}}, false},
    {"tall lstsq", lstsq, SYSTEM(FILL_SIGNED, MATRIX(LONG, 3), VECTOR(LONG), VECTOR(3)), false},
    {"wide lstsq", lstsq, SYSTEM(FILL_SIGNED, MATRIX(SMALL, N), MATRIX(SMALL, 3), MATRIX(N, 3)), false},
    {"lstsq with rcond", lstsq_by_svd, SYSTEM(FILL_SIGNED, MATRIX(N, SMALL), VECTOR(N), VECTOR(SMALL)), false},
    {"eigh", eigh, 3, {{FILL_DOMINANT, MATRIX(N, N), {1}}, {RESULT_REAL, VECTOR(N), {1}}, {RESULT, MATRIX(N, N), {0}}}, false},
    {"svd", svd, 4, {{FILL_SIGNED, MATRIX(N, SMALL), {1}}, {RESULT, MATRIX(N, SMALL), {0}}, {RESULT_REAL, VECTOR(SMALL), {1}},
                     {RESULT, MATRIX(SMALL, SMALL), {0}}}, false},
    {"tridiagonal", tridiagonal, 5, {{FILL_SIGNED, VECTOR(N - 1), {1}}, {FILL_LARGE, VECTOR(N), {1}}, {FILL_SIGNED, VECTOR(N - 1), {1}},
                                     {FILL_SIGNED, VECTOR(N), {0, 1}}, {RESULT, VECTOR(N), {-1, 1}}}, false},
};
/* clang-format on */

void check_range(test_case *t)
{
    /* A CPU behind OpenCL is slow to compile: it gets each precision and each kind once. */
    bool is_slow = !t->device.is_gpu && t->device.max_work_items > 0;
    for (int i = 0; i < COUNT(float_dtypes); i++)
        for (int j = 0; j < COUNT(operations); j++)
            if (!is_slow || float_dtypes[i] == WEFT_F64 || float_dtypes[i] == WEFT_C64)
                check_scaling(t, &operations[j], float_dtypes[i]);
}
