/* Interpolation on regular grids of one to three dimensions. */
#ifndef WEFT_INTERPOLATE_H
#define WEFT_INTERPOLATE_H

#include <weft/stencil.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    WEFT_INTERPOLATION_LINEAR,
    WEFT_INTERPOLATION_CUBIC, /* Catmull-Rom: third order, from four values along each axis */
    WEFT_INTERPOLATION_SPLINE /* cubic spline: fourth order; each call filters the whole grid */
} weft_interpolation;

typedef struct {
    int32_t method; /* a weft_interpolation */
    int32_t unused;
    /* For each axis of the grid: how it goes on, which is not WEFT_BOUNDARY_PADDED. Index i lies at
     * origin + i * spacing, and a spacing of 0 means 1. */
    int32_t boundary[WEFT_MAX_RANK];
    double origin[WEFT_MAX_RANK], spacing[WEFT_MAX_RANK];
    const weft_array *outside; /* the scalar of WEFT_BOUNDARY_CONSTANT; NULL: 0 */
    uint64_t reserved[8];
} weft_interpolate_options;

/* The grid's values at `points`, whose last axis has a real coordinate for each axis of the grid.
 * `out` has the shape of its other axes. WEFT_INTERPOLATION_LINEAR and WEFT_INTERPOLATION_SPLINE
 * are orders 1 and 3 of scipy.ndimage.map_coordinates, with the modes grid-constant, grid-wrap,
 * nearest, reflect and mirror. A coordinate that is not finite gives NaN. A point that lies on a
 * node, to the rounding of its coordinates, gets that node's value whatever the others hold.
 *
 * Computes in the promotion of the three arrays, F32 at least. */
weft_status weft_interpolate(weft_context *ctx, weft_array grid, weft_array points, weft_array out,
                             const weft_interpolate_options *options);

#ifdef __cplusplus
}
#endif

#endif
