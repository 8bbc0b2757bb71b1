/* Iterative refinement, as in LAPACK's dsgesv: factor in single precision, and correct x by its
 * residual until that is as small as the problem's own precision allows. */
#include <math.h>
#include <weft/scan.h>

#include "lib/core/recording.h"
#include "lib/linalg/gemm.h"
#include "lib/linalg/jacobi.h"
#include "lib/linalg/solve.h"
#include "lib/scan/problem.h"
#include "lib/scan/reduce.h"

/* Where columns differ much in size, a small residual says little, so a few steps are always taken.
 * A step that does not halve the residual is the last. */
enum { FEWEST_STEPS = 2, MOST_STEPS = 30 };

typedef struct {
    weft_array a, b, x, residual, row_norms; /* in the problem's dtype */
    weft_array factors, pivots, correction;  /* in single precision; no pivots for Cholesky */
} refinement;

/* The 2-norm of each row, as a vector, or of each column, as a row. */
static weft_status norms_of(weft_context *ctx, const weft_array *a, int axis, weft_array *norms)
{
    TRY(wf_scratch(ctx, wf_real_dtype(a->dtype), WEFT_SHAPE(a->shape[0], a->shape[3 - axis]),
                   norms));
    TRY(wf_reduce(ctx, WF_OP_NORM, *a, 1U << axis, *norms));
    wf_insert_axis(norms, axis, 1, 0);
    return WEFT_OK;
}

static weft_status largest_of(weft_context *ctx, weft_array a, double *largest)
{
    return weft_reduce(ctx, a, weft_host(largest, WEFT_F64, WEFT_SCALAR),
                       &(weft_reduce_options){.op = WEFT_OP_MAX});
}

static weft_status factor_single(weft_context *ctx, refinement *r, bool definite)
{
    weft_dtype single = wf_is_complex(r->a.dtype) ? WEFT_C64 : WEFT_F32;
    int64_t n = wf_rows_of(&r->a);
    TRY(wf_scratch_stack(ctx, &r->x, single, n, wf_columns_of(&r->x), &r->correction));
    TRY(wf_scratch_stack(ctx, &r->x, single, n, n, &r->factors));
    TRY(weft_copy(ctx, r->a, r->factors));
    if (definite)
        return wf_factor_cholesky(ctx, &r->factors);
    TRY(wf_scratch_stack(ctx, &r->x, WEFT_I32, n, 1, &r->pivots));
    return wf_factor_lu(ctx, &r->factors, &r->pivots);
}

/* The residual tells nothing if a row's norm has overflowed, and misses a bad pivot if b is zero.
 */
static weft_status can_refine(weft_context *ctx, const wf_stacks *s, const refinement *r, bool *can)
{
    weft_array info;
    double bad_pivot = 0, longest = 0;
    TRY(wf_scratch_stack(ctx, &r->x, WEFT_I32, 1, 1, &info));
    TRY(wf_inspect(ctx, s, wf_present(&r->pivots) ? WF_ZERO_PIVOT : WF_NOT_POSITIVE,
                   wf_diagonal_of(&r->factors), &info));
    TRY(largest_of(ctx, info, &bad_pivot));
    TRY(largest_of(ctx, r->row_norms, &longest));
    *can = bad_pivot == 0 && isfinite(longest);
    return WEFT_OK;
}

/* x += inverse(a) residual. Each column is brought near 1, as single precision has little range. */
static weft_status correct(weft_context *ctx, const refinement *r)
{
    weft_array sizes;
    TRY(norms_of(ctx, &r->residual, 1, &sizes));
    TRY(WF_APPLY(ctx, WF_QUOTIENT, .x = r->residual, .y = r->residual, .p = sizes));
    TRY(weft_copy(ctx, r->residual, r->correction));
    TRY(wf_present(&r->pivots) ? wf_solve_lu(ctx, &r->factors, &r->pivots, false, &r->correction)
                               : wf_solve_cholesky(ctx, &r->factors, &r->correction));
    return WF_APPLY(ctx, WF_AXPBY, .x = r->correction, .y = r->x, .p = sizes, .q = weft_int(1));
}

/* Sets the residual, and gives the largest backward error of a column: |residual| / (|a| |x|),
 * where the rows of a are scaled to length 1. It is not finite if anything has left the range. */
static weft_status measure(weft_context *ctx, const refinement *r, double *error)
{
    TRY(weft_copy(ctx, r->b, r->residual));
    TRY(weft_gemm(ctx, weft_int(-1), r->a, r->x, weft_int(1), r->residual,
                  &(weft_gemm_options){.precision = WEFT_PRECISION_STRICT}));
    weft_array scaled, errors, of_x;
    TRY(wf_clone(ctx, &r->residual, &scaled));
    TRY(WF_APPLY(ctx, WF_QUOTIENT, .x = scaled, .y = scaled, .p = r->row_norms));
    TRY(norms_of(ctx, &scaled, 1, &errors));
    TRY(norms_of(ctx, &r->x, 1, &of_x));
    /* An x of zeros must not pass for right, unless its residual is zero too. */
    TRY(WF_APPLY(ctx, WF_AXPBY,
                 .x = weft_real(wf_needs_fp64(r->x.dtype) ? DBL_TRUE_MIN : FLT_TRUE_MIN), .y = of_x,
                 .p = weft_int(1), .q = weft_real(sqrt((double)wf_rows_of(&r->x)))));
    TRY(WF_APPLY(ctx, WF_QUOTIENT, .x = errors, .y = errors, .p = of_x));
    TRY(largest_of(ctx, of_x, error));
    return isfinite(*error) ? largest_of(ctx, errors, error) : WEFT_OK;
}

static weft_status iterate(weft_context *ctx, refinement *r, int *steps)
{
    double epsilon = wf_epsilon(r->x.dtype), before = INFINITY, error = 0;
    TRY(weft_copy(ctx, weft_int(0), r->x));
    for (*steps = 0;; ++*steps, before = error) {
        TRY(WF_CALL(ctx, correct(ctx, r)));
        TRY(WF_CALL(ctx, measure(ctx, r, &error)));
        if (error == 0 || (error <= epsilon && *steps >= FEWEST_STEPS))
            return WEFT_OK;
        if (!(error < before / 2) || *steps == MOST_STEPS)
            break;
    }
    /* The rounding of the residual itself may keep it a little over epsilon. */
    *steps = error <= 4 * epsilon ? *steps : -1;
    return WEFT_OK;
}

static weft_status refine(weft_context *ctx, const wf_stacks *s, int *steps)
{
    refinement r = {.a = s->at[0], .b = s->at[1]};
    bool definite = wf_options_of(s)->positive_definite;
    if (definite) {
        const wf_band lower = {WF_ALL_DIAGONALS, WF_ALL_DIAGONALS, WF_CONJUGATE_MIRROR, false};
        TRY(wf_scratch_stack(ctx, &r.b, r.b.dtype, wf_rows_of(&r.b), wf_rows_of(&r.b), &r.a));
        TRY(wf_expand(ctx, s->at[0], lower, r.a));
    }
    TRY(wf_clone(ctx, &r.b, &r.residual));
    TRY(wf_scratch_stack(ctx, &r.b, r.b.dtype, wf_rows_of(&r.b), wf_columns_of(&r.b), &r.x));
    TRY(norms_of(ctx, &r.a, 2, &r.row_norms));
    TRY(factor_single(ctx, &r, definite));
    bool can = false;
    TRY(can_refine(ctx, s, &r, &can));
    TRY(can ? iterate(ctx, &r, steps) : WEFT_OK);
    return *steps < 0 ? WEFT_OK : weft_copy(ctx, r.x, s->at[2]);
}

weft_status wf_refine(weft_context *ctx, const wf_stacks *s, int *steps)
{
    *steps = -1;
    TRY(wf_check_not_recording(ctx, "refines, and so waits for the device"));
    if (wf_size(&s->at[2]) == 0)
        return WEFT_OK;
    /* The split is as accurate as single precision, and faster where it is in use at all. */
    int64_t precision = ctx->settings.precision;
    bool is_named = wf_options_of(s)->precision || precision == WEFT_PRECISION_TF32;
    ctx->settings.precision = is_named ? precision : WEFT_PRECISION_SPLIT;
    weft_status status = WF_CALL(ctx, refine(ctx, s, steps));
    ctx->settings.precision = precision;
    return status;
}
