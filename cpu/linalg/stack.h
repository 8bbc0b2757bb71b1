/* What the host's routines on stacks share. */
#ifndef WF_CPU_LINALG_STACK_H
#define WF_CPU_LINALG_STACK_H

#include "cpu/linalg/arithmetic.h"

/* One matrix of a stack. */
typedef struct {
    void *data;
    int64_t rows, columns, row_stride, column_stride;
} matrix;

static inline matrix matrix_of(const weft_array *stack, int64_t number)
{
    const int64_t *strides = stack->strides + stack->rank - 2;
    const int64_t *shape = stack->shape + stack->rank - 2;
    int64_t offset = wf_offset_at(stack, 0, stack->rank - 2, number);
    return (matrix){(char *)wf_data(stack) + offset * weft_dtype_size(stack->dtype), shape[0],
                    shape[1], strides[0], strides[1]};
}

#define ELEMENT(type, m, i, j) (((type *)(m).data)[(i) * (m).row_stride + (j) * (m).column_stride])
#define AT(m, i, j) ELEMENT(T, m, i, j)

/* Element (i, j) of a stack's matrix, whatever its dtype. */
static inline double complex element_at(const weft_array *a, int64_t number, int64_t i, int64_t j)
{
    const void *data = wf_data(a);
    int64_t at = number * a->strides[0] + i * a->strides[1] + j * a->strides[2];
    switch (a->dtype) {
    case WEFT_F32:
        return ((const float *)data)[at];
    case WEFT_F64:
        return ((const double *)data)[at];
    case WEFT_C64:
        return ((const float complex *)data)[at];
    case WEFT_C128:
        return ((const double complex *)data)[at];
    default:
        return a->dtype == WEFT_I32 ? ((const int32_t *)data)[at]
                                    : (double)((const int64_t *)data)[at];
    }
}

/* Runs task(problem, i) for i up to `count`, on as many threads as the work is worth. */
typedef void wf_task(const void *problem, int64_t index);
static inline weft_status run_tasks(weft_context *ctx, wf_task *task, const void *problem,
                                    int64_t count, int64_t work)
{
    int threads = count > 1 ? wf_threads(ctx, work) : 1;
    if (threads > 1) {
#pragma omp parallel for num_threads(threads)
        for (int64_t i = 0; i < count; i++)
            task(problem, i);
    } else {
        for (int64_t i = 0; i < count; i++)
            task(problem, i);
    }
    return WEFT_OK;
}

#define FLOAT_TASKS(name) ((wf_task *const[WF_DTYPE_LIMIT]){FOR_REAL(name), FOR_COMPLEX(name)})

#endif
