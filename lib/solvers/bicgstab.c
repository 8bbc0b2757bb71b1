/* BiCGStab (van der Vorst, 1992), preconditioned from the right. The method's s is kept in r. */
#include "lib/solvers/krylov.h"

enum { X = WF_X, R = WF_RESIDUAL, SHADOW = WF_OWN_VECTORS, P, V, T, MP, MS };
enum { RHO = WF_OWN_REGISTERS, BETA, ALPHA, OMEGA, MINUS_ALPHA, MINUS_OMEGA, P_STRIDE, S_STRIDE };

static weft_status open_bicgstab(wf_krylov *k)
{
    for (int vector = SHADOW; vector <= T; vector++)
        TRY(wf_new_vector(k, vector));
    TRY(wf_new_preconditioned(k, P, MP));
    return wf_new_preconditioned(k, R, MS);
}

static weft_status begin(wf_krylov *k)
{
    wf_add_step(k, WF_STEP_SCALE, SHADOW, 0, WF_ONE, R);
    wf_add_step(k, WF_STEP_SCALE, P, 0, WF_ONE, R);
    if (k->broke_at_once) {
        /* v = A M r was orthogonal to r. The shadow r + v / |v| is orthogonal to neither. */
        TRY(wf_precondition(k, P, MP));
        TRY(wf_apply_operator(k, MP, V));
        wf_add_dot(k, V, V);
        TRY(WF_SETTLE(k, {WF_ROOT, BETA, .a = WF_DOT}, {WF_DIVIDE, BETA, WF_ONE, BETA}));
        wf_add_step(k, WF_STEP_ADD, SHADOW, SHADOW, BETA, V);
    }
    wf_add_dot(k, SHADOW, R);
    return WF_SETTLE(k, {WF_MOVE, RHO, .a = WF_DOT});
}

static weft_status iterate(wf_krylov *k, int64_t number)
{
    if (number > 0) {
        wf_add_step(k, WF_STEP_ADD, P, P, MINUS_OMEGA, V);
        wf_add_step(k, WF_STEP_ADD, P, R, BETA, P);
    }
    /* clang-format off */
    TRY(wf_precondition(k, P, MP));
    TRY(wf_apply_operator(k, MP, V));
    wf_add_dot(k, SHADOW, V);
    TRY(WF_SETTLE(k,
        {WF_STOP_UNLESS_FINITE, .a = WF_DOT},
        {WF_STOP_IF_ZERO, .a = WF_DOT},
        {WF_DIVIDE, ALPHA, RHO, WF_DOT},
        {WF_NEGATE, MINUS_ALPHA, .a = ALPHA},
        {WF_MULTIPLY, P_STRIDE, ALPHA, WF_LENGTH},
        {WF_STOP_UNLESS_FINITE, .a = P_STRIDE}));

    wf_add_step(k, WF_STEP_ADD, R, R, MINUS_ALPHA, V);
    TRY(wf_precondition(k, R, MS));
    TRY(wf_apply_operator(k, MS, T));
    wf_add_dot(k, T, R);
    wf_add_dot(k, T, T);
    TRY(WF_SETTLE(k,
        {WF_STOP_UNLESS_FINITE, .a = WF_SECOND_DOT},
        {WF_DIVIDE, OMEGA, WF_DOT, WF_SECOND_DOT},
        {WF_NEGATE, MINUS_OMEGA, .a = OMEGA},
        {WF_MULTIPLY, S_STRIDE, OMEGA, WF_LENGTH},
        {WF_STOP_UNLESS_FINITE, .a = S_STRIDE}));

    wf_add_step(k, WF_STEP_ADD, X, X, P_STRIDE, MP);
    wf_add_step(k, WF_STEP_ADD, X, X, S_STRIDE, MS);
    wf_add_step(k, WF_STEP_ADD, R, R, MINUS_OMEGA, T);
    wf_add_dot(k, R, R);
    wf_add_dot(k, SHADOW, R);
    return WF_SETTLE(k,
        WF_LOG_ITERATION(number, WF_DOT),
        {WF_STOP_UNLESS_FINITE, .a = WF_DOT},
        {WF_STOP_IF_AT_MOST, .a = WF_DOT, WF_AIM},
        {WF_STOP_IF_ZERO, .a = OMEGA},
        {WF_STOP_IF_ZERO, .a = WF_SECOND_DOT},
        {WF_DIVIDE, BETA, WF_SECOND_DOT, RHO},
        {WF_DIVIDE, ALPHA, ALPHA, OMEGA},
        {WF_MULTIPLY, BETA, BETA, ALPHA},
        {WF_MOVE, RHO, .a = WF_SECOND_DOT});
    /* clang-format on */
}

/* Its residuals may have to rise before they fall. */
const wf_krylov_method wf_bicgstab = {.name = "BiCGStab",
                                      .open = open_bicgstab,
                                      .begin = begin,
                                      .iterate = iterate,
                                      .survives_breakdown = true,
                                      .fruitless_restarts = 16,
                                      .wanders = true};
