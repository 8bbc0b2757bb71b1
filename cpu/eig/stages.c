/* The stages of an eig_stage_problem, and the work on windows. Threads take matrices, or stretches
 * of one's rows. */
#include "cpu/eig/dialect.h"

enum { STRETCH = 16 };

static eig_job job_of(const eig_stage_problem *p, int64_t i)
{
    return (eig_job){strided_of(&p->a, i),        strided_of(&p->h, i),
                     strided_of(&p->z, i),        strided_of(&p->x, i),
                     strided_of(&p->v, i),        strided_of(&p->reals, i),
                     strided_of(&p->integers, i), strided_of(&p->facts, i),
                     strided_of(&p->values, i),   strided_of(&p->right, i),
                     strided_of(&p->left, i),     strided_of(&p->form, i),
                     strided_of(&p->basis, i),    p->task};
}

static int64_t stretches_of(const wf_eig_task *task)
{
    return wf_divide_up(wf_stage_rows(task), STRETCH);
}

#define TEMPLATE "cpu/eig/stages.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

WF_ACCEPTS_ALL(wf_cpu_eig_stage, eig_stage)

weft_status wf_cpu_eig_stage_run(weft_context *ctx, const eig_stage_problem *problem)
{
    const weft_array *h = &problem->h;
    int stage = problem->task.stage;
    int64_t each = stage == WF_ALL_STAGES    ? 30 * (h->shape[1] + 8)
                   : stage == WF_FIND_SPLITS ? 0
                                             : 8;
    return run_tasks(ctx, FLOAT_TASKS(stage_task)[h->dtype], problem,
                     h->shape[0] * stretches_of(&problem->task), wf_size(h) * each);
}

WF_ACCEPTS_ALL(wf_cpu_deflate, deflate)

weft_status wf_cpu_deflate_run(weft_context *ctx, const deflate_problem *problem)
{
    const weft_array *t = &problem->t;
    return run_tasks(ctx, FLOAT_TASKS(deflate_task)[t->dtype], problem, t->shape[0],
                     30 * wf_size(t) * t->shape[1]);
}

WF_ACCEPTS_ALL(wf_cpu_reorder, reorder)

weft_status wf_cpu_reorder_run(weft_context *ctx, const reorder_problem *problem)
{
    const weft_array *t = &problem->t;
    return run_tasks(ctx, FLOAT_TASKS(reorder_task)[t->dtype], problem, t->shape[0],
                     4 * wf_size(t) * t->shape[1]);
}
