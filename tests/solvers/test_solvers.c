/* The solvers: outcomes, callbacks, and bad input. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/harness.h"

enum { N = 64, METHODS = 3 };

/* The matrix with -1, 2, -1 in each row, unless a test changes it, behind callbacks. */
static struct {
    double diagonal[N], b[N], x[N];
    int products, poisoned_from, fails_from;
    int64_t reported, stops_at;
    weft_krylov_report report;
} s;

static weft_array vector(double *values)
{
    return weft_host(values, WEFT_F64, WEFT_SHAPE(N));
}

static void set_up(void)
{
    memset(&s, 0, sizeof s);
    for (int i = 0; i < N; i++) {
        s.diagonal[i] = 2;
        s.b[i] = 1 + i % 3;
        s.x[i] = 77;
    }
}

static double row_times(int i, const double *x)
{
    return s.diagonal[i] * x[i] - (i > 0 ? x[i - 1] : 0) - (i < N - 1 ? x[i + 1] : 0);
}

static double true_residual(void)
{
    double miss = 0, size = 0;
    for (int i = 0; i < N; i++) {
        miss = hypot(miss, s.b[i] - row_times(i, s.x));
        size = hypot(size, s.b[i]);
    }
    return miss / size;
}

static weft_status apply(weft_context *context, void *user, weft_array in, weft_array out)
{
    double x[N], y[N];
    (void)user;
    OK(weft_copy(context, in, vector(x)));
    s.products++;
    for (int i = 0; i < N; i++)
        y[i] = i == 5 && s.products == s.poisoned_from ? NAN : row_times(i, x);
    return s.products == s.fails_from ? WEFT_ERROR_FILE : weft_copy(context, vector(y), out);
}

static int progress(void *user, int64_t iteration, double residual)
{
    ck_assert(user == &s && iteration == ++s.reported && residual >= 0);
    return iteration == s.stops_at;
}

static weft_status solve(weft_krylov_options options)
{
    options.progress = progress;
    options.user = &s;
    s.reported = s.products = 0;
    return weft_krylov(ctx, &(weft_linear_operator){.apply = apply}, vector(s.b), vector(s.x),
                       &s.report, &options);
}

static void expect_outcome(weft_krylov_outcome outcome)
{
    ck_assert_int_eq(s.report.outcome, outcome);
    ck_assert_double_eq_tol(s.report.residual, true_residual(), 1e-11);
}

TEST_EACH(nothing_to_do_takes_no_iterations, METHODS)
{
    set_up();
    weft_array guess = vector(s.x);
    for (int i = 0; i < N; i++)
        s.b[i] = row_times(i, s.x);
    OK(solve((weft_krylov_options){.method = _i, .guess = &guess}));
    ck_assert(s.report.iterations == 0 && s.report.residual == 0 && s.x[9] == 77);
    memset(s.b, 0, sizeof s.b);
    OK(solve((weft_krylov_options){.method = _i, .guess = &guess}));
    ck_assert(s.report.iterations == 0 && s.report.residual == 0 && s.x[9] == 0);
    weft_array empty = weft_host(s.x, WEFT_F64, WEFT_SHAPE(0));
    OK(weft_krylov(ctx, &(weft_linear_operator){.apply = apply}, empty, empty, NULL, NULL));
}

TEST_EACH(the_size_of_b_does_not_matter, METHODS)
{
    for (int exponent = -900; exponent <= 900; exponent += 900) {
        set_up();
        for (int i = 0; i < N; i++)
            s.b[i] = ldexp(s.b[i], exponent);
        OK(solve((weft_krylov_options){.method = _i}));
        expect_outcome(WEFT_OUTCOME_CONVERGED);
        ck_assert(s.report.residual <= 1e-8 && s.report.iterations == s.reported);
    }
}

TEST_EACH(each_failure_has_its_report, METHODS)
{
    set_up();
    FAILS(solve((weft_krylov_options){.method = _i, .max_iterations = 5}),
          WEFT_ERROR_NO_CONVERGENCE, "did not converge");
    expect_outcome(WEFT_OUTCOME_ITERATION_LIMIT);
    ck_assert_int_eq(s.report.iterations, 5);
    double fifth[N];
    memcpy(fifth, s.x, sizeof fifth);

    s.poisoned_from = _i == WEFT_KRYLOV_BICGSTAB ? 12 : 6; /* in the sixth iteration */
    FAILS(solve((weft_krylov_options){.method = _i}), WEFT_ERROR_NO_CONVERGENCE, "NaN");
    expect_outcome(WEFT_OUTCOME_NOT_FINITE);
    ck_assert_int_eq(s.report.iterations, 5);
    ck_assert_mem_eq(s.x, fifth, sizeof fifth);

    set_up();
    s.stops_at = 3;
    FAILS(solve((weft_krylov_options){.method = _i}), WEFT_ERROR_NO_CONVERGENCE, "stopped");
    expect_outcome(WEFT_OUTCOME_STOPPED);
    ck_assert(s.reported == 3 && s.report.iterations >= 3 && s.report.iterations <= 8);

    set_up();
    s.b[0] = 1 / 3.0;
    FAILS(solve((weft_krylov_options){.method = _i, .tolerance = 1e-30, .max_iterations = 9999}),
          WEFT_ERROR_NO_CONVERGENCE, "stagnated");
    expect_outcome(WEFT_OUTCOME_STAGNATED);
    ck_assert(s.report.residual < 1e-11);

    s.b[3] = NAN;
    FAILS(solve((weft_krylov_options){.method = _i}), WEFT_ERROR_NO_CONVERGENCE, "NaN");
    ck_assert(s.report.outcome == WEFT_OUTCOME_NOT_FINITE && s.x[3] == 0);

    set_up();
    s.fails_from = 7;
    ck_assert_int_eq(solve((weft_krylov_options){.method = _i}), WEFT_ERROR_FILE);
}

TEST_EACH(a_breakdown_is_reported, METHODS)
{
    double zero[N * N] = {0};
    weft_array dense = weft_host(zero, WEFT_F64, WEFT_SHAPE(N, N));
    set_up();
    FAILS(weft_krylov(ctx, &(weft_linear_operator){.dense = &dense}, vector(s.b), vector(s.x),
                      &s.report, &(weft_krylov_options){.method = _i}),
          WEFT_ERROR_NO_CONVERGENCE, "broke down");
    ck_assert(s.report.outcome == WEFT_OUTCOME_BREAKDOWN && s.report.residual == 1 && s.x[0] == 0);
}

TEST(cg_sees_an_indefinite_matrix)
{
    set_up();
    s.diagonal[N / 2] = -3;
    FAILS(solve((weft_krylov_options){.method = WEFT_KRYLOV_CG}), WEFT_ERROR_NO_CONVERGENCE,
          "not definite");
    expect_outcome(WEFT_OUTCOME_BREAKDOWN);
}

static weft_status exact_inverse(weft_context *context, void *user, weft_array in, weft_array out)
{
    (void)user;
    return weft_tridiagonal_solve(context, weft_int(-1), weft_int(2), weft_int(-1), in, out, NULL);
}

TEST_EACH(an_exact_preconditioner_takes_one_iteration, METHODS)
{
    set_up();
    OK(solve((weft_krylov_options){.method = _i, .precondition = exact_inverse}));
    expect_outcome(WEFT_OUTCOME_CONVERGED);
    ck_assert_int_eq(s.report.iterations, 1);
}

/* As if a second process held a copy of the system. */
static weft_status twice(weft_context *context, void *user, weft_array values)
{
    (void)user;
    return weft_scal(context, weft_int(2), values, NULL);
}

TEST_EACH(a_sum_over_copies_changes_nothing, METHODS)
{
    set_up();
    weft_krylov_options options = {.method = _i, .max_iterations = 10};
    ck_assert(solve(options) != WEFT_OK);
    double alone = s.report.residual;
    options.sum = twice;
    ck_assert(solve(options) != WEFT_OK);
    expect_outcome(WEFT_OUTCOME_ITERATION_LIMIT);
    ck_assert_double_eq_tol(s.report.residual, alone, 1e-9);
}

static weft_status on_device(weft_context *context, void *a, weft_array in, weft_array out)
{
    return weft_gemv(context, weft_int(1), *(weft_array *)a, in, weft_int(0), out, NULL);
}

TEST_EACH(waits_do_not_grow_with_the_iterations, METHODS)
{
    sample *a = sample_new(t, WEFT_F64, WEFT_SHAPE(N, N), LAYOUT_PACKED);
    for (int i = 0; i < N * N; i++)
        a->values[i] = i / N == i % N ? 2 : abs(i / N - i % N) == 1 ? -1 : 0;
    sample_write(t, a);
    set_up();
    int64_t waits[2];
    for (int i = 0; i < 2; i++) {
        waits[i] = -counter(WEFT_WAITS);
        weft_krylov(ctx, &(weft_linear_operator){.apply = on_device, .user = &a->array},
                    vector(s.b), vector(s.x), &s.report,
                    &(weft_krylov_options){.method = _i, .max_iterations = i ? 20 : 2});
        waits[i] += counter(WEFT_WAITS);
    }
    ck_assert_int_eq(s.report.iterations, 20);
    ck_assert_int_le(waits[1], waits[0]);
}

TEST(a_bad_solve_is_refused)
{
    set_up();
    weft_array b = vector(s.b), x = vector(s.x);
    weft_array wide = weft_broadcast(b, WEFT_SHAPE(3, N));
    REFUSED(weft_krylov(ctx, NULL, b, x, NULL, NULL), "NULL");
    REFUSED(weft_krylov(ctx, &(weft_linear_operator){0}, b, x, NULL, NULL), "needs one of");
    REFUSED(weft_krylov(ctx, &(weft_linear_operator){.dense = &wide}, b, x, NULL, NULL), "3x64");
    REFUSED(weft_krylov(ctx, &(weft_linear_operator){.apply = apply}, wide, x, NULL, NULL), "3x64");
    REFUSED(solve((weft_krylov_options){.method = 5}), "method");
    REFUSED(solve((weft_krylov_options){.tolerance = NAN}), "tolerance");
    REFUSED(solve((weft_krylov_options){.restart = -1}), "restart");
    REFUSED(solve((weft_krylov_options){.guess = &wide}), "guess");
    REFUSED(solve((weft_krylov_options){.preconditioner = WEFT_PRECONDITIONER_JACOBI}),
            "a->diagonal");
    REFUSED(solve((weft_krylov_options){.reserved[6] = 1}), "reserved");
    ck_assert(s.x[0] == 77);
}

TEST_IF(a_singular_block_is_named, on_cpu())
{
    float square[4][4] = {{1}, {0, 1}, {0, 0, 1, 1}, {0, 0, 1, 1}}, four[4] = {1, 2, 3, 4};
    weft_array dense = weft_host(square, WEFT_F32, WEFT_SHAPE(4, 4));
    weft_array both = weft_host(four, WEFT_F32, WEFT_SHAPE(4));
    FAILS(weft_krylov(ctx, &(weft_linear_operator){.dense = &dense}, both, both, NULL,
                      &(weft_krylov_options){.preconditioner = WEFT_PRECONDITIONER_BLOCK_JACOBI,
                                             .block_rows = 2}),
          WEFT_ERROR_SINGULAR, "rows 2 to 3");
    ck_assert(four[3] == 4);
}

TEST(a_singular_tridiagonal_system_spares_the_others)
{
    float diagonal[3][2] = {{0, 0}, {1, 1}, {3, 2}}, b[] = {4, 3}, x[3][2];
    int32_t pivots[3];
    weft_array d = weft_host(diagonal, WEFT_F32, WEFT_SHAPE(3, 2));
    weft_array right = weft_host(b, WEFT_F32, WEFT_SHAPE(2));
    weft_array out = weft_host(x, WEFT_F32, WEFT_SHAPE(3, 2));
    weft_array info = weft_host(pivots, WEFT_I32, WEFT_SHAPE(3));
    weft_array one = weft_int(1);
    OK(weft_tridiagonal_solve(ctx, one, d, one, right, out,
                              &(weft_tridiagonal_options){.info = &info}));
    ck_assert(pivots[0] == 0 && pivots[1] == 2 && pivots[2] == 0 && x[0][0] == 3 && x[0][1] == 4);
    ck_assert_float_eq_tol(x[2][0], 1, 1e-6F);
    FAILS(weft_tridiagonal_solve(ctx, one, d, one, right, out, NULL), WEFT_ERROR_SINGULAR,
          "matrix 1");
    OK(weft_sync(ctx));
    REFUSED(weft_tridiagonal_solve(ctx, d, d, one, right, out, NULL), "lower is 3x2");
    REFUSED(weft_tridiagonal_solve(ctx, one, d, one, right, out,
                                   &(weft_tridiagonal_options){.info = &right}),
            "options->info");

    /* A pivot's number must not wrap to 0, which would call the system sound. */
    float long_x[256];
    uint8_t narrow;
    info = weft_host(&narrow, WEFT_U8, WEFT_SCALAR);
    REFUSED(weft_tridiagonal_solve(ctx, one, one, one, one,
                                   weft_host(long_x, WEFT_F32, WEFT_SHAPE(256)),
                                   &(weft_tridiagonal_options){.info = &info}),
            "holds 256");
}

/* System s is diagonal, with s + 1 throughout but for one zero, so its solution is 1 / (s + 1). */
TEST_EACH(a_tridiagonal_batch_is_cut_to_fit, 2)
{
    enum { OUTER = 3, INNER = 50, SYSTEMS = OUTER * INNER, SINGULAR = 137 };
    weft_shape shape = WEFT_SHAPE(OUTER, INNER, N);
    sample *diagonal = sample_new(t, WEFT_F32, shape, LAYOUT_PACKED);
    sample *b = sample_new(t, WEFT_F32, shape, LAYOUT_PACKED);
    sample *x = sample_new(t, WEFT_F32, shape, LAYOUT_PACKED);
    for (int system = 0; system < SYSTEMS; system++)
        for (int i = 0; i < N; i++)
            diagonal->values[system * N + i] = system == SINGULAR && i == 4 ? 0 : system + 1;
    sample_write(t, diagonal);
    sample_fill(t, b, 1);
    int32_t pivots[SYSTEMS];
    weft_array info = weft_host(pivots, WEFT_I32, WEFT_SHAPE(OUTER, INNER));
    weft_array zero = weft_int(0);
    int64_t limit = counter(WEFT_SCRATCH_LIMIT);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, _i ? 140000 : 40000)); /* the whole takes 153600 */
    OK(weft_tridiagonal_solve(ctx, zero, diagonal->array, zero, b->array, x->array,
                              &(weft_tridiagonal_options){.info = &info}));
    OK(weft_tridiagonal_solve(ctx, zero, diagonal->array, zero, b->array, x->array, NULL));
    FAILS(weft_sync(ctx), WEFT_ERROR_SINGULAR, "matrix 137");
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, limit));
    const number *found = sample_read(t, x);
    for (int system = 0; system < SYSTEMS; system++) {
        ck_assert_int_eq(pivots[system], system == SINGULAR ? 5 : 0);
        for (int i = 0; system != SINGULAR && i < N; i++)
            ck_assert(cabsl(found[system * N + i] * (system + 1) - 1) <= 2 * epsilon(WEFT_F32));
    }
}
