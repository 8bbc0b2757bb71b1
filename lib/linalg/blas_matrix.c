/* Levels 2 and 3 of weft/blas.h. */
#include "lib/linalg/blas.h"
#include "lib/linalg/gemm.h"
#include "lib/linalg/range.h"

enum { ALPHA, A, B, C, BETA, PARTS };

static weft_status read_options(const weft_blas_options *given, weft_structure by_default,
                                weft_blas_options *o)
{
    *o = given ? *given : (weft_blas_options){0};
    TRY(WF_CHECK_ZERO(o, reserved));
    if (o->structure < WEFT_STRUCTURE_GENERAL || o->structure > WEFT_STRUCTURE_TRIANGULAR)
        return wf_refuse("options->structure is %d, which is no weft_structure", o->structure);
    o->structure = o->structure == WEFT_STRUCTURE_GENERAL ? (int32_t)by_default : o->structure;
    if (o->upper && o->structure == WEFT_STRUCTURE_GENERAL)
        return wf_refuse("options->upper is set, but options->structure is WEFT_STRUCTURE_GENERAL");
    if (o->unit_diagonal && o->structure != WEFT_STRUCTURE_TRIANGULAR)
        return wf_refuse("options->unit_diagonal is for a triangular matrix");
    if (o->above && !(o->banded && o->structure == WEFT_STRUCTURE_GENERAL))
        return wf_refuse("options->above is for a general band");
    return WEFT_OK;
}

/* The letters of a's sizes, for a product from n rows to m. */
static const char *sizes_of_a(const weft_blas_options *o)
{
    if (o->structure != WEFT_STRUCTURE_GENERAL)
        return o->banded ? "dn" : "nn";
    return o->banded ? (o->transpose ? "dm" : "dn") : o->transpose ? "nm" : "mn";
}

static weft_status check_band(weft_context *ctx, const weft_array *a, const weft_blas_options *o)
{
    TRY(wf_check_input(ctx, "a", a));
    if (o->banded && a->rank >= 2 && (o->above < 0 || o->above >= a->shape[a->rank - 2]))
        return wf_refuse("a is %s: a band needs the main diagonal and options->above (%d) over it",
                         SHAPE_TEXT(a), o->above);
    return WEFT_OK;
}

/* Makes `a` a view of the `rows` by `columns` matrix that is meant, and says how to read it. */
static wf_band read_matrix(const weft_blas_options *o, int64_t rows, int64_t columns, weft_array *a)
{
    bool general = o->structure == WEFT_STRUCTURE_GENERAL;
    int64_t width = o->banded ? wf_rows_of(a) - 1 : WF_ALL_DIAGONALS;
    wf_band band = {.above = general ? o->above : o->upper ? width : 0, .unit = o->unit_diagonal};
    band.below = width - band.above;
    if (o->banded) {
        wf_shift(a, band.above * a->strides[1]);
        a->strides[2] -= a->strides[1];
    }
    bool mirrors =
        o->structure == WEFT_STRUCTURE_SYMMETRIC || o->structure == WEFT_STRUCTURE_HERMITIAN;
    if (mirrors ? o->upper : o->transpose) {
        wf_move_axis(a, 1, 2);
        band = (wf_band){band.above, band.below, .unit = band.unit};
    }
    a->shape[1] = rows;
    a->shape[2] = columns;
    if (!mirrors)
        return band;
    bool hermitian = o->structure == WEFT_STRUCTURE_HERMITIAN && wf_is_complex(a->dtype);
    if (hermitian && !o->upper != !o->transpose)
        a->opaque[WF_KIND] ^= WF_CONJUGATED;
    return (wf_band){width, width, hermitian ? WF_CONJUGATE_MIRROR : WF_MIRROR, false};
}

/* ---- Products */

static weft_status multiply_stacks(weft_context *ctx, const wf_stacks *s)
{
    const weft_blas_options *o = s->options;
    banded_problem p = {s->at[ALPHA], s->at[A], s->at[B], s->at[BETA], s->at[C], .block = 0};
    p.band = read_matrix(o, wf_rows_of(&p.c), wf_rows_of(&p.b), &p.a);
    if (o->structure == WEFT_STRUCTURE_GENERAL && !o->banded)
        return wf_update(ctx, p.alpha, p.a, p.b, p.beta, p.c, WF_WHOLE);
    return wf_multiply_band(ctx, &p);
}

static weft_status multiply(weft_context *ctx, const weft_array arrays[PARTS], bool vectors,
                            const weft_blas_options *options)
{
    weft_blas_options o;
    TRY(read_options(options, WEFT_STRUCTURE_GENERAL, &o));
    TRY(check_band(ctx, &arrays[A], &o));
    const char *results[2][2] = {{"nr", "n"}, {"mr", "m"}};
    wf_part parts[] = {{"alpha", arrays[ALPHA], "", .scalar = true},
                       {"a", arrays[A], sizes_of_a(&o), .conjugated = true},
                       {vectors ? "x" : "b", arrays[B], results[0][vectors], .role = WF_READS},
                       {vectors ? "y" : "c", arrays[C],
                        results[o.structure == WEFT_STRUCTURE_GENERAL][vectors],
                        .role = wf_constant_equals(&arrays[BETA], 0) ? WF_WRITES : WF_UPDATES},
                       {"beta", arrays[BETA], "", .scalar = true}};
    return wf_run_batches(ctx, PARTS, parts, multiply_stacks, &o);
}

weft_status weft_gemv(weft_context *ctx, weft_array alpha, weft_array a, weft_array x,
                      weft_array beta, weft_array y, const weft_blas_options *options)
{
    return WF_CALL(ctx, multiply(ctx, (weft_array[]){alpha, a, x, y, beta}, true, options));
}

weft_status weft_symm(weft_context *ctx, weft_array alpha, weft_array a, weft_array b,
                      weft_array beta, weft_array c, const weft_blas_options *options)
{
    return WF_CALL(ctx, multiply(ctx, (weft_array[]){alpha, a, b, c, beta}, false, options));
}

/* ---- Triangular solves */

static weft_status solve_stacks(weft_context *ctx, const wf_stacks *s)
{
    weft_array alpha = s->at[ALPHA];
    weft_array a = s->at[A];
    weft_array x = s->at[C];
    wf_band band = read_matrix(s->options, wf_rows_of(&x), wf_rows_of(&x), &a);
    if (wf_constant_equals(&alpha, 0))
        return weft_copy(ctx, weft_int(0), x);
    weft_array b = s->at[B], power, factors;
    if (wf_alpha_has_power(&alpha)) {
        wf_safe_range safe = wf_safe_range_of(x.dtype);
        TRY(wf_split_alpha(ctx, &alpha, &b, safe.low, safe.high, &power));
        TRY(WF_APPLY(ctx, WF_PRODUCT, .x = b, .y = x, .p = power));
        b = x;
    }
    TRY(wf_balance_columns(ctx, &b, NULL, &x, &factors));
    TRY(wf_solve_triangle(ctx, a, band, x));
    /* The rest of alpha comes last, where a 0 on the device discards whatever a and b held. */
    if (!wf_constant_equals(&alpha, 1))
        TRY(WF_APPLY(ctx, WF_AXPBY, .y = x, .p = weft_int(0), .q = alpha));
    return wf_restore_columns(ctx, x, &factors, WF_WHOLE);
}

static weft_status solve(weft_context *ctx, const weft_array arrays[4],
                         const weft_blas_options *options)
{
    weft_blas_options o;
    TRY(read_options(options, WEFT_STRUCTURE_TRIANGULAR, &o));
    if (o.structure != WEFT_STRUCTURE_TRIANGULAR)
        return wf_refuse("options->structure must be triangular; weft_solve takes other matrices");
    TRY(check_band(ctx, &arrays[A], &o));
    const char *sides = wf_holds_vectors(&arrays[A], &arrays[B], &arrays[C]) ? "n" : "nr";
    wf_part parts[] = {{"alpha", arrays[ALPHA], "", .scalar = true},
                       {"a", arrays[A], sizes_of_a(&o), .conjugated = true},
                       {"b", arrays[B], sides, .in_place = true},
                       {"x", arrays[C], sides, .role = WF_WRITES}};
    return wf_run_batches(ctx, WF_COUNT(parts), parts, solve_stacks, &o);
}

weft_status weft_trsm(weft_context *ctx, weft_array alpha, weft_array a, weft_array b, weft_array x,
                      const weft_blas_options *options)
{
    return WF_CALL(ctx, solve(ctx, (weft_array[]){alpha, a, b, x}, options));
}

/* ---- Rank updates */

static weft_status outer_stacks(weft_context *ctx, const wf_stacks *s)
{
    return wf_update(ctx, s->at[ALPHA], s->at[A], weft_transpose(s->at[B]), weft_int(1), s->at[C],
                     WF_WHOLE);
}

static weft_status add_outer(weft_context *ctx, wf_part parts[4], const weft_blas_options *options)
{
    TRY(wf_check_no_blas_options(options));
    return wf_run_batches(ctx, 4, parts, outer_stacks, NULL);
}

weft_status weft_ger(weft_context *ctx, weft_array alpha, weft_array x, weft_array y, weft_array a,
                     const weft_blas_options *options)
{
    wf_part parts[] = {{"alpha", alpha, "", .scalar = true},
                       {"x", x, "m", .conjugated = true},
                       {"y", y, "n", .conjugated = true},
                       {"a", a, "mn", .role = WF_UPDATES}};
    return WF_CALL(ctx, add_outer(ctx, parts, options));
}

static weft_status rank_update_stacks(weft_context *ctx, const wf_stacks *s)
{
    const weft_blas_options *o = s->options;
    const weft_array *a = &s->at[A];
    const weft_array *b = wf_present(&s->at[B]) ? &s->at[B] : a;
    weft_array c = s->at[C];
    wf_triangle triangle = o->upper ? WF_UPPER : WF_LOWER;
    bool hermitian = o->structure == WEFT_STRUCTURE_HERMITIAN && wf_is_complex(c.dtype);
    /* Before, as the parts may hold anything, and after, as rounding leaves some. */
    if (hermitian)
        TRY(weft_copy(ctx, weft_int(0), weft_imag_part(wf_diagonal_of(&c))));
    TRY(wf_update(ctx, s->at[ALPHA], *a, hermitian ? wf_adjoint(b) : weft_transpose(*b),
                  s->at[BETA], c, triangle));
    if (b != a)
        TRY(wf_update(ctx, hermitian ? weft_conj(s->at[ALPHA]) : s->at[ALPHA], *b,
                      hermitian ? wf_adjoint(a) : weft_transpose(*a), weft_int(1), c, triangle));
    return hermitian ? weft_copy(ctx, weft_int(0), weft_imag_part(wf_diagonal_of(&c))) : WEFT_OK;
}

static weft_status update_rank(weft_context *ctx, const weft_array arrays[PARTS], bool two,
                               const weft_blas_options *options)
{
    weft_blas_options o;
    TRY(read_options(options, WEFT_STRUCTURE_SYMMETRIC, &o));
    if (o.structure == WEFT_STRUCTURE_TRIANGULAR || o.banded || o.transpose)
        return wf_refuse("c must be symmetric or Hermitian, and neither banded nor transposed");
    if (o.structure == WEFT_STRUCTURE_HERMITIAN &&
        (wf_is_complex(arrays[BETA].dtype) || (!two && wf_is_complex(arrays[ALPHA].dtype))))
        return wf_refuse("%s must be real for c to stay Hermitian",
                         two ? "beta" : "alpha and beta");
    const char *sizes = arrays[A].rank == 1 ? "n" : "nd";
    wf_part parts[] = {{"alpha", arrays[ALPHA], "", .scalar = true},
                       {"a", arrays[A], sizes, .conjugated = true},
                       {"b", arrays[B], two ? sizes : NULL, .conjugated = true},
                       {"c", arrays[C], "nn", .role = WF_UPDATES},
                       {"beta", arrays[BETA], "", .scalar = true}};
    return wf_run_batches(ctx, PARTS, parts, rank_update_stacks, &o);
}

weft_status weft_syrk(weft_context *ctx, weft_array alpha, weft_array a, weft_array beta,
                      weft_array c, const weft_blas_options *options)
{
    return WF_CALL(ctx, update_rank(ctx, (weft_array[]){alpha, a, {0}, c, beta}, false, options));
}

weft_status weft_syr2k(weft_context *ctx, weft_array alpha, weft_array a, weft_array b,
                       weft_array beta, weft_array c, const weft_blas_options *options)
{
    return WF_CALL(ctx, update_rank(ctx, (weft_array[]){alpha, a, b, c, beta}, true, options));
}
