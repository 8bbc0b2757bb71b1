/* Putting sweeps together, and sums over processes. */
#include <math.h>
#include <weft/blas.h>

#include "lib/solvers/krylov.h"

weft_status wf_new_vector(wf_krylov *k, int vector)
{
    return wf_scratch(k->ctx, k->dtype, WEFT_SHAPE(k->queue.length), &k->queue.vectors[vector]);
}

static void add_step(wf_krylov *k, wf_step_kind kind, int to, int a, int scalar, int b)
{
    wf_sweep *sweep = &k->queue.sweep;
    sweep->steps[sweep->step_count++] = (wf_step){(int32_t)kind, to, a, scalar, b};
}

void wf_set_sum(wf_krylov *k, int to, int a, int scalar, int b)
{
    add_step(k, WF_STEP_ADD, to, a, scalar, b);
}

void wf_set_multiple(wf_krylov *k, int to, int scalar, int b)
{
    add_step(k, WF_STEP_SCALE, to, 0, scalar, b);
}

void wf_set_quotient(wf_krylov *k, int to, int b, int scalar)
{
    add_step(k, WF_STEP_SHRINK, to, 0, scalar, b);
}

void wf_set_product(wf_krylov *k, int to, int a, int b)
{
    add_step(k, WF_STEP_TIMES, to, a, 0, b);
}

void wf_add_dot(wf_krylov *k, int a, int b)
{
    wf_sweep *sweep = &k->queue.sweep;
    sweep->dots[sweep->dot_count][0] = a;
    sweep->dots[sweep->dot_count++][1] = b;
}

weft_status wf_flush(wf_krylov *k)
{
    wf_sweep *sweep = &k->queue.sweep;
    if (sweep->step_count + sweep->dot_count > 0 || sweep->formula)
        TRY(wf_dispatch_sweep(k->ctx, &k->queue));
    *sweep = (wf_sweep){0};
    return WEFT_OK;
}

weft_status wf_sum_across(wf_krylov *k, weft_array values)
{
    return k->options.sum ? k->options.sum(k->ctx, k->options.user, values) : WEFT_OK;
}

weft_status wf_settle(wf_krylov *k, int formula)
{
    wf_sweep *sweep = &k->queue.sweep;
    int dots = sweep->dot_count;
    if (k->options.sum && dots > 0) {
        TRY(wf_flush(k));
        TRY(wf_sum_across(k, weft_slice(k->queue.registers, 0, WF_DOT, WF_DOT + dots, 1)));
    }
    sweep->formula = formula;
    sweep->formula_dots = dots;
    return wf_flush(k);
}

weft_status wf_read_register(wf_krylov *k, int number, double *value)
{
    wf_value stored;
    TRY(weft_copy(k->ctx, weft_index(k->queue.registers, 0, number),
                  weft_host(&stored, k->dtype, WEFT_SCALAR)));
    wf_convert(&stored, k->dtype, 1, false, value, WEFT_F64, 1, 1);
    return WEFT_OK;
}

weft_status wf_sum_number_across(wf_krylov *k, double *value)
{
    if (!k->options.sum)
        return WEFT_OK;
    wf_value stored;
    weft_array place = weft_slice(k->queue.registers, 0, WF_DOT, WF_DOT + 1, 1);
    wf_convert(value, WEFT_F64, 1, false, &stored, k->dtype, 1, 1);
    TRY(weft_copy(k->ctx, weft_host(&stored, k->dtype, WEFT_SHAPE(1)), place));
    TRY(wf_sum_across(k, place));
    return wf_read_register(k, WF_DOT, value);
}

weft_status wf_norm_across(wf_krylov *k, const weft_array *vector, double *norm)
{
    wf_value stored;
    double own = 0;
    weft_dtype real = wf_real_dtype(k->dtype);
    TRY(wf_flush(k));
    TRY(weft_nrm2(k->ctx, *vector, weft_host(&stored, real, WEFT_SCALAR), NULL));
    wf_convert(&stored, real, 1, false, &own, WEFT_F64, 1, 1);
    /* The sum of the parts' norms is a scale at which their squares are safe. */
    *norm = own;
    TRY(wf_sum_number_across(k, norm));
    if (*norm == 0 || !isfinite(*norm))
        return WEFT_OK;
    double square = own / *norm * (own / *norm);
    TRY(wf_sum_number_across(k, &square));
    *norm *= sqrt(square);
    return WEFT_OK;
}
