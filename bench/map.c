/* Users' maps, reductions and scans, against a plain copy. */
#include <math.h>
#include <stddef.h>

#include "bench/harness.h"

enum { SAMPLE = 1 << 16 };

typedef struct {
    bench *b;
    const char *code;
    int count;
    weft_arg args[4];
    weft_fold fold;
} job;

static void run_map(void *argument)
{
    const job *j = argument;
    must(weft_map(j->b->ctx, j->code, j->count, j->args, NULL));
}

static void run_reduce(void *argument)
{
    const job *j = argument;
    must(weft_map_reduce(j->b->ctx, j->code, j->count, j->args,
                         &(weft_map_reduce_options){.fold = j->fold}));
}

static void run_scan(void *argument)
{
    const job *j = argument;
    must(weft_map_scan(j->b->ctx, j->code, j->count, j->args, 0,
                       &(weft_map_scan_options){.fold = j->fold}));
}

static double *in_double(bench *b, weft_array a)
{
    double *values = case_memory(b, weft_size(a) * (int64_t)sizeof *values);
    must(weft_copy(b->ctx, a, weft_host(values, WEFT_F64, weft_shape_of(a))));
    return values;
}

static double *last_values(bench *b, weft_array a)
{
    return in_double(b, weft_slice(a, 0, -SAMPLE, WEFT_END, 1));
}

static int bits_of(const bench *b)
{
    return b->small ? 22 : 28;
}

static weft_array random_vector(bench *b, weft_dtype dtype, int offset)
{
    return weft_slice(case_random(b, dtype, WEFT_SHAPE(INT64_C(1) << bits_of(b))), 0, offset,
                      WEFT_END, 1);
}

static void measure_axpy(bench *b, weft_dtype dtype, int offset)
{
    if (!case_begin(b, "map a*x + y %s 2^%d%s", weft_dtype_name(dtype), bits_of(b),
                    offset ? ", unaligned" : ""))
        return;
    weft_array x = random_vector(b, dtype, offset);
    weft_array y = random_vector(b, dtype, offset);
    job j = {b,
             .code = "y = a * x + y;",
             3,
             {WEFT_IN("a", weft_real(0.5)), WEFT_IN("x", x), WEFT_OUT("y", y)}};
    double *expected = last_values(b, y);
    const double *xs = last_values(b, x);
    for (int i = 0; i < SAMPLE; i++)
        expected[i] += 0.5 * xs[i];
    run_map(&j);
    double error = relative_error(last_values(b, y), expected, WEFT_F64, SAMPLE);
    report_bandwidth(b, time_weft(b, run_map, NULL, &j),
                     3.0 * (double)(weft_size(x) * weft_dtype_size(dtype)));
    report_error(b, "against double", error, 1e-7);
    case_end(b);
}

static void measure_distance(bench *b, weft_dtype dtype)
{
    if (!case_begin(b, "map-reduce (x - y)^2 %s 2^%d", weft_dtype_name(dtype), bits_of(b)))
        return;
    weft_array x = random_vector(b, dtype, 0);
    weft_array y = random_vector(b, dtype, 0);
    weft_array s = case_array(b, dtype, WEFT_SCALAR);
    job j = {b,
             .code = "s = (x - y) * (x - y);",
             3,
             {WEFT_IN("x", x), WEFT_IN("y", y), WEFT_OUT("s", s)}};
    report_bandwidth(b, time_weft(b, run_reduce, NULL, &j),
                     2.0 * (double)(weft_size(x) * weft_dtype_size(dtype)));
    double fused = *in_double(b, s);
    must(weft_map(b->ctx, "y = (x - y) * (x - y);", 2,
                  (weft_arg[]){WEFT_IN("x", x), WEFT_OUT("y", y)}, NULL));
    must(weft_reduce(b->ctx, y, s, NULL));
    report_error(b, "against weft_reduce", fabs(fused / *in_double(b, s) - 1), 1e-5);
    case_end(b);
}

static void measure_extremes(bench *b)
{
    if (!case_begin(b, "map-reduce min and max f32 2^%d", bits_of(b)))
        return;
    weft_array x = random_vector(b, WEFT_F32, 0);
    weft_array ends = case_array(b, WEFT_F32, WEFT_SHAPE(2));
    job j = {b,
             .code = "low = high = x;",
             3,
             {WEFT_IN("x", x), WEFT_OUT("low", weft_index(ends, 0, 0)),
              WEFT_OUT("high", weft_index(ends, 0, 1))},
             {.combine =
                  "left.low = fmin(left.low, right.low); left.high = fmax(left.high, right.high);",
              "low = INFINITY; high = -INFINITY;"}};
    report_bandwidth(b, time_weft(b, run_reduce, NULL, &j), 4.0 * (double)weft_size(x));
    const double *fused = in_double(b, ends);
    must(weft_reduce(b->ctx, x, weft_index(ends, 0, 0), &(weft_reduce_options){.op = WEFT_OP_MIN}));
    must(weft_reduce(b->ctx, x, weft_index(ends, 0, 1), &(weft_reduce_options){.op = WEFT_OP_MAX}));
    report_error(b, "against weft_reduce", relative_error(fused, in_double(b, ends), WEFT_F64, 2),
                 0);
    case_end(b);
}

static void measure_recurrence(bench *b)
{
    if (!case_begin(b, "map-scan y = a*y + x f32 2^%d", bits_of(b)))
        return;
    weft_array x = random_vector(b, WEFT_F32, 0);
    weft_array y = case_array(b, WEFT_F32, weft_shape_of(x));
    job j = {b,
             .code = "gain = a; y = x;",
             4,
             {WEFT_IN("a", weft_real(0.5)), WEFT_IN("x", x), WEFT_OUT("y", y),
              WEFT_OUT("gain", weft_real(0))},
             {.combine = "left.y = left.y * right.gain + right.y; left.gain *= right.gain;",
              "gain = 1;"}};
    report_bandwidth(b, time_weft(b, run_scan, NULL, &j), 8.0 * (double)weft_size(x));
    const double *ys = last_values(b, y);
    double *expected = last_values(b, x);
    expected[0] = ys[0];
    for (int i = 1; i < SAMPLE; i++)
        expected[i] += 0.5 * expected[i - 1];
    report_error(b, "against double", relative_error(ys, expected, WEFT_F64, SAMPLE), 1e-6);
    case_end(b);
}

void run_benchmarks(bench *b)
{
    measure_axpy(b, WEFT_F32, 0);
    measure_axpy(b, WEFT_F64, 0);
    measure_axpy(b, WEFT_F32, 1);
    measure_distance(b, WEFT_F32);
    measure_distance(b, WEFT_F64);
    measure_extremes(b);
    measure_recurrence(b);
}
