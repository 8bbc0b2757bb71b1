/* The numbers of lib/eig/problem.h that kernels read too. */
#ifndef WF_EIG_SHARED_H
#define WF_EIG_SHARED_H

#include "lib/shared.h"

/* The stages of an eig_stage_problem, by what runs side by side in them. */
typedef enum {
    /* Matrices */
    WF_ISOLATE, /* orders the rows so that as much as possible is triangular already */
    WF_BALANCE,
    WF_ALL_STAGES,
    /* Rows or columns */
    WF_MEASURE,
    WF_RESCALE,       /* brings h into the range where sums of squares are safe */
    WF_RESCALE_AGAIN, /* after balancing */
    WF_FIND_SPLITS,   /* zeroes and flags the negligible subdiagonal elements over `bottom` */
    WF_STORE_VALUES,
    WF_SUBSTITUTE, /* rows `top` to `bottom` of the Schur form's eigenvectors */
    WF_NORMALISE,
    /* Elements */
    WF_GATHER,
    WF_STORE_FORM,
    WF_STORE_VECTORS
} wf_eig_stage;

typedef struct {
    int32_t stage, n, top, bottom;
    int32_t permutes, balances;
    int32_t left;    /* the stage is for the left eigenvectors */
    int32_t stalled; /* WF_FIND_SPLITS compares with the whole matrix, not with the neighbours */
} wf_eig_task;

/* The rows of the workspaces `reals` and `integers`, and the elements of `facts`. */
enum { WF_ROW_SIZES, WF_ROW_SCALES, WF_FACTORS_RE, WF_FACTORS_IM, WF_EIG_REALS };
enum { WF_ROW_ORDER, WF_FLAGS, WF_CURSORS, WF_EIG_INTEGERS };
enum {
    WF_IS_FINITE, /* 1 or NaN, and so is the next */
    WF_HAS_CONVERGED,
    WF_FIRST_UNIT, /* h is the matrix over these two powers of two */
    WF_SECOND_UNIT,
    WF_LARGEST,    /* of h's elements */
    WF_CORE_FIRST, /* the rows that WF_ISOLATE could not isolate */
    WF_CORE_END,
    WF_EIG_FACTS
};

/* The rows of the workspace of a reduction to Hessenberg form. A reflector v changes the matrix by
 * -z v' - v w. Reflectors take rows 0 and 1 by turns. */
enum { WF_CHANGE_Z = 2, WF_CHANGE_W, WF_TIMES_RIGHT, WF_TIMES_LEFT, WF_HESSENBERG_ROWS };

/* A bulge has a pair of shifts, the roots of (x - a) (x - d) + e^2, stored as a, d and e. */
enum { WF_SHIFT_NUMBERS = 3 };

/* One round of a sweep through rows [first, end) of a matrix of order n. */
typedef struct {
    int32_t n, first, end, bulges, round, first_chain, chains, unused;
} wf_sweep_round;

/* What crosses a window: the columns beside it, the rows of z, and the rows above it. */
enum { WF_BESIDE, WF_OF_BASIS, WF_ABOVE };

/* The bulges that fit in a chain that moves so many rows a round, in a window of twice as many. */
#define WF_CHAIN_BULGES(steps) (((steps)-1) / 3)

/* The steps of an exponential_problem, between which lib/eig/exponential.c multiplies. */
typedef enum {
    WF_SHRINK,  /* term 0 = a * factor, whose powers cannot overflow; norm 0 is a's */
    WF_PLAN,    /* from the norms of the four powers in terms 0 to 3: `factor` and `work` */
    WF_COMBINE, /* in place of those, the blocks of the polynomial; and the fourth power in term 4
                 */
    WF_SQUARE,  /* the next E in term 0, from E^2 in term 1 */
    WF_ADD_ONES /* result = D + E */
} wf_exponential_step;

#endif
