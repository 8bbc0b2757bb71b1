/* Test cases of weft_krylov and weft_tridiagonal_solve. Each checks the residual in long double. */
#include <math.h>

#include "tools/check/families.h"
#include "tools/check/sparse_case.h"

typedef enum { AS_SPARSE, AS_DENSE, AS_CALLBACK } form;

static long double norm_of(const number *values, int64_t count)
{
    long double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += creall(values[i] * conjl(values[i]));
    return sqrtl(sum);
}

static weft_status apply(weft_context *ctx, void *user, weft_array in, weft_array out)
{
    const weft_sparse *a = user;
    return weft_sparse_multiply(ctx, weft_int(1), *a, in, weft_int(0), out, NULL);
}

static weft_array dense_copy(test_case *t, const sparse_case *a, weft_dtype dtype)
{
    sample *dense = sample_new(t, dtype, WEFT_SHAPE(a->rows, a->rows), LAYOUT_PACKED);
    sample_fill(t, dense, 0);
    for (int64_t i = 0; i < a->count; i++)
        dense->values[a->row_of[i] * a->rows + a->column_of[i]] += a->values[i];
    sample_write(t, dense);
    return dense->array;
}

static void try_krylov(test_case *t, weft_dtype dtype, int64_t n, form kind, layout vectors,
                       weft_krylov_options options)
{
    static const char *const methods[] = {"gmres", "cg", "bicgstab", "minres", "fgmres"};
    static const char *const preconditioners[] = {"",    " jacobi", " block-jacobi", " amg", " ilu",
                                                  " ic", " lu"};
    static const char *const forms[] = {"sparse", "dense", "callback"};
    if (!case_begin(t, "krylov %s%s %s, %s %ld, %s", methods[options.method],
                    preconditioners[options.preconditioner], weft_dtype_name(dtype), forms[kind],
                    (long)n, layout_name(vectors)))
        return;
    bool hermitian = options.method == WEFT_KRYLOV_CG || options.method == WEFT_KRYLOV_MINRES;
    sparse_case a =
        sparse_case_new(t, dtype, n, n, hermitian ? PATTERN_DEFINITE : PATTERN_DOMINANT);
    weft_array dense = kind == AS_DENSE ? dense_copy(t, &a, dtype) : (weft_array){0};
    weft_linear_operator matrix = {.sparse = kind == AS_DENSE ? NULL : &a.handle,
                                   .dense = kind == AS_DENSE ? &dense : NULL,
                                   .apply = kind == AS_CALLBACK ? apply : NULL,
                                   .user = &a.handle};
    sample *b = sample_new(t, dtype, WEFT_SHAPE(n), vectors);
    sample *x = sample_new(t, dtype, WEFT_SHAPE(n), vectors);
    options.tolerance = (double)(200 * epsilon(dtype));
    options.restart = 4;
    options.guess = kind == AS_CALLBACK ? &x->array : NULL;
    weft_krylov_report report = {0};
    expect_ok(t, weft_krylov(t->ctx, &matrix, b->array, x->array, &report, &options));

    number *residual = case_numbers(t, n);
    number *bounds = case_numbers(t, n);
    for (int64_t i = 0; i < n; i++)
        residual[i] = -b->values[i];
    sparse_case_multiply(&a, &(weft_sparse_options){0}, 1, sample_read(t, x), residual, bounds);
    long double relative = norm_of(residual, n) / norm_of(b->values, n);
    long double rounding = 4 * epsilon(dtype) * norm_of(bounds, n) / norm_of(b->values, n);
    expect(t, fabsl(relative - report.residual) <= rounding && report.residual <= options.tolerance,
           "the residual is %Lg, and was reported as %g", relative, report.residual);
    /* The diagonal is dominant by a margin, so an iteration gains a good part of a digit. */
    expect(t, report.iterations > 0 && report.iterations <= -5 * log10(options.tolerance),
           "%ld iterations", (long)report.iterations);
    expect_unchanged(t, b);
    sparse_case_end(t, &a);
}

/* Laplace's matrix on a square has the eigenvalues 4 sin^2(i h) + 4 sin^2(j h), h = pi / (2 side +
 * 2). Only a sound multigrid finds them in so few iterations. */
static void try_eigenvalues(test_case *t, weft_dtype dtype, int64_t side)
{
    if (!case_begin(t, "lobpcg amg %s, %ldx%ld", weft_dtype_name(dtype), (long)side, (long)side))
        return;
    int64_t n = side * side, count = 0;
    int64_t *rows = case_memory(t, 5 * (size_t)n * sizeof *rows);
    int64_t *columns = case_memory(t, 5 * (size_t)n * sizeof *columns);
    float *entries = case_memory(t, 5 * (size_t)n * sizeof *entries);
    for (int64_t i = 0; i < 5 * n; i++) {
        int64_t row = i / 5, step = (int64_t[]){-side, -1, 0, 1, side}[i % 5], column = row + step;
        if (column < 0 || column >= n ||
            (row / side != column / side && row % side != column % side))
            continue;
        rows[count] = row;
        columns[count] = column;
        entries[count++] = step == 0 ? 4 : -1;
    }
    weft_sparse a = {0};
    weft_shape each = WEFT_SHAPE(count);
    expect_ok(t, weft_sparse_from_triplets(
                     t->ctx, WEFT_SHAPE(n, n), weft_host(rows, WEFT_I64, each),
                     weft_host(columns, WEFT_I64, each), weft_host(entries, WEFT_F32, each), &a,
                     &(weft_sparse_options){.dtype = (int32_t)dtype}));
    sample *values = sample_new(t, dtype, WEFT_SHAPE(3), LAYOUT_HOST);
    sample *vectors = sample_new(t, dtype, WEFT_SHAPE(n, 3), LAYOUT_PACKED);
    expect_ok(t, weft_lobpcg(t->ctx, &(weft_linear_operator){.sparse = &a}, values->array,
                             vectors->array, NULL,
                             &(weft_lobpcg_options){.preconditioner = WEFT_PRECONDITIONER_AMG,
                                                    .max_iterations = 30}));
    long double h = acosl(-1) / (2 * side + 2), low = 4 * powl(sinl(h), 2),
                next = 4 * powl(sinl(2 * h), 2);
    expect_bounded(t, values, (number[]){2 * low, low + next, low + next}, (number[]){8, 8, 8},
                   4 * epsilon(dtype));
    weft_sparse_free(t->ctx, a);
    case_end(t);
}

/* Random diagonals need pivoting, which makes the residual small beside |A| |x|. */
static void try_tridiagonal(test_case *t, weft_dtype dtype, int64_t batch, int64_t n, layout kind)
{
    if (!case_begin(t, "tridiagonal %s, %ld of %ld, %s", weft_dtype_name(dtype), (long)batch,
                    (long)n, layout_name(kind)))
        return;
    sample *lower = sample_new(t, dtype, WEFT_SHAPE(batch, n - 1), kind);
    sample *diagonal = sample_new(t, dtype, WEFT_SHAPE(batch, n), kind);
    sample *upper = sample_new(t, dtype, WEFT_SHAPE(n - 1), kind);
    sample *b = sample_new(t, dtype, WEFT_SHAPE(batch, n), kind);
    sample *x = kind == LAYOUT_OFFSET ? b : sample_new(t, dtype, WEFT_SHAPE(batch, n), kind);
    expect_ok(t, weft_tridiagonal_solve(t->ctx, lower->array, diagonal->array, upper->array,
                                        b->array, x->array, NULL));
    const number *found = sample_read(t, x);
    for (int64_t system = 0; system < batch; system++) {
        const number *own = found + system * n;
        long double largest = 0;
        for (int64_t i = 0; i < n; i++)
            largest = fmaxl(largest, cabsl(own[i]));
        for (int64_t i = 0; i < n; i++) {
            number miss = diagonal->values[system * n + i] * own[i] - b->values[system * n + i];
            miss += i > 0 ? lower->values[system * (n - 1) + i - 1] * own[i - 1] : 0;
            miss += i < n - 1 ? upper->values[i] * own[i + 1] : 0;
            expect(t, cabsl(miss) <= 32 * epsilon(dtype) * largest,
                   "row %ld of system %ld misses by %Lg", (long)i, (long)system, cabsl(miss));
        }
    }
    expect_unchanged(t, diagonal);
    case_end(t);
}

void check_solvers(test_case *t)
{
    for (int method = WEFT_KRYLOV_GMRES; method <= WEFT_KRYLOV_BICGSTAB; method++) {
        weft_krylov_options plain = {.method = method};
        weft_krylov_options jacobi = {.method = method,
                                      .preconditioner = WEFT_PRECONDITIONER_JACOBI};
        weft_krylov_options blocks = {.method = method,
                                      .preconditioner = WEFT_PRECONDITIONER_BLOCK_JACOBI};
        for (int i = 0; i < COUNT(float_dtypes); i++)
            try_krylov(t, float_dtypes[i], 1025, AS_SPARSE, LAYOUT_PACKED, i % 3 ? jacobi : plain);
        try_krylov(t, WEFT_F32, 1, AS_SPARSE, LAYOUT_HOST, plain);
        try_krylov(t, WEFT_F32, 1025, AS_CALLBACK, LAYOUT_OFFSET, blocks);
        try_krylov(t, WEFT_F32, 67, AS_DENSE, LAYOUT_HOST_STRIDED, method % 2 ? jacobi : blocks);
    }
    static const weft_krylov_options stronger[] = {
        {WEFT_KRYLOV_CG, .preconditioner = WEFT_PRECONDITIONER_AMG},
        {WEFT_KRYLOV_FGMRES, .preconditioner = WEFT_PRECONDITIONER_AMG},
        {WEFT_KRYLOV_BICGSTAB, .preconditioner = WEFT_PRECONDITIONER_ILU},
        {WEFT_KRYLOV_MINRES, .preconditioner = WEFT_PRECONDITIONER_IC},
        {WEFT_KRYLOV_GMRES, .preconditioner = WEFT_PRECONDITIONER_LU}};
    for (int i = 0; i < COUNT(stronger); i++) {
        try_krylov(t, WEFT_F32, 1025, AS_SPARSE, LAYOUT_PACKED, stronger[i]);
        try_krylov(t, WEFT_C128, 1025, AS_SPARSE, LAYOUT_PACKED, stronger[i]);
    }
    try_eigenvalues(t, WEFT_F32, 40);
    for (int i = 0; i < COUNT(float_dtypes); i++)
        try_tridiagonal(t, float_dtypes[i], 65, 37, LAYOUT_PACKED);
    for (layout kind = LAYOUT_PACKED; kind < LAYOUT_COUNT; kind++)
        try_tridiagonal(t, WEFT_F32, 5, kind + 1, kind);
    try_tridiagonal(t, WEFT_F32, 1, 5003, LAYOUT_OFFSET);
    try_tridiagonal(t, WEFT_C128, 3, 778, LAYOUT_FORTRAN);
}
