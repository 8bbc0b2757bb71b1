/* Systems near the ends of the dtype's range.
 *
 * The methods square the lengths of vectors, which is safe while those are within the fourth root
 * of the range. A solve takes that for granted, but checks it on b, and on the first results of A
 * and of the preconditioner. Only if one fails are the three measured, and the solve starts again
 * on (2^p A) y = 2^q b, with x = 2^(p - q) y. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "lib/solvers/krylov.h"

/* Both 2^this and its inverse are normal numbers. */
static int largest_exponent(const wf_krylov *k)
{
    return (wf_needs_fp64(k->dtype) ? DBL_MAX_EXP : FLT_MAX_EXP) - 2;
}

bool wf_is_moderate(const wf_krylov *k, double length)
{
    double most = ldexp(1, largest_exponent(k) / 4);
    return length <= most && length >= 1 / most;
}

weft_status wf_watch_length(wf_krylov *k, int vector)
{
    wf_add_dot(k, vector, vector);
    return wf_settle(k, WF_WATCH);
}

static int within_range(const wf_krylov *k, int exponent)
{
    return (int)wf_max(-largest_exponent(k), wf_min(exponent, largest_exponent(k)));
}

weft_status wf_scale(wf_krylov *k, weft_array values, int exponent)
{
    if (exponent != 0)
        TRY(wf_flush(k));
    return wf_scale_by_power(k->ctx, values, exponent);
}

weft_status wf_apply_scaled(wf_krylov *k, wf_linear_map *map, int exponent, int in, int out)
{
    int before = abs(exponent) >= largest_exponent(k) / 2 ? exponent / 2 : 0;
    TRY(wf_scale(k, k->queue.vectors[in], before));
    TRY(map(k, in, out));
    TRY(wf_scale(k, k->queue.vectors[in], -before));
    return wf_scale(k, k->queue.vectors[out], exponent - before);
}

/* ---- Measuring. Each of these leaves its result in WF_RESIDUAL, scaled by its exponent. */

static weft_status take_b(wf_krylov *k)
{
    TRY(weft_copy(k->ctx, k->queue.vectors[WF_B], k->queue.vectors[WF_RESIDUAL]));
    return wf_scale(k, k->queue.vectors[WF_RESIDUAL], k->exponents.b);
}

static weft_status apply_a(wf_krylov *k)
{
    return wf_apply_operator(k, WF_X, WF_RESIDUAL);
}

static weft_status apply_preconditioner(wf_krylov *k)
{
    return wf_precondition(k, WF_X, WF_RESIDUAL);
}

/* Sets the exponent with which `compute` gives a length near 1. A length that overflows or vanishes
 * is taken once more, from half of the range away. If it still does, no scaling can help. */
static weft_status measure(wf_krylov *k, weft_status compute(wf_krylov *k), int *exponent)
{
    double length = 0;
    for (int attempt = 0; attempt < 2 && !(length > 0 && isfinite(length)); attempt++) {
        *exponent = attempt * (length == 0 ? 1 : -1) * largest_exponent(k) / 2;
        TRY(compute(k));
        TRY(wf_norm_across(k, &k->queue.vectors[WF_RESIDUAL], &length));
    }
    *exponent = length > 0 && isfinite(length) ? *exponent - ilogb(length) : 0;
    return WEFT_OK;
}

/* A map whose results are near enough to 1 is not worth the passes that scale them. */
static weft_status measure_map(wf_krylov *k, weft_status compute(wf_krylov *k), int *exponent)
{
    TRY(measure(k, compute, exponent));
    *exponent = abs(*exponent) > largest_exponent(k) / 8 ? *exponent : 0;
    return WEFT_OK;
}

weft_status wf_choose_exponents(wf_krylov *k, double length)
{
    const weft_array *vectors = k->queue.vectors;
    k->watches_a = k->watches_preconditioner = false;
    TRY(measure(k, take_b, &k->exponents.b));
    TRY(take_b(k));
    TRY(weft_copy(k->ctx, vectors[WF_RESIDUAL], vectors[WF_X]));
    TRY(measure_map(k, apply_a, &k->exponents.a));
    if (k->exponents.a != 0)
        TRY(wf_make_preconditioner(k));
    if (wf_has_preconditioner(k))
        TRY(measure_map(k, apply_preconditioner, &k->exponents.preconditioner));

    /* A guess may be far larger than the solution, and must not overflow either. */
    if (length > 0 && isfinite(length))
        k->exponents.b = (int)wf_min(k->exponents.b, -ilogb(length));
    k->exponents.b = within_range(k, k->exponents.b);
    TRY(take_b(k));
    return wf_norm_across(k, &vectors[WF_RESIDUAL], &k->b_norm);
}
