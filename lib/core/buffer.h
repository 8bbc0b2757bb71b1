/* The buffers that a context owns. An array names its buffer by slot and generation, so that a view
 * of a freed buffer is recognised even after the slot has been used again. */
#ifndef WF_CORE_BUFFER_H
#define WF_CORE_BUFFER_H

#include "lib/core/context.h"

weft_status wf_buffers_open(weft_context *ctx);
void wf_buffers_close(weft_context *ctx);
/* Releases the pool's idle memory. */
void wf_buffers_trim(weft_context *ctx);

/* Refuses a view of a buffer that is freed or another context's, or that reaches outside it. */
weft_status wf_check_buffer(weft_context *ctx, const char *name, const weft_array *a);

/* The same, and refuses a view whose values the caller's own kernels could not read as they lie. */
weft_status wf_check_exposable(weft_context *ctx, const char *name, const weft_array *a);

/* An array over `bytes` of device memory that came from elsewhere, `offset` elements in. On success
 * the context owns the handle, and passes it to the backend's disown when the array is freed. */
weft_status wf_adopt_memory(weft_context *ctx, void *memory, int64_t bytes, int64_t offset,
                            weft_dtype dtype, weft_shape shape, weft_array *out);

/* A device array that outlives the call, as a plan does. wf_release ignores a zeroed array. */
weft_status wf_allocate(weft_context *ctx, weft_dtype dtype, weft_shape shape, weft_array *out);
void wf_release(weft_context *ctx, const weft_array *a);
void wf_release_slot(weft_context *ctx, int64_t index);

/* The same for the caller or for scratch. While a program is recorded the array is *deferred*: it
 * has no memory yet, and may be larger than the device's. */
weft_status wf_allocate_or_defer(weft_context *ctx, weft_dtype dtype, weft_shape shape,
                                 weft_array *out);
/* Gives memory to the deferred arrays that still live, or else makes them unusable. */
weft_status wf_settle_deferred(weft_context *ctx, bool gives);

/* Whether the buffer of a view of this context has not been freed. */
bool wf_lives(const weft_context *ctx, const weft_array *a);
bool wf_is_deferred(const weft_context *ctx, const weft_array *a);
int64_t wf_buffer_bytes(const weft_context *ctx, const weft_array *a);

/* A buffer that is held keeps its memory, though it may be freed, until all have let go. */
void wf_hold(weft_context *ctx, const weft_array *a);
void wf_let_go(weft_context *ctx, const weft_array *a);

/* Evaluates `body`, which changes a handle. A held buffer that it frees is outdated. */
#define WF_REPLACING(ctx, body) ((ctx)->replaces = true, wf_end_replacing(ctx, body))
bool wf_is_outdated(const weft_context *ctx, const weft_array *a);

static inline weft_status wf_end_replacing(weft_context *ctx, weft_status status)
{
    ctx->replaces = false;
    return status;
}

/* For weft_alloc_pinned and weft_free, whose arguments they check. */
weft_status wf_allocate_pinned(weft_context *ctx, weft_dtype dtype, const weft_shape *shape,
                               weft_array *out, void **data);
weft_status wf_free(weft_context *ctx, const weft_array *a);

#endif
