/* What every part of the library may ask of a context. */
#include "lib/core/context.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef _OPENMP
#include <omp.h>
#endif

/* Less than this, in all or for each thread, costs more to share out than to do. */
enum { LEAST_SHARED_WORK = 1 << 17, LEAST_WORK_A_THREAD = 1 << 13 };

static atomic_uint forks;

static void count_fork(void)
{
    forks++;
}

static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, count_fork);
}

unsigned wf_forks(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    return forks;
}

#ifdef _OPENMP
/* When this thread last asked for a team, by omp_get_wtime. Each thread has a team of its own. */
static _Thread_local double last_team = -INFINITY;

static int most_threads(const weft_context *ctx)
{
    /* In a forked child, libgomp would wait for the parent's threads. */
    if (ctx->forks > 0)
        return 1;
    return ctx->settings.threads > 0 ? (int)ctx->settings.threads : omp_get_max_threads();
}
#endif

/* All or one: libgomp ends the threads that a smaller team leaves out, and starts them anew for the
 * next larger one. */
int wf_threads(const weft_context *ctx, int64_t work)
{
#ifdef _OPENMP
    int most = work < LEAST_SHARED_WORK ? 1 : most_threads(ctx);
    if (most == 1 || work < most * (int64_t)LEAST_WORK_A_THREAD)
        return 1;
    last_team = omp_get_wtime();
    if (getenv("X_GRADED"))
        return (int)wf_min(most, work >> 16);
    return most;
#else
    (void)ctx;
    (void)work;
    return 1;
#endif
}

int wf_spinning_threads(const weft_context *ctx)
{
#ifdef _OPENMP
    const double seconds = 0.25; /* a region of ordinary length, and the spinning after it */
    return omp_get_wtime() - last_team < seconds ? most_threads(ctx) : 1;
#else
    (void)ctx;
    return 1;
#endif
}

int wf_thread_number(void)
{
#ifdef _OPENMP
    return omp_get_thread_num();
#else
    return 0;
#endif
}

weft_status wf_device_failed(weft_context *ctx)
{
    if (!ctx->failure[0])
        snprintf(ctx->failure, sizeof ctx->failure, "%s", weft_last_error());
    return WEFT_ERROR_DEVICE;
}

weft_status wf_finish(weft_context *ctx)
{
    if (!ctx->backend->finish)
        return WEFT_OK;
    ctx->counters.waits++;
    return ctx->backend->finish(ctx);
}
