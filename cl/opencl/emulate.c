/* $WEFT_EMULATE: a device takes on another's limits and tiles, and refuses what that one would. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cl/opencl/state.h"

/* For tests, so that small launches are cut into pieces too. */
enum { FEW_LAUNCH_ITEMS = 2048 };

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void impose(weft_device_info *info, const char *vendor, int items, int lanes, int local_kib)
{
    snprintf(info->vendor, sizeof info->vendor, "%s", vendor);
    info->max_work_items = items;
    info->lanes = lanes;
    info->local_memory_bytes = wf_min(info->local_memory_bytes, local_kib * INT64_C(1024));
}

/* A GPU keeps only the instructions that the other card has too. */
static void drop_instructions(const char *name, const weft_device_info *info, wf_features *features)
{
    bool is_nvidia = starts_with(name, "sm_"), is_amd = starts_with(name, "gfx");
    features->lanes_only = features->ptx && is_amd && info->lanes == 32;
    features->ptx = is_nvidia ? (int)wf_min(features->ptx, strtol(name + 3, NULL, 10)) : 0;
    features->ptx = features->ptx >= WF_OLDEST_PTX ? features->ptx : 0;
    features->native_lanes = features->ptx || features->lanes_only;
}

bool wf_opencl_emulate(weft_device_info *info, wf_features *features)
{
    const char *name = getenv("WEFT_EMULATE");
    /* AMD's compiler decides the size of a wave and the shim's instructions itself. */
    if (!name || (info->is_gpu && strcmp(info->vendor, "amd") == 0))
        return false;
    if (starts_with(name, "sm_")) {
        impose(info, "nvidia", 1024, 32, strcmp(name, "sm_90") == 0 ? WF_SM_90_LOCAL_KIB : 48);
    } else if (starts_with(name, "gfx")) {
        impose(info, "amd", 256, starts_with(name, "gfx9") ? 64 : 32, 64);
        features->declared_items = 1024;
        features->launch_items = strstr(name, ":pieces") ? FEW_LAUNCH_ITEMS : WF_AMD_LAUNCH_ITEMS;
    } else if (strcmp(name, "generic") == 0 || strcmp(name, "single") == 0) {
        impose(info, "other", 256, 32, 32);
        features->groups_advance = false;
        info->has_fp64 &= strcmp(name, "single") != 0;
    } else {
        return false;
    }
    if (info->is_gpu)
        drop_instructions(name, info, features);
    snprintf(info->architecture, sizeof info->architecture, "%.*s",
             (int)wf_min((int64_t)strcspn(name, ":"), 16), name);
    return true;
}

const char *wf_opencl_emulated_options(const weft_context *ctx)
{
    if (!wf_opencl_of(ctx)->emulates || !starts_with(ctx->device.architecture, "gfx"))
        return "";
    const char *wave32 = getenv("GPU_ENABLE_WAVE32_MODE");
    bool is_wide = ctx->device.lanes == 64 || (wave32 && strcmp(wave32, "0") == 0);
    return is_wide ? " -D__AMDGCN_WAVEFRONT_SIZE=64" : " -D__AMDGCN_WAVEFRONT_SIZE=32";
}

/* Unoptimised, an FFT would take minutes to build, as its text holds every radix until constants
 * are folded; and matrix products would take minutes to run. */
bool wf_opencl_skips_optimiser(const weft_context *ctx, const char *text)
{
    const char *name = wf_opencl_of(ctx)->emulates ? getenv("WEFT_EMULATE") : NULL;
    return name && strstr(name, ":quick") && !strstr(text, "cl/fft/") &&
           !strstr(text, "cl/linalg/gemm_index.cl");
}

cl_int wf_opencl_emulated_refusal(const weft_context *ctx, cl_kernel kernel, const size_t global[3],
                                  const size_t local[3])
{
    const wf_features *features = wf_features_of(ctx);
    if (features->launch_items > 0 &&
        (double)global[0] * (double)global[1] * (double)global[2] > (double)features->launch_items)
        return CL_INVALID_GLOBAL_WORK_SIZE;
    int64_t items = (int64_t)(local[0] *local[1] *local[2]);
    if (items <= ctx->device.max_work_items)
        return CL_SUCCESS;
    size_t declared[3] = {0};
    wf_cl.GetKernelWorkGroupInfo(kernel, wf_opencl_of(ctx)->objects.device,
                                 CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof declared, declared,
                                 NULL);
    return declared[0] > 0 && items <= features->declared_items ? CL_SUCCESS
                                                                : CL_INVALID_WORK_GROUP_SIZE;
}
