/* What the product kernels share with their launchers. */
#ifndef WF_CL_LINALG_GEMM_SHARED_H
#define WF_CL_LINALG_GEMM_SHARED_H

#include "cl/core/shared.h"
#include "lib/linalg/gemm_shared.h"

/* What wf_pass_axes passes for each axis. */
typedef struct {
    gemm_axis axis;
    wf_divisor by;
    uint32_t unused;
} map_axis;

/* ---- gemm_dots.cl */

/* The values of PACKED. */
typedef int packing;
#define NO_PACKS 0
#define PACKS_OF_STEPS 1
#define PACKS_OF_OUTPUTS 2

typedef struct {
    int64_t outputs, depth;
    int64_t slice, slice_stride; /* steps of the sum in a slice, and elements of c between slices */
    int64_t pack_stride;         /* in c, between the outputs of a pack */
    int32_t slices, subgroup_bits, members_adjoin, conjugate_a, conjugate_b, unused;
} dots_plan;

/* ---- gemm_small.cl */

typedef struct {
    int64_t outer_stride, inner_stride; /* in global memory; the inner is the smaller */
    wf_divisor elements, inner;
    int32_t pitch, size; /* in local memory, of a run along the inner axis and of a matrix */
    int32_t line_pitch, step_pitch; /* the same places, by row or column and by step of the sum */
    int32_t conjugated, unused;
} small_operand;

typedef struct {
    small_operand a, b;
    int64_t batch, row_stride, column_stride;
    wf_divisor quads, half_columns;
    wf_divisor tasks; /* of a slice: the quads of all a group's matrices */
    int32_t rows, half_rows, columns, depth, matrices, triangle, slices;
} small_plan;

/* ---- gemm_tiles.cl */

typedef struct {
    int64_t rows, columns, depth;
    int64_t slice, slice_stride; /* steps of the sum in a slice, and elements of c between slices */
    int64_t woven_size, woven_stride; /* as in gemm_orders */
    int32_t row_tiles, column_tiles, slices, triangle, conjugate_a, conjugate_b;
} tile_plan;

#endif
