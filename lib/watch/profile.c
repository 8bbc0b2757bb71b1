/* Recording the profile. */
#include "lib/watch/profile.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "lib/core/call.h"
#include "lib/watch/watch.h"

_Static_assert(sizeof(weft_profile_entry) == 152, "weft_profile_entry is part of the ABI");

double wf_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* ---- The profiles of the process
 *
 * Many contexts are never closed, and are reported as the process exits. Other threads may still be
 * at work then, so the lock covers the profiles as well as their list. */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static wf_profile *unreported;

static void take_lock(void)
{
    pthread_mutex_lock(&lock);
}

static void release_lock(void)
{
    pthread_mutex_unlock(&lock);
}

static void leave_profiles_to_parent(void)
{
    unreported = NULL;
    release_lock();
}

static void watch_forks(void)
{
    pthread_atfork(take_lock, release_lock, leave_profiles_to_parent);
}

static weft_status start_profile(weft_context *ctx)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    ctx->profile = calloc(1, sizeof *ctx->profile);
    if (!ctx->profile)
        return wf_no_host_memory();
    ctx->profile->ctx = ctx;
    take_lock();
    ctx->profile->next = unreported;
    unreported = ctx->profile;
    release_lock();
    return WEFT_OK;
}

void wf_end_profile(weft_context *ctx, bool report)
{
    if (!ctx->profile)
        return;
    take_lock();
    wf_profile **place = &unreported;
    while (*place && *place != ctx->profile)
        place = &(*place)->next;
    if (*place && report)
        wf_give_report(*place);
    if (*place)
        *place = ctx->profile->next;
    release_lock();
    free(ctx->profile->events);
    free(ctx->profile);
    ctx->profile = NULL;
}

__attribute__((destructor)) static void report_open_contexts(void)
{
    take_lock();
    for (; unreported; unreported = unreported->next)
        wf_give_report(unreported);
    release_lock();
}

/* ---- Recording */

static void add_to_entry(wf_profile *p, const wf_event *e)
{
    weft_profile_entry *entry = p->entries;
    while (entry < p->entries + p->entry_count && (strcmp(entry->operation, e->operation) != 0 ||
                                                   strcmp(entry->provider, e->provider) != 0))
        entry++;
    if (entry == p->entries + WF_MAX_ENTRIES)
        return;
    if (entry->calls++ == 0) {
        snprintf(entry->operation, sizeof entry->operation, "%s", e->operation);
        snprintf(entry->provider, sizeof entry->provider, "%s", e->provider);
        p->entry_count++;
    }
    entry->bytes += e->bytes;
    entry->seconds += e->seconds;
}

static weft_status add_event(wf_profile *p, const wf_event *e)
{
    add_to_entry(p, e);
    if (p->event_count == WF_MAX_EVENTS)
        return WEFT_OK;
    if (p->event_count == p->event_capacity) {
        int64_t capacity = wf_min(wf_max(2 * p->event_capacity, 1024), WF_MAX_EVENTS);
        wf_event *events = realloc(p->events, (size_t)capacity * sizeof *events);
        if (!events)
            return wf_no_host_memory();
        p->events = events;
        p->event_capacity = capacity;
    }
    p->events[p->event_count++] = *e;
    return WEFT_OK;
}

static weft_status record(weft_context *ctx, const wf_event *e)
{
    if (!ctx->settings.profile)
        return WEFT_OK;
    if (!ctx->profile)
        TRY(start_profile(ctx));
    take_lock();
    weft_status status = add_event(ctx->profile, e);
    release_lock();
    return status;
}

weft_status wf_begin_span(weft_context *ctx, wf_span *span)
{
    TRY(wf_finish(ctx));
    *span = (wf_span){.outer = ctx->span, .start = wf_now()};
    ctx->span = span;
    return WEFT_OK;
}

weft_status wf_end_span(weft_context *ctx, wf_span *span, weft_status status, const char *operation,
                        const char *provider, int64_t bytes)
{
    ctx->span = span->outer;
    TRY(status);
    TRY(wf_finish(ctx));
    double elapsed = wf_now() - span->start;
    if (span->outer)
        span->outer->inner_seconds += elapsed;
    double seconds =
        span->kernel_seconds > 0 ? span->kernel_seconds : elapsed - span->inner_seconds;
    return record(ctx, &(wf_event){wf_call_name(), operation, provider,
                                   span->start + elapsed - seconds, seconds, bytes});
}

/* A compilation that there is no memory to record is not worth failing the call for. */
void wf_record_compilation(weft_context *ctx, const char *provider, double start)
{
    double seconds = wf_now() - start;
    if (ctx->span)
        ctx->span->inner_seconds += seconds;
    for (wf_span *span = ctx->span; span; span = span->outer)
        span->compile_seconds += seconds;
    record(ctx, &(wf_event){wf_call_name(), "compile", provider, start, seconds, 0});
}

/* ---- The entries */

static int slowest_first(const void *a, const void *b)
{
    double lead =
        ((const weft_profile_entry *)a)->seconds - ((const weft_profile_entry *)b)->seconds;
    return (lead < 0) - (lead > 0);
}

void wf_sort_entries(wf_profile *profile)
{
    qsort(profile->entries, (size_t)profile->entry_count, sizeof *profile->entries, slowest_first);
}

static weft_status give_entries(weft_context *ctx, weft_profile_entry *entries, int capacity,
                                int *count)
{
    if (!count || (!entries && capacity > 0))
        return wf_refuse("%s is NULL", count ? "entries" : "count");
    *count = 0;
    if (!ctx->profile)
        return WEFT_OK;
    take_lock();
    wf_sort_entries(ctx->profile);
    *count = ctx->profile->entry_count;
    for (int i = 0; i < capacity && i < *count; i++)
        entries[i] = ctx->profile->entries[i];
    release_lock();
    return WEFT_OK;
}

weft_status weft_profile(weft_context *ctx, weft_profile_entry *entries, int capacity, int *count)
{
    return WF_CALL(ctx, give_entries(ctx, entries, capacity, count));
}
