/* Compiling and launching a user's CUDA C or OpenCL C. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "cl/driver.h"

enum { REGISTERS_OF_A_BLOCK = 65536, MOST_REGISTERS = 255 };

/* PoCL keeps all of a block's variables on one thread's stack, and does not check that they fit. */
enum { STACK_BYTES = 1 << 20 };

WF_ACCEPTS_ALL(wf_cl_launch, launch)

/* Gives the user's names their own spelling in the thread's last error, and CUDA's too. */
static weft_status restore_names(weft_status status)
{
    char text[4096];
    size_t used = 0;
    const char *at = weft_last_error() + strlen(wf_call_name()) + strlen(": ");
    while (*at && used < sizeof text - 1)
        if (strncmp(at, WF_SUFFIX, strlen(WF_SUFFIX)) == 0 && !isalpha((unsigned char)at[3]))
            at += strlen(WF_SUFFIX) + strspn(at + strlen(WF_SUFFIX), "0123456789_tv");
        else if (used > 0 && text[used - 1] == '\'' && strncmp(at, "cuda_", strlen("cuda_")) == 0)
            at += strlen("cuda_");
        else
            text[used++] = *at++;
    return wf_fail(status, "%.*s", (int)used, text);
}

static int64_t threads_of(const launch_problem *problem)
{
    return problem->block[0] * problem->block[1] * problem->block[2];
}

static weft_status check_block(const weft_context *ctx, const launch_problem *problem)
{
    int64_t threads = threads_of(problem);
    int64_t most = wf_max(ctx->device.max_work_items, wf_features_of(ctx)->declared_items);
    if (threads > most)
        return wf_refuse("block has %" PRId64 " threads: on %s this kernel can have %" PRId64
                         " threads at most",
                         threads, ctx->device.name, most);
    if (!ctx->device.is_gpu && problem->program->private_bytes > STACK_BYTES / threads)
        return wf_fail(
            WEFT_ERROR_UNSUPPORTED,
            "%" PRId64 " threads with %" PRId64
            " bytes of variables each pass the %d that a block can have on %s: use smaller blocks",
            threads, problem->program->private_bytes, STACK_BYTES, ctx->device.name);
    return WEFT_OK;
}

static weft_status prepare(weft_context *ctx, const launch_problem *problem, wf_launch *launch)
{
    const wf_program *program = problem->program;
    if (!program->is_cuda && !wf_device_of(ctx)->driver->reads_opencl)
        return wf_fail(WEFT_ERROR_UNSUPPORTED,
                       "OpenCL C needs an OpenCL device: open this card as \"gpu\"");
    const wf_features *features = wf_features_of(ctx);
    if (program->divergence >= 0 && (!features->native_lanes || features->lanes_only)) {
        const wf_origin *origin = &program->code.origins[program->divergence_origin];
        wf_fail_at(origin->name, origin->text, origin->text + program->divergence,
                   program->is_lockstep
                       ? "%s has no warps, so its threads do not go in step through volatile "
                         "__shared__ memory. Order them with __syncthreads, and drop the volatile"
                       : "only some threads of a block may get here. %s has no warps, so all must "
                         "reach each barrier and lane operation",
                   ctx->device.name);
        return WEFT_ERROR_UNSUPPORTED;
    }
    wf_variant variant;
    wf_variant_of(&variant, NULL, WEFT_F32);
    wf_attach_code(&variant, &program->code);
    int64_t registers =
        REGISTERS_OF_A_BLOCK / wf_round_up(wf_max(program->launch_bounds, 1), 128) / 8 * 8;
    if (registers < MOST_REGISTERS)
        wf_define(&variant, "MAX_REGISTERS", wf_max(registers, 64));
    if (threads_of(problem) > ctx->device.max_work_items) {
        wf_define(&variant, "WEFT_BLOCK_X", problem->block[0]);
        wf_define(&variant, "WEFT_BLOCK_Y", problem->block[1]);
        wf_define(&variant, "WEFT_BLOCK_Z", problem->block[2]);
    }
    weft_status status = wf_prepare(ctx, &variant, program->entry, launch);
    return status == WEFT_ERROR_COMPILE ? restore_names(status) : status;
}

static void pass_local(wf_launch *launch, int64_t bytes, bool *is_local)
{
    if (launch->count < WF_MAX_ARGUMENTS)
        is_local[launch->count] = true;
    wf_pass_long(launch, bytes);
}

weft_status wf_cl_launch_run(weft_context *ctx, const launch_problem *problem)
{
    wf_launch launch;
    bool is_local[WF_MAX_ARGUMENTS] = {0};
    wf_grid grid = {.is_local = is_local};
    memcpy(grid.groups, problem->grid, sizeof grid.groups);
    memcpy(grid.items, problem->block, sizeof grid.items);
    TRY(check_block(ctx, problem));
    TRY(prepare(ctx, problem, &launch));
    if (problem->only_builds)
        return WEFT_OK;
    for (int i = 0; i < problem->count; i++) {
        const wf_parameter *parameter = &problem->program->parameters[i];
        const weft_array *a = &problem->arguments[i];
        if (parameter->passing == WF_BY_POINTER) {
            wf_pass_buffer(&launch, a);
            wf_pass_long(&launch, wf_offset(a) * weft_dtype_size(a->dtype));
        } else if (parameter->passing == WF_BY_LOCAL) {
            pass_local(&launch, *(const int64_t *)wf_data(a), is_local);
        } else {
            int64_t bytes =
                parameter->bytes ? parameter->bytes : wf_size(a) * weft_dtype_size(a->dtype);
            wf_pass_bytes(&launch, wf_data(a), (size_t)bytes);
        }
    }
    if (problem->program->uses_assertions) {
        wf_pass_array(&launch, &problem->report.record);
        wf_pass_int(&launch, (int32_t)problem->report.claim.launch);
    }
    if (problem->program->is_cuda)
        pass_local(&launch, wf_max(problem->shared_bytes, 1), is_local);
    return wf_run_grid(&launch, &grid);
}
