/* Finding CUDA's devices, and asking what they are. */
#include <stdio.h>
#include <stdlib.h>

#include "cl/cuda/state.h"

/* From CUdevice_attribute. */
enum {
    MAX_THREADS = 1,
    STATIC_SHARED_BYTES = 8,
    MULTIPROCESSORS = 16,
    CAPABILITY_MAJOR = 75,
    CAPABILITY_MINOR = 76,
    MOST_SHARED_BYTES = 97
};

static int ask(int card, int attribute)
{
    int value = 0;
    return wf_cu.DeviceGetAttribute(&value, attribute, card) == 0 ? value : 0;
}

static int capability(int card)
{
    return 10 * ask(card, CAPABILITY_MAJOR) + ask(card, CAPABILITY_MINOR);
}

static void describe(int card, weft_device_info *info)
{
    size_t memory = 0;
    int version = 0;
    int major = 0;
    int minor = 0;
    unsigned char uuid[16];
    wf_cu.DeviceTotalMem(&memory, card);
    wf_cu.DriverGetVersion(&version);
    wf_nvrtc.Version(&major, &minor);
    /* Static arrays can pass 48 KiB only in code for sm_90a, which compile.c asks for. */
    int shared = ask(card, capability(card) == 90 ? MOST_SHARED_BYTES : STATIC_SHARED_BYTES);
    *info = (weft_device_info){.vendor = "nvidia",
                               .memory_bytes = (int64_t)memory,
                               .max_buffer_bytes = (int64_t)memory,
                               .local_memory_bytes = shared,
                               .compute_units = ask(card, MULTIPROCESSORS),
                               .max_work_items = ask(card, MAX_THREADS),
                               .lanes = 32,
                               .is_gpu = 1,
                               .has_fp64 = 1};
    snprintf(info->id, sizeof info->id, "cuda:%d", card);
    snprintf(info->architecture, sizeof info->architecture, "sm_%d", capability(card));
    snprintf(info->driver, sizeof info->driver, "CUDA %d.%d, NVRTC %d.%d", version / 1000,
             version % 1000 / 10, major, minor);
    wf_cu.DeviceGetName(info->name, (int)sizeof info->name - 1, card);
    if (wf_cu.DeviceGetUuid(uuid, card) == 0)
        wf_spell_uuid(uuid, info);
}

int wf_cuda_list(weft_device_info *devices, int capacity, const char **why_none)
{
    int count = 0;
    int card = 0;
    *why_none = wf_cuda_start();
    if (*why_none || wf_cu.DeviceGetCount(&count) != 0)
        return 0;
    int listed = 0;
    while (listed < count && listed < capacity && wf_cu.DeviceGet(&card, listed) == 0)
        describe(card, &devices[listed++]);
    return listed;
}

/* Each release of NVRTC drops old cards, and cannot know those that came after it. */
static bool nvrtc_knows(int sm)
{
    int known[256];
    int count = 0;
    if (!wf_nvrtc.GetSupportedArchs || wf_nvrtc.GetNumSupportedArchs(&count) != 0 ||
        count > WF_COUNT(known) || wf_nvrtc.GetSupportedArchs(known) != 0)
        return true; /* the first build will tell */
    while (count > 0 && known[count - 1] != sm)
        count--;
    return count > 0;
}

weft_status wf_cuda_begin(weft_context *ctx, int card)
{
    describe(card, &ctx->device);
    if (capability(card) < WF_OLDEST_PTX)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "%s is older than sm_%d: open it through OpenCL",
                       ctx->device.name, WF_OLDEST_PTX);
    if (!nvrtc_knows(capability(card)))
        return wf_fail(WEFT_ERROR_UNSUPPORTED,
                       "this NVRTC cannot compile for %s (%s; %s): open it through OpenCL, as "
                       "\"gpu\" or \"opencl\"",
                       ctx->device.name, ctx->device.architecture, ctx->device.driver);
    wf_cuda *cuda = calloc(1, sizeof *cuda);
    if (!cuda)
        return wf_no_host_memory();
    cuda->device.driver = &wf_cuda_driver;
    int major = 0, minor = 0;
    wf_nvrtc.Version(&major, &minor);
    cuda->device.features = (wf_features){.ptx = capability(card),
                                          .native_lanes = true,
                                          .groups_advance = true,
                                          .tensor_maps = 100 * major + minor >= 1208};
    cuda->card = card;
    ctx->state = cuda;
    return WEFT_OK;
}
