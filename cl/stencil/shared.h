/* What the stencil kernels share with their launchers. */
#ifndef WF_CL_STENCIL_SHARED_H
#define WF_CL_STENCIL_SHARED_H

#include "cl/core/shared.h"

/* The operands of a stencil_problem. Those from OUTSIDE on may be constants. */
enum { IN, OUT, OLD, PER_POINT, OUTSIDE, SCALE, SELF, KEEP, SOURCE, OPERANDS };

/* KINDS has two bits for each operand. */
enum { ABSENT, UNIFORM, FIELD };

/* The constants follow it, packed, in the kernel's dtype. */
typedef struct {
    int64_t size[4], offsets[OPERANDS], strides[OPERANDS][4];
    int32_t span[3], centre[3], boundary[3], unused;
} grid_layout;

/* How march.cl's groups divide the grid. */
typedef struct {
    int64_t per_point_stride, unused;
    int32_t tiles_x, tiles_y, chunks, planes;
} march_schedule;

/* An index just outside an axis stands for slope * index plus `low` or `high`. */
typedef struct {
    int32_t slope, low, high;
    int32_t is_constant; /* then what is read there gives way to `outside` */
} boundary_image;

/* The digits of a work-item's number in cached.cl, from the lowest. The last is the batch. */
typedef struct {
    int64_t unused; /* aligns the struct as the host does */
    wf_divisor strip, rows, strips, chunks;
    boundary_image images[3];
    int32_t padding;
} cached_schedule;

#endif
