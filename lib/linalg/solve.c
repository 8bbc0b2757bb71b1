/* The calls of weft/linalg.h that rest on LU and Cholesky. */
#include "lib/linalg/solve.h"

#include "lib/linalg/gemm.h"

_Static_assert(sizeof(weft_solve_options) == 96, "weft_solve_options is part of the ABI");

/* Refuses an output of pivots or counts whose dtype would wrap or round the largest of them. */
static weft_status check_room(const wf_part *part, int64_t largest)
{
    weft_dtype dtype = (weft_dtype)part->array.dtype;
    int64_t most = wf_is_integer(dtype) ? wf_min(wf_largest_integer(dtype), INT32_MAX)
                   : dtype == WEFT_F16  ? 1 << 11
                   : dtype == WEFT_F32  ? 1 << 24
                                        : INT32_MAX;
    if (part->contents != WF_INTEGERS || part->role == WF_READS || largest <= most)
        return WEFT_OK;
    return wf_refuse("%s is %s, which cannot hold numbers up to %" PRId64, part->name,
                     weft_dtype_name(dtype), largest);
}

weft_status wf_run_solver(weft_context *ctx, wf_part *parts, unsigned takes,
                          wf_stack_function *function, const weft_solve_options *options)
{
    static const weft_solve_options defaults;
    const weft_solve_options *o = options ? options : &defaults;
    TRY(WF_CHECK_ZERO(o, reserved));
    const char *unwanted = o->info && !(takes & WF_TAKES_INFO)       ? "info"
                           : o->refine && !(takes & WF_TAKES_REFINE) ? "refine"
                           : o->positive_definite && !(takes & WF_TAKES_DEFINITE)
                               ? "positive_definite"
                           : o->adjoint && !(takes & WF_TAKES_ADJOINT)  ? "adjoint"
                           : o->rcond != 0 && !(takes & WF_TAKES_RCOND) ? "rcond"
                                                                        : NULL;
    if (unwanted)
        return wf_refuse("this call does not take options->%s", unwanted);
    if (o->steps && !o->refine)
        return wf_refuse("options->steps is for weft_solve with refine");
    weft_precision precision;
    TRY(wf_read_precision(ctx, o->precision, &precision));
    if (!(o->rcond >= 0))
        return wf_refuse("options->rcond must not be negative or NaN");
    if (o->rank && o->rcond == 0 && !(takes & WF_TAKES_RANK))
        return wf_refuse("options->rank is for weft_lstsq with an rcond, and weft_pivoted_qr");
    const weft_array *a = &parts[0].array;
    TRY(wf_check_input(ctx, parts[0].name, a));
    if (a->rank >= 2 && wf_max(a->shape[a->rank - 2], a->shape[a->rank - 1]) > INT32_MAX)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "%s is %s: a side must be under 2^31", parts[0].name,
                       SHAPE_TEXT(a));
    parts[WF_INFO] = wf_optional_output("options->info", o->info, "", WF_INTEGERS);
    parts[WF_RANK] = wf_optional_output("options->rank", o->rank, "", WF_INTEGERS);
    for (int i = 1; i < WF_MAX_PARTS && a->rank >= 2; i++) {
        int64_t rows = a->shape[a->rank - 2], columns = a->shape[a->rank - 1];
        bool is_band = parts[0].sizes[0] == 'd';
        int64_t indexed = parts[i].sizes && parts[i].sizes[0] == 'n' ? columns : rows;
        TRY(check_room(&parts[i], i < WF_INFO ? indexed - 1
                                  : is_band   ? columns
                                              : wf_min(rows, columns)));
    }
    int64_t setting = ctx->settings.precision;
    ctx->settings.precision = takes & WF_NO_TF32 ? wf_without_tf32(precision) : precision;
    weft_status status = wf_run_batches(ctx, WF_MAX_PARTS, parts, function, o);
    ctx->settings.precision = setting;
    return status;
}

/* ---- Factors to keep */

static weft_status lu_stacks(weft_context *ctx, const wf_stacks *s)
{
    /* Scaled columns have the same pivots and the same L. */
    weft_array columns;
    TRY(wf_balance_columns(ctx, &s->at[0], NULL, &s->at[1], &columns));
    bool in_place = wf_same_view(&s->at[0], &s->at[1]);
    TRY((in_place ? wf_factor_lu : wf_factor_lu_freely)(ctx, &s->at[1], &s->at[2]));
    TRY(wf_restore_columns(ctx, s->at[1], &columns, WF_UPPER));
    return wf_inspect_factor(ctx, s, WF_ZERO_PIVOT, &s->at[1]);
}

weft_status weft_lu(weft_context *ctx, weft_array a, weft_array lu, weft_array pivots,
                    const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {
        {"a", a, "mn", .in_place = true},
        {"lu", lu, "mn", .role = WF_WRITES},
        {"pivots", pivots, "k", .role = WF_WRITES, .contents = WF_INTEGERS}};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO, lu_stacks, options));
}

static weft_status lu_solve_stacks(weft_context *ctx, const wf_stacks *s)
{
    TRY(wf_inspect(ctx, s, WF_BAD_PIVOT, s->at[1], &WF_ABSENT));
    TRY(wf_inspect_factor(ctx, s, WF_ZERO_PIVOT, &s->at[0]));
    weft_array pivots = s->at[1], sides;
    TRY(wf_stage_input(ctx, &pivots, WEFT_I32, NULL, 0));
    TRY(wf_balance_columns(ctx, &s->at[2], NULL, &s->at[3], &sides));
    TRY(wf_solve_lu(ctx, &s->at[0], &pivots, wf_options_of(s)->adjoint, &s->at[3]));
    return wf_restore_columns(ctx, s->at[3], &sides, WF_WHOLE);
}

weft_status weft_lu_solve(weft_context *ctx, weft_array lu, weft_array pivots, weft_array b,
                          weft_array x, const weft_solve_options *options)
{
    const char *sides = wf_holds_vectors(&lu, &b, &x) ? "n" : "nr";
    wf_part parts[WF_MAX_PARTS] = {{"lu", lu, "nn", .role = WF_READS},
                                   {"pivots", pivots, "n", .contents = WF_INTEGERS},
                                   {"b", b, sides, .in_place = true},
                                   {"x", x, sides, .role = WF_WRITES}};
    return WF_CALL(
        ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO | WF_TAKES_ADJOINT, lu_solve_stacks, options));
}

static weft_status cholesky_stacks(weft_context *ctx, const wf_stacks *s)
{
    TRY(wf_expand(ctx, s->at[0], WF_LOWER_BAND, s->at[1]));
    TRY(wf_factor_cholesky(ctx, &s->at[1]));
    return wf_inspect_factor(ctx, s, WF_NOT_POSITIVE, &s->at[1]);
}

weft_status weft_cholesky(weft_context *ctx, weft_array a, weft_array l,
                          const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"a", a, "nn", .in_place = true},
                                   {"l", l, "nn", .role = WF_WRITES}};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO, cholesky_stacks, options));
}

/* x = inverse(l l') b, where an absent b is the identity. */
static weft_status solve_with_cholesky(weft_context *ctx, const wf_stacks *s, const weft_array *l,
                                       const weft_array *b, const weft_array *x)
{
    TRY(wf_inspect_factor(ctx, s, WF_NOT_POSITIVE, l));
    if (!wf_present(b)) {
        TRY(wf_set_identity(ctx, x));
        return wf_solve_cholesky(ctx, l, x);
    }
    weft_array sides;
    TRY(wf_balance_columns(ctx, b, NULL, x, &sides));
    TRY(wf_solve_cholesky(ctx, l, x));
    return wf_restore_columns(ctx, *x, &sides, WF_WHOLE);
}

static weft_status cholesky_solve_stacks(weft_context *ctx, const wf_stacks *s)
{
    return solve_with_cholesky(ctx, s, &s->at[0], &s->at[1], &s->at[2]);
}

weft_status weft_cholesky_solve(weft_context *ctx, weft_array l, weft_array b, weft_array x,
                                const weft_solve_options *options)
{
    const char *sides = wf_holds_vectors(&l, &b, &x) ? "n" : "nr";
    wf_part parts[WF_MAX_PARTS] = {{"l", l, "nn", .role = WF_READS},
                                   {"b", b, sides, .in_place = true},
                                   {"x", x, sides, .role = WF_WRITES}};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO, cholesky_solve_stacks, options));
}

/* ---- In one call */

/* One matrix, if the batch only repeats it. */
static weft_array distinct_of(const weft_array *a)
{
    weft_array distinct = *a;
    distinct.shape[0] = a->strides[0] == 0 ? 1 : a->shape[0];
    return distinct;
}

static void spread_over_batch(weft_array *a, const weft_array *model)
{
    a->strides[0] = a->shape[0] == 1 ? 0 : a->strides[0];
    a->shape[0] = model->shape[0];
}

/* Of diag(rows) a. */
typedef struct {
    weft_array lu, pivots, rows;
} lu_factors;

static weft_status lu_of_copy(weft_context *ctx, const weft_array *a, lu_factors *f)
{
    weft_array distinct = distinct_of(a);
    TRY(wf_scratch_stack(ctx, &distinct, a->dtype, wf_rows_of(a), wf_rows_of(a), &f->lu));
    TRY(wf_scratch_stack(ctx, &distinct, WEFT_I32, wf_rows_of(a), 1, &f->pivots));
    TRY(wf_balance_rows(ctx, &distinct, &f->lu, &f->rows));
    TRY(wf_factor_lu_freely(ctx, &f->lu, &f->pivots));
    spread_over_batch(&f->lu, a);
    spread_over_batch(&f->pivots, a);
    spread_over_batch(&f->rows, a);
    return WEFT_OK;
}

static weft_status solve_by_lu(weft_context *ctx, const wf_stacks *s, const weft_array *b,
                               const weft_array *x)
{
    lu_factors f;
    TRY(lu_of_copy(ctx, &s->at[0], &f));
    TRY(wf_inspect_factor(ctx, s, WF_ZERO_PIVOT, &f.lu));
    if (!wf_present(b)) { /* inverse(a) = inverse(diag(rows) a) diag(rows) */
        TRY(wf_set_identity(ctx, x));
        TRY(wf_solve_lu(ctx, &f.lu, &f.pivots, false, x));
        return wf_scale_rows(ctx, weft_transpose(*x), &f.rows);
    }
    weft_array sides;
    TRY(wf_balance_columns(ctx, b, &f.rows, x, &sides));
    TRY(wf_solve_lu(ctx, &f.lu, &f.pivots, false, x));
    return wf_restore_columns(ctx, *x, &sides, WF_WHOLE);
}

/* x = inverse(a) b, where an absent b is the identity. `a` is read before x is written. */
static weft_status solve_for(weft_context *ctx, const wf_stacks *s, const weft_array *b,
                             const weft_array *x)
{
    if (!wf_options_of(s)->positive_definite)
        return solve_by_lu(ctx, s, b, x);
    weft_array distinct = distinct_of(&s->at[0]), l;
    TRY(wf_clone(ctx, &distinct, &l));
    TRY(wf_factor_cholesky(ctx, &l));
    spread_over_batch(&l, &s->at[0]);
    return solve_with_cholesky(ctx, s, &l, b, x);
}

/* The same in one kernel, where the matrices are small. */
static weft_status solve_any(weft_context *ctx, const wf_stacks *s, const weft_array *b,
                             const weft_array *x)
{
    small_solve_problem small = {s->at[0], *b, *x, WF_ABSENT};
    if (wf_options_of(s)->positive_definite || wf_size(&small.x) == 0 ||
        !wf_accepts_small_solve(ctx, &small))
        return solve_for(ctx, s, &small.b, &small.x);
    TRY(wf_scratch_stack(ctx, &small.a, small.a.dtype, wf_rows_of(&small.a), 1, &small.diagonal));
    TRY(wf_dispatch_small_solve(ctx, &small));
    return wf_inspect(ctx, s, WF_ZERO_PIVOT, small.diagonal, &s->at[WF_INFO]);
}

static weft_status solve_stacks(weft_context *ctx, const wf_stacks *s)
{
    return solve_any(ctx, s, &s->at[1], &s->at[2]);
}

static weft_status refine_stacks(weft_context *ctx, const wf_stacks *s)
{
    int steps = 0;
    TRY(wf_refine(ctx, s, &steps));
    if (steps < 0)
        TRY(solve_stacks(ctx, s));
    else if (wf_present(&s->at[WF_INFO]))
        TRY(weft_copy(ctx, weft_int(0), s->at[WF_INFO]));
    return wf_present(&s->at[3]) ? weft_copy(ctx, weft_int(steps), s->at[3]) : WEFT_OK;
}

weft_status weft_solve(weft_context *ctx, weft_array a, weft_array b, weft_array x,
                       const weft_solve_options *options)
{
    const char *sides = wf_holds_vectors(&a, &b, &x) ? "n" : "nr";
    wf_part parts[WF_MAX_PARTS] = {
        {"a", a, "nn", .role = WF_READS},
        {"b", b, sides, .in_place = true},
        {"x", x, sides, .role = WF_WRITES},
        wf_optional_output("options->steps", options ? options->steps : NULL, "", WF_INTEGERS)};
    return WF_CALL(
        ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO | WF_TAKES_DEFINITE | WF_TAKES_REFINE,
                           options && options->refine ? refine_stacks : solve_stacks, options));
}

static weft_status inverse_stacks(weft_context *ctx, const wf_stacks *s)
{
    return solve_any(ctx, s, &WF_ABSENT, &s->at[1]);
}

weft_status weft_inverse(weft_context *ctx, weft_array a, weft_array inverse,
                         const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"a", a, "nn", .in_place = true},
                                   {"inverse", inverse, "nn", .role = WF_WRITES}};
    return WF_CALL(
        ctx, wf_run_solver(ctx, parts, WF_TAKES_INFO | WF_TAKES_DEFINITE, inverse_stacks, options));
}

static weft_status determinant_stacks(weft_context *ctx, const wf_stacks *s)
{
    if (wf_size(&s->at[0]) == 0) {
        TRY(weft_copy(ctx, weft_int(1), s->at[1]));
        return weft_copy(ctx, weft_int(0), s->at[2]);
    }
    lu_factors f;
    TRY(lu_of_copy(ctx, &s->at[0], &f));
    return wf_dispatch_determinant(
        ctx, &(determinant_problem){wf_diagonal_of(&f.lu), f.pivots, f.rows, s->at[1], s->at[2]});
}

weft_status weft_slogdet(weft_context *ctx, weft_array a, weft_array sign, weft_array log_abs,
                         const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {
        {"a", a, "nn", .role = WF_READS},
        {"sign", sign, "", .role = WF_WRITES},
        {"log_abs", log_abs, "", .role = WF_WRITES, .contents = WF_REALS}};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, 0, determinant_stacks, options));
}
