/* weft/cuda.h: sharing streams and memory with the caller's own CUDA code. */
#include <weft/cuda.h>

#include "cl/cuda/state.h"

/* From CUpointer_attribute and CUmemorytype. */
enum { MEMORY_TYPE = 2, DEVICE_ORDINAL = 9, RANGE_START = 11, RANGE_BYTES = 12, DEVICE_MEMORY = 2 };

static weft_status adopt(weft_context *ctx, void *stream)
{
    void *context = NULL;
    int card = 0;
    if (wf_cu.StreamGetCtx(stream, &context) != 0 || wf_cu.CtxPushCurrent(context) != 0 ||
        wf_cuda_leave(wf_cu.CtxGetDevice(&card)) != 0)
        return wf_refuse("%s", stream ? "stream is not a CUDA stream"
                                      : "this thread has no current device: call cudaSetDevice");
    TRY(wf_cuda_begin(ctx, card));
    wf_cuda_of(ctx)->context = context;
    wf_cuda_of(ctx)->stream = stream;
    wf_cuda_of(ctx)->adopted = true;
    return WEFT_OK;
}

weft_status weft_cuda_adopt(void *stream, weft_context **ctx)
{
    wf_name_call(__func__);
    if (!ctx)
        return wf_refuse("ctx is NULL");
    *ctx = NULL;
    const char *unusable = wf_cuda_start();
    return unusable ? wf_fail(WEFT_ERROR_NO_DEVICE, "%s", unusable)
                    : wf_open_with(&wf_cuda_backend, adopt, stream, ctx);
}

static weft_status check_arguments(const weft_context *ctx, const char *name, const void *result)
{
    if (ctx->backend != &wf_cuda_backend)
        return wf_refuse("the context is on \"%s\": open \"cuda\" for this", ctx->device.id);
    return result ? WEFT_OK : wf_refuse("%s is NULL", name);
}

static weft_status give_stream(weft_context *ctx, void **stream)
{
    TRY(check_arguments(ctx, "stream", (void *)stream));
    *stream = wf_cuda_of(ctx)->stream;
    return WEFT_OK;
}

weft_status weft_cuda_stream(weft_context *ctx, void **stream)
{
    return WF_CALL(ctx, give_stream(ctx, stream));
}

static weft_status hand_over(weft_context *ctx, void *stream)
{
    void *event = NULL;
    TRY(check_arguments(ctx, "ctx", ctx));
    TRY(CU_CALL(ctx, EventCreate, &event, WF_CUDA_EVENT_WITHOUT_TIME));
    weft_status status = CU_CALL(ctx, EventRecord, event, wf_cuda_of(ctx)->stream);
    if (status == WEFT_OK)
        status = CU_CALL(ctx, StreamWaitEvent, stream, event, 0);
    (void)CU_RAW(ctx, EventDestroy, event); /* which the driver puts off until it has happened */
    return status;
}

weft_status weft_cuda_hand_over(weft_context *ctx, void *stream)
{
    return WF_CALL(ctx, hand_over(ctx, stream));
}

/* The array becomes one in the whole allocation, where it can be seen to overlap others. */
static weft_status wrap(weft_context *ctx, void *pointer, weft_dtype dtype, const weft_shape *shape,
                        weft_array *out)
{
    TRY(check_arguments(ctx, "out", out));
    char *start = NULL;
    size_t bytes = 0;
    int type = 0;
    int card = 0;
    if (CU_RAW(ctx, PointerGetAttribute, &type, MEMORY_TYPE, pointer) != 0 ||
        type != DEVICE_MEMORY ||
        CU_RAW(ctx, PointerGetAttribute, &card, DEVICE_ORDINAL, pointer) != 0 ||
        CU_RAW(ctx, PointerGetAttribute, (void *)&start, RANGE_START, pointer) != 0 ||
        CU_RAW(ctx, PointerGetAttribute, &bytes, RANGE_BYTES, pointer) != 0)
        return wf_refuse("pointer is not in a CUDA device's memory");
    if (card != wf_cuda_of(ctx)->card)
        return wf_refuse("pointer is on cuda:%d, and the context on %s", card, ctx->device.id);
    int64_t size = wf_is_dtype(dtype) ? weft_dtype_size(dtype) : 1;
    if ((uintptr_t)pointer % (uint64_t)size != 0)
        return wf_refuse("pointer is not aligned for %s", weft_dtype_name(dtype));
    return wf_adopt_memory(ctx, start, (int64_t)bytes, ((char *)pointer - start) / size, dtype,
                           *shape, out);
}

weft_status weft_cuda_wrap(weft_context *ctx, void *pointer, weft_dtype dtype, weft_shape shape,
                           weft_array *out)
{
    return WF_CALL(ctx, wrap(ctx, pointer, dtype, &shape, out));
}

static weft_status give_pointer(weft_context *ctx, const weft_array *a, void **pointer)
{
    TRY(check_arguments(ctx, "pointer", (void *)pointer));
    TRY(wf_check_exposable(ctx, "a", a));
    *pointer = wf_data(a);
    return WEFT_OK;
}

weft_status weft_cuda_pointer(weft_context *ctx, weft_array a, void **pointer)
{
    return WF_CALL(ctx, give_pointer(ctx, &a, pointer));
}
