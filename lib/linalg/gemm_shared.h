/* The parts of lib/linalg/gemm_problem.h that kernels read too. */
#ifndef WF_LINALG_GEMM_SHARED_H
#define WF_LINALG_GEMM_SHARED_H

#include "lib/shared.h"

/* GEMM_TALLY is no array: a planner may count an index with it, as if it were an offset. */
enum { GEMM_A, GEMM_B, GEMM_C, GEMM_TALLY, GEMM_STRIDES };

typedef struct {
    int64_t size, strides[GEMM_STRIDES]; /* 0 in an array that lacks the axis */
} gemm_axis;

/* Where an operand's neighbours in memory lie: along its rows or columns, along the depth, or
 * WF_WEAVE rows apart. */
typedef int gemm_order;
#define WF_ALONG_LINES 0
#define WF_ALONG_DEPTH 1
#define WF_WOVEN 2
#define WF_WEAVE 8

#endif
