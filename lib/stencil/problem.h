#ifndef WF_STENCIL_PROBLEM_H
#define WF_STENCIL_PROBLEM_H

#include <weft/stencil.h>

#include "lib/core/operation.h"
#include "lib/stencil/shared.h"

/* The axes of a stencil problem's arrays. */
enum { STENCIL_Z, STENCIL_Y, STENCIL_X, STENCIL_BATCH, STENCIL_RANK };

/* For each point p of out,
 *
 *     sum    = the sum over taps k of weight[k] * per_point[k][p] * in[p + at[k] - centre]
 *     out[p] = scale[p] * sum + self[p] * in[p] + keep[p] * old[p] + source[p]
 *
 * All arrays have one dtype, F32 to C128, and all but the weights have the same STENCIL_RANK axes,
 * none empty. Z, Y and X are sorted by out's strides; where the caller's stencil has fewer axes,
 * axes of the batch stand in, with a span of 1. Along a PADDED axis, `in` can be read beyond its
 * ends. A MIRROR axis has two points or more.
 *
 * `outside` and the factors may be absent or constants. `old` is there when `keep` is. `out` may be
 * the same view as any array but `in`. */
typedef struct {
    weft_array in, out, old, outside, scale, self, keep, source;
    weft_array per_point; /* that of the first tap */
    int64_t per_point_stride;
    /* Dense, of shape `span`, in host memory or on the device. Host weights that are zero have no
     * tap; those on the device do, and must be passed over. */
    weft_array weights;
    const stencil_tap *taps;
    int32_t tap_count, span[3], centre[3], boundary[3];
} stencil_problem;

wf_keeper wf_keep_stencil;

#define STENCIL_STEPS_MAX_SPAN 5
#define STENCIL_STEPS_MAX_TAPS 25

/* `steps` applications of a stencil along Y and X, from step.in to step.out, with `spare` to hold
 * states between. The weights are a host vector, and two taps may share a place. Only `outside` and
 * `source` may be present, as constants. The boundaries commute with the stencil: extending the
 * grid once and stepping the extension too gives the right result, provided that points beyond a
 * CONSTANT boundary are reset after each step. */
typedef struct {
    stencil_problem step;
    weft_array spare;
    int32_t steps;
} stencil_steps_problem;

#define STENCIL_OUTSIDE INT64_MIN

/* The index that stands for `index` on an axis of `size` points, or STENCIL_OUTSIDE. */
static inline int64_t wf_stencil_locate(int64_t index, int64_t size, int boundary)
{
    if ((index >= 0 && index < size) || boundary == WEFT_BOUNDARY_PADDED)
        return index;
    if (boundary == WEFT_BOUNDARY_CONSTANT)
        return STENCIL_OUTSIDE;
    if (boundary == WEFT_BOUNDARY_CLAMP)
        return index < 0 ? 0 : size - 1;
    int64_t period = boundary == WEFT_BOUNDARY_WRAP      ? size
                     : boundary == WEFT_BOUNDARY_REFLECT ? 2 * size
                                                         : 2 * size - 2;
    int64_t phase = index < 2 * period && index >= -period ? index - (index >= period ? period : 0)
                                                           : index % period;
    if (phase < 0)
        phase += period;
    return phase < size ? phase : period - phase - (boundary == WEFT_BOUNDARY_REFLECT);
}

/* Whether an operand is present and has more than one value. */
static inline bool wf_stencil_is_field(const weft_array *a)
{
    if (!wf_present(a))
        return false;
    for (int axis = 0; axis < a->rank; axis++)
        if (a->shape[axis] > 1 && a->strides[axis] != 0)
            return true;
    return false;
}

/* Runs a steps problem in passes of at most `depth` steps, which alternate between spare and out so
 * that the last ends in out. */
typedef weft_status stencil_pass(weft_context *ctx, const stencil_problem *problem, int steps);
weft_status wf_stencil_in_passes(weft_context *ctx, const stencil_steps_problem *problem, int depth,
                                 stencil_pass *pass);

#endif
