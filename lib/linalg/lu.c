/* LU with partial pivoting, by Toledo's recursion (1997). A panel's exchanges are made in whole
 * rows at once, so none is ever pending. */
#include "lib/linalg/factor.h"
#include "lib/linalg/gemm.h"
#include "lib/scan/reduce.h"

static weft_status exchange(weft_context *ctx, const weft_array *a, weft_array pivots,
                            int64_t first, int64_t skipped, bool backwards)
{
    if (wf_size(a) == 0 || wf_columns_of(a) == skipped)
        return WEFT_OK;
    return wf_dispatch_swap_rows(ctx, &(swap_rows_problem){*a, pivots, first, skipped, backwards});
}

/* For a column too tall for any panel kernel: several passes, none of which waits on another group.
 */
static weft_status factor_column(weft_context *ctx, const weft_array *a, const lu_panel_problem *p)
{
    weft_array below = wf_some_rows(&p->a, 1, wf_rows_of(&p->a));
    TRY(wf_reduce(ctx, WF_OP_ABS_ARGMAX, p->a, 1U << 1, weft_index(p->pivots, 1, 0)));
    TRY(WF_APPLY(ctx, WF_AXPBY, .x = weft_int(p->first), .y = p->pivots, .p = weft_int(1),
                 .q = weft_int(1)));
    TRY(exchange(ctx, a, p->pivots, p->first, 0, false));
    return WF_APPLY(ctx, WF_QUOTIENT, .x = below, .y = below, .p = wf_some_rows(&p->a, 0, 1));
}

/* Brings columns [middle, right) up to date with the factored columns [left, middle). */
static weft_status eliminate(weft_context *ctx, const weft_array *a, int64_t left, int64_t middle,
                             int64_t right)
{
    weft_array u = wf_block_of(a, left, middle, middle, right);
    TRY(wf_solve_triangle(ctx, wf_block_of(a, left, middle, left, middle), WF_UNIT_LOWER_BAND, u));
    return wf_subtract(ctx, wf_block_of(a, middle, wf_rows_of(a), left, middle), u,
                       wf_block_of(a, middle, wf_rows_of(a), middle, right));
}

static weft_status factor(weft_context *ctx, const weft_array *a, const weft_array *pivots,
                          int64_t left, int64_t right)
{
    lu_panel_problem panel = {wf_block_of(a, left, wf_rows_of(a), left, right),
                              wf_some_rows(pivots, left, right), .first = left};
    if (wf_accepts_lu_panel(ctx, &panel)) {
        TRY(wf_dispatch_lu_panel(ctx, &panel));
        return exchange(ctx, a, panel.pivots, left, right - left, false);
    }
    if (right - left == 1)
        return WF_CALL(ctx, factor_column(ctx, a, &panel));
    int64_t middle = left + wf_half(right - left);
    TRY(factor(ctx, a, pivots, left, middle));
    TRY(eliminate(ctx, a, left, middle, right));
    return factor(ctx, a, pivots, middle, right);
}

weft_status wf_factor_lu(weft_context *ctx, const weft_array *a, const weft_array *pivots)
{
    if (wf_size(a) == 0)
        return WEFT_OK;
    TRY(factor(ctx, a, pivots, 0, wf_rows_of(pivots)));
    return eliminate(ctx, a, 0, wf_rows_of(pivots), wf_columns_of(a));
}

weft_status wf_solve_lu(weft_context *ctx, const weft_array *lu, const weft_array *pivots,
                        bool adjoint, const weft_array *b)
{
    if (!adjoint) {
        TRY(exchange(ctx, b, *pivots, 0, 0, false));
        TRY(wf_solve_triangle(ctx, *lu, WF_UNIT_LOWER_BAND, *b));
        return wf_solve_triangle(ctx, *lu, WF_UPPER_BAND, *b);
    }
    TRY(wf_solve_triangle(ctx, wf_adjoint(lu), WF_LOWER_BAND, *b));
    TRY(wf_solve_triangle(ctx, wf_adjoint(lu), WF_UNIT_UPPER_BAND, *b));
    return exchange(ctx, b, *pivots, 0, 0, true);
}
