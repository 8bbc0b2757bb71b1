/* What points.c passes to points.cl. */
#ifndef WF_CL_INTERPOLATE_SHARED_H
#define WF_CL_INTERPOLATE_SHARED_H

#include "lib/shared.h"

typedef struct {
    int64_t size, stride, period, margin, boundary, point_stride, node_stride;
} grid_axis;

#endif
