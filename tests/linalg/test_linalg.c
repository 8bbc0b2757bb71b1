/* BLAS and the factorizations: known values, faults and bad input. `weft check` has the cases. */
#include <math.h>
#include <string.h>

#include "tests/harness.h"
#include "tools/check/families.h"

#define F64(shape, ...) filled(WEFT_F64, shape, (const number[]){__VA_ARGS__})
#define EXPECT(s, tolerance, ...) expect_values(t, s, (const number[]){__VA_ARGS__}, tolerance)

static sample *filled(weft_dtype dtype, weft_shape shape, const number *values)
{
    sample *s = sample_new(t, dtype, shape, LAYOUT_PACKED);
    memcpy(s->values, values, (size_t)s->count * sizeof *values);
    sample_write(t, s);
    return s;
}

static sample *blank(weft_dtype dtype, weft_shape shape)
{
    sample *s = sample_new(t, dtype, shape, LAYOUT_PACKED);
    sample_fill(t, s, epsilon(dtype) > 0 ? NAN : 77);
    return s;
}

TEST(a_zero_factor_never_reads)
{
    static const weft_blas_options kinds[] = {{0},
                                              {.structure = WEFT_STRUCTURE_SYMMETRIC},
                                              {.structure = WEFT_STRUCTURE_TRIANGULAR},
                                              {.banded = 1}};
    static const number products[][2] = {{3, 7}, {4, 7}, {1, 7}, {1, 5}};
    weft_array a = F64(WEFT_SHAPE(2, 2), 1, 2, 3, 4)->array;
    weft_array ones = F64(WEFT_SHAPE(2), 1, 1)->array;
    weft_array poison = blank(WEFT_F64, WEFT_SHAPE(2, 2))->array;
    const weft_array zeros[] = {weft_real(0), F64(WEFT_SCALAR, 0)->array};
    for (int i = 0; i < 2 * COUNT(kinds); i++) {
        sample *y = blank(WEFT_F64, WEFT_SHAPE(2));
        OK(weft_gemv(ctx, weft_int(1), a, ones, zeros[i % 2], y->array, &kinds[i / 2]));
        OK(weft_gemv(ctx, zeros[i % 2], poison, ones, weft_int(1), y->array, &kinds[i / 2]));
        OK(weft_axpy(ctx, zeros[i % 2], weft_index(poison, 0, 0), y->array, NULL));
        expect_values(t, y, products[i / 2], 0);
        OK(weft_trsm(ctx, zeros[i % 2], poison, weft_index(poison, 0, 0), y->array, NULL));
        EXPECT(y, 0, 0, 0);
    }
}

TEST(norms_neither_overflow_nor_vanish)
{
    static const long double scales[] = {1e20L, 1e-30L, 1e-43L, 1e300L, 1e-300L, 1e-160L};
    for (int i = 0; i < COUNT(scales); i++) {
        weft_dtype dtype = i < 3 ? WEFT_F32 : WEFT_F64;
        sample *x = filled(dtype, WEFT_SHAPE(2), (number[]){3 * scales[i], 4 * scales[i]});
        sample *norm = blank(dtype, WEFT_SCALAR);
        number expected = rounded(dtype, hypotl(creall(x->values[0]), creall(x->values[1])));
        OK(weft_nrm2(ctx, x->array, norm->array, NULL));
        expect_bounded(t, norm, &expected, &expected, 2 * epsilon(dtype));
    }
    sample *norms = blank(WEFT_F64, WEFT_SHAPE(3));
    OK(weft_nrm2(ctx, F64(WEFT_SHAPE(3, 2), 1e300, NAN, 1, -INFINITY, 1e-300, 0)->array,
                 norms->array, NULL));
    EXPECT(norms, 0, NAN, INFINITY, 1e-300);
}

TEST(iamax_counts_within_the_view)
{
    weft_array x = F64(WEFT_SHAPE(9), 9, 1, 9, -4, 9, 4, 9, 2, 9)->array;
    /* By modulus the second would win. */
    weft_array z = filled(WEFT_C64, WEFT_SHAPE(3), (number[]){3 - 3 * I, 5, -3 + 3 * I})->array;
    const weft_array views[] = {weft_slice(x, 0, 1, 9, 2), weft_slice(x, 0, 5, 0, -2), z,
                                weft_slice(x, 0, 0, 0, 1)};
    sample *places = blank(WEFT_I32, WEFT_SHAPE(COUNT(views)));
    for (int i = 0; i < COUNT(views); i++)
        OK(weft_iamax(ctx, views[i], weft_index(places->array, 0, i), NULL));
    EXPECT(places, 0, 1, 0, 0, -1);
}

TEST(a_strided_solve_stays_in_a_buffer_of_just_its_length)
{
    weft_array buffer;
    double values[] = {2, -1, 9, -1, 32};
    weft_array host = weft_host(values, WEFT_F64, WEFT_SHAPE(5));
    OK(weft_alloc(ctx, WEFT_F64, WEFT_SHAPE(5), &buffer));
    case_owns(t, buffer);
    OK(weft_copy(ctx, host, buffer));
    weft_array x = weft_slice(buffer, 0, 0, WEFT_END, 2);
    OK(weft_trsm(ctx, weft_int(1), F64(WEFT_SHAPE(3, 3), 2, NAN, NAN, 1, 4, NAN, 2, 3, 8)->array, x,
                 x, NULL));
    OK(weft_copy(ctx, buffer, host));
    for (int i = 0; i < COUNT(values); i++)
        ck_assert(values[i] == ((double[]){1, -1, 2, -1, 3})[i]);
}

/* The third of four is singular, and not positive definite. */
static weft_array batch_with_a_fault(void)
{
    return F64(WEFT_SHAPE(4, 2, 2), 1, 0, 0, 1, 4, 0, 0, 4, 1, 2, 2, 4, 1, 0, 0, 16)->array;
}

TEST(a_bad_matrix_is_reported_and_the_others_are_solved)
{
    weft_array a = batch_with_a_fault();
    weft_array b = F64(WEFT_SHAPE(2), 1, 1)->array;
    for (int definite = 0; definite < 2; definite++) {
        sample *x = blank(WEFT_F64, WEFT_SHAPE(4, 2)), *info = blank(WEFT_I64, WEFT_SHAPE(4));
        weft_solve_options options = {.positive_definite = definite, .info = &info->array};
        OK(weft_solve(ctx, a, b, x->array, &options));
        OK(weft_sync(ctx));
        EXPECT(info, 0, 0, 0, 2, 0);

        options.info = NULL;
        OK(weft_solve(ctx, a, b, x->array, &options));
        OK(weft_copy(ctx, weft_int(0), weft_index(x->array, 0, 2)));
        FAILS(weft_sync(ctx), WEFT_ERROR_SINGULAR,
              definite
                  ? "matrix 2 (from 0) of the batch given to weft_solve is not positive definite: "
                    "pivot 2 of 2"
                  : "matrix 2 (from 0) of the batch given to weft_solve is singular: pivot 2 of 2");
        OK(weft_sync(ctx));
        EXPECT(x, 1e-15, 1, 1, 0.25, 0.25, 0, 0, 1, 0.0625);
    }
}

TEST(a_host_output_reports_at_once_and_places_count_in_c_order)
{
    weft_array a = weft_permute(weft_reshape(batch_with_a_fault(), WEFT_SHAPE(2, 2, 2, 2)),
                                WEFT_AXES(1, 0, 2, 3));
    sample *inverse = sample_new(t, WEFT_F64, WEFT_SHAPE(2, 2, 2, 2), LAYOUT_HOST);
    FAILS(weft_inverse(ctx, a, inverse->array, NULL), WEFT_ERROR_SINGULAR, "matrix 1 (from 0)");
    ck_assert(sample_read(t, inverse)[15] == 0.0625);
    OK(weft_sync(ctx));
}

TEST(the_first_bad_matrix_is_named_when_batch_axes_do_not_merge)
{
    weft_array a = F64(WEFT_SHAPE(3, 3, 1, 1), 1, 0, 1, 1, 1, 1, 0, 1, 1)->array;
    weft_array inverse = blank(WEFT_F64, WEFT_SHAPE(3, 2, 1, 1))->array;
    OK(weft_inverse(ctx, weft_slice(a, 1, 0, 2, 1), inverse, NULL));
    FAILS(weft_sync(ctx), WEFT_ERROR_SINGULAR, "matrix 1 (from 0)");
}

TEST(a_zero_pivot_deep_in_a_large_matrix)
{
    enum { N = 150, BAD = 100 };
    sample *a = sample_new(t, WEFT_F64, WEFT_SHAPE(N, N), LAYOUT_PACKED);
    for (int64_t i = 0; i < a->count; i++)
        a->values[i] = i % N == BAD || i / N == BAD ? 0 : a->values[i] + (i % N == i / N ? N : 0);
    sample_write(t, a);
    sample *out = blank(WEFT_F64, WEFT_SHAPE(N, N)), *info = blank(WEFT_I32, WEFT_SHAPE(3));
    weft_array infos[3];
    for (int i = 0; i < 3; i++)
        infos[i] = weft_index(info->array, 0, i);
    OK(weft_lu(ctx, a->array, out->array, blank(WEFT_I32, WEFT_SHAPE(N))->array,
               &(weft_solve_options){.info = &infos[0]}));
    OK(weft_cholesky(ctx, a->array, out->array, &(weft_solve_options){.info = &infos[1]}));
    OK(weft_lstsq(ctx, a->array, out->array, out->array, &(weft_solve_options){.info = &infos[2]}));
    EXPECT(info, 0, BAD + 1, BAD + 1, BAD + 1);
    sample *results = blank(WEFT_F64, WEFT_SHAPE(2));
    OK(weft_slogdet(ctx, a->array, weft_index(results->array, 0, 0),
                    weft_index(results->array, 0, 1), NULL));
    EXPECT(results, 0, 0, -INFINITY);
}

TEST(a_pivot_outside_the_matrix_is_a_fault)
{
    sample *x = F64(WEFT_SHAPE(2), 3, 4);
    weft_array pivots = filled(WEFT_I32, WEFT_SHAPE(2), (number[]){0, 1000000})->array;
    OK(weft_lu_solve(ctx, F64(WEFT_SHAPE(2, 2), 1, 0, 0, 1)->array, pivots, x->array, x->array,
                     NULL));
    REFUSED(weft_sync(ctx), "no row that pivot 2 of 2 names");
    expect_unchanged(t, x);
}

TEST(nan_and_infinity_hang_nothing)
{
    static const int64_t sizes[] = {3, 70, 200};
    for (int i = 0; i < 2 * COUNT(sizes); i++) {
        int64_t n = sizes[i / 2];
        sample *a = sample_new(t, WEFT_F64, WEFT_SHAPE(n, n), LAYOUT_PACKED);
        a->values[2 * n + 1] = i % 2 ? NAN : INFINITY;
        sample_write(t, a);
        weft_array v = blank(WEFT_F64, WEFT_SHAPE(n, n))->array;
        sample *values = sample_new(t, WEFT_F64, WEFT_SHAPE(n), LAYOUT_HOST);
        sample *nans = blank(WEFT_F64, WEFT_SHAPE(n));
        FAILS(weft_eigh(ctx, a->array, values->array, &v, NULL), WEFT_ERROR_NO_CONVERGENCE, "NaN");
        expect_values(t, values, nans->values, 0);
        sample_fill(t, values, 0);
        FAILS(weft_svd(ctx, a->array, &v, values->array, NULL, NULL), WEFT_ERROR_NO_CONVERGENCE,
              "NaN");
        expect_values(t, values, nans->values, 0);
        OK(weft_lu(ctx, a->array, v, blank(WEFT_I32, WEFT_SHAPE(n))->array, NULL));
        OK(weft_qr(ctx, a->array, v, values->array, NULL));
    }
}

TEST(a_spectrum_in_range_whose_norm_is_not)
{
    weft_array a = F64(WEFT_SHAPE(3, 3), 1.5e308, 0, 0, 0, 1.4e308, 0, 0, 0, 1.3e308)->array;
    sample *values = blank(WEFT_F64, WEFT_SHAPE(3));
    OK(weft_eigh(ctx, a, values->array, NULL, NULL));
    EXPECT(values, 0, 1.3e308, 1.4e308, 1.5e308);
    OK(weft_svd(ctx, a, NULL, values->array, NULL, NULL));
    EXPECT(values, 0, 1.5e308, 1.4e308, 1.3e308);
}

TEST(real_outputs_widen_the_call)
{
    weft_array a = filled(WEFT_F32, WEFT_SHAPE(2, 2), (number[]){1, 1, 1, -1})->array;
    sample *values = blank(WEFT_F64, WEFT_SHAPE(2));
    OK(weft_eigh(ctx, a, values->array, NULL, NULL));
    EXPECT(values, 1e-15, -sqrtl(2), sqrtl(2));
}

TEST(subnormal_elements_leave_eigenvectors_unit)
{
    enum { N = 66 };
    sample *a = blank(WEFT_C128, WEFT_SHAPE(N, N)), *norms = blank(WEFT_F64, WEFT_SHAPE(N));
    number ones[N];
    for (int64_t i = 0; i < a->count; i++)
        a->values[i] = i == 0 ? 1 : i % (N + 1) == N ? 0x1p-1070L * (1 + I) : 0;
    for (int i = 0; i < N; i++)
        ones[i] = 1;
    sample_write(t, a);
    OK(weft_eigh(ctx, a->array, norms->array, &a->array, NULL));
    OK(weft_nrm2(ctx, a->array, norms->array, NULL));
    expect_values(t, norms, ones, N * epsilon(WEFT_F64));
}

/* Too tall for a device's panel kernels. A unitary reflector has tau |v|^2 = 2. */
TEST(a_tall_subnormal_column_gets_a_unitary_reflector)
{
    enum { M = 40001 };
    sample *a = blank(WEFT_F64, WEFT_SHAPE(M, 1)), *tau = blank(WEFT_F64, WEFT_SHAPE(1));
    sample_fill(t, a, 0x1p-1074L);
    OK(weft_qr(ctx, a->array, a->array, tau->array, NULL));
    long double element = creall(sample_read(t, a)[1]);
    EXPECT(tau, 1e-13, 2 / (1 + (M - 1) * element * element));
}

TEST(empty_matrices)
{
    weft_array none = blank(WEFT_F64, WEFT_SHAPE(0, 0))->array;
    weft_array flat = blank(WEFT_F64, WEFT_SHAPE(0, 2))->array;
    weft_array nothing = blank(WEFT_F64, WEFT_SHAPE(0))->array;
    sample *x = blank(WEFT_F64, WEFT_SHAPE(2)), *vh = blank(WEFT_F64, WEFT_SHAPE(2, 2));
    OK(weft_solve(ctx, none, flat, flat, NULL));
    OK(weft_cholesky(ctx, none, none, NULL));
    OK(weft_eigh(ctx, none, nothing, &none, NULL));
    OK(weft_qr(ctx, flat, flat, nothing, NULL));
    OK(weft_svd(ctx, flat, &none, nothing, &vh->array, NULL));
    EXPECT(vh, 0, 1, 0, 0, 1);
    for (int svd = 0; svd < 2; svd++) {
        sample_fill(t, x, NAN);
        OK(weft_lstsq(ctx, flat, nothing, x->array, &(weft_solve_options){.rcond = svd * 1e-9}));
        EXPECT(x, 0, 0, 0);
    }
    OK(weft_slogdet(ctx, none, weft_index(x->array, 0, 0), weft_index(x->array, 0, 1), NULL));
    EXPECT(x, 0, 1, 0);
    OK(weft_gemv(ctx, weft_int(1), weft_transpose(flat), nothing, weft_int(3), x->array, NULL));
    EXPECT(x, 0, 3, 0);
    weft_array no_matrices = blank(WEFT_F64, WEFT_SHAPE(0, 2, 2))->array;
    OK(weft_solve(ctx, no_matrices, x->array, flat, NULL));
}

TEST(factors_in_place_need_only_a_few_panels)
{
    enum { N = 1200 };
    weft_array a = sample_new(t, WEFT_F32, WEFT_SHAPE(N, N), LAYOUT_PACKED)->array;
    weft_array tau = blank(WEFT_F32, WEFT_SHAPE(N))->array;
    int64_t panel = (int64_t)sizeof(float) * N * (t->device.is_gpu ? 256 : 64);
    OK(weft_copy(ctx, weft_int(N), weft_diagonal(a, 0, 1)));
    OK(weft_cholesky(ctx, a, a, NULL));
    ck_assert_int_le(counter(WEFT_SCRATCH_PEAK), 4 * panel);
    OK(weft_lu(ctx, a, a, blank(WEFT_I32, WEFT_SHAPE(N))->array, NULL));
    ck_assert_int_le(counter(WEFT_SCRATCH_PEAK), 4 * panel);
    OK(weft_qr(ctx, a, a, tau, NULL));
    ck_assert_int_le(counter(WEFT_SCRATCH_PEAK), 4 * panel);
    OK(weft_sync(ctx));
}

TEST(bad_input_leaves_the_outputs_alone)
{
    sample *out = sample_new(t, WEFT_F64, WEFT_SHAPE(3, 3), LAYOUT_PACKED);
    weft_array c = out->array, y = weft_index(c, 0, 0), z = weft_index(c, 0, 1);
    weft_array a = blank(WEFT_F64, WEFT_SHAPE(3, 3))->array,
               wide = blank(WEFT_F64, WEFT_SHAPE(3, 4))->array;
    weft_array complex_a = blank(WEFT_C64, WEFT_SHAPE(3, 3))->array, one = weft_int(1);
    weft_array column = weft_slice(c, 1, 0, 1, 1);
    REFUSED(weft_solve(ctx, wide, y, y, NULL), "a is 3x4: it must be square");
    REFUSED(weft_solve(ctx, a, weft_transpose(wide), c, NULL),
            "b's rows (4) must equal a's rows (3)");
    REFUSED(weft_solve(ctx, complex_a, y, y, NULL), "complex to real");
    REFUSED(weft_solve(ctx, weft_broadcast(a, WEFT_SHAPE(2, 3, 3)), c, c, NULL),
            "a must broadcast to");
    REFUSED(weft_solve(ctx, a, y, y, &(weft_solve_options){.rcond = 1}),
            "does not take options->rcond");
    REFUSED(weft_solve(ctx, a, y, y, &(weft_solve_options){.info = &z}),
            "options->info must be a scalar");
    REFUSED(weft_lstsq(ctx, a, y, y, &(weft_solve_options){.rcond = NAN}), "rcond");
    REFUSED(weft_lu(ctx, a, c, y, NULL), "both outputs, but they overlap");
    REFUSED(weft_lu_solve(ctx, a, z, y, y, NULL), "must hold integers");
    REFUSED(weft_eigh(ctx, y, y, NULL, NULL), "must be a matrix");
    REFUSED(weft_svd(ctx, a, &column, weft_index(c, 1, 2), NULL, NULL),
            "u's columns (1) must be from 3 to 3");
    REFUSED(weft_qr_unpack(ctx, a, y, NULL, NULL, NULL), "all outputs are NULL");
    REFUSED(weft_gemv(ctx, one, wide, z, one, y, NULL),
            "x's length (3) must equal a's columns (4)");
    REFUSED(weft_gemv(ctx, one, a, z, one, y, &(weft_blas_options){.banded = 1, .above = 3}),
            "options->above");
    REFUSED(weft_gemv(ctx, one, a, z, one, y, &(weft_blas_options){.upper = 1}),
            "WEFT_STRUCTURE_GENERAL");
    REFUSED(weft_syrk(ctx, weft_complex(0, 1), a, one, c,
                      &(weft_blas_options){.structure = WEFT_STRUCTURE_HERMITIAN}),
            "must be real");
    REFUSED(weft_swap(ctx, y, weft_index(c, 1, 0), NULL), "overlap");
    REFUSED(weft_axpy(ctx, one, wide, c, NULL), "x is 3x4, which does not broadcast to y");
    REFUSED(weft_nrm2(ctx, a, c, NULL), "out must be 3");
    REFUSED(weft_scal(ctx, one, c, &(weft_blas_options){.upper = 1}), "takes no option");
    expect_unchanged(t, out);
}

/* A fixed number of threads keeps the host's libraries out. */
TEST_IF(wefts_own_code_passes_the_cases_that_lapack_would_serve, on_cpu())
{
    const char *const filters[] = {"f64, 1 of 71x71", "c64, 1 of 71x71", "1 of 129x129"};
    test_case own = {.ctx = ctx, .device = t->device, .quiet = true};
    OK(weft_set(ctx, WEFT_THREADS, 2));
    for (int i = 0; i < COUNT(filters); i++) {
        own.filter = filters[i];
        check_linalg(&own);
        expect(t, !strstr(own.providers, "lapack"), "%s served", own.providers);
    }
    OK(weft_set(ctx, WEFT_THREADS, 0));
    expect(t, own.passed > 50 && own.failed == 0, "%d passed, %d failed", own.passed, own.failed);
}
