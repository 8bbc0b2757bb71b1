/* The tiles that gemm_tiles.cl may run with, for each device and kind of arithmetic. */
#ifndef WF_CL_LINALG_GEMM_MENU_H
#define WF_CL_LINALG_GEMM_MENU_H

#include "cl/kernel.h"
#include "cl/shim/mma_shared.h"

typedef struct {
    int rows, columns, depth, warp_rows, warp_columns, mma_depth, stages;
    int ahead;    /* 1: fragments are read a step early */
    int loose;    /* 1: warps may drift apart (cl/shim/pipeline.cl); not for halves */
    int cached;   /* 1 or 2: a or b is small, and is kept in the first-level cache */
    int resident; /* groups that one compute unit holds at once */
    int speed;    /* multiply-adds in a cycle of a compute unit that is full of them */
} tile_shape;

enum { MOST_SHAPES = 18 };

typedef struct {
    const char *target;
    tile_shape shapes[MOST_SHAPES]; /* up to the first of zeros */
} tile_menu;

/* What the device's matrix units offer for this problem; MMA_PLAIN if nothing. */
mma_kind wf_native_mma(weft_context *ctx, const gemm_problem *problem);

/* What a device with every kind of matrix unit would use. */
mma_kind wf_emulated_mma(const gemm_problem *problem);

const tile_menu *wf_tile_menu(weft_context *ctx, mma_kind kind, weft_dtype dtype);

#endif
