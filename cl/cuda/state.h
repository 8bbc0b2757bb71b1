/* What the files of the CUDA backend share. */
#ifndef WF_CL_CUDA_STATE_H
#define WF_CL_CUDA_STATE_H

#include "cl/cuda/api.h"
#include "cl/driver.h"

typedef struct {
    wf_device device;
    int card;
    void *context, *stream;
    bool adopted; /* the context and the stream are the caller's */
    void *stopwatch[2];
    void *side_stream;       /* for transfers beside the stream; made at the first */
    void *graph, *last_node; /* while a graph is open */
} wf_cuda;

static inline wf_cuda *wf_cuda_of(const weft_context *ctx)
{
    return ctx->state;
}

extern const wf_driver wf_cuda_driver;

/* The error of a driver call, made with our context current. The thread then has its own again. */
#define CU_RAW(ctx, name, ...)                                                                     \
    (wf_cu.CtxPushCurrent(wf_cuda_of(ctx)->context) == 0 ? wf_cuda_leave(wf_cu.name(__VA_ARGS__))  \
                                                         : WF_CUDA_INVALID_CONTEXT)
enum { WF_CUDA_INVALID_CONTEXT = 201 };

static inline int wf_cuda_leave(int error)
{
    void *ours = NULL;
    wf_cu.CtxPopCurrent(&ours);
    return error;
}

/* A lack of memory is WEFT_ERROR_MEMORY; any other error is a failure of the device, which sticks.
 */
weft_status wf_cuda_check(weft_context *ctx, const char *call, int error);
#define CU_CALL(ctx, name, ...) wf_cuda_check(ctx, "cu" #name, CU_RAW(ctx, name, __VA_ARGS__))

/* ---- graph.c */

extern const wf_graphs wf_cuda_graphs;
int wf_cuda_add_node(weft_context *ctx, const wf_cuda_kernel_node *node);

/* ---- devices.c */

int wf_cuda_list(weft_device_info *devices, int capacity, const char **why_none);

/* Sets ctx->state and ctx->device; the caller then adds the context and the stream. */
weft_status wf_cuda_begin(weft_context *ctx, int card);

#endif
