/* The launchers of cl/linalg/band.cl. */
#include "cl/linalg/stack.h"

enum { ITEMS = 256 };

/* Starts a kernel that reads `a` through the band, and has a work-item for each element of `out`.
 */
static weft_status prepare(weft_context *ctx, const char *kernel, const weft_array *a,
                           const wf_band *band, const weft_array *out, wf_launch *launch)
{
    band_shape shape = {band->below, band->above, band->mirror, band->unit, wf_is_conjugated(a), 0};
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/band.cl", out->dtype);
    wf_define(&variant, "ITEMS", ITEMS);
    TRY(wf_prepare(ctx, &variant, kernel, launch));
    for (int axis = 0; axis < 3; axis++)
        wf_pass_long(launch, out->shape[axis]);
    wf_pass_int(launch, wf_fastest_axis(out) == 1);
    wf_pass_bytes(launch, &shape, sizeof shape);
    wf_pass_stack(launch, a);
    wf_pass_stack(launch, out);
    return WEFT_OK;
}

WF_ACCEPTS_ALL(wf_cl_expand, expand)

weft_status wf_cl_expand_run(weft_context *ctx, const expand_problem *problem)
{
    wf_launch launch;
    TRY(prepare(ctx, "expand", &problem->src, &problem->band, &problem->dst, &launch));
    return wf_run(&launch, wf_divide_up(wf_size(&problem->dst), ITEMS), ITEMS);
}

WF_ACCEPTS_ALL(wf_cl_banded, banded)

weft_status wf_cl_banded_run(weft_context *ctx, const banded_problem *problem)
{
    wf_launch launch;
    TRY(prepare(ctx, "banded", &problem->a, &problem->band, &problem->c, &launch));
    wf_pass_stack(&launch, &problem->b);
    wf_pass_scalar(&launch, &problem->alpha);
    wf_pass_scalar(&launch, &problem->beta);
    wf_pass_long(&launch, problem->b.shape[1]);
    wf_pass_int(&launch, (int32_t)problem->block);
    return wf_run(&launch, wf_divide_up(wf_size(&problem->c), ITEMS), ITEMS);
}
