#include "lib/linalg/routine.inc"

WF_VECTORIZED static void TYPED(run_routine)(const void *problem, int64_t task)
{
    const routine_problem *p = problem;
    subgroup g = {task % p->parts, p->parts};
    switch (p->routine) {
        WF_ROUTINES(WF_CALL_ROUTINE)
    default:
        break;
    }
}
