/* Keeping intermediates in range, by exact scalings with powers of two.
 *
 * Each factor is chosen on the device, so nothing waits. It is 1, and changes no bit, unless the
 * data lie near an end of the range. */
#ifndef WF_LINALG_RANGE_H
#define WF_LINALG_RANGE_H

#include "lib/linalg/stack.h"

/* ---- Factorizations and solves */

/* dst = diag(factors) src, with rows of sizes at which Gaussian elimination is safe. `factors`
 * becomes a real temporary, here and below. src may be dst. */
weft_status wf_balance_rows(weft_context *ctx, const weft_array *src, const weft_array *dst,
                            weft_array *factors);

/* dst = diag(weights) src diag(factors), with no column near an end of the range. The real
 * `weights` may be NULL. */
weft_status wf_balance_columns(weft_context *ctx, const weft_array *src, const weft_array *weights,
                               const weft_array *dst, weft_array *factors);

/* The same, but into the middle of the range, where the quotient of two columns is safe too. That
 * is for solutions which are rotated, as their norm may overflow where no element does. */
weft_status wf_center_columns(weft_context *ctx, const weft_array *src, const weft_array *weights,
                              const weft_array *dst, weft_array *factors);

/* a = diag(factors) a diag(factors), which lifts the smallest diagonal elements. */
weft_status wf_balance_diagonal(weft_context *ctx, const weft_array *a, weft_array *factors);

/* The first half of that, for rows whose diagonal elements are given apart: a = diag(factors) a. */
weft_status wf_balance_by_diagonal(weft_context *ctx, const weft_array *a, weft_array diagonal,
                                   weft_array *factors);

/* Multiplies each matrix of a stack without gaps by one factor, which brings its largest element
 * away from the ends of the range; and divides another stack, or its upper triangles, by those. */
weft_status wf_balance_whole(weft_context *ctx, const weft_array *a, weft_array *factor);
weft_status wf_restore_whole(weft_context *ctx, weft_array a, const weft_array *factor,
                             wf_triangle triangle);

/* a = diag(factors) a */
weft_status wf_scale_rows(weft_context *ctx, weft_array a, const weft_array *factors);

/* a = a inverse(diag(factors)), in all of a or in its upper triangle. */
weft_status wf_restore_columns(weft_context *ctx, weft_array a, const weft_array *factors,
                               wf_triangle triangle);

/* ---- Alpha, which scales first. It has been staged in the operand's dtype. */

/* Whether alpha is known to be so near 1 that it can be applied to a finished sum. */
bool wf_alpha_is_mild(const weft_context *ctx, const weft_array *alpha);

/* Splits a power of two off alpha, for the operand to take: as much as there is, but no more than
 * brings its norm down to `low` or up to `high`. Alpha becomes the rest. */
weft_status wf_split_alpha(weft_context *ctx, weft_array *alpha, const weft_array *operand,
                           double low, double high, weft_array *power);

/* Replaces one operand of a product by a copy that has taken its part of alpha. The terms of the
 * sums then leave the range only where they would with all of alpha. */
weft_status wf_scale_operand(weft_context *ctx, weft_array *alpha, weft_array *operand);

#endif
