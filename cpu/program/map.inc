/* A fused map (lib/program/problem.h) of one section. A task is one place. The inside of each row,
 * where no index needs a test, is one vectorised loop. */
#include "cpu/program/operands.inc"

__attribute__((noinline, flatten)) static void run_edge(const wf_operands *o, long row, long at)
{
    wf_results results;
    wf_compute(o, 0, row, at, false, &results);
    wf_store(o, 0, &results);
}

__attribute__((noinline, flatten)) static void run_inside(const wf_fused_job *job, long row,
                                                          long from, long to)
{
    const wf_operands o = operands_of(job);
#pragma GCC ivdep
    for (long at = from; at < to; at++) {
        wf_results results;
        wf_compute(&o, 0, row, at, true, &results);
        wf_store(&o, 0, &results);
    }
}

void wf_tasks(const wf_fused_job *job, long first, long end)
{
    const wf_operands o = operands_of(job);
    for (long row = first / WF_LENGTH_0; row * WF_LENGTH_0 < end; row++) {
        long at = max(first - row * WF_LENGTH_0, 0),
             stop = min(end - row * WF_LENGTH_0, WF_LENGTH_0);
        for (; WF_INSIDE_FROM_0 > 0 && at < min(WF_INSIDE_FROM_0, stop); at++)
            run_edge(&o, row, at);
        run_inside(job, row, at, min(WF_INSIDE_TO_0, stop));
        for (at = max(at, WF_INSIDE_TO_0); WF_INSIDE_TO_0 < WF_LENGTH_0 && at < stop; at++)
            run_edge(&o, row, at);
    }
}
