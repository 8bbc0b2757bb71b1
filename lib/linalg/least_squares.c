/* The calls of weft/linalg.h that rest on QR. */
#include <math.h>
#include <weft/move.h>

#include "lib/linalg/gemm.h"
#include "lib/linalg/jacobi.h"
#include "lib/linalg/solve.h"
#include "lib/scan/reduce.h"

static weft_status qr_stacks(weft_context *ctx, const wf_stacks *s)
{
    /* Scaled columns have the same Q. */
    weft_array columns;
    TRY(wf_balance_columns(ctx, &s->at[0], NULL, &s->at[1], &columns));
    bool in_place = wf_same_view(&s->at[0], &s->at[1]);
    TRY((in_place ? wf_factor_qr_frugally : wf_factor_qr)(ctx, &s->at[1], &s->at[2],
                                                          WF_PLAIN_SUMS));
    return wf_restore_columns(ctx, s->at[1], &columns, WF_UPPER);
}

weft_status weft_qr(weft_context *ctx, weft_array a, weft_array qr, weft_array tau,
                    const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"a", a, "mn", .in_place = true},
                                   {"qr", qr, "mn", .role = WF_WRITES},
                                   {"tau", tau, "k", .role = WF_WRITES}};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, 0, qr_stacks, options));
}

static weft_status unpack_stacks(weft_context *ctx, const wf_stacks *s)
{
    const weft_array *qr = &s->at[0], *q = &s->at[2], *r = &s->at[3];
    int64_t inner = wf_present(q) ? wf_columns_of(q) : wf_rows_of(r);
    TRY(wf_check_inner(wf_present(q) ? "q's columns" : "r's rows", inner, wf_rows_of(&s->at[1]),
                       wf_rows_of(qr)));
    if (wf_present(q))
        TRY(wf_form_q(ctx, qr, &s->at[1], q));
    return wf_present(r) ? wf_expand(ctx, wf_some_rows(qr, 0, inner), WF_UPPER_BAND, *r) : WEFT_OK;
}

weft_status weft_qr_unpack(weft_context *ctx, weft_array qr, weft_array tau, const weft_array *q,
                           const weft_array *r, const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"qr", qr, "mn", .role = WF_READS},
                                   {"tau", tau, "k", .role = WF_READS},
                                   wf_optional_output("q", q, "mp", WF_NUMBERS),
                                   wf_optional_output("r", r, "pn", WF_NUMBERS)};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, 0, unpack_stacks, options));
}

static weft_status multiply_stacks(weft_context *ctx, const wf_stacks *s)
{
    weft_array sides;
    TRY(wf_balance_columns(ctx, &s->at[2], NULL, &s->at[3], &sides));
    TRY(wf_apply_q(ctx, &s->at[0], &s->at[1], wf_options_of(s)->adjoint, WF_PLAIN_SUMS, &s->at[3]));
    return wf_restore_columns(ctx, s->at[3], &sides, WF_WHOLE);
}

weft_status weft_qr_multiply(weft_context *ctx, weft_array qr, weft_array tau, weft_array b,
                             weft_array x, const weft_solve_options *options)
{
    const char *sides = wf_holds_vectors(&qr, &b, &x) ? "m" : "mr";
    wf_part parts[WF_MAX_PARTS] = {{"qr", qr, "mn", .role = WF_READS},
                                   {"tau", tau, "k", .role = WF_READS},
                                   {"b", b, sides, .in_place = true},
                                   {"x", x, sides, .role = WF_WRITES}};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, WF_TAKES_ADJOINT, multiply_stacks, options));
}

/* ---- Least squares */

/* Of a diag(columns), or of a itself where those are absent. */
typedef struct {
    weft_array qr, tau, columns;
} qr_factors;

static weft_status scratch_like(weft_context *ctx, const weft_array *a, weft_array *out)
{
    return wf_scratch_stack(ctx, a, a->dtype, wf_rows_of(a), wf_columns_of(a), out);
}

static weft_status solve_tall(weft_context *ctx, const qr_factors *f, const weft_array *b,
                              const weft_array *x)
{
    int64_t n = wf_columns_of(&f->qr);
    weft_array rotated, sides;
    TRY(scratch_like(ctx, b, &rotated));
    TRY(wf_balance_columns(ctx, b, NULL, &rotated, &sides));
    TRY(wf_apply_q(ctx, &f->qr, &f->tau, true, wf_careful_sums(&f->qr), &rotated));
    TRY(weft_copy(ctx, wf_some_rows(&rotated, 0, n), *x));
    TRY(wf_solve_triangle(ctx, wf_some_rows(&f->qr, 0, n), WF_UPPER_BAND, *x));
    if (wf_present(&f->columns))
        TRY(wf_scale_rows(ctx, *x, &f->columns));
    return wf_restore_columns(ctx, *x, &sides, WF_WHOLE);
}

/* From the factors of a's adjoint: a = R' Q', so x = Q inverse(R') b has the least norm. */
static weft_status solve_wide(weft_context *ctx, const qr_factors *f, const weft_array *b,
                              const weft_array *x)
{
    int64_t m = wf_columns_of(&f->qr);
    weft_array r = wf_some_rows(&f->qr, 0, m), top = wf_some_rows(x, 0, m), sides;
    TRY(wf_center_columns(ctx, b, &f->columns, &top, &sides));
    TRY(weft_copy(ctx, weft_int(0), wf_some_rows(x, m, wf_rows_of(x))));
    TRY(wf_solve_triangle(ctx, wf_adjoint(&r), WF_LOWER_BAND, top));
    TRY(wf_apply_q(ctx, &f->qr, &f->tau, false, wf_careful_sums(&f->qr), x));
    return wf_restore_columns(ctx, *x, &sides, WF_WHOLE);
}

/* Reports the first column that, to within rounding, is a combination of those before it.
 *
 * Let R have columns of unit length, so that their units do not matter. The length of column j of
 * its inverse then says how nearly the first j columns cancel. Row j of inverse(R') G has about
 * that length, for a few normal vectors G, and takes no more than one triangular solve. */
static weft_status inspect_rank(weft_context *ctx, const wf_stacks *s, const weft_array *qr)
{
    enum { PROBES = 8, SEED = 1 };
    int64_t n = wf_columns_of(qr);
    double epsilon = wf_epsilon(qr->dtype);
    double tolerance = fmin(epsilon * (double)wf_max(n, 32), pow(epsilon, 2.0 / 3));
    weft_array top = wf_some_rows(qr, 0, n), r, units, g, probes, lengths;
    TRY(wf_scratch_stack(ctx, qr, qr->dtype, n, n, &r));
    TRY(wf_scratch_stack(ctx, qr, qr->dtype, n, PROBES, &probes));
    TRY(wf_scratch_stack(ctx, qr, qr->dtype, n, 1, &lengths));
    TRY(wf_scratch(ctx, wf_real_dtype(qr->dtype), WEFT_SHAPE(n, PROBES), &g));
    TRY(wf_expand(ctx, top, WF_UPPER_BAND, r));
    TRY(wf_balance_columns(ctx, &r, NULL, &r, &units));
    TRY(wf_reduce(ctx, WF_OP_NORM, r, 1U << 1, weft_index(lengths, 2, 0)));
    TRY(weft_random(ctx, SEED, g,
                    &(weft_random_options){.distribution = WEFT_DISTRIBUTION_NORMAL}));
    TRY(WF_APPLY(ctx, WF_PRODUCT, .x = g, .y = probes, .p = lengths));
    TRY(wf_solve_triangle(ctx, wf_adjoint(&r), WF_LOWER_BAND, probes));
    TRY(wf_reduce(ctx, WF_OP_NORM, probes, 1U << 2, weft_index(lengths, 2, 0)));
    /* R's diagonal, with zeros where those lengths are too great. */
    TRY(WF_APPLY(ctx, WF_CUT_QUOTIENT, .x = wf_diagonal_of(&r), .y = lengths, .p = weft_real(1),
                 .q = lengths, .r = weft_real(tolerance / sqrt(PROBES))));
    return wf_inspect(ctx, s, WF_DEPENDENT, lengths, &s->at[WF_INFO]);
}

static weft_status qr_solve_stacks(weft_context *ctx, const wf_stacks *s)
{
    if (wf_rows_of(&s->at[0]) < wf_columns_of(&s->at[0]))
        return wf_refuse("qr has more columns than rows: weft_lstsq solves such a system");
    TRY(WF_CALL(ctx, inspect_rank(ctx, s, &s->at[0])));
    return solve_tall(ctx, &(qr_factors){s->at[0], s->at[1], WF_ABSENT}, &s->at[2], &s->at[3]);
}

weft_status weft_qr_solve(weft_context *ctx, weft_array qr, weft_array tau, weft_array b,
                          weft_array x, const weft_solve_options *options)
{
    bool vectors = wf_holds_vectors(&qr, &b, &x);
    wf_part parts[WF_MAX_PARTS] = {{"qr", qr, "mn", .role = WF_READS},
                                   {"tau", tau, "k", .role = WF_READS},
                                   {"b", b, vectors ? "m" : "mr", .in_place = true},
                                   {"x", x, vectors ? "n" : "nr", .role = WF_WRITES}};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO, qr_solve_stacks, options));
}

static weft_status solve_by_qr(weft_context *ctx, const wf_stacks *s)
{
    const weft_array *a = &s->at[0];
    bool wide = wf_rows_of(a) < wf_columns_of(a);
    weft_array tall = wide ? wf_adjoint(a) : *a;
    qr_factors f;
    TRY(scratch_like(ctx, &tall, &f.qr));
    TRY((wide ? wf_center_columns : wf_balance_columns)(ctx, &tall, NULL, &f.qr, &f.columns));
    TRY(wf_scratch_stack(ctx, a, a->dtype, wf_columns_of(&tall), 1, &f.tau));
    TRY(wf_factor_qr(ctx, &f.qr, &f.tau, wf_careful_sums(&tall)));
    TRY(WF_CALL(ctx, inspect_rank(ctx, s, &f.qr)));
    return (wide ? solve_wide : solve_tall)(ctx, &f, &s->at[1], &s->at[2]);
}

/* A temporary copy of `a`, with each matrix times its one factor. */
static weft_status scaled_copy(weft_context *ctx, const weft_array *a, weft_array *copy,
                               weft_array *factors)
{
    TRY(wf_scratch(ctx, a->dtype, weft_shape_of(*a), copy));
    TRY(weft_copy(ctx, *a, *copy));
    weft_array whole =
        weft_reshape(*copy, WEFT_SHAPE(a->shape[0], wf_rows_of(a) * wf_columns_of(a), 1));
    return wf_center_columns(ctx, &whole, NULL, &whole, factors);
}

/* x = V inverse(S) U' b, over the singular values that count. */
static weft_status solve_by_svd(weft_context *ctx, const wf_stacks *s)
{
    weft_array a, b, factor, sides, x = s->at[2];
    TRY(scaled_copy(ctx, &s->at[0], &a, &factor));
    TRY(scratch_like(ctx, &s->at[1], &b));
    TRY(wf_center_columns(ctx, &s->at[1], NULL, &b, &sides));
    weft_dtype real = wf_real_dtype(a.dtype);
    int64_t k = wf_min(wf_rows_of(&a), wf_columns_of(&a));
    weft_array u, values, vh, scale, w;
    TRY(wf_scratch_stack(ctx, &a, a.dtype, wf_rows_of(&a), k, &u));
    TRY(wf_scratch_stack(ctx, &a, real, k, 1, &values));
    TRY(wf_scratch_stack(ctx, &a, a.dtype, k, wf_columns_of(&a), &vh));
    TRY(wf_scratch_stack(ctx, &a, real, 1, 1, &scale));
    TRY(wf_scratch_stack(ctx, &a, a.dtype, k, wf_columns_of(&b), &w));
    TRY(wf_svd(ctx, &a, &u, &values, &vh, &scale));
    TRY(wf_inspect(ctx, s, WF_NOT_FINITE, scale, &s->at[WF_INFO]));

    weft_array largest = wf_some_rows(&values, 0, 1);
    weft_array rcond = weft_real(wf_options_of(s)->rcond);
    TRY(wf_product(ctx, wf_adjoint(&u), b, w));
    TRY(WF_APPLY(ctx, WF_CUT_QUOTIENT, .x = w, .y = w, .p = values, .q = largest, .r = rcond));
    TRY(wf_product(ctx, wf_adjoint(&vh), w, x));
    TRY(WF_APPLY(ctx, WF_PRODUCT, .x = x, .y = x, .p = factor));
    TRY(wf_restore_columns(ctx, x, &sides, WF_WHOLE));
    if (!wf_present(&s->at[WF_RANK]))
        return WEFT_OK;
    return wf_count_over(ctx, &values, wf_options_of(s)->rcond, &s->at[WF_RANK]);
}

weft_status weft_lstsq(weft_context *ctx, weft_array a, weft_array b, weft_array x,
                       const weft_solve_options *options)
{
    bool vectors = wf_holds_vectors(&a, &b, &x);
    wf_part parts[WF_MAX_PARTS] = {{"a", a, "mn", .role = WF_READS},
                                   {"b", b, vectors ? "m" : "mr", .in_place = true},
                                   {"x", x, vectors ? "n" : "nr", .role = WF_WRITES}};
    wf_stack_function *solve = options && options->rcond > 0 ? solve_by_svd : solve_by_qr;
    return WF_CALL(ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO | WF_TAKES_RCOND | WF_NO_TF32,
                                      solve, options));
}
