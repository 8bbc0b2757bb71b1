/* Finding OpenCL's devices, and asking what they are. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cl/opencl/state.h"

/* From cl_khr_device_uuid, cl_nv_device_attribute_query and cl_amd_device_attribute_query. */
enum {
    DEVICE_UUID = 0x106A,
    NVIDIA_CAPABILITY_MAJOR = 0x4000,
    NVIDIA_CAPABILITY_MINOR = 0x4001,
    AMD_MAX_WORK_GROUP_SIZE = 0x4031,
    AMD_BOARD_NAME = 0x4038,
    AMD_WAVEFRONT_WIDTH = 0x4043
};
enum { MAX_PLATFORMS = 16, DEFAULT_LANES = 32 };

static struct {
    const char *unusable, *why_none;
    unsigned forks;
    cl_uint count;
    cl_device_id devices[WF_MAX_DEVICES];
} found;

static void discover(void)
{
    found.forks = wf_forks();
    if (!wf_opencl_open_loader()) {
        found.unusable = "the OpenCL loader (libOpenCL.so.1) is not installed";
        return;
    }
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    if (wf_cl.GetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        count = 0;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS && found.count < WF_MAX_DEVICES; i++) {
        cl_uint room = WF_MAX_DEVICES - found.count;
        cl_uint more = 0;
        if (wf_cl.GetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room, found.devices + found.count,
                               &more) == CL_SUCCESS)
            found.count += more < room ? more : room;
    }
    found.why_none = wf_opencl_why_dropped((int)count);
    if (found.count == 0 && !found.why_none)
        found.why_none = count == 0 ? "no OpenCL driver is installed"
                                    : "the OpenCL drivers offer no device (PoCL offers none when "
                                      "it cannot write to POCL_CACHE_DIR)";
}

const char *wf_opencl_start(void)
{
    /* PoCL's first discovery is not safe from several threads. */
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, discover);
    return found.forks == wf_forks() ? found.unusable
                                     : "OpenCL cannot be used after a fork() that followed its use";
}

cl_device_id wf_opencl_device(int index)
{
    return found.devices[index];
}

static bool ask(cl_device_id device, cl_device_info what, void *value, size_t bytes)
{
    return wf_cl.GetDeviceInfo(device, what, bytes, value, NULL) == CL_SUCCESS;
}

static int64_t ask_32(cl_device_id device, cl_device_info what)
{
    cl_uint value = 0;
    return ask(device, what, &value, sizeof value) ? value : 0;
}

static int64_t ask_64(cl_device_id device, cl_device_info what)
{
    cl_ulong value = 0;
    return ask(device, what, &value, sizeof value) ? (int64_t)value : 0;
}

static int64_t ask_size(cl_device_id device, cl_device_info what)
{
    size_t value = 0;
    return ask(device, what, &value, sizeof value) ? (int64_t)value : 0;
}

/* Cuts the text to fit. */
static void ask_text(cl_device_id device, cl_device_info what, char *text, size_t bytes)
{
    size_t needed = 0;
    wf_cl.GetDeviceInfo(device, what, 0, NULL, &needed);
    char *whole = calloc(needed + 1, 1);
    snprintf(text, bytes, "%s", whole && ask(device, what, whole, needed) ? whole : "");
    free(whole);
}

static const char *vendor_of(cl_device_id device)
{
    cl_platform_id platform = NULL;
    char name[256] = "";
    ask(device, CL_DEVICE_PLATFORM, (void *)&platform, sizeof(cl_platform_id));
    wf_cl.GetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    if (strstr(name, "Portable Computing Language"))
        return "pocl";
    int64_t pci = ask_32(device, CL_DEVICE_VENDOR_ID);
    return pci == 0x10de ? "nvidia" : pci == 0x1002 ? "amd" : pci == 0x8086 ? "intel" : "other";
}

/* The shim's native bodies need the vendor's own compiler, which its extensions give away. */
static wf_features ask_architecture(cl_device_id device, weft_device_info *info)
{
    char extensions[16384];
    ask_text(device, CL_DEVICE_EXTENSIONS, extensions, sizeof extensions);
    unsigned char uuid[16];
    if (strstr(extensions, "cl_khr_device_uuid") && ask(device, DEVICE_UUID, uuid, sizeof uuid))
        wf_spell_uuid(uuid, info);
    if (strstr(extensions, "cl_nv_compiler_options")) {
        int sm = (int)(10 * ask_32(device, NVIDIA_CAPABILITY_MAJOR) +
                       ask_32(device, NVIDIA_CAPABILITY_MINOR));
        snprintf(info->architecture, sizeof info->architecture, "sm_%d", sm);
        if (sm == 90)
            info->local_memory_bytes = WF_SM_90_LOCAL_KIB * INT64_C(1024);
        return (wf_features){.ptx = sm >= WF_OLDEST_PTX ? sm : 0,
                             .native_lanes = sm >= WF_OLDEST_PTX,
                             .groups_advance = true,
                             .tensor_maps = strtol(info->driver, NULL, 10) >= 570};
    }
    if (strstr(extensions, "cl_amd_device_attribute_query") && strncmp(info->name, "gfx", 3) == 0) {
        snprintf(info->architecture, sizeof info->architecture, "%.*s",
                 (int)wf_min((int64_t)strcspn(info->name, ":"), 16), info->name);
        ask_text(device, AMD_BOARD_NAME, info->name, sizeof info->name);
        if (!info->name[0])
            ask_text(device, CL_DEVICE_NAME, info->name, sizeof info->name);
        info->lanes = ask_32(device, AMD_WAVEFRONT_WIDTH) == 32 ? 32 : 64;
        return (wf_features){.native_lanes = true,
                             .groups_advance = true,
                             .declared_items = (int)ask_size(device, AMD_MAX_WORK_GROUP_SIZE),
                             .launch_items = WF_AMD_LAUNCH_ITEMS};
    }
    bool is_pocl = strcmp(info->vendor, "pocl") == 0;
    return (wf_features){.groups_advance = is_pocl,
                         .pocl =
                             is_pocl && !info->is_gpu ? (int)strtol(info->driver, NULL, 10) : 0};
}

char *wf_opencl_extensions(cl_device_id device)
{
    char extensions[16384];
    ask_text(device, CL_DEVICE_EXTENSIONS, extensions, sizeof extensions);
    return strdup(extensions);
}

void wf_opencl_describe(cl_device_id device, weft_device_info *info, wf_opencl *cl)
{
    *info = (weft_device_info){
        .id = "opencl",
        .memory_bytes = ask_64(device, CL_DEVICE_GLOBAL_MEM_SIZE),
        .max_buffer_bytes = ask_64(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .local_memory_bytes = ask_64(device, CL_DEVICE_LOCAL_MEM_SIZE),
        .compute_units = (int32_t)ask_32(device, CL_DEVICE_MAX_COMPUTE_UNITS),
        .max_work_items = (int32_t)ask_size(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .lanes = DEFAULT_LANES,
        .is_gpu = (ask_64(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0,
        .has_fp64 = ask_64(device, CL_DEVICE_DOUBLE_FP_CONFIG) != 0,
    };
    for (cl_uint i = 0; i < found.count; i++)
        if (found.devices[i] == device)
            snprintf(info->id, sizeof info->id, "opencl:%u", i);
    ask_text(device, CL_DEVICE_NAME, info->name, sizeof info->name);
    ask_text(device, CL_DRIVER_VERSION, info->driver, sizeof info->driver);
    snprintf(info->vendor, sizeof info->vendor, "%s", vendor_of(device));
    wf_features features = ask_architecture(device, info);
    bool emulates = wf_opencl_emulate(info, &features);
    if (cl) {
        cl->emulates = emulates;
        cl->device.features = features;
        cl->rounds_exactly =
            (ask_64(device, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
        cl->on_host = (ask_64(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
    }
}

int wf_opencl_list(weft_device_info *devices, int capacity, const char **why_none)
{
    const char *unusable = wf_opencl_start();
    int count = unusable ? 0 : (int)wf_min(found.count, capacity);
    *why_none = unusable ? unusable : found.why_none;
    for (int i = 0; i < count; i++)
        wf_opencl_describe(found.devices[i], &devices[i], NULL);
    return count;
}
