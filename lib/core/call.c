#include "lib/core/call.h"

#include <inttypes.h>
#include <stdlib.h>

#include "lib/core/fault.h"
#include "lib/core/recording.h"

enum { MAX_DEPTH = 128, KEPT_PLANS = 256, HOST_ALIGNMENT = 64 };
#define KEPT_PLAN_BYTES (INT64_C(1) << 30)

/* Something that a frame must do when it ends. */
typedef struct {
    enum { FREE_SCRATCH, FREE_HOST, WRITE_BACK } kind;
    int64_t slot, bytes;
    void *host; /* of WRITE_BACK: the source and the destination, two weft_arrays */
} duty;

struct wf_frames {
    duty *duties;
    int64_t count, capacity;
    int64_t marks[MAX_DEPTH]; /* the count at which each open frame began */
    int depth;
    int64_t scratch_bytes;
};

static _Thread_local weft_status refusal;

weft_status wf_frames_open(weft_context *ctx)
{
    ctx->frames = calloc(1, sizeof *ctx->frames);
    return ctx->frames ? WEFT_OK : wf_no_host_memory();
}

void wf_frames_close(weft_context *ctx)
{
    if (ctx->frames)
        free(ctx->frames->duties);
    free(ctx->frames);
}

static weft_status check_context(const weft_context *ctx)
{
    if (!ctx)
        return wf_refuse("ctx is NULL");
    if (ctx->forks != wf_forks())
        return wf_fail(WEFT_ERROR_DEVICE, "the context was opened before fork(), in the parent");
    if (ctx->failure[0])
        return wf_fail(WEFT_ERROR_DEVICE, "the device failed earlier, in %s", ctx->failure);
    if (ctx->frames->depth == MAX_DEPTH)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "calls nest more than %d deep", MAX_DEPTH);
    return WEFT_OK;
}

bool wf_enter(weft_context *ctx, const char *name)
{
    bool outermost = !ctx || ctx->frames->depth == 0;
    if (outermost)
        wf_name_call(name);
    weft_status status = check_context(ctx);
    if (status != WEFT_OK) {
        refusal = status;
        return false;
    }
    if (outermost) {
        ctx->counters.calls++;
        ctx->counters.scratch_peak = 0;
        ctx->faults.due = false;
        ctx->served_count = 0;
    }
    ctx->frames->marks[ctx->frames->depth++] = ctx->frames->count;
    return true;
}

weft_status wf_why_not_entered(void)
{
    return refusal;
}

bool wf_is_outermost(const weft_context *ctx)
{
    return ctx->frames->depth == 1;
}

weft_status wf_leave(weft_context *ctx, weft_status status)
{
    struct wf_frames *frames = ctx->frames;
    /* Latest first, so that a temporary is written back before it is freed. */
    while (frames->count > frames->marks[frames->depth - 1]) {
        duty next = frames->duties[--frames->count];
        if (next.kind == WRITE_BACK && status == WEFT_OK)
            status = weft_copy(ctx, ((weft_array *)next.host)[0], ((weft_array *)next.host)[1]);
        if (next.kind == FREE_SCRATCH)
            wf_release_slot(ctx, next.slot);
        frames->scratch_bytes -= next.bytes;
        free(next.host);
    }
    if (frames->depth == 1 && ctx->faults.due && status == WEFT_OK)
        status = wf_report_fault(ctx);
    if (--frames->depth == 0 && ctx->recording) { /* whose notes point into the caches */
        if (status != WEFT_OK)
            wf_note_failure(ctx, status);
    } else if (frames->depth == 0) {
        wf_cache_shrink(ctx, &ctx->plans, KEPT_PLANS, KEPT_PLAN_BYTES);
        if (ctx->backend->trim)
            ctx->backend->trim(ctx, false);
    }
    return status;
}

static weft_status make_room_for_duty(struct wf_frames *frames)
{
    if (frames->count < frames->capacity)
        return WEFT_OK;
    int64_t capacity = wf_max(2 * frames->capacity, 32);
    duty *duties = realloc(frames->duties, (size_t)capacity * sizeof *duties);
    if (!duties)
        return wf_no_host_memory();
    frames->duties = duties;
    frames->capacity = capacity;
    return WEFT_OK;
}

weft_status wf_scratch(weft_context *ctx, weft_dtype dtype, weft_shape shape, weft_array *out)
{
    struct wf_frames *frames = ctx->frames;
    TRY(make_room_for_duty(frames));
    TRY(wf_allocate_or_defer(ctx, dtype, shape, out));
    int64_t bytes = wf_size(out) * weft_dtype_size(dtype);
    frames->duties[frames->count++] =
        (duty){.kind = FREE_SCRATCH, .slot = (int64_t)out->opaque[WF_SLOT], .bytes = bytes};
    frames->scratch_bytes += bytes;
    if (frames->scratch_bytes > ctx->settings.scratch_limit)
        return wf_fail(WEFT_ERROR_MEMORY,
                       "%" PRId64 " bytes of temporaries are over WEFT_SCRATCH_LIMIT (%" PRId64 ")",
                       frames->scratch_bytes, ctx->settings.scratch_limit);
    ctx->counters.scratch_peak = wf_max(ctx->counters.scratch_peak, frames->scratch_bytes);
    return wf_mode_of(ctx) == WF_CAPTURES && !wf_on_cpu(ctx) ? wf_note_array(ctx, out) : WEFT_OK;
}

weft_status wf_scratch_like(weft_context *ctx, weft_dtype dtype, const weft_array *model,
                            weft_array *out)
{
    weft_array distinct = wf_unbroadcast(model);
    TRY(wf_scratch(ctx, dtype, WEFT_SHAPE(wf_size(&distinct)), out));
    wf_lay_out_like(out, model);
    return WEFT_OK;
}

weft_status wf_host_scratch(weft_context *ctx, int64_t bytes, void **out)
{
    TRY(make_room_for_duty(ctx->frames));
    if (posix_memalign(out, HOST_ALIGNMENT, (size_t)wf_max(bytes, 1)) != 0)
        return wf_no_host_memory();
    ctx->frames->duties[ctx->frames->count++] = (duty){.kind = FREE_HOST, .host = *out};
    return WEFT_OK;
}

int64_t wf_scratch_room(const weft_context *ctx)
{
    return wf_max(0, wf_min(ctx->settings.memory_limit - ctx->counters.bytes_in_use,
                            ctx->settings.scratch_limit - ctx->frames->scratch_bytes));
}

weft_status wf_write_back(weft_context *ctx, const weft_array *from, const weft_array *to)
{
    void *memory = NULL;
    TRY(wf_host_scratch(ctx, 2 * sizeof(weft_array), &memory));
    ((weft_array *)memory)[0] = *from;
    ((weft_array *)memory)[1] = *to;
    ctx->frames->duties[ctx->frames->count - 1].kind = WRITE_BACK;
    return WEFT_OK;
}
