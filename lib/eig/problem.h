/* The pieces of the general eigenproblem. Arrays are stacks, as in lib/linalg/problem.h. */
#ifndef WF_EIG_PROBLEM_H
#define WF_EIG_PROBLEM_H

#include "lib/core/operation.h"
#include "lib/eig/shared.h"

/* One stage for each matrix of `a`. The outputs, and what only they need, may be absent.
 *
 * `h` is a's permuted, scaled and balanced copy, which becomes its Hessenberg or Schur form in the
 * basis `z`. `x` gets the eigenvectors of that form and `v` gets z x. For a real matrix two columns
 * hold the real and imaginary parts of a conjugate pair's first vector, as in LAPACK. */
typedef struct {
    weft_array a;
    weft_array h, z, x, v, reals, integers, facts;
    weft_array values, right, left; /* complex */
    weft_array form, basis;         /* h and z, with the scaling and the permutation undone */
    wf_eig_task task;
} eig_stage_problem;

/* The rows and columns that a stage runs side by side, for each matrix. */
static inline int64_t wf_stage_rows(const wf_eig_task *task)
{
    return task->stage >= WF_MEASURE ? task->n : 1;
}

static inline int64_t wf_stage_columns(const wf_eig_task *task)
{
    return task->stage >= WF_GATHER ? task->n : 1;
}

/* LAPACK's gehrd: the Hessenberg form, and under it the reflectors, whose n - 1 factors go to
 * `tau`. The columns of h have no gaps, and `work` has WF_HESSENBERG_ROWS zeroed rows of n. */
typedef struct {
    weft_array h, tau, work;
} hessenberg_problem;

/* One QR sweep through rows [first, end) of one Hessenberg matrix, with a bulge for each row of
 * `shifts`. It updates all of h, and z unless that is absent. */
typedef struct {
    weft_array h, z, shifts;
    int64_t first, end;
} qr_sweep_problem;

static inline int wf_sweep_chains(int64_t bulges, int steps)
{
    return (int)wf_divide_up(bulges, WF_CHAIN_BULGES(steps));
}

/* Each chain follows two rounds behind the one before. Returns false after the last round. */
static inline bool wf_plan_round(const qr_sweep_problem *p, int steps, int round, wf_sweep_round *r)
{
    int bulges = (int)p->shifts.shape[1], chains = wf_sweep_chains(bulges, steps);
    int64_t longest = wf_min(bulges, WF_CHAIN_BULGES(steps));
    int life = (int)wf_divide_up(p->end - p->first - 1 + 3 * (longest - 1), steps);
    int oldest = (int)wf_max(0, wf_divide_up(wf_max(round + 1 - life, 0), 2));
    int youngest = (int)wf_min(round / 2, chains - 1);
    *r = (wf_sweep_round){.n = (int32_t)p->h.shape[1],
                          .first = (int32_t)p->first,
                          .end = (int32_t)p->end,
                          .bulges = bulges,
                          .round = round,
                          .first_chain = oldest,
                          .chains = youngest + 1 - oldest};
    return oldest < chains;
}

/* Aggressive early deflation (Braman, Byers and Mathias, 2002) in windows that lie in host memory.
 *
 * With a `spike`, row and column 0 of t are those before the window, and stay out of the unitary
 * `u`. t becomes u' t u, still of Hessenberg form, whose last rows are a Schur form. Their number
 * goes to the I32 `deflated`, or -1 if the iteration fails. Without a spike all rows deflate.
 *
 * `shifts`, unless absent, get the other eigenvalues, and `bulges` the number of those pairs.
 * `exceptional` ones have nothing to do with the eigenvalues, and break a cycle. */
typedef struct {
    weft_array t, u, deflated, shifts, bulges;
    bool spike, exceptional;
} deflate_problem;

/* Moves the eigenvalues of a Schur form in host memory whose I32 `marks` have WF_CHOSEN to the
 * front, with their marks. t becomes u' t u. One that is too close to another to pass it stops. */
enum { WF_CHOSEN = 1, WF_SECOND_OF_PAIR = 2 };
typedef struct {
    weft_array t, u, marks;
} reorder_problem;

/* One step for each matrix of `a`. `terms` holds five matrices, one under another. The I32 `work`
 * counts the blocks of a matrix's polynomial, up to `most_blocks`, and then its squarings. The real
 * `ones` has D in its two rows by turns. */
typedef struct {
    weft_array a, terms, norms, factor, work, ones, result;
    wf_exponential_step step;
    int most_blocks, round;
} exponential_problem;

static inline int64_t wf_exponential_side(const exponential_problem *p)
{
    return p->step == WF_PLAN ? 1 : p->a.shape[1];
}

#endif
