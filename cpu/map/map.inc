/* A user's map. A task is one element. */
#include "cpu/map/operands.inc"

void wf_tasks(const wf_map_job *job, long first, long end)
{
    while (first < end) {
        const line l = line_at(job, 0, first, end);
#pragma GCC ivdep
        for (long j = 0; j < l.length; j++) {
            wf_values values = load_element(&l, j);
            wf_map(&values);
            store_element(&l, j, &values);
        }
        first += l.length;
    }
}
