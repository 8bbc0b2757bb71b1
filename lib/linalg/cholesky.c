/* Cholesky's factorization, recursively on the columns of a trapezoid. */
#include "lib/linalg/factor.h"
#include "lib/linalg/gemm.h"
#include "lib/linalg/range.h"

static weft_status factor(weft_context *ctx, const weft_array *a)
{
    int64_t rows = wf_rows_of(a);
    int64_t columns = wf_columns_of(a);
    if (columns == 0)
        return WEFT_OK;
    cholesky_panel_problem whole = {*a};
    if (wf_accepts_cholesky_panel(ctx, &whole))
        return wf_dispatch_cholesky_panel(ctx, &whole);
    cholesky_panel_problem top = {wf_some_rows(a, 0, columns)};
    if (columns == 1 || wf_accepts_cholesky_panel(ctx, &top)) {
        TRY(wf_dispatch_cholesky_panel(ctx, &top));
        /* x l' = b, transposed. */
        return wf_solve_triangle(ctx, weft_conj(top.a), WF_LOWER_BAND,
                                 weft_transpose(wf_some_rows(a, columns, rows)));
    }
    int64_t half = wf_half(columns);
    weft_array left = wf_some_columns(a, 0, half);
    weft_array beside = wf_some_rows(&left, half, columns);
    weft_array rest = wf_block_of(a, half, rows, half, columns);
    TRY(factor(ctx, &left));
    TRY(wf_update(ctx, weft_int(-1), wf_some_rows(&left, half, rows), wf_adjoint(&beside),
                  weft_int(1), rest, WF_LOWER));
    return factor(ctx, &rest);
}

/* D a D has the factor D L. */
weft_status wf_factor_cholesky(weft_context *ctx, const weft_array *a)
{
    weft_array d;
    TRY(wf_balance_diagonal(ctx, a, &d));
    TRY(factor(ctx, a));
    return wf_restore_columns(ctx, weft_transpose(*a), &d, WF_UPPER);
}

weft_status wf_solve_cholesky(weft_context *ctx, const weft_array *l, const weft_array *b)
{
    TRY(wf_solve_triangle(ctx, *l, WF_LOWER_BAND, *b));
    return wf_solve_triangle(ctx, wf_adjoint(l), WF_UPPER_BAND, *b);
}
