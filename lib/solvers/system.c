/* The operator and the preconditioner of a Krylov solve, as its methods apply them. */
#include "lib/solvers/krylov.h"

weft_status wf_make_preconditioner(wf_krylov *k)
{
    wf_drop_operator(k->ctx, k->preconditioner);
    k->preconditioner = NULL;
    TRY(wf_make_chosen(k->ctx, &k->choice, &k->source, k->exponents.a, &k->preconditioner));
    bool fuses = k->preconditioner && k->preconditioner->dtype == k->dtype;
    k->queue.vectors[WF_INVERSE_DIAGONAL] = fuses ? k->preconditioner->diagonal : WF_ABSENT;
    return WEFT_OK;
}

static weft_status multiply(wf_krylov *k, int in, int out)
{
    TRY(wf_flush(k));
    return wf_operate(k->ctx, k->a, k->queue.vectors[in], k->queue.vectors[out]);
}

static weft_status watch_once(wf_krylov *k, bool *watches, int vector)
{
    bool due = *watches;
    *watches = false;
    return due ? wf_watch_length(k, vector) : WEFT_OK;
}

weft_status wf_apply_operator(wf_krylov *k, int in, int out)
{
    TRY(wf_apply_scaled(k, multiply, k->exponents.a, in, out));
    return watch_once(k, &k->watches_a, out);
}

weft_status wf_find_residual(wf_krylov *k, double *length)
{
    TRY(wf_apply_operator(k, WF_X, WF_RESIDUAL));
    wf_set_multiple(k, WF_RESIDUAL, WF_MINUS_ONE, WF_RESIDUAL);
    wf_set_sum(k, WF_RESIDUAL, WF_RESIDUAL, WF_B_FACTOR, WF_B);
    return wf_norm_across(k, &k->queue.vectors[WF_RESIDUAL], length);
}

bool wf_has_preconditioner(const wf_krylov *k)
{
    return k->preconditioner != NULL;
}

weft_status wf_new_preconditioned(wf_krylov *k, int in, int out)
{
    k->queue.vectors[out] = k->queue.vectors[in];
    return wf_has_preconditioner(k) ? wf_new_vector(k, out) : WEFT_OK;
}

static weft_status precondition(wf_krylov *k, int in, int out)
{
    if (wf_present(&k->queue.vectors[WF_INVERSE_DIAGONAL])) {
        wf_set_product(k, out, WF_INVERSE_DIAGONAL, in);
        return WEFT_OK;
    }
    TRY(wf_flush(k));
    return wf_operate(k->ctx, k->preconditioner, k->queue.vectors[in], k->queue.vectors[out]);
}

weft_status wf_precondition(wf_krylov *k, int in, int out)
{
    if (!wf_has_preconditioner(k))
        return WEFT_OK;
    TRY(wf_apply_scaled(k, precondition, k->exponents.preconditioner, in, out));
    return watch_once(k, &k->watches_preconditioner, out);
}
