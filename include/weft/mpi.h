/* libweftmpi: arrays spread over the ranks of an MPI communicator. Link with pkg-config's weftmpi.
 *
 * A call that takes a team is collective: every rank makes it, with the same global arguments. If
 * it fails on any rank it returns that status on all, and weft_last_error() names the rank. Ranks
 * that disagree on a shape or an option get WEFT_ERROR_ARGUMENT. Otherwise weft.h's conventions
 * hold. Data travels through pinned host memory, so MPI need not know of GPUs. */
#ifndef WEFT_MPI_H
#define WEFT_MPI_H

#include <mpi.h>
#include <weft.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Teams: a copy of the caller's communicator, and a context on each rank */

typedef struct weft_mpi_team weft_mpi_team;

/* `device` is as for weft_open. Where it is NULL or names a kind without a number ("gpu", "opencl",
 * "cuda"), the ranks of a node take the devices of that kind in turn. On failure *team is NULL. */
weft_status weft_mpi_open(MPI_Comm comm, const char *device, weft_mpi_team **team);

/* Frees the team and closes its context. Call it before MPI_Finalize. NULL is ignored. */
void weft_mpi_close(weft_mpi_team *team);

/* This rank's context, for any call of weft.h but weft_close. Not collective. */
weft_context *weft_mpi_context(weft_mpi_team *team);

/* Shares the status of the caller's own work: WEFT_OK if all ranks pass that, and otherwise the
 * status and the message of the first rank that failed. */
weft_status weft_mpi_check(weft_mpi_team *team, weft_status status);

/* ---- Distributed arrays
 *
 * The ranks form a grid in C order, with an axis for each of the array's. An axis of n elements
 * over p ranks gives each n / p, and the first n % p one more; so a block may be empty. */

typedef struct {
    /* This rank's block, an ordinary array. Any view of its shape may be put in its place. */
    weft_array local;
    weft_shape shape;             /* of the whole */
    int64_t start[WEFT_MAX_RANK]; /* the block's first index along each axis */
    int32_t grid[WEFT_MAX_RANK];  /* ranks along each axis */
    /* NULL; or from weft_mpi_alloc_rows, each rank's first index and then the length. */
    const int64_t *bounds;
    uint64_t reserved[3];
} weft_mpi_array;

/* `grid` has the ranks along each axis, whose product is the team's size. Zeros are chosen as by
 * MPI_Dims_create: WEFT_SHAPE(0, 1, 1) gives slabs, and WEFT_SHAPE(0, 0, 1) pencils. WEFT_SCALAR
 * divides the first axis alone. The contents are undefined. Free the block with weft_free. */
weft_status weft_mpi_alloc(weft_mpi_team *team, weft_dtype dtype, weft_shape shape, weft_shape grid,
                           weft_mpi_array *out);

/* A vector of which this rank has `rows` elements, after those of the ranks before it. Unless that
 * is the even division, only copies, saving, sparse products and Krylov methods take it. */
weft_status weft_mpi_alloc_rows(weft_mpi_team *team, weft_dtype dtype, int64_t rows,
                                weft_mpi_array *out);

/* weft_copy between arrays of one shape, on any two grids. */
weft_status weft_mpi_copy(weft_mpi_team *team, weft_mpi_array src, weft_mpi_array dst);

/* As the root of weft_mpi_gather. */
#define WEFT_MPI_ALL (-1)

/* From and to the whole array on rank `root`. The other ranks' `whole` is ignored. */
weft_status weft_mpi_scatter(weft_mpi_team *team, int root, weft_array whole, weft_mpi_array dst);
weft_status weft_mpi_gather(weft_mpi_team *team, weft_mpi_array src, int root, weft_array whole);

/* weft_load and weft_save for .npy files, through MPI-IO: each rank moves only its block. A
 * path of over 200 bytes gives WEFT_ERROR_UNSUPPORTED. */
weft_status weft_mpi_load(weft_mpi_team *team, const char *path, weft_shape grid,
                          weft_mpi_array *out);
weft_status weft_mpi_save(weft_mpi_team *team, weft_mpi_array a, const char *path);

/* ---- Operations. Each means what its namesake in weft.h does on the whole arrays. */

/* `in` and `out` have one rank and one grid, and blocks may be thinner than the halo. The fields in
 * the options are local: they broadcast to out.local. `outside` must be a scalar, and `steps` and
 * `penultimate` are refused. */
weft_status weft_mpi_stencil(weft_mpi_team *team, weft_array weights, weft_mpi_array in,
                             weft_mpi_array out, const weft_stencil_options *options);

/* For two axes or more, on any two grids. An `out` whose grid leaves whole the axes that `in`
 * divides saves the exchange back: slabs (p, 1, 1) go to (1, p, 1), and pencils (p, q, 1) to
 * (1, p, q). */
weft_status weft_mpi_fft(weft_mpi_team *team, weft_mpi_array in, weft_mpi_array out,
                         const weft_fft_options *options);

/* For the operators up to WEFT_OP_ALL. Every rank gets the whole result in `out`. */
weft_status weft_mpi_reduce(weft_mpi_team *team, weft_mpi_array in, weft_array out,
                            const weft_reduce_options *options);

/* `in` and `out` have one grid. options->segments is local: it broadcasts to in.local. */
weft_status weft_mpi_scan(weft_mpi_team *team, weft_mpi_array in, int axis, weft_mpi_array out,
                          const weft_scan_options *options);

/* By SUMMA, for matrices. Operands that are not on the grid of `c` are first copied to it. */
weft_status weft_mpi_gemm(weft_mpi_team *team, weft_array alpha, weft_mpi_array a, weft_mpi_array b,
                          weft_array beta, weft_mpi_array c, const weft_gemm_options *options);

/* ---- Sparse matrices */

typedef struct weft_mpi_sparse weft_mpi_sparse;

/* `shape` is that of the whole. Each rank passes its own rows, with global columns in `indices`, as
 * to weft_sparse_from_csr. It may take any number of them, after those of the ranks before it, and
 * y must be divided in the same way. So must x for a square matrix; for any other it is divided
 * evenly. */
weft_status weft_mpi_sparse_from_csr(weft_mpi_team *team, weft_shape shape, weft_array starts,
                                     weft_array indices, weft_array values, weft_mpi_sparse **out,
                                     const weft_sparse_options *options);

/* Not collective. NULL is ignored, and weft_mpi_close frees the matrices that are left. */
weft_status weft_mpi_sparse_free(weft_mpi_team *team, weft_mpi_sparse *a);

/* This rank's diagonal block, from which to make a preconditioner for options->prepared. It stays
 * the matrix's. Not collective. */
weft_status weft_mpi_sparse_block(weft_mpi_team *team, const weft_mpi_sparse *a,
                                  weft_sparse *block);

/* y = alpha * a @ x + beta * y, for vectors. It takes `conjugate`, but not `transpose`. */
weft_status weft_mpi_sparse_multiply(weft_mpi_team *team, weft_array alpha,
                                     const weft_mpi_sparse *a, weft_mpi_array x, weft_array beta,
                                     weft_mpi_array y, const weft_sparse_options *options);

/* ---- Krylov methods */

/* Sets out = A in on every rank. It may make collective calls on the team; after one has failed,
 * the rest of the solve does too. */
typedef weft_status weft_mpi_apply(weft_mpi_team *team, void *user, weft_mpi_array in,
                                   weft_mpi_array out);

/* Exactly one of `sparse`, `weights` and `apply` is set. */
typedef struct {
    const weft_mpi_sparse *sparse;
    const weft_array *weights;           /* of a stencil */
    const weft_stencil_options *stencil; /* its options, without keep and source; or NULL */
    weft_mpi_apply *apply;
    void *user;
    /* For WEFT_PRECONDITIONER_JACOBI without a matrix; broadcasts to b.local. */
    const weft_array *diagonal;
    uint64_t reserved[4];
} weft_mpi_operator;

/* weft_krylov, with one report on all ranks. `b` and `x` have one grid. options->guess works on
 * blocks, and every preconditioner on the rank's diagonal block. Any ranks may set
 * options->progress, and stop the solve. options->sum must be
 * NULL. */
weft_status weft_mpi_krylov(weft_mpi_team *team, const weft_mpi_operator *a, weft_mpi_array b,
                            weft_mpi_array x, weft_krylov_report *report,
                            const weft_krylov_options *options);

#ifdef __cplusplus
}
#endif

#endif
