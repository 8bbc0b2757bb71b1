/* Matrices that are read through a band: made whole, multiplied and solved with. */
#include <stdlib.h>
#include <string.h>

#include "cpu/linalg/stack.h"

enum { STRIP = 16, LARGEST_TRIANGLE = 64, LARGEST_FOR_ONE_SIDE = 256 };

#define TEMPLATE "cpu/linalg/band.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

WF_ACCEPTS_ALL(wf_cpu_expand, expand)

weft_status wf_cpu_expand_run(weft_context *ctx, const expand_problem *problem)
{
    const weft_array *dst = &problem->dst;
    return run_tasks(ctx, FLOAT_TASKS(expand)[dst->dtype], problem,
                     dst->shape[0] * wf_divide_up(dst->shape[1], STRIP), wf_size(dst));
}

WF_ACCEPTS_ALL(wf_cpu_banded, banded)

weft_status wf_cpu_banded_run(weft_context *ctx, const banded_problem *problem)
{
    const weft_array *c = &problem->c;
    int64_t depth = problem->block ? problem->block : problem->band.below + problem->band.above + 1;
    return run_tasks(ctx, FLOAT_TASKS(banded)[c->dtype], problem, c->shape[0] * c->shape[1],
                     wf_size(c) * depth);
}

bool wf_cpu_trsm_accepts(weft_context *ctx, const trsm_problem *problem)
{
    (void)ctx;
    int64_t n = problem->a.shape[1];
    int64_t largest = problem->b.shape[2] == 1 ? LARGEST_FOR_ONE_SIDE : LARGEST_TRIANGLE;
    return n <= largest || problem->band.below < n - 1;
}

weft_status wf_cpu_trsm_run(weft_context *ctx, const trsm_problem *problem)
{
    const weft_array *b = &problem->b;
    return run_tasks(ctx, FLOAT_TASKS(trsm)[b->dtype], problem,
                     b->shape[0] * wf_divide_up(b->shape[2], STRIP),
                     wf_size(b) * (problem->band.below / 8 + 1));
}
