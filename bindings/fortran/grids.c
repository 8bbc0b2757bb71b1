/* The module's transforms, scans, sorts, stencils and users' code. */
#include <stdio.h>
#include <stdlib.h>

#include "bindings/fortran/arguments.h"

/* Type 0 is the FFT. */
static weft_status transform(context ctx, int type, any in, any out, any dims, any inverse,
                             const int *norm)
{
    weft_fft_options options = {.inverse = wff_flag(inverse),
                                .norm = wff_or(norm, WEFT_NORM_BACKWARD)};
    weft_status status = wff_axes(wff_array(out), dims, &options.count, options.axes);
    if (status != WEFT_OK)
        return status;
    return type == 0 ? weft_fft(*ctx, wff_input(in), wff_array(out), &options)
                     : weft_dct(*ctx, type, wff_input(in), wff_array(out), &options);
}

weft_status weft_f_fft(context ctx, any in, any out, any dims, any inverse, const int *norm)
{
    return transform(ctx, 0, in, out, dims, inverse, norm);
}

weft_status weft_f_dct(context ctx, const int *type, any in, any out, any dims, any inverse,
                       const int *norm)
{
    return transform(ctx, *type ? *type : -1, in, out, dims, inverse, norm);
}

weft_status weft_f_scan(context ctx, any in, any out, const int *dim, const int *op, any exclusive,
                        any reverse, any segments)
{
    weft_scan_options options = {.op = wff_or(op, WEFT_OP_SUM),
                                 .exclusive = wff_flag(exclusive),
                                 .reverse = wff_flag(reverse),
                                 .segments = OPTIONAL(wff_array, segments)};
    return weft_scan(*ctx, wff_input(in), wff_axis(wff_array(in), dim), wff_array(out), &options);
}

weft_status weft_f_reduce(context ctx, any in, any out, any dims, const int *op)
{
    weft_reduce_options options = {.op = wff_or(op, WEFT_OP_SUM)};
    weft_array result = wff_array(out);
    weft_status status = wff_axes(wff_array(in), dims, &options.count, options.axes);
    status = status == WEFT_OK ? weft_reduce(*ctx, wff_array(in), result, &options) : status;
    bool gives_indices = options.op == WEFT_OP_ARGMIN || options.op == WEFT_OP_ARGMAX;
    return wff_from_one(ctx, status, gives_indices ? &result : NULL);
}

weft_status weft_f_sort(context ctx, any in, any out, const int *dim, any descending, any indices)
{
    weft_sort_options options = {.descending = wff_flag(descending),
                                 .indices = OPTIONAL(wff_array, indices)};
    weft_status status =
        weft_sort(*ctx, wff_array(in), wff_axis(wff_array(in), dim), wff_array(out), &options);
    return wff_from_one(ctx, status, options.indices);
}

weft_status weft_f_compact(context ctx, any in, any mask, any out, any count)
{
    return weft_compact(*ctx, wff_array(in), wff_array(mask), wff_array(out), wff_array(count),
                        NULL);
}

weft_status weft_f_stencil(context ctx, any weights, any in, any out, any boundary, any outside,
                           any scale, any self, any keep, any source, const int *steps)
{
    weft_stencil_options options = {.outside = OPTIONAL(wff_input, outside),
                                    .scale = OPTIONAL(wff_input, scale),
                                    .self = OPTIONAL(wff_input, self),
                                    .keep = OPTIONAL(wff_input, keep),
                                    .source = OPTIONAL(wff_input, source),
                                    .steps = wff_or(steps, 1)};
    weft_array taps = wff_array(weights);
    weft_shape modes = boundary ? wff_shape(boundary) : WEFT_SHAPE(WEFT_BOUNDARY_CONSTANT);
    if (modes.rank != 1 && modes.rank != taps.rank) {
        weft_set_error("weft_stencil: give one boundary, or one for each dimension of the weights");
        return WEFT_ERROR_ARGUMENT;
    }
    for (int axis = 0; axis < taps.rank; axis++)
        options.boundary[axis] = (int32_t)modes.dims[modes.rank == 1 ? 0 : axis];
    return weft_stencil(*ctx, taps, wff_input(in), wff_array(out), &options);
}

/* ---- Users' code */

/* type(weft_arg) */
typedef struct {
    char name[72];
    weft_array array;
    int32_t output;
} named_array;

static named_array named(any name, weft_array array, bool output)
{
    named_array arg = {.array = array, .output = output};
    char *text = wff_string(name);
    snprintf(arg.name, sizeof arg.name, "%s", text ? text : "");
    free(text);
    return arg;
}

named_array weft_f_input(any name, any a)
{
    return named(name, wff_input(a), false);
}

named_array weft_f_output(any name, any a)
{
    return named(name, wff_array(a), true);
}

/* An nd kernel's indices come in the order that Fortran writes them. */
static weft_status run_code(context ctx, any code, any args, bool is_nd)
{
    weft_arg list[WEFT_MAX_TEXT_ARGS];
    int64_t count = args->dim[0].extent;
    for (int i = 0; i < count && i < WEFT_MAX_TEXT_ARGS; i++) {
        const named_array *arg =
            (const void *)((const char *)args->base_addr + i * args->dim[0].sm);
        list[i] =
            (weft_arg){arg->name, is_nd ? wff_reversed(arg->array) : arg->array, arg->output, 0};
    }
    char *text = wff_string(code);
    int passed =
        count > WEFT_MAX_TEXT_ARGS ? WEFT_MAX_TEXT_ARGS + 1 : (int)count; /* which both refuse */
    weft_status status =
        is_nd ? weft_nd(*ctx, text, passed, list, NULL) : weft_map(*ctx, text, passed, list, NULL);
    free(text);
    return status;
}

weft_status weft_f_map(context ctx, any code, any args)
{
    return run_code(ctx, code, args, false);
}

weft_status weft_f_nd(context ctx, any source, any args)
{
    return run_code(ctx, source, args, true);
}
