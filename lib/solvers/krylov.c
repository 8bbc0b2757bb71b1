/* weft_krylov: the checks, and the series of cycles. */
#include "lib/solvers/krylov.h"

#include <inttypes.h>
#include <math.h>

_Static_assert(sizeof(weft_linear_operator) == 72, "weft_linear_operator is part of the ABI");
_Static_assert(sizeof(weft_krylov_options) == 144, "weft_krylov_options is part of the ABI");
_Static_assert(sizeof(weft_krylov_report) == 56, "weft_krylov_report is part of the ABI");

enum { DEFAULT_RESTART = 30, ITERATIONS_PER_UNKNOWN = 10, FEW_ITERATIONS = 1000 };

/* What a solve holds beside the method's vectors. */
typedef struct {
    weft_array x;     /* the vector WF_X, in the shape of b */
    weft_dtype dtype; /* of the caller's x */
    weft_array start; /* the guess; absent for a start at zero */
    weft_array best;  /* the x of the least residual, unless that is a start at zero */
    bool best_is_zero;
    double length, first_length, best_length; /* of the residuals of x, the start and the best */
    weft_krylov_outcome outcome;
} iterates;

static weft_status read_options(wf_krylov *k)
{
    static const wf_krylov_method *const methods[] = {[WEFT_KRYLOV_GMRES] = &wf_gmres,
                                                      [WEFT_KRYLOV_CG] = &wf_cg,
                                                      [WEFT_KRYLOV_BICGSTAB] = &wf_bicgstab,
                                                      [WEFT_KRYLOV_MINRES] = &wf_minres,
                                                      [WEFT_KRYLOV_FGMRES] = &wf_fgmres};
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
    k->choice =
        (wf_choice){o->preconditioner, o->block_rows, o->prepared, o->precondition, o->user};
    o->restart = o->restart ? o->restart : DEFAULT_RESTART;
    return WEFT_OK;
}

static weft_status read_arguments(wf_krylov *k, const weft_linear_operator *a, const weft_array *b,
                                  const weft_array *x)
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
    TRY(wf_read_source(k->ctx, "a", a, "b", x, &k->source));
    TRY(wf_read_choice(k->ctx, &k->choice, &k->source));
    weft_array entries = weft_host(NULL, k->source.dtype, WEFT_SHAPE(0));
    k->dtype = WF_PROMOTE(&entries, b, k->options.guess);
    return wf_check_result(k->ctx, k->dtype, "x", x);
}

static int kind_of_preconditioner(const wf_krylov *k)
{
    return k->choice.prepared ? k->choice.prepared->kind : k->choice.kind;
}

/* Where they suit the matrix at all, the iterations grow with the side of a grid under incomplete
 * factors or the multigrids of blocks, and not at all under the multigrid of the whole. */
static int64_t usual_limit(const wf_krylov *k)
{
    int kind = kind_of_preconditioner(k);
    bool is_whole = kind == WEFT_PRECONDITIONER_AMG || kind == WEFT_PRECONDITIONER_LU;
    if (is_whole && !k->options.sum)
        return FEW_ITERATIONS;
    bool is_strong = is_whole || kind == WEFT_PRECONDITIONER_ILU || kind == WEFT_PRECONDITIONER_IC;
    int64_t size = is_strong ? (int64_t)sqrt((double)k->unknowns) : k->unknowns;
    return wf_max(ITERATIONS_PER_UNKNOWN * size, FEW_ITERATIONS);
}

/* Fills in the defaults that depend on the system. */
static weft_status choose_limits(wf_krylov *k)
{
    weft_krylov_options *o = &k->options;
    double unknowns = (double)k->queue.length;
    TRY(wf_sum_number_across(k, &unknowns));
    k->unknowns = (int64_t)fmax(0, fmin(unknowns, 0x1p58));
    if (o->max_iterations == 0)
        o->max_iterations = usual_limit(k);
    if (o->tolerance == 0 && o->absolute_tolerance == 0)
        o->tolerance = wf_needs_fp64(k->dtype) ? 1e-8 : 1e-5;
    k->cycle_limit = o->max_iterations;
    return WEFT_OK;
}

/* Takes all the memory that an ordinary solve needs, before anything writes x. */
static weft_status prepare(wf_krylov *k, iterates *it, weft_array b)
{
    weft_context *ctx = k->ctx;
    weft_array *vectors = k->queue.vectors;
    k->shape = weft_shape_of(b);
    k->queue.length = wf_size(&b);
    TRY(wf_stage_output(ctx, &it->x, k->dtype, WF_NEEDS_PACKED));
    TRY(wf_stage_input(ctx, &b, k->dtype, &it->x, WF_NEEDS_PACKED));
    vectors[WF_B] = weft_reshape(b, WEFT_SHAPE(k->queue.length));
    vectors[WF_X] = weft_reshape(it->x, WEFT_SHAPE(k->queue.length));
    TRY(wf_new_vector(k, WF_RESIDUAL));
    TRY(wf_scratch(ctx, k->dtype, k->shape, &it->best));
    if (k->method->wanders)
        TRY(wf_scratch(ctx, k->dtype, WEFT_SHAPE(k->queue.length), &k->checkpoint));
    TRY(wf_scratch(ctx, k->dtype, WEFT_SHAPE(WF_REGISTERS), &k->queue.registers));
    TRY(wf_clear_registers(k));
    TRY(choose_limits(k));
    TRY(wf_stage_source(ctx, &k->source, k->dtype, &it->x));
    TRY(wf_make_operator(&k->source, &k->a));
    TRY(wf_make_preconditioner(k));
    TRY(k->method->open(k));
    void *memory = NULL;
    TRY(weft_alloc_pinned(ctx, k->dtype, WEFT_SHAPE(2 * (int64_t)WF_REGISTERS + k->method_mail),
                          &k->mailbox, &memory));
    TRY(wf_norm_across(k, &vectors[WF_B], &k->b_norm));
    if (k->options.guess && k->b_norm != 0)
        it->start = *k->options.guess;
    return WEFT_OK;
}

/* ---- The iterates */

/* The solve works on x times this power of two. */
static int exponent_of_x(const wf_krylov *k)
{
    return k->exponents.b - k->exponents.a;
}

static weft_status keep_as_best(wf_krylov *k, iterates *it)
{
    it->best_length = it->length;
    it->best_is_zero = false;
    return weft_copy(k->ctx, it->x, it->best);
}

static weft_status go_to_start(wf_krylov *k, iterates *it)
{
    const weft_array *vectors = k->queue.vectors;
    it->best_is_zero = !wf_present(&it->start);
    TRY(weft_copy(k->ctx, it->best_is_zero ? weft_int(0) : it->start, it->x));
    if (it->best_is_zero) {
        it->length = it->best_length = it->first_length = k->b_norm;
        TRY(weft_copy(k->ctx, vectors[WF_B], vectors[WF_RESIDUAL]));
        return wf_scale(k, vectors[WF_RESIDUAL], k->exponents.b);
    }
    TRY(wf_scale(k, vectors[WF_X], exponent_of_x(k)));
    TRY(wf_find_residual(k, &it->length));
    it->first_length = it->length;
    return keep_as_best(k, it);
}

/* While the best x is still the start. The guess may be x itself, so it is set aside. */
static weft_status start_again_scaled(wf_krylov *k, iterates *it)
{
    if (wf_present(&it->start)) {
        TRY(wf_scratch(k->ctx, k->dtype, k->shape, &it->start));
        TRY(weft_copy(k->ctx, it->best, it->start));
    }
    TRY(wf_choose_exponents(k, it->first_length));
    TRY(wf_clear_registers(k));
    return go_to_start(k, it);
}

static double aim_of(const wf_krylov *k)
{
    return fmax(k->options.tolerance * k->b_norm,
                ldexp(k->options.absolute_tolerance, k->exponents.b));
}

static bool goes_on(const wf_krylov *k, const iterates *it)
{
    return it->outcome == WEFT_OUTCOME_ITERATION_LIMIT && isfinite(it->length) &&
           it->length > aim_of(k) && k->iterations < k->options.max_iterations;
}

/* With `watched`, it ends before any iteration if the operator may need scaling. */
static weft_status run_cycles(wf_krylov *k, iterates *it, bool watched)
{
    it->outcome = WEFT_OUTCOME_ITERATION_LIMIT;
    k->broke_at_once = false;
    k->checkpoint_length = INFINITY;
    for (int fruitless = 0; goes_on(k, it);) {
        double before = it->length;
        bool broke_before = k->broke_at_once;
        if (it->length < it->best_length) {
            TRY(keep_as_best(k, it));
            fruitless = 0;
        }
        k->watches_a = k->watches_preconditioner = watched && k->iterations == 0;
        TRY(wf_run_cycle(k, it->length, aim_of(k), &it->outcome));
        if (watched && k->iterations == 0)
            return WEFT_OK;
        TRY(wf_find_residual(k, &it->length));
        bool cycle_is_over = it->outcome == WEFT_OUTCOME_ITERATION_LIMIT &&
                             k->iterations < k->options.max_iterations;
        bool may_recover = it->outcome == WEFT_OUTCOME_BREAKDOWN && k->method->survives_breakdown &&
                           !(broke_before && k->broke_at_once);
        if (it->outcome == WEFT_OUTCOME_CONVERGED || cycle_is_over)
            it->outcome =
                it->length < before ? WEFT_OUTCOME_ITERATION_LIMIT : WEFT_OUTCOME_STAGNATED;
        else if (may_recover &&
                 (it->length < it->best_length || ++fruitless <= k->method->fruitless_restarts))
            it->outcome = WEFT_OUTCOME_ITERATION_LIMIT;
    }
    return WEFT_OK;
}

/* Rounds x to the values that the caller will get, and measures their residual. */
static weft_status round_x(wf_krylov *k, iterates *it)
{
    weft_array x = k->queue.vectors[WF_X];
    TRY(wf_scale(k, x, -exponent_of_x(k)));
    if (it->dtype != k->dtype) {
        weft_array narrow = weft_reinterpret(k->queue.vectors[WF_RESIDUAL], it->dtype);
        narrow = weft_slice(narrow, 0, 0, k->queue.length, 1);
        TRY(weft_copy(k->ctx, x, narrow));
        TRY(weft_copy(k->ctx, narrow, x));
    }
    TRY(wf_scale(k, x, exponent_of_x(k)));
    return wf_find_residual(k, &it->length);
}

/* Makes the checkpoint x, if it promises a smaller residual than any other iterate has. */
static weft_status try_checkpoint(wf_krylov *k, iterates *it)
{
    if (!(k->checkpoint_length < fmin(it->length, it->best_length)))
        return WEFT_OK;
    if (it->length < it->best_length)
        TRY(keep_as_best(k, it));
    TRY(weft_copy(k->ctx, k->checkpoint, k->queue.vectors[WF_X]));
    return wf_find_residual(k, &it->length);
}

static weft_status finish(wf_krylov *k, iterates *it)
{
    it->outcome = !isfinite(it->length)     ? WEFT_OUTCOME_NOT_FINITE
                  : it->length <= aim_of(k) ? WEFT_OUTCOME_CONVERGED
                                            : it->outcome;
    if (it->outcome != WEFT_OUTCOME_CONVERGED)
        TRY(try_checkpoint(k, it));
    if (!(it->length <= it->best_length)) {
        TRY(weft_copy(k->ctx, it->best_is_zero ? weft_int(0) : it->best, it->x));
        it->length = it->best_length;
    }
    bool narrows = it->dtype != k->dtype;
    if (!narrows && exponent_of_x(k) == 0)
        return WEFT_OK;

    /* The caller who gives a narrower x asks for its rounding, but not for the loss of it. */
    TRY(round_x(k, it));
    bool lost = !(it->length <= it->first_length);
    bool excused = narrows && it->length < k->b_norm;
    if (it->outcome == WEFT_OUTCOME_CONVERGED && !(it->length <= aim_of(k)) && !excused)
        it->outcome = isfinite(it->length) ? WEFT_OUTCOME_STAGNATED : WEFT_OUTCOME_NOT_FINITE;
    if (lost) {
        TRY(go_to_start(k, it));
        TRY(round_x(k, it));
    }
    return wf_scale(k, k->queue.vectors[WF_X], -exponent_of_x(k));
}

static weft_status solve(wf_krylov *k, weft_array b, const weft_array *x,
                         weft_krylov_report *report)
{
    iterates it = {.x = *x, .dtype = (weft_dtype)x->dtype};
    TRY(prepare(k, &it, b));
    TRY(go_to_start(k, &it));
    bool is_moderate = k->b_norm == 0 || (wf_is_moderate(k, k->b_norm) && isfinite(it.length));
    if (is_moderate)
        TRY(run_cycles(k, &it, true));
    if (!is_moderate || (k->iterations == 0 && it.outcome != WEFT_OUTCOME_ITERATION_LIMIT)) {
        TRY(start_again_scaled(k, &it));
        TRY(run_cycles(k, &it, false));
    }
    TRY(finish(k, &it));
    *report = (weft_krylov_report){.outcome = (int32_t)it.outcome,
                                   .iterations = k->iterations,
                                   .residual = it.length == 0 ? 0 : it.length / k->b_norm};
    return WEFT_OK;
}

/* What an outcome tells of the system; or NULL. */
static const char *likely_cause(const wf_krylov *k, const weft_krylov_report *report)
{
    if (report->outcome == WEFT_OUTCOME_BREAKDOWN)
        return k->method->breakdown;
    if (report->outcome == WEFT_OUTCOME_DIVERGED && k->method == &wf_cg)
        return "the matrix is singular, or not Hermitian";
    bool is_far = report->residual > pow(wf_epsilon_of(k->dtype), 0.25);
    if (report->outcome == WEFT_OUTCOME_STAGNATED && is_far)
        return "the matrix may be singular or indefinite";
    if (report->outcome == WEFT_OUTCOME_ITERATION_LIMIT && report->iterations >= FEW_ITERATIONS &&
        kind_of_preconditioner(k) == WEFT_PRECONDITIONER_AMG)
        return "multigrid does not suit the matrix, which may be indefinite or badly scaled";
    return NULL;
}

static weft_status explain(const wf_krylov *k, const weft_krylov_report *report)
{
    static const char *const reasons[] = {
        [WEFT_OUTCOME_ITERATION_LIMIT] = "did not converge",
        [WEFT_OUTCOME_STAGNATED] = "stagnated, as a restart did not reduce the residual",
        [WEFT_OUTCOME_BREAKDOWN] = "broke down",
        [WEFT_OUTCOME_NOT_FINITE] = "met a NaN or an infinity",
        [WEFT_OUTCOME_STOPPED] = "was stopped by options->progress",
        [WEFT_OUTCOME_DIVERGED] = "diverged"};
    if (report->outcome == WEFT_OUTCOME_CONVERGED)
        return WEFT_OK;
    const char *cause = likely_cause(k, report);
    return wf_fail(WEFT_ERROR_NO_CONVERGENCE,
                   "%s %s%s%s; the relative residual is %.2g after %" PRId64 " iterations",
                   k->method->name, reasons[report->outcome], cause ? ": " : "", cause ? cause : "",
                   report->residual, report->iterations);
}

static weft_status krylov(wf_krylov *k, const weft_linear_operator *a, const weft_array *b,
                          const weft_array *x, weft_krylov_report *report)
{
    weft_context *ctx = k->ctx;
    TRY(read_arguments(k, a, b, x));
    /* In a frame of its own, which writes a staged x back whatever the outcome. */
    weft_krylov_report found = {0};
    weft_status status = WF_CALL(ctx, solve(k, *b, x, &found));
    if (status != WEFT_OK && wf_present(&k->mailbox))
        wf_finish(ctx); /* mail may be on its way */
    wf_release(ctx, &k->mailbox);
    wf_drop_operator(ctx, k->a);
    wf_drop_operator(ctx, k->preconditioner);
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
