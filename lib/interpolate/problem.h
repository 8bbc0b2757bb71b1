#ifndef WF_INTERPOLATE_PROBLEM_H
#define WF_INTERPOLATE_PROBLEM_H

#include <weft/interpolate.h>

#include "lib/core/dtype.h"

enum { WF_GRID_AXES = 3, WF_TAPS = 4 };

/* `out` is a vector that is not empty, of the dtype of `grid` and of the scalar `outside`. `points`
 * has a row for each element, in the real dtype that goes with it. A coordinate c stands for index
 * (c - origin) / spacing of the grid as it was before `margin` elements were put in front.
 *
 * Along an axis, at a fraction t past index i, the element at i + first_tap + tap has the weight
 * sum over k of polynomials[tap][k] t^k. */
typedef struct {
    weft_array grid, points, outside, out;
    int taps, first_tap;
    double polynomials[WF_TAPS][WF_TAPS];
    int boundary[WF_GRID_AXES], margin[WF_GRID_AXES];
    double origin[WF_GRID_AXES], spacing[WF_GRID_AXES];
} interpolate_problem;

/* After how many elements an axis repeats; 0 if it does not. */
static inline int64_t wf_period_of(int boundary, int64_t size)
{
    return boundary == WEFT_BOUNDARY_WRAP      ? size
           : boundary == WEFT_BOUNDARY_REFLECT ? 2 * size
           : boundary == WEFT_BOUNDARY_MIRROR  ? wf_max(2 * size - 2, 1)
                                               : 0;
}

#endif
