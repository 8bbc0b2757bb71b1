/* CUDA's side of cl/driver.h: NVRTC turns the shim and a kernel into machine code. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cl/cuda/state.h"

enum { MAX_DYNAMIC_SHARED = 8 }; /* from CUfunction_attribute */

typedef struct {
    void *module;
    size_t bytes;
    _Alignas(16) char image[];
} module;

static weft_status explain_build(weft_context *ctx, void *compilation, int error)
{
    size_t bytes = 0;
    wf_nvrtc.GetProgramLogSize(compilation, &bytes);
    char *log = calloc(bytes + 1, 1);
    if (log)
        wf_nvrtc.GetProgramLog(compilation, log);
    wf_set_error("a kernel did not build for %s (NVRTC error %d):\n%s", ctx->device.name, error,
                 log ? log : "");
    free(log);
    return WEFT_ERROR_COMPILE;
}

static weft_status compile(weft_context *ctx, const wf_source *source, void *compilation,
                           module **out)
{
    int sm = wf_features_of(ctx)->ptx;
    char target[64];
    char registers[64];
    snprintf(target, sizeof target, "-arch=sm_%d%s", sm, sm == 90 ? "a" : "");
    snprintf(registers, sizeof registers, "-maxrregcount=%d", source->max_registers);
    const char *options[5] = {target, "-w", "-std=c++17"};
    int count = 3;
    if (source->max_registers > 0)
        options[count++] = registers;
    if (source->fast_math)
        options[count++] = "-use_fast_math";
    size_t bytes = 0;
    int error = wf_nvrtc.CompileProgram(compilation, count, options);
    if (error != 0 || (error = wf_nvrtc.GetCUBINSize(compilation, &bytes)) != 0)
        return explain_build(ctx, compilation, error);
    *out = malloc(sizeof **out + bytes);
    if (!*out)
        return wf_no_host_memory();
    (*out)->bytes = bytes;
    error = wf_nvrtc.GetCUBIN(compilation, (*out)->image);
    return error == 0 ? WEFT_OK : explain_build(ctx, compilation, error);
}

static weft_status build(weft_context *ctx, const wf_source *source, void **program)
{
    void *compilation = NULL;
    module *m = NULL;
    if (wf_nvrtc.CreateProgram(&compilation, source->text, "weft.cu", 0, NULL, NULL) != 0)
        return wf_no_host_memory();
    weft_status status = compile(ctx, source, compilation, &m);
    wf_nvrtc.DestroyProgram(&compilation);
    if (status == WEFT_OK)
        status = CU_CALL(ctx, ModuleLoadData, &m->module, m->image);
    if (status == WEFT_OK)
        *program = m;
    else
        free(m);
    return status;
}

static bool load(weft_context *ctx, const wf_source *source, const void *binary, size_t bytes,
                 void **program)
{
    (void)source;
    module *m = malloc(sizeof *m + bytes);
    if (!m)
        return false;
    m->bytes = bytes;
    memcpy(m->image, binary, bytes);
    if (CU_RAW(ctx, ModuleLoadData, &m->module, m->image) != 0) {
        free(m);
        return false;
    }
    *program = m;
    return true;
}

static void *binary_of(weft_context *ctx, void *program, size_t *bytes)
{
    (void)ctx;
    const module *m = program;
    void *binary = malloc(m->bytes);
    *bytes = m->bytes;
    return binary ? memcpy(binary, m->image, m->bytes) : NULL;
}

static void release_program(weft_context *ctx, void *program)
{
    (void)CU_RAW(ctx, StreamSynchronize, wf_cuda_of(ctx)->stream);
    (void)CU_RAW(ctx, ModuleUnload, ((module *)program)->module);
    free(program);
}

static weft_status find_kernel(weft_context *ctx, void *program, const char *name, void **kernel)
{
    int error = CU_RAW(ctx, ModuleGetFunction, kernel, ((module *)program)->module, name);
    return error == 0 ? WEFT_OK
                      : wf_fail(WEFT_ERROR_COMPILE, "cuModuleGetFunction gave %s for %s",
                                wf_cuda_error_name(error), name);
}

/* A function lives as long as its module. */
static void release_kernel(weft_context *ctx, void *kernel)
{
    (void)ctx;
    (void)kernel;
}

static weft_status enqueue(const wf_launch *launch, const wf_grid *grid)
{
    weft_context *ctx = launch->ctx;
    void *function = launch->kernel->handle;
    void *arguments[WF_MAX_ARGUMENTS];
    int64_t shared = 0;
    for (int i = 0; i < launch->count; i++) {
        arguments[i] = (void *)(launch->values + launch->arguments[i].at);
        if (grid->is_local && grid->is_local[i])
            memcpy(&shared, arguments[i], sizeof shared);
    }
    int error =
        shared > 1 ? CU_RAW(ctx, FuncSetAttribute, function, MAX_DYNAMIC_SHARED, (int)shared) : 0;
    wf_cuda_kernel_node k = {function, .shared_bytes = (unsigned)shared, .arguments = arguments};
    for (int i = 0; i < 3; i++) {
        k.groups[i] = (unsigned)grid->groups[i];
        k.items[i] = (unsigned)grid->items[i];
    }
    if (error == 0 && wf_cuda_of(ctx)->graph)
        error = wf_cuda_add_node(ctx, &k);
    else if (error == 0)
        error = CU_RAW(ctx, LaunchKernel, function, k.groups[0], k.groups[1], k.groups[2],
                       k.items[0], k.items[1], k.items[2], k.shared_bytes, wf_cuda_of(ctx)->stream,
                       arguments, NULL);
    if (error == 0 || error == WF_CUDA_OUT_OF_MEMORY)
        return wf_cuda_check(ctx, launch->kernel->name, error);
    return wf_launch_refused(launch, grid, wf_cuda_error_name(error));
}

static weft_status launch_kernel(const wf_launch *launch, const wf_grid *grid,
                                 const wf_piece *whole, double *seconds)
{
    (void)whole;
    if (!seconds)
        return enqueue(launch, grid);
    weft_context *ctx = launch->ctx;
    wf_cuda *cuda = wf_cuda_of(ctx);
    float milliseconds = 0;
    for (int i = 0; i < 2; i++)
        if (!cuda->stopwatch[i])
            TRY(CU_CALL(ctx, EventCreate, &cuda->stopwatch[i], 0));
    TRY(CU_CALL(ctx, EventRecord, cuda->stopwatch[0], cuda->stream));
    TRY(enqueue(launch, grid));
    TRY(CU_CALL(ctx, EventRecord, cuda->stopwatch[1], cuda->stream));
    TRY(CU_CALL(ctx, EventSynchronize, cuda->stopwatch[1]));
    TRY(CU_CALL(ctx, EventElapsedTime, &milliseconds, cuda->stopwatch[0], cuda->stopwatch[1]));
    *seconds += 1e-3 * milliseconds;
    return WEFT_OK;
}

static weft_status wait_for_event(weft_context *ctx, void *event)
{
    return CU_CALL(ctx, EventSynchronize, event);
}

const wf_driver wf_cuda_driver = {
    .build = build,
    .load = load,
    .binary = binary_of,
    .release_program = release_program,
    .find_kernel = find_kernel,
    .release_kernel = release_kernel,
    .launch = launch_kernel,
    .wait_for_event = wait_for_event,
};
