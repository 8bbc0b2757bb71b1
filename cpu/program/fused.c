/* Fused kernels on the host, by the compiled texts of the .inc files beside this. */
#include "cpu/program/job.h"
#include "cpu/text/module.h"

/* Pieces do not depend on the threads, so neither does the rounding. */
enum { ENOUGH_TASKS = 256, SHORTEST_PIECE = 1 << 14 /* terms */, WORK_PER_STORE = 8 };

WF_ACCEPTS_ALL(wf_cpu_fused, fused)

static weft_status reduce(weft_context *ctx, const fused_problem *p, wf_fused_job *job)
{
    const fused_section *s = &p->sections[0];
    bool along = p->along ? s->length >= WF_FUSED_LANES || s->rows < s->length
                          : s->rows < WF_FUSED_LANES / 4;
    int64_t lanes = along ? 1 : wf_min(s->rows, WF_FUSED_LANES),
            tasks = wf_divide_up(s->rows, lanes);
    int64_t pieces = wf_max(wf_min(ENOUGH_TASKS / tasks, lanes * s->length / SHORTEST_PIECE), 1);
    wf_module_variant variant = {
        p->code, "cpu/program/reduce.inc", {{"ALONG", along}, {"PIECES", pieces}}};
    wf_tasks_function *function = NULL;
    TRY(wf_find_module(ctx, &variant, &function));
    if (pieces > 1)
        TRY(wf_host_scratch(ctx, s->rows * pieces * p->total_bytes, &job->partials));
    wf_run_tasks(ctx, function, job, tasks * pieces, s->rows * s->length * s->cost);
    job->joins = true;
    if (pieces > 1)
        wf_run_tasks(ctx, function, job, s->rows, s->rows * pieces * p->total_bytes);
    return WEFT_OK;
}

weft_status wf_cpu_fused_run(weft_context *ctx, const fused_problem *problem)
{
    void *buffers[2 * WF_FUSED_BUFFERS];
    for (int i = 0; i < problem->buffer_count; i++)
        buffers[i] = wf_memory(&problem->buffers[i]);
    wf_fused_job job = {buffers, .constants = problem->constants};
    if (problem->total_bytes > 0)
        return reduce(ctx, problem, &job);
    wf_tasks_function *function = NULL;
    TRY(wf_find_module(ctx, &(wf_module_variant){problem->code, .path = "cpu/program/map.inc"},
                       &function));
    const fused_section *s = &problem->sections[0];
    int64_t places = s->rows * s->length;
    wf_run_tasks(ctx, function, &job, places,
                 places * (s->cost + (int64_t)s->stores * WORK_PER_STORE) / 4);
    return WEFT_OK;
}
