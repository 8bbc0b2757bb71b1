/* The calls of wff_grids.f90. */
#include "bindings/fortran/call.h"

weft_status weft_f_stencil(context ctx, input weights, input in, output out, optional boundary,
                           optional origin, optional outside, optional scale, optional self,
                           optional keep, optional source, optional per_point,
                           optional_output penultimate, optional steps)
{
    wff_call *call = BEGIN(ctx);
    weft_array taps = IN(weights);
    weft_stencil_options options = {.outside = OPTIONAL(IN, outside),
                                    .scale = OPTIONAL(IN, scale),
                                    .self = OPTIONAL(IN, self),
                                    .keep = OPTIONAL(IN, keep),
                                    .source = OPTIONAL(IN, source),
                                    .per_point = OPTIONAL(IN, per_point),
                                    .penultimate = OPTIONAL(OUT, penultimate),
                                    .steps = INT(steps)};
    if (steps && options.steps < 1)
        wff_refuse(call, "steps (%d) must be at least 1", options.steps);
    wff_per_axis(call, "boundary", boundary, taps.rank, options.boundary);
    wff_per_axis(call, "origin", origin, taps.rank, options.origin);
    return RUN(weft_stencil, taps, IN(in), OUT(out), &options);
}

weft_status weft_f_derivative_weights(context ctx, input derivative, input spacing, input shift,
                                      output weights)
{
    wff_call *call = BEGIN(ctx);
    int order = INT(derivative);
    double step = REAL(spacing);
    double offset = REAL(shift);
    return RUN(weft_derivative_weights, order, step, offset, OUT(weights));
}

weft_status weft_f_laplacian_weights(context ctx, input spacing, output weights)
{
    wff_call *call = BEGIN(ctx);
    weft_array star = OUT(weights);
    double steps[WEFT_MAX_RANK] = {0};
    wff_reals_per_axis(call, "spacing", spacing, star.rank, steps);
    return RUN(weft_laplacian_weights, steps, star);
}

weft_status weft_f_interpolate(context ctx, input grid, input points, output out, choice method,
                               optional boundary, optional origin, optional spacing,
                               optional outside)
{
    wff_call *call = BEGIN(ctx);
    weft_array values = IN(grid);
    weft_array places = IN(points);
    weft_interpolate_options options = {.method = CHOICE(method), .outside = OPTIONAL(IN, outside)};
    for (int axis = 0; axis < values.rank && axis < WEFT_MAX_RANK; axis++)
        options.origin[axis] = 1;
    wff_per_axis(call, "boundary", boundary, values.rank, options.boundary);
    wff_reals_per_axis(call, "origin", origin, values.rank, options.origin);
    wff_reals_per_axis(call, "spacing", spacing, values.rank, options.spacing);
    return RUN(weft_interpolate, values,
               places.rank > 0 ? weft_slice(places, -1, -1, WEFT_END, -1) : places, OUT(out),
               &options);
}
