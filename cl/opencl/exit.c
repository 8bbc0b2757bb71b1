/* A quiet exit. PoCL compiles a kernel again in one of its threads when it is launched, and crashes
 * if exit() destroys the compiler's globals meanwhile. So a first launch is waited for, and a
 * handler, registered after those globals were made, drains the queues that are still open. */
#include <pthread.h>
#include <stdlib.h>

#include "cl/opencl/state.h"

static pthread_mutex_t watch_lock = PTHREAD_MUTEX_INITIALIZER;
static wf_opencl *watched;

static void drain_queues(void)
{
    if (wf_opencl_start() != NULL)
        return;
    pthread_mutex_lock(&watch_lock);
    for (wf_opencl *cl = watched; cl; cl = cl->next_watched)
        wf_cl.Finish(cl->objects.queue);
    pthread_mutex_unlock(&watch_lock);
}

static void register_drain(void)
{
    atexit(drain_queues);
}

void wf_opencl_forget(wf_opencl *cl)
{
    pthread_mutex_lock(&watch_lock);
    wf_opencl **link = &watched;
    while (*link && *link != cl)
        link = &(*link)->next_watched;
    if (*link)
        *link = cl->next_watched;
    pthread_mutex_unlock(&watch_lock);
}

weft_status wf_opencl_after_first_launch(weft_context *ctx)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    wf_opencl *cl = wf_opencl_of(ctx);
    if (!cl->on_host)
        return WEFT_OK;
    TRY(CL_CALL(ctx, Finish, cl->objects.queue));
    pthread_once(&once, register_drain);
    wf_opencl_forget(cl);
    pthread_mutex_lock(&watch_lock);
    cl->next_watched = watched;
    watched = cl;
    pthread_mutex_unlock(&watch_lock);
    return WEFT_OK;
}
