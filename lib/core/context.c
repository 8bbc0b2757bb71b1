/* What every part of the library may ask of a context. */
#include "lib/core/context.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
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

/* All or one: libgomp ends the threads that a smaller team leaves out, and starts them anew for the
 * next larger one. */
int wf_threads(const weft_context *ctx, int64_t work)
{
#ifdef _OPENMP
    /* In a forked child, libgomp would wait for the parent's threads. */
    if (ctx->forks > 0 || work < LEAST_SHARED_WORK)
        return 1;
    int64_t most = ctx->settings.threads > 0 ? ctx->settings.threads : omp_get_max_threads();
    return work < most * LEAST_WORK_A_THREAD ? 1 : (int)most;
#else
    (void)ctx;
    (void)work;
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
