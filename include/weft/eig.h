/* Eigenvalues, normal forms and exponentials of general square matrices, in F32, F64, C64 and C128.
 *
 * Batches and options are as in weft/linalg.h. A matrix that holds a NaN or an infinity, or whose
 * iteration does not converge, gives NaN and is a fault: 1 or 2 in `info`, or else
 * WEFT_ERROR_NO_CONVERGENCE. The rest of its batch is still computed.
 *
 * weft_eig and weft_schur may wait for the device. A program can record them up to order 32. */
#ifndef WEFT_EIG_H
#define WEFT_EIG_H

#include <weft/linalg.h>

#ifdef __cplusplus
extern "C" {
#endif

/* scipy.linalg.eig: the n eigenvalues, in no particular order. `left` and `right` may each be NULL,
 * or get an eigenvector in each column: a @ right = right @ diag(values), and the same for the
 * adjoint of a, `left` and the conjugate values. Each has length 1, and its largest element is real
 * and positive.
 *
 * All three outputs are complex, but a real `a` is still worked on in real arithmetic. Its complex
 * eigenvalues come in conjugate pairs, the one with a positive imaginary part first. The matrix is
 * balanced first, as by LAPACK's geev. Takes `info`. */
weft_status weft_eig(weft_context *ctx, weft_array a, weft_array values, const weft_array *left,
                     const weft_array *right, const weft_solve_options *options);

/* scipy.linalg.schur: a = z @ t @ z', with a unitary z and an upper triangular t. A real t has a
 * block [p q; r p] with q r < 0 on its diagonal for each pair of eigenvalues p +- sqrt(q r). `z`
 * may be NULL, and so may `values`, which gets t's eigenvalues and is complex. Takes `info`. */
weft_status weft_schur(weft_context *ctx, weft_array a, weft_array t, const weft_array *z,
                       const weft_array *values, const weft_solve_options *options);

/* Updates a Schur form t, and z unless it is NULL, so that the eigenvalues for which the n integers
 * `chosen` are not 0 come first. The first columns of z then span their invariant subspace. Either
 * one of a conjugate pair chooses both. It waits for the device, and gives
 * WEFT_ERROR_NO_CONVERGENCE if two eigenvalues are too close to be exchanged. */
weft_status weft_schur_reorder(weft_context *ctx, weft_array chosen, weft_array t,
                               const weft_array *z, const weft_solve_options *options);

/* scipy.linalg.hessenberg: a = q @ h @ q', with a unitary q, which may be NULL, and an h that is
 * zero under its first subdiagonal. Takes `info`. */
weft_status weft_hessenberg(weft_context *ctx, weft_array a, weft_array h, const weft_array *q,
                            const weft_solve_options *options);

/* scipy.linalg.expm: the matrix exponential. It waits for the device. As with exp, there is no
 * fault: a matrix that is not finite gives NaN. */
weft_status weft_expm(weft_context *ctx, weft_array a, weft_array result,
                      const weft_solve_options *options);

#ifdef __cplusplus
}
#endif

#endif
