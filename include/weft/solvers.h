/* Iterative and tridiagonal solvers, in F32, F64, C64 and C128. */
#ifndef WEFT_SOLVERS_H
#define WEFT_SOLVERS_H

#include <weft/sparse.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Krylov methods
 *
 * Callbacks run on the calling thread. They may make any call on the context but weft_close, and
 * must free nothing that the solver was given. A status other than WEFT_OK ends the solve, which
 * returns it; x is then undefined. */

/* Sets out = A in. Both are device arrays in C order with the shape of b, and they are disjoint. */
typedef weft_status weft_apply(weft_context *ctx, void *user, weft_array in, weft_array out);

/* The A of A x = b: `apply` if that is set, and otherwise one of `sparse` and `dense`. Beside
 * `apply`, a matrix serves only to make the preconditioner. */
typedef struct {
    const weft_sparse *sparse;
    const weft_array *dense;
    weft_apply *apply;
    void *user;
    /* For WEFT_PRECONDITIONER_JACOBI, in place of a matrix's; broadcasts to b. */
    const weft_array *diagonal;
    uint64_t reserved[4];
} weft_linear_operator;

typedef enum {
    WEFT_KRYLOV_GMRES,   /* for any matrix; restarted, and preconditioned from the right */
    WEFT_KRYLOV_CG,      /* for a Hermitian matrix and preconditioner, both definite */
    WEFT_KRYLOV_BICGSTAB /* for any matrix, in less memory than GMRES; two products an iteration */
} weft_krylov_method;

typedef enum {
    WEFT_PRECONDITIONER_NONE,
    WEFT_PRECONDITIONER_JACOBI,      /* divides by the diagonal, in which a zero counts as 1 */
    WEFT_PRECONDITIONER_BLOCK_JACOBI /* multiplies by the inverses of the diagonal blocks */
} weft_preconditioner;

typedef struct {
    int32_t method;         /* a weft_krylov_method */
    int32_t preconditioner; /* a weft_preconditioner */
    int32_t block_rows;     /* of WEFT_PRECONDITIONER_BLOCK_JACOBI; 0: 8 */
    int32_t restart;        /* iterations between GMRES's restarts; 0: 30 */
    /* The aim is |b - A x| <= max(tolerance |b|, absolute_tolerance), in the 2-norm. Where both are
     * 0, `tolerance` is 1e-8 in double precision and 1e-5 in single. */
    double tolerance, absolute_tolerance;
    int64_t max_iterations;  /* 0: ten times the unknowns, and at least 1000 */
    const weft_array *guess; /* where to start, which may be x; NULL: at zero */

    /* The caller's preconditioner, a fixed linear map near the inverse of A. */
    weft_apply *precondition;
    /* Told of each iteration, counted from 1, with the method's estimate of |b - A x| / |b|. A
     * result that is not 0 stops the solve, after the few iterations that are already queued. */
    int (*progress)(void *user, int64_t iteration, double residual);
    /* For a system spread over processes, each with its part of b and x: replaces a short device
     * vector by its sum over all of them, with the same bits in each. Given the same options, all
     * processes then make the same callbacks in the same order, until one of them fails or is
     * stopped by `progress`: it is for the caller to tell the others. */
    weft_status (*sum)(weft_context *ctx, void *user, weft_array values);
    void *user; /* for those three */
    uint64_t reserved[8];
} weft_krylov_options;

typedef enum {
    WEFT_OUTCOME_CONVERGED,
    WEFT_OUTCOME_ITERATION_LIMIT,
    WEFT_OUTCOME_STAGNATED,  /* a restart gained nothing, as at the limit of rounding */
    WEFT_OUTCOME_BREAKDOWN,  /* the method would divide by zero, or CG found A not to be definite */
    WEFT_OUTCOME_NOT_FINITE, /* a NaN or an infinity appeared */
    WEFT_OUTCOME_STOPPED,    /* by options->progress */
    WEFT_OUTCOME_DIVERGED    /* the residual grew by more than the dtype's precision */
} weft_krylov_outcome;

typedef struct {
    int32_t outcome; /* a weft_krylov_outcome */
    int32_t unused;
    int64_t iterations;
    /* |b - A x| / |b|, computed anew from the x that is returned; 0 where b is 0. */
    double residual;
    uint64_t reserved[4];
} weft_krylov_report;

/* Solves A x = b. `b` and `x` have one shape, whose elements in C order are the unknowns: a grid,
 * say. The call returns when the solve is over, but the device never waits for the host between
 * restarts. `report` may be NULL.
 *
 * Any outcome but WEFT_OUTCOME_CONVERGED gives WEFT_ERROR_NO_CONVERGENCE, with the report filled in
 * and the best x that was found, whose residual is never larger than the start's. A diagonal block
 * with no inverse gives WEFT_ERROR_SINGULAR. */
weft_status weft_krylov(weft_context *ctx, const weft_linear_operator *a, weft_array b,
                        weft_array x, weft_krylov_report *report,
                        const weft_krylov_options *options);

/* ---- Tridiagonal systems */

typedef struct {
    /* An integer output with the shape of the batch: 0 for a sound system, else the number of its
     * first zero pivot, counted from 1. Without it, the next call that waits gives
     * WEFT_ERROR_SINGULAR. The other systems are solved either way. */
    const weft_array *info;
    uint64_t reserved[8];
} weft_tridiagonal_options;

/* Solves lower[i - 1] x[i - 1] + diagonal[i] x[i] + upper[i] x[i + 1] = b[i] along the last axis,
 * with partial pivoting, as LAPACK's gtsv. The other axes of `x` are a batch. `diagonal` and `b`
 * broadcast to `x`; `lower` and `upper` to the same shape with the last axis shorter by one. */
weft_status weft_tridiagonal_solve(weft_context *ctx, weft_array lower, weft_array diagonal,
                                   weft_array upper, weft_array b, weft_array x,
                                   const weft_tridiagonal_options *options);

#ifdef __cplusplus
}
#endif

#endif
