/* A kernel's arguments, and its launch. */
#include <inttypes.h>
#include <string.h>

#include "cl/driver.h"

enum { PACK_BYTES = 16 };

/* Room for the next argument, or NULL. Arguments fill whole words, so lists compare as bytes. */
static inline char *next_argument(wf_launch *launch, size_t bytes)
{
    size_t at = (size_t)launch->used;
    size_t end = at + (bytes + 7) / 8 * 8;
    if (launch->count >= WF_MAX_ARGUMENTS || end > WF_ARGUMENT_BYTES) {
        launch->count = WF_MAX_ARGUMENTS + 1;
        return NULL;
    }
    if (bytes % 8 != 0)
        memset(launch->values + end - 8, 0, 8);
    launch->arguments[launch->count].is_cell = false;
    launch->arguments[launch->count].at = (uint16_t)at;
    launch->arguments[launch->count++].bytes = (uint16_t)bytes;
    launch->used = (int)end;
    return launch->values + at;
}

/* Inlined where the size is a constant. */
static inline __attribute__((always_inline)) void pass(wf_launch *launch, const void *value,
                                                       size_t bytes)
{
    char *argument = next_argument(launch, bytes);
    if (argument)
        memcpy(argument, value, bytes);
}

void wf_pass_bytes(wf_launch *launch, const void *value, size_t bytes)
{
    pass(launch, value, bytes);
}

void wf_join_arguments(wf_launch *launch, int count)
{
    if (launch->count > WF_MAX_ARGUMENTS)
        return;
    int first = launch->count - count;
    launch->arguments[first].bytes = (uint16_t)(launch->used - launch->arguments[first].at);
    launch->count = first + 1;
}

void wf_pass_int(wf_launch *launch, int32_t value)
{
    pass(launch, &value, sizeof value);
}

void wf_pass_long(wf_launch *launch, int64_t value)
{
    pass(launch, &value, sizeof value);
}

void wf_pass_real(wf_launch *launch, weft_dtype dtype, double value)
{
    if (wf_needs_fp64(dtype))
        pass(launch, &value, sizeof value);
    else
        wf_pass_bytes(launch, &(float){(float)value}, sizeof(float));
}

void wf_pass_buffer(wf_launch *launch, const weft_array *a)
{
    bool stored = a && wf_has(a, WF_IN_BUFFER), is_cell = stored && wf_has(a, WF_IN_PROGRAM);
    void *memory = is_cell ? wf_cell_of(a) : stored ? wf_memory(a) : NULL;
    pass(launch, (void *)&memory, sizeof memory);
    if (is_cell && launch->count <= WF_MAX_ARGUMENTS)
        launch->arguments[launch->count - 1].is_cell = true;
}

void wf_pass_array(wf_launch *launch, const weft_array *a)
{
    wf_pass_buffer(launch, a);
    wf_pass_long(launch, a && wf_has(a, WF_IN_BUFFER) ? wf_offset(a) : 0);
}

void wf_pass_scalar(wf_launch *launch, const weft_array *a)
{
    static const char zero[sizeof(wf_value)];
    wf_pass_bytes(launch, wf_is_constant(a) ? wf_data(a) : zero, (size_t)weft_dtype_size(a->dtype));
    wf_pass_array(launch, a);
}

wf_divisor wf_divisor_of(int64_t value)
{
    /* A larger divisor gives the same quotient, 0, as 2^31 does. */
    uint64_t d = (uint64_t)wf_min(wf_max(value, 1), INT64_C(1) << 31);
    uint64_t power = (uint64_t)wf_power_of_two((int64_t)d);
    return (wf_divisor){(uint32_t)d, (uint32_t)(((power - d) << 32) / d + 1),
                        (uint32_t)__builtin_ctzll(power)};
}

void wf_pass_index_map(wf_launch *launch, int count, const weft_array *const *arrays, int first,
                       int end)
{
    size_t axis_bytes = (size_t)(count + 3) * sizeof(int64_t);
    size_t bytes = axis_bytes * (size_t)wf_max(end - first, 1);
    char *map = next_argument(launch, bytes);
    if (!map)
        return;
    memset(map, 0, bytes);
    for (int axis = first; axis < end; axis++, map += axis_bytes) {
        int64_t size = 1;
        for (int i = 0; i < count; i++)
            if (arrays[i] && wf_present(arrays[i])) {
                size = arrays[i]->shape[axis];
                memcpy(map + (size_t)(1 + i) * sizeof size, &arrays[i]->strides[axis], sizeof size);
            }
        wf_divisor by = wf_divisor_of(size);
        memcpy(map, &size, sizeof size);
        memcpy(map + (size_t)(1 + count) * sizeof size, &by, sizeof by);
    }
}

bool wf_packs_align(const weft_array *a, int axis)
{
    int64_t misses = wf_offset(a);
    for (int other = 0; other < a->rank; other++)
        if (other != axis && a->shape[other] > 1)
            misses |= a->strides[other];
    return wf_has(a, WF_IN_BUFFER) && a->strides[axis] == 1 &&
           misses * weft_dtype_size(a->dtype) % PACK_BYTES == 0;
}

weft_status wf_launch_refused(const wf_launch *launch, const wf_grid *grid, const char *error)
{
    TRY(launch->ctx->backend->finish(launch->ctx));
    return wf_fail(
        WEFT_ERROR_UNSUPPORTED, "%s refused kernel %s with %" PRId64 " work-items (%s)%s",
        launch->ctx->device.name, launch->kernel->name,
        grid->items[0] * grid->items[1] * grid->items[2], error, wf_tuning_hint(launch->ctx));
}

/* Queues the largest boxes of groups that the device takes. cl/shim/pieces.cl hides the cuts. */
static weft_status launch_in_pieces(const wf_launch *launch, const wf_grid *grid, double *seconds)
{
    const wf_device *device = wf_device_of(launch->ctx);
    int64_t room = device->features.launch_items / grid->items[0] / grid->items[1] / grid->items[2];
    int64_t most[3];
    int64_t across[3];
    for (int i = 0; i < 3; i++) {
        most[i] = wf_min(grid->groups[i], room);
        across[i] = wf_divide_up(grid->groups[i], most[i]);
        room /= most[i];
    }
    for (int64_t number = 0; number < across[0] * across[1] * across[2]; number++) {
        wf_piece piece;
        for (int64_t i = 0, rest = number; i < 3; rest /= across[i++]) {
            piece.first[i] = rest % across[i] * most[i];
            piece.groups[i] = wf_min(most[i], grid->groups[i] - piece.first[i]);
        }
        TRY(device->driver->launch(launch, grid, &piece, seconds));
    }
    return WEFT_OK;
}

weft_status wf_run_grid(wf_launch *launch, const wf_grid *grid)
{
    weft_context *ctx = launch->ctx;
    const char *name = launch->kernel->name;
    int64_t groups = grid->groups[0] * grid->groups[1] * grid->groups[2];
    if (launch->count > WF_MAX_ARGUMENTS)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "kernel %s has too many arguments", name);
    if (groups <= 0)
        return WEFT_OK;
    if (wf_mode_of(ctx) == WF_CAPTURES)
        return wf_capture_launch(launch, grid);
    if (ctx->settings.warnings && groups < 2 * (int64_t)ctx->device.compute_units)
        wf_warn(ctx, WF_FEW_GROUPS, wf_call_name(),
                "kernel %s has %" PRId64 " groups for %d compute units, so part of the device is "
                "idle. Give each call more work, in a batch say",
                name, groups, ctx->device.compute_units);
    ctx->counters.launches++;
    const wf_device *device = wf_device_of(ctx);
    double *seconds = ctx->span && ctx->settings.profile ? &ctx->span->kernel_seconds : NULL;
    if (device->features.launch_items > 0)
        return launch_in_pieces(launch, grid, seconds);
    wf_piece whole = {{0}, {grid->groups[0], grid->groups[1], grid->groups[2]}};
    return device->driver->launch(launch, grid, &whole, seconds);
}

weft_status wf_run(wf_launch *launch, int64_t groups, int items)
{
    const weft_context *ctx = launch->ctx;
    if (groups > INT32_MAX || items > ctx->device.max_work_items)
        return wf_fail(WEFT_ERROR_UNSUPPORTED,
                       "%" PRId64 " groups of %d work-items of kernel %s are too many for %s%s",
                       groups, items, launch->kernel->name, ctx->device.name, wf_tuning_hint(ctx));
    return wf_run_grid(launch, &(wf_grid){{groups, 1, 1}, {items, 1, 1}, NULL});
}
