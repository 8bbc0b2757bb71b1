/* Help for a program that is slow: warnings and the profile. Both are off unless asked for. */
#ifndef WF_WATCH_WATCH_H
#define WF_WATCH_WATCH_H

#include "lib/core/context.h"

/* ---- warnings.c. Call these only while WEFT_WARNINGS is set. A subject is a kernel or a call. */

typedef enum { WF_FEW_GROUPS, WF_HOST_COPY, WF_RECOMPILING } wf_cause;

/* Prints on stderr, once for each cause and subject. */
void wf_warn(weft_context *ctx, wf_cause cause, const char *subject, const char *format, ...)
    WF_PRINTF(4);

/* Counts a program that the context had to compile or load, and warns when a call keeps doing so.
 */
void wf_note_compilation(weft_context *ctx);

/* ---- profile.c */

/* An operation under way. Spans nest, and an inner one's time is not the outer one's. */
typedef struct wf_span {
    struct wf_span *outer;
    double start, inner_seconds, kernel_seconds;
    double compile_seconds; /* also within inner spans */
} wf_span;

double wf_now(void);

/* Both wait for the device. wf_end_span passes on `status`, and records the span if that is OK. */
weft_status wf_begin_span(weft_context *ctx, wf_span *span);
weft_status wf_end_span(weft_context *ctx, wf_span *span, weft_status status, const char *operation,
                        const char *provider, int64_t bytes);

/* Records the time since `start` as spent on compiling, and not on the operation under way. The
 * provider is "source", "disk-cache", or a library that compiles for itself. */
void wf_record_compilation(weft_context *ctx, const char *provider, double start);

/* Forgets the context's profile. With `report`, it first gives what $WEFT_PROFILE asks for; a
 * profile that is never ended gets that as the process exits. */
void wf_end_profile(weft_context *ctx, bool report);

#endif
