/* The frame of a public call, and the memory that lives as long as it.
 *
 *     weft_status weft_scan(weft_context *ctx, weft_array in, ...)
 *     {
 *         return WF_CALL(ctx, scan(ctx, &in, ...));
 *     }
 *
 * Calls nest, so an algorithm may be composed of public calls; errors carry the outermost name. */
#ifndef WF_CORE_CALL_H
#define WF_CORE_CALL_H

#include "lib/core/buffer.h"

/* Checks the context and evaluates `body` in a new frame. Then it writes staged outputs back, if
 * the body succeeded, and frees the frame's scratch. A loop that takes scratch in each pass can
 * put the pass in a WF_CALL of its own. */
#define WF_CALL(ctx, body) (wf_enter(ctx, __func__) ? wf_leave(ctx, body) : wf_why_not_entered())

weft_status wf_frames_open(weft_context *ctx);
void wf_frames_close(weft_context *ctx);

bool wf_enter(weft_context *ctx, const char *name);
weft_status wf_leave(weft_context *ctx, weft_status status);
weft_status wf_why_not_entered(void);

/* Whether the present frame is that of the user's own call. */
bool wf_is_outermost(const weft_context *ctx);

/* A device array in C order, aligned for any vector load, until the frame ends. */
weft_status wf_scratch(weft_context *ctx, weft_dtype dtype, weft_shape shape, weft_array *out);

/* The same with the layout of wf_lay_out_like. */
weft_status wf_scratch_like(weft_context *ctx, weft_dtype dtype, const weft_array *model,
                            weft_array *out);

/* Host memory, aligned to 64 bytes, until the frame ends. */
weft_status wf_host_scratch(weft_context *ctx, int64_t bytes, void **out);

/* Bytes that wf_scratch could still give, within the device's memory and the context's limits. One
 * array is also bounded by ctx->device.max_buffer_bytes. */
int64_t wf_scratch_room(const weft_context *ctx);

/* Copies `from` to `to` when the frame ends well. */
weft_status wf_write_back(weft_context *ctx, const weft_array *from, const weft_array *to);

#endif
