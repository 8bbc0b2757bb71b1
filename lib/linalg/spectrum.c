/* Eigenvalues and singular values. */
#include <math.h>

#include "lib/linalg/factor.h"
#include "lib/linalg/gemm.h"
#include "lib/linalg/jacobi.h"
#include "lib/scan/reduce.h"

/* Brings each matrix's norm near 1, by two factors, as the norm of a finite matrix may overflow.
 * One that is not finite becomes all NaN, which no rotation is chosen for, and so does its `scale`.
 */
static weft_status normalise(weft_context *ctx, const weft_array *a, weft_array *coarse,
                             const weft_array *scale)
{
    TRY(wf_scratch_stack(ctx, a, scale->dtype, 1, 1, coarse));
    TRY(wf_divide_by_norm(ctx, a, 0x1p64, coarse));
    return wf_divide_by_norm(ctx, a, NAN, scale);
}

static weft_status scale_back(weft_context *ctx, const weft_array *values, const weft_array *coarse,
                              const weft_array *scale)
{
    TRY(WF_APPLY(ctx, WF_AXPBY, .y = *values, .p = weft_int(0), .q = *scale));
    return WF_APPLY(ctx, WF_AXPBY, .y = *values, .p = weft_int(0), .q = *coarse);
}

/* Sorts, and makes the rows of `order.src` the columns of `dst`, conjugated, unless that is absent.
 */
static weft_status sort_into_columns(weft_context *ctx, order_problem order, const weft_array *dst)
{
    if (wf_present(dst))
        TRY(wf_scratch_stack(ctx, dst, dst->dtype, wf_columns_of(dst), wf_rows_of(dst),
                             &order.dst));
    TRY(wf_dispatch_order(ctx, &order));
    return wf_present(dst) ? weft_copy(ctx, wf_adjoint(&order.dst), *dst) : WEFT_OK;
}

/* `padded` holds the matrix, and a row and a column of zeros if that makes its order even. */
static weft_status eigh_at_once(weft_context *ctx, const weft_array *padded,
                                const weft_array *values, bool with_basis, wf_eigenbasis *basis)
{
    int64_t n = wf_rows_of(values), even = wf_rows_of(padded);
    order_problem order = {.sorted = *values, .skip = n, .skipped = even - n};
    TRY(wf_scratch_stack(ctx, padded, values->dtype, even, 1, &order.keys));
    TRY(wf_scratch_stack(ctx, padded, padded->dtype, even, even, &order.src));
    TRY(wf_diagonalise(ctx, padded, 1 / sqrt((double)n), &order.keys, &order.src));
    if (with_basis)
        TRY(wf_scratch_stack(ctx, padded, padded->dtype, n, n, &order.dst));
    basis->rows = order.dst;
    return wf_dispatch_order(ctx, &order);
}

static weft_status eigh_by_row(weft_context *ctx, const weft_array *a, const weft_array *values,
                               bool with_basis, wf_eigenbasis *basis)
{
    eigh_problem p = {*a, .with_vectors = with_basis};
    TRY(wf_scratch_stack(ctx, a, values->dtype, wf_rows_of(a), 1, &p.values));
    TRY(wf_dispatch_eigh(ctx, &p));
    basis->rows = with_basis ? *a : WF_ABSENT;
    return weft_copy(ctx, p.values, *values);
}

weft_status wf_eigenvalues(weft_context *ctx, const weft_array *a, const weft_array *values,
                           const weft_array *scale, wf_wanted_vectors wanted, wf_eigenbasis *basis)
{
    enum { ALL_COST_LESS = 128 }; /* up to this order, by a row that can only give all */
    bool with_basis = wanted != WF_NO_VECTORS;
    *basis = (wf_eigenbasis){0};
    int64_t n = wf_rows_of(a);
    if (n == 0)
        return weft_copy(ctx, weft_int(1), *scale);
    bool has_row = (wanted != WF_SOME_VECTORS || n <= ALL_COST_LESS) &&
                   wf_accepts_eigh(ctx, &(eigh_problem){.a = *a});
    /* On a GPU the reduction to tridiagonal form soon repays its launches. */
    int64_t largest = !ctx->device.is_gpu ? INT64_MAX : with_basis ? 32 : 16;
    bool small = !has_row && n <= wf_min(wf_jacobi_limit(ctx, a->dtype), largest);
    int64_t order = n + (small ? n % 2 : 0);
    weft_array padded, coarse;
    TRY(wf_scratch_stack(ctx, a, a->dtype, order, order, &padded));
    if (order > n)
        TRY(weft_copy(ctx, weft_int(0), padded));
    weft_array matrix = wf_block_of(&padded, 0, n, 0, n);
    TRY(wf_expand(ctx, *a, WF_HERMITIAN_BAND, matrix));
    TRY(normalise(ctx, &matrix, &coarse, scale));
    TRY((has_row ? eigh_by_row
         : small ? eigh_at_once
                 : wf_eigh_by_halves)(ctx, &padded, values, with_basis, basis));
    return scale_back(ctx, values, &coarse, scale);
}

weft_status wf_eigh(weft_context *ctx, const weft_array *a, const weft_array *values,
                    const weft_array *vectors, const weft_array *scale)
{
    small_spectrum_problem whole = {*a, *values, *vectors, .scale = *scale};
    if (wf_size(a) > 0 && wf_accepts_small_spectrum(ctx, &whole))
        return wf_dispatch_small_spectrum(ctx, &whole);
    wf_eigenbasis basis;
    TRY(wf_eigenvalues(ctx, a, values, scale, wf_present(vectors) ? WF_ALL_VECTORS : WF_NO_VECTORS,
                       &basis));
    if (!wf_present(&basis.rows))
        return WEFT_OK;
    return wf_eigenvectors(ctx, &basis, wf_some_rows(&basis.rows, 0, wf_rows_of(a)), vectors);
}

/* The columns of `scaled` are orthogonal and sorted by length. The Q of their QR is the same
 * columns made unit, but for signs, and stays orthonormal where they are zero or only rounding
 * errors. */
static weft_status make_unit(weft_context *ctx, const weft_array *scaled, const weft_array *v)
{
    weft_array tau;
    TRY(wf_scratch_stack(ctx, v, v->dtype, wf_columns_of(v), 1, &tau));
    TRY(wf_factor_qr(ctx, scaled, &tau, WF_PLAIN_SUMS));
    TRY(wf_form_q(ctx, scaled, &tau, v));
    return WF_APPLY(ctx, WF_SIGNED, .x = *v, .y = *v, .p = weft_transpose(wf_diagonal_of(scaled)));
}

/* Starts the rotations from the eigenvectors of r r'. Those are only as good as the squares of the
 * singular values allow, but leave one or two sweeps to do where a dozen would be needed. */
static weft_status start_from_squares(weft_context *ctx, const weft_array *qr, const wf_jacobi *j)
{
    weft_array r = wf_some_rows(&j->rows[1], 0, j->n);
    weft_array squares, values, scale;
    TRY(wf_scratch_stack(ctx, &r, r.dtype, j->n, j->n, &squares));
    TRY(wf_scratch_stack(ctx, &r, wf_real_dtype(r.dtype), j->n, 1, &values));
    TRY(wf_scratch_stack(ctx, &r, values.dtype, 1, 1, &scale));
    TRY(wf_expand(ctx, wf_some_rows(qr, 0, j->n), WF_UPPER_BAND, r));
    TRY(wf_update(ctx, weft_int(1), r, wf_adjoint(&r), weft_int(0), squares, WF_LOWER));
    weft_array vectors = squares; /* in its place */
    TRY(wf_eigh(ctx, &squares, &values, &vectors, &scale));
    TRY(wf_product(ctx, wf_adjoint(&vectors), r, wf_some_rows(&j->rows[0], 0, j->n)));
    if (!wf_present(&j->z[0]))
        return WEFT_OK;
    return weft_copy(ctx, wf_adjoint(&vectors), wf_some_rows(&j->z[0], 0, j->n));
}

/* A matrix that is much taller than wide is first made a triangle, by Weft's own careful sums. */
static weft_status svd_by_row(weft_context *ctx, const weft_array *a, const weft_array *u,
                              const weft_array *s, const weft_array *v, const weft_array *scale)
{
    int64_t n = wf_columns_of(a);
    bool is_tall = wf_careful_sums(a) == WF_SUMS_BY_PIECES;
    weft_array qr, tau, coarse;
    TRY(wf_clone(ctx, a, &qr));
    TRY(normalise(ctx, &qr, &coarse, scale));
    svd_problem p = {qr, .u = WF_ABSENT};
    if (is_tall) {
        TRY(wf_scratch_stack(ctx, a, a->dtype, n, 1, &tau));
        TRY(wf_scratch_stack(ctx, a, a->dtype, n, n, &p.a));
        TRY(wf_factor_qr(ctx, &qr, &tau, WF_SUMS_BY_PIECES));
        TRY(wf_expand(ctx, wf_some_rows(&qr, 0, n), WF_UPPER_BAND, p.a));
    }
    int64_t rows = wf_rows_of(&p.a), columns = wf_present(u) && wf_columns_of(u) > n ? rows : n;
    TRY(wf_scratch_stack(ctx, a, s->dtype, n, 1, &p.s));
    if (wf_present(u) || wf_present(v)) {
        TRY(wf_scratch_stack(ctx, a, a->dtype, rows, columns, &p.u));
        TRY(wf_scratch_stack(ctx, a, a->dtype, n, n, &p.vh));
    }
    TRY(wf_dispatch_svd(ctx, &p));
    if (wf_present(u)) {
        columns = wf_min(columns, wf_columns_of(u));
        TRY(is_tall ? wf_set_identity(ctx, u) : WEFT_OK);
        TRY(weft_copy(ctx, wf_some_columns(&p.u, 0, columns), wf_block_of(u, 0, rows, 0, columns)));
        TRY(is_tall ? wf_apply_q(ctx, &qr, &tau, false, WF_SUMS_BY_PIECES, u) : WEFT_OK);
    }
    TRY(wf_present(v) ? weft_copy(ctx, wf_adjoint(&p.vh), *v) : WEFT_OK);
    TRY(weft_copy(ctx, p.s, *s));
    return scale_back(ctx, s, &coarse, scale);
}

/* a = Q R, and Z R = S V' by one-sided rotations of the rows of R. So a = (Q Z') S V'. */
static weft_status svd_of_tall(weft_context *ctx, const weft_array *a, const weft_array *u,
                               const weft_array *s, const weft_array *v, const weft_array *scale)
{
    int64_t n = wf_columns_of(a);
    wf_jacobi j;
    weft_array qr, tau, coarse;
    TRY(wf_clone(ctx, a, &qr));
    TRY(wf_scratch_stack(ctx, a, a->dtype, n, 1, &tau));
    TRY(normalise(ctx, &qr, &coarse, scale));
    TRY(wf_factor_qr(ctx, &qr, &tau, wf_careful_sums(a)));
    TRY(wf_jacobi_begin(ctx, a, n, wf_present(u), &j));
    TRY(WF_CALL(ctx, start_from_squares(ctx, &qr, &j)));
    TRY(wf_orthogonalise(ctx, &j));

    order_problem order = {.sorted = *s,
                           .src = j.z[0],
                           .skip = j.padding,
                           .skipped = j.padded - n,
                           .descending = true};
    TRY(wf_scratch_stack(ctx, a, s->dtype, j.padded, 1, &order.keys));
    TRY(wf_reduce(ctx, WF_OP_NORM, j.rows[0], 1U << 2, weft_index(order.keys, 2, 0)));
    weft_array top = WF_ABSENT;
    if (wf_present(u)) {
        TRY(wf_set_identity(ctx, u));
        top = wf_block_of(u, 0, n, 0, n);
    }
    TRY(WF_CALL(ctx, sort_into_columns(ctx, order, &top)));
    if (wf_present(u))
        TRY(wf_apply_q(ctx, &qr, &tau, false, wf_careful_sums(a), u));
    if (wf_present(v)) {
        weft_array scaled = wf_some_rows(&qr, 0, n);
        order.src = j.rows[0];
        TRY(WF_CALL(ctx, sort_into_columns(ctx, order, &scaled)));
        TRY(make_unit(ctx, &scaled, v));
    }
    return scale_back(ctx, s, &coarse, scale);
}

static weft_array transposed_if_present(const weft_array *a)
{
    return wf_present(a) ? weft_transpose(*a) : WF_ABSENT;
}

weft_status wf_svd(weft_context *ctx, const weft_array *a, const weft_array *u, const weft_array *s,
                   const weft_array *vh, const weft_array *scale)
{
    if (wf_size(a) == 0) {
        TRY(wf_present(u) ? wf_set_identity(ctx, u) : WEFT_OK);
        TRY(wf_present(vh) ? wf_set_identity(ctx, vh) : WEFT_OK);
        return weft_copy(ctx, weft_int(1), *scale);
    }
    /* The transpose of a wide matrix is vh^T S u^T. Either way the right factor is made as its
     * conjugate, which is then turned in place. */
    bool wide = wf_rows_of(a) < wf_columns_of(a);
    weft_array tall = wide ? weft_transpose(*a) : *a;
    weft_array left = wide ? transposed_if_present(vh) : *u;
    weft_array right = wide ? *u : transposed_if_present(vh);
    /* What waits on a device is not recorded on the CPU either. */
    bool has_row = wf_mode_of(ctx) == WF_EXECUTES && wf_accepts_svd(ctx, &(svd_problem){.a = tall});
    small_spectrum_problem whole = {tall, *s, left, right, *scale, .is_svd = true};
    if (wf_mode_of(ctx) == WF_EXECUTES && wf_accepts_small_spectrum(ctx, &whole))
        TRY(wf_dispatch_small_spectrum(ctx, &whole));
    else
        TRY((has_row ? svd_by_row : svd_of_tall)(ctx, &tall, &left, s, &right, scale));
    return wf_present(&right) ? weft_copy(ctx, weft_conj(right), right) : WEFT_OK;
}
