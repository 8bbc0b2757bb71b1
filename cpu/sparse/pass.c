/* The passes of lib/sparse/pass_shared.h. Threads take stretches of iterations. */
#include "cpu/sparse/dialect.h"

#define OPERAND(k) operands[k]
#define INTEGER(k) p->integers[k]
#define REAL_NUMBER(k) (REAL) p->reals[k]

#define TEMPLATE "cpu/sparse/pass.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

typedef void run_function(const pass_problem *p, void *const *operands, const int32_t *order,
                          int64_t first, int64_t count, int64_t step);
static run_function *const runs[WF_DTYPE_LIMIT] = {FOR_REAL(run), FOR_COMPLEX(run)};

enum {
    WORK = 32, /* of a typical iteration */
    STRETCHES_PER_THREAD = 8,
    /* Levels visit memory out of order, which takes several threads to make up for. */
    FEWEST_THREADS_FOR_LEVELS = 4
};

static void share(weft_context *ctx, const pass_problem *p, void *const *operands,
                  const int32_t *order, int64_t first, int64_t end)
{
    int threads = wf_threads(ctx, WORK * (end - first));
    int64_t stretch = wf_divide_up(end - first, (int64_t)threads * STRETCHES_PER_THREAD);
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (threads > 1)
    for (int64_t at = first; at < end; at += stretch)
        runs[p->dtype](p, operands, order, at, wf_min(stretch, end - at), 1);
}

WF_ACCEPTS_ALL(wf_cpu_pass, pass)

weft_status wf_cpu_pass_run(weft_context *ctx, const pass_problem *problem)
{
    const wf_levels *levels = &problem->levels;
    int64_t count = problem->count;
    void *operands[WF_PASS_ARRAYS];
    for (int i = 0; i < WF_PASS_ARRAYS; i++)
        operands[i] = wf_present(&problem->arrays[i]) ? wf_data(&problem->arrays[i]) : NULL;
    if (levels->count == 0)
        share(ctx, problem, operands, NULL, 0, count);
    else if (wf_planned_threads(ctx, WORK * count / levels->count) < FEWEST_THREADS_FOR_LEVELS)
        runs[problem->dtype](problem, operands, NULL, levels->descend ? count - 1 : 0, count,
                             levels->descend ? -1 : 1);
    else
        for (int64_t level = 0; level < levels->count; level++)
            share(ctx, problem, operands, wf_data(&levels->order), levels->host_bounds[level],
                  levels->host_bounds[level + 1]);
    return WEFT_OK;
}
