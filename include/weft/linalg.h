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

#include <weft/blas.h>
#include <weft/gemm.h>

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
    int32_t precision; /* the weft_precision of the matrix products; every call takes this */
    int32_t refine;
    const weft_array *steps; /* an output as `info` is, for `refine` */
    uint64_t reserved[6];
} weft_solve_options;

/* ---- In one call. Each leaves `a` as it is, and takes `info`. */

/* Solves a @ x = b by LU with partial pivoting, or with `positive_definite` by Cholesky, which
 * reads only the lower triangle.
 *
 * With `refine` it factors in single precision, and corrects x until its backward error is that of
 * the dtype. It waits for the device after each correction, and `steps` gets their number. Where a
 * matrix does not get there, its batch is solved as without `refine`, and `steps` gets -1. */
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

/* QR with column pivoting, as LAPACK's geqp3: the factors are those of a's columns order[0],
 * order[1], and so on, and R's diagonal falls in size. `rank` gets the number of its elements that
 * are over `rcond` times the first. The default is max(m, n) times the dtype's epsilon, but at most
 * max(2 k, 32) times it. */
weft_status weft_pivoted_qr(weft_context *ctx, weft_array a, weft_array qr, weft_array tau,
                            weft_array order, const weft_solve_options *options);

/* Factors a matrix that need not be definite, from its lower triangle, by Bunch and Kaufman's
 * pivoting. With its rows and columns taken in `order`, it is L @ D @ L'. `structure` is
 * WEFT_STRUCTURE_HERMITIAN, or WEFT_STRUCTURE_SYMMETRIC, for which ' does not conjugate. D has
 * blocks of one or two rows. `ld` gets D's upper triangle, and under it L without its unit
 * diagonal. Both calls take `info`. */
weft_status weft_ldl(weft_context *ctx, weft_array a, int structure, weft_array ld,
                     weft_array order, const weft_solve_options *options);
weft_status weft_ldl_solve(weft_context *ctx, weft_array ld, weft_array order, int structure,
                           weft_array b, weft_array x, const weft_solve_options *options);

/* ---- Square band matrices. `ab` has a row for each diagonal, from the highest down, and the last
 * `below` of them lie under the main one. Each element is in the column that it has in the matrix,
 * as for scipy.linalg.solve_banded, and the corners that are left over do not count. Of a positive
 * definite matrix `ab` holds one triangle: the upper one if `below` is 0, and else the lower. Each
 * call takes `info`. */

/* Solves a @ x = b by LU with partial pivoting, or with `positive_definite` by Cholesky. */
weft_status weft_solve_banded(weft_context *ctx, weft_array ab, int64_t below, weft_array b,
                              weft_array x, const weft_solve_options *options);

/* LAPACK's gbtrf, with pivots as weft_lu's. `lu` has `below` more rows than `ab`. */
weft_status weft_banded_lu(weft_context *ctx, weft_array ab, int64_t below, weft_array lu,
                           weft_array pivots, const weft_solve_options *options);
/* Takes `adjoint`. */
weft_status weft_banded_lu_solve(weft_context *ctx, weft_array lu, int64_t below, weft_array pivots,
                                 weft_array b, weft_array x, const weft_solve_options *options);

/* scipy.linalg.cholesky_banded: the factor is the same triangle as `ab`. */
weft_status weft_banded_cholesky(weft_context *ctx, weft_array ab, int64_t below, weft_array factor,
                                 const weft_solve_options *options);
weft_status weft_banded_cholesky_solve(weft_context *ctx, weft_array factor, int64_t below,
                                       weft_array b, weft_array x,
                                       const weft_solve_options *options);

/* ---- Condition. `rcond` gets an estimate of 1 / (|a| |inverse(a)|) in the 1-norm, as from
 * LAPACK's gecon and its kin, for the price of five solves. It is never too small but for rounding,
 * and seldom three times too large. `norm` is |a|, the largest sum of a column's absolute values. A
 * singular factor gives 0, and is no fault. */

typedef enum {
    WEFT_FACTORIZATION_LU,
    WEFT_FACTORIZATION_CHOLESKY,
    WEFT_FACTORIZATION_HERMITIAN_LDL,
    WEFT_FACTORIZATION_SYMMETRIC_LDL,
    WEFT_FACTORIZATION_UPPER_TRIANGLE, /* a is that triangle itself, such as the R of a QR */
    WEFT_FACTORIZATION_LOWER_TRIANGLE
} weft_factorization;

/* `kind` is a weft_factorization. No pivots are needed. */
weft_status weft_rcond(weft_context *ctx, weft_array factor, int kind, weft_array norm,
                       weft_array rcond, const weft_solve_options *options);

/* From weft_banded_lu's factor, or if `pivots` is NULL from weft_banded_cholesky's. */
weft_status weft_banded_rcond(weft_context *ctx, weft_array factor, int64_t below,
                              const weft_array *pivots, weft_array norm, weft_array rcond,
                              const weft_solve_options *options);

/* ---- Decompositions. weft_svd iterates, and waits for the device to see whether it is done. A
 * matrix that holds a NaN or an infinity gives NaN values, and is a fault: 1 in `info`, or else
 * WEFT_ERROR_NO_CONVERGENCE. */

/* numpy.linalg.eigh: the eigenvalues, ascending, of the symmetric or Hermitian matrix whose lower
 * triangle is in `a`. `vectors` may be NULL, or gets an eigenvector in each column. */
weft_status weft_eigh(weft_context *ctx, weft_array a, weft_array values, const weft_array *vectors,
                      const weft_solve_options *options);

typedef struct {
    /* 0 or 1: a @ v = w b @ v. 2: a @ b @ v = w v. 3: b @ a @ v = w v. */
    int32_t type;
    /* Not 0: the eigenvalues over `low` and up to `high` are wanted. The call then waits for the
     * device. Room that is left over in the outputs gets NaN. */
    int32_t by_value;
    int64_t first; /* otherwise: the number of the first that is wanted, from 0 */
    double low, high;
    /* As in weft_solve_options. `count` gets the number of eigenvalues between low and high, even
     * of those for which there was no room. */
    const weft_array *info, *count;
    uint64_t reserved[8];
} weft_eighx_options;

/* scipy.linalg.eigh: weft_eigh for a generalized problem, for a part of the spectrum, or for both.
 * It gives as many eigenvalues as `values` is long, and as many columns of `vectors`. `b` is NULL,
 * or holds the lower triangle of a positive definite matrix. The vectors are then orthonormal in
 * its inner product, or for type 3 in that of its inverse. If pivot i of b, counted from 1, is not
 * positive, that is a fault: n + i in `info`, or else WEFT_ERROR_SINGULAR. */
weft_status weft_eighx(weft_context *ctx, weft_array a, const weft_array *b, weft_array values,
                       const weft_array *vectors, const weft_eighx_options *options);

/* numpy.linalg.svd: a = u @ diag(s) @ vh, with the k values descending. u and vh may each be NULL.
 * u has from k to m columns, and vh from k to n rows. */
weft_status weft_svd(weft_context *ctx, weft_array a, const weft_array *u, weft_array s,
                     const weft_array *vh, const weft_solve_options *options);

#ifdef __cplusplus
}
#endif

#endif
