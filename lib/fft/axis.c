/* Choosing the algorithm for one axis, and bounding its scratch. */
#include "lib/fft/axis.h"

#include <string.h>

#define KIB INT64_C(1024)

/* Splitting a line into passes takes up to this many more axes. */
#define SPARE_AXES 8

/* A job whose input is already a copy of the data adds only this fraction of one. */
#define PARTS_BESIDE_SCRATCH 16

/* Parts with less scratch than this are not worth their launches. */
#define FILLS_A_DEVICE (24 * KIB * KIB)

/* The CPU backend fills its vectors with this many bytes of different lines. */
#define CPU_VECTOR_BYTES 64

/* A group holds its lines in local memory, with padding, and also in registers. A device that is
 * no GPU has neither, and builds the kernels of long lines slowly. */
static int64_t longest_on(const weft_device_info *device, weft_dtype dtype, int64_t turns)
{
    int64_t local = device->is_gpu || device->architecture[0]
                        ? device->local_memory_bytes * turns
                        : wf_min(device->local_memory_bytes, 32 * KIB);
    int64_t registers = wf_min(128 * KIB, INT64_C(256) * device->max_work_items);
    return wf_min(local * 4 / 5, registers) / weft_dtype_size(dtype);
}

int64_t wf_fft_longest(const weft_context *ctx, weft_dtype dtype)
{
    if (wf_on_cpu(ctx))
        return 512 * KIB / CPU_VECTOR_BYTES; /* within a core's second-level cache */
    return longest_on(&ctx->device, dtype, 1);
}

int64_t wf_fft_longest_across(const weft_context *ctx, weft_dtype dtype)
{
    if (wf_on_cpu(ctx))
        return wf_fft_longest(ctx, dtype) / 2;
    const int64_t sector_bytes = 32;
    return wf_fft_longest(ctx, dtype) * weft_dtype_size(dtype) / sector_bytes;
}

weft_array wf_fft_counter(const weft_array *like)
{
    weft_array counter = weft_int(0);
    counter.rank = like->rank;
    memcpy(counter.shape, like->shape, sizeof counter.shape);
    return counter;
}

static void merge_batch(fft_job *job)
{
    weft_array *arrays[] = {&job->in, &job->out, NULL, NULL};
    int count = 2;
    if (job->twist)
        arrays[count++] = &job->phase;
    if (job->factor_side)
        arrays[count++] = &job->factor;
    if (wf_merge_axes(count, arrays, 0, job->in.rank - 1) == 0)
        for (int i = 0; i < count; i++)
            wf_insert_axis(arrays[i], 0, 1, 0);
}

static bool is_halved(const fft_job *job)
{
    return job->kind != WF_FFT_COMPLEX && job->length % 2 == 0;
}

static int64_t points_of(const fft_job *job)
{
    return is_halved(job) ? job->length / 2 : job->length;
}

static weft_status dispatch(weft_context *ctx, fft_job *merged)
{
    TRY(wf_fft_plan(ctx, merged->dtype, points_of(merged), is_halved(merged), &merged->plan));
    return wf_dispatch_fft(ctx, merged);
}

weft_status wf_fft_whole(weft_context *ctx, const fft_job *job)
{
    fft_job merged = *job;
    merge_batch(&merged);
    return dispatch(ctx, &merged);
}

static bool runs_whole(const weft_context *ctx, const fft_job *job)
{
    int64_t points = points_of(job), longest = wf_fft_longest(ctx, job->dtype), core;
    bool across = wf_fft_runs_across(&job->in) || wf_fft_runs_across(&job->out);
    bool splits_cheaply = job->kind == WF_FFT_COMPLEX && !job->before;
    /* Points that only change hands in local memory can pass through it one part at a time. */
    int64_t longest_by_parts = splits_cheaply && !across && !wf_on_cpu(ctx)
                                   ? longest_on(&ctx->device, job->dtype, 2)
                                   : longest;
    if (points > longest_by_parts)
        return false;
    fft_method method = wf_fft_method(points, &core);
    if (method != WF_FFT_DIRECT)
        return method == WF_FFT_RADER ? points <= longest : core <= longest_by_parts;

    /* The CPU applies taps with a line in each lane. A few lines are faster with separate steps. */
    int64_t batch_bytes = wf_fft_lines(&job->in) * weft_dtype_size(job->dtype);
    if (wf_on_cpu(ctx) && job->before && batch_bytes < CPU_VECTOR_BYTES / 2 && points >= 512)
        return false;
    return !across || !splits_cheaply || points <= wf_fft_longest_across(ctx, job->dtype);
}

weft_status wf_fft_axis(weft_context *ctx, const fft_job *job)
{
    fft_job merged = *job;
    merge_batch(&merged);
    if (runs_whole(ctx, &merged))
        return dispatch(ctx, &merged);
    if (job->before)
        return wf_fft_between_taps(ctx, &merged);
    if (job->kind != WF_FFT_COMPLEX)
        return wf_fft_long_real(ctx, &merged);
    if (wf_fft_first_pass(ctx, job->dtype, job->length) > 0)
        return wf_fft_in_passes(ctx, &merged);
    return wf_fft_long_prime(ctx, &merged);
}

static weft_status run_parts(weft_context *ctx, const fft_job *job, int64_t most_lines,
                             fft_algorithm *algorithm)
{
    int64_t lines = wf_fft_lines(&job->in), size = job->in.shape[0];
    bool has_spare_axes = job->in.rank + SPARE_AXES <= WEFT_MAX_RANK;
    if (lines <= most_lines && has_spare_axes)
        return WF_CALL(ctx, algorithm(ctx, job));

    int64_t step = has_spare_axes ? wf_max(1, most_lines / (lines / size)) : 1;
    step = wf_divide_up(size, wf_divide_up(size, step));
    for (int64_t start = 0; start < size; start += step) {
        fft_job part = *job;
        part.in = weft_slice(job->in, 0, start, start + step, 1);
        part.out = weft_slice(job->out, 0, start, start + step, 1);
        merge_batch(&part);
        TRY(run_parts(ctx, &part, most_lines, algorithm));
    }
    return WEFT_OK;
}

weft_status wf_fft_in_parts(weft_context *ctx, const fft_job *job, int64_t points,
                            fft_algorithm *algorithm)
{
    int64_t data = wf_max(wf_fft_bytes(&job->in), wf_fft_bytes(&job->out));
    if (job->in_is_scratch)
        data /= PARTS_BESIDE_SCRATCH;
    if (ctx->device.is_gpu)
        data = wf_max(data, FILLS_A_DEVICE);
    int64_t room = wf_min(data, wf_min(wf_scratch_room(ctx), ctx->device.max_buffer_bytes));
    int64_t most_lines = points ? room / (points * weft_dtype_size(job->dtype)) : INT64_MAX;
    return run_parts(ctx, job, wf_max(1, most_lines), algorithm);
}

weft_status wf_fft_scratch(weft_context *ctx, const weft_array *like, weft_dtype dtype,
                           int64_t length, weft_array *scratch)
{
    weft_shape shape = weft_shape_of(*like);
    shape.dims[like->rank - 1] = length;
    TRY(wf_scratch(ctx, dtype, shape, scratch));
    for (int axis = 0; axis < like->rank; axis++) {
        int64_t own = wf_abs(like->strides[axis]);
        scratch->strides[axis] = 1;
        for (int other = 0; other < like->rank; other++) {
            int64_t stride = wf_abs(like->strides[other]);
            if (stride < own || (stride == own && other > axis))
                scratch->strides[axis] *= shape.dims[other];
        }
    }
    return WEFT_OK;
}

weft_status wf_fft_step(weft_context *ctx, fft_step_problem step)
{
    int axis = step.out.rank - 1;
    if (step.kind == WF_STEP_PRODUCT) {
        step.factor = weft_broadcast(step.factor, weft_shape_of(step.out));
    } else if (step.kind == WF_STEP_TWIST) {
        step.points = step.out.shape[axis];
        step.position = wf_fft_counter(&step.out);
        step.position.strides[axis - 1] = step.points;
        step.position.strides[axis] = 1;
    } else {
        if (step.kind == WF_STEP_GATHER)
            step.points = step.out.shape[axis];
        else
            step.out.shape[axis] = step.points / 2 + 1;
        step.in.shape[axis] = step.out.shape[axis];
        step.position = wf_fft_counter(&step.out);
        step.position.strides[axis] = 1;
        step.in_stride = step.in.strides[axis];
        step.out_stride = step.out.strides[axis];
    }

    /* Tasks follow the order of `out` in memory, so its stride along the line goes last. */
    weft_array order = step.out;
    if (step.kind != WF_STEP_PRODUCT && step.kind != WF_STEP_TWIST)
        step.in.strides[axis] = step.out.strides[axis] = 0;
    weft_array *second = step.kind == WF_STEP_PRODUCT ? &step.factor : &step.position;
    weft_array *arrays[] = {&order, &step.in, &step.out, second};
    if (wf_merge_axes(WF_COUNT(arrays), arrays, 0, axis + 1) == 0)
        for (int i = 0; i < WF_COUNT(arrays); i++)
            wf_insert_axis(arrays[i], 0, 1, 0);
    return wf_dispatch_fft_step(ctx, &step);
}
