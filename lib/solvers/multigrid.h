/* Algebraic multigrid by smoothed aggregation (Vanek, Mandel and Brezina, 1996). */
#ifndef WF_SOLVERS_MULTIGRID_H
#define WF_SOLVERS_MULTIGRID_H

#include "lib/solvers/operator.h"

/* The unknowns of a level come in nodes of `block` each. The last level has no aggregates. */
typedef struct {
    wf_csr a;           /* the finest level's arrays are borrowed, and only for the set-up */
    weft_array weights; /* W, the smoother's diagonal */
    double radius;      /* an estimate of the largest eigenvalue of W A, at most 1 */
    bool is_skew;       /* too far from Hermitian for polynomials on a real interval */
    int64_t block, aggregate_count;
    weft_array aggregates; /* I32: each node's, or aggregate_count for one that is in none */
    wf_csr prolongator, restriction;
} wf_level;

/* What only the set-up needs of a level. Each array is its own, or absent. */
typedef struct {
    weft_array candidates; /* unknowns x width */
    int64_t width;
    weft_array noise;    /* a bound on the rounding in each row of A */
    weft_array balanced; /* the values of C^-1 A C, where the unknowns need scales C */
} wf_level_notes;

/* ---- lib/solvers/balance.c */

/* For a matrix with one unknown at a node. If the constant is far from its null space and scales
 * are nearer, it sets `balanced`, and makes them the candidate unless there is one. */
weft_status wf_balance(weft_context *ctx, const wf_csr *a, wf_level_notes *notes);
/* The matrix by which to judge a level's rows. It has the same diagonal and eigenvalues. */
wf_csr wf_balanced(const wf_level *level, const wf_level_notes *notes);

/* ---- lib/solvers/aggregate.c */

/* The strong links of a square matrix, in the frame; lib/solvers/aggregate.inc explains them. */
weft_status wf_link_nodes(weft_context *ctx, const wf_csr *graph, double threshold,
                          weft_array *links, weft_array *claims);
/* Sets the level's aggregates and their count, from its balanced matrix. */
weft_status wf_aggregate(weft_context *ctx, const wf_csr *a, wf_level *level);

/* The part of a row's strongest coupling that makes another one strong. */
#define WF_STRONG 0.3

/* ---- lib/solvers/prolong.c */

/* Sets the prolongator and the restriction of a level that has its aggregates, and makes the next
 * level's matrix. The notes become those of the next level. */
weft_status wf_coarsen(weft_context *ctx, wf_level *level, wf_level_notes *notes, wf_csr *coarse);

#endif
