#include "lib/eig/stages.inc"

#include "cpu/eig/exchange.inc"

#include "cpu/eig/deflate.inc"

static void TYPED(stage_task)(const void *problem, int64_t index)
{
    const eig_stage_problem *p = problem;
    int64_t stretches = stretches_of(&p->task);
    eig_job job = job_of(p, index / stretches);
    if (p->task.left)
        TYPED(turn_to_left)(&job);
    if (p->task.stage == WF_ISOLATE) {
        TYPED(isolate)(&job, NULL);
    } else if (p->task.stage == WF_BALANCE) {
        TYPED(balance)(&job, NULL);
    } else if (p->task.stage == WF_ALL_STAGES) {
        TYPED(run_all_stages)(&job);
    } else {
        int first = (int)(index % stretches * STRETCH),
            end = (int)wf_min(first + STRETCH, p->task.n);
        for (int j = 0; j < wf_stage_columns(&p->task); j++)
            for (int i = first; i < end; i++)
                TYPED(run_stage)(&job, i, j);
    }
}
