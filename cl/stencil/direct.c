/* Launches cl/stencil/direct.cl. */
#include "cl/stencil/grid.h"

#define ITEMS 256

WF_ACCEPTS_ALL(wf_cl_stencil_direct, stencil)

weft_status wf_cl_stencil_direct_run(weft_context *ctx, const stencil_problem *problem)
{
    weft_array weights, taps = {0};
    TRY(wf_cl_stencil_upload_weights(ctx, problem, &weights));
    if (problem->tap_count > 0) {
        weft_shape table = WEFT_SHAPE(problem->tap_count, sizeof(stencil_tap) / sizeof(int32_t));
        TRY(wf_scratch(ctx, WEFT_I32, table, &taps));
        TRY(wf_move(ctx, weft_host_const(problem->taps, WEFT_I32, table), taps));
    }

    int64_t points = wf_size(&problem->out);
    wf_variant variant;
    wf_cl_stencil_variant(&variant, "cl/stencil/direct.cl", problem, points > INT32_MAX / 4);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "stencil_direct", &launch));
    wf_cl_stencil_pass_grid(&launch, problem);
    wf_pass_array(&launch, &weights);
    wf_pass_array(&launch, &taps);
    wf_pass_int(&launch, problem->tap_count);
    wf_pass_long(&launch, problem->per_point_stride);
    return wf_run(&launch, wf_divide_up(points, ITEMS), ITEMS);
}
