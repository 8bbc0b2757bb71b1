/* Conjugate gradients (Hestenes and Stiefel, 1952). */
#include "lib/solvers/krylov.h"

enum { X = WF_X, R = WF_RESIDUAL, Z = WF_OWN_VECTORS, P, Q };

static weft_status open_cg(wf_krylov *k)
{
    TRY(wf_new_preconditioned(k, R, Z));
    TRY(wf_new_vector(k, P));
    return wf_new_vector(k, Q);
}

/* z = M r, and then r' r and r' z. */
static weft_status measure_residual(wf_krylov *k)
{
    TRY(wf_precondition(k, R, Z));
    wf_add_dot(k, R, R);
    if (wf_has_preconditioner(k))
        wf_add_dot(k, R, Z);
    return WEFT_OK;
}

static weft_status begin(wf_krylov *k)
{
    /* p = z,  rho = r' z */
    TRY(measure_residual(k));
    wf_set_multiple(k, P, WF_ONE, Z);
    return wf_settle(k, WF_CG_START);
}

static weft_status iterate(wf_krylov *k, int64_t number)
{
    (void)number;
    /* q = A p,  alpha = rho / p' q */
    TRY(wf_apply_operator(k, P, Q));
    wf_add_dot(k, P, Q);
    TRY(wf_settle(k, WF_CG_ALPHA));

    /* r -= alpha q,  beta = r' z / rho,  rho = r' z */
    wf_set_sum(k, R, R, MINUS_ALPHA, Q);
    TRY(measure_residual(k));
    TRY(wf_settle(k, WF_CG_BETA));

    /* x += alpha p,  p = z + beta p */
    wf_set_sum(k, X, X, STRIDE, P);
    wf_set_sum(k, P, Z, BETA, P);
    return WEFT_OK;
}

const wf_krylov_method wf_cg = {
    .name = "CG",
    .open = open_cg,
    .begin = begin,
    .iterate = iterate,
    .breakdown = "the matrix is singular, or it or the preconditioner is not definite"};
