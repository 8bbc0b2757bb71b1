/* OpenCL's side of cl/driver.h: programs, kernels and launches. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cl/opencl/state.h"

static cl_int build_program(weft_context *ctx, const wf_source *source, cl_program program)
{
    char options[192];
    size_t used = (size_t)snprintf(
        options, sizeof options, "-cl-std=CL1.2 -w%s%s%s", wf_opencl_emulated_options(ctx),
        wf_opencl_skips_optimiser(ctx, source->text) ? " -cl-opt-disable" : "",
        source->fast_math                   ? " -cl-fast-relaxed-math"
        : wf_opencl_of(ctx)->rounds_exactly ? " -cl-fp32-correctly-rounded-divide-sqrt"
                                            : "");
    if (source->max_registers > 0 && wf_features_of(ctx)->ptx)
        snprintf(options + used, sizeof options - used, " -cl-nv-maxrregcount=%d",
                 source->max_registers);
    return wf_cl.BuildProgram(program, 1, &wf_opencl_of(ctx)->objects.device, options, NULL, NULL);
}

static weft_status explain_build(weft_context *ctx, cl_program program, cl_int error,
                                 bool *unexplained)
{
    cl_device_id device = wf_opencl_of(ctx)->objects.device;
    size_t bytes = 0;
    wf_cl.GetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *log = calloc(bytes + 1, 1);
    if (log)
        wf_cl.GetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
    *unexplained = wf_opencl_of(ctx)->on_host && (!log || !strstr(log, "error"));
    wf_set_error("a kernel did not build for %s (OpenCL error %d%s):\n%s", ctx->device.name, error,
                 *unexplained ? "; if this is PoCL, is POCL_CACHE_DIR writable?" : "",
                 log ? log : "");
    free(log);
    return WEFT_ERROR_COMPILE;
}

static weft_status build_once(weft_context *ctx, const wf_source *source, void **program,
                              bool *unexplained)
{
    cl_int error = CL_SUCCESS;
    const char *text = source->text;
    *program =
        wf_cl.CreateProgramWithSource(wf_opencl_of(ctx)->objects.context, 1, &text, NULL, &error);
    TRY(wf_opencl_check(ctx, "clCreateProgramWithSource", error));
    error = build_program(ctx, source, *program);
    if (error == CL_SUCCESS)
        return WEFT_OK;
    weft_status status = wf_opencl_lacks_memory(error)
                             ? wf_opencl_error(ctx, "clBuildProgram", error)
                             : explain_build(ctx, *program, error, unexplained);
    wf_cl.ReleaseProgram(*program);
    return status;
}

static bool load(weft_context *ctx, const wf_source *source, const void *binary, size_t bytes,
                 void **program)
{
    const wf_opencl_objects *o = &wf_opencl_of(ctx)->objects;
    const unsigned char *data = binary;
    cl_int error = CL_SUCCESS;
    *program =
        wf_cl.CreateProgramWithBinary(o->context, 1, &o->device, &bytes, &data, NULL, &error);
    if (error != CL_SUCCESS)
        return false;
    if (build_program(ctx, source, *program) == CL_SUCCESS)
        return true;
    wf_cl.ReleaseProgram(*program);
    return false;
}

/* An adopted context may have more devices, each with an entry in the program's lists. */
static void *binary_of(weft_context *ctx, void *program, size_t *bytes)
{
    cl_device_id devices[WF_MAX_DEVICES] = {0};
    size_t sizes[WF_MAX_DEVICES] = {0};
    void *binaries[WF_MAX_DEVICES] = {0};
    wf_cl.GetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, (void *)devices, NULL);
    wf_cl.GetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL);
    int ours = 0;
    while (ours < WF_MAX_DEVICES - 1 && devices[ours] != wf_opencl_of(ctx)->objects.device)
        ours++;
    *bytes = sizes[ours];
    void *binary = binaries[ours] = *bytes > 0 ? malloc(*bytes) : NULL;
    if (binary && wf_cl.GetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binaries,
                                       (void *)binaries, NULL) == CL_SUCCESS)
        return binary;
    free(binary);
    return NULL;
}

/* PoCL now and then fails, giving no reason, where processes write one program to its cache at
 * once. */
static weft_status build_text(weft_context *ctx, const wf_source *source, void **program)
{
    enum { MOST_TRIES = 3 };
    for (int tries = 1;; tries++) {
        bool unexplained = false;
        weft_status status = build_once(ctx, source, program, &unexplained);
        if (!unexplained || tries == MOST_TRIES)
            return status;
    }
}

static weft_status build(weft_context *ctx, const wf_source *source, void **program)
{
    TRY(build_text(ctx, source, program));
    if (!source->needs_warpgroups)
        return WEFT_OK;
    size_t bytes = 0;
    char *ptx = binary_of(ctx, *program, &bytes);
    wf_cl.ReleaseProgram(*program);
    wf_code opened = {0};
    bool taken = ptx && wf_opencl_retarget(ptx, bytes, &opened) &&
                 load(ctx, source, opened.text, strlen(opened.text) + 1, program);
    free(ptx);
    wf_code_free(&opened);
    return taken ? WEFT_OK : wf_fail(WEFT_ERROR_COMPILE, "the driver refused a binary for sm_90a");
}

static void release_program(weft_context *ctx, void *program)
{
    (void)ctx;
    wf_cl.ReleaseProgram(program);
}

static void release_kernel(weft_context *ctx, void *kernel)
{
    (void)ctx;
    wf_cl.ReleaseKernel(kernel);
}

/* PoCL would abort at the launch, or take more than the device that it stands in for has. */
static weft_status check_local_memory(weft_context *ctx, void *kernel, const char *name)
{
    const wf_opencl *cl = wf_opencl_of(ctx);
    cl_ulong local = 0;
    if (cl->on_host || cl->emulates)
        wf_cl.GetKernelWorkGroupInfo(kernel, cl->objects.device, CL_KERNEL_LOCAL_MEM_SIZE,
                                     sizeof local, &local, NULL);
    if ((int64_t)local <= ctx->device.local_memory_bytes)
        return WEFT_OK;
    return wf_fail(WEFT_ERROR_UNSUPPORTED,
                   "kernel %s needs %" PRIu64 " bytes of local memory, and %s has %" PRId64 "%s",
                   name, (uint64_t)local, ctx->device.name, ctx->device.local_memory_bytes,
                   wf_tuning_hint(ctx));
}

static weft_status find_kernel(weft_context *ctx, void *program, const char *name, void **kernel)
{
    cl_int error = CL_SUCCESS;
    *kernel = wf_cl.CreateKernel(program, name, &error);
    if (wf_opencl_lacks_memory(error))
        return wf_opencl_error(ctx, "clCreateKernel", error);
    if (error != CL_SUCCESS)
        return wf_fail(WEFT_ERROR_COMPILE, "clCreateKernel gave error %d for %s", error, name);
    weft_status status = check_local_memory(ctx, *kernel, name);
    if (status != WEFT_OK)
        release_kernel(ctx, *kernel);
    return status;
}

/* A kernel object remembers its arguments, so a loop sets only those that change. */
static cl_int bind_arguments(const wf_launch *launch, const bool *is_local, uint64_t epoch)
{
    struct wf_kernel *kernel = launch->kernel;
    bool known = kernel->epoch == epoch &&kernel->bound.used == launch->used;
    if (known && memcmp(kernel->bound.values, launch->values, (size_t)launch->used) == 0)
        return CL_SUCCESS;
    kernel->epoch = 0;
    for (int i = 0; i < launch->count; i++) {
        const char *value = launch->values + launch->arguments[i].at;
        char *bound = kernel->bound.values + launch->arguments[i].at;
        size_t bytes = launch->arguments[i].bytes;
        if (known && memcmp(bound, value, bytes) == 0)
            continue;
        int64_t local_bytes = 0;
        if (is_local && is_local[i])
            memcpy(&local_bytes, value, sizeof local_bytes);
        cl_int error =
            local_bytes ? wf_cl.SetKernelArg(kernel->handle, (cl_uint)i, (size_t)local_bytes, NULL)
                        : wf_cl.SetKernelArg(kernel->handle, (cl_uint)i, bytes, value);
        if (error != CL_SUCCESS)
            return error;
        memcpy(bound, value, bytes);
    }
    kernel->epoch = epoch;
    kernel->bound.used = launch->used;
    return CL_SUCCESS;
}

static weft_status enqueue(const wf_launch *launch, const wf_grid *grid, const wf_piece *piece,
                           cl_command_queue queue, cl_event *event)
{
    weft_context *ctx = launch->ctx;
    bool first = launch->kernel->epoch == 0;
    size_t local[3];
    size_t global[3];
    size_t offsets[3]; /* as cl/shim/pieces.cl reads them */
    bool is_cut = false;
    cl_uint rank = 1;
    for (cl_uint i = 0; i < 3; i++) {
        local[i] = (size_t)grid->items[i];
        global[i] = local[i] * (size_t)piece->groups[i];
        offsets[i] = (size_t)(grid->groups[i] << 32 | piece->first[i]);
        is_cut |= piece->groups[i] < grid->groups[i];
        rank = grid->items[i] * grid->groups[i] > 1 ? i + 1 : rank;
    }
    cl_int error = bind_arguments(launch, grid->is_local, wf_opencl_of(ctx)->epoch);
    if (error == CL_SUCCESS && wf_opencl_of(ctx)->emulates)
        error = wf_opencl_emulated_refusal(ctx, launch->kernel->handle, global, local);
    if (error == CL_SUCCESS && grid->is_local)
        TRY(check_local_memory(ctx, launch->kernel->handle, launch->kernel->name));
    if (error == CL_SUCCESS)
        error = wf_cl.EnqueueNDRangeKernel(queue, launch->kernel->handle, rank,
                                           is_cut ? offsets : NULL, global, local, 0, NULL, event);
    if (error == CL_SUCCESS)
        return first ? wf_opencl_after_first_launch(ctx) : WEFT_OK;
    if (wf_opencl_lacks_memory(error))
        return wf_opencl_error(ctx, launch->kernel->name, error);
    char code[32];
    snprintf(code, sizeof code, "OpenCL error %d", error);
    return wf_launch_refused(launch, grid, code);
}

static weft_status wait_for_event(weft_context *ctx, void *event)
{
    return CL_CALL(ctx, WaitForEvents, 1, (cl_event[]){event});
}

static weft_status add_time(weft_context *ctx, cl_event event, double *seconds)
{
    cl_ulong start = 0;
    cl_ulong end = 0;
    TRY(wait_for_event(ctx, event));
    TRY(CL_CALL(ctx, GetEventProfilingInfo, event, CL_PROFILING_COMMAND_START, sizeof start, &start,
                NULL));
    TRY(CL_CALL(ctx, GetEventProfilingInfo, event, CL_PROFILING_COMMAND_END, sizeof end, &end,
                NULL));
    *seconds += 1e-9 * (double)(end - start);
    return WEFT_OK;
}

/* A queue keeps times only if it was made to, which the caller's may not have been. */
static weft_status launch_kernel(const wf_launch *launch, const wf_grid *grid,
                                 const wf_piece *piece, double *seconds)
{
    weft_context *ctx = launch->ctx;
    wf_opencl *cl = wf_opencl_of(ctx);
    if (!seconds)
        return enqueue(launch, grid, piece, cl->objects.queue, NULL);
    cl_int error = CL_SUCCESS;
    if (!cl->timed_queue)
        cl->timed_queue = wf_cl.CreateCommandQueue(cl->objects.context, cl->objects.device,
                                                   CL_QUEUE_PROFILING_ENABLE, &error);
    TRY(wf_opencl_check(ctx, "clCreateCommandQueue", error));
    TRY(CL_CALL(ctx, Finish, cl->objects.queue));
    cl_event event = NULL;
    weft_status status = enqueue(launch, grid, piece, cl->timed_queue, &event);
    if (status == WEFT_OK)
        status = add_time(ctx, event, seconds);
    if (event)
        wf_cl.ReleaseEvent(event);
    return status;
}

const wf_driver wf_opencl_driver = {
    .reads_opencl = true,
    .build = build,
    .load = load,
    .binary = binary_of,
    .release_program = release_program,
    .find_kernel = find_kernel,
    .release_kernel = release_kernel,
    .launch = launch_kernel,
    .wait_for_event = wait_for_event,
};
