/* What every part of the library may ask of a context. */
#include "lib/core/context.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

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
