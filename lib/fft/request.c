#include "lib/fft/request.h"

#include <math.h>

_Static_assert(sizeof(weft_fft_options) == 144 && offsetof(weft_fft_options, axes) == 16 &&
                   offsetof(weft_fft_options, reserved) == 80,
               "the layout of weft_fft_options is fixed");

weft_status wf_fft_read_request(weft_context *ctx, weft_array *in, const weft_array *out,
                                const weft_fft_options *options, fft_request *request)
{
    static const weft_fft_options defaults;
    if (!options)
        options = &defaults;
    TRY(wf_check_input(ctx, "in", in));
    TRY(wf_check_output(ctx, "out", out));
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    if (options->norm < WEFT_NORM_BACKWARD || options->norm > WEFT_NORM_FORWARD)
        return wf_refuse("options->norm is %d, which is no weft_norm", options->norm);
    request->inverse = options->inverse != 0;
    request->norm = (weft_norm)options->norm;
    while (in->rank < out->rank)
        wf_insert_axis(in, 0, 1, 0);
    return wf_read_axes("out", out, options->count, options->axes, &request->count, request->axes);
}

bool wf_fft_matches(const fft_request *request, const weft_array *in, const weft_shape *shape)
{
    if (in->rank != shape->rank)
        return false;
    for (int axis = 0; axis < in->rank; axis++)
        if (in->shape[axis] != shape->dims[axis] && in->shape[axis] != 1)
            return false;
    for (int i = 0; i < request->count; i++)
        if (in->shape[request->axes[i]] != shape->dims[request->axes[i]])
            return false;
    return true;
}

weft_status wf_fft_match_out(const fft_request *request, weft_array *in, const weft_array *out)
{
    if (wf_same_shape(in, out))
        return WEFT_OK;
    weft_shape shape = weft_shape_of(*out);
    if (!wf_fft_matches(request, in, &shape))
        return wf_refuse("in is %s and out is %s: out must be %s", SHAPE_TEXT(in), SHAPE_TEXT(out),
                         SHAPE_TEXT(in));
    *in = weft_broadcast(*in, shape);
    return WEFT_OK;
}

weft_status wf_fft_check_float(const weft_array *out)
{
    if (wf_is_integer((weft_dtype)out->dtype))
        return wf_refuse("out is %s: it must have a floating-point dtype",
                         weft_dtype_name((weft_dtype)out->dtype));
    return WEFT_OK;
}

bool wf_fft_is_short_of_room(const weft_context *ctx, const weft_array *out)
{
    /* More than the scratch and the tables of Bluestein's method within a DCT. */
    const int64_t most_copies = 64;
    return wf_scratch_room(ctx) / most_copies < wf_fft_bytes(out);
}

double wf_fft_scale(const fft_request *request, double points)
{
    if (request->norm == WEFT_NORM_ORTHO)
        return 1 / sqrt(points);
    return request->inverse == (request->norm == WEFT_NORM_BACKWARD) ? 1 / points : 1;
}

void wf_fft_job_along(const weft_array *in, const weft_array *out, int axis, fft_job *job)
{
    *job = (fft_job){.dtype = wf_complex_dtype((weft_dtype)out->dtype), .scale = 1};
    job->in = *in;
    job->out = *out;
    wf_move_axis(&job->in, axis, in->rank - 1);
    wf_move_axis(&job->out, axis, out->rank - 1);
}
