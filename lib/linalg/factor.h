/* The factorizations, in place on stacks. Each halves its columns until a row of the table takes
 * the panel, so that nearly all of its work is gemm's and there is no block size to tune. */
#ifndef WF_LINALG_FACTOR_H
#define WF_LINALG_FACTOR_H

#include "lib/linalg/stack.h"

weft_status wf_factor_lu(weft_context *ctx, const weft_array *a, const weft_array *pivots);
/* The same where there is no promise to take only a panel of scratch. */
static inline weft_status wf_factor_lu_freely(weft_context *ctx, const weft_array *a,
                                              const weft_array *pivots)
{
    lu_panel_problem whole = {*a, *pivots, .may_copy = true};
    bool is_panel = wf_size(a) > 0 && wf_columns_of(a) <= wf_rows_of(a);
    return is_panel && wf_accepts_lu_panel(ctx, &whole) ? wf_dispatch_lu_panel(ctx, &whole)
                                                        : wf_factor_lu(ctx, a, pivots);
}
/* b = inverse(a) b, or the same for a's adjoint. */
weft_status wf_solve_lu(weft_context *ctx, const weft_array *lu, const weft_array *pivots,
                        bool adjoint, const weft_array *b);

/* These read only the lower triangle. The first may scale what is over it. */
weft_status wf_factor_cholesky(weft_context *ctx, const weft_array *a);
weft_status wf_solve_cholesky(weft_context *ctx, const weft_array *l, const weft_array *b);

/* How QR takes its sums down the columns. Where columns are nearly constant, the error of a plain
 * sum grows with its length; by pieces it grows only with the number of columns. */
typedef enum { WF_PLAIN_SUMS, WF_SUMS_BY_PIECES } wf_summation;

/* For a call that must tell a small singular value from a rounding error. */
static inline wf_summation wf_careful_sums(const weft_array *a)
{
    return wf_rows_of(a) > 4 * wf_columns_of(a) ? WF_SUMS_BY_PIECES : WF_PLAIN_SUMS;
}

weft_status wf_factor_qr(weft_context *ctx, const weft_array *a, const weft_array *tau,
                         wf_summation sums);
/* The same within a few panels of scratch. */
weft_status wf_factor_qr_frugally(weft_context *ctx, const weft_array *a, const weft_array *tau,
                                  wf_summation sums);
/* b = Q b, or the same for Q's adjoint. */
weft_status wf_apply_q(weft_context *ctx, const weft_array *qr, const weft_array *tau, bool adjoint,
                       wf_summation sums, const weft_array *b);
/* The first columns of Q, at least as many as there are reflectors. */
weft_status wf_form_q(weft_context *ctx, const weft_array *qr, const weft_array *tau,
                      const weft_array *q);

/* b = inverse(a) b from weft_ldl's factor, with b's rows in the factor's order. */
weft_status wf_solve_ldl(weft_context *ctx, const weft_array *ld, bool hermitian,
                         const weft_array *b);

/* Eigenvectors that are not yet multiplied out. Each has one of the `rows`, in the order of the
 * eigenvalues, which is its conjugate unless there are `reflectors`. Then it gives the vector of
 * the tridiagonal matrix, in terms of those of its two `halves` unless they are absent. */
typedef struct {
    weft_array rows, halves, spare, reflectors, tau;
} wf_eigenbasis;

/* The eigenvalues, ascending, of a whole Hermitian matrix of norm under 2, which it uses up. By
 * tridiagonal form, and divide and conquer. The basis lasts as long as the frame. */
weft_status wf_eigh_by_halves(weft_context *ctx, const weft_array *a, const weft_array *values,
                              bool with_basis, wf_eigenbasis *basis);

/* Makes some of a basis's rows, or a copy of some, into the columns of `vectors`. */
weft_status wf_eigenvectors(weft_context *ctx, const wf_eigenbasis *basis, weft_array rows,
                            const weft_array *vectors);

typedef enum { WF_NO_VECTORS, WF_SOME_VECTORS, WF_ALL_VECTORS } wf_wanted_vectors;

/* The first part of wf_eigh. */
weft_status wf_eigenvalues(weft_context *ctx, const weft_array *a, const weft_array *values,
                           const weft_array *scale, wf_wanted_vectors wanted, wf_eigenbasis *basis);

/* Decompositions of a matrix that they leave as it is; `vectors`, `u` and `vh` may be absent.
 * `scale` gets a scalar for each matrix that is NaN unless all its elements are finite. */
weft_status wf_eigh(weft_context *ctx, const weft_array *a, const weft_array *values,
                    const weft_array *vectors, const weft_array *scale);
weft_status wf_svd(weft_context *ctx, const weft_array *a, const weft_array *u, const weft_array *s,
                   const weft_array *vh, const weft_array *scale);

#endif
