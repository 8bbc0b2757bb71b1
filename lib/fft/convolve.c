/* Convolution as the product of spectra. The transforms are only long enough that what wraps
 * around misses the part of the result that is kept. */
#include <string.h>

#include "lib/fft/request.h"

_Static_assert(sizeof(weft_convolve_options) == 136 && offsetof(weft_convolve_options, axes) == 8 &&
                   offsetof(weft_convolve_options, reserved) == 72,
               "the layout of weft_convolve_options is fixed");

typedef struct {
    weft_dtype dtype;
    weft_fft_options transform;
    weft_shape result;
    int64_t starts[WEFT_MAX_RANK], lengths[WEFT_MAX_RANK]; /* for each listed axis */
} convolution;

static weft_status read_options(const weft_array *a, const weft_convolve_options *options,
                                convolution *c)
{
    TRY(WF_CHECK_ZERO(options, reserved));
    if (options->mode < WEFT_CONVOLVE_FULL || options->mode > WEFT_CONVOLVE_VALID)
        return wf_refuse("options->mode is %d, which is no weft_convolve_mode", options->mode);
    return wf_read_axes("a", a, options->count, options->axes, &c->transform.count,
                        c->transform.axes);
}

static weft_status measure(const weft_array *a, const weft_array *b, int mode, convolution *c)
{
    bool listed[WEFT_MAX_RANK] = {false}, a_is_smaller = false, b_is_smaller = false;
    c->result = weft_shape_of(*a);
    for (int i = 0; i < c->transform.count; i++) {
        int axis = c->transform.axes[i];
        int64_t m = a->shape[axis], n = b->shape[axis], full = m + n - 1;
        int64_t kept = mode == WEFT_CONVOLVE_FULL   ? full
                       : mode == WEFT_CONVOLVE_SAME ? m
                                                    : wf_abs(m - n) + 1;
        bool halved = !wf_is_complex(c->dtype) && i == c->transform.count - 1;
        c->result.dims[axis] = m == 0 || n == 0 ? 0 : kept;
        c->starts[i] = (full - kept) / 2;
        c->lengths[i] = weft_next_fast_len(wf_max(full - c->starts[i], wf_max(m, n)), halved);
        listed[axis] = true;
        a_is_smaller |= m < n && m > 1;
        b_is_smaller |= n < m && n > 1;
    }
    if (mode == WEFT_CONVOLVE_VALID && a_is_smaller && b_is_smaller)
        return wf_refuse("a is %s and b is %s: in the valid mode one of them must be at least as "
                         "large as the other on every listed axis",
                         SHAPE_TEXT(a), SHAPE_TEXT(b));
    for (int axis = 0; axis < a->rank; axis++) {
        if (listed[axis] || b->shape[axis] == 1 || b->shape[axis] == a->shape[axis])
            continue;
        if (a->shape[axis] != 1)
            return wf_refuse("a is %s and b is %s: they do not broadcast along axis %d",
                             SHAPE_TEXT(a), SHAPE_TEXT(b), axis);
        c->result.dims[axis] = b->shape[axis];
    }
    return WEFT_OK;
}

/* A spectrum with the batch of `shape`, and a view of it for the signal, which is transformed in
 * place. The axis that a real transform halves is made the fastest for that. */
static weft_status make_spectrum(weft_context *ctx, const convolution *c, weft_shape shape,
                                 weft_array *signal, weft_array *spectrum)
{
    for (int i = 0; i < c->transform.count; i++)
        shape.dims[c->transform.axes[i]] = c->lengths[i];
    if (wf_is_complex(c->dtype)) {
        TRY(wf_scratch(ctx, c->dtype, shape, spectrum));
        *signal = *spectrum;
        return WEFT_OK;
    }
    int halved = c->transform.axes[c->transform.count - 1], last = (int)shape.rank - 1;
    int64_t length = shape.dims[halved];
    for (int axis = halved; axis < last; axis++)
        shape.dims[axis] = shape.dims[axis + 1];
    shape.dims[last] = length / 2 + 1;
    TRY(wf_scratch(ctx, wf_complex_dtype(c->dtype), shape, spectrum));
    *signal = weft_slice(weft_reinterpret(*spectrum, c->dtype), -1, 0, length, 1);
    wf_move_axis(signal, last, halved);
    wf_move_axis(spectrum, last, halved);
    return WEFT_OK;
}

static weft_status transform_padded(weft_context *ctx, const convolution *c, const weft_array *in,
                                    weft_array signal, weft_array spectrum)
{
    weft_array corner = signal;
    for (int i = 0; i < c->transform.count; i++) {
        int axis = c->transform.axes[i];
        TRY(weft_copy(ctx, weft_real(0), weft_slice(corner, axis, in->shape[axis], WEFT_END, 1)));
        corner = weft_slice(corner, axis, 0, in->shape[axis], 1);
    }
    TRY(weft_copy(ctx, *in, corner));
    return weft_fft(ctx, signal, spectrum, &c->transform);
}

/* The inverse of the spectrum into the signal that lies in it, an axis at a time, which needs no
 * copy of it. Each axis is cut to the kept part before the next one is transformed. */
static weft_status transform_back(weft_context *ctx, const convolution *c, weft_array *signal,
                                  weft_array spectrum)
{
    for (int i = 0; i < c->transform.count; i++) {
        int axis = c->transform.axes[i];
        const weft_fft_options back = {.inverse = 1, .count = 1, .axes = {axis}};
        TRY(weft_fft(ctx, spectrum, i == c->transform.count - 1 ? *signal : spectrum, &back));
        int64_t stop = c->starts[i] + c->result.dims[axis];
        *signal = weft_slice(*signal, axis, c->starts[i], stop, 1);
        spectrum = weft_slice(spectrum, axis, c->starts[i], stop, 1);
    }
    return WEFT_OK;
}

static weft_status run(weft_context *ctx, const convolution *c, const weft_array *a,
                       const weft_array *b, const weft_array *out)
{
    /* The product overwrites the first spectrum, so that one has the whole batch. */
    weft_array signal, spectrum, second_signal, second_spectrum;
    TRY(make_spectrum(ctx, c, c->result, &signal, &spectrum));
    TRY(make_spectrum(ctx, c, weft_shape_of(*b), &second_signal, &second_spectrum));
    TRY(transform_padded(ctx, c, a, signal, spectrum));
    TRY(transform_padded(ctx, c, b, second_signal, second_spectrum));
    TRY(wf_fft_step(ctx, (fft_step_problem){.kind = WF_STEP_PRODUCT,
                                            .dtype = (weft_dtype)spectrum.dtype,
                                            .in = spectrum,
                                            .factor = second_spectrum,
                                            .out = spectrum,
                                            .scale = 1}));
    TRY(transform_back(ctx, c, &signal, spectrum));
    return weft_copy(ctx, signal, *out);
}

static weft_status convolve(weft_context *ctx, weft_array *a, weft_array *b, weft_array *out,
                            const weft_convolve_options *options, bool correlates)
{
    static const weft_convolve_options defaults;
    if (!options)
        options = &defaults;
    TRY(wf_check_input(ctx, "a", a));
    TRY(wf_check_input(ctx, "b", b));
    TRY(wf_check_output(ctx, "out", out));
    TRY(wf_fft_check_float(out));
    if (a->rank != b->rank || a->rank == 0)
        return wf_refuse("a is %s and b is %s: they must have the same rank, of 1 or more",
                         SHAPE_TEXT(a), SHAPE_TEXT(b));
    convolution c = {.dtype = wf_float_dtype(WF_PROMOTE(a, b, out))};
    TRY(wf_check_result(ctx, c.dtype, "out", out));
    TRY(read_options(a, options, &c));
    TRY(measure(a, b, options->mode, &c));
    if (out->rank != a->rank ||
        memcmp(out->shape, c.result.dims, (size_t)a->rank * sizeof(int64_t)) != 0)
        return wf_refuse("a is %s, b is %s and out is %s: in this mode out must be %s",
                         SHAPE_TEXT(a), SHAPE_TEXT(b), SHAPE_TEXT(out), DIMS_TEXT(c.result));
    if (wf_size(out) == 0)
        return WEFT_OK;

    for (int i = 0; i < c.transform.count && correlates; i++)
        *b = weft_slice(*b, c.transform.axes[i], -1, WEFT_END, -1);
    if (correlates)
        *b = weft_conj(*b);
    return run(ctx, &c, a, b, out);
}

weft_status weft_convolve(weft_context *ctx, weft_array a, weft_array b, weft_array out,
                          const weft_convolve_options *options)
{
    return WF_CALL(ctx, convolve(ctx, &a, &b, &out, options, false));
}

weft_status weft_correlate(weft_context *ctx, weft_array a, weft_array b, weft_array out,
                           const weft_convolve_options *options)
{
    return WF_CALL(ctx, convolve(ctx, &a, &b, &out, options, true));
}
