/* What the benchmark programs share. Each times Weft and its peers in one run, checks the results,
 * and prints a line for each ratio:
 *
 *     bench/scan [--device NAME] [--small] [--no-peers] [--tune SETTING]... [FILTER]...
 *
 * A case runs if its name holds any FILTER. --small shrinks the sizes to what a CPU does quickly.
 * Each --tune times Weft once more with that value of $WEFT_TUNE. */
#ifndef WEFT_BENCH_HARNESS_H
#define WEFT_BENCH_HARNESS_H

#include <stdbool.h>
#include <weft.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    weft_context *ctx;
    weft_device_info device;
    bool small;
    bool peers;  /* false under --no-peers */
    bool nvidia; /* NVIDIA's libraries were built in, are wanted, and can use this device */
} bench;

/* Each program defines this; the harness has main(). */
void run_benchmarks(bench *b);

/* Starts a case, or returns false if the filters leave it out. Ending it frees its memory. */
bool case_begin(bench *b, const char *format, ...) __attribute__((format(printf, 2, 3)));
void case_end(bench *b);

/* Ends the program with Weft's message unless the call succeeds. */
void must(weft_status status);

/* Memory that lasts until case_end. Random parts are uniform in [-1, 1); integers take any value.
 */
weft_array case_array(bench *b, weft_dtype dtype, weft_shape shape);
weft_array case_random(bench *b, weft_dtype dtype, weft_shape shape);
void *case_memory(bench *b, int64_t bytes);
/* Returns `memory`, and has case_end release it. */
void *case_holds(void *memory, void (*release)(void *memory));
/* The array's values in host memory, in C order. */
void *case_download(bench *b, weft_array a);

/* Sorts the values. */
double median_of(double *values, int count);

/* The median time in seconds of run(argument), after a warm-up. Calls are queued in batches of
 * about 2 ms between waits, on both sides alike, so that the wait's latency drops out. */
typedef void bench_call(void *argument);
double median_seconds(bench_call *run, void *argument, bench_call *wait, void *wait_argument);

/* The same for calls on b->ctx. It first prints a line for each --tune, with `verify` (which may be
 * NULL) giving that setting's error. */
typedef double bench_error(void *argument);
double time_weft(bench *b, bench_call *run, bench_error *verify, void *argument);

/* Print Weft's time beside a peer's, with peer / Weft as the ratio; or beside the time that a plain
 * copy kernel takes to move `bytes`, read and written together. */
void report(bench *b, double seconds, const char *peer, double peer_seconds);
void report_bandwidth(bench *b, double seconds, double bytes);
/* The median time that it takes to copy `bytes`, a multiple of 4096; for 4096, that of a launch. */
double time_plain_copy(bench *b, int64_t bytes);
/* That kernel's bytes a second, measured once. */
double copy_bandwidth(bench *b);
/* Prints a rate with no peer, in units of 1e12 operations a second. */
void report_flops(bench *b, double seconds, double operations);

/* Prints the error of a result, and makes the program fail if it is over the limit or NaN. */
void report_error(bench *b, const char *what, double error, double limit);

/* |values - reference| / |reference| in the L2 norm, for two host arrays of a float dtype. */
double relative_error(const void *values, const void *reference, weft_dtype dtype, int64_t count);

/* ---- Only where HAVE_CUDA is defined, and b->nvidia set. Memory lasts until case_end. */

/* Makes the same card CUDA's current device; false if CUDA does not see it. */
bool cuda_choose(const weft_device_info *device);

void *cuda_memory(bench *b, int64_t bytes);
/* A copy in C order of a Weft array. */
void *cuda_copy_of(bench *b, weft_array a);
/* A copy in host memory. */
void *cuda_download(bench *b, const void *memory, int64_t bytes);
/* median_seconds for calls on CUDA's default stream. */
double time_cuda(bench_call *run, void *argument);
/* Ends the program unless the status of a CUDA library's call is 0. */
void cuda_must(int status, const char *what);

#ifdef __cplusplus
}
#endif

#endif
