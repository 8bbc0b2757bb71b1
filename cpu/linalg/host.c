/* The library is opened privately and called through its own handle. So a program that preloads
 * Weft's drop-in BLAS, which has the same symbols, is never called back. */
#include "config.h"

#include "cpu/linalg/host.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

_Static_assert(WEFT_F64 == WEFT_F32 + 1 && WEFT_C64 == WEFT_F32 + 2 && WEFT_C128 == WEFT_F32 + 3,
               "WF_HOST counts on this order");

wf_host_functions wf_host;
static bool has_blas, has_lapack, has_own_pool;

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
#ifdef CBLAS_SONAME
    static const char *const sonames[] = {CBLAS_SONAME, NULL};
    const wf_symbol blas[] = {CBLAS(gemm), CBLAS(trsm)};
    const wf_symbol lapack[] = {LAPACK(getrf, getrf), LAPACK(potrf, potrf), LAPACK(geqrt, geqrt),
                                LAPACK(orgqr, ungqr), LAPACK(ormqr, unmqr), LAPACK(syevd, heevd),
                                LAPACK(gesdd, gesdd)};
    has_blas = wf_open_library(sonames, WF_COUNT(blas), blas);
    /* LAPACK's routines call each other and the BLAS by name, which would reach a drop-in. */
    has_lapack = has_blas && !wf_rests_on_weft("dgemm_") && !wf_rests_on_weft("dgetrf_") &&
                 wf_open_library(sonames, WF_COUNT(lapack), lapack);
    int (*threading)(void) = NULL;
    enum { POSIX_THREADS = 1 };
    has_own_pool = has_blas &&
                   wf_open_library(sonames, 1, &(wf_symbol){"openblas_get_parallel", &threading}) &&
                   threading() == POSIX_THREADS;
#endif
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
    return wf_host_has_blas(ctx) && has_lapack && !getenv("X_NO_LAPACK");
}

/* After a parallel region, OpenMP's threads spin for many milliseconds, and never yield. OpenBLAS's
 * own threads do yield whenever they wait for each other, and so would lose a time slice at each
 * step. Nothing in OpenMP ends the spinning, so the call is made within one more region, whose
 * other threads sleep until it is done. */
void wf_call_host(weft_context *ctx, double multiplications, void (*work)(void *), void *argument)
{
    int threads =
        has_own_pool && multiplications > WF_HOST_SHARES_WORK ? wf_spinning_threads(ctx) : 1;
    if (threads == 1 || getenv("X_NO_PARK")) {
        work(argument);
        return;
    }
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_cond_t ended = PTHREAD_COND_INITIALIZER;
    bool is_done = false;
#pragma omp parallel num_threads(threads)
    {
        bool works = wf_thread_number() == 0;
        if (works)
            work(argument);
        pthread_mutex_lock(&lock);
        is_done |= works;
        while (!is_done)
            pthread_cond_wait(&ended, &lock);
        pthread_mutex_unlock(&lock);
        if (works)
            pthread_cond_broadcast(&ended);
    }
    pthread_cond_destroy(&ended);
    pthread_mutex_destroy(&lock);
}
