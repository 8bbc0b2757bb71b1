/* BiCGStab (van der Vorst, 1992), preconditioned from the right. The method's s is kept in r. */
#include "lib/solvers/krylov.h"

enum { X = WF_X, R = WF_RESIDUAL, SHADOW = WF_OWN_VECTORS, P, V, T, MP, MS };

static weft_status open_bicgstab(wf_krylov *k)
{
    for (int vector = SHADOW; vector <= T; vector++)
        TRY(wf_new_vector(k, vector));
    TRY(wf_new_preconditioned(k, P, MP));
    return wf_new_preconditioned(k, R, MS);
}

static weft_status begin(wf_krylov *k)
{
    /* shadow = p = r */
    wf_set_multiple(k, SHADOW, WF_ONE, R);
    wf_set_multiple(k, P, WF_ONE, R);
    if (k->broke_at_once) {
        /* v = A M r was orthogonal to r. The shadow r + v / |v| is orthogonal to neither. */
        TRY(wf_precondition(k, P, MP));
        TRY(wf_apply_operator(k, MP, V));
        wf_add_dot(k, V, V);
        TRY(wf_settle(k, WF_BICGSTAB_SHADOW));
        wf_set_sum(k, SHADOW, SHADOW, BETA, V);
    }
    /* rho = shadow' r */
    wf_add_dot(k, SHADOW, R);
    return wf_settle(k, WF_BICGSTAB_START);
}

static weft_status iterate(wf_krylov *k, int64_t number)
{
    /* p = r + beta (p - omega v) */
    if (number > 0) {
        wf_set_sum(k, P, P, MINUS_OMEGA, V);
        wf_set_sum(k, P, R, BETA, P);
    }
    /* v = A M p,  alpha = rho / shadow' v */
    TRY(wf_precondition(k, P, MP));
    TRY(wf_apply_operator(k, MP, V));
    wf_add_dot(k, SHADOW, V);
    TRY(wf_settle(k, WF_BICGSTAB_ALPHA));

    /* s = r - alpha v,  t = A M s,  omega = t' s / t' t */
    wf_set_sum(k, R, R, MINUS_ALPHA, V);
    TRY(wf_precondition(k, R, MS));
    TRY(wf_apply_operator(k, MS, T));
    wf_add_dot(k, T, R);
    wf_add_dot(k, T, T);
    TRY(wf_settle(k, WF_BICGSTAB_OMEGA));

    /* x += alpha M p + omega M s,  r = s - omega t,  beta = (shadow' r / rho) (alpha / omega) */
    wf_set_sum(k, X, X, STRIDE, MP);
    wf_set_sum(k, X, X, SECOND_STRIDE, MS);
    wf_set_sum(k, R, R, MINUS_OMEGA, T);
    wf_add_dot(k, R, R);
    wf_add_dot(k, SHADOW, R);
    return wf_settle(k, WF_BICGSTAB_BETA);
}

/* Its residuals may have to rise before they fall. */
const wf_krylov_method wf_bicgstab = {.name = "BiCGStab",
                                      .open = open_bicgstab,
                                      .begin = begin,
                                      .iterate = iterate,
                                      .survives_breakdown = true,
                                      .fruitless_restarts = 16,
                                      .wanders = true};
