/* The routines of lib/linalg/routine_shared.h. A task is one part, whose subgroup is one thread. */
#include "cpu/linalg/stack.h"
#include "cpu/sparse/dialect.h"

#undef quotient
#define quotient(x, y) TYPED(quotient)(x, y)
#define power_of(x) TYPED(power_of)(x)

#define MEMBER 0
#define MEMBERS 1
#define RUN ((int)(WF_LONGEST_RUN * sizeof(float) / sizeof(REAL) / (1 + IS_COMPLEX)))
#define UNROLL
#define UNROLL_LOADS
#define sync_members() ((void)0)
#define sum_of(g, sum) ((void)(g), (sum))
#define best_of(g, best) ((void)(g), (best))
#define REAL_AT(m, i, j) ELEMENT(REAL, m, i, j)
#define INT_AT(m, i, j) ELEMENT(int32_t, m, i, j)

typedef struct {
    double size;
    int position, row;
} candidate;

typedef struct {
    long part, parts;
} subgroup;

#include "lib/linalg/candidate.inc"

#define OPERAND(k) matrix_of(&p->stacks[k], task / p->parts)
#define INTEGER(k) p->integers[k]

#define TEMPLATE "cpu/linalg/routine.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

WF_ACCEPTS_ALL(wf_cpu_routine, routine)

weft_status wf_cpu_routine_run(weft_context *ctx, const routine_problem *problem)
{
    int64_t tasks = problem->stacks[0].shape[0] * problem->parts;
    return run_tasks(ctx, FLOAT_TASKS(run_routine)[problem->dtype], problem, tasks,
                     tasks * problem->length * problem->lines);
}
