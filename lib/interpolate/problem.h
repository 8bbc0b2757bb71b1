#ifndef WF_INTERPOLATE_PROBLEM_H
#define WF_INTERPOLATE_PROBLEM_H

#include <math.h>
#include <weft/interpolate.h>

#include "lib/core/dtype.h"

enum { WF_GRID_AXES = 3, WF_TAPS = 4 };

/* `out` is a vector that is not empty, of the dtype of `grid` and of the scalar `outside`. `points`
 * has a row for each element, in the real dtype that goes with it. A coordinate c stands for index
 * (c - origin) / spacing of the grid as it was before `margin` elements were put in front.
 *
 * It lies on a node if it is within `rounding` (|origin| + |c - origin|) of it, and also within
 * WF_NODE_REACH spacings. A point that does so along every axis gets the element of `nodes`, where
 * that is present: the grid before it was filtered, which has no margins.
 *
 * Along an axis, at a fraction t past index i, the element at i + first_tap + tap has the weight
 * sum over k of polynomials[tap][k] t^k. The elements of `grid` have been divided by `gain`, a
 * power of two. */
typedef struct {
    weft_array grid, nodes, points, outside, out;
    int taps, first_tap;
    double polynomials[WF_TAPS][WF_TAPS];
    int boundary[WF_GRID_AXES], margin[WF_GRID_AXES];
    double origin[WF_GRID_AXES], spacing[WF_GRID_AXES], rounding, gain;
} interpolate_problem;

#define WF_NODE_REACH 0x1p-6

/* A power of two that brings an axis's spacing near 1, so that coordinates times it can be
 * subtracted and divided without overflow. `most` is the largest exponent of their dtype. */
static inline double wf_scale_of_axis(const interpolate_problem *p, int axis, int most)
{
    int exponent = -ilogb(p->spacing[axis]);
    if (p->origin[axis] != 0)
        exponent = (int)wf_min(exponent, most - 4 - ilogb(p->origin[axis]));
    return ldexp(1, (int)wf_max(2 - most, wf_min(exponent, most - 2)));
}

/* After how many elements an axis repeats; 0 if it does not. */
static inline int64_t wf_period_of(int boundary, int64_t size)
{
    return boundary == WEFT_BOUNDARY_WRAP      ? size
           : boundary == WEFT_BOUNDARY_REFLECT ? 2 * size
           : boundary == WEFT_BOUNDARY_MIRROR  ? wf_max(2 * size - 2, 1)
                                               : 0;
}

#endif
