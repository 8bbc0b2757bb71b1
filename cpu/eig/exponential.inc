#include "lib/eig/exponential.inc"

static void TYPED(step_task)(const void *problem, int64_t index)
{
    const exponential_problem *p = problem;
    int64_t m = index / stretches_of(p);
    int side = (int)wf_exponential_side(p), first = (int)(index % stretches_of(p) * STRETCH);
    exponential_job job = {strided_of(&p->a, m),
                           strided_of(&p->terms, m),
                           strided_of(&p->norms, m),
                           strided_of(&p->factor, m),
                           strided_of(&p->work, m),
                           strided_of(&p->ones, m),
                           strided_of(&p->result, m),
                           (int)p->a.shape[1],
                           p->most_blocks,
                           p->round};
    for (int i = first; i < wf_min(first + STRETCH, side); i++)
        for (int j = 0; j < side; j++)
            TYPED(run_step)(&job, p->step, i, j);
}
