/* Conjugate gradients (Hestenes and Stiefel, 1952). */
#include "lib/solvers/krylov.h"

enum { X = WF_X, R = WF_RESIDUAL, Z = WF_OWN_VECTORS, P, Q };
enum { RR = WF_OWN_REGISTERS, RZ, PQ, ALPHA, STRIDE, BETA };

static weft_status open_cg(wf_krylov *k)
{
    TRY(wf_new_preconditioned(k, R, Z));
    TRY(wf_new_vector(k, P));
    return wf_new_vector(k, Q);
}

/* z = M r, and then r' r and r' z. Returns the register of the latter. */
static weft_status measure_residual(wf_krylov *k, uint8_t *rz)
{
    TRY(wf_precondition(k, R, Z));
    wf_add_dot(k, R, R);
    if (wf_has_preconditioner(k))
        wf_add_dot(k, R, Z);
    *rz = wf_has_preconditioner(k) ? WF_SECOND_DOT : WF_DOT;
    return WEFT_OK;
}

static weft_status begin(wf_krylov *k)
{
    uint8_t rz = 0;
    TRY(measure_residual(k, &rz));
    wf_add_step(k, WF_STEP_SCALE, P, 0, WF_ONE, Z);
    return WF_SETTLE(k, {WF_STOP_UNLESS_FINITE, .a = rz}, {WF_MOVE, RR, .a = WF_ONE},
                     {WF_MOVE, RZ, .a = rz});
}

static weft_status iterate(wf_krylov *k, int64_t number)
{
    /* clang-format off */
    TRY(wf_apply_operator(k, P, Q));
    wf_add_dot(k, P, Q);
    TRY(WF_SETTLE(k,
        {WF_STOP_IF_AT_MOST, .a = RR, WF_AIM}, /* only now has x caught up with r */
        {WF_STOP_UNLESS_FINITE, .a = WF_DOT},
        {WF_STOP_IF_ZERO, .a = WF_DOT},
        {WF_STOP_IF_ZERO, .a = RZ},
        {WF_STOP_IF_OPPOSED, .a = WF_DOT, PQ},
        {WF_MOVE, PQ, .a = WF_DOT},
        {WF_DIVIDE, ALPHA, RZ, PQ},
        {WF_MULTIPLY, STRIDE, ALPHA, WF_LENGTH},
        {WF_STOP_UNLESS_FINITE, .a = STRIDE},
        {WF_NEGATE, ALPHA, .a = ALPHA}));

    uint8_t rz = 0;
    wf_add_step(k, WF_STEP_ADD, R, R, ALPHA, Q);
    TRY(measure_residual(k, &rz));
    TRY(WF_SETTLE(k,
        {WF_STOP_UNLESS_FINITE, .a = WF_DOT},
        {WF_STOP_UNLESS_FINITE, .a = rz},
        {WF_MOVE, RR, .a = WF_DOT},
        {WF_DIVIDE, BETA, rz, RZ},
        {WF_MOVE, RZ, .a = rz},
        WF_LOG_ITERATION(number, RR)));
    /* clang-format on */

    wf_add_step(k, WF_STEP_ADD, X, X, STRIDE, P);
    wf_add_step(k, WF_STEP_ADD, P, Z, BETA, P);
    return WEFT_OK;
}

const wf_krylov_method wf_cg = {.name = "CG", .open = open_cg, .begin = begin, .iterate = iterate};
