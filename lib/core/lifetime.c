/* Opening and closing a context, and waiting for its queue. */
#include "config.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <weft/gemm.h>

#include "lib/copy/transfer.h"
#include "lib/core/call.h"
#include "lib/core/dispatch.h"
#include "lib/core/fault.h"
#include "lib/core/recording.h"
#include "lib/tuning/tuning.h"
#include "lib/watch/watch.h"

const char *weft_version(void)
{
    return PACKAGE_VERSION;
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

static weft_status read_precision(int64_t *precision)
{
    static const char *const names[] = {[WEFT_PRECISION_DEFAULT] = "",
                                        [WEFT_PRECISION_SPLIT] = "split",
                                        [WEFT_PRECISION_TF32] = "tf32",
                                        [WEFT_PRECISION_EMULATED] = "emulated",
                                        [WEFT_PRECISION_STRICT] = "strict"};
    const char *asked = getenv("WEFT_PRECISION");
    for (int i = 0; i < WF_COUNT(names); i++)
        if (strcasecmp(asked ? asked : "", names[i]) == 0) {
            *precision = i == WEFT_PRECISION_DEFAULT ? WEFT_PRECISION_STRICT : i;
            return WEFT_OK;
        }
    return wf_refuse("WEFT_PRECISION is \"%.40s\": it must be strict, split, tf32 or emulated",
                     asked);
}

static weft_status set_up(weft_context *ctx, wf_opener *opener, void *argument)
{
    TRY(wf_frames_open(ctx));
    TRY(wf_buffers_open(ctx));
    TRY(wf_choices_open(ctx));
    TRY(opener(ctx, argument));
    ctx->settings = (wf_settings){.trace = is_asked_for("WEFT_TRACE"),
                                  .memory_limit = ctx->device.memory_bytes,
                                  .scratch_limit = INT64_MAX,
                                  .warnings = is_asked_for("WEFT_WARNINGS"),
                                  .checking = is_asked_for("WEFT_CHECKING"),
                                  .profile = is_asked_for("WEFT_PROFILE")};
    TRY(read_precision(&ctx->settings.precision));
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
    wf_faults_close(ctx);
    wf_buffers_close(ctx);
    ctx->backend->close(ctx);
    wf_frames_close(ctx);
    free(ctx->choices);
    free(ctx->warnings);
    free(ctx->extensions);
    free(ctx->tuning);
    free(ctx);
}

static weft_status synchronise(weft_context *ctx)
{
    TRY(wf_check_not_recording(ctx, "waits for the device"));
    ctx->faults.due = true;
    return wf_finish(ctx);
}

weft_status weft_sync(weft_context *ctx)
{
    return WF_CALL(ctx, synchronise(ctx));
}

weft_status weft_set_caller(weft_context *ctx, uint64_t caller)
{
    return WF_CALL(ctx, wf_switch_caller(ctx, caller));
}

static weft_status mark_queue(weft_context *ctx, uint64_t *fence)
{
    if (!fence)
        return wf_refuse("fence is NULL");
    TRY(wf_check_not_recording(ctx, "marks the queue"));
    *fence = 0;
    return ctx->backend->fence ? ctx->backend->fence(ctx, fence) : WEFT_OK;
}

weft_status weft_fence(weft_context *ctx, uint64_t *fence)
{
    return WF_CALL(ctx, mark_queue(ctx, fence));
}

static weft_status wait_for(weft_context *ctx, uint64_t fence)
{
    TRY(wf_check_not_recording(ctx, "waits for the device"));
    return ctx->backend->wait ? ctx->backend->wait(ctx, fence) : WEFT_OK;
}

weft_status weft_wait(weft_context *ctx, uint64_t fence)
{
    return WF_CALL(ctx, wait_for(ctx, fence));
}

static weft_status trim(weft_context *ctx)
{
    TRY(wf_check_not_recording(ctx, "waits for the device"));
    TRY(wf_finish(ctx));
    drop_caches(ctx);
    wf_buffers_trim(ctx);
    return WEFT_OK;
}

weft_status weft_trim(weft_context *ctx)
{
    return WF_CALL(ctx, trim(ctx));
}
