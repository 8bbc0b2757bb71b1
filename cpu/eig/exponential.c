/* The steps of an exponential_problem. Threads take stretches of rows. */
#include "cpu/eig/dialect.h"

enum { STRETCH = 16 };

static int64_t stretches_of(const exponential_problem *p)
{
    return wf_divide_up(wf_exponential_side(p), STRETCH);
}

#define TEMPLATE "cpu/eig/exponential.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

WF_ACCEPTS_ALL(wf_cpu_exponential, exponential)

weft_status wf_cpu_exponential_run(weft_context *ctx, const exponential_problem *problem)
{
    const weft_array *a = &problem->a;
    return run_tasks(ctx, FLOAT_TASKS(step_task)[a->dtype], problem,
                     a->shape[0] * stretches_of(problem), 16 * wf_size(a));
}
