/* One cycle of a Krylov method. The host queues iterations in batches, and reads what a batch has
 * logged while the device works on the next. The device stops by itself, so the iterations queued
 * beyond the end change nothing. No decision depends on timing, which keeps processes in step. */
#include <math.h>

#include "lib/solvers/krylov.h"

enum { BATCH = 4, CHECKPOINT_INTERVAL = 64, LEAST_PATIENCE = 1000 };
_Static_assert((int)BATCH < (int)WF_LOG_LENGTH, "the log must hold a batch");
_Static_assert(WF_CONVERGED == 1 + WEFT_OUTCOME_CONVERGED &&
                   WF_BROKE_DOWN == 1 + WEFT_OUTCOME_BREAKDOWN &&
                   WF_MET_NON_FINITE == 1 + WEFT_OUTCOME_NOT_FINITE,
               "scalars_shared.h repeats these");

typedef struct {
    wf_krylov *k;
    double length, aim; /* as in the registers */
    int64_t queued, finished;
    int64_t posted, read; /* copies of the registers */
    uint64_t fences[2];
    double latest, least, kept;  /* squares of the scaled residual; `kept` is the checkpoint's */
    int64_t least_at, looked_at; /* values of `finished` */
    weft_krylov_outcome outcome; /* WEFT_OUTCOME_ITERATION_LIMIT while there is no other */
} cycle;

static weft_status set_registers(wf_krylov *k, double length, double aim)
{
    double values[WF_REGISTERS] = {[WF_ONE] = 1,
                                   [WF_MINUS_ONE] = -1,
                                   [WF_B_FACTOR] = ldexp(1, k->exponents.b),
                                   [WF_LENGTH] = length,
                                   [WF_AIM] = aim};
    wf_value stored[WF_REGISTERS];
    wf_convert(values, WEFT_F64, 1, false, stored, k->dtype, 1, WF_REGISTERS);
    return weft_copy(k->ctx, weft_host(stored, k->dtype, WEFT_SHAPE(WF_REGISTERS)),
                     k->queue.registers);
}

weft_status wf_clear_registers(wf_krylov *k)
{
    return set_registers(k, 0, 0);
}

static weft_array mail(const cycle *c, int64_t number)
{
    int64_t first = number % 2 * WF_REGISTERS;
    return weft_slice(c->k->mailbox, 0, first, first + WF_REGISTERS, 1);
}

static weft_status queue_batch(cycle *c, int64_t end)
{
    wf_krylov *k = c->k;
    for (; c->queued < end; c->queued++)
        TRY(k->method->iterate(k, c->queued));
    TRY(wf_flush(k));
    TRY(weft_copy_async(k->ctx, k->queue.registers, mail(c, c->posted)));
    return weft_fence(k->ctx, &c->fences[c->posted++ % 2]);
}

static bool is_final(const cycle *c)
{
    return c->outcome != WEFT_OUTCOME_ITERATION_LIMIT && c->outcome != WEFT_OUTCOME_STOPPED;
}

static bool diverges(const cycle *c)
{
    /* From here on, the rounding of x alone outweighs all that the cycle set out to remove. */
    if (sqrt(c->latest) * wf_epsilon_of(c->k->dtype) > 1)
        return true;
    /* Exact arithmetic would have finished in the time since the last gain. */
    return c->k->method->wanders && c->latest > 1 &&
           c->finished - c->least_at > wf_max(c->k->unknowns, LEAST_PATIENCE);
}

static void finish_iteration(cycle *c, double logged)
{
    wf_krylov *k = c->k;
    double square = k->method->digest ? k->method->digest(k, c->finished, logged) : logged;
    if (square < 0) {
        c->outcome = WEFT_OUTCOME_BREAKDOWN;
        return;
    }
    c->finished++;
    k->iterations++;
    c->latest = square;
    if (square < c->least) {
        c->least = square;
        c->least_at = c->finished;
    }
    if (c->outcome != WEFT_OUTCOME_STOPPED && k->options.progress &&
        k->options.progress(k->options.user, k->iterations, sqrt(square) * c->length / k->b_norm))
        c->outcome = WEFT_OUTCOME_STOPPED;
    if (square <= c->aim && c->outcome != WEFT_OUTCOME_STOPPED)
        c->outcome = WEFT_OUTCOME_CONVERGED;
    if (diverges(c) && c->outcome != WEFT_OUTCOME_STOPPED)
        c->outcome = WEFT_OUTCOME_DIVERGED;
}

static weft_status read_batch(cycle *c)
{
    double values[WF_REGISTERS];
    weft_array copy = mail(c, c->read);
    TRY(weft_wait(c->k->ctx, c->fences[c->read++ % 2]));
    wf_convert(wf_data(&copy), copy.dtype, 1, false, values, WEFT_F64, 1, WF_REGISTERS);
    while (!is_final(c) && c->finished % WF_LOG_LENGTH != (int64_t)values[WF_LOGGED])
        finish_iteration(c, values[WF_LOG + c->finished % WF_LOG_LENGTH]);
    if (c->outcome == WEFT_OUTCOME_ITERATION_LIMIT && values[WF_STOP] != 0)
        c->outcome = (weft_krylov_outcome)(values[WF_STOP] - 1);
    return WEFT_OK;
}

/* Sets x aside if its residual is under half the checkpoint's. Only a drained queue tells that. */
static weft_status update_checkpoint(cycle *c)
{
    wf_krylov *k = c->k;
    if (c->finished - c->looked_at < CHECKPOINT_INTERVAL || !(4 * c->latest < c->kept))
        return WEFT_OK;
    if (c->read < c->posted)
        TRY(read_batch(c));
    c->looked_at = c->finished;
    if (c->outcome != WEFT_OUTCOME_ITERATION_LIMIT || !(c->latest < c->kept))
        return WEFT_OK;
    c->kept = c->latest;
    k->checkpoint_length = sqrt(c->kept) * c->length;
    return weft_copy(k->ctx, k->queue.vectors[WF_X], k->checkpoint);
}

weft_status wf_run_cycle(wf_krylov *k, double length, double aim, weft_krylov_outcome *outcome)
{
    cycle c = {.k = k, .length = length, .least = 1, .outcome = WEFT_OUTCOME_ITERATION_LIMIT};
    c.kept = pow(fmin(k->checkpoint_length / length, 1), 2);
    int64_t limit = wf_min(k->cycle_limit, k->options.max_iterations - k->iterations);
    /* The CPU has nothing to queue, but keeps pace with processes that may have. */
    bool ahead = !wf_on_cpu(k->ctx) || k->options.sum;
    /* A costly preconditioner runs even after the end, which outweighs the wait that is saved. */
    ahead &= !(k->preconditioner && k->preconditioner->is_costly);
    double reachable = fmax(aim / length, wf_epsilon_of(k->dtype));
    c.aim = wf_needs_fp64(k->dtype) ? reachable * reachable : (float)(reachable * reachable);
    TRY(set_registers(k, length, c.aim));
    wf_set_quotient(k, WF_RESIDUAL, WF_RESIDUAL, WF_LENGTH);
    TRY(k->method->begin(k));
    while (c.queued < limit && c.outcome == WEFT_OUTCOME_ITERATION_LIMIT) {
        TRY(queue_batch(&c, wf_min(c.queued + (ahead ? BATCH : 1), limit)));
        if (c.posted - c.read > ahead)
            TRY(read_batch(&c));
        if (k->method->wanders)
            TRY(update_checkpoint(&c));
    }
    if (c.read < c.posted)
        TRY(read_batch(&c));

    TRY(set_registers(k, length, c.aim));
    *outcome = c.outcome;
    k->broke_at_once = c.outcome == WEFT_OUTCOME_BREAKDOWN && c.finished == 0;
    return k->method->end && c.finished > 0 ? k->method->end(k, c.finished, length) : WEFT_OK;
}
