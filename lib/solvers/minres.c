/* MINRES (Paige and Saunders, 1975). Lanczos's vectors are kept as u, and as z = M u. The method
 * minimises the residual in the norm of M, so the residual itself is carried along (Choi, 2006). */
#include "lib/solvers/krylov.h"

enum { X = WF_X, R = WF_RESIDUAL, U = WF_OWN_VECTORS, OLD_U, V, Q, D, OLD_D, Z };

static weft_status open_minres(wf_krylov *k)
{
    for (int vector = U; vector <= OLD_D; vector++)
        TRY(wf_new_vector(k, vector));
    return wf_new_preconditioned(k, U, Z);
}

/* Only with no step waiting. */
static void swap(wf_krylov *k, int a, int b)
{
    weft_array *vectors = k->queue.vectors, first = vectors[a];
    vectors[a] = vectors[b];
    vectors[b] = first;
    if (!wf_has_preconditioner(k))
        vectors[Z] = vectors[U];
}

static weft_status begin(wf_krylov *k)
{
    wf_set_multiple(k, D, WF_ZERO, R);
    wf_set_multiple(k, OLD_D, WF_ZERO, R);
    TRY(wf_flush(k));

    /* u = r,  z = M u,  beta = sqrt(u' z) */
    wf_set_multiple(k, OLD_U, WF_ZERO, R);
    wf_set_multiple(k, U, WF_ONE, R);
    TRY(wf_precondition(k, U, Z));
    wf_add_dot(k, U, Z);
    return wf_settle(k, WF_MINRES_START);
}

static weft_status iterate(wf_krylov *k, int64_t number)
{
    (void)number;
    /* v = z / beta,  q = A v - (beta / old beta) old u,  alpha = v' q */
    wf_set_quotient(k, V, Z, BETA);
    TRY(wf_apply_operator(k, V, Q));
    wf_set_sum(k, Q, Q, MINUS_BETA, OLD_U);
    wf_add_dot(k, V, Q);
    TRY(wf_settle(k, WF_MINRES_ALPHA));

    /* new u = q - (alpha / beta) u,  z = M u,  beta = sqrt(u' z) */
    swap(k, U, OLD_U);
    wf_set_sum(k, U, Q, MINUS_ALPHA, OLD_U);
    TRY(wf_precondition(k, U, Z));
    wf_add_dot(k, U, Z);
    TRY(wf_settle(k, WF_MINRES_ROTATE));

    /* new d = (v - epsilon old d - delta d) / gamma */
    swap(k, D, OLD_D);
    wf_set_sum(k, D, V, MINUS_EPSILON, D);
    wf_set_sum(k, D, D, MINUS_DELTA, OLD_D);
    wf_set_quotient(k, D, D, GAMMA);
    TRY(wf_flush(k));

    /* x += cosine phi d,  r = sine^2 r - tau u, where tau = cosine phi / gamma */
    wf_set_sum(k, X, X, STRIDE, D);
    wf_set_multiple(k, R, SINE_SQUARED, R);
    wf_set_sum(k, R, R, MINUS_TAU, U);
    wf_add_dot(k, R, R);
    return wf_settle(k, WF_MINRES_END);
}

const wf_krylov_method wf_minres = {
    .name = "MINRES",
    .open = open_minres,
    .begin = begin,
    .iterate = iterate,
    .breakdown = "the matrix is singular, or the preconditioner is not positive definite"};
