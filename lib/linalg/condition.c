/* Estimates of the condition number from a factor, by Hager's method (1984). It climbs from two
 * starts at once, and for a fixed number of steps, so that it never waits for the device. */
#include "lib/linalg/banded.h"
#include "lib/linalg/solve.h"

enum { FACTOR, NORM, RESULT, PIVOTS };
enum { STARTS = 2, CLIMBS = 2 };

/* x = inverse(a) x, or the same for a's adjoint. Exchanges of a's rows may be left out, as may
 * those of both its rows and its columns: they do not change the norm. */
typedef weft_status solver(weft_context *ctx, const wf_stacks *s, bool adjoint,
                           const weft_array *x);

static weft_status solve_whole(weft_context *ctx, const wf_stacks *s, bool adjoint,
                               const weft_array *x)
{
    const weft_array *factor = &s->at[FACTOR];
    weft_array a = adjoint ? wf_adjoint(factor) : *factor;
    switch ((weft_factorization)wf_setting_of(s)) {
    case WEFT_FACTORIZATION_LU:
        TRY(wf_solve_triangle(ctx, a, adjoint ? WF_LOWER_BAND : WF_UNIT_LOWER_BAND, *x));
        return wf_solve_triangle(ctx, a, adjoint ? WF_UNIT_UPPER_BAND : WF_UPPER_BAND, *x);
    case WEFT_FACTORIZATION_CHOLESKY:
        return wf_solve_cholesky(ctx, factor, x);
    case WEFT_FACTORIZATION_HERMITIAN_LDL:
        return wf_solve_ldl(ctx, factor, true, x);
    case WEFT_FACTORIZATION_SYMMETRIC_LDL: /* its adjoint is its conjugate */
        TRY(adjoint ? weft_copy(ctx, weft_conj(*x), *x) : WEFT_OK);
        TRY(wf_solve_ldl(ctx, factor, false, x));
        return adjoint ? weft_copy(ctx, weft_conj(*x), *x) : WEFT_OK;
    case WEFT_FACTORIZATION_LOWER_TRIANGLE:
        return wf_solve_triangle(ctx, a, adjoint ? WF_UPPER_BAND : WF_LOWER_BAND, *x);
    default:
        return wf_solve_triangle(ctx, a, adjoint ? WF_LOWER_BAND : WF_UPPER_BAND, *x);
    }
}

static weft_status solve_band(weft_context *ctx, const wf_stacks *s, bool adjoint,
                              const weft_array *x)
{
    weft_array pivots = s->at[PIVOTS];
    if (!wf_present(&pivots))
        return wf_solve_banded_cholesky(ctx, &s->at[FACTOR], wf_setting_of(s), x);
    TRY(wf_stage_input(ctx, &pivots, WEFT_I32, NULL, 0));
    return wf_solve_banded_lu(ctx, &s->at[FACTOR], wf_setting_of(s), &pivots, adjoint, x);
}

static weft_status take_step(weft_context *ctx, const wf_stacks *s, int step, const weft_array *x,
                             const weft_array *estimates)
{
    const weft_array *factor = &s->at[FACTOR];
    return WF_RUN_ROUTINE(ctx, estimate, factor->dtype, .stacks = {*x, *estimates, s->at[NORM]},
                          .integers = {step}, .parts = wf_columns_of(x),
                          .length = wf_columns_of(factor), .lines = 16);
}

static weft_status estimate(weft_context *ctx, const wf_stacks *s, solver *solve)
{
    const weft_array *factor = &s->at[FACTOR];
    if (wf_columns_of(factor) == 0)
        return weft_copy(ctx, weft_int(1), s->at[RESULT]);
    weft_array x, estimates;
    TRY(wf_scratch_stack(ctx, factor, factor->dtype, wf_columns_of(factor), STARTS, &x));
    TRY(wf_scratch_stack(ctx, factor, s->at[RESULT].dtype, STARTS, 1, &estimates));
    for (int climb = 0; climb <= CLIMBS; climb++) {
        if (climb > 0)
            TRY(solve(ctx, s, true, &x));
        TRY(take_step(ctx, s, climb > 0 ? WF_TAKE_LARGEST : WF_FIRST_GUESS, &x, &estimates));
        TRY(solve(ctx, s, false, &x));
        TRY(take_step(ctx, s, WF_TAKE_SIGNS, &x, &estimates));
    }
    return take_step(ctx, s, WF_RECIPROCAL, &s->at[RESULT], &estimates);
}

static weft_status whole_stacks(weft_context *ctx, const wf_stacks *s)
{
    return estimate(ctx, s, solve_whole);
}

static weft_status of_whole(weft_context *ctx, wf_part *parts, int kind,
                            const weft_solve_options *options)
{
    if (kind < WEFT_FACTORIZATION_LU || kind > WEFT_FACTORIZATION_LOWER_TRIANGLE)
        return wf_refuse("kind is %d, which is no weft_factorization", kind);
    return wf_run_solver_with(ctx, parts, 0, whole_stacks, options, kind);
}

weft_status weft_rcond(weft_context *ctx, weft_array factor, int kind, weft_array norm,
                       weft_array rcond, const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"factor", factor, "nn", .role = WF_READS},
                                   {"norm", norm, "", .contents = WF_REALS},
                                   {"rcond", rcond, "", .role = WF_WRITES, .contents = WF_REALS}};
    return WF_CALL(ctx, of_whole(ctx, parts, kind, options));
}

static weft_status band_stacks(weft_context *ctx, const wf_stacks *s)
{
    if (wf_present(&s->at[PIVOTS]))
        TRY(wf_inspect(ctx, s, WF_BAD_PIVOT, s->at[PIVOTS], &WF_ABSENT));
    return estimate(ctx, s, solve_band);
}

static weft_status of_band(weft_context *ctx, wf_part *parts, int64_t below,
                           const weft_solve_options *options)
{
    TRY(wf_check_band(ctx, "factor", &parts[FACTOR].array, below,
                      parts[PIVOTS].sizes ? WF_LU_BAND : WF_TRIANGULAR_BAND));
    return wf_run_solver_with(ctx, parts, 0, band_stacks, options, below);
}

weft_status weft_banded_rcond(weft_context *ctx, weft_array factor, int64_t below,
                              const weft_array *pivots, weft_array norm, weft_array rcond,
                              const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"factor", factor, "dn", .role = WF_READS},
                                   {"norm", norm, "", .contents = WF_REALS},
                                   {"rcond", rcond, "", .role = WF_WRITES, .contents = WF_REALS}};
    if (pivots)
        parts[PIVOTS] = (wf_part){"pivots", *pivots, "n", .contents = WF_INTEGERS};
    return WF_CALL(ctx, of_band(ctx, parts, below, options));
}
