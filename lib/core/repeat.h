/* Calls that a loop makes again and again with the same arguments.
 *
 * Checking and planning a small call takes a fifth as long as its launch. So when a call comes for
 * the second time and amounts to one launch on the caller's own buffers, the context keeps that
 * launch, and from then on only sees that those buffers still live.
 *
 *     const weft_array *arrays[] = {&in, &out};
 *     wf_signature signature = {WF_COUNT(arrays), arrays, options, sizeof *options};
 *     return WF_CALL_OR_REPEAT(ctx, &signature, scan(ctx, ...));
 *
 * The signature must hold all that the body reads, and the body must record no data faults. */
#ifndef WF_CORE_REPEAT_H
#define WF_CORE_REPEAT_H

#include "lib/core/call.h"

typedef struct {
    int count;
    const weft_array *const *arrays; /* those in the options too; any may be NULL */
    const void *options;             /* may be NULL */
    size_t options_bytes;
    int64_t axis;
    const weft_array *values; /* one more input, which alone may be in host memory; or NULL */
    size_t reserved_bytes;    /* at the end of options that point to arrays */
} wf_signature;

#define WF_CALL_OR_REPEAT(ctx, signature, body)                                                    \
    WF_CALL(ctx,                                                                                   \
            wf_is_repeat(ctx, __func__, signature) ? wf_repeat(ctx) : wf_note_outcome(ctx, body))

bool wf_is_repeat(weft_context *ctx, const char *call, const wf_signature *signature);
weft_status wf_repeat(weft_context *ctx);
weft_status wf_note_outcome(weft_context *ctx, weft_status status);

/* For a backend, at each launch: NULL, or `bytes` of memory in which to describe it to `launch`. */
typedef weft_status wf_relaunch(void *description);
void *wf_keep_launch(weft_context *ctx, wf_relaunch *launch, size_t bytes);

/* After a change to the settings, the preferred providers or the kernels that exist. */
void wf_forget_repeats(weft_context *ctx);

weft_status wf_repeats_open(weft_context *ctx);
void wf_repeats_close(weft_context *ctx);

#endif
