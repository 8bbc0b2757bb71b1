/* weft/opencl.h: sharing queues and buffers with the caller's own OpenCL code. */
#include <inttypes.h>

#include "cl/opencl/state.h"

const wf_opencl_objects *wf_opencl_objects_of(const weft_context *ctx)
{
    return ctx->backend == &wf_opencl_backend ? &wf_opencl_of(ctx)->objects : NULL;
}

static bool ask_queue(cl_command_queue queue, cl_command_queue_info what, void *value, size_t bytes)
{
    return wf_cl.GetCommandQueueInfo(queue, what, bytes, value, NULL) == CL_SUCCESS;
}

static weft_status adopt(weft_context *ctx, void *queue)
{
    wf_opencl_objects o = {.queue = queue};
    cl_command_queue_properties properties = 0;
    if (!ask_queue(queue, CL_QUEUE_CONTEXT, (void *)&o.context, sizeof(cl_context)) ||
        !ask_queue(queue, CL_QUEUE_DEVICE, (void *)&o.device, sizeof(cl_device_id)) ||
        !ask_queue(queue, CL_QUEUE_PROPERTIES, &properties, sizeof properties))
        return wf_refuse("queue is not an OpenCL command queue");
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return wf_refuse("queue runs out of order: Weft needs an in-order queue");
    TRY(wf_opencl_begin(ctx, o.device));
    wf_cl.RetainContext(o.context);
    wf_cl.RetainCommandQueue(o.queue);
    wf_opencl_of(ctx)->objects = o;
    return WEFT_OK;
}

weft_status weft_opencl_adopt(cl_command_queue queue, weft_context **ctx)
{
    wf_name_call(__func__);
    if (ctx)
        *ctx = NULL;
    if (!queue || !ctx)
        return wf_refuse("%s is NULL", ctx ? "queue" : "ctx");
    const char *unusable = wf_opencl_start();
    if (unusable)
        return wf_fail(WEFT_ERROR_NO_DEVICE, "%s", unusable);
    return wf_open_with(&wf_opencl_backend, adopt, queue, ctx);
}

static weft_status check_arguments(const weft_context *ctx, const char *name, const void *result)
{
    if (!wf_opencl_objects_of(ctx))
        return wf_refuse("the context is on \"%s\", which is not an OpenCL device", ctx->device.id);
    return result ? WEFT_OK : wf_refuse("%s is NULL", name);
}

static weft_status give_queue(weft_context *ctx, cl_command_queue *queue)
{
    TRY(check_arguments(ctx, "queue", (void *)queue));
    *queue = wf_opencl_objects_of(ctx)->queue;
    return WEFT_OK;
}

weft_status weft_opencl_queue(weft_context *ctx, cl_command_queue *queue)
{
    return WF_CALL(ctx, give_queue(ctx, queue));
}

static bool ask_memory(cl_mem memory, cl_mem_info what, void *value, size_t bytes)
{
    return wf_cl.GetMemObjectInfo(memory, what, bytes, value, NULL) == CL_SUCCESS;
}

/* An array in a sub-buffer becomes one in its parent, where it can be seen to overlap others. */
static weft_status move_to_parent(cl_mem *memory, size_t *bytes, int64_t *offset, weft_dtype dtype)
{
    cl_mem parent = NULL;
    size_t origin = 0;
    if (!ask_memory(*memory, CL_MEM_ASSOCIATED_MEMOBJECT, (void *)&parent, sizeof(cl_mem)) ||
        !parent || !wf_is_dtype(dtype) ||
        !ask_memory(*memory, CL_MEM_OFFSET, &origin, sizeof origin))
        return WEFT_OK;
    int64_t size = weft_dtype_size(dtype);
    if (*offset < 0 || *offset > (int64_t)*bytes / size)
        return wf_refuse("offset %" PRId64 " is outside the sub-buffer", *offset);
    *memory = parent;
    *bytes += origin;
    *offset += (int64_t)origin / size;
    return WEFT_OK;
}

static weft_status wrap(weft_context *ctx, cl_mem memory, int64_t offset, weft_dtype dtype,
                        const weft_shape *shape, weft_array *out)
{
    TRY(check_arguments(ctx, "out", out));
    cl_context context = NULL;
    cl_mem_object_type type = 0;
    cl_mem_flags flags = 0;
    size_t bytes = 0;
    if (!memory || !ask_memory(memory, CL_MEM_CONTEXT, (void *)&context, sizeof(cl_context)) ||
        !ask_memory(memory, CL_MEM_TYPE, &type, sizeof type) || type != CL_MEM_OBJECT_BUFFER ||
        !ask_memory(memory, CL_MEM_FLAGS, &flags, sizeof flags) ||
        !ask_memory(memory, CL_MEM_SIZE, &bytes, sizeof bytes))
        return wf_refuse("memory is not an OpenCL buffer");
    if (context != wf_opencl_objects_of(ctx)->context)
        return wf_refuse("memory belongs to another cl_context than the queue");
    TRY(move_to_parent(&memory, &bytes, &offset, dtype));
    TRY(wf_adopt_memory(ctx, memory, (int64_t)bytes, offset, dtype, *shape, out));
    wf_cl.RetainMemObject(memory);
    if (flags & CL_MEM_READ_ONLY)
        out->opaque[WF_KIND] |= WF_READ_ONLY;
    return WEFT_OK;
}

weft_status weft_opencl_wrap(weft_context *ctx, cl_mem memory, int64_t offset, weft_dtype dtype,
                             weft_shape shape, weft_array *out)
{
    return WF_CALL(ctx, wrap(ctx, memory, offset, dtype, &shape, out));
}

static weft_status give_buffer(weft_context *ctx, const weft_array *a, cl_mem *memory,
                               int64_t *offset)
{
    TRY(check_arguments(ctx, "memory", (void *)memory));
    TRY(check_arguments(ctx, "offset", offset));
    TRY(wf_check_exposable(ctx, "a", a));
    *memory = wf_memory(a);
    *offset = wf_offset(a);
    return WEFT_OK;
}

weft_status weft_opencl_buffer(weft_context *ctx, weft_array a, cl_mem *memory, int64_t *offset)
{
    return WF_CALL(ctx, give_buffer(ctx, &a, memory, offset));
}
