#include "config.h"

#include "bench/harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_WORDS = 256, SAMPLES = 15 };

typedef struct holding {
    struct holding *next;
    weft_array array;
    void *memory;
    void (*release)(void *memory);
} holding;

static struct {
    const char *filters[MAX_WORDS], *tunings[MAX_WORDS];
    int filter_count, tuning_count;
    char name[200];
    holding *holdings;
    uint64_t seed;
    bool failed;
} run_state;

void must(weft_status status)
{
    if (status != WEFT_OK) {
        fprintf(stderr, "%s: %s\n", run_state.name, weft_last_error());
        exit(EXIT_FAILURE);
    }
}

/* ---- Cases and their memory */

bool case_begin(bench *b, const char *format, ...)
{
    (void)b;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run_state.name, sizeof run_state.name, format, arguments);
    va_end(arguments);
    bool wanted = run_state.filter_count == 0;
    for (int i = 0; i < run_state.filter_count; i++)
        wanted |= strstr(run_state.name, run_state.filters[i]) != NULL;
    return wanted;
}

void case_end(bench *b)
{
    must(weft_sync(b->ctx));
    while (run_state.holdings) {
        holding *h = run_state.holdings;
        run_state.holdings = h->next;
        must(weft_free(b->ctx, h->array));
        if (h->release)
            h->release(h->memory);
        free(h);
    }
}

static void *allocated(size_t bytes)
{
    void *memory = NULL;
    if (posix_memalign(&memory, 64, bytes + 1) != 0) {
        fprintf(stderr, "%s: the host is out of memory\n", run_state.name);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *case_holds(void *memory, void (*release)(void *memory))
{
    holding *h = allocated(sizeof *h);
    *h = (holding){.next = run_state.holdings, .memory = memory, .release = release};
    run_state.holdings = h;
    return memory;
}

void *case_memory(bench *b, int64_t bytes)
{
    (void)b;
    return case_holds(allocated((size_t)bytes), free);
}

weft_array case_array(bench *b, weft_dtype dtype, weft_shape shape)
{
    case_holds(NULL, NULL);
    must(weft_alloc(b->ctx, dtype, shape, &run_state.holdings->array));
    return run_state.holdings->array;
}

/* SplitMix64. */
static uint64_t random_bits(uint64_t index)
{
    uint64_t z = index * UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

weft_array case_random(bench *b, weft_dtype dtype, weft_shape shape)
{
    enum { PIECE = 1 << 22 };
    weft_array a = case_array(b, dtype, shape);
    weft_array flat = weft_reshape(a, WEFT_SHAPE(weft_size(a)));
    weft_dtype made = dtype == WEFT_F16 ? WEFT_F32 : dtype;
    void *piece = allocated((size_t)PIECE * 16);
    for (int64_t done = 0; done < flat.shape[0]; done += PIECE) {
        weft_array part = weft_slice(flat, 0, done, done + PIECE, 1);
        int64_t words = (part.shape[0] * weft_dtype_size(made) + 7) / 8;
        uint64_t seed = run_state.seed += (uint64_t)words;
#pragma omp parallel for
        for (int64_t i = 0; i < words; i++) {
            uint64_t bits = random_bits(seed - (uint64_t)i);
            if (made == WEFT_F32 || made == WEFT_C64) {
                ((float *)piece)[2 * i] = (float)(bits >> 40) * 0x1p-23F - 1;
                ((float *)piece)[2 * i + 1] = (float)(bits & 0xffffff) * 0x1p-23F - 1;
            } else if (made == WEFT_F64 || made == WEFT_C128) {
                ((double *)piece)[i] = (double)(bits >> 11) * 0x1p-52 - 1;
            } else {
                ((uint64_t *)piece)[i] = bits;
            }
        }
        must(weft_copy(b->ctx, weft_host(piece, made, weft_shape_of(part)), part));
    }
    free(piece);
    return a;
}

void *case_download(bench *b, weft_array a)
{
    void *values = case_memory(b, weft_size(a) * weft_dtype_size(a.dtype));
    must(weft_copy(b->ctx, a, weft_host(values, a.dtype, weft_shape_of(a))));
    return values;
}

/* ---- Timing */

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_of(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, by_value);
    return values[count / 2];
}

static double time_batch(int calls, bench_call *run, void *argument, bench_call *wait, void *queue)
{
    double start = now();
    for (int i = 0; i < calls; i++)
        run(argument);
    if (wait)
        wait(queue);
    return (now() - start) / calls;
}

double median_seconds(bench_call *run, void *argument, bench_call *wait, void *wait_argument)
{
    time_batch(1, run, argument, wait, wait_argument);
    double once = time_batch(1, run, argument, wait, wait_argument);
    int calls = (int)fmin(ceil(2e-3 / once), 10000);
    int samples = once > 0.02 ? 5 : SAMPLES;
    double seconds[SAMPLES];
    for (int i = 0; i < samples; i++)
        seconds[i] = time_batch(calls, run, argument, wait, wait_argument);
    return median_of(seconds, samples);
}

static void wait_for_weft(void *ctx)
{
    must(weft_sync(ctx));
}

static void tune(bench *b, const char *setting)
{
    setenv("WEFT_TUNE", setting, 1);
    must(weft_trim(b->ctx));
}

double time_weft(bench *b, bench_call *run, bench_error *verify, void *argument)
{
    char own[4096];
    const char *given = getenv("WEFT_TUNE");
    snprintf(own, sizeof own, "%s", given ? given : "");
    for (int i = 0; i < run_state.tuning_count; i++) {
        tune(b, run_state.tunings[i]);
        double seconds = median_seconds(run, argument, wait_for_weft, b->ctx);
        printf("%-44s %10.4f ms  %s", run_state.name, 1e3 * seconds, run_state.tunings[i]);
        if (verify)
            printf("  error %.2g", verify(argument));
        printf("\n");
    }
    if (run_state.tuning_count > 0)
        tune(b, own);
    return median_seconds(run, argument, wait_for_weft, b->ctx);
}

/* ---- Reports */

void report(bench *b, double seconds, const char *peer, double peer_seconds)
{
    (void)b;
    printf("%-44s %10.4f ms  %-12s %10.4f ms  %6.3fx\n", run_state.name, 1e3 * seconds, peer,
           1e3 * peer_seconds, peer_seconds / seconds);
}

double copy_bandwidth(bench *b)
{
    static double rate;
    int64_t bytes = b->device.is_gpu && !b->small ? 1 << 30 : 1 << 28;
    if (rate == 0) {
        rate = 2.0 * (double)bytes / time_plain_copy(b, bytes);
        printf("%-44s %10.1f GB/s\n", "plain copy", 1e-9 * rate);
    }
    return rate;
}

void report_bandwidth(bench *b, double seconds, double bytes)
{
    report(b, seconds, "plain copy", bytes / copy_bandwidth(b));
}

void report_flops(bench *b, double seconds, double operations)
{
    (void)b;
    printf("%-44s %10.4f ms  %.3f TFLOP/s\n", run_state.name, 1e3 * seconds,
           1e-12 * operations / seconds);
}

void report_error(bench *b, const char *what, double error, double limit)
{
    (void)b;
    bool good = error <= limit;
    printf("%-44s %13s  %s %.2g%s\n", run_state.name, "error", what, error, good ? "" : "  WRONG");
    run_state.failed |= !good;
}

double relative_error(const void *values, const void *reference, weft_dtype dtype, int64_t count)
{
    bool single = dtype == WEFT_F32 || dtype == WEFT_C64;
    int64_t parts = count * (dtype == WEFT_C64 || dtype == WEFT_C128 ? 2 : 1);
    double error = 0;
    double size = 0;
#pragma omp parallel for reduction(+ : error, size)
    for (int64_t i = 0; i < parts; i++) {
        double x = single ? ((const float *)values)[i] : ((const double *)values)[i];
        double y = single ? ((const float *)reference)[i] : ((const double *)reference)[i];
        error += (x - y) * (x - y);
        size += y * y;
    }
    return error == 0 ? 0 : sqrt(error / size);
}

int main(int argc, char **argv)
{
    bench b = {.peers = true};
    const char *device = NULL;
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--small") == 0) {
            b.small = true;
        } else if (strcmp(argv[i], "--no-peers") == 0) {
            b.peers = false;
        } else if (strcmp(argv[i], "--device") == 0 && i + 1 < argc) {
            device = argv[++i];
        } else if (strcmp(argv[i], "--tune") == 0 && i + 1 < argc &&
                   run_state.tuning_count < MAX_WORDS) {
            run_state.tunings[run_state.tuning_count++] = argv[++i];
        } else if (argv[i][0] != '-' && run_state.filter_count < MAX_WORDS) {
            run_state.filters[run_state.filter_count++] = argv[i];
        } else {
            fprintf(stderr,
                    "Usage: %s [--device NAME] [--small] [--no-peers] [--tune SETTING]... "
                    "[FILTER]...\n",
                    argv[0]);
            return 2;
        }
    }
    must(weft_open(device, &b.ctx));
    must(weft_device_of(b.ctx, &b.device));
    printf("%s: %s, driver %s\n", b.device.id, b.device.name, b.device.driver);
#ifdef HAVE_CUDA
    b.nvidia = b.peers && b.device.is_gpu && cuda_choose(&b.device);
#endif
    run_benchmarks(&b);
    weft_close(b.ctx);
    return run_state.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
