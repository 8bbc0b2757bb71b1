/* A context's settings and counters. */
#include <inttypes.h>
#include <weft/gemm.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#include "lib/core/call.h"
#include "lib/core/dispatch.h"
#include "lib/watch/watch.h"

enum { THREADS_PER_CORE = 8 }; /* the most that WEFT_THREADS can ask for */

/* weft_set and weft_get open no frame, so that they leave the latest call's record alone. */
static weft_status find_key(weft_context *ctx, weft_key key, int64_t **field)
{
    if (!ctx)
        return wf_refuse("ctx is NULL");
    wf_settings *s = &ctx->settings;
    wf_counters *c = &ctx->counters;
    int64_t *const settings[] = {&s->trace,        &s->repeatable,    &s->threads,
                                 &s->memory_limit, &s->scratch_limit, &s->warnings,
                                 &s->checking,     &s->profile,       &s->precision};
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
    if (key == WEFT_PRECISION && value > WEFT_PRECISION_STRICT)
        return wf_refuse("%" PRId64 " is no weft_precision", value);
    if (key == WEFT_PRECISION && value == WEFT_PRECISION_DEFAULT)
        value = WEFT_PRECISION_STRICT;
    if (key == WEFT_PROFILE && value && !*field)
        wf_end_profile(ctx, false);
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

weft_status weft_prefer(weft_context *ctx, const char *providers)
{
    return WF_CALL(ctx, wf_prefer(ctx, providers));
}
