/* weft_interpolate. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "lib/core/operand.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_interpolate_options) == 400, "the options are part of the ABI");

static const double polynomials[][WF_TAPS][WF_TAPS] = {
    [WEFT_INTERPOLATION_LINEAR] = {{1, -1}, {0, 1}},
    [WEFT_INTERPOLATION_CUBIC] = {{0, -0.5, 1, -0.5},
                                  {1, 0, -2.5, 1.5},
                                  {0, 0.5, 2, -1.5},
                                  {0, 0, -0.5, 0.5}},
    [WEFT_INTERPOLATION_SPLINE] = {{1.0 / 6, -0.5, 0.5, -1.0 / 6},
                                   {4.0 / 6, 0, -1, 0.5},
                                   {1.0 / 6, 0.5, 0.5, -0.5},
                                   {0, 0, 0, 1.0 / 6}}};

/* ---- The spline's coefficients
 *
 * They are the grid filtered along each axis with sqrt(3) z^|k|, where z = sqrt(3) - 2 (Unser,
 * 1999). The terms are under the rounding error after so many places. The filter's gain is up to 3,
 * so it is divided by HEADROOM, and a coefficient never passes the grid's largest value. */
enum { SINGLE_REACH = 13, DOUBLE_REACH = 28, HEADROOM = 4 };

/* Where the grid does not repeat, neither do the coefficients, so they need a margin. */
static weft_status add_margins(weft_context *ctx, interpolate_problem *p, int reach)
{
    weft_shape shape = weft_shape_of(p->grid);
    for (int axis = 0; axis < p->grid.rank; axis++) {
        p->margin[axis] = wf_period_of(p->boundary[axis], 1) ? 0 : reach;
        shape.dims[axis] += 2 * (int64_t)p->margin[axis];
    }
    weft_array filled;
    TRY(wf_scratch(ctx, p->grid.dtype, shape, &filled));
    for (int axis = 0; axis < p->grid.rank; axis++)
        filled = weft_slice(filled, axis, p->margin[axis], shape.dims[axis] - p->margin[axis], 1);
    TRY(weft_copy(ctx, p->grid, filled));
    for (int axis = 0; axis < p->grid.rank; axis++) {
        if (p->margin[axis] == 0)
            continue;
        bool clamps = p->boundary[axis] == WEFT_BOUNDARY_CLAMP;
        weft_array first = clamps ? weft_slice(filled, axis, 0, 1, 1) : p->outside;
        weft_array last = clamps ? weft_slice(filled, axis, -1, WEFT_END, 1) : p->outside;
        filled.shape[axis] = shape.dims[axis];
        wf_shift(&filled, -reach * filled.strides[axis]);
        TRY(weft_copy(ctx, first, weft_slice(filled, axis, 0, reach, 1)));
        TRY(weft_copy(ctx, last, weft_slice(filled, axis, -reach, WEFT_END, 1)));
    }
    p->grid = filled;
    return WEFT_OK;
}

static weft_status filter_grid(weft_context *ctx, interpolate_problem *p)
{
    weft_dtype real = wf_real_dtype(p->grid.dtype);
    int reach = real == WEFT_F64 ? DOUBLE_REACH : SINGLE_REACH;
    double filter[2 * DOUBLE_REACH + 1], stored[2 * DOUBLE_REACH + 1];
    for (int k = -reach; k <= reach; k++)
        filter[reach + k] = sqrt(3) * pow(sqrt(3) - 2, (double)wf_abs(k)) / HEADROOM;
    wf_convert(filter, WEFT_F64, 1, false, stored, real, 1, 2 * reach + 1);

    weft_array other;
    p->nodes = p->grid;
    TRY(add_margins(ctx, p, reach));
    TRY(wf_scratch(ctx, p->grid.dtype, weft_shape_of(p->grid), &other));
    weft_array weights = weft_host(stored, real, WEFT_SHAPE(2 * reach + 1));
    for (int axis = p->grid.rank - 1; axis >= 0; axis--) {
        weft_stencil_options options = {
            .boundary = {p->margin[axis] ? WEFT_BOUNDARY_CLAMP : p->boundary[axis]}};
        TRY(weft_stencil(ctx, weights, p->grid, other, &options));
        p->gain *= HEADROOM;
        wf_insert_axis(&weights, weights.rank, 1, 1);
        weft_array filtered = other;
        other = p->grid;
        p->grid = filtered;
    }
    return WEFT_OK;
}

/* ---- The call */

static weft_status read_options(weft_context *ctx, const weft_interpolate_options *options,
                                interpolate_problem *p)
{
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    if (options->method < WEFT_INTERPOLATION_LINEAR || options->method > WEFT_INTERPOLATION_SPLINE)
        return wf_refuse("options->method is %d, which is no weft_interpolation", options->method);
    p->taps = options->method == WEFT_INTERPOLATION_LINEAR ? 2 : WF_TAPS;
    p->first_tap = 1 - p->taps / 2;
    memcpy(p->polynomials, polynomials[options->method], sizeof p->polynomials);
    for (int axis = 0; axis < p->grid.rank; axis++) {
        p->boundary[axis] = options->boundary[axis];
        p->origin[axis] = options->origin[axis];
        p->spacing[axis] = options->spacing[axis] == 0 ? 1 : options->spacing[axis];
        if (p->boundary[axis] < WEFT_BOUNDARY_CONSTANT || p->boundary[axis] > WEFT_BOUNDARY_MIRROR)
            return wf_refuse("options->boundary[%d] is %d: it must be a weft_boundary other than "
                             "WEFT_BOUNDARY_PADDED",
                             axis, p->boundary[axis]);
        if (!isfinite(p->origin[axis]) || !isfinite(p->spacing[axis]))
            return wf_refuse("the origin and spacing of axis %d must be finite", axis);
    }
    p->outside = options->outside ? *options->outside : weft_int(0);
    return wf_read_scalar(ctx, "options->outside", &p->outside);
}

static weft_status check_arrays(weft_context *ctx, const interpolate_problem *p)
{
    TRY(wf_check_input(ctx, "grid", &p->grid));
    TRY(wf_check_input(ctx, "points", &p->points));
    TRY(wf_check_output(ctx, "out", &p->out));
    if (p->grid.rank < 1 || p->grid.rank > WF_GRID_AXES || wf_size(&p->grid) == 0)
        return wf_refuse("grid is %s: it needs 1 to 3 axes, none empty", SHAPE_TEXT(&p->grid));
    if (p->points.rank == 0 || p->points.shape[p->points.rank - 1] != p->grid.rank)
        return wf_refuse("points is %s and grid is %s: the last axis of points needs a coordinate "
                         "for each axis of grid",
                         SHAPE_TEXT(&p->points), SHAPE_TEXT(&p->grid));
    if (wf_is_complex(p->points.dtype))
        return wf_refuse("points is complex");
    weft_array each = weft_index(p->points, -1, 0);
    return wf_check_same_shape("points without its last axis", &each, "out", &p->out);
}

static double epsilon_of(weft_dtype real)
{
    return real == WEFT_F16 ? 0x1p-10 : real == WEFT_F32 ? FLT_EPSILON : DBL_EPSILON;
}

static weft_status interpolate(weft_context *ctx, interpolate_problem *p,
                               const weft_interpolate_options *options)
{
    TRY(check_arrays(ctx, p));
    TRY(read_options(ctx, options, p));
    weft_dtype dtype = wf_float_dtype(WF_PROMOTE(&p->grid, &p->points, &p->outside, &p->out));
    TRY(wf_check_result(ctx, dtype, "out", &p->out));
    int64_t count = wf_size(&p->out);
    if (count == 0)
        return WEFT_OK;

    p->rounding = 2 * epsilon_of(wf_is_integer(p->points.dtype) ? WEFT_F64 : p->points.dtype);
    unsigned flags = p->out.rank == 1 ? 0 : WF_NEEDS_PACKED;
    TRY(wf_stage_output(ctx, &p->out, dtype, flags));
    TRY(wf_stage_input(ctx, &p->grid, dtype, &p->out, 0));
    TRY(wf_stage_input(ctx, &p->points, wf_real_dtype(dtype), &p->out, flags));
    TRY(wf_stage_input(ctx, &p->outside, dtype, &p->out, WF_TAKES_CONSTANT));
    p->out = weft_reshape(p->out, WEFT_SHAPE(count));
    p->points = weft_reshape(p->points, WEFT_SHAPE(count, p->grid.rank));
    if (options->method == WEFT_INTERPOLATION_SPLINE)
        TRY(filter_grid(ctx, p));
    return wf_dispatch_interpolate(ctx, p);
}

weft_status weft_interpolate(weft_context *ctx, weft_array grid, weft_array points, weft_array out,
                             const weft_interpolate_options *options)
{
    static const weft_interpolate_options defaults;
    interpolate_problem problem = {.grid = grid, .points = points, .out = out, .gain = 1};
    return WF_CALL(ctx, interpolate(ctx, &problem, options ? options : &defaults));
}
