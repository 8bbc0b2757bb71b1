#include "cl/cuda/api.h"

#include <pthread.h>

wf_cuda_api wf_cu;
wf_nvrtc_api wf_nvrtc;

static const char *unusable;
static unsigned forks;

#define CUDA_SYMBOL(name, suffix, parameters) {"cu" #name suffix, (void *)&wf_cu.name},
#define NVRTC_SYMBOL(name, suffix, parameters) {"nvrtc" #name suffix, (void *)&wf_nvrtc.name},

static void open_libraries(void)
{
    static const wf_symbol driver[] = {WF_CUDA_FUNCTIONS(CUDA_SYMBOL)};
    static const wf_symbol edges[] = {WF_CUDA_EDGES(CUDA_SYMBOL)};
    static const wf_symbol compiler[] = {WF_NVRTC_FUNCTIONS(NVRTC_SYMBOL)};
    static const wf_symbol queries[] = {WF_NVRTC_QUERIES(NVRTC_SYMBOL)};
    static const char *const drivers[] = {"libcuda.so.1", NULL};
    static const char *const compilers[] = {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12",
                                            "/usr/local/cuda/lib64/libnvrtc.so", NULL};
    forks = wf_forks();
    if (!wf_open_library(drivers, WF_COUNT(driver), driver))
        unusable = "NVIDIA's driver (libcuda.so.1) is not installed";
    else if (wf_cu.Init(0) != 0)
        unusable = "NVIDIA's driver finds no device";
    else if (!wf_open_library(compilers, WF_COUNT(compiler), compiler))
        unusable = "NVRTC (libnvrtc.so, from CUDA 12 or later) is not on the library path";
    if (unusable)
        return;
    wf_open_library(drivers, WF_COUNT(edges), edges);
    wf_open_library(compilers, WF_COUNT(queries), queries);
}

const char *wf_cuda_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_libraries);
    return forks == wf_forks() ? unusable
                               : "CUDA cannot be used after a fork() that followed its use";
}

const char *wf_cuda_error_name(int error)
{
    const char *name = NULL;
    return wf_cu.GetErrorName(error, &name) == 0 && name ? name : "an error";
}
