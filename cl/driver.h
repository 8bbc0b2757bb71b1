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
    bool needs_warpgroups; /* its variant defines SM_90A */
} wf_source;

struct wf_kernel {
    struct wf_kernel *next; /* of the same program */
    struct wf_compiled *program;
    const char *name;
    void *handle;
    /* The driver's own: what it last bound, which it need not bind again. */
    uint64_t epoch;
    wf_launch bound;
};

typedef struct {
    int64_t groups[3], items[3];
    /* NULL, or for each argument whether it is a long that gives bytes of local memory. CUDA takes
     * one, for the kernel's extern __shared__ arrays. */
    const bool *is_local;
} wf_grid;

/* Some of a grid's groups. Only a driver that sets launch_items gets less than all. */
typedef struct {
    int64_t first[3], groups[3];
} wf_piece;

typedef struct {
    bool reads_opencl; /* as it is, without the shim */
    weft_status (*build)(weft_context *ctx, const wf_source *source, void **program);
    /* False where the driver refuses the binary that `binary` once gave for this source. */
    bool (*load)(weft_context *ctx, const wf_source *source, const void *binary, size_t bytes,
                 void **program);
    /* Memory for the caller to free, or NULL. */
    void *(*binary)(weft_context *ctx, void *program, size_t *bytes);
    void (*release_program)(weft_context *ctx, void *program);
    weft_status (*find_kernel)(weft_context *ctx, void *program, const char *name, void **kernel);
    void (*release_kernel)(weft_context *ctx, void *kernel);
    /* Unless `seconds` is NULL, waits for the kernel and adds the time that it ran. */
    weft_status (*launch)(const wf_launch *launch, const wf_grid *grid, const wf_piece *piece,
                          double *seconds);
    weft_status (*wait_for_event)(weft_context *ctx, void *event);
} wf_driver;

enum { WF_FENCES = 64, WF_OLDEST_PTX = 70 };

typedef struct {
    uint64_t made, passed;
    void *events[WF_FENCES]; /* of the latest ones */
} wf_fences;

static inline void **wf_event_of(wf_fences *fences, uint64_t fence)
{
    return &fences->events[fence % WF_FENCES];
}

typedef struct {
    const wf_driver *driver;
    wf_features features;
    wf_fences fences;
    wf_cache programs, tunings;
} wf_device;

static inline wf_device *wf_device_of(const weft_context *ctx)
{
    return ctx->state;
}

/* wf_run in three dimensions. The caller has checked the size of a group. */
weft_status wf_run_grid(wf_launch *launch, const wf_grid *grid);

/* For a driver's launch that failed. The same codes tell of an earlier fault and of a refused
 * launch, so this asks the queue which it is. */
weft_status wf_launch_refused(const wf_launch *launch, const wf_grid *grid, const char *error);

/* What to add to the message of a kernel that does not fit the device. */
const char *wf_tuning_hint(const weft_context *ctx);

/* Notes a launch for the program that is being made. The other two are for wf_backend. */
weft_status wf_capture_launch(const wf_launch *launch, const wf_grid *grid);
weft_status wf_replay_launch(void *launch);
void wf_release_launch(void *launch);

/* A kernel that is held outlives the cache's copy. */
void wf_hold_kernel(struct wf_kernel *kernel);
void wf_release_kernel(weft_context *ctx, struct wf_kernel *kernel);

/* For wf_backend.wait and wf_backend.trim. */
weft_status wf_wait_for_fence(weft_context *ctx, uint64_t fence);
void wf_trim_kernels(weft_context *ctx, bool all);

#endif
