/* Many threads, and many calls. */
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/harness.h"
#include "tests/whole/jobs.h"

enum { THREADS = 8 };

typedef struct {
    int number, count;
    char path[256], error[512];
    uint64_t digests[64];
} worker;

/* Each starts at another job, so that all kinds of work meet. PoCL builds one kernel at a time, so
 * there each does only its share. */
static void *work(void *argument)
{
    worker *w = argument;
    weft_context *own = NULL;
    weft_status status = weft_open(NULL, &own);
    weft_set(own, WEFT_REPEATABLE, 1);
    weft_set(own, WEFT_THREADS, 1);
    for (int i = 0; i < w->count && status == WEFT_OK; i++) {
        int next = (i + w->number * job_count / THREADS) % job_count;
        job_site site = {.path = w->path};
        status = run_job(own, &jobs[next], &site);
        w->digests[next] = site.digest;
    }
    snprintf(w->error, sizeof w->error, "%s", status == WEFT_OK ? "" : weft_last_error());
    weft_close(own);
    return NULL;
}

/* The card of tests/cuda/fake_cuda.c does not. It stands in where PoCL would take minutes. */
static bool computes(void)
{
    return strcmp(t->device.name, "Fake") != 0;
}

/* The sanitizers' allocators keep no such figures. */
static bool counts_memory(void)
{
    return !getenv("WEFT_SANITIZED");
}

TEST_IF(eight_threads_with_a_context_each_agree, computes())
{
    worker *workers = case_memory(t, (THREADS + 1) * sizeof *workers);
    pthread_t threads[THREADS];
    ck_assert_int_le(job_count, COUNT(workers->digests));
    for (int i = 0; i <= THREADS; i++) {
        workers[i].number = i;
        workers[i].count = i == THREADS || on_cpu() ? job_count : job_count / THREADS + 1;
        snprintf(workers[i].path, sizeof workers[i].path, "%s%d", temporary_path("job"), i);
    }
    /* The threads go first, so that they also race to set up what the process shares. */
    for (int i = 0; i < THREADS; i++)
        ck_assert(!pthread_create(&threads[i], NULL, work, &workers[i]));
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    work(&workers[THREADS]);
    for (int i = 0; i <= THREADS; i++) {
        ck_assert_str_eq(workers[i].error, "");
        for (int j = 0; j < job_count; j++)
            ck_assert(workers[i].digests[j] == workers[THREADS].digests[j] ||
                      (workers[i].count < job_count && !workers[i].digests[j]));
    }
}

static int64_t heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
}

/* On a device the FFT keeps its length, for which the kernel is built. */
static void calls_of_a_new_shape(int round)
{
    int64_t rows = 1 + round % 61;
    int64_t columns = on_cpu() ? 1 + round / 7 % 613 : 32;
    weft_array a, b, line;
    OK(weft_alloc(ctx, WEFT_C64, WEFT_SHAPE(rows, columns), &a));
    OK(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(rows, 1 + round % 509), &b));
    OK(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(1 + round % 4001), &line));
    OK(weft_copy(ctx, weft_int(1), a));
    OK(weft_copy(ctx, weft_int(1), b));
    OK(weft_fft(ctx, a, a, &(weft_fft_options){.count = 1, .axes = {1}}));
    OK(weft_reduce(ctx, b, weft_index(line, 0, 0), NULL));
    OK(weft_copy(ctx, weft_index(line, 0, 0), line));
    OK(weft_scan(ctx, line, 0, line, NULL));
    float last = 0;
    OK(weft_copy(ctx, weft_index(line, 0, -1), weft_host(&last, WEFT_F32, WEFT_SCALAR)));
    double exact = (double)weft_size(b) * (double)weft_size(line);
    ck_assert_double_eq_tol(last, exact, exact * 4001 * epsilon(WEFT_F32));
    OK(weft_free(ctx, a) || weft_free(ctx, b) || weft_free(ctx, line));
}

TEST_IF(a_hundred_thousand_calls_of_changing_shapes_take_bounded_memory,
        counts_memory() && computes())
{
    enum { CALLS_A_ROUND = 13, ROUNDS = 100000 / CALLS_A_ROUND + 1, SLACK = 8 << 20 };
    int64_t halfway = 0;
    int64_t built = 0;
    for (int round = 0; round < ROUNDS; round++) {
        calls_of_a_new_shape(round);
        if (round == ROUNDS * 3 / 5) { /* each size has come up by now */
            halfway = heap_bytes();
            built = counter(WEFT_KERNELS_BUILT);
        }
    }
    ck_assert_int_le(heap_bytes(), halfway + SLACK + (counter(WEFT_KERNELS_BUILT) - built) * SLACK);
    ck_assert_int_le(counter(WEFT_KERNELS_BUILT), 100);
    ck_assert_int_le(counter(WEFT_BYTES_IN_USE) + counter(WEFT_BYTES_POOLED), 80 << 20);
}

/* The families that keep plans or pick kernels by shape, on views of three arrays. */
static void other_calls_of_a_new_shape(const weft_array rooms[3], int round)
{
    static const float star[3][3] = {{0, 1, 0}, {1, -4, 1}, {0, 1, 0}};
    int64_t m = 1 + round % 37, n = 1 + round % 41, k = 1 + round % 43;
    weft_array factors[] = {weft_slice(weft_slice(rooms[0], 0, 0, m, 1), 1, 0, k, 1),
                            weft_slice(weft_slice(rooms[0], 0, 0, k, 1), 1, 0, n, 1)};
    weft_array c = weft_slice(weft_slice(rooms[1], 0, 0, m, 1), 1, 0, n, 1);
    weft_array d = weft_slice(weft_slice(rooms[2], 0, 0, m, 1), 1, 0, n, 1);
    OK(weft_gemm(ctx, weft_int(1), factors[0], factors[1], weft_int(0), c, NULL));
    OK(weft_einsum(ctx, "ik,kj->ij", weft_int(1), 2, factors, weft_int(0), d, NULL));
    OK(weft_stencil(ctx, weft_host_const(star, WEFT_F32, WEFT_SHAPE(3, 3)), c, d, NULL));
    OK(weft_sort(ctx, d, round % 2, c, NULL));
    OK(weft_qr(ctx, c, d, weft_slice(weft_index(rooms[1], 0, -1), 0, 0, m < n ? m : n, 1), NULL));
}

TEST_IF(so_do_those_of_the_other_families, counts_memory() && !is_slow())
{
    enum { ROUNDS = 20000, SLACK = 1 << 20 };
    weft_array rooms[3];
    for (int i = 0; i < COUNT(rooms); i++)
        rooms[i] = sample_new(t, WEFT_F32, WEFT_SHAPE(44, 44), LAYOUT_PACKED)->array;
    int64_t halfway = 0;
    int64_t built = 0;
    for (int round = 0; round < ROUNDS; round++) {
        other_calls_of_a_new_shape(rooms, round);
        if (round == ROUNDS / 2) {
            halfway = heap_bytes();
            built = counter(WEFT_KERNELS_BUILT);
        }
    }
    ck_assert_int_eq(counter(WEFT_KERNELS_BUILT), built);
    ck_assert_int_le(heap_bytes(), halfway + SLACK);
}
