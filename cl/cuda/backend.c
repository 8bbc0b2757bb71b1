/* A CUDA device's context, memory and stream. */
#include <inttypes.h>
#include <stdlib.h>

#include "cl/cuda/state.h"

enum { STREAM_NON_BLOCKING = 1 };

weft_status wf_cuda_check(weft_context *ctx, const char *call, int error)
{
    if (error == 0)
        return WEFT_OK;
    bool memory = error == WF_CUDA_OUT_OF_MEMORY;
    wf_set_error("%s%s gave %s (%d) on %s", memory ? "out of memory: " : "", call,
                 wf_cuda_error_name(error), error, ctx->device.name);
    return memory ? WEFT_ERROR_MEMORY : wf_device_failed(ctx);
}

/* The primary context is the one that CUDA's runtime uses, so the caller's pointers are valid. */
static weft_status open_device(weft_context *ctx, int index)
{
    int card = 0;
    void *context = NULL;
    TRY(wf_cuda_check(ctx, "cuDeviceGet", wf_cu.DeviceGet(&card, index)));
    TRY(wf_cuda_begin(ctx, card));
    TRY(wf_cuda_check(ctx, "cuDevicePrimaryCtxRetain",
                      wf_cu.DevicePrimaryCtxRetain(&context, card)));
    wf_cuda_of(ctx)->context = context;
    return CU_CALL(ctx, StreamCreate, &wf_cuda_of(ctx)->stream, STREAM_NON_BLOCKING);
}

static void destroy_event(weft_context *ctx, void *event)
{
    if (event)
        (void)CU_RAW(ctx, EventDestroy, event);
}

static void close_device(weft_context *ctx)
{
    wf_cuda *cuda = wf_cuda_of(ctx);
    if (!cuda)
        return;
    for (int i = 0; i < WF_FENCES; i++)
        destroy_event(ctx, cuda->device.fences.events[i]);
    destroy_event(ctx, cuda->stopwatch[0]);
    destroy_event(ctx, cuda->stopwatch[1]);
    if (cuda->side_stream)
        (void)CU_RAW(ctx, StreamDestroy, cuda->side_stream);
    if (cuda->stream && !cuda->adopted)
        (void)CU_RAW(ctx, StreamDestroy, cuda->stream);
    if (cuda->context && !cuda->adopted)
        wf_cu.DevicePrimaryCtxRelease(cuda->card);
    free(cuda);
}

static void *stream_of(const weft_context *ctx)
{
    return wf_cuda_of(ctx)->stream;
}

static weft_status allocated(weft_context *ctx, int error, int64_t bytes)
{
    if (error != WF_CUDA_OUT_OF_MEMORY)
        return wf_cuda_check(ctx, "an allocation", error);
    return wf_fail(WEFT_ERROR_MEMORY, "out of memory on %s: %" PRId64 " bytes were refused",
                   ctx->device.name, bytes);
}

static weft_status allocate(weft_context *ctx, int64_t bytes, void **memory)
{
    return allocated(ctx, CU_RAW(ctx, MemAlloc, memory, (size_t)bytes), bytes);
}

/* Unlike OpenCL, CUDA does not promise to keep memory that queued work still uses. */
static void release(weft_context *ctx, void *memory)
{
    (void)CU_RAW(ctx, StreamSynchronize, stream_of(ctx));
    (void)CU_RAW(ctx, MemFree, memory);
}

static weft_status allocate_pinned(weft_context *ctx, int64_t bytes, void **handle, void **host)
{
    void *memory = NULL;
    TRY(allocated(ctx, CU_RAW(ctx, MemAllocHost, &memory, (size_t)bytes), bytes));
    *handle = *host = memory;
    return WEFT_OK;
}

static void release_pinned(weft_context *ctx, void *handle, void *host)
{
    (void)handle;
    (void)CU_RAW(ctx, StreamSynchronize, stream_of(ctx));
    (void)CU_RAW(ctx, MemFreeHost, host);
}

static weft_status write_bytes(weft_context *ctx, void *memory, int64_t at, const void *host,
                               int64_t bytes)
{
    return CU_CALL(ctx, MemcpyHtoDAsync, (char *)memory + at, host, (size_t)bytes, stream_of(ctx));
}

static weft_status read_bytes(weft_context *ctx, void *memory, int64_t at, void *host,
                              int64_t bytes)
{
    return CU_CALL(ctx, MemcpyDtoHAsync, host, (char *)memory + at, (size_t)bytes, stream_of(ctx));
}

static weft_status transfer_beside(weft_context *ctx, void *memory, int64_t at, void *host,
                                   int64_t bytes, bool uploads)
{
    wf_cuda *cuda = wf_cuda_of(ctx);
    char *device = (char *)memory + at;
    if (!cuda->side_stream)
        TRY(CU_CALL(ctx, StreamCreate, &cuda->side_stream, STREAM_NON_BLOCKING));
    TRY(uploads ? CU_CALL(ctx, MemcpyHtoDAsync, device, host, (size_t)bytes, cuda->side_stream)
                : CU_CALL(ctx, MemcpyDtoHAsync, host, device, (size_t)bytes, cuda->side_stream));
    return CU_CALL(ctx, StreamSynchronize, cuda->side_stream);
}

static weft_status make_fence(weft_context *ctx, uint64_t *fence)
{
    wf_fences *fences = &wf_device_of(ctx)->fences;
    void **event = wf_event_of(fences, fences->made + 1);
    if (!*event)
        TRY(CU_CALL(ctx, EventCreate, event, WF_CUDA_EVENT_WITHOUT_TIME));
    TRY(CU_CALL(ctx, EventRecord, *event, stream_of(ctx)));
    *fence = ++fences->made;
    return WEFT_OK;
}

static weft_status finish(weft_context *ctx)
{
    wf_cuda *cuda = wf_cuda_of(ctx);
    if (cuda->context)
        TRY(CU_CALL(ctx, StreamSynchronize, cuda->stream));
    cuda->device.fences.passed = cuda->device.fences.made;
    return WEFT_OK;
}

const wf_backend wf_cuda_backend = {
    .name = "cuda",
    .rows = WF_ROWS_DEVICE,
    .list = wf_cuda_list,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .allocate_pinned = allocate_pinned,
    .release_pinned = release_pinned,
    .write = write_bytes,
    .read = read_bytes,
    .transfer_beside = transfer_beside,
    .fence = make_fence,
    .wait = wf_wait_for_fence,
    .finish = finish,
    .trim = wf_trim_kernels,
    .replay = wf_replay_launch,
    .release_launch = wf_release_launch,
    .graphs = &wf_cuda_graphs,
};
