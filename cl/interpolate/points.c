#include <float.h>
#include <string.h>

#include "cl/interpolate/shared.h"
#include "cl/kernel.h"

_Static_assert(WEFT_BOUNDARY_CONSTANT == 0 && WEFT_BOUNDARY_REFLECT == 3,
               "points.cl repeats these");

enum { ITEMS = 128 };

static void pass_axes(wf_launch *launch, const interpolate_problem *p)
{
    grid_axis axes[WF_GRID_AXES] = {{0}};
    for (int a = 0; a < p->grid.rank; a++) {
        axes[a].size = p->grid.shape[a];
        axes[a].stride = p->grid.strides[a];
        axes[a].period = wf_period_of(p->boundary[a], p->grid.shape[a]);
        axes[a].margin = p->margin[a];
        axes[a].boundary = p->boundary[a];
        axes[a].point_stride = a * p->points.strides[1];
        axes[a].node_stride = p->nodes.strides[a];
    }
    wf_pass_bytes(launch, axes, sizeof axes);
}

/* The kernel's grid_numbers. In single precision, the origin and the spacing take two floats each.
 */
static void pass_numbers(wf_launch *launch, const interpolate_problem *p)
{
    struct {
        struct {
            double scale, origin, origin_rest, spacing, spacing_rest, inverse;
        } rulers[WF_GRID_AXES];
        double polynomials[WF_TAPS][WF_TAPS], rounding, node_reach, gain, loss;
    } n = {
        .rounding = p->rounding, .node_reach = WF_NODE_REACH, .gain = p->gain, .loss = 1 / p->gain};
    bool single = p->points.dtype == WEFT_F32;
    for (int a = 0; a < p->grid.rank; a++) {
        double scale = wf_scale_of_axis(p, a, single ? FLT_MAX_EXP : DBL_MAX_EXP);
        double origin = p->origin[a] * scale, spacing = p->spacing[a] * scale;
        n.rulers[a].scale = scale;
        n.rulers[a].origin = origin;
        n.rulers[a].origin_rest = single ? origin - (float)origin : 0;
        n.rulers[a].spacing = spacing;
        n.rulers[a].spacing_rest = single ? spacing - (float)spacing : 0;
        n.rulers[a].inverse = 1 / spacing;
    }
    memcpy(n.polynomials, p->polynomials, sizeof p->polynomials);
    enum { COUNT = sizeof n / sizeof(double) };
    double stored[COUNT];
    wf_convert(&n, WEFT_F64, 1, false, stored, p->points.dtype, 1, COUNT);
    wf_pass_bytes(launch, stored, COUNT * (size_t)weft_dtype_size(p->points.dtype));
}

WF_ACCEPTS_ALL(wf_cl_interpolate, interpolate)

weft_status wf_cl_interpolate_run(weft_context *ctx, const interpolate_problem *problem)
{
    const interpolate_problem *p = problem;
    wf_variant variant;
    wf_variant_of(&variant, "cl/interpolate/points.cl", p->out.dtype);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "RANK", p->grid.rank);
    wf_define(&variant, "TAPS", p->taps);
    wf_define(&variant, "HAS_NODES", wf_present(&p->nodes));
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "interpolate", &launch));
    wf_pass_array(&launch, &p->grid);
    wf_pass_array(&launch, &p->nodes);
    wf_pass_array(&launch, &p->points);
    wf_pass_scalar(&launch, &p->outside);
    wf_pass_array(&launch, &p->out);
    wf_pass_long(&launch, p->out.shape[0]);
    wf_pass_long(&launch, p->out.strides[0]);
    wf_pass_long(&launch, p->points.strides[0]);
    pass_axes(&launch, p);
    pass_numbers(&launch, p);
    return wf_run(&launch, wf_divide_up(p->out.shape[0], ITEMS), ITEMS);
}
