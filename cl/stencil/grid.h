/* What the stencil launchers share; cl/stencil/grid.cl is the other half. */
#ifndef WF_CL_STENCIL_GRID_H
#define WF_CL_STENCIL_GRID_H

#include "cl/kernel.h"
#include "cl/stencil/shared.h"

/* The most taps that a kernel is unrolled on: a box of 5x5x5. */
#define STENCIL_MAX_UNROLLED 125
/* The longest span along the axis for which a work-item keeps several sums. */
#define STENCIL_MAX_MARCHED_SPAN 17

/* The arrays of a problem, in the kernels' order. */
typedef struct {
    const weft_array *at[OPERANDS];
} stencil_operands;
stencil_operands wf_cl_stencil_operands(const stencil_problem *problem);

/* Whether a kernel reads or writes that operand point by point. */
static inline bool wf_cl_stencil_is_streamed(const stencil_operands *operands, int operand)
{
    const weft_array *a = operands->at[operand];
    return operand < OUTSIDE ? wf_present(a) : wf_stencil_is_field(a);
}

/* Whether a kernel can be unrolled on the taps, with their weights among its arguments. */
bool wf_cl_stencil_unrolls(const weft_context *ctx, const stencil_problem *problem);

/* `taps` has room for the problem's. */
void wf_cl_stencil_swap_z_and_y(stencil_problem *problem, stencil_tap *taps);

/* Starts a variant of a file that includes grid.cl. With `wide`, coordinates have 64 bits. */
void wf_cl_stencil_variant(wf_variant *variant, const char *path, const stencil_problem *problem,
                           bool wide);

/* Defines the span, the centre and the taps, last plane first, for a kernel that is unrolled on
 * them. */
void wf_cl_stencil_define_taps(wf_variant *variant, const stencil_problem *problem);

/* Passes GRID_PARAMETERS. */
void wf_cl_stencil_pass_grid(wf_launch *launch, const stencil_problem *problem);

/* Passes the weight of each tap by value; zeros, if the weights are on the device. */
void wf_cl_stencil_pass_weights(wf_launch *launch, const stencil_problem *problem);

/* The weights on the device, with the strides that they have in the problem. */
weft_status wf_cl_stencil_upload_weights(weft_context *ctx, const stencil_problem *problem,
                                         weft_array *weights);

/* How long to make the chunks of an axis of `length`, where each chunk costs `overhead` more, is
 * `longest` at most, and takes `groups` groups, of which the device runs `resident` at a time. */
int wf_cl_stencil_chunk(int64_t length, int64_t overhead, int64_t longest, int64_t groups,
                        int64_t resident);

#endif
