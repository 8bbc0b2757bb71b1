/* Solvers for large systems and eigenproblems, in F32, F64, C64 and C128. */
#ifndef WEFT_SOLVERS_H
#define WEFT_SOLVERS_H

#include <weft/sparse.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Preconditioners: maps that are near the inverse of a square matrix, or are that inverse */

/* Those after WEFT_PRECONDITIONER_BLOCK_JACOBI need a sparse matrix. One that cannot be made for a
 * zero pivot gives WEFT_ERROR_SINGULAR, and names it. */
typedef enum {
    WEFT_PRECONDITIONER_NONE,
    WEFT_PRECONDITIONER_JACOBI,       /* divides by the diagonal, in which a zero counts as 1 */
    WEFT_PRECONDITIONER_BLOCK_JACOBI, /* multiplies by the inverses of the diagonal blocks */
    WEFT_PRECONDITIONER_AMG,          /* one cycle of multigrid by smoothed aggregation */
    /* LU without fill, and the same for the Hermitian part of a definite matrix. After a bad pivot,
     * both factor the matrix with a larger diagonal. */
    WEFT_PRECONDITIONER_ILU,
    WEFT_PRECONDITIONER_IC,
    WEFT_PRECONDITIONER_LU, /* the exact factors of weft_sparse_solve */
    /* Solves with one triangle and the diagonal: exact for a triangular matrix, and a sweep of
     * Gauss and Seidel for any other. */
    WEFT_PRECONDITIONER_LOWER,
    WEFT_PRECONDITIONER_UPPER
} weft_preconditioner;

/* A handle to one that is set up once for many solves, passed by value. It does not change with its
 * matrix, which may be freed. */
typedef struct {
    int32_t dtype;
    int32_t kind; /* a weft_preconditioner */
    int64_t rows;
    int64_t levels; /* of multigrid, and otherwise 0. 1 means that the matrix was not coarsened */
    uint64_t opaque[5];
} weft_preconditioner_handle;

typedef struct {
    /* Of block Jacobi, where 0 means 8. For multigrid, the unknowns of a node, which are neighbours
     * in the vector; 0: 1. */
    int32_t block_rows;
    int32_t unused;
    /* For multigrid: a vector, or up to 64 columns, that the matrix would map to zero but for its
     * boundary, such as the rigid motions in elasticity. NULL: a constant for each unknown of a
     * node. */
    const weft_array *near_null;
    uint64_t reserved[8];
} weft_preconditioner_options;

/* Waits for the device. */
weft_status weft_preconditioner_create(weft_context *ctx, weft_sparse a, weft_preconditioner kind,
                                       weft_preconditioner_handle *out,
                                       const weft_preconditioner_options *options);

/* Sets it up anew for a matrix of the same size and dtype. Multigrid keeps its aggregates. After a
 * failure it is as it was. */
weft_status weft_preconditioner_update(weft_context *ctx, weft_preconditioner_handle m,
                                       weft_sparse a);

/* x = M b, for a vector or the columns of a matrix. */
weft_status weft_preconditioner_apply(weft_context *ctx, weft_preconditioner_handle m, weft_array b,
                                      weft_array x);

/* A zeroed handle is ignored, and weft_close frees those that are left. */
weft_status weft_preconditioner_free(weft_context *ctx, weft_preconditioner_handle m);

/* ---- A direct solve */

/* Solves a @ x = b for a vector or the columns of a matrix, by SuperLU on the host and iterative
 * refinement. Without SuperLU, a matrix of up to 16384 rows is factored densely on the device, and
 * a larger one gives WEFT_ERROR_UNSUPPORTED. A singular one gives WEFT_ERROR_SINGULAR. To keep the
 * factors, make a WEFT_PRECONDITIONER_LU. */
weft_status weft_sparse_solve(weft_context *ctx, weft_sparse a, weft_array b, weft_array x,
                              const weft_sparse_options *options);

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
    WEFT_KRYLOV_GMRES,    /* for any matrix; restarted, and preconditioned from the right */
    WEFT_KRYLOV_CG,       /* for a Hermitian matrix and preconditioner, both definite */
    WEFT_KRYLOV_BICGSTAB, /* for any matrix, in less memory than GMRES; two products an iteration */
    WEFT_KRYLOV_MINRES,   /* for a Hermitian matrix, and a positive definite preconditioner */
    WEFT_KRYLOV_FGMRES    /* GMRES in twice the memory, whose preconditioner may vary */
} weft_krylov_method;

typedef struct {
    int32_t method;         /* a weft_krylov_method */
    int32_t preconditioner; /* a weft_preconditioner */
    int32_t block_rows;     /* as in weft_preconditioner_options */
    int32_t restart;        /* iterations between GMRES's restarts; 0: 30 */
    /* The aim is |b - A x| <= max(tolerance |b|, absolute_tolerance), in the 2-norm. Where both are
     * 0, `tolerance` is 1e-8 in double precision and 1e-5 in single. */
    double tolerance, absolute_tolerance;
    /* 0: ten times the unknowns, or with ILU and IC ten times their square root, and at least 1000.
     * With multigrid and LU it is 1000, or under `sum` as with ILU. */
    int64_t max_iterations;
    const weft_array *guess; /* where to start, which may be x; NULL: at zero */

    /* The caller's preconditioner, near the inverse of A. Only for WEFT_KRYLOV_FGMRES need it not
     * be a fixed linear map. */
    weft_apply *precondition;
    /* Told of each iteration, counted from 1, with the method's estimate of |b - A x| / |b|. A
     * result that is not 0 stops the solve, after the few iterations that are already queued. */
    int (*progress)(void *user, int64_t iteration, double residual);
    /* For a system spread over processes, each with its part of b and x: replaces a short device
     * vector by its sum over all of them, with the same bits in each. Given the same options, all
     * processes then make the same callbacks in the same order, until one of them fails or is
     * stopped by `progress`: it is for the caller to tell the others. */
    weft_status (*sum)(weft_context *ctx, void *user, weft_array values);
    void *user;                                 /* for those three */
    const weft_preconditioner_handle *prepared; /* in place of `preconditioner` */
    uint64_t reserved[7];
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

/* ---- Extreme eigenpairs */

typedef struct {
    int32_t largest;        /* not 0: the largest eigenvalues, and not the smallest */
    int32_t preconditioner; /* this, `prepared` and `precondition` are as for weft_krylov */
    /* The aim for each pair is |A x - lambda B x| <= tolerance |A x|, or the rounding of A x if
     * that is more. 0: 1e-8 in double precision and 1e-4 in single. */
    double tolerance;
    int64_t max_iterations;           /* 0: 2000 */
    const weft_linear_operator *mass; /* B, which is positive definite; NULL: the identity */
    const weft_array *guess;          /* for the vectors; NULL: random ones, the same each time */
    const weft_preconditioner_handle *prepared;
    weft_apply *precondition;
    void *user;
    uint64_t reserved[8];
} weft_lobpcg_options;

/* The k smallest eigenvalues of A x = lambda B x, ascending, for Hermitian A and B. `values` has k
 * elements, and `vectors` is n by k; its columns are orthonormal in B's product. A preconditioner
 * should be near the inverse of A - sigma B, for a sigma at or just beyond that end of the
 * spectrum.
 *
 * The report has the largest relative residual, and may be NULL. If the iterations run out, the
 * outputs have the pairs so far, and the status is WEFT_ERROR_NO_CONVERGENCE. */
weft_status weft_lobpcg(weft_context *ctx, const weft_linear_operator *a, weft_array values,
                        weft_array vectors, weft_krylov_report *report,
                        const weft_lobpcg_options *options);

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
 * broadcast to `x`; `lower` and `upper` to the same shape with the last axis shorter by one. On a
 * device, long systems are solved in parallel by rotations, which are as stable. */
weft_status weft_tridiagonal_solve(weft_context *ctx, weft_array lower, weft_array diagonal,
                                   weft_array upper, weft_array b, weft_array x,
                                   const weft_tridiagonal_options *options);

#ifdef __cplusplus
}
#endif

#endif
