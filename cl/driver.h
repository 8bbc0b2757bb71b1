/* The seam between Weft's kernels and a vendor's API. A backend with WF_ROWS_DEVICE has memory and
 * a queue (wf_backend), and compiles and launches (wf_driver). Its ctx->state starts with a
 * wf_device. */
#ifndef WF_CL_DRIVER_H
#define WF_CL_DRIVER_H

#include "cl/kernel.h"

typedef struct {
    const char *text;
    int max_registers; /* of a work-item; 0: the compiler's choice */
    bool fast_math;
} wf_source;

struct wf_kernel {
    struct wf_kernel *next; /* of the same program */
    const char *name;
    void *handle;
    /* The driver's own: what it last bound, which it need not bind again. */
    uint64_t epoch;
    wf_launch bound;
};

typedef struct {
    weft_status (*build)(weft_context *ctx, const wf_source *source, void **program);
    /* False where the driver refuses the binary that `binary` once gave for this source. */
    bool (*load)(weft_context *ctx, const wf_source *source, const void *binary, size_t bytes,
                 void **program);
    /* Memory for the caller to free, or NULL. */
    void *(*binary)(weft_context *ctx, void *program, size_t *bytes);
    void (*release_program)(weft_context *ctx, void *program);
    weft_status (*find_kernel)(weft_context *ctx, void *program, const char *name, void **kernel);
    void (*release_kernel)(weft_context *ctx, void *kernel);
    weft_status (*launch)(const wf_launch *launch, int64_t groups, int items);
} wf_driver;

typedef struct {
    const wf_driver *driver;
    wf_features features;
    wf_cache programs, tunings;
} wf_device;

static inline wf_device *wf_device_of(const weft_context *ctx)
{
    return ctx->state;
}

/* For wf_backend.trim. */
void wf_trim_kernels(weft_context *ctx, bool all);

#endif
