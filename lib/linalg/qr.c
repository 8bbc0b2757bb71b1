/* Householder QR, and products with its Q. */
#include "lib/linalg/factor.h"
#include "lib/linalg/gemm.h"
#include "lib/scan/reduce.h"

/* Reflectors that are applied as one block. More waste work, and fewer slow gemm down. */
static int64_t block_width(const weft_context *ctx)
{
    return ctx->device.is_gpu ? 256 : 64;
}

/* w = v' c. Pieces are long enough for their partial sums to take half the room of c. */
static weft_status project(weft_context *ctx, weft_array v, weft_array c, wf_summation sums,
                           weft_array w)
{
    int64_t rows = wf_rows_of(&v), piece = wf_max(64, 2 * wf_columns_of(&v));
    int64_t whole = rows / piece;
    if (sums == WF_PLAIN_SUMS || rows <= piece)
        return wf_product(ctx, wf_adjoint(&v), c, w);
    weft_array partials;
    TRY(wf_scratch(ctx, w.dtype, WEFT_SHAPE(w.shape[0], whole, w.shape[1], w.shape[2]), &partials));
    weft_array vs = wf_repeated(wf_some_rows(&v, 0, piece), whole, piece * v.strides[1]);
    weft_array cs = wf_repeated(wf_some_rows(&c, 0, piece), whole, piece * c.strides[1]);
    TRY(wf_product(ctx, wf_adjoint(&vs), cs, partials));
    TRY(wf_reduce(ctx, WEFT_OP_SUM, partials, 1U << 1, w));
    weft_array rest = wf_some_rows(&v, whole * piece, rows);
    return wf_update(ctx, weft_int(1), wf_adjoint(&rest), wf_some_rows(&c, whole * piece, rows),
                     weft_int(1), w, WF_WHOLE);
}

/* c = H c or H' c, where H is the product of a panel's reflectors V with factors D.
 *
 * H = I - V inverse(I + D U) D V', with U the strict upper triangle of V'V (Puglisi, 1992). So the
 * triangle T of the compact WY form is never made, and a factor of 0 needs no care. */
static weft_status reflect(weft_context *ctx, weft_array panel, weft_array tau, bool adjoint,
                           wf_summation sums, weft_array c)
{
    int64_t width = wf_columns_of(&panel);
    if (wf_size(&c) == 0)
        return WEFT_OK;
    weft_array v, products;
    TRY(wf_scratch_stack(ctx, &c, c.dtype, wf_rows_of(&panel), width, &v));
    TRY(wf_scratch_stack(ctx, &c, c.dtype, width, width + wf_columns_of(&c), &products));
    weft_array gram = wf_some_columns(&products, 0, width);
    weft_array w = wf_some_columns(&products, width, wf_columns_of(&products));
    TRY(wf_expand(ctx, panel, WF_UNIT_LOWER_BAND, v));
    TRY(project(ctx, v, v, sums, gram));
    TRY(project(ctx, v, c, sums, w));
    TRY(WF_APPLY(ctx, WF_AXPBY, .y = products, .p = weft_int(0),
                 .q = adjoint ? weft_conj(tau) : tau));
    TRY(wf_solve_triangle(ctx, gram, adjoint ? WF_UNIT_LOWER_BAND : WF_UNIT_UPPER_BAND, w));
    return wf_subtract(ctx, v, w, c);
}

/* For a column too tall for any panel kernel: several passes, none of which waits on another group.
 */
static weft_status factor_column(weft_context *ctx, const weft_array *a, const weft_array *tau)
{
    weft_array head = wf_some_rows(a, 0, 1);
    weft_array tail = wf_some_rows(a, 1, wf_rows_of(a));
    weft_array norm, scale;
    /* A subnormal norm has too few digits for a unitary reflector. */
    TRY(wf_scratch_stack(ctx, a, a->dtype, 1, 1, &scale));
    TRY(wf_divide_by_norm(ctx, a, 1, &scale));
    TRY(wf_scratch_stack(ctx, a, a->dtype, 1, 1, &norm));
    TRY(wf_reduce(ctx, WF_OP_NORM, tail, 1U << 1, weft_index(norm, 1, 0)));
    TRY(WF_APPLY(ctx, WF_REFLECTOR_TAIL, .x = tail, .y = tail, .p = head, .q = norm));
    TRY(WF_APPLY(ctx, WF_REFLECTOR_TAU, .y = *tau, .p = head, .q = norm));
    TRY(WF_APPLY(ctx, WF_REFLECTOR_HEAD, .y = head, .p = head, .q = norm));
    return WF_APPLY(ctx, WF_AXPBY, .y = head, .p = weft_int(0), .q = scale);
}

weft_status wf_factor_qr_frugally(weft_context *ctx, const weft_array *a, const weft_array *tau,
                                  wf_summation sums)
{
    int64_t rows = wf_rows_of(a);
    int64_t columns = wf_columns_of(a);
    int64_t count = wf_min(rows, columns);
    if (count == 0)
        return WEFT_OK;
    qr_panel_problem whole = {*a, *tau, .by_pieces = sums == WF_SUMS_BY_PIECES};
    if (columns <= rows && wf_accepts_qr_panel(ctx, &whole))
        return wf_dispatch_qr_panel(ctx, &whole);
    if (columns == 1)
        return WF_CALL(ctx, factor_column(ctx, a, tau));

    int64_t width = wf_min(wf_half(columns), block_width(ctx));
    for (int64_t left = 0; left < count; left += width) {
        int64_t right = wf_min(left + width, count);
        weft_array panel = wf_block_of(a, left, rows, left, right);
        weft_array factors = wf_some_rows(tau, left, right);
        TRY(wf_factor_qr_frugally(ctx, &panel, &factors, sums));
        TRY(WF_CALL(ctx, reflect(ctx, panel, factors, true, sums,
                                 wf_block_of(a, left, rows, right, columns))));
    }
    return WEFT_OK;
}

weft_status wf_factor_qr(weft_context *ctx, const weft_array *a, const weft_array *tau,
                         wf_summation sums)
{
    int64_t count = wf_rows_of(tau), columns = wf_columns_of(a);
    qr_panel_problem whole = {wf_some_columns(a, 0, count), *tau, sums == WF_SUMS_BY_PIECES, true};
    reflect_problem rest = {whole.a, *tau, wf_some_columns(a, count, columns), .adjoint = true};
    if (count == 0 || !wf_accepts_qr_panel(ctx, &whole) ||
        (columns > count && !wf_accepts_reflect(ctx, &rest)))
        return wf_factor_qr_frugally(ctx, a, tau, sums);
    TRY(wf_dispatch_qr_panel(ctx, &whole));
    return columns > count ? wf_dispatch_reflect(ctx, &rest) : WEFT_OK;
}

/* `from_identity`: the columns of b left of a block are still zero in the rows that it changes. */
static weft_status apply_blocks(weft_context *ctx, const weft_array *qr, const weft_array *tau,
                                bool adjoint, bool from_identity, wf_summation sums,
                                const weft_array *b)
{
    int64_t rows = wf_rows_of(qr);
    int64_t width = block_width(ctx);
    int64_t blocks = wf_divide_up(wf_rows_of(tau), width);
    for (int64_t i = 0; i < blocks; i++) {
        int64_t left = width * (adjoint ? i : blocks - 1 - i);
        int64_t right = wf_min(left + width, wf_rows_of(tau));
        weft_array changed = wf_block_of(b, left, rows, from_identity ? left : 0, wf_columns_of(b));
        TRY(WF_CALL(ctx, reflect(ctx, wf_block_of(qr, left, rows, left, right),
                                 wf_some_rows(tau, left, right), adjoint, sums, changed)));
    }
    return WEFT_OK;
}

weft_status wf_apply_q(weft_context *ctx, const weft_array *qr, const weft_array *tau, bool adjoint,
                       wf_summation sums, const weft_array *b)
{
    reflect_problem whole = {wf_some_columns(qr, 0, wf_rows_of(tau)), *tau, *b, .adjoint = adjoint};
    if (sums == WF_PLAIN_SUMS && wf_accepts_reflect(ctx, &whole))
        return wf_dispatch_reflect(ctx, &whole);
    return apply_blocks(ctx, qr, tau, adjoint, false, sums, b);
}

weft_status wf_form_q(weft_context *ctx, const weft_array *qr, const weft_array *tau,
                      const weft_array *q)
{
    reflect_problem whole = {wf_some_columns(qr, 0, wf_rows_of(tau)), *tau, *q, .forms_q = true};
    if (wf_accepts_reflect(ctx, &whole))
        return wf_dispatch_reflect(ctx, &whole);
    TRY(wf_set_identity(ctx, q));
    return apply_blocks(ctx, qr, tau, false, true, WF_PLAIN_SUMS, q);
}
