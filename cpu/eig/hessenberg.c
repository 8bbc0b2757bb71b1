/* The reduction that lib/eig/hessenberg.inc describes. A pass deals its columns to a number of
 * parts that depends only on the order. Threads take those, or else whole matrices. */
#include <string.h>

#include "cpu/eig/dialect.h"

enum { MOST_PARTS = 16, PART_COLUMNS = 32 };

typedef struct {
    const hessenberg_problem *problem;
    weft_context *ctx; /* for the threads of a pass; NULL if they have the matrices */
    weft_array partials;
    int64_t number;
    int k;
} step;

#define TEMPLATE "cpu/eig/hessenberg.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

WF_ACCEPTS_ALL(wf_cpu_hessenberg, hessenberg)

weft_status wf_cpu_hessenberg_run(weft_context *ctx, const hessenberg_problem *problem)
{
    const weft_array *h = &problem->h;
    int64_t batch = h->shape[0], n = h->shape[1];
    int64_t parts = wf_min(wf_divide_up(n, PART_COLUMNS), MOST_PARTS);
    step s = {.problem = problem, .ctx = batch < parts ? ctx : NULL};
    TRY(wf_scratch(ctx, h->dtype, WEFT_SHAPE(batch, parts, n), &s.partials));
    return run_tasks(ctx, FLOAT_TASKS(reduce)[h->dtype], &s, batch, s.ctx ? 0 : 4 * n * wf_size(h));
}
