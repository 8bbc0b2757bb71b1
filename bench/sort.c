/* Sorts, compaction and the segmented scan against CUB, and the CPU's sort against qsort. */
#include "config.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/harness.h"
#include "bench/sort.h"

typedef struct {
    bench *b;
    weft_array in, out, second, second_out;
    cub_call *peer;
    cub_job cub;
} job;

#ifdef HAVE_CUDA
#define CUB(call) (call)

static void run_cub(void *argument)
{
    job *j = argument;
    cuda_must(j->peer(&j->cub), "CUB");
}

static void compare_with_cub(job *j, weft_array second, double seconds)
{
    if (!j->b->nvidia)
        return;
    int64_t bytes = weft_size(j->in) * weft_dtype_size(j->in.dtype);
    j->cub = (cub_job){.in = cuda_copy_of(j->b, j->in),
                       .out = cuda_memory(j->b, bytes),
                       .second = second.rank ? cuda_copy_of(j->b, second) : NULL,
                       .second_out = cuda_memory(j->b, bytes),
                       .count = (int)weft_size(j->in),
                       .rows = (int)j->in.shape[0]};
    run_cub(j);
    j->cub.workspace = cuda_memory(j->b, (int64_t)j->cub.bytes);
    report(j->b, seconds, "CUB", time_cuda(run_cub, j));
}
#else
#define CUB(call) NULL
#define compare_with_cub(j, second, seconds) ((void)(second))
#endif

static weft_array random_array(bench *b, weft_dtype dtype, weft_shape shape, uint64_t seed)
{
    weft_array a = case_array(b, dtype, shape);
    must(weft_random(b->ctx, seed, a, NULL));
    return a;
}

static int64_t value_of(bench *b, weft_array scalar)
{
    int64_t value = 0;
    must(weft_copy(b->ctx, scalar, weft_host(&value, WEFT_I64, WEFT_SCALAR)));
    return value;
}

/* ---- Sorts */

static void run_sort(void *argument)
{
    const job *j = argument;
    must(j->second.rank
             ? weft_sort_by_key(j->b->ctx, j->in, j->second, -1, j->out, j->second_out, NULL)
             : weft_sort(j->b->ctx, j->in, -1, j->out, NULL));
}

/* The places where the output decreases, its values (the keys' numbers) are unstable or name
 * another key, or its sum is not the input's. The doubles are positive, so their bits sort alike.
 */
static double count_mistakes(void *argument)
{
    const job *j = argument;
    const void *in = case_download(j->b, j->in);
    const void *out = case_download(j->b, j->out);
    const uint32_t *values = j->second.rank ? case_download(j->b, j->second_out) : NULL;
    bool wide = j->in.dtype == WEFT_F64;
    int64_t mistakes = 0;
    uint64_t balance = 0;
    uint64_t before = 0;
    for (int64_t i = 0, size = weft_size(j->in), column = 0; i < size; i++) {
        uint64_t key = wide ? ((const uint64_t *)out)[i] : ((const uint32_t *)out)[i];
        balance += key - (wide ? ((const uint64_t *)in)[i] : ((const uint32_t *)in)[i]);
        if (column > 0)
            mistakes += key < before || (values && key == before && values[i] <= values[i - 1]);
        if (values && i % 61 == 0)
            mistakes += values[i] >= size || ((const uint32_t *)in)[values[i]] != key;
        before = key;
        column = column + 1 == j->in.shape[1] ? 0 : column + 1;
    }
    return (double)(mistakes + (balance != 0));
}

static int compare_u32(const void *a, const void *b)
{
    uint32_t x = *(const uint32_t *)a;
    uint32_t y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

static void run_qsort(void *argument)
{
    const job *j = argument;
    size_t length = (size_t)j->in.shape[1];
    uint32_t *keys = memcpy(j->cub.out, j->cub.in, 4 * (size_t)weft_size(j->in));
    for (int64_t row = 0; row < j->in.shape[0]; row++)
        qsort(keys + row * length, length, sizeof *keys, compare_u32);
}

static void wait_for_nothing(void *argument)
{
    (void)argument;
}

typedef enum { KEYS, PAIRS, SMALL_KEYS, DOUBLES } sort_kind;

static void measure_sort(bench *b, sort_kind kind, int bits, int length_bits)
{
    static const char *const names[] = {"u32", "u32 with values", "u32 under 256", "f64"};
    bits = b->small && bits > 22 ? 22 : bits;
    length_bits = length_bits < bits ? length_bits : bits;
    if (!case_begin(b, "sort %s, 2^%d x 2^%d", names[kind], bits - length_bits, length_bits))
        return;
    weft_shape shape = WEFT_SHAPE(1 << (bits - length_bits), 1 << length_bits);
    weft_dtype dtype = kind == DOUBLES ? WEFT_F64 : WEFT_U32;
    job j = {b, random_array(b, dtype, shape, 1), case_array(b, dtype, shape),
             .peer = CUB(kind == PAIRS        ? cub_sort_pairs
                         : kind == DOUBLES    ? cub_sort_doubles
                         : length_bits < bits ? cub_sort_rows
                                              : cub_sort_keys)};
    if (kind == SMALL_KEYS)
        must(weft_copy(b->ctx, random_array(b, WEFT_U8, shape, 2), j.in));
    if (kind == PAIRS) {
        j.second = case_array(b, WEFT_U32, shape);
        j.second_out = case_array(b, WEFT_U32, shape);
        must(weft_arange(b->ctx, weft_int(0), weft_int(1), j.second, NULL));
    }
    weft_array second = j.second;
    if (length_bits < bits) {
        second = case_array(b, WEFT_I32, WEFT_SHAPE(shape.dims[0] + 1));
        must(weft_arange(b->ctx, weft_int(0), weft_int(shape.dims[1]), second, NULL));
    }
    double seconds = time_weft(b, run_sort, NULL, &j);
    double bytes = (double)(weft_size(j.in) * weft_dtype_size(dtype)) * (kind == PAIRS ? 2 : 1);
    int64_t scratch = 0;
    run_sort(&j);
    must(weft_get(b->ctx, WEFT_SCRATCH_PEAK, &scratch));
    compare_with_cub(&j, second, seconds);
    if (b->peers && kind == KEYS && !b->device.is_gpu) {
        j.cub = (cub_job){.in = case_download(b, j.in), .out = case_memory(b, (int64_t)bytes)};
        report(b, seconds, "qsort", median_seconds(run_qsort, &j, wait_for_nothing, NULL));
    }
    report_bandwidth(b, seconds, 2 * bytes);
    report_error(b, "scratch, in copies of the data", (double)scratch / bytes, 1.6);
    report_error(b, "mistakes", count_mistakes(&j), 0);
    case_end(b);
}

static void run_median(void *argument)
{
    const job *j = argument;
    must(weft_kth(j->b->ctx, j->in, 0, j->in.shape[0] / 2, j->out, NULL));
}

static void measure_median(bench *b, int bits)
{
    if (!case_begin(b, "median u32 2^%d", bits))
        return;
    job j = {b, random_array(b, WEFT_U32, WEFT_SHAPE(1 << bits), 1),
             .out = case_array(b, WEFT_U32, WEFT_SCALAR)};
    report_bandwidth(b, time_weft(b, run_median, NULL, &j), 4.0 * (1 << bits));
    must(weft_sort(b->ctx, j.in, 0, j.in, NULL));
    report_error(b, "mistakes",
                 value_of(b, j.out) != value_of(b, weft_index(j.in, 0, 1 << (bits - 1))), 0);
    case_end(b);
}

/* ---- With flags */

static void run_compact(void *argument)
{
    const job *j = argument;
    must(weft_compact(j->b->ctx, j->in, j->second, j->out, j->second_out, NULL));
}

static void run_segmented_scan(void *argument)
{
    const job *j = argument;
    must(weft_scan(j->b->ctx, j->in, 0, j->out, &(weft_scan_options){.segments = &j->second}));
}

/* Random f32 elements, of which `share` in 256 have their flag set. */
static job flagged_job(bench *b, int bits, int share)
{
    weft_shape shape = WEFT_SHAPE(1 << bits);
    uint8_t table[256] = {0};
    memset(table, 1, (size_t)share);
    job j = {b, random_array(b, WEFT_F32, shape, 1), case_array(b, WEFT_F32, shape),
             random_array(b, WEFT_U8, shape, 2),
             .second_out = case_array(b, WEFT_I64, WEFT_SCALAR)};
    must(weft_gather(b->ctx, weft_host(table, WEFT_U8, WEFT_SHAPE(256)), j.second, 0, j.second,
                     NULL));
    return j;
}

enum { CHECKED = 1 << 22 }; /* elements at the end of the input */

static const void *download_end(bench *b, weft_array a, int64_t end)
{
    return case_download(b, weft_slice(a, 0, end > CHECKED ? end - CHECKED : 0, end, 1));
}

static void measure_compaction(bench *b, int bits, int share)
{
    if (!case_begin(b, "compact f32 2^%d, keeping %d in 256", bits, share))
        return;
    job j = flagged_job(b, bits, share);
    j.peer = CUB(cub_compact);
    double seconds = time_weft(b, run_compact, NULL, &j);
    int64_t count = value_of(b, j.second_out);
    compare_with_cub(&j, j.second, seconds);
    report_bandwidth(b, seconds, 5.0 * (1 << bits) + 4.0 * (double)count);
    const float *in = download_end(b, j.in, 1 << bits);
    const uint8_t *flags = download_end(b, j.second, 1 << bits);
    const float *out = download_end(b, j.out, count);
    int mistakes = 0;
    for (int64_t i = CHECKED - 1, left = count < CHECKED ? count : CHECKED; i >= 0; i--)
        if (flags[i])
            mistakes += left == 0 || out[--left] != in[i];
    report_error(b, "mistakes", mistakes, 0);
    case_end(b);
}

/* CUB takes the segments as keys, here of one byte as the flags are. */
static void measure_segmented_scan(bench *b, int bits)
{
    if (!case_begin(b, "segmented scan f32 2^%d, segments of about 256", bits))
        return;
    job j = flagged_job(b, bits, 1);
    j.peer = CUB(cub_scan_by_key);
    double seconds = time_weft(b, run_segmented_scan, NULL, &j);
    weft_array keys = case_array(b, WEFT_U8, WEFT_SHAPE(1 << bits));
    must(weft_scan(b->ctx, j.second, 0, keys, NULL));
    compare_with_cub(&j, keys, seconds);
    report_bandwidth(b, seconds, 9.0 * (1 << bits));
    const float *in = download_end(b, j.in, 1 << bits);
    const uint8_t *flags = download_end(b, j.second, 1 << bits);
    const float *out = download_end(b, j.out, 1 << bits);
    double sum = out[0];
    double error = 0;
    for (int64_t i = 1; i < CHECKED; i++) {
        sum = (flags[i] ? 0 : sum) + in[i];
        double miss = fabs(out[i] - sum) / (sum + 1);
        error = miss <= error ? error : miss;
    }
    report_error(b, "against sums in double", error, 1e-5);
    case_end(b);
}

void run_benchmarks(bench *b)
{
    int bits = b->small ? 24 : 28;
    measure_sort(b, KEYS, 26, 26);
    measure_sort(b, PAIRS, 26, 26);
    measure_compaction(b, bits, 128);
    measure_segmented_scan(b, bits);
    measure_compaction(b, bits, 4);
    measure_sort(b, SMALL_KEYS, 26, 26);
    measure_sort(b, DOUBLES, 26, 26);
    measure_sort(b, KEYS, 20, 20);
    measure_sort(b, KEYS, 26, 14);
    measure_sort(b, KEYS, 26, 10);
    measure_sort(b, KEYS, 26, 5);
    measure_median(b, bits - 2);
}
