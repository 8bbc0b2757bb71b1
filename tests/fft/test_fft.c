/* The FFT family's contract: bad input, views, identities, memory and threads. */
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "tests/harness.h"
#include "tools/check/fft_case.h"
#include "tools/check/fft_oracle.h"

#define PI 3.14159265358979323846264338327950288L

static const weft_fft_options rows = {.count = 1, .axes = {-1}};
static const weft_fft_options rows_back = {.inverse = 1, .count = 1, .axes = {-1}};

static sample *packed(weft_dtype dtype, weft_shape shape)
{
    return sample_new(t, dtype, shape, LAYOUT_PACKED);
}

/* The bounds on scratch do not hold for clFFT, which needs packed copies besides. */
static bool uses_own_kernels(void)
{
    return !getenv("WEFT_PROVIDER");
}

TEST(wrong_shapes_state_the_expected_one)
{
    sample *real = packed(WEFT_F32, WEFT_SHAPE(6, 9)), *full = packed(WEFT_C64, WEFT_SHAPE(6, 9));
    sample *half = packed(WEFT_C64, WEFT_SHAPE(6, 5));
    REFUSED(weft_fft(ctx, real->array, full->array, NULL), "halves axis 1, out must be 6x5");
    REFUSED(weft_fft(ctx, full->array, real->array, NULL), "halves axis 1, in must be 6x5");
    REFUSED(
        weft_fft(ctx, real->array, half->array, &(weft_fft_options){.count = 2, .axes = {1, 0}}),
        "halves axis 0, out must be 4x9");
    REFUSED(weft_fft(ctx, half->array, full->array, NULL), "out must be 6x5");
    REFUSED(weft_fft(ctx, real->array, real->array, NULL), "one of them must be complex");
    REFUSED(weft_dct(ctx, 2, half->array, full->array, NULL), "out must be 6x5");
    REFUSED(weft_fftshift(ctx, half->array, full->array, NULL), "out must be 6x5");
    REFUSED(weft_convolve(ctx, real->array, half->array, full->array, NULL), "out must be 11x13");
    REFUSED(weft_fftfreq(ctx, 8, 1, weft_index(real->array, 0, 0)), "a vector of 8");
    expect_unchanged(t, real);
    expect_unchanged(t, full);
    expect_unchanged(t, half);
}

TEST(wrong_options_are_refused)
{
    sample *s = packed(WEFT_C64, WEFT_SHAPE(4, 1, 6)),
           *whole = packed(WEFT_I32, WEFT_SHAPE(4, 1, 6));
    weft_array a = s->array, turned = weft_permute(a, WEFT_AXES(2, 1, 0));
    REFUSED(weft_fft(ctx, a, a, &(weft_fft_options){.count = 2, .axes = {2, -1}}),
            "axis 2 is repeated");
    REFUSED(weft_fft(ctx, a, a, &(weft_fft_options){.count = 1, .axes = {3}}), "axis 3");
    REFUSED(weft_fft(ctx, a, a, &(weft_fft_options){.count = -1}), "count");
    REFUSED(weft_fft(ctx, a, a, &(weft_fft_options){.norm = 3}), "norm");
    REFUSED(weft_fft(ctx, a, a, &(weft_fft_options){.reserved = {[7] = 1}}), "reserved");
    REFUSED(weft_fft(ctx, a, whole->array, NULL), "floating-point");
    REFUSED(weft_fft(NULL, a, a, NULL), "ctx");
    REFUSED(weft_dst(ctx, 5, a, a, NULL), "type is 5");
    REFUSED(weft_dct(ctx, 1, a, a, NULL), "at least 2 points on axis 1");
    REFUSED(weft_dct(ctx, 2, a, weft_real_part(a), NULL), "complex");
    REFUSED(weft_convolve(ctx, a, a, a, &(weft_convolve_options){.mode = 3}), "mode");
    REFUSED(weft_convolve(ctx, a, weft_index(a, 0, 0), a, NULL), "same rank");
    REFUSED(weft_convolve(ctx, a, turned, a, &(weft_convolve_options){.mode = WEFT_CONVOLVE_VALID}),
            "at least as large");
    REFUSED(weft_correlate(ctx, a, turned, a, &(weft_convolve_options){.count = 1}),
            "along axis 2");
    REFUSED(weft_rfftfreq(ctx, 0, 1, a), "positive");
    REFUSED(weft_rfftfreq(ctx, 4, 0, a), "spacing");
    expect_unchanged(t, s);
    expect_unchanged(t, whole);
}

TEST(a_refused_shift_names_its_arguments)
{
    sample *in = packed(WEFT_C64, WEFT_SHAPE(4)), *out = packed(WEFT_F32, WEFT_SHAPE(4));
    REFUSED(weft_fftshift(ctx, in->array, out->array, NULL), "out is f32: complex to real");
}

TEST(empty_arrays_succeed)
{
    weft_array no_rows = packed(WEFT_C64, WEFT_SHAPE(0, 8))->array;
    OK(weft_fft(ctx, no_rows, no_rows, &rows));
    OK(weft_fft(ctx, no_rows, no_rows, NULL));
    OK(weft_fft(ctx, packed(WEFT_F32, WEFT_SHAPE(0, 14))->array, no_rows, &rows));
    OK(weft_dct(ctx, 1, no_rows, no_rows, NULL));
    OK(weft_fftshift(ctx, no_rows, no_rows, NULL));
    OK(weft_convolve(ctx, no_rows, packed(WEFT_C64, WEFT_SHAPE(3, 1))->array, no_rows, NULL));
}

/* clFFT refuses the last three of these, and takes no offset. */
TEST_EACH(awkward_lengths_at_an_offset, 5)
{
    static const int lengths[] = {1, 256, 17, 134, 1009};
    expect_transform(t, &(fft_case){.dtype = WEFT_C64,
                                    .shape = WEFT_SHAPE(9, lengths[_i]),
                                    .options = rows,
                                    .in = LAYOUT_OFFSET,
                                    .out = LAYOUT_OFFSET});
}

TEST(odd_inverse_real_keeps_its_input)
{
    expect_transform(t, &(fft_case){.form = C2R, .dtype = WEFT_C128, .shape = WEFT_SHAPE(48, 7)});
}

/* The first and the middle bin of a real signal are real, whatever the array says. */
TEST_EACH(impossible_imaginary_parts_are_ignored, 2)
{
    const int64_t n = _i ? 105 : 512, bins = n / 2 + 1;
    sample *in = packed(WEFT_C64, WEFT_SHAPE(2, bins)), *out = packed(WEFT_F32, WEFT_SHAPE(2, n));
    number *expected = fourier_oracle(t, in->values, WEFT_SHAPE(2, n), false, true, &rows);
    __imag__ in->values[0] = NAN;
    if (n % 2 == 0)
        __imag__ in->values[bins - 1] = INFINITY;
    sample_write(t, in);
    OK(weft_fft(ctx, in->array, out->array, &rows));
    expect_norm(t, out, expected, fft_tolerance(WEFT_C64, n));
}

TEST(a_nan_stays_in_its_line)
{
    const int64_t n = 105, bins = 53;
    sample *in = packed(WEFT_F32, WEFT_SHAPE(2, n)), *out = packed(WEFT_C64, WEFT_SHAPE(2, bins));
    number *expected = fourier_oracle(t, in->values, WEFT_SHAPE(1, n), true, false, &rows);
    in->values[n + 3] = NAN;
    sample_write(t, in);
    OK(weft_fft(ctx, in->array, out->array, &rows));
    number *result = sample_read(t, out);
    for (int k = 0; k < bins; k++) {
        ck_assert(cabsl(result[k] - expected[k]) <= n * epsilon(WEFT_F32));
        ck_assert(isnan(creall(result[bins + k])) || isnan(cimagl(result[bins + k])));
    }
}

/* ---- Identities, for a direct, a Rader and a Bluestein length */

static const int identity_lengths[] = {256, 1009, 134};

static number *spectrum_of(const number *values, int64_t n)
{
    sample *s = packed(WEFT_C64, WEFT_SHAPE(n));
    memcpy(s->values, values, (size_t)n * sizeof *values);
    sample_write(t, s);
    OK(weft_fft(ctx, s->array, s->array, NULL));
    return sample_read(t, s);
}

static long double energy_of(const number *values, int64_t n)
{
    long double energy = 0;
    for (int64_t j = 0; j < n; j++)
        energy += creall(values[j] * conjl(values[j]));
    return energy;
}

/* Each side has the error of up to two transforms. */
static void assert_same_spectrum(const number *signal, const number *expected, int64_t n)
{
    number *error = spectrum_of(signal, n);
    for (int64_t k = 0; k < n; k++)
        error[k] -= expected[k];
    ck_assert_ldouble_le(sqrtl(energy_of(error, n) / energy_of(expected, n)),
                         2 * fft_tolerance(WEFT_C64, n));
}

TEST_EACH(impulse_shift_and_linearity, COUNT(identity_lengths))
{
    const int64_t n = identity_lengths[_i], delay = 5;
    const number weight = 0.5 - 2 * I;
    number *x = packed(WEFT_C64, WEFT_SHAPE(n))->values,
           *y = packed(WEFT_C64, WEFT_SHAPE(n))->values;
    number *big_x = spectrum_of(x, n), *big_y = spectrum_of(y, n);
    number *signal = case_numbers(t, n), *expected = case_numbers(t, n);

    signal[delay] = 1;
    for (int64_t k = 0; k < n; k++)
        expected[k] = cexpl(-2 * PI * I * k * delay / n);
    assert_same_spectrum(signal, expected, n);

    for (int64_t k = 0; k < n; k++) {
        signal[(k + delay) % n] = x[k];
        expected[k] *= big_x[k];
    }
    assert_same_spectrum(signal, expected, n);

    for (int64_t k = 0; k < n; k++) {
        signal[k] = x[k] + weight * y[k];
        expected[k] = big_x[k] + weight * big_y[k];
    }
    assert_same_spectrum(signal, expected, n);
}

TEST_EACH(parseval_and_round_trips, COUNT(identity_lengths))
{
    const int64_t n = identity_lengths[_i];
    const long double gains[] = {
        [WEFT_NORM_BACKWARD] = n, [WEFT_NORM_ORTHO] = 1, [WEFT_NORM_FORWARD] = 1.0L / n};
    for (int norm = 0; norm < COUNT(gains); norm++) {
        sample *s = packed(WEFT_C64, WEFT_SHAPE(n));
        OK(weft_fft(ctx, s->array, s->array, &(weft_fft_options){.norm = norm}));
        ck_assert_ldouble_eq_tol(energy_of(sample_read(t, s), n) / energy_of(s->values, n) /
                                     gains[norm],
                                 1, 2 * fft_tolerance(WEFT_C64, n));
        OK(weft_fft(ctx, s->array, s->array, &(weft_fft_options){.inverse = 1, .norm = norm}));
        expect_norm(t, s, s->values, 2 * fft_tolerance(WEFT_C64, n));
    }
}

/* ---- Views */

TEST(a_real_array_transforms_in_its_own_spectrum)
{
    sample *in = packed(WEFT_F32, WEFT_SHAPE(9, 512)), *both = packed(WEFT_C64, WEFT_SHAPE(9, 257));
    weft_array samples = weft_slice(weft_reinterpret(both->array, WEFT_F32), 1, 0, 512, 1);
    OK(weft_copy(ctx, in->array, samples));
    OK(weft_fft(ctx, samples, both->array, &rows));
    expect_norm(t, both, fourier_oracle(t, in->values, WEFT_SHAPE(9, 512), true, false, &rows),
                fft_tolerance(WEFT_C64, 512));
    OK(weft_fft(ctx, both->array, samples, &rows));
    ck_assert_int_eq(counter(WEFT_SCRATCH_PEAK), 0);
    OK(weft_copy(ctx, samples, in->array));
    expect_norm(t, in, in->values, 2 * fft_tolerance(WEFT_C64, 512));
}

TEST(overlapping_and_broadcast_inputs_are_read_first)
{
    const int64_t n = 256;
    sample *s = packed(WEFT_C64, WEFT_SHAPE(3, n));
    number *expected = case_numbers(t, 3 * n);
    number *line = fourier_oracle(t, s->values + n, WEFT_SHAPE(n), false, false, &rows);
    for (int64_t i = 0; i < 3 * n; i++)
        expected[i] = line[i % n];
    OK(weft_fft(ctx, weft_index(s->array, 0, 1), s->array, &rows));
    expect_norm(t, s, expected, fft_tolerance(WEFT_C64, n));
}

TEST(the_highest_rank)
{
    expect_transform(
        t, &(fft_case){.dtype = WEFT_C64,
                       .shape = WEFT_SHAPE(2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3),
                       .options = rows,
                       .in = LAYOUT_FORTRAN});
}

TEST(dtypes_are_promoted)
{
    sample *in = packed(WEFT_U8, WEFT_SHAPE(9, 512)), *out = packed(WEFT_C64, WEFT_SHAPE(9, 257));
    OK(weft_fft(ctx, in->array, out->array, &rows));
    expect_norm(t, out, fourier_oracle(t, in->values, WEFT_SHAPE(9, 512), true, false, &rows),
                fft_tolerance(WEFT_C64, 512));
}

/* ---- Helpers */

TEST(frequencies_and_shifts)
{
    sample *odd = packed(WEFT_F32, WEFT_SHAPE(5)), *even = packed(WEFT_F32, WEFT_SHAPE(4));
    OK(weft_fftfreq(ctx, 5, 0.2, odd->array));
    expect_values(t, odd, (number[]){0, 1, 2, -2, -1}, 0);
    OK(weft_fftshift(ctx, odd->array, odd->array, NULL));
    expect_values(t, odd, (number[]){-2, -1, 0, 1, 2}, 0);
    OK(weft_fftshift(ctx, odd->array, odd->array, &rows_back));
    expect_values(t, odd, (number[]){0, 1, 2, -2, -1}, 0);
    OK(weft_fftfreq(ctx, 4, 0.5, even->array));
    expect_values(t, even, (number[]){0, 0.5, -1, -0.5}, 0);
    OK(weft_rfftfreq(ctx, 6, 1.0 / 3, even->array));
    expect_values(t, even, (number[]){0, 0.5, 1, 1.5}, 0);
}

static bool is_fast(int64_t length)
{
    for (int factor = 2; factor <= 7; factor++)
        while (length % factor == 0)
            length /= factor;
    return length == 1;
}

TEST(next_fast_lengths)
{
    for (int64_t length = 1; length < 3000; length++)
        for (int real = 0; real <= 1; real++) {
            int64_t expected = length;
            while (!is_fast(expected) || (real && expected % 2))
                expected++;
            ck_assert_int_eq(weft_next_fast_len(length, real), expected);
        }
    ck_assert_int_eq(weft_next_fast_len(INT64_C(1) << 60, 0), INT64_C(1) << 60);
    ck_assert_int_eq(weft_next_fast_len(INT64_MAX, 0), -1);
    ck_assert_int_eq(weft_next_fast_len(-1, 0), -1);
}

/* ---- Memory and threads */

/* The scratch of a call after the first, which must allocate, build and upload nothing. */
static int64_t steady_scratch(weft_array in, weft_array out, const weft_fft_options *options)
{
    OK(weft_fft(ctx, in, out, options));
    int64_t before =
        counter(WEFT_ALLOCATIONS) + counter(WEFT_KERNELS_BUILT) + counter(WEFT_BYTES_UPLOADED);
    OK(weft_fft(ctx, in, out, options));
    int64_t scratch = counter(WEFT_SCRATCH_PEAK);
    ck_assert_int_eq(counter(WEFT_ALLOCATIONS) + counter(WEFT_KERNELS_BUILT) +
                         counter(WEFT_BYTES_UPLOADED),
                     before);
    return scratch;
}

TEST_IF(scratch_is_one_copy_at_most, uses_own_kernels())
{
    const int64_t n = 20480, bytes = 2 * (n + 1) * 8;
    weft_array a = packed(WEFT_C64, WEFT_SHAPE(2, n))->array,
               b = packed(WEFT_C64, WEFT_SHAPE(2, n))->array;
    weft_array real = packed(WEFT_F32, WEFT_SHAPE(2, 2 * n))->array;
    weft_array half = packed(WEFT_C64, WEFT_SHAPE(2, n + 1))->array;
    ck_assert_int_eq(steady_scratch(a, b, &rows), 0);
    ck_assert_int_le(steady_scratch(a, a, &rows), bytes);
    ck_assert_int_eq(steady_scratch(real, half, &rows), 0);
    ck_assert_int_le(steady_scratch(half, real, &rows), bytes);
    ck_assert_int_le(steady_scratch(half, real, NULL), bytes);

    /* Bluestein's method pads a line to twice its length, and then by a seventh at most. */
    weft_array prime = packed(WEFT_C64, WEFT_SHAPE(1, 8209))->array;
    ck_assert_int_le(steady_scratch(prime, prime, &rows), 8209 * 8 * 16 / 7);
}

TEST_IF(a_scratch_limit_splits_the_batch, uses_own_kernels())
{
    const int64_t n = 20480;
    sample *s = packed(WEFT_C64, WEFT_SHAPE(4, n));
    int64_t limit = counter(WEFT_SCRATCH_LIMIT);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, 8 * n - 1));
    weft_status too_little = weft_fft(ctx, s->array, s->array, &rows);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, 2 * 8 * n));
    weft_status enough = weft_fft(ctx, s->array, s->array, &rows);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, limit));
    ck_assert_int_eq(too_little, WEFT_ERROR_MEMORY);
    OK(enough);
    expect_norm(t, s, fourier_oracle(t, s->values, WEFT_SHAPE(4, n), false, false, &rows),
                fft_tolerance(WEFT_C64, n));
}

/* The short axis goes first and takes no scratch. The long one takes more than it may. */
TEST_IF(running_out_of_memory_leaves_the_output_alone, uses_own_kernels())
{
    const int64_t n = 20480;
    sample *in = packed(WEFT_F32, WEFT_SHAPE(n, 2)), *out = packed(WEFT_C64, WEFT_SHAPE(n, 2));
    int64_t limit = counter(WEFT_SCRATCH_LIMIT);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, n));
    weft_status fourier = weft_fft(ctx, in->array, out->array, NULL);
    weft_status cosine =
        weft_dct(ctx, 2, in->array, in->array, &(weft_fft_options){.count = 2, .axes = {1, 0}});
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, limit));
    ck_assert_int_eq(fourier, WEFT_ERROR_MEMORY);
    ck_assert_int_eq(cosine, WEFT_ERROR_MEMORY);
    expect_values(t, out, out->values, 0);
    expect_values(t, in, in->values, 0);
}

/* The CPU cuts each into a matrix, whose sides here do not all fill whole vectors. */
TEST_EACH(single_lines_in_any_layout, on_cpu() ? 7 : 0)
{
    static const int lengths[] = {64, 81, 128, 198, 323, 1000, 1024};
    for (fft_form form = C2C; form <= C2R; form++)
        for (int i = 0; i < 4; i++)
            expect_transform(t, &(fft_case){.form = form,
                                            .dtype = i % 2 ? WEFT_C128 : WEFT_C64,
                                            .shape = WEFT_SHAPE(1 + i % 3, lengths[_i]),
                                            .options = {.inverse = i > 1, .count = 1, .axes = {1}},
                                            .in = i == 1 ? LAYOUT_STRIDED : LAYOUT_OFFSET,
                                            .out = i == 2 ? LAYOUT_REVERSED : LAYOUT_PADDED});
}

static void *transform_in_own_context(void *argument)
{
    test_case *own = argument;
    if (case_begin(own, "thread")) {
        if (expect_ok(own, weft_open(NULL, &own->ctx)))
            expect_transform(
                own, &(fft_case){.dtype = WEFT_C64, .shape = WEFT_SHAPE(9, 256), .options = rows});
        case_end(own);
    }
    weft_close(own->ctx);
    return NULL;
}

TEST(threads_make_plans_at_once)
{
    pthread_t threads[4];
    test_case *cases = case_memory(t, COUNT(threads) * sizeof *cases);
    for (int i = 0; i < COUNT(threads); i++) {
        cases[i] = (test_case){.device = t->device, .quiet = true};
        ck_assert_int_eq(pthread_create(&threads[i], NULL, transform_in_own_context, &cases[i]), 0);
    }
    for (int i = 0; i < COUNT(threads); i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < COUNT(threads); i++)
        ck_assert_int_eq(cases[i].passed, 1);
}

/* A device would spend its time on building kernels. */
TEST_IF(many_lengths_take_bounded_memory, on_cpu())
{
    weft_context *cpu;
    OK(weft_open("cpu", &cpu));
    weft_array data =
        weft_host(case_memory(t, 2000 * sizeof(float complex)), WEFT_C64, WEFT_SHAPE(2000));
    int64_t held = 0;
    for (int n = 2000; n > 0; n--)
        OK(weft_fft(cpu, weft_slice(data, 0, 0, n, 1), weft_slice(data, 0, 0, n, 1), NULL));
    OK(weft_get(cpu, WEFT_BYTES_IN_USE, &held));
    weft_close(cpu);
    /* The tables of all these lengths would take over 16 MB, and those of the latest ones take 1.
     */
    ck_assert_int_lt(held, 4 << 20);
}
