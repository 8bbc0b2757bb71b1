/* nd kernels on the host, by the compiled text of nd.inc. */
#include "cpu/nd/job.h"
#include "cpu/text/module.h"

enum { TASKS_PER_THREAD = 8, SMALLEST_EDGE = 2 };

WF_ACCEPTS_ALL(wf_cpu_nd, nd)

weft_status wf_cpu_nd_run(weft_context *ctx, const nd_problem *problem)
{
    const nd_problem *p = problem;
    void *pointers[WF_COUNT(p->pointers)];
    for (int i = 0; i < p->pointer_count; i++)
        pointers[i] = wf_memory(p->pointers[i]);
    int outer_axes[WEFT_MAX_RANK];
    wf_nd_job job = {pointers, p->parameters, .outer_axes = outer_axes};
    nd_loop inner = {.number = p->rank, .size = 1};
    int64_t outer_points = 1;
    int64_t work = p->cost;
    for (const nd_loop *loop = p->loops; loop < p->loops + p->rank; loop++) {
        work = wf_min(work, INT32_MAX) * wf_min(loop->size, INT32_MAX);
        if (loop->order != ND_SERIAL && inner.number == p->rank) {
            inner = *loop;
        } else if (loop->order != ND_SERIAL) {
            outer_axes[job.outer_count++] = loop->number;
            outer_points *= loop->size;
        }
    }
    work = wf_max(work, p->traffic.shape[0]); /* where loops over core dimensions show */
    int64_t tasks = (int64_t)TASKS_PER_THREAD * wf_planned_threads(ctx, work);
    job.piece_length = wf_divide_up(inner.size, wf_divide_up(tasks, outer_points));
    job.pieces = wf_divide_up(inner.size, job.piece_length);

    wf_module_variant variant = {p->code,
                                 "cpu/nd/nd.inc",
                                 {{"INNER", inner.number},
                                  {"EDGE", wf_max(p->reach, SMALLEST_EDGE)},
                                  {"SERIAL_INSIDE", p->loops[0].order == ND_SERIAL}}};
    wf_tasks_function *function = NULL;
    TRY(wf_find_module(ctx, &variant, &function));
    TRY(p->start(ctx, p->binding));
    wf_run_tasks(ctx, function, &job, outer_points * job.pieces, work);
    return WEFT_OK;
}
