/* Jacobi's method on small matrices, and the sorting of its results. */
#include "cpu/linalg/stack.h"

enum { LARGEST = 64, PITCH = LARGEST + 8 /* so that a column does not fall in one cache set */ };

#define TEMPLATE "cpu/linalg/jacobi.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

bool wf_cpu_jacobi_accepts(weft_context *ctx, const jacobi_problem *problem)
{
    (void)ctx;
    return problem->a.shape[2] <= LARGEST;
}

weft_status wf_cpu_jacobi_run(weft_context *ctx, const jacobi_problem *problem)
{
    const weft_array *a = &problem->a;
    return run_tasks(ctx, FLOAT_TASKS(jacobi)[a->dtype], problem, a->shape[0] * a->shape[1],
                     wf_size(a) * a->shape[2]);
}

WF_ACCEPTS_ALL(wf_cpu_order, order)

weft_status wf_cpu_order_run(weft_context *ctx, const order_problem *problem)
{
    const weft_array *sorted = &problem->sorted;
    weft_dtype dtype = wf_present(&problem->dst) ? problem->dst.dtype : sorted->dtype;
    return run_tasks(ctx, FLOAT_TASKS(order)[dtype], problem, wf_size(sorted),
                     wf_size(sorted) * sorted->shape[1]);
}
