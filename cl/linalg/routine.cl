/* One of the routines of lib/linalg/routine_shared.h. Its subgroup is a whole group, whose sums and
 * choices pass through local memory, or else a single work-item. */
#include "cl/linalg/arithmetic.cl"
#include "lib/linalg/routine_shared.h"

#define TYPED(name) name
#define RUN 1
#define UNROLL_LOADS _Pragma("unroll 8")
#define MEMBER (MEMBERS > 1 ? ITEM : 0)
#define SPAN 16 /* partial results that are left after the first stage of a reduction */

typedef struct {
    global char *data;
    long rows, columns, row_stride, column_stride;
} matrix;

#define ELEMENT(type, m, i, j)                                                                     \
    (((global type *)(m).data)[(i) * (m).row_stride + (j) * (m).column_stride])
#define AT(m, i, j) ELEMENT(T, m, i, j)
#define REAL_AT(m, i, j) ELEMENT(real, m, i, j)
#define INT_AT(m, i, j) ELEMENT(int, m, i, j)

typedef struct {
    real size;
    int position, row;
} candidate;

typedef struct {
    long part, parts;
    local T *sums;
    local candidate *offers;
} subgroup;

#include "lib/linalg/candidate.inc"

DEVICE void sync_members(void)
{
#if MEMBERS > 1
    sync_group_global();
#endif
}

/* The second stage has places of its own, so a reduction can start while the last is being read. */
DEVICE T sum_of(subgroup g, T sum)
{
#if MEMBERS > 1
    g.sums[ITEM] = sum;
    sync_members();
    if (ITEM < SPAN) {
        for (int i = ITEM + SPAN; i < MEMBERS; i += SPAN)
            sum += g.sums[i];
        g.sums[MEMBERS + ITEM] = sum;
    }
    sync_members();
    sum = ZERO;
    for (int i = 0; i < SPAN; i++)
        sum += g.sums[MEMBERS + i];
#endif
    return sum;
}

DEVICE candidate best_of(subgroup g, candidate best)
{
#if MEMBERS > 1
    g.offers[ITEM] = best;
    sync_members();
    if (ITEM < SPAN) {
        for (int i = ITEM + SPAN; i < MEMBERS; i += SPAN)
            best = better_of(best, g.offers[i]);
        g.offers[MEMBERS + ITEM] = best;
    }
    sync_members();
    best = no_candidate();
    for (int i = 0; i < SPAN; i++)
        best = better_of(best, g.offers[MEMBERS + i]);
#endif
    return best;
}

#include "lib/linalg/routine.inc"

DEVICE matrix matrix_of(global char *buffer, wf_stack_layout s, long number)
{
    matrix m = {buffer + s.offset + number * s.step, s.rows, s.columns, s.row_stride,
                s.column_stride};
    return m;
}

#define OPERAND(k) matrix_of(stack##k, n.stacks[k], number)
#define INTEGER(k) n.integers[k]

KERNEL(ITEMS)
void run_routine(global char *stack0, global char *stack1, global char *stack2, global char *stack3,
                 global char *stack4, wf_routine_numbers n)
{
    SHARED T sums[MEMBERS + SPAN];
    SHARED candidate offers[MEMBERS + SPAN];
    long task = MEMBERS > 1 ? GROUP : (long)GROUP * ITEMS + ITEM;
    long number = task / n.parts;
    if (MEMBERS == 1 && number >= n.batch)
        return;
    subgroup g = {task - number * n.parts, n.parts, sums, offers};
    switch (CHOSEN) {
        WF_ROUTINES(WF_CALL_ROUTINE)
    }
}
