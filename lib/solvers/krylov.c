/* weft_krylov: the checks, and the series of cycles. */
#include "lib/solvers/krylov.h"

#include <inttypes.h>
#include <math.h>

_Static_assert(sizeof(weft_linear_operator) == 72, "weft_linear_operator is part of the ABI");
_Static_assert(sizeof(weft_krylov_options) == 144, "weft_krylov_options is part of the ABI");
_Static_assert(sizeof(weft_krylov_report) == 56, "weft_krylov_report is part of the ABI");

enum {
    DEFAULT_BLOCK = 8,
    DEFAULT_RESTART = 30,
    ITERATIONS_PER_UNKNOWN = 10,
    FEW_ITERATIONS = 1000
};
enum { MINUS_ONE = WF_OWN_REGISTERS };

static weft_status read_options(wf_krylov *k)
{
    static const wf_krylov_method *const methods[] = {[WEFT_KRYLOV_GMRES] = &wf_gmres,
                                                      [WEFT_KRYLOV_CG] = &wf_cg,
                                                      [WEFT_KRYLOV_BICGSTAB] = &wf_bicgstab};
    weft_krylov_options *o = &k->options;
    TRY(WF_CHECK_ZERO(o, reserved));
    if (o->method < 0 || o->method >= WF_COUNT(methods))
        return wf_refuse("options->method is %d, which is no weft_krylov_method", o->method);
    if (o->block_rows < 0 || o->restart < 0 || o->max_iterations < 0)
        return wf_refuse("options->%s is negative", o->block_rows < 0 ? "block_rows"
                                                    : o->restart < 0  ? "restart"
                                                                      : "max_iterations");
    if (!(o->tolerance >= 0 && o->absolute_tolerance >= 0))
        return wf_refuse("options->%s is negative or NaN",
                         o->tolerance >= 0 ? "absolute_tolerance" : "tolerance");
    k->method = methods[o->method];
    o->block_rows = o->block_rows ? o->block_rows : DEFAULT_BLOCK;
    o->restart = o->restart ? o->restart : DEFAULT_RESTART;
    return WEFT_OK;
}

static weft_status check(wf_krylov *k, const weft_array *b, const weft_array *x)
{
    TRY(wf_check_input(k->ctx, "b", b));
    TRY(wf_check_output(k->ctx, "x", x));
    TRY(wf_check_same_shape("b", b, "x", x));
    TRY(read_options(k));
    if (k->options.guess) {
        weft_array guess = *k->options.guess;
        TRY(wf_check_input(k->ctx, "options->guess", &guess));
        TRY(wf_broadcast_like("options->guess", &guess, "x", x));
    }
    return wf_check_operator(k, b, x);
}

/* Fills in the defaults that depend on the system. */
static weft_status choose_limits(wf_krylov *k)
{
    weft_krylov_options *o = &k->options;
    double unknowns = (double)k->queue.length;
    TRY(wf_sum_number_across(k, &unknowns));
    k->unknowns = (int64_t)fmax(0, fmin(unknowns, 0x1p58));
    if (o->max_iterations == 0)
        o->max_iterations = wf_max(ITERATIONS_PER_UNKNOWN * k->unknowns, FEW_ITERATIONS);
    if (o->tolerance == 0 && o->absolute_tolerance == 0)
        o->tolerance = wf_needs_fp64(k->dtype) ? 1e-8 : 1e-5;
    k->cycle_limit = o->max_iterations;
    return WEFT_OK;
}

/* Takes all the memory that the solve needs. Only then does it write x. */
static weft_status prepare(wf_krylov *k, weft_array *b, weft_array x)
{
    weft_context *ctx = k->ctx;
    k->shape = weft_shape_of(*b);
    k->queue.length = wf_size(b);
    TRY(wf_stage_output(ctx, &x, k->dtype, WF_NEEDS_PACKED));
    TRY(wf_stage_input(ctx, b, k->dtype, &x, WF_NEEDS_PACKED));
    *b = weft_reshape(*b, WEFT_SHAPE(k->queue.length));
    k->queue.vectors[WF_X] = weft_reshape(x, WEFT_SHAPE(k->queue.length));
    TRY(wf_new_vector(k, WF_RESIDUAL));
    TRY(wf_scratch(ctx, k->dtype, WEFT_SHAPE(WF_REGISTERS), &k->queue.registers));
    TRY(weft_copy(ctx, weft_int(0), k->queue.registers));
    TRY(choose_limits(k));
    TRY(wf_open_operator(k, &x));
    TRY(k->method->open(k));
    void *memory = NULL;
    TRY(weft_alloc_pinned(ctx, k->dtype, WEFT_SHAPE(2 * (int64_t)WF_REGISTERS + k->method_mail),
                          &k->mailbox, &memory));
    TRY(wf_norm_across(k, b, &k->b_norm));
    bool guessed = k->options.guess && k->b_norm != 0;
    return weft_copy(ctx, guessed ? *k->options.guess : weft_int(0), x);
}

static weft_status find_residual(wf_krylov *k, const weft_array *b, double *length)
{
    enum { B = WF_SWEEP_VECTORS - 1 };
    k->queue.vectors[B] = *b;
    TRY(wf_apply_operator(k, WF_X, WF_RESIDUAL));
    TRY(WF_SETTLE(k, {WF_SET, MINUS_ONE, .a = 1}, {WF_NEGATE, MINUS_ONE, .a = MINUS_ONE}));
    wf_add_step(k, WF_STEP_ADD, WF_RESIDUAL, B, MINUS_ONE, WF_RESIDUAL);
    return wf_norm_across(k, &k->queue.vectors[WF_RESIDUAL], length);
}

static weft_status run_cycles(wf_krylov *k, const weft_array *b, weft_krylov_report *report)
{
    double aim = fmax(k->options.tolerance * k->b_norm, k->options.absolute_tolerance);
    double length = k->b_norm;
    if (k->options.guess && k->b_norm != 0)
        TRY(find_residual(k, b, &length));
    else
        TRY(weft_copy(k->ctx, *b, k->queue.vectors[WF_RESIDUAL]));

    weft_krylov_outcome outcome = WEFT_OUTCOME_ITERATION_LIMIT;
    while (outcome == WEFT_OUTCOME_ITERATION_LIMIT && isfinite(length) && length > aim &&
           k->iterations < k->options.max_iterations) {
        double before = length;
        TRY(wf_run_cycle(k, length, aim, &outcome));
        TRY(find_residual(k, b, &length));
        bool restarts =
            outcome == WEFT_OUTCOME_CONVERGED ||
            (outcome == WEFT_OUTCOME_ITERATION_LIMIT && k->iterations < k->options.max_iterations);
        if (restarts)
            outcome = length < before ? WEFT_OUTCOME_ITERATION_LIMIT : WEFT_OUTCOME_STAGNATED;
        else if (outcome == WEFT_OUTCOME_BREAKDOWN && k->method->survives_breakdown &&
                 length < before)
            outcome = WEFT_OUTCOME_ITERATION_LIMIT;
    }
    *report = (weft_krylov_report){.outcome = !isfinite(length) ? WEFT_OUTCOME_NOT_FINITE
                                              : length <= aim   ? WEFT_OUTCOME_CONVERGED
                                                                : (int32_t)outcome,
                                   .iterations = k->iterations,
                                   .residual = length == 0 ? 0 : length / k->b_norm};
    return WEFT_OK;
}

static weft_status solve(wf_krylov *k, weft_array b, const weft_array *x,
                         weft_krylov_report *report)
{
    TRY(prepare(k, &b, *x));
    return run_cycles(k, &b, report);
}

static weft_status explain(const wf_krylov *k, const weft_krylov_report *report)
{
    static const char *const reasons[] = {
        [WEFT_OUTCOME_ITERATION_LIMIT] = "did not converge",
        [WEFT_OUTCOME_STAGNATED] = "stagnated: a restart did not reduce the residual",
        [WEFT_OUTCOME_BREAKDOWN] = "broke down",
        [WEFT_OUTCOME_NOT_FINITE] = "met a NaN or an infinity",
        [WEFT_OUTCOME_STOPPED] = "was stopped by options->progress"};
    if (report->outcome == WEFT_OUTCOME_CONVERGED)
        return WEFT_OK;
    bool indefinite = report->outcome == WEFT_OUTCOME_BREAKDOWN && k->method == &wf_cg;
    return wf_fail(WEFT_ERROR_NO_CONVERGENCE,
                   "%s %s%s; the relative residual is %.2g after %" PRId64 " iterations",
                   k->method->name, reasons[report->outcome],
                   indefinite ? ": the matrix or the preconditioner is not definite" : "",
                   report->residual, report->iterations);
}

static weft_status krylov(wf_krylov *k, const weft_linear_operator *a, const weft_array *b,
                          const weft_array *x, weft_krylov_report *report)
{
    weft_context *ctx = k->ctx;
    if (!a)
        return wf_refuse("a is NULL");
    k->a = *a;
    TRY(check(k, b, x));
    /* In a frame of its own, which writes a staged x back whatever the outcome. */
    weft_krylov_report found = {0};
    weft_status status = WF_CALL(ctx, solve(k, *b, x, &found));
    if (status != WEFT_OK && wf_present(&k->mailbox))
        wf_finish(ctx); /* mail may be on its way */
    wf_release(ctx, &k->mailbox);
    TRY(status);
    if (report)
        *report = found;
    return explain(k, &found);
}

weft_status weft_krylov(weft_context *ctx, const weft_linear_operator *a, weft_array b,
                        weft_array x, weft_krylov_report *report,
                        const weft_krylov_options *options)
{
    wf_krylov k = {.ctx = ctx, .options = options ? *options : (weft_krylov_options){0}};
    return WF_CALL(ctx, krylov(&k, a, &b, &x, report));
}
