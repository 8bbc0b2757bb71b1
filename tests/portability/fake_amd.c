/* Stands in for the OpenCL loader, with one AMD card of the architecture $FAKE_ARCHITECTURE. Its
 * memory is the host's and its kernels do nothing. It reports what ROCm's runtime reports, and like
 * that refuses 2^32 work-items along a dimension. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { OUT_OF_MEMORY = -4, INVALID_VALUE = -30, INVALID_GLOBAL_WORK_SIZE = -63 };

static char thing; /* the handle of all that needs no state */

static int answer(const void *value, size_t bytes, size_t room, void *to, size_t *needed)
{
    if (needed)
        *needed = bytes;
    if (to && room != bytes)
        return INVALID_VALUE;
    if (to)
        memcpy(to, value, bytes);
    return 0;
}

int clGetDeviceInfo(void *device, unsigned what, size_t room, void *to, size_t *needed)
{
    static const char extensions[] = "cl_khr_fp64 cl_amd_device_attribute_query";
    enum { NAME = 0x102B, EXTENSIONS = 0x1030 };
    const char *name = getenv("FAKE_ARCHITECTURE");
    name = name ? name : "gfx90a";
    const struct {
        unsigned what, bytes;
        uint64_t value;
    } numbers[] = {
        {0x1000, 8, 4},                        /* TYPE: a GPU */
        {0x1001, 4, 0x1002},                   /* VENDOR_ID */
        {0x1002, 4, 104},                      /* MAX_COMPUTE_UNITS */
        {0x1004, 8, 256},                      /* MAX_WORK_GROUP_SIZE */
        {0x1010, 8, UINT64_C(64) << 30},       /* MAX_MEM_ALLOC_SIZE */
        {0x101F, 8, UINT64_C(64) << 30},       /* GLOBAL_MEM_SIZE */
        {0x1023, 8, 65536},                    /* LOCAL_MEM_SIZE */
        {0x1032, 8, 63},                       /* DOUBLE_FP_CONFIG */
        {0x4031, 8, 1024},                     /* MAX_WORK_GROUP_SIZE_AMD */
        {0x4043, 4, name[3] == '9' ? 64 : 32}, /* WAVEFRONT_WIDTH_AMD */
    };
    (void)device;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (numbers[i].what == what)
            return answer(&numbers[i].value, numbers[i].bytes, room, to, needed);
    return what == NAME         ? answer(name, strlen(name) + 1, room, to, needed)
           : what == EXTENSIONS ? answer(extensions, sizeof extensions, room, to, needed)
                                : INVALID_VALUE;
}

void *clCreateBuffer(void *context, uint64_t flags, size_t bytes, void *host, int *error)
{
    (void)context, (void)flags, (void)host;
    void *memory = calloc(bytes, 1);
    *error = memory ? 0 : OUT_OF_MEMORY;
    return memory;
}

int clEnqueueNDRangeKernel(void *queue, void *kernel, unsigned rank, const size_t *offsets,
                           const size_t *global)
{
    (void)queue, (void)kernel, (void)offsets;
    for (unsigned i = 0; i < rank; i++)
        if (global[i] > UINT32_MAX)
            return INVALID_GLOBAL_WORK_SIZE;
    return 0;
}

/* The callers pass more arguments to some of these, which C's calling convention allows. They have
 * set the errors to 0 beforehand. */
/* clang-format off */
#define UNUSED __attribute__((unused))
#define DOES_NOTHING(name) int cl##name(void) { return 0; }
// NOLINTNEXTLINE(bugprone-macro-parentheses): a definition
#define MAKES_A_THING(name) void *cl##name(void) { return &thing; }
#define TRANSFER UNUSED void *queue, char *memory, UNUSED unsigned waits, size_t at, size_t bytes

int clGetPlatformIDs(UNUSED unsigned room, void **ids, unsigned *count) { *ids = &thing; *count = 1; return 0; }
int clGetDeviceIDs(UNUSED void *platform, UNUSED uint64_t type, unsigned room, void **ids, unsigned *count) { return clGetPlatformIDs(room, ids, count); }
int clReleaseMemObject(void *memory) { free(memory); return 0; }
int clEnqueueReadBuffer(TRANSFER, void *host) { memcpy(host, memory + at, bytes); return 0; }
int clEnqueueWriteBuffer(TRANSFER, const void *host) { memcpy(memory + at, host, bytes); return 0; }
void *clEnqueueMapBuffer(UNUSED void *queue, void *memory) { return memory; }

MAKES_A_THING(CreateCommandQueue) MAKES_A_THING(CreateContext) MAKES_A_THING(CreateKernel)
MAKES_A_THING(CreateProgramWithBinary) MAKES_A_THING(CreateProgramWithSource)
DOES_NOTHING(BuildProgram) DOES_NOTHING(EnqueueFillBuffer) DOES_NOTHING(EnqueueMarkerWithWaitList)
DOES_NOTHING(EnqueueUnmapMemObject) DOES_NOTHING(Finish) DOES_NOTHING(Flush)
DOES_NOTHING(GetCommandQueueInfo) DOES_NOTHING(GetEventProfilingInfo)
DOES_NOTHING(GetKernelWorkGroupInfo) DOES_NOTHING(GetMemObjectInfo) DOES_NOTHING(GetPlatformInfo)
DOES_NOTHING(GetProgramBuildInfo) DOES_NOTHING(GetProgramInfo) DOES_NOTHING(ReleaseCommandQueue)
DOES_NOTHING(ReleaseContext) DOES_NOTHING(ReleaseEvent) DOES_NOTHING(ReleaseKernel)
DOES_NOTHING(ReleaseProgram) DOES_NOTHING(RetainCommandQueue) DOES_NOTHING(RetainContext)
DOES_NOTHING(RetainMemObject) DOES_NOTHING(SetKernelArg) DOES_NOTHING(WaitForEvents)
    /* clang-format on */
