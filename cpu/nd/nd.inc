/* A user's nd kernel (lib/nd/problem.h). INNER is the fastest parallel axis. Its interior, more
 * than EDGE from either end, is a loop of its own, in which the compiler can drop the boundary
 * rules. The serial axes go around it, unless one of them is faster still. */
#include "cpu/nd/job.h"

#define LOOP(axis) for (at[axis] = 0; at[axis] < wf_size(p, axis); at[axis]++)
#if SERIAL_INSIDE
#define INNER_LOOPS WF_SERIAL(LOOP)
#define OUTER_LOOPS
#else
#define INNER_LOOPS
#define OUTER_LOOPS WF_SERIAL(LOOP)
#endif

#define VISIT(index)                                                                               \
    at[INNER] = (index);                                                                           \
    INNER_LOOPS                                                                                    \
    {                                                                                              \
        wf_results results;                                                                        \
        wf_visit(WF_POINTERS(WF_PASS) p, at, &results);                                            \
        wf_store(WF_POINTERS(WF_PASS) p, at, &results);                                            \
    }

/* Inlined, it would lose what `restrict` says. */
__attribute__((noinline, flatten)) static void run_piece(WF_POINTERS(WF_APART)
                                                             const wf_parameters *restrict p,
                                                         const wf_index *outer, long first,
                                                         long end)
{
    wf_index at[WF_RANK + 1];
    for (int axis = 0; axis <= WF_RANK; axis++)
        at[axis] = outer[axis];
    const long stop = wf_size(p, INNER) - EDGE;
    OUTER_LOOPS
    {
        for (long i = max(first, EDGE); i < min(end, stop); i++) {
            VISIT(i)
        }
        for (long i = first; i < end; i++)
            if (i >= EDGE && i < stop) {
                i = stop - 1;
            } else {
                VISIT(i)
            }
    }
}

#define TAKE(number, type) type *wf_array##number = *pointers++;

void wf_tasks(const wf_nd_job *job, long first, long end)
{
    void *const *pointers = job->pointers;
    WF_POINTERS(TAKE)
    const wf_parameters *p = job->parameters;
    for (long task = first; task < end; task++) {
        wf_index at[WF_RANK + 1] = {0};
        long start = task % job->pieces * job->piece_length;
        long rest = task / job->pieces;
        for (const int *axis = job->outer_axes; axis < job->outer_axes + job->outer_count; axis++) {
            at[*axis] = rest % wf_size(p, *axis);
            rest /= wf_size(p, *axis);
        }
        run_piece(WF_POINTERS(WF_PASS) p, at, start,
                  min(start + job->piece_length, wf_size(p, INNER)));
    }
}
