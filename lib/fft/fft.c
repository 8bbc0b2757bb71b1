/* weft_fft: a transform over several axes is one along each of them in turn. */
#include <string.h>

#include "lib/fft/request.h"

static int halved_axis(const fft_request *request)
{
    return request->axes[request->count - 1];
}

static weft_status match_real(const fft_request *request, fft_kind kind, weft_array *in,
                              const weft_array *out)
{
    if (request->count == 0)
        return wf_refuse("out is a scalar: a real transform needs an axis");
    if (in->rank != out->rank)
        return wf_refuse("in is %s and out is %s: they must have the same rank", SHAPE_TEXT(in),
                         SHAPE_TEXT(out));
    int axis = halved_axis(request);
    const weft_array *real = kind == WF_FFT_FROM_REAL ? in : out;
    const weft_array *spectrum = kind == WF_FFT_FROM_REAL ? out : in;
    weft_shape expected = weft_shape_of(*real), shape = weft_shape_of(*out);
    expected.dims[axis] = real->shape[axis] ? real->shape[axis] / 2 + 1 : 0;
    shape.dims[axis] = in->shape[axis];
    if (spectrum->shape[axis] != expected.dims[axis] || !wf_fft_matches(request, in, &shape))
        return wf_refuse("in is %s and out is %s: for a real transform that halves axis %d, %s "
                         "must be %s",
                         SHAPE_TEXT(in), SHAPE_TEXT(out), axis, spectrum == in ? "in" : "out",
                         DIMS_TEXT(expected));
    *in = weft_broadcast(*in, shape);
    return WEFT_OK;
}

/* Whether a real array lies in its own half spectrum line by line, as in FFTW's padded layout. */
static bool shares_lines(const weft_array *real, const weft_array *spectrum, int axis)
{
    if (!wf_has(real, WF_IN_BUFFER) || real->dtype != (int)wf_real_dtype(spectrum->dtype))
        return false;
    weft_array starts = weft_real_part(*spectrum);
    starts.shape[axis] = real->shape[axis];
    starts.strides[axis] = 1;
    return spectrum->strides[axis] == 1 && wf_same_view(real, &starts);
}

static weft_status stage(weft_context *ctx, const fft_request *request, fft_kind kind,
                         weft_dtype dtype, weft_array *in, weft_array *out)
{
    weft_dtype real = wf_real_dtype(dtype);
    TRY(wf_stage_output(ctx, out, kind == WF_FFT_TO_REAL ? real : dtype, 0));
    /* An inverse real transform over several axes has read all its input before it writes. */
    bool may_overlap = false;
    if (kind == WF_FFT_FROM_REAL)
        may_overlap = shares_lines(in, out, halved_axis(request));
    if (kind == WF_FFT_TO_REAL)
        may_overlap = request->count > 1 || shares_lines(out, in, halved_axis(request));
    return wf_stage_input(ctx, in, kind == WF_FFT_FROM_REAL ? real : dtype,
                          may_overlap ? NULL : out, WF_TAKES_IN_PLACE | WF_TAKES_CONJUGATE);
}

/* Orders the first `count` axes. The longest goes first, where it runs out of place and so needs no
 * scratch; among equals, the one with the smallest stride does. */
static void order_axes(const weft_array *a, int count, int *axes)
{
    for (int i = 1; i < count; i++)
        for (int j = i; j > 0; j--) {
            int early = axes[j - 1], late = axes[j];
            if (a->shape[late] > a->shape[early] ||
                (a->shape[late] == a->shape[early] &&
                 wf_abs(a->strides[late]) < wf_abs(a->strides[early]))) {
                axes[j - 1] = late;
                axes[j] = early;
            }
        }
}

/* Whether a device would read or write an element at a time, as the input's neighbours lie along
 * one axis, the output's along another, and the transform along a third. The passes of a long
 * transform take its own digits as such axes, and short lines that lie far apart are as bad. */
static bool is_crossed(weft_context *ctx, const weft_array *in, const weft_array *out, int axis)
{
    enum { WORTH_A_COPY = 1 << 20, LONG_LINE = 4096, WIDE_ROW = 16, SHORT_LINE = 32 };
    if (!ctx->device.is_gpu || wf_size(in) < WORTH_A_COPY || wf_fft_is_short_of_room(ctx, out))
        return false;
    int read = wf_fastest_axis(in), last = out->rank - 1;
    bool has_passes = in->shape[axis] > LONG_LINE && out->shape[last] >= WIDE_ROW;
    bool is_scattered = in->shape[axis] < SHORT_LINE && wf_abs(in->strides[last]) > 4 * SHORT_LINE;
    return wf_fastest_axis(out) == last && axis != last && read != last &&
           (read != axis || has_passes || is_scattered);
}

static weft_status run_axes(weft_context *ctx, const fft_request *request, fft_kind kind,
                            weft_array in, const weft_array *out)
{
    const weft_array *samples = kind == WF_FFT_FROM_REAL ? &in : out;
    int count = request->count, axes[WEFT_MAX_RANK], real_pass = -1;
    memcpy(axes, request->axes, sizeof axes);
    order_axes(out, kind == WF_FFT_COMPLEX ? count : count - 1, axes);
    if (kind == WF_FFT_FROM_REAL) {
        int halved = halved_axis(request);
        for (int i = count - 1; i > 0; i--)
            axes[i] = axes[i - 1];
        axes[0] = halved;
        real_pass = 0;
    }

    weft_array scratch, given = in;
    if (is_crossed(ctx, &given, out, axes[0]))
        TRY(wf_stage_copy(ctx, &given, &in));
    const weft_array *work = out;
    if (kind == WF_FFT_TO_REAL)
        real_pass = count - 1;
    if (kind == WF_FFT_TO_REAL && count > 1) {
        TRY(wf_fft_scratch(ctx, &in, (weft_dtype)in.dtype, in.shape[in.rank - 1], &scratch));
        work = &scratch;
    }

    /* An inverse transform is the conjugate of the forward transform of the conjugate. */
    bool conjugated = wf_is_conjugated(&in);
    if (conjugated)
        in = weft_conj(in);
    double points = 1;
    for (int i = 0; i < count; i++) {
        bool last = i == count - 1;
        fft_job job;
        wf_fft_job_along(i == 0 ? &in : work, last ? out : work, axes[i], &job);
        job.kind = i == real_pass ? kind : WF_FFT_COMPLEX;
        job.length = samples->shape[axes[i]];
        job.conjugate_in = i == 0 && kind != WF_FFT_FROM_REAL && request->inverse != conjugated;
        job.conjugate_out = last && kind != WF_FFT_TO_REAL && request->inverse;
        job.in_is_scratch = kind == WF_FFT_TO_REAL && i > 0;
        job.descending = i % 2 == 1;
        points *= (double)job.length;
        job.scale = last ? wf_fft_scale(request, points) : 1;
        TRY(wf_fft_axis(ctx, &job));
    }
    return WEFT_OK;
}

static weft_status fft(weft_context *ctx, weft_array *in, weft_array *out,
                       const weft_fft_options *options)
{
    fft_request request;
    TRY(wf_fft_read_request(ctx, in, out, options, &request));
    TRY(wf_fft_check_float(out));
    bool real_in = !wf_is_complex(in->dtype), real_out = !wf_is_complex(out->dtype);
    if (real_in && real_out)
        return wf_refuse("in is %s and out is %s: one of them must be complex",
                         weft_dtype_name(in->dtype), weft_dtype_name(out->dtype));
    fft_kind kind = real_in ? WF_FFT_FROM_REAL : real_out ? WF_FFT_TO_REAL : WF_FFT_COMPLEX;
    request.inverse |= real_out;
    if (kind == WF_FFT_COMPLEX)
        TRY(wf_fft_match_out(&request, in, out));
    else
        TRY(match_real(&request, kind, in, out));
    weft_dtype dtype = WF_PROMOTE(in, out);
    TRY(wf_check_result(ctx, wf_real_dtype(dtype), "out", out));

    if (wf_size(out) == 0)
        return WEFT_OK;
    if (request.count == 0)
        return weft_copy(ctx, *in, *out);
    TRY(stage(ctx, &request, kind, dtype, in, out));
    if (wf_fft_is_short_of_room(ctx, out))
        TRY(WF_QUERY_WORKSPACE(ctx, run_axes(ctx, &request, kind, *in, out)));
    return run_axes(ctx, &request, kind, *in, out);
}

weft_status weft_fft(weft_context *ctx, weft_array in, weft_array out,
                     const weft_fft_options *options)
{
    return WF_CALL(ctx, fft(ctx, &in, &out, options));
}
