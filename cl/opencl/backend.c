/* An OpenCL device's context, memory and queue. */
#include <inttypes.h>
#include <stdlib.h>

#include "cl/opencl/state.h"

weft_status wf_opencl_begin(weft_context *ctx, cl_device_id device)
{
    wf_opencl *cl = calloc(1, sizeof *cl);
    if (!cl)
        return wf_no_host_memory();
    cl->device.driver = &wf_opencl_driver;
    cl->objects.device = device;
    cl->epoch = 1;
    wf_opencl_describe(device, &ctx->device, cl);
    ctx->state = cl;
    ctx->extensions = wf_opencl_extensions(device);
    return ctx->extensions ? WEFT_OK : wf_no_host_memory();
}

static weft_status open_device(weft_context *ctx, int index)
{
    TRY(wf_opencl_begin(ctx, wf_opencl_device(index)));
    wf_opencl_objects *o = &wf_opencl_of(ctx)->objects;
    cl_int error = CL_SUCCESS;
    o->context = wf_cl.CreateContext(NULL, 1, &o->device, NULL, NULL, &error);
    TRY(wf_opencl_check(ctx, "clCreateContext", error));
    o->queue = wf_cl.CreateCommandQueue(o->context, o->device, 0, &error);
    return wf_opencl_check(ctx, "clCreateCommandQueue", error);
}

static void close_device(weft_context *ctx)
{
    wf_opencl *cl = wf_opencl_of(ctx);
    if (!cl)
        return;
    wf_opencl_forget(cl);
    for (int i = 0; i < WF_FENCES; i++)
        if (cl->device.fences.events[i])
            wf_cl.ReleaseEvent(cl->device.fences.events[i]);
    if (cl->timed_queue)
        wf_cl.ReleaseCommandQueue(cl->timed_queue);
    if (cl->side_queue)
        wf_cl.ReleaseCommandQueue(cl->side_queue);
    if (cl->objects.queue) {
        wf_cl.Finish(cl->objects.queue);
        wf_cl.ReleaseCommandQueue(cl->objects.queue);
    }
    if (cl->objects.context)
        wf_cl.ReleaseContext(cl->objects.context);
    free(cl);
}

static cl_command_queue queue_of(const weft_context *ctx)
{
    return wf_opencl_of(ctx)->objects.queue;
}

static void release(weft_context *ctx, void *memory)
{
    wf_opencl_of(ctx)->epoch++;
    wf_cl.ReleaseMemObject(memory);
}

/* Ends an allocation: whatever made it fail, the context lives on. */
static weft_status allocated(weft_context *ctx, cl_int error, int64_t bytes, void *memory)
{
    if (error == CL_SUCCESS)
        return WEFT_OK;
    if (memory)
        release(ctx, memory);
    return wf_fail(WEFT_ERROR_MEMORY,
                   "out of memory on %s: %" PRId64 " bytes were refused (OpenCL error %d)",
                   ctx->device.name, bytes, error);
}

/* Drivers put off allocation until a buffer's first use, which is too late for a clean error. On
 * the host a flag prevents that, and elsewhere a write. */
static weft_status allocate(weft_context *ctx, int64_t bytes, void **memory)
{
    const wf_opencl *cl = wf_opencl_of(ctx);
    cl_int error = CL_SUCCESS;
    *memory = wf_cl.CreateBuffer(cl->objects.context, cl->on_host ? CL_MEM_ALLOC_HOST_PTR : 0,
                                 (size_t)bytes, NULL, &error);
    if (error == CL_SUCCESS && !cl->on_host)
        error = wf_cl.EnqueueFillBuffer(queue_of(ctx), *memory, "", 1, 0, 1, 0, NULL, NULL);
    return allocated(ctx, error, bytes, *memory);
}

static weft_status allocate_pinned(weft_context *ctx, int64_t bytes, void **handle, void **host)
{
    cl_int error = CL_SUCCESS;
    void *mapped = NULL;
    *handle = wf_cl.CreateBuffer(wf_opencl_of(ctx)->objects.context, CL_MEM_ALLOC_HOST_PTR,
                                 (size_t)bytes, NULL, &error);
    if (error == CL_SUCCESS)
        mapped = wf_cl.EnqueueMapBuffer(queue_of(ctx), *handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                        0, (size_t)bytes, 0, NULL, NULL, &error);
    TRY(allocated(ctx, error, bytes, *handle));
    *host = mapped;
    return WEFT_OK;
}

/* Transfers may be using the caller's memory, so a wait that failed for want of memory is repeated.
 */
static cl_int drain(const weft_context *ctx)
{
    cl_int error = wf_cl.Finish(queue_of(ctx));
    return wf_opencl_lacks_memory(error) ? wf_cl.Finish(queue_of(ctx)) : error;
}

static void release_pinned(weft_context *ctx, void *handle, void *host)
{
    wf_cl.EnqueueUnmapMemObject(queue_of(ctx), handle, host, 0, NULL, NULL);
    drain(ctx);
    release(ctx, handle);
}

static weft_status write_bytes(weft_context *ctx, void *memory, int64_t at, const void *host,
                               int64_t bytes)
{
    return CL_CALL(ctx, EnqueueWriteBuffer, queue_of(ctx), memory, CL_FALSE, (size_t)at,
                   (size_t)bytes, host, 0, NULL, NULL);
}

static weft_status read_bytes(weft_context *ctx, void *memory, int64_t at, void *host,
                              int64_t bytes)
{
    return CL_CALL(ctx, EnqueueReadBuffer, queue_of(ctx), memory, CL_FALSE, (size_t)at,
                   (size_t)bytes, host, 0, NULL, NULL);
}

static weft_status transfer_beside(weft_context *ctx, void *memory, int64_t at, void *host,
                                   int64_t bytes, bool uploads)
{
    wf_opencl *cl = wf_opencl_of(ctx);
    cl_int error = CL_SUCCESS;
    if (!cl->side_queue)
        cl->side_queue =
            wf_cl.CreateCommandQueue(cl->objects.context, cl->objects.device, 0, &error);
    TRY(wf_opencl_check(ctx, "clCreateCommandQueue", error));
    TRY(CL_CALL(ctx, Flush, queue_of(ctx))); /* so that it has work meanwhile */
    TRY(uploads ? CL_CALL(ctx, EnqueueWriteBuffer, cl->side_queue, memory, CL_FALSE, (size_t)at,
                          (size_t)bytes, host, 0, NULL, NULL)
                : CL_CALL(ctx, EnqueueReadBuffer, cl->side_queue, memory, CL_FALSE, (size_t)at,
                          (size_t)bytes, host, 0, NULL, NULL));
    return CL_CALL(ctx, Finish, cl->side_queue);
}

static weft_status make_fence(weft_context *ctx, uint64_t *fence)
{
    wf_fences *fences = &wf_device_of(ctx)->fences;
    cl_event event = NULL;
    TRY(CL_CALL(ctx, EnqueueMarkerWithWaitList, queue_of(ctx), 0, NULL, &event));
    *fence = ++fences->made;
    void **slot = wf_event_of(fences, *fence);
    if (*slot)
        wf_cl.ReleaseEvent(*slot);
    *slot = event;
    return CL_CALL(ctx, Flush, queue_of(ctx));
}

static weft_status finish(weft_context *ctx)
{
    wf_opencl *cl = wf_opencl_of(ctx);
    if (cl->objects.queue)
        TRY(wf_opencl_check(ctx, "clFinish", drain(ctx)));
    cl->device.fences.passed = cl->device.fences.made;
    return WEFT_OK;
}

const wf_backend wf_opencl_backend = {
    .name = "opencl",
    .rows = WF_ROWS_DEVICE,
    .list = wf_opencl_list,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .disown = release,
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
};
