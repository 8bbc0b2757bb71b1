/* NVIDIA's driver and NVRTC, opened at run time: wf_cu.Init(0) is cuInit(0). They are declared
 * here, so that building Weft needs no CUDA toolkit. Handles and device addresses are pointers. */
#ifndef WF_CL_CUDA_API_H
#define WF_CL_CUDA_API_H

#include "lib/backend.h"

/* CUDA_KERNEL_NODE_PARAMS, in the first version. */
typedef struct {
    void *function;
    unsigned groups[3], items[3], shared_bytes;
    void **arguments, **extra;
} wf_cuda_kernel_node;

/* CUgraphEdgeData. */
typedef struct {
    unsigned char from_port, to_port, type, reserved[5];
} wf_cuda_edge;

/* The name, the suffix of the symbol, and the parameters. All return 0 or an error's number. */
/* clang-format off */
#define WF_CUDA_FUNCTIONS(X)                                                                       \
    X(Init, "", (unsigned flags))                                                                  \
    X(DriverGetVersion, "", (int *version))                                                        \
    X(GetErrorName, "", (int error, const char **name))                                            \
    X(DeviceGetCount, "", (int *count))                                                            \
    X(DeviceGet, "", (int *device, int index))                                                     \
    X(DeviceGetName, "", (char *name, int bytes, int device))                                      \
    X(DeviceGetUuid, "_v2", (unsigned char *uuid, int device))                                     \
    X(DeviceGetAttribute, "", (int *value, int attribute, int device))                             \
    X(DeviceTotalMem, "_v2", (size_t *bytes, int device))                                          \
    X(DevicePrimaryCtxRetain, "", (void **context, int device))                                    \
    X(DevicePrimaryCtxRelease, "_v2", (int device))                                                \
    X(CtxPushCurrent, "_v2", (void *context))                                                      \
    X(CtxPopCurrent, "_v2", (void **context))                                                      \
    X(CtxGetDevice, "", (int *device))                                                             \
    X(StreamCreate, "", (void **stream, unsigned flags))                                           \
    X(StreamDestroy, "_v2", (void *stream))                                                        \
    X(StreamGetCtx, "", (void *stream, void **context))                                            \
    X(StreamSynchronize, "", (void *stream))                                                       \
    X(StreamWaitEvent, "", (void *stream, void *event, unsigned flags)) \
    X(EventCreate, "", (void **event, unsigned flags))                                             \
    X(EventDestroy, "_v2", (void *event))                                                          \
    X(EventRecord, "", (void *event, void *stream))                                                \
    X(EventSynchronize, "", (void *event))                                                         \
    X(EventElapsedTime, "", (float *milliseconds, void *start, void *end))                         \
    X(MemAlloc, "_v2", (void **memory, size_t bytes))                                              \
    X(MemFree, "_v2", (void *memory))                                                              \
    X(MemAllocHost, "_v2", (void **host, size_t bytes))                                            \
    X(MemFreeHost, "", (void *host))                                                               \
    X(MemcpyHtoDAsync, "_v2", (void *to, const void *from, size_t bytes, void *stream))            \
    X(MemcpyDtoHAsync, "_v2", (void *to, const void *from, size_t bytes, void *stream))            \
    X(PointerGetAttribute, "", (void *value, int attribute, void *pointer))                        \
    X(ModuleLoadData, "", (void **module, const void *image))                                      \
    X(ModuleUnload, "", (void *module))                                                            \
    X(ModuleGetFunction, "", (void **function, void *module, const char *name))                    \
    X(FuncSetAttribute, "", (void *function, int attribute, int value))                            \
    X(GraphCreate, "", (void **graph, unsigned flags))                                             \
    X(GraphDestroy, "", (void *graph))                                                             \
    X(GraphAddKernelNode, "", (void **node, void *graph, void *const *earlier, size_t count,       \
                               const wf_cuda_kernel_node *kernel))                                 \
    X(GraphInstantiateWithFlags, "", (void **executable, void *graph, unsigned long long flags))   \
    X(GraphLaunch, "", (void *executable, void *stream))                                           \
    X(GraphExecDestroy, "", (void *executable))                                                    \
    X(LaunchKernel, "", (void *function, unsigned groups_x, unsigned groups_y, unsigned groups_z,  \
                         unsigned items_x, unsigned items_y, unsigned items_z,                     \
                         unsigned shared_bytes, void *stream, void **arguments, void **extra))

/* This stays NULL in a driver before CUDA 12.3. */
#define WF_CUDA_EDGES(X)                                                                           \
    X(GraphAddDependencies, "_v2", (void *graph, void *const *from, void *const *to,               \
                                    const wf_cuda_edge *edges, size_t count))

#define WF_NVRTC_FUNCTIONS(X)                                                                      \
    X(Version, "", (int *major, int *minor))                                                       \
    X(CreateProgram, "", (void **program, const char *text, const char *name, int header_count,    \
                          const char *const *headers, const char *const *header_names))            \
    X(DestroyProgram, "", (void **program))                                                        \
    X(CompileProgram, "", (void *program, int count, const char *const *options))                  \
    X(GetProgramLogSize, "", (void *program, size_t *bytes))                                       \
    X(GetProgramLog, "", (void *program, char *log))                                               \
    X(GetCUBINSize, "", (void *program, size_t *bytes))                                            \
    X(GetCUBIN, "", (void *program, char *image))

/* These stay NULL where NVRTC lacks them. */
#define WF_NVRTC_QUERIES(X)                                                                        \
    X(GetNumSupportedArchs, "", (int *count))                                                      \
    X(GetSupportedArchs, "", (int *capabilities))
/* clang-format on */

// NOLINTNEXTLINE(bugprone-macro-parentheses): a list of parameters
#define WF_CUDA_POINTER(name, suffix, parameters) int(*(name)) parameters;
typedef struct {
    WF_CUDA_FUNCTIONS(WF_CUDA_POINTER)
    WF_CUDA_EDGES(WF_CUDA_POINTER)
} wf_cuda_api;
typedef struct {
    WF_NVRTC_FUNCTIONS(WF_CUDA_POINTER)
    WF_NVRTC_QUERIES(WF_CUDA_POINTER)
} wf_nvrtc_api;

extern wf_cuda_api wf_cu;
extern wf_nvrtc_api wf_nvrtc;

enum { WF_CUDA_OUT_OF_MEMORY = 2 };
enum { WF_CUDA_EVENT_WITHOUT_TIME = 2 };

/* Fills both and starts the driver, once. Returns NULL, or why CUDA cannot be used. */
const char *wf_cuda_start(void);

const char *wf_cuda_error_name(int error);

#endif
