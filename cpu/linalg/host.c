/* The library is opened privately and called through its own handle. So a program that preloads
 * Weft's drop-in BLAS, which has the same symbols, is never called back.
 *
 * OpenBLAS may have a pool of its own. Both its threads and OpenMP's spin for many milliseconds
 * after their work, and whichever pool comes next then loses a time slice at each of its barriers.
 * So the library is held to one thread while Weft calls it, and OpenMP's threads share the calls.
 */
#include "config.h"

#include "cpu/linalg/host.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(WEFT_F64 == WEFT_F32 + 1 && WEFT_C64 == WEFT_F32 + 2 && WEFT_C128 == WEFT_F32 + 3,
               "WF_HOST counts on this order");

#ifndef CBLAS_SONAME
#define CBLAS_SONAME NULL
#endif

wf_host_functions wf_host;
static bool has_blas, has_lapack;

/* What openblas_get_parallel gives. Any other library is left to its own ways. */
static enum { OTHER, OWN_POOL, OPENMP } threading;
static int (*get_threads)(void);
static void (*set_threads)(int);

/* Held for reading by the calls that want one thread, and for writing by one that wants the pool.
 */
static pthread_rwlock_t pool_lock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_mutex_t count_lock = PTHREAD_MUTEX_INITIALIZER;
static int holders, threads_before;

/* OpenBLAS has buffers for only as many callers at once as it was built for. */
static sem_t seats;
static unsigned seat_count = 1 << 14;

static void count_seats(const char *configuration)
{
    static const char key[] = "MAX_THREADS=";
    const char *found = strstr(configuration, key);
    if (found)
        seat_count = (unsigned)wf_max(strtol(found + strlen(key), NULL, 10), 1);
}

/* A child has none of the threads that were in a call. */
static void start_child(void)
{
    pool_lock = (pthread_rwlock_t)PTHREAD_RWLOCK_INITIALIZER;
    count_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    holders = 0;
    sem_init(&seats, 0, seat_count);
}

#define NAMES(prefix, real, complex_, suffix, slots)                                               \
    {prefix "s" real suffix, &(slots)[0]}, {prefix "d" real suffix, &(slots)[1]},                  \
        {prefix "c" complex_ suffix, &(slots)[2]},                                                 \
    {                                                                                              \
        prefix "z" complex_ suffix, &(slots)[3]                                                    \
    }
#define CBLAS(name) NAMES("cblas_", #name, #name, "", wf_host.name)
#define LAPACK(name, complex_) NAMES("", #name, #complex_, "_", wf_host.name)

static void open_library(void)
{
    static const char *const sonames[] = {CBLAS_SONAME, NULL};
    const wf_symbol blas[] = {CBLAS(gemm), CBLAS(trsm)};
    const wf_symbol lapack[] = {LAPACK(getrf, getrf), LAPACK(potrf, potrf), LAPACK(geqrt, geqrt),
                                LAPACK(orgqr, ungqr), LAPACK(ormqr, unmqr), LAPACK(syevd, heevd),
                                LAPACK(gesdd, gesdd)};
    has_blas = wf_open_library(sonames, WF_COUNT(blas), blas);
    /* LAPACK's routines call each other and the BLAS by name, which would reach a drop-in. */
    has_lapack = has_blas && !wf_is_loaded("libweftblas.so.0") &&
                 !wf_is_loaded("libweftlapack.so.0") &&
                 wf_open_library(sonames, WF_COUNT(lapack), lapack);
    int (*get_threading)(void) = NULL;
    const char *(*get_configuration)(void) = NULL;
    const wf_symbol controls[] = {{"openblas_get_config", &get_configuration},
                                  {"openblas_get_parallel", &get_threading},
                                  {"openblas_get_num_threads", &get_threads},
                                  {"openblas_set_num_threads", &set_threads}};
    if (has_blas && wf_open_library(sonames, WF_COUNT(controls), controls)) {
        threading = get_threading();
        count_seats(get_configuration());
    }
    sem_init(&seats, 0, seat_count);
    pthread_atfork(NULL, NULL, start_child);
}

bool wf_host_has_blas(const weft_context *ctx)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (ctx->settings.threads != 0)
        return false;
    pthread_once(&once, open_library);
    return has_blas;
}

bool wf_host_has_lapack(const weft_context *ctx)
{
    return wf_host_has_blas(ctx) && has_lapack;
}

/* What OpenMP's threads may share of so many multiplications. */
static int64_t work_of(double multiplications)
{
    enum { AT_ONCE = 4 }; /* multiplications in the time of a simple operation */
    return threading == OTHER ? 0 : (int64_t)fmin(multiplications / AT_ONCE, 0x1p62);
}

int wf_host_threads(const weft_context *ctx, double multiplications)
{
    return wf_planned_threads(ctx, work_of(multiplications));
}

static void hold_to_one_thread(void)
{
    pthread_rwlock_rdlock(&pool_lock);
    pthread_mutex_lock(&count_lock);
    if (holders++ == 0 && (threads_before = get_threads()) > 1)
        set_threads(1);
    pthread_mutex_unlock(&count_lock);
}

static void let_go(void)
{
    pthread_mutex_lock(&count_lock);
    if (--holders == 0 && threads_before > 1)
        set_threads(threads_before);
    pthread_mutex_unlock(&count_lock);
    pthread_rwlock_unlock(&pool_lock);
}

void wf_run_host_tasks(const weft_context *ctx, wf_task *task, const void *problem, int64_t count,
                       double multiplications)
{
    int threads = count > 1 ? wf_threads(ctx, work_of(multiplications)) : 1;
    if (threading == OWN_POOL)
        hold_to_one_thread();
#pragma omp parallel for num_threads(threads) if (threads > 1) schedule(guided)
    for (int64_t i = 0; i < count; i++) {
        while (sem_wait(&seats) != 0)
            continue; /* a signal came */
        task(problem, i);
        sem_post(&seats);
    }
    if (threading == OWN_POOL)
        let_go();
}

void wf_run_in_host_pool(wf_task *task, const void *problem)
{
    if (threading == OWN_POOL)
        pthread_rwlock_wrlock(&pool_lock);
    task(problem, 0);
    if (threading == OWN_POOL)
        pthread_rwlock_unlock(&pool_lock);
}
