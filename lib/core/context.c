/* The life of a context, its queue, and its settings. */
#include "config.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#include "lib/copy/transfer.h"
#include "lib/core/buffer.h"
#include "lib/core/call.h"
#include "lib/core/dispatch.h"
#include "lib/core/repeat.h"
#include "lib/tuning/tuning.h"
#include "lib/watch/watch.h"

/* Less than this for a thread costs more to share out than to do. */
enum { WORK_PER_THREAD = 1 << 16 };
enum { THREADS_PER_CORE = 8 }; /* the most that WEFT_THREADS can ask for */

static atomic_uint forks;

const char *weft_version(void)
{
    return PACKAGE_VERSION;
}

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

int wf_threads(const weft_context *ctx, int64_t work)
{
#ifdef _OPENMP
    /* In a forked child, libgomp would wait for the parent's threads. */
    if (ctx->forks > 0 || work < 2 * (int64_t)WORK_PER_THREAD)
        return 1;
    int64_t most = ctx->settings.threads > 0 ? ctx->settings.threads : omp_get_max_threads();
    return (int)wf_min(most, work / WORK_PER_THREAD);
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

static bool is_asked_for(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value && strcmp(value, "0") != 0;
}

static weft_status read_tuning(weft_context *ctx)
{
    wf_tuning_file file;
    wf_tuning tuning;
    bool sound = wf_load_tuning(&file) && wf_parse_tuning(&file, ctx->device.name, &tuning);
    free(file.text);
    if (!sound)
        return wf_fail(
            file.damaged ? WEFT_ERROR_FORMAT : WEFT_ERROR_FILE,
            "%s: %s. Mend or remove that tuning file, or set WEFT_TUNING_FILE to nothing",
            file.path, file.error);
    ctx->tuning = strdup(wf_spell_tuning(&tuning).text);
    return ctx->tuning ? WEFT_OK : wf_no_host_memory();
}

static weft_status set_up(weft_context *ctx, wf_opener *opener, void *argument)
{
    TRY(wf_frames_open(ctx));
    TRY(wf_buffers_open(ctx));
    TRY(wf_repeats_open(ctx));
    TRY(wf_choices_open(ctx));
    TRY(opener(ctx, argument));
    ctx->settings = (wf_settings){.trace = is_asked_for("WEFT_TRACE"),
                                  .memory_limit = ctx->device.memory_bytes,
                                  .scratch_limit = INT64_MAX,
                                  .warnings = is_asked_for("WEFT_WARNINGS"),
                                  .checking = is_asked_for("WEFT_CHECKING"),
                                  .profile = is_asked_for("WEFT_PROFILE")};
    return wf_on_cpu(ctx) ? WEFT_OK : read_tuning(ctx);
}

weft_status wf_open_with(const wf_backend *backend, wf_opener *opener, void *argument,
                         weft_context **out)
{
    static _Atomic uint64_t opened;
    weft_context *ctx = calloc(1, sizeof *ctx);
    if (!ctx)
        return wf_no_host_memory();
    ctx->backend = backend;
    ctx->id = ++opened;
    ctx->forks = wf_forks();
    weft_status status = set_up(ctx, opener, argument);
    if (status == WEFT_OK)
        *out = ctx;
    else
        weft_close(ctx);
    return status;
}

static void drop_caches(weft_context *ctx)
{
    wf_cache_shrink(ctx, &ctx->plans, 0, 0);
    wf_staging_release(ctx);
    if (ctx->backend->trim && ctx->state)
        ctx->backend->trim(ctx, true);
}

void weft_close(weft_context *ctx)
{
    /* After fork() the driver's threads are gone, and any call into it could hang. */
    if (!ctx || ctx->forks != wf_forks())
        return;
    wf_name_call(__func__);
    if (ctx->state)
        wf_finish(ctx);
    wf_end_profile(ctx, true);
    wf_cache_shrink(ctx, &ctx->objects, 0, 0);
    drop_caches(ctx);
    wf_buffers_close(ctx);
    ctx->backend->close(ctx);
    wf_frames_close(ctx);
    wf_repeats_close(ctx);
    free(ctx->choices);
    free(ctx->warnings);
    free(ctx->tuning);
    free(ctx);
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

static weft_status synchronise(weft_context *ctx)
{
    ctx->faults.due = true;
    return wf_finish(ctx);
}

weft_status weft_sync(weft_context *ctx)
{
    return WF_CALL(ctx, synchronise(ctx));
}

static weft_status mark_queue(weft_context *ctx, uint64_t *fence)
{
    if (!fence)
        return wf_refuse("fence is NULL");
    *fence = 0;
    return ctx->backend->fence ? ctx->backend->fence(ctx, fence) : WEFT_OK;
}

weft_status weft_fence(weft_context *ctx, uint64_t *fence)
{
    return WF_CALL(ctx, mark_queue(ctx, fence));
}

weft_status weft_wait(weft_context *ctx, uint64_t fence)
{
    return WF_CALL(ctx, ctx->backend->wait ? ctx->backend->wait(ctx, fence) : WEFT_OK);
}

static weft_status trim(weft_context *ctx)
{
    TRY(wf_finish(ctx));
    drop_caches(ctx);
    wf_buffers_trim(ctx);
    return WEFT_OK;
}

weft_status weft_trim(weft_context *ctx)
{
    return WF_CALL(ctx, trim(ctx));
}

/* weft_set and weft_get open no frame, so that they leave the latest call's record alone. */
static weft_status find_key(weft_context *ctx, weft_key key, int64_t **field)
{
    if (!ctx)
        return wf_refuse("ctx is NULL");
    wf_settings *s = &ctx->settings;
    wf_counters *c = &ctx->counters;
    int64_t *const settings[] = {&s->trace,         &s->repeatable, &s->threads,  &s->memory_limit,
                                 &s->scratch_limit, &s->warnings,   &s->checking, &s->profile};
    int64_t *const counters[] = {
        &c->bytes_in_use,     &c->bytes_pooled, &c->scratch_peak,  &c->bytes_uploaded,
        &c->bytes_downloaded, &c->allocations,  &c->kernels_built, &c->kernels_loaded,
        &c->launches,         &c->waits,        &c->calls};
    int number = (int)key;
    if (number >= WEFT_TRACE && number < WEFT_TRACE + WF_COUNT(settings))
        *field = settings[number - WEFT_TRACE];
    else if (number >= WEFT_BYTES_IN_USE && number < WEFT_BYTES_IN_USE + WF_COUNT(counters))
        *field = counters[number - WEFT_BYTES_IN_USE];
    else
        return wf_refuse("%d is not a key", number);
    return WEFT_OK;
}

static int64_t largest_setting(const weft_context *ctx, weft_key key)
{
    if (key != WEFT_THREADS)
        return key == WEFT_MEMORY_LIMIT ? ctx->device.memory_bytes : INT64_MAX;
#ifdef _OPENMP
    /* OpenMP ends the process when it cannot start a thread. */
    return wf_max(omp_get_max_threads(), (int64_t)THREADS_PER_CORE * omp_get_num_procs());
#else
    return 1;
#endif
}

weft_status weft_set(weft_context *ctx, weft_key key, int64_t value)
{
    int64_t *field = NULL;
    wf_name_call(__func__);
    TRY(find_key(ctx, key, &field));
    if (key >= WEFT_BYTES_IN_USE)
        return wf_refuse("key %d is a counter, which cannot be set", key);
    if (value < 0)
        return wf_refuse("the value (%" PRId64 ") must not be negative", value);
    if (key == WEFT_PROFILE && value && !*field)
        wf_end_profile(ctx, false);
    wf_forget_repeats(ctx);
    *field = wf_min(value, largest_setting(ctx, key));
    return WEFT_OK;
}

weft_status weft_get(weft_context *ctx, weft_key key, int64_t *value)
{
    int64_t *field = NULL;
    wf_name_call(__func__);
    TRY(find_key(ctx, key, &field));
    if (!value)
        return wf_refuse("value is NULL");
    *value = *field;
    return WEFT_OK;
}
