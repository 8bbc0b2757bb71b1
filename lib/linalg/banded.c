/* LU and Cholesky of band matrices. */
#include "lib/linalg/banded.h"

#include "lib/linalg/solve.h"

/* From this many diagonals under the main one, the columns beside a panel are worth sharing out.
 * A narrower band's panels only keep each launch short. */
enum { WIDE = 32, NARROW_PANEL = 1 << 14 };

static int64_t panel_width(int64_t below)
{
    return below >= WIDE ? WIDE : NARROW_PANEL;
}

/* The square matrix that is meant, as a view that is valid only inside the band. */
static weft_array matrix_in(const weft_array *diagonals, int64_t below)
{
    weft_array a = *diagonals;
    wf_shift(&a, (wf_rows_of(&a) - 1 - below) * a.strides[1]);
    a.shape[1] = a.shape[2];
    a.strides[2] -= a.strides[1];
    return a;
}

static weft_array main_diagonal(const weft_array *diagonals, int64_t below)
{
    int64_t row = wf_rows_of(diagonals) - 1 - below;
    return weft_transpose(wf_some_rows(diagonals, row, row + 1));
}

weft_status wf_check_band(weft_context *ctx, const char *name, const weft_array *diagonals,
                          int64_t below, wf_band_kind kind)
{
    TRY(wf_check_input(ctx, name, diagonals));
    if (diagonals->rank < 2)
        return wf_refuse("%s is %s: it must have a row for each diagonal", name,
                         SHAPE_TEXT(diagonals));
    int64_t rows = diagonals->shape[diagonals->rank - 2];
    if (below < 0 || below >= (kind == WF_LU_BAND ? (rows + 1) / 2 : rows))
        return wf_refuse("%s is %s: it cannot hold the main diagonal and %" PRId64 " under it%s",
                         name, SHAPE_TEXT(diagonals), below,
                         kind == WF_LU_BAND ? ", and as many again for the fill" : "");
    if (kind == WF_TRIANGULAR_BAND && below != 0 && below != rows - 1)
        return wf_refuse("%s is %s: below must be %" PRId64
                         " for a lower triangle, or 0 for an upper one",
                         name, SHAPE_TEXT(diagonals), rows - 1);
    return WEFT_OK;
}

/* ---- Working copies */

/* The diagonals lie column after column. Margins of zeros make the matrix's rows a view too. */
typedef struct {
    weft_array diagonals, rows;
    int64_t below;
} band;

/* Puts `fill` diagonals of zeros on top, and zeros in the corners that the matrix does not reach.
 */
static weft_status load(weft_context *ctx, const weft_array *given, int64_t below, int64_t fill,
                        band *w)
{
    int64_t n = wf_columns_of(given), height = wf_rows_of(given) + fill;
    weft_array room;
    TRY(wf_scratch(ctx, given->dtype, WEFT_SHAPE(given->shape[0], n + height - 1, height), &room));
    TRY(weft_copy(ctx, weft_int(0), room));
    *w = (band){weft_transpose(wf_some_rows(&room, below, below + n)), wf_some_rows(&room, 0, n),
                below};
    wf_shift(&w->rows, height - 1);
    w->rows.strides[2] = height - 1;
    /* Upside down, the part of the array that the matrix reaches is itself a band. */
    weft_array src = weft_slice(*given, 1, -1, WEFT_END, -1);
    weft_array dst = weft_slice(wf_some_rows(&w->diagonals, fill, height), 1, -1, WEFT_END, -1);
    return wf_expand(ctx, src, (wf_band){below, n - 1 - below, WF_NO_MIRROR, false}, dst);
}

/* The transpose of a triangular band: the same elements, with the triangle on the other side. It
 * reaches into the margins. */
static weft_array transposed(const band *w)
{
    return weft_transpose(w->rows);
}

/* ---- LU */

static weft_status factor_lu(weft_context *ctx, const band *w, const weft_array *pivots)
{
    weft_array a = matrix_in(&w->diagonals, w->below);
    int64_t n = wf_rows_of(&a), below = w->below, above = wf_rows_of(&w->diagonals) - 1 - below;
    for (int64_t left = 0, right = 0; left < n; left = right) {
        right = wf_min(left + panel_width(below), n);
        int64_t reached = wf_min(above, n - right), beside = wf_min(above, right - left);
        TRY(WF_RUN_ROUTINE(ctx, band_lu, a.dtype, .stacks = {a, *pivots},
                           .integers = {below, above, left, right}, .parts = 1,
                           .length = wf_max(below * beside / 4, 1), .lines = 4 * (right - left)));
        TRY(WF_RUN_ROUTINE(ctx, band_eliminate, a.dtype,
                           .stacks = {wf_some_columns(&a, right, right + reached), a, *pivots},
                           .integers = {below, left, right, right - above}, .parts = reached,
                           .length = below, .lines = beside));
    }
    return WEFT_OK;
}

weft_status wf_solve_banded_lu(weft_context *ctx, const weft_array *lu, int64_t below,
                               const weft_array *pivots, bool adjoint, const weft_array *b)
{
    if (wf_size(b) == 0)
        return WEFT_OK;
    weft_array a = matrix_in(lu, below);
    int64_t n = wf_rows_of(b), sides = wf_columns_of(b), above = wf_rows_of(lu) - 1 - below;
    if (!adjoint) {
        TRY(WF_RUN_ROUTINE(ctx, band_eliminate, a.dtype, .stacks = {*b, a, *pivots},
                           .integers = {below, 0, n, -sides}, .parts = sides, .length = below,
                           .lines = n));
        return wf_solve_triangle(ctx, a, (wf_band){.above = above}, *b);
    }
    TRY(wf_solve_triangle(ctx, wf_adjoint(&a), (wf_band){.below = above}, *b));
    return WF_RUN_ROUTINE(ctx, band_eliminate_adjoint, a.dtype, .stacks = {*b, a, *pivots},
                          .integers = {below}, .parts = sides, .length = below, .lines = n);
}

static weft_status inspect(weft_context *ctx, const wf_stacks *s, wf_fault fault,
                           const weft_array *factor, int64_t below)
{
    return wf_inspect(ctx, s, fault, main_diagonal(factor, below), &s->at[WF_INFO]);
}

static weft_status lu_stacks(weft_context *ctx, const wf_stacks *s)
{
    const weft_array *ab = &s->at[0], *lu = &s->at[1];
    int64_t below = wf_setting_of(s), upper = wf_rows_of(ab);
    if (wf_rows_of(lu) != upper + below)
        return wf_refuse("lu's rows (%" PRId64 ") must be ab's and `below` more: %" PRId64,
                         wf_rows_of(lu), upper + below);
    /* Scaled columns have the same pivots and the same L. */
    band w;
    weft_array columns;
    TRY(load(ctx, ab, below, below, &w));
    TRY(wf_balance_columns(ctx, &w.diagonals, NULL, &w.diagonals, &columns));
    TRY(factor_lu(ctx, &w, &s->at[2]));
    TRY(wf_restore_columns(ctx, wf_some_rows(&w.diagonals, 0, upper), &columns, WF_WHOLE));
    TRY(weft_copy(ctx, w.diagonals, *lu));
    return inspect(ctx, s, WF_ZERO_PIVOT, lu, below);
}

static weft_status lu_solve_stacks(weft_context *ctx, const wf_stacks *s)
{
    int64_t below = wf_setting_of(s);
    TRY(wf_inspect(ctx, s, WF_BAD_PIVOT, s->at[1], &WF_ABSENT));
    TRY(inspect(ctx, s, WF_ZERO_PIVOT, &s->at[0], below));
    weft_array pivots = s->at[1], sides;
    TRY(wf_stage_input(ctx, &pivots, WEFT_I32, NULL, 0));
    TRY(wf_balance_columns(ctx, &s->at[2], NULL, &s->at[3], &sides));
    TRY(wf_solve_banded_lu(ctx, &s->at[0], below, &pivots, wf_options_of(s)->adjoint, &s->at[3]));
    return wf_restore_columns(ctx, s->at[3], &sides, WF_WHOLE);
}

static weft_status solve_by_lu(weft_context *ctx, const wf_stacks *s)
{
    int64_t below = wf_setting_of(s);
    band w;
    weft_array pivots, rows, sides;
    TRY(load(ctx, &s->at[0], below, below, &w));
    TRY(wf_scratch_stack(ctx, &w.rows, WEFT_I32, wf_rows_of(&w.rows), 1, &pivots));
    TRY(wf_balance_rows(ctx, &w.rows, &w.rows, &rows));
    TRY(factor_lu(ctx, &w, &pivots));
    TRY(inspect(ctx, s, WF_ZERO_PIVOT, &w.diagonals, below));
    TRY(wf_balance_columns(ctx, &s->at[1], &rows, &s->at[2], &sides));
    TRY(wf_solve_banded_lu(ctx, &w.diagonals, below, &pivots, false, &s->at[2]));
    return wf_restore_columns(ctx, s->at[2], &sides, WF_WHOLE);
}

/* ---- Cholesky */

/* The factor of the lower triangle, or the transposed factor of the upper one. As for a whole
 * matrix, D a D has the factor D L. */
static weft_status factor_cholesky(weft_context *ctx, const weft_array *ab, bool upper, band *w)
{
    int64_t n = wf_columns_of(ab), below = wf_rows_of(ab) - 1;
    TRY(load(ctx, ab, upper ? 0 : below, 0, w));
    if (upper) {
        weft_array lower = transposed(w);
        TRY(load(ctx, &lower, below, 0, w));
    }
    weft_array a = matrix_in(&w->diagonals, below), d;
    TRY(wf_balance_by_diagonal(ctx, &w->rows, main_diagonal(&w->diagonals, below), &d));
    TRY(wf_scale_rows(ctx, weft_transpose(w->diagonals), &d));
    for (int64_t left = 0, right = 0; left < n; left = right) {
        right = wf_min(left + panel_width(below), n);
        int64_t beside = wf_min(below, right - left);
        TRY(WF_RUN_ROUTINE(ctx, band_cholesky, a.dtype, .stacks = {a},
                           .integers = {below, left, right}, .parts = 1,
                           .length = wf_max(below * beside / 4, 1), .lines = 2 * (right - left)));
        TRY(WF_RUN_ROUTINE(ctx, band_cholesky_update, a.dtype, .stacks = {a},
                           .integers = {below, left, right}, .parts = wf_min(below, n - right),
                           .length = below, .lines = beside / 2));
    }
    TRY(wf_restore_columns(ctx, weft_transpose(w->rows), &d, WF_WHOLE));
    if (upper)
        *w = (band){transposed(w), WF_ABSENT, 0};
    return WEFT_OK;
}

weft_status wf_solve_banded_cholesky(weft_context *ctx, const weft_array *factor, int64_t below,
                                     const weft_array *b)
{
    if (wf_size(b) == 0)
        return WEFT_OK;
    int64_t width = wf_rows_of(factor) - 1;
    weft_array a = matrix_in(factor, below), l = below > 0 ? a : wf_adjoint(&a);
    TRY(wf_solve_triangle(ctx, l, (wf_band){.below = width}, *b));
    return wf_solve_triangle(ctx, wf_adjoint(&l), (wf_band){.above = width}, *b);
}

static weft_status cholesky_stacks(weft_context *ctx, const wf_stacks *s)
{
    band w;
    TRY(factor_cholesky(ctx, &s->at[0], wf_setting_of(s) == 0, &w));
    TRY(weft_copy(ctx, w.diagonals, s->at[1]));
    return inspect(ctx, s, WF_NOT_POSITIVE, &w.diagonals, w.below);
}

static weft_status solve_with_cholesky(weft_context *ctx, const wf_stacks *s,
                                       const weft_array *factor)
{
    weft_array sides;
    TRY(inspect(ctx, s, WF_NOT_POSITIVE, factor, wf_setting_of(s)));
    TRY(wf_balance_columns(ctx, &s->at[1], NULL, &s->at[2], &sides));
    TRY(wf_solve_banded_cholesky(ctx, factor, wf_setting_of(s), &s->at[2]));
    return wf_restore_columns(ctx, s->at[2], &sides, WF_WHOLE);
}

static weft_status cholesky_solve_stacks(weft_context *ctx, const wf_stacks *s)
{
    return solve_with_cholesky(ctx, s, &s->at[0]);
}

static weft_status solve_by_cholesky(weft_context *ctx, const wf_stacks *s)
{
    band w;
    TRY(factor_cholesky(ctx, &s->at[0], wf_setting_of(s) == 0, &w));
    return solve_with_cholesky(ctx, s, &w.diagonals);
}

/* ---- The calls */

static weft_status run(weft_context *ctx, wf_part *parts, int64_t below, wf_band_kind kind,
                       unsigned takes, wf_stack_function *function,
                       const weft_solve_options *options)
{
    TRY(wf_check_band(ctx, parts[0].name, &parts[0].array, below, kind));
    return wf_run_solver_with(ctx, parts, WF_TAKES_INFO | takes, function, options, below);
}

weft_status weft_solve_banded(weft_context *ctx, weft_array ab, int64_t below, weft_array b,
                              weft_array x, const weft_solve_options *options)
{
    const char *sides = wf_holds_vectors(&ab, &b, &x) ? "n" : "nr";
    wf_part parts[WF_MAX_PARTS] = {{"ab", ab, "dn", .role = WF_READS},
                                   {"b", b, sides, .in_place = true},
                                   {"x", x, sides, .role = WF_WRITES}};
    bool definite = options && options->positive_definite;
    return WF_CALL(ctx,
                   run(ctx, parts, below, definite ? WF_TRIANGULAR_BAND : WF_ANY_BAND,
                       WF_TAKES_DEFINITE, definite ? solve_by_cholesky : solve_by_lu, options));
}

weft_status weft_banded_lu(weft_context *ctx, weft_array ab, int64_t below, weft_array lu,
                           weft_array pivots, const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {
        {"ab", ab, "dn", .role = WF_READS},
        {"lu", lu, "en", .role = WF_WRITES},
        {"pivots", pivots, "n", .role = WF_WRITES, .contents = WF_INTEGERS}};
    return WF_CALL(ctx, run(ctx, parts, below, WF_ANY_BAND, 0, lu_stacks, options));
}

weft_status weft_banded_lu_solve(weft_context *ctx, weft_array lu, int64_t below, weft_array pivots,
                                 weft_array b, weft_array x, const weft_solve_options *options)
{
    const char *sides = wf_holds_vectors(&lu, &b, &x) ? "n" : "nr";
    wf_part parts[WF_MAX_PARTS] = {{"lu", lu, "dn", .role = WF_READS},
                                   {"pivots", pivots, "n", .contents = WF_INTEGERS},
                                   {"b", b, sides, .in_place = true},
                                   {"x", x, sides, .role = WF_WRITES}};
    return WF_CALL(ctx,
                   run(ctx, parts, below, WF_LU_BAND, WF_TAKES_ADJOINT, lu_solve_stacks, options));
}

weft_status weft_banded_cholesky(weft_context *ctx, weft_array ab, int64_t below, weft_array factor,
                                 const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"ab", ab, "dn", .in_place = true},
                                   {"factor", factor, "dn", .role = WF_WRITES}};
    return WF_CALL(ctx, run(ctx, parts, below, WF_TRIANGULAR_BAND, 0, cholesky_stacks, options));
}

weft_status weft_banded_cholesky_solve(weft_context *ctx, weft_array factor, int64_t below,
                                       weft_array b, weft_array x,
                                       const weft_solve_options *options)
{
    const char *sides = wf_holds_vectors(&factor, &b, &x) ? "n" : "nr";
    wf_part parts[WF_MAX_PARTS] = {{"factor", factor, "dn", .role = WF_READS},
                                   {"b", b, sides, .in_place = true},
                                   {"x", x, sides, .role = WF_WRITES}};
    return WF_CALL(ctx,
                   run(ctx, parts, below, WF_TRIANGULAR_BAND, 0, cholesky_solve_stacks, options));
}
