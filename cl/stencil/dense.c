/* Launches cl/stencil/dense.cl. */
#include "cl/stencil/grid.h"

#define RUN 7
#define BLOCK_X 32

/* Below one tap in this many weights, going through the list of taps is quicker. */
#define SPARSEST 8

bool wf_cl_stencil_dense_accepts(weft_context *ctx, const stencil_problem *problem)
{
    (void)ctx;
    bool dense = (int64_t)problem->tap_count * SPARSEST >= wf_size(&problem->weights);
    return dense && !wf_present(&problem->per_point) && !wf_stencil_is_field(&problem->outside);
}

weft_status wf_cl_stencil_dense_run(weft_context *ctx, const stencil_problem *problem)
{
    weft_array weights;
    TRY(wf_cl_stencil_upload_weights(ctx, problem, &weights));

    /* These shapes fit 32 KiB of local memory. */
    const int64_t *shape = problem->out.shape;
    int size = (int)weft_dtype_size((weft_dtype)problem->out.dtype);
    bool line = shape[STENCIL_Y] < 4;
    int items = size == 16 ? 64 : 256;
    int across = line ? items : 8, down = items / across;
    int block_y = line ? 1 : size == 4 ? 32 : 8;

    wf_variant variant;
    wf_cl_stencil_variant(&variant, "cl/stencil/dense.cl", problem,
                          wf_size(&problem->out) > INT32_MAX / 4);
    wf_define(&variant, "ACROSS", across);
    wf_define(&variant, "DOWN", down);
    wf_define(&variant, "RUN", RUN);
    wf_define(&variant, "BLOCK_Y", block_y);
    wf_define(&variant, "BLOCK_X", line ? 8 * BLOCK_X : BLOCK_X);

    int64_t tiles_x = wf_divide_up(shape[STENCIL_X], (int64_t)across * RUN);
    int64_t tiles_y = wf_divide_up(shape[STENCIL_Y], down);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "stencil_dense", &launch));
    wf_cl_stencil_pass_grid(&launch, problem);
    wf_pass_array(&launch, &weights);
    for (int axis = 0; axis < 3; axis++)
        wf_pass_int(&launch, (int32_t)weights.strides[axis]);
    wf_pass_int(&launch, (int32_t)tiles_x);
    wf_pass_int(&launch, (int32_t)tiles_y);
    return wf_run(&launch, tiles_x * tiles_y * shape[STENCIL_Z] * shape[STENCIL_BATCH], items);
}
