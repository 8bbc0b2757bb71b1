#include "cl/opencl/api.h"

wf_opencl_api wf_cl;

bool wf_opencl_open_loader(void)
{
#define SYMBOL(name) {"cl" #name, (void *)&wf_cl.name},
    static const wf_symbol symbols[] = {WF_OPENCL_FUNCTIONS(SYMBOL)};
    static const char *const sonames[] = {"libOpenCL.so.1", "libOpenCL.so", NULL};
    return wf_open_library(sonames, WF_COUNT(symbols), symbols);
}

static const char *error_name(cl_int error)
{
#define NAMED(code)                                                                                \
    {                                                                                              \
        code, #code                                                                                \
    }
    static const struct {
        cl_int code;
        const char *name;
    } names[] = {
        NAMED(CL_DEVICE_NOT_AVAILABLE),
        NAMED(CL_COMPILER_NOT_AVAILABLE),
        NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
        NAMED(CL_OUT_OF_RESOURCES),
        NAMED(CL_OUT_OF_HOST_MEMORY),
        NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
        NAMED(CL_INVALID_VALUE),
        NAMED(CL_INVALID_COMMAND_QUEUE),
        NAMED(CL_INVALID_MEM_OBJECT),
        NAMED(CL_INVALID_KERNEL_NAME),
        NAMED(CL_INVALID_ARG_INDEX),
        NAMED(CL_INVALID_ARG_SIZE),
        NAMED(CL_INVALID_KERNEL_ARGS),
        NAMED(CL_INVALID_WORK_GROUP_SIZE),
        NAMED(CL_INVALID_BUFFER_SIZE),
    };
    for (int i = 0; i < WF_COUNT(names); i++)
        if (names[i].code == error)
            return names[i].name;
    return "an error";
}

weft_status wf_opencl_error(weft_context *ctx, const char *call, cl_int error)
{
    bool memory = wf_opencl_lacks_memory(error);
    wf_set_error("%s%s gave %s (%d) on %s", memory ? "out of memory: " : "", call,
                 error_name(error), error, ctx->device.name);
    return memory ? WEFT_ERROR_MEMORY : wf_device_failed(ctx);
}
