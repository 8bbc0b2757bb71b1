/* One matrix's view of a problem, for the .inc files of lib/eig, which both backends compile.
 *
 * Those are in the kernels' language, and need these words besides:
 *
 *   MEMBER, SUBGROUP    several members may share a function's loops; 0 and 1 for one that is alone
 *   sync_members()      orders their accesses to memory
 *   sum_of_members(room, x), max_of_members(room, x)    for all of them; `room` is local memory
 *   HOT                 in place of DEVICE, on a function whose loops the host should vectorize
 *   INDEPENDENT         in front of such a loop */
#ifndef WF_EIG_JOB_SHARED_H
#define WF_EIG_JOB_SHARED_H

#include "lib/eig/shared.h"

/* A matrix with strides in elements. `at` is null if it is absent. */
typedef struct {
    global char *at;
    int64_t row, column;
} strided;

#define ENTRY(type, m, i, j) (((global type *)(m).at)[(i) * (m).row + (j) * (m).column])
#define EL(m, i, j) ENTRY(T, m, i, j)

DEVICE strided transposed(strided m)
{
    strided t = {m.at, m.column, m.row};
    return t;
}

/* lib/eig/problem.h describes the arrays. */
typedef struct {
    strided a, h, z, x, v, reals, integers, facts, values, right, left, form, basis;
    wf_eig_task task;
} eig_job;

typedef struct {
    strided a, terms, norms, factor, work, ones, result;
    int n, most_blocks, round;
} exponential_job;

#define REAL_AT(job, row, i) ENTRY(real, (job)->reals, row, i)
#define INT_AT(job, row, i) ENTRY(int32_t, (job)->integers, row, i)
#define FACT(job, which) ENTRY(real, (job)->facts, which, 0)

#define BY_PRECISION(single, twice) ((real)(sizeof(real) == 4 ? (single) : TWICE(twice)))
#define EPSILON BY_PRECISION(0x1p-23F, 0x1p-52)
/* Over this, a number's rounding errors are normal numbers. */
#define SAFELY_NORMAL BY_PRECISION(0x1p-103F, 0x1p-970)
/* The bound on the elements of h and of its eigenvectors, so that no sum of products overflows. */
#define ROOMY BY_PRECISION(0x1p32F, 0x1p400)

#endif
