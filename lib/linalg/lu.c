/* LU with partial pivoting, by Toledo's recursion (1997). A panel's exchanges are made in whole
 * rows at once, so none is pending between blocks.
 *
 * On a device the time of a few large matrices goes on launches, of which halving takes many. So
 * there the columns go from left to right: in blocks, and within those a panel at a time. */
#include "lib/linalg/factor.h"
#include "lib/linalg/gemm.h"
#include "lib/scan/reduce.h"

enum { WIDEST_PANEL = 32, BLOCK = 512, MOST_BLOCKS = 16, MOST_ROWS_IN_ALL = 1 << 15 };

static weft_status exchange(weft_context *ctx, const weft_array *a, weft_array pivots,
                            int64_t first, int64_t skipped, bool backwards)
{
    if (wf_size(a) == 0 || wf_columns_of(a) == skipped)
        return WEFT_OK;
    return wf_dispatch_swap_rows(ctx,
                                 &(swap_rows_problem){*a, pivots, first, skipped, backwards, 0});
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

/* Takes the factored columns [left, middle) and their rows of U out of the rest, up to `right`. */
static weft_status update(weft_context *ctx, const weft_array *a, int64_t left, int64_t middle,
                          int64_t right)
{
    return wf_subtract(ctx, wf_block_of(a, middle, wf_rows_of(a), left, middle),
                       wf_block_of(a, left, middle, middle, right),
                       wf_block_of(a, middle, wf_rows_of(a), middle, right));
}

/* Brings columns [middle, right) up to date with the factored columns [left, middle). */
static weft_status eliminate(weft_context *ctx, const weft_array *a, int64_t left, int64_t middle,
                             int64_t right)
{
    TRY(wf_solve_triangle(ctx, wf_block_of(a, left, middle, left, middle), WF_UNIT_LOWER_BAND,
                          wf_block_of(a, left, middle, middle, right)));
    return update(ctx, a, left, middle, right);
}

static lu_panel_problem panel_of(const weft_array *a, const weft_array *pivots, int64_t left,
                                 int64_t right)
{
    return (lu_panel_problem){wf_block_of(a, left, wf_rows_of(a), left, right),
                              wf_some_rows(pivots, left, right), .first = left};
}

/* The width of the panels in which a block goes from left to right; 0 if it is to be halved. */
static int64_t panel_width(weft_context *ctx, const weft_array *a, const weft_array *pivots,
                           int64_t left, int64_t right)
{
    if (wf_on_cpu(ctx) || a->shape[0] * (wf_rows_of(a) - left) > MOST_ROWS_IN_ALL)
        return 0;
    for (int64_t width = WIDEST_PANEL; width >= WIDEST_PANEL / 2 && width < right - left;
         width /= 2) {
        lu_panel_problem panel = panel_of(a, pivots, left, left + width);
        if (wf_accepts_lu_panel(ctx, &panel))
            return width;
    }
    return 0;
}

static weft_status factor(weft_context *ctx, const weft_array *a, const weft_array *pivots,
                          int64_t left, int64_t right);

/* Factors some columns as a matrix of their own, and then makes all their exchanges in the others
 * at once. That pays where the rows are very long. */
static weft_status factor_apart(weft_context *ctx, const weft_array *a, const weft_array *pivots,
                                int64_t left, int64_t right)
{
    lu_panel_problem block = panel_of(a, pivots, left, right);
    TRY(factor(ctx, &block.a, &block.pivots, 0, right - left));
    TRY(WF_APPLY(ctx, WF_AXPBY, .x = weft_int(left), .y = block.pivots, .p = weft_int(1),
                 .q = weft_int(1)));
    return exchange(ctx, a, block.pivots, left, right - left, false);
}

static weft_status factor(weft_context *ctx, const weft_array *a, const weft_array *pivots,
                          int64_t left, int64_t right)
{
    lu_panel_problem panel = panel_of(a, pivots, left, right);
    if (wf_accepts_lu_panel(ctx, &panel)) {
        TRY(wf_dispatch_lu_panel(ctx, &panel));
        return exchange(ctx, a, panel.pivots, left, right - left, false);
    }
    if (right - left == 1)
        return WF_CALL(ctx, factor_column(ctx, a, &panel));
    int64_t width = panel_width(ctx, a, pivots, left, right);
    int64_t middle = left + wf_half(right - left);
    /* Emulated products gain only where their sums are long. */
    bool emulates = ctx->settings.precision == WEFT_PRECISION_EMULATED;
    if (width > 0 && right - left <= BLOCK && wf_columns_of(a) > (int64_t)MOST_BLOCKS * BLOCK)
        return factor_apart(ctx, a, pivots, left, right);
    if (width > 0 && right - left <= BLOCK) {
        panel = panel_of(a, pivots, left, middle = left + width);
        TRY(wf_dispatch_lu_panel(ctx, &panel));
        TRY(wf_dispatch_swap_rows(
            ctx, &(swap_rows_problem){*a, panel.pivots, left, width, .solved = right - middle}));
        TRY(update(ctx, a, left, middle, right));
    } else {
        if (width > 0 && right - left <= (int64_t)(emulates ? 4 : MOST_BLOCKS) * BLOCK)
            middle = left + BLOCK;
        TRY(factor(ctx, a, pivots, left, middle));
        TRY(eliminate(ctx, a, left, middle, right));
    }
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
