/* The stages of an eig_stage_problem. With a SUBGROUP of 1, a work-item has a row, a column or an
 * element, or all stages of a small matrix. The matrices of a batch are then interleaved in the
 * workspaces, so that a warp's accesses are neighbours. Otherwise a group has a matrix. */
#include "cl/eig/dialect.cl"
#include "lib/eig/stages.inc"

#define OPERANDS                                                                                   \
    STACK(T, a), STACK(T, h), STACK(T, z), STACK(T, x), STACK(T, v), STACK(real, reals),           \
        STACK(int, integers), STACK(real, facts), STACK(NUMBER, values), STACK(NUMBER, right),     \
        STACK(NUMBER, left), STACK(T, form), STACK(T, basis), wf_eig_task task, long batch,        \
        int columns
#define JOB(m)                                                                                     \
    {                                                                                              \
        MATRIX(a, m), MATRIX(h, m), MATRIX(z, m), MATRIX(x, m), MATRIX(v, m), MATRIX(reals, m),    \
            MATRIX(integers, m), MATRIX(facts, m), MATRIX(values, m), MATRIX(right, m),            \
            MATRIX(left, m), MATRIX(form, m), MATRIX(basis, m), task                               \
    }

#if SUBGROUP > 1

KERNEL(ITEMS)
void eig_isolate(OPERANDS)
{
    MEMBERS_ROOM(room);
    eig_job job = JOB((long)GROUP);
    isolate(&job, room);
}

KERNEL(ITEMS)
void eig_balance(OPERANDS)
{
    MEMBERS_ROOM(room);
    eig_job job = JOB((long)GROUP);
    balance(&job, room);
}

#elif ALL_STAGES

KERNEL(ITEMS)
void eig_small(OPERANDS)
{
    long matrix = (long)GROUP * ITEMS + ITEM;
    if (matrix >= batch)
        return;
    eig_job job = JOB(matrix);
    run_all_stages(&job);
}

#else

KERNEL(ITEMS)
void eig_stage(OPERANDS)
{
    long index = (long)GROUP * ITEMS + ITEM, line = index / task.n, matrix = line / columns;
    if (matrix >= batch)
        return;
    eig_job job = JOB(matrix);
    if (task.left)
        turn_to_left(&job);
    run_stage(&job, (int)(index - line * task.n), (int)(line - matrix * columns));
}

#endif
