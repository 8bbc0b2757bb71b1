/* Stands in for libcuda and libnvrtc where there is no card. Its memory is the host's and its
 * kernels do nothing, but it insists on a current context, and at exit on everything having been
 * released. Call number $FAKE_CUDA_FAILS fails as if the device had. The card is an sm_90, or
 * $FAKE_ARCHITECTURE. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { INVALID_VALUE = 1, OUT_OF_MEMORY = 2, INVALID_CONTEXT = 201, LAUNCH_FAILED = 719 };
enum { MAX_BLOCKS = 1024 };

static struct {
    char *start;
    size_t bytes;
} blocks[MAX_BLOCKS];
static int live, pushed, primary;

__attribute__((destructor)) static void report_leaks(void)
{
    if (live != 0 || pushed != 0) {
        fprintf(stderr, "fake CUDA: %d objects live, %d contexts pushed\n", live, pushed);
        _exit(EXIT_FAILURE);
    }
}

static int outcome(void)
{
    static long calls;
    const char *fails = getenv("FAKE_CUDA_FAILS");
    return pushed < 1                                    ? INVALID_CONTEXT
           : fails && ++calls == strtol(fails, NULL, 10) ? LAUNCH_FAILED
                                                         : 0;
}

static int make(void **object, size_t bytes)
{
    int error = outcome();
    if (error)
        return error;
    for (int i = 0; i < MAX_BLOCKS && bytes < 1 << 30; i++)
        if (!blocks[i].start) {
            *object = blocks[i].start = aligned_alloc(256, bytes / 256 * 256 + 256);
            memset(*object, 0, bytes);
            blocks[i].bytes = bytes;
            live++;
            return 0;
        }
    return OUT_OF_MEMORY;
}

static int destroy(void *object)
{
    for (int i = 0; i < MAX_BLOCKS && pushed > 0; i++)
        if (blocks[i].start == object) {
            free(object);
            blocks[i].start = NULL;
            live--;
            return 0;
        }
    abort();
}

static int move(void *to, const void *from, size_t bytes)
{
    int error = outcome();
    if (!error)
        memcpy(to, from, bytes);
    return error;
}

int cuPointerGetAttribute(void *value, int attribute, const char *pointer)
{
    for (int i = 0; i < MAX_BLOCKS; i++)
        if (blocks[i].start && pointer >= blocks[i].start &&
            pointer < blocks[i].start + blocks[i].bytes) {
            if (attribute > 10)
                memcpy(value, attribute == 11 ? (void *)&blocks[i].start : &blocks[i].bytes, 8);
            else
                *(int *)value = attribute == 2 ? 2 : 0;
            return 0;
        }
    return INVALID_VALUE;
}

int cuDeviceGetAttribute(int *value, int attribute)
{
    const char *name = getenv("FAKE_ARCHITECTURE");
    int sm = name ? (int)strtol(name + strlen("sm_"), NULL, 10) : 90;
    const int values[] = {
        [1] = 1024, [8] = 49152, [16] = 132, [75] = sm / 10, [76] = sm % 10, [97] = 232448};
    *value = values[attribute];
    return 0;
}

/* The callers pass more arguments to some of these, which C's calling convention allows. */
/* clang-format off */
int cuInit(void) { return 0; }
int cuDriverGetVersion(int *version) { *version = 13000; return 0; }
int cuGetErrorName(int error, const char **name) { *name = error ? "FAKE_ERROR" : ""; return 0; }
int cuDeviceGetCount(int *count) { *count = 1; return 0; }
int cuDeviceGet(int *device, int index) { *device = index; return 0; }
int cuDeviceGetName(char *name) { memcpy(name, "Fake", 5); return 0; }
int cuDeviceGetUuid_v2(char *uuid) { memset(uuid, 0xab, 16); return 0; }
int cuDeviceTotalMem_v2(size_t *bytes) { *bytes = (size_t)8 << 30; return 0; }
int cuDevicePrimaryCtxRetain(void **context) { *context = &primary; live++; return 0; }
int cuDevicePrimaryCtxRelease_v2(void) { live--; return 0; }
int cuCtxPushCurrent_v2(const void *context) { pushed += context == &primary; return context != &primary; }
int cuCtxPopCurrent_v2(void) { pushed--; return 0; }
int cuCtxGetDevice(int *device) { *device = 0; return outcome(); }
int cuStreamCreate(void **stream) { return make(stream, 1); }
int cuStreamDestroy_v2(void *stream) { return destroy(stream); }
int cuStreamGetCtx(const void *stream, void **context) { *context = &primary; return !stream && !pushed; }
int cuStreamSynchronize(void) { return outcome(); }
int cuEventCreate(void **event) { return make(event, 1); }
int cuEventDestroy_v2(void *event) { return destroy(event); }
int cuEventRecord(void) { return outcome(); }
int cuStreamWaitEvent(void) { return outcome(); }
int cuEventSynchronize(void) { return outcome(); }
int cuEventElapsedTime(float *milliseconds) { *milliseconds = 1; return outcome(); }
int cuMemAlloc_v2(void **memory, size_t bytes) { return make(memory, bytes); }
int cuMemFree_v2(void *memory) { return destroy(memory); }
int cuMemAllocHost_v2(void **memory, size_t bytes) { return make(memory, bytes); }
int cuMemFreeHost(void *memory) { return destroy(memory); }
int cuMemcpyHtoDAsync_v2(void *to, const void *from, size_t bytes) { return move(to, from, bytes); }
int cuMemcpyDtoHAsync_v2(void *to, const void *from, size_t bytes) { return move(to, from, bytes); }
int cuModuleLoadData(void **module) { return make(module, 1); }
int cuModuleUnload(void *module) { return destroy(module); }
int cuModuleGetFunction(void **function, void *module) { *function = module; return outcome(); }
int cuFuncSetAttribute(void) { return outcome(); }
int cuLaunchKernel(void) { return outcome(); }
int cuGraphCreate(void **graph) { return make(graph, 1); }
int cuGraphDestroy(void *graph) { return destroy(graph); }
int cuGraphAddKernelNode(void **node, void *graph) { *node = graph; return outcome(); }
int cuGraphInstantiateWithFlags(void **executable) { return make(executable, 1); }
int cuGraphLaunch(void) { return outcome(); }
int cuGraphExecDestroy(void *executable) { return destroy(executable); }

int nvrtcVersion(int *major, int *minor) { *major = 13; *minor = 0; return 0; }
int nvrtcGetNumSupportedArchs(int *count) { *count = 7; return 0; }
int nvrtcGetSupportedArchs(int *known) { memcpy(known, (int[]){75, 80, 86, 89, 90, 100, 120}, 7 * sizeof *known); return 0; }
static _Thread_local int refuses;
int nvrtcCreateProgram(void *program, const char *text) { (void)program; live++; refuses = getenv("FAKE_NO_WGMMA") && strstr(text, "#define SM_90A 1"); return 0; }
int nvrtcDestroyProgram(void) { live--; return 0; }
int nvrtcCompileProgram(void) { return refuses; }
int nvrtcGetProgramLogSize(void) { return 0; }
int nvrtcGetProgramLog(void) { return 0; }
int nvrtcGetCUBINSize(const void *program, size_t *bytes) { (void)program; *bytes = 1; return 0; }
int nvrtcGetCUBIN(const void *program, char *image) { (void)program; *image = 0; return 0; }
/* clang-format on */
