#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <weft/profile.h>

#include "lib/core/call.h"
#include "lib/core/file.h"
#include "lib/watch/watch.h"

_Static_assert(sizeof(weft_profile_entry) == 152, "weft_profile_entry is part of the ABI");

enum { MAX_ENTRIES = 256, MAX_EVENTS = 1000000 };

typedef struct {
    const char *call, *operation, *provider;
    double start, seconds;
    int64_t bytes;
} event;

struct wf_profile {
    int entry_count;
    weft_profile_entry entries[MAX_ENTRIES];
    int64_t event_count, event_capacity;
    event *events;
};

double wf_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void wf_forget_profile(weft_context *ctx)
{
    if (ctx->profile)
        free(ctx->profile->events);
    free(ctx->profile);
    ctx->profile = NULL;
}

/* ---- Recording */

static void add_to_entry(struct wf_profile *p, const event *e)
{
    weft_profile_entry *entry = p->entries;
    while (entry < p->entries + p->entry_count && (strcmp(entry->operation, e->operation) != 0 ||
                                                   strcmp(entry->provider, e->provider) != 0))
        entry++;
    if (entry == p->entries + MAX_ENTRIES)
        return;
    if (entry->calls++ == 0) {
        snprintf(entry->operation, sizeof entry->operation, "%s", e->operation);
        snprintf(entry->provider, sizeof entry->provider, "%s", e->provider);
        p->entry_count++;
    }
    entry->bytes += e->bytes;
    entry->seconds += e->seconds;
}

static weft_status record(weft_context *ctx, const event *e)
{
    if (!ctx->profile)
        ctx->profile = calloc(1, sizeof *ctx->profile);
    struct wf_profile *p = ctx->profile;
    if (!p)
        return wf_no_host_memory();
    add_to_entry(p, e);
    if (p->event_count == MAX_EVENTS)
        return WEFT_OK;
    if (p->event_count == p->event_capacity) {
        int64_t capacity = wf_min(wf_max(2 * p->event_capacity, 1024), MAX_EVENTS);
        event *events = realloc(p->events, (size_t)capacity * sizeof *events);
        if (!events)
            return wf_no_host_memory();
        p->events = events;
        p->event_capacity = capacity;
    }
    p->events[p->event_count++] = *e;
    return WEFT_OK;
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
    if (!ctx->settings.profile)
        return WEFT_OK;
    double seconds =
        span->kernel_seconds > 0 ? span->kernel_seconds : elapsed - span->inner_seconds;
    return record(ctx, &(event){wf_call_name(), operation, provider,
                                span->start + elapsed - seconds, seconds, bytes});
}

/* ---- Reporting */

static int slowest_first(const void *a, const void *b)
{
    double lead =
        ((const weft_profile_entry *)a)->seconds - ((const weft_profile_entry *)b)->seconds;
    return (lead < 0) - (lead > 0);
}

static int sort_entries(struct wf_profile *p)
{
    if (p)
        qsort(p->entries, (size_t)p->entry_count, sizeof *p->entries, slowest_first);
    return p ? p->entry_count : 0;
}

static weft_status give_entries(weft_context *ctx, weft_profile_entry *entries, int capacity,
                                int *count)
{
    if (!count || (!entries && capacity > 0))
        return wf_refuse("%s is NULL", count ? "entries" : "count");
    *count = sort_entries(ctx->profile);
    for (int i = 0; i < capacity && i < *count; i++)
        entries[i] = ctx->profile->entries[i];
    return WEFT_OK;
}

weft_status weft_profile(weft_context *ctx, weft_profile_entry *entries, int capacity, int *count)
{
    return WF_CALL(ctx, give_entries(ctx, entries, capacity, count));
}

/* Integers only, which no locale can spell differently. */
static wf_text thousandths(double value)
{
    wf_text spelled;
    int64_t whole = (int64_t)(1e3 * value + 0.5);
    snprintf(spelled.text, sizeof spelled.text, "%" PRId64 ".%03d", whole / 1000,
             (int)(whole % 1000));
    return spelled;
}

static wf_text gigabytes_a_second(int64_t bytes, double seconds)
{
    return thousandths(seconds > 0 ? 1e-9 * (double)bytes / seconds : 0);
}

static weft_status save(const weft_context *ctx, const char *path)
{
    static const char opening[] = "{\"traceEvents\": [";
    static const char closing[] = "\n]}\n";
    if (!path)
        return wf_refuse("path is NULL");
    wf_new_file file;
    wf_file_begin(&file, path);
    wf_file_write(&file, opening, strlen(opening));
    for (int64_t i = 0; ctx->profile && i < ctx->profile->event_count; i++) {
        const event *e = &ctx->profile->events[i];
        char line[2048];
        int length = snprintf(
            line, sizeof line,
            "%s\n{\"name\": \"%s\", \"cat\": \"%s\", \"ph\": \"X\", \"pid\": 0, \"tid\": %" PRIu64
            ", \"ts\": %s, \"dur\": %s, \"args\": {\"provider\": \"%s\", \"bytes\": %" PRId64
            ", \"GB/s\": %s}}",
            i ? "," : "", e->operation, e->call, ctx->id, thousandths(1e6 * e->start).text,
            thousandths(1e6 * e->seconds).text, e->provider, e->bytes,
            gigabytes_a_second(e->bytes, e->seconds).text);
        wf_file_write(&file, line, (size_t)length);
    }
    wf_file_write(&file, closing, strlen(closing));
    int error = wf_file_end(&file, true, false);
    return error ? wf_fail(WEFT_ERROR_FILE, "cannot write %s: %s", path, strerror(error)) : WEFT_OK;
}

weft_status weft_profile_save(weft_context *ctx, const char *path)
{
    return WF_CALL(ctx, save(ctx, path));
}

void wf_report_profile(weft_context *ctx)
{
    const char *wanted = getenv("WEFT_PROFILE");
    if (!ctx->profile || !wanted || !*wanted || strcmp(wanted, "0") == 0)
        return;
    fprintf(stderr, "weft: profile of %s\n%-14s %-14s %10s %12s %10s\n", ctx->device.name,
            "operation", "provider", "calls", "ms", "GB/s");
    for (int i = 0, count = sort_entries(ctx->profile); i < count; i++) {
        const weft_profile_entry *e = &ctx->profile->entries[i];
        fprintf(stderr, "%-14s %-14s %10" PRId64 " %12s %10s\n", e->operation, e->provider,
                e->calls, thousandths(1e3 * e->seconds).text,
                gigabytes_a_second(e->bytes, e->seconds).text);
    }
    if (strcmp(wanted, "1") != 0 && save(ctx, wanted) != WEFT_OK)
        fprintf(stderr, "weft: %s\n", weft_last_error());
}
