/* Where drivers differ from what they report or promise, and one device standing in for another. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cl/opencl/state.h"

typedef struct {
    const char *architecture, *vendor;
    int max_work_items, lanes, local_kib;
    bool has_fp64;
} profile;

static const profile profiles[] = {
    {"sm_90", "nvidia", 1024, 32, 227, true}, /* the driver reports 48 KiB */
    {"gfx90a", "amd", 256, 64, 64, true},     {"gfx1030", "amd", 256, 32, 64, true},
    {"generic", "other", 256, 32, 32, true},  {"single", "other", 256, 32, 32, false},
};

static const profile *profile_of(const char *architecture)
{
    for (int i = 0; architecture && i < WF_COUNT(profiles); i++)
        if (strcmp(profiles[i].architecture, architecture) == 0)
            return &profiles[i];
    return NULL;
}

void wf_opencl_correct(weft_device_info *info)
{
    const profile *own = profile_of(info->architecture);
    if (own)
        info->local_memory_bytes = own->local_kib * INT64_C(1024);

    const profile *other = info->is_gpu ? NULL : profile_of(getenv("WEFT_EMULATE"));
    if (other) {
        snprintf(info->architecture, sizeof info->architecture, "%s", other->architecture);
        snprintf(info->vendor, sizeof info->vendor, "%s", other->vendor);
        info->max_work_items = other->max_work_items;
        info->lanes = other->lanes;
        info->local_memory_bytes =
            wf_min(info->local_memory_bytes, other->local_kib * INT64_C(1024));
        info->has_fp64 &= other->has_fp64;
    }
}

/* ---- A quiet exit. PoCL compiles a kernel again in one of its threads when it is launched, and
 * crashes if exit() destroys the compiler's globals meanwhile. So a first launch is waited for, and
 * a handler, registered after those globals were made, drains the queues that are still open. */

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
