/* Scales the rows of a stack by powers of two. A task is STRIP rows of one matrix. */
#include "cpu/linalg/stack.h"

enum { STRIP = 32 };

/* The task's rows of a stack whose matrices have `rows` of them. */
WF_INLINE matrix strip_of(const weft_array *stack, int64_t task)
{
    int64_t strips = wf_divide_up(stack->shape[1], STRIP), top = task % strips * STRIP;
    matrix a = matrix_of(stack, task / strips);
    a.data = (char *)a.data + top * a.row_stride * weft_dtype_size(stack->dtype);
    a.rows = wf_min(STRIP, a.rows - top);
    return a;
}

static int64_t count_strips(const weft_array *stack)
{
    return stack->shape[0] * wf_divide_up(stack->shape[1], STRIP);
}

#define TEMPLATE "cpu/linalg/balance.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

WF_ACCEPTS_ALL(wf_cpu_balance, balance)

weft_status wf_cpu_balance_run(weft_context *ctx, const balance_problem *problem)
{
    const weft_array *dst = &problem->dst;
    if (!wf_same_view(&problem->src, dst))
        TRY(wf_move(ctx, problem->src, *dst));
    return run_tasks(ctx, FLOAT_TASKS(balance)[dst->dtype], problem, count_strips(dst),
                     wf_size(wf_present(&problem->sizes) ? &problem->sizes : dst));
}

WF_ACCEPTS_ALL(wf_cpu_scale_rows, scale_rows)

weft_status wf_cpu_scale_rows_run(weft_context *ctx, const scale_rows_problem *problem)
{
    return run_tasks(ctx, FLOAT_TASKS(scale_rows)[problem->a.dtype], problem,
                     count_strips(&problem->a), wf_size(&problem->factors));
}
