/* Factorizations, solvers and decompositions, in F32, F64, C64 and C128, all on the device.
 *
 * Axes in front of a matrix's last two are a batch, over which inputs broadcast. `a` is m by n, and
 * k is the smaller of the two. Right-hand sides `b` and solutions `x` are matrices with a column
 * for each system; they are vectors if b has one axis, or x has fewer axes than the matrix. A
 * factor may be the same view as `a`, and `x` as `b`; then the work is done in place. Elements
 * may have any magnitude: where the result fits the dtype, nothing overflows or vanishes on the
 * way.
 *
 * A matrix that is singular, or not positive definite, is a fault in the data: the rest of its
 * batch is still computed. The fault goes to options->info. Without that, the next weft_sync or
 * call with an output on the host, which may be this call, gives WEFT_ERROR_SINGULAR once, and its
 * message names the first such matrix and its pivot. */
#ifndef WEFT_LINALG_H
#define WEFT_LINALG_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A call refuses the options that it does not name. */
typedef struct {
    int32_t positive_definite;
    int32_t adjoint;
    double rcond;
    /* Outputs with the shape of the batch, of any real dtype that holds their numbers. `info` gets
     * 0 for a sound matrix, and otherwise the number of its first bad pivot, counted from 1 as in
     * LAPACK. */
    const weft_array *info, *rank;
    uint64_t reserved[8];
} weft_solve_options;

/* ---- In one call. Each leaves `a` as it is, and takes `info`. */

/* Solves a @ x = b by LU with partial pivoting, or with `positive_definite` by Cholesky, which
 * reads only the lower triangle. */
weft_status weft_solve(weft_context *ctx, weft_array a, weft_array b, weft_array x,
                       const weft_solve_options *options);

/* The inverse, by the same choice of factorization. */
weft_status weft_inverse(weft_context *ctx, weft_array a, weft_array inverse,
                         const weft_solve_options *options);

/* Minimises |a @ x - b| by QR; for a wide matrix, x has the least norm. A matrix whose columns (or
 * if it is wide, rows) depend on each other to within rounding counts as singular, and `info` gets
 * the number of the first that does. For those, an `rcond` over 0 selects the SVD: singular values
 * up to rcond times the largest count as zero, and `rank` gets the number of the others. */
weft_status weft_lstsq(weft_context *ctx, weft_array a, weft_array b, weft_array x,
                       const weft_solve_options *options);

/* numpy.linalg.slogdet: the determinant is sign * exp(log_abs). A singular matrix gives 0 and
 * -infinity, and is no fault, so there is no `info`. */
weft_status weft_slogdet(weft_context *ctx, weft_array a, weft_array sign, weft_array log_abs,
                         const weft_solve_options *options);

/* ---- Factors to keep */

/* scipy.linalg.lu_factor: U, and under it L without its unit diagonal. Row i was exchanged with row
 * pivots[i], counted from 0, for i = 0 to k - 1 in turn. I32 pivots need no copy. Takes `info`. */
weft_status weft_lu(weft_context *ctx, weft_array a, weft_array lu, weft_array pivots,
                    const weft_solve_options *options);

/* Solves a @ x = b, or with `adjoint` the same for a's conjugate transpose. Takes `info`. A pivot
 * outside its matrix is a fault too, which is reported as WEFT_ERROR_ARGUMENT. */
weft_status weft_lu_solve(weft_context *ctx, weft_array lu, weft_array pivots, weft_array b,
                          weft_array x, const weft_solve_options *options);

/* numpy.linalg.cholesky: a = l @ l', from the lower triangle of a; l's upper triangle becomes zero.
 * Transpose both views for the upper factor. Takes `info`. */
weft_status weft_cholesky(weft_context *ctx, weft_array a, weft_array l,
                          const weft_solve_options *options);
weft_status weft_cholesky_solve(weft_context *ctx, weft_array l, weft_array b, weft_array x,
                                const weft_solve_options *options);

/* Householder QR as LAPACK's geqrf: R, under it the reflectors, and their k factors `tau`. */
weft_status weft_qr(weft_context *ctx, weft_array a, weft_array qr, weft_array tau,
                    const weft_solve_options *options);

/* Makes Q and R explicit; either may be NULL. q is m by p and r is p by n, where p is k for the
 * reduced factors, and up to m for the complete ones. */
weft_status weft_qr_unpack(weft_context *ctx, weft_array qr, weft_array tau, const weft_array *q,
                           const weft_array *r, const weft_solve_options *options);

/* x = Q @ b with the complete m by m Q, or with `adjoint` its conjugate transpose. */
weft_status weft_qr_multiply(weft_context *ctx, weft_array qr, weft_array tau, weft_array b,
                             weft_array x, const weft_solve_options *options);

/* The least-squares solution for m >= n. Takes `info`, and checks the rank as weft_lstsq does. */
weft_status weft_qr_solve(weft_context *ctx, weft_array qr, weft_array tau, weft_array b,
                          weft_array x, const weft_solve_options *options);

/* ---- Decompositions. weft_svd iterates, and waits for the device to see whether it is done. A
 * matrix that holds a NaN or an infinity gives NaN values, and is a fault: 1 in `info`, or else
 * WEFT_ERROR_NO_CONVERGENCE. */

/* numpy.linalg.eigh: the eigenvalues, ascending, of the symmetric or Hermitian matrix whose lower
 * triangle is in `a`. `vectors` may be NULL, or gets an eigenvector in each column. */
weft_status weft_eigh(weft_context *ctx, weft_array a, weft_array values, const weft_array *vectors,
                      const weft_solve_options *options);

/* numpy.linalg.svd: a = u @ diag(s) @ vh, with the k values descending. u and vh may each be NULL.
 * u has from k to m columns, and vh from k to n rows. */
weft_status weft_svd(weft_context *ctx, weft_array a, const weft_array *u, weft_array s,
                     const weft_array *vh, const weft_solve_options *options);

#ifdef __cplusplus
}
#endif

#endif
