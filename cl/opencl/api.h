/* The OpenCL loader, opened at run time: wf_cl.Finish(queue) is clFinish(queue). */
#ifndef WF_CL_OPENCL_API_H
#define WF_CL_OPENCL_API_H

#include "cl/opencl/native.h"

/* clang-format off */
#define WF_OPENCL_FUNCTIONS(X)                                                                     \
    X(BuildProgram) X(CreateBuffer) X(CreateCommandQueue) X(CreateContext) X(CreateKernel)         \
    X(CreateProgramWithBinary) X(CreateProgramWithSource) X(EnqueueFillBuffer) X(EnqueueMapBuffer) \
    X(EnqueueMarkerWithWaitList) X(EnqueueNDRangeKernel) X(EnqueueReadBuffer)                      \
    X(EnqueueUnmapMemObject) X(EnqueueWriteBuffer) X(Finish) X(Flush) X(GetCommandQueueInfo)       \
    X(GetDeviceIDs) X(GetDeviceInfo) X(GetKernelWorkGroupInfo) X(GetMemObjectInfo)                 \
    X(GetPlatformIDs) X(GetPlatformInfo) X(GetProgramBuildInfo) X(GetProgramInfo)                  \
    X(ReleaseCommandQueue) X(ReleaseContext) X(ReleaseEvent) X(ReleaseKernel) X(ReleaseMemObject)  \
    X(ReleaseProgram) X(RetainCommandQueue) X(RetainContext) X(RetainMemObject) X(SetKernelArg)    \
    X(WaitForEvents) X(GetEventProfilingInfo)
/* clang-format on */

#define WF_OPENCL_POINTER(name) __typeof__(cl##name) *(name);
typedef struct {
    WF_OPENCL_FUNCTIONS(WF_OPENCL_POINTER)
} wf_opencl_api;

extern wf_opencl_api wf_cl;

/* Fills wf_cl; false if there is no loader. Call it under pthread_once. */
bool wf_opencl_open_loader(void);

static inline bool wf_opencl_lacks_memory(cl_int error)
{
    return error == CL_MEM_OBJECT_ALLOCATION_FAILURE || error == CL_OUT_OF_HOST_MEMORY;
}

/* Fails with the name of the OpenCL call and of its error. A lack of memory is WEFT_ERROR_MEMORY;
 * any other error is a failure of the device, which sticks. */
weft_status wf_opencl_error(weft_context *ctx, const char *call, cl_int error);

static inline weft_status wf_opencl_check(weft_context *ctx, const char *call, cl_int error)
{
    return error == CL_SUCCESS ? WEFT_OK : wf_opencl_error(ctx, call, error);
}

#define CL_CALL(ctx, name, ...) wf_opencl_check(ctx, "cl" #name, wf_cl.name(__VA_ARGS__))

#endif
