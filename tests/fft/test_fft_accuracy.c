/* Errors against FFTW in long double, which must stay within 3 times FFTW's own in the same
 * precision. The CPU backend takes every short length; a device, which builds kernels for each,
 * takes a spread. */
#include <fftw3.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/harness.h"
#include "tools/check/fft_case.h"

/* With this many points in a batch, an error's norm varies by a few per cent between inputs. */
enum { LEAST_POINTS = 2048, SHORT_LENGTHS = 512 };

typedef struct {
    fft_form form;
    weft_dtype dtype;
    int length, type;
} experiment;

typedef struct {
    experiment of;
    int lines, in_length, out_length;
    bool real_in, real_out;
} batch;

static fftw_r2r_kind r2r_kind(experiment e)
{
    static const fftw_r2r_kind kinds[2][4] = {
        {FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11},
        {FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11}};
    return kinds[e.form == DST][e.type - 1];
}

/* FFTW names its functions by precision, so only a macro can serve all three. */
#define LAYOUT 1, &b.of.length, b.lines, in, NULL, 1, b.in_length, out, NULL, 1, b.out_length
#define RUN_FFTW(x)                                                                                \
    x##_plan plan = b.of.form == C2C   ? x##_plan_many_dft(LAYOUT, FFTW_FORWARD, FFTW_ESTIMATE)    \
                    : b.of.form == R2C ? x##_plan_many_dft_r2c(LAYOUT, FFTW_ESTIMATE)              \
                    : b.of.form == C2R ? x##_plan_many_dft_c2r(LAYOUT, FFTW_ESTIMATE)              \
                                       : x##_plan_many_r2r(LAYOUT, &kind, FFTW_ESTIMATE);          \
    x##_execute(plan);                                                                             \
    x##_destroy_plan(plan)

/* Arrays of parts, each of `bytes` bytes. */
static void run_fftw(batch b, size_t bytes, void *in, void *out)
{
    fftw_r2r_kind kind = b.of.type ? r2r_kind(b.of) : FFTW_R2HC;
    if (bytes == sizeof(float)) {
        RUN_FFTW(fftwf);
    } else if (bytes == sizeof(double)) {
        RUN_FFTW(fftw);
    } else {
        RUN_FFTW(fftwl);
    }
}

static long double part_at(const void *parts, size_t bytes, size_t i)
{
    return bytes == sizeof(float) ? ((const float *)parts)[i] : ((const double *)parts)[i];
}

static double error_of(const void *parts, size_t bytes, const long double *exact, size_t count)
{
    long double error = 0, size = 0;
    for (size_t i = 0; i < count; i++) {
        long double difference = part_at(parts, bytes, i) - exact[i];
        error += difference * difference;
        size += exact[i] * exact[i];
    }
    return (double)sqrtl(error / size);
}

static void run_weft(batch b, void *in, void *out)
{
    weft_dtype real = parts_dtype(b.of.dtype);
    weft_array from =
        weft_host(in, b.real_in ? real : b.of.dtype, WEFT_SHAPE(b.lines, b.in_length));
    weft_array to =
        weft_host(out, b.real_out ? real : b.of.dtype, WEFT_SHAPE(b.lines, b.out_length));
    weft_fft_options unscaled = {
        .count = 1, .axes = {1}, .norm = b.of.form == C2R ? WEFT_NORM_FORWARD : 0};
    if (b.of.type)
        OK((b.of.form == DST ? weft_dst : weft_dct)(ctx, b.of.type, from, to, &unscaled));
    else
        OK(weft_fft(ctx, from, to, &unscaled));
}

static void compare(experiment e)
{
    batch b = {.of = e,
               .lines = (LEAST_POINTS + e.length - 1) / e.length,
               .in_length = e.form == C2R ? e.length / 2 + 1 : e.length,
               .out_length = e.form == R2C ? e.length / 2 + 1 : e.length,
               .real_in = e.form != C2C && e.form != C2R,
               .real_out = e.form != C2C && e.form != R2C};
    size_t bytes = (size_t)weft_dtype_size(e.dtype) / 2;
    size_t in_parts = (size_t)b.lines * (size_t)b.in_length * (b.real_in ? 1 : 2);
    size_t out_parts = (size_t)b.lines * (size_t)b.out_length * (b.real_out ? 1 : 2);
    long double *wide = calloc(2 * (in_parts + out_parts), sizeof *wide);
    ck_assert_ptr_nonnull(wide);
    long double *exact = wide + in_parts;
    void *in = exact + out_parts, *out = exact + out_parts + in_parts;

    /* Values of many sizes, so that their sums round too. */
    for (size_t i = 0; i < in_parts; i++) {
        double value = case_uniform(t) * case_uniform(t);
        if (bytes == sizeof(float))
            wide[i] = ((float *)in)[i] = (float)value;
        else
            wide[i] = ((double *)in)[i] = value;
    }
    run_fftw(b, sizeof *wide, wide, exact);
    run_weft(b, in, out);
    double ours = error_of(out, bytes, exact, out_parts);
    run_fftw(b, bytes, in, out);
    double theirs = error_of(out, bytes, exact, out_parts);
    free(wide);
    static const char *const forms[] = {"complex", "from real", "to real", "DCT", "DST"};
    expect(t, ours <= 3 * theirs, "%s (type %d) %s of length %d: error %.3g, and FFTW's %.3g",
           forms[e.form], e.type, weft_dtype_name(e.dtype), e.length, ours, theirs);
}

static void compare_all_forms(int length)
{
    for (fft_form form = C2C; form <= C2R; form++) {
        compare((experiment){form, WEFT_C64, length, 0});
        compare((experiment){form, WEFT_C128, length, 0});
    }
}

TEST_EACH(every_short_length, on_cpu() ? SHORT_LENGTHS : 0)
{
    compare_all_forms(1 + _i);
}

TEST_EACH(long_lengths, on_cpu() ? 10 : 0)
{
    static const int lengths[] = {1009,  4096,      8191,   30030,    59049,
                                  65537, 67 * 1009, 100000, 3 * 16411};
    if (_i < COUNT(lengths)) {
        compare_all_forms(lengths[_i]);
        return;
    }
    for (int length = 1 << 20; length <= (1 << 20) + 7; length += 7) {
        compare((experiment){C2C, WEFT_C64, length, 0});
        compare((experiment){C2C, WEFT_C128, length, 0});
    }
}

TEST_EACH(cosines_and_sines, on_cpu() ? 10 : 0)
{
    static const int lengths[] = {2, 3, 8, 15, 37, 64, 100, 129, 1009, 20000};
    for (int type = 1; type <= 4; type++) {
        compare((experiment){DCT, type % 2 ? WEFT_C64 : WEFT_C128, lengths[_i], type});
        compare((experiment){DST, type % 2 ? WEFT_C128 : WEFT_C64, lengths[_i], type});
    }
}

static const experiment spread[] = {
    {C2C, WEFT_C64, 256, 0},     {C2C, WEFT_C64, 1000, 0},     {C2C, WEFT_C128, 630, 0},
    {C2C, WEFT_C128, 143, 0},    {C2C, WEFT_C64, 17, 0},       {C2C, WEFT_C128, 19 * 23, 0},
    {C2C, WEFT_C64, 29 * 31, 0}, {C2C, WEFT_C64, 1009, 0},     {C2C, WEFT_C64, 134, 0},
    {R2C, WEFT_C64, 512, 0},     {C2R, WEFT_C64, 512, 0},      {R2C, WEFT_C64, 105, 0},
    {C2R, WEFT_C64, 105, 0},     {C2C, WEFT_C128, 1 << 20, 0}, {C2C, WEFT_C64, (1 << 20) + 7, 0},
};

TEST_EACH(a_spread_of_lengths, on_cpu() ? 0 : COUNT(spread))
{
    compare(spread[_i]);
}
