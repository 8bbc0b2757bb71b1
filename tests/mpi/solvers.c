/* Sparse products and Krylov solves against the plain calls. */
#include <math.h>
#include <stdlib.h>

#include "tests/mpi/harness.h"
#include "tools/check/sparse_case.h"

/* Each rank takes its rows of the matrix, counted from 1. */
static weft_mpi_sparse *spread_matrix(weft_sparse a, const weft_mpi_array *rows)
{
    int64_t *starts = case_memory(t, 8 * (size_t)(a.rows + 1));
    weft_array indices = whole_new(WEFT_I32, WEFT_SHAPE(a.entries))->array;
    weft_array values = whole_new(a.dtype, WEFT_SHAPE(a.entries))->array;
    weft_sparse_options options = {.base = 1};
    OK(weft_sparse_to_csr(t->ctx, a, weft_host(starts, WEFT_I64, WEFT_SHAPE(a.rows + 1)), indices,
                          values, &options));
    int64_t count = rows->local.shape[0];
    starts += rows->start[0];
    int64_t first = starts[0] - 1, end = starts[count] - 1;
    for (int64_t i = 0; i <= count; i++)
        starts[i] -= first;
    weft_mpi_sparse *made = NULL;
    OK(weft_mpi_sparse_from_csr(team, WEFT_SHAPE(a.rows, a.columns),
                                weft_host(starts, WEFT_I64, WEFT_SHAPE(count + 1)),
                                weft_slice(indices, 0, first, end, 1),
                                weft_slice(values, 0, first, end, 1), &made, &options));
    return made;
}

static void try_product(weft_dtype dtype, int64_t rows, int64_t columns, pattern kind)
{
    if (!case_begin(t, "sparse %s %ldx%ld", weft_dtype_name(dtype), (long)rows, (long)columns))
        return;
    sparse_case a = sparse_case_new(t, dtype, rows, columns, kind);
    sample *x = whole_new(dtype, WEFT_SHAPE(columns)), *y = whole_new(dtype, WEFT_SHAPE(rows));
    weft_mpi_array out = spread(y, WEFT_SCALAR);
    weft_mpi_sparse *matrix = spread_matrix(a.handle, &out);
    weft_sparse_options options = {.conjugate = 1};
    OK(weft_mpi_sparse_multiply(team, weft_int(3), matrix, spread(x, WEFT_SCALAR), weft_int(-2),
                                out, &options));
    OK(weft_sparse_multiply(t->ctx, weft_int(3), a.handle, x->array, weft_int(-2), y->array,
                            &options));
    expect_like(&out, y, 32 * epsilon(dtype));
    OK(weft_mpi_sparse_free(team, matrix));
    REFUSED(weft_mpi_sparse_multiply(team, weft_int(1), matrix, out, weft_int(0), out, NULL),
            "freed");
    OK(weft_sparse_free(t->ctx, a.handle));
    finish();
}

/* Each row adds 2^30 + 1 from the rank's own column to -2^30 from the next rank's. */
static void try_narrow_product(weft_dtype dtype)
{
    if (!case_begin(t, "sparse into %s", weft_dtype_name(dtype)))
        return;
    sample *ones = whole_new(dtype, WEFT_SHAPE(ranks));
    weft_mpi_array x = spread(ones, WEFT_SCALAR), y = spread(ones, WEFT_SCALAR);
    OK(weft_copy(t->ctx, weft_int(1), ones->array));
    OK(weft_copy(ctx, weft_int(1), x.local));
    weft_mpi_sparse *a = NULL;
    OK(weft_mpi_sparse_from_csr(
        team, WEFT_SHAPE(ranks, ranks), weft_host((int32_t[]){0, 2}, WEFT_I32, WEFT_SHAPE(2)),
        weft_host((int32_t[]){rank, (rank + 1) % ranks}, WEFT_I32, WEFT_SHAPE(2)),
        weft_host((double[]){0x1p30 + 1, -0x1p30}, WEFT_F64, WEFT_SHAPE(2)), &a, NULL));
    OK(weft_mpi_sparse_multiply(team, weft_int(1), a, x, weft_int(0), y, NULL));
    expect_like(&y, ones, 0);
    /* With y's one element, 1, as alpha: the first part of the sum overwrites it. */
    OK(weft_mpi_sparse_multiply(team, weft_index(y.local, 0, 0), a, x, weft_int(0), y, NULL));
    expect_like(&y, ones, 0);
    OK(weft_mpi_sparse_free(team, a));
    finish();
}

/* Solves on the ranks and whole. The condition numbers here are under 1000. */
static void compare_solves(const weft_mpi_operator *a, const weft_linear_operator *whole,
                           const sample *b, weft_shape grid, weft_krylov_options options)
{
    sample *x = whole_new(b->array.dtype, weft_shape_of(b->array));
    weft_mpi_array solution = spread(x, grid);
    weft_krylov_report report = {0}, expected = {0};
    options.tolerance = 1e-11;
    OK(weft_mpi_krylov(team, a, spread(b, grid), solution, &report, &options));
    OK(weft_krylov(t->ctx, whole, b->array, x->array, &expected, &options));
    expect_like(&solution, x, 1000 * options.tolerance);
    expect(t, llabs(report.iterations - expected.iterations) <= 2 + expected.iterations / 5,
           "%ld iterations, and %ld on one device", (long)report.iterations,
           (long)expected.iterations);
    finish();
}

static void try_sparse_solve(int method, weft_dtype dtype, int64_t n, int preconditioner)
{
    if (!case_begin(t, "krylov sparse %s, method %d, %ld", weft_dtype_name(dtype), method, (long)n))
        return;
    sparse_case a = sparse_case_new(t, dtype, n, n,
                                    method == WEFT_KRYLOV_CG ? PATTERN_DEFINITE : PATTERN_DOMINANT);
    sample *b = whole_new(dtype, WEFT_SHAPE(n));
    weft_mpi_array rows = spread(b, WEFT_SCALAR);
    /* Closing frees both matrices. */
    compare_solves(&(weft_mpi_operator){.sparse = spread_matrix(a.handle, &rows)},
                   &(weft_linear_operator){.sparse = &a.handle}, b, WEFT_SCALAR,
                   (weft_krylov_options){method, preconditioner, .restart = 7});
}

/* Rank r has 150 r rows, and a lone rank 150. */
static void try_chosen_rows(int method, weft_preconditioner kind, bool prepares)
{
    if (!case_begin(t, "krylov on chosen rows, method %d, preconditioner %d", method, kind))
        return;
    weft_mpi_array b, solution;
    OK(weft_mpi_alloc_rows(team, WEFT_F64, 150 * (int64_t)(rank + (ranks == 1)), &b));
    OK(weft_mpi_alloc_rows(team, WEFT_F64, b.local.shape[0], &solution));
    int64_t n = b.shape.dims[0];
    sparse_case a = sparse_case_new(t, WEFT_F64, n, n, PATTERN_DEFINITE);
    sample *whole = whole_new(WEFT_F64, b.shape), *x = whole_new(WEFT_F64, b.shape);
    weft_mpi_array even = spread(whole, WEFT_SCALAR);
    OK(weft_mpi_copy(team, even, b));
    weft_mpi_operator matrix = {.sparse = spread_matrix(a.handle, &b)};

    weft_sparse block;
    weft_preconditioner_handle m = {0};
    OK(weft_mpi_sparse_block(team, matrix.sparse, &block));
    if (prepares)
        OK(weft_preconditioner_create(ctx, block, kind, &m, NULL));
    weft_krylov_options options = {method, prepares ? 0 : (int32_t)kind, .tolerance = 1e-11,
                                   .prepared = prepares ? &m : NULL};
    OK(weft_mpi_krylov(team, &matrix, b, solution, NULL, &options));
    OK(weft_sparse_solve(t->ctx, a.handle, whole->array, x->array, NULL));
    OK(weft_mpi_copy(team, solution, even));
    expect_like(&even, x, 1000 * options.tolerance);
    if (ranks > 1) {
        REFUSED(weft_mpi_krylov(team, &matrix, even, even, NULL, &options), "not divided");
        REFUSED(weft_mpi_scan(team, b, 0, b, NULL), "unevenly");
    }
    OK(weft_preconditioner_free(ctx, m));
    OK(weft_free(ctx, b.local));
    OK(weft_free(ctx, solution.local));
    finish();
}

static weft_status apply_stencil(weft_context *context, void *weights, weft_array in,
                                 weft_array out)
{
    return weft_stencil(context, *(const weft_array *)weights, in, out, NULL);
}

static void try_stencil_solve(int method, int exponent)
{
    if (!case_begin(t, "krylov stencil, method %d, times 2^%d", method, exponent))
        return;
    double star[3][3] = {{0, -1, 0}, {-1, 4.5, -1}, {0, -1, 0}};
    for (int i = 0; i < 9; i++)
        star[i / 3][i % 3] = ldexp(star[i / 3][i % 3], exponent);
    weft_array weights = weft_host(star, WEFT_F64, WEFT_SHAPE(3, 3));
    compare_solves(&(weft_mpi_operator){.weights = &weights},
                   &(weft_linear_operator){.apply = apply_stencil, .user = &weights},
                   whole_new(WEFT_F64, WEFT_SHAPE(17, 13)), WEFT_SHAPE(0, 0),
                   (weft_krylov_options){.method = method});
}

void test_solvers(void)
{
    try_narrow_product(WEFT_F32);
    try_narrow_product(WEFT_F64);
    try_narrow_product(WEFT_U8);
    try_product(WEFT_F64, 301, 277, PATTERN_UNEVEN);
    try_product(WEFT_C64, 301, 301, PATTERN_BANDED);
    try_product(WEFT_F32, 2, 3, PATTERN_SCATTERED);
    try_chosen_rows(WEFT_KRYLOV_CG, WEFT_PRECONDITIONER_AMG, false);
    try_chosen_rows(WEFT_KRYLOV_MINRES, WEFT_PRECONDITIONER_IC, true);
    try_chosen_rows(WEFT_KRYLOV_FGMRES, WEFT_PRECONDITIONER_ILU, false);
    for (int method = WEFT_KRYLOV_GMRES; method <= WEFT_KRYLOV_BICGSTAB; method++) {
        try_sparse_solve(method, WEFT_F64, 203, WEFT_PRECONDITIONER_JACOBI);
        try_sparse_solve(method, WEFT_C128, 101, WEFT_PRECONDITIONER_BLOCK_JACOBI);
        try_sparse_solve(method, WEFT_F64, 2, WEFT_PRECONDITIONER_JACOBI);
        try_stencil_solve(method, 0);
        try_stencil_solve(method, method % 2 ? 1000 : -1000);
    }
}
