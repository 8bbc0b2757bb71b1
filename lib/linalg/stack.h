/* Views of stacks (lib/linalg/problem.h), and the small steps that algorithms take on them. */
#ifndef WF_LINALG_STACK_H
#define WF_LINALG_STACK_H

#include "lib/core/operand.h"
#include "lib/table.h"

#define WF_ABSENT ((weft_array){0})
#define WF_ALL_DIAGONALS (INT64_MAX / 2)
#define WF_LOWER_BAND ((wf_band){.below = WF_ALL_DIAGONALS})
#define WF_UPPER_BAND ((wf_band){.above = WF_ALL_DIAGONALS})
#define WF_UNIT_LOWER_BAND ((wf_band){.below = WF_ALL_DIAGONALS, .unit = true})
#define WF_UNIT_UPPER_BAND ((wf_band){.above = WF_ALL_DIAGONALS, .unit = true})
#define WF_HERMITIAN_BAND                                                                          \
    ((wf_band){WF_ALL_DIAGONALS, WF_ALL_DIAGONALS, WF_CONJUGATE_MIRROR, false})

static inline int64_t wf_rows_of(const weft_array *a)
{
    return a->shape[1];
}

static inline int64_t wf_columns_of(const weft_array *a)
{
    return a->shape[2];
}

/* Rows [top, bottom) of columns [left, right), unchecked. */
static inline weft_array wf_block_of(const weft_array *a, int64_t top, int64_t bottom, int64_t left,
                                     int64_t right)
{
    weft_array block = *a;
    block.shape[1] = bottom - top;
    block.shape[2] = right - left;
    if (top < bottom && left < right)
        wf_shift(&block, top * a->strides[1] + left * a->strides[2]);
    return block;
}

static inline weft_array wf_some_rows(const weft_array *a, int64_t top, int64_t bottom)
{
    return wf_block_of(a, top, bottom, 0, wf_columns_of(a));
}

static inline weft_array wf_some_columns(const weft_array *a, int64_t left, int64_t right)
{
    return wf_block_of(a, 0, wf_rows_of(a), left, right);
}

/* As a stack of vectors. */
static inline weft_array wf_diagonal_of(const weft_array *a)
{
    weft_array diagonal = wf_block_of(a, 0, wf_min(wf_rows_of(a), wf_columns_of(a)), 0, 1);
    diagonal.strides[1] += diagonal.strides[2];
    return diagonal;
}

/* `count` blocks like `first`, each `step` elements after the one before, as a second batch axis.
 */
static inline weft_array wf_repeated(weft_array first, int64_t count, int64_t step)
{
    wf_insert_axis(&first, 1, count, step);
    return first;
}

static inline weft_array wf_adjoint(const weft_array *a)
{
    return weft_conj(weft_transpose(*a));
}

/* Where recursions cut: at the largest power of two under `size`, which keeps blocks aligned. */
static inline int64_t wf_half(int64_t size)
{
    return wf_power_of_two(size) / 2;
}

/* A temporary with the batch of `like`. Its rows start at multiples of 16 bytes. */
weft_status wf_scratch_stack(weft_context *ctx, const weft_array *like, weft_dtype dtype,
                             int64_t rows, int64_t columns, weft_array *out);

/* A temporary copy of `a`. */
weft_status wf_clone(weft_context *ctx, const weft_array *a, weft_array *out);

/* Broadcasts, stages and runs a formula on valid arrays of any rank: WF_APPLY(ctx, WF_AXPBY, .y =
 * y, .p = ...). It computes in y's dtype, and y is a device array that is not conjugated. */
#define WF_APPLY(ctx, which, ...)                                                                  \
    wf_apply(ctx, &(elementwise_problem){.formula = which, __VA_ARGS__})
weft_status wf_apply(weft_context *ctx, elementwise_problem *problem);

/* Runs a routine, unless it has no parts: WF_RUN_ROUTINE(ctx, band_lu, dtype, .stacks = ...). */
#define WF_RUN_ROUTINE(ctx, name, dtype, ...)                                                      \
    wf_run_routine(ctx, &(routine_problem){WF_ROUTINE_##name, dtype, __VA_ARGS__})
weft_status wf_run_routine(weft_context *ctx, const routine_problem *problem);

/* Fills each of a stack of I32 vectors with 0, 1, 2 and so on. */
weft_status wf_number_rows(weft_context *ctx, weft_array vectors);

/* Counts the real `values` of each vector that are over rcond times its first. */
weft_status wf_count_over(weft_context *ctx, const weft_array *values, double rcond,
                          const weft_array *count);

/* Divides each matrix by its `scale`: a power of two near its norm, or `otherwise` if that norm is
 * not finite. */
weft_status wf_divide_by_norm(weft_context *ctx, const weft_array *a, double otherwise,
                              const weft_array *scale);

weft_status wf_expand(weft_context *ctx, weft_array src, wf_band band, weft_array dst);

/* Ones on the diagonal and zeros elsewhere. */
weft_status wf_set_identity(weft_context *ctx, const weft_array *a);

/* b = inverse(a) b, where the band is on one side of the diagonal. */
weft_status wf_solve_triangle(weft_context *ctx, weft_array a, wf_band band, weft_array b);

/* c = alpha a b + beta c for the matrix that a and the band stand for. */
weft_status wf_multiply_band(weft_context *ctx, banded_problem *problem);

#endif
