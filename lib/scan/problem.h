#ifndef WF_SCAN_PROBLEM_H
#define WF_SCAN_PROBLEM_H

#include <weft/scan.h>

#include "lib/core/dtype.h"

/* BLAS's reductions, after the public operators. cl/scan/operator.cl repeats the numbers. */
enum {
    WF_OP_ABS_SUM = WEFT_OP_DEVIATION + 1, /* of |re| + |im| */
    WF_OP_ABS_ARGMAX,                      /* the same magnitude */
    WF_OP_NORM                             /* Euclidean, without overflow or underflow on the way */
};

/* A forward scan along the last axis. The arrays have one shape, not empty, whose other axes are
 * merged; `in` and `out` have one dtype, not F16, and are the same view or disjoint. `heads` is
 * absent or U8: not zero where a segment starts. Its elements at index 0 must not be read. */
typedef struct {
    weft_array in, heads, out;
    int op;
    bool exclusive;
} scan_problem;

/* Reduces the axes of `in` from `kept` on, of which there is at least one. `out` has the shape of
 * the first `kept`, and wf_reduced_dtype. Neither is empty. Elements are converted to `dtype`,
 * which is not F16, as they are read. An index counts in C order over the reduced axes. */
typedef struct {
    weft_array in, out;
    int kept, op;
    weft_dtype dtype;
    double divisor; /* of a moment's sum */
} reduce_problem;

/* The identity of an extreme must come back as the narrow integer's own, as an infinity does. */
static inline weft_dtype wf_scanning_dtype(weft_dtype dtype, int op)
{
    if (op <= WEFT_OP_PRODUCT)
        return wf_arithmetic_dtype(dtype);
    return dtype == WEFT_BOOL ? WEFT_U8 : dtype >= WEFT_F16 ? WEFT_F32 : dtype;
}

static inline bool wf_op_gives_index(int op)
{
    return op == WEFT_OP_ARGMIN || op == WEFT_OP_ARGMAX || op == WF_OP_ABS_ARGMAX;
}

static inline bool wf_op_is_moment(int op)
{
    return op >= WEFT_OP_MEAN && op <= WEFT_OP_DEVIATION;
}

static inline weft_dtype wf_reduced_dtype(int op, weft_dtype dtype)
{
    if (wf_op_gives_index(op))
        return WEFT_I64;
    if (op == WEFT_OP_ANY || op == WEFT_OP_ALL)
        return WEFT_U8;
    return op > WEFT_OP_MEAN ? wf_real_dtype(dtype) : dtype;
}

#endif
