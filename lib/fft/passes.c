/* A long transform as passes of short ones (Cooley and Tukey).
 *
 * With n = n0 n1 n2, a line is an array x[j0][j1][j2] and its spectrum an array X[k2][k1][k0]. Pass
 * p turns digit jp into kp, and twists the result by kp times the number that the later digits
 * make. The first pass also reverses the order of the digits, so the others run in place.
 *
 * A convolution has no need of that order, so its transforms run wholly in place. */
#include <math.h>

#include "lib/fft/axis.h"

#define MAX_PASSES 8

typedef struct {
    int count;
    int64_t lengths[MAX_PASSES];
} digits;

/* Splits a length into `count` factors of at most `limit`, as even as its divisors allow. */
static bool factorize(int64_t length, int count, int64_t limit, int64_t *factors)
{
    if (count == 1) {
        factors[0] = length;
        return length <= limit;
    }
    int64_t even = (int64_t)ceil(pow((double)length, 1.0 / count) - 1e-6);
    for (int64_t factor = even; factor <= limit; factor++) {
        factors[0] = factor;
        if (length % factor == 0 && factorize(length / factor, count - 1, limit, factors + 1))
            return true;
    }
    return false;
}

/* The fewest passes, and two at least. The large prime factors go into the last one, which has no
 * twist and so may use any method. */
static bool choose_digits(const weft_context *ctx, weft_dtype dtype, int64_t length, digits *chosen)
{
    int64_t rough = wf_fft_rough_part(length, WF_FFT_LARGEST_RADIX), core;
    int64_t limit = wf_fft_longest_across(ctx, dtype);
    if (rough == length || rough > wf_fft_longest(ctx, dtype))
        return false;
    wf_fft_method(rough, &core);
    if (core > wf_fft_longest(ctx, dtype))
        return false;

    int rough_passes = rough > 1;
    for (chosen->count = 2; chosen->count <= MAX_PASSES; chosen->count++) {
        chosen->lengths[chosen->count - 1] = rough;
        if (factorize(length / rough, chosen->count - rough_passes, limit, chosen->lengths))
            return true;
    }
    return false;
}

int64_t wf_fft_first_pass(const weft_context *ctx, weft_dtype dtype, int64_t length)
{
    digits split;
    return choose_digits(ctx, dtype, length, &split) ? split.lengths[0] : 0;
}

/* The view with an axis for each digit in place of the last one. Digit 0 is the most significant,
 * or the least where `reversed`. */
static weft_array by_digits(const weft_array *a, const digits *split, bool reversed)
{
    weft_array view = *a;
    int first = a->rank - 1;
    int64_t stride = a->strides[first];
    view.rank = first + split->count;
    for (int i = 0; i < split->count; i++) {
        int digit = reversed ? i : split->count - 1 - i;
        view.shape[first + digit] = split->lengths[digit];
        view.strides[first + digit] = stride;
        stride *= split->lengths[digit];
    }
    return view;
}

/* The later digits' number, times the earlier lengths, which makes it a power of W(n). */
static weft_array phase_of(const weft_array *view, const digits *split, int pass)
{
    weft_array phase = wf_fft_counter(view);
    int first = view->rank - split->count;
    int64_t weight = 1;
    for (int digit = 0; digit < pass; digit++)
        weight *= split->lengths[digit];
    for (int digit = split->count - 1; digit > pass; digit--) {
        phase.strides[first + digit] = weight;
        weight *= split->lengths[digit];
    }
    return phase;
}

/* `views` are the input, the result of the first pass and the output, all by digits. Only the
 * passes from `start` to `end` run. The job's factor, if any, is by digits too, and for the last
 * results. */
static weft_status run_passes(weft_context *ctx, const fft_job *job, digits split,
                              const weft_array *views, int start, int end)
{
    const fft_roots *roots;
    TRY(wf_fft_roots(ctx, job->dtype, job->length, &roots));
    for (int p = start; p < end; p++) {
        bool first = p == 0, last = p == split.count - 1;
        weft_array from = views[wf_min(p, 2)], to = views[wf_min(p + 1, 2)];
        fft_job pass = {
            .in = from,
            .out = to,
            .dtype = job->dtype,
            .length = split.lengths[p],
            .conjugate_in = first && job->conjugate_in,
            .conjugate_out = last && job->conjugate_out,
            .scale = last ? job->scale : 1,
            .twist = last ? NULL : roots,
            .phase = phase_of(&to, &split, p),
            .factor_side = last ? job->factor_side : WF_FFT_NEITHER,
            .factor = last ? job->factor : (weft_array){0},
            .descending = job->descending != (p % 2 == 1),
        };
        int axis = job->in.rank - 1 + p;
        wf_move_axis(&pass.in, axis, to.rank - 1);
        wf_move_axis(&pass.out, axis, to.rank - 1);
        wf_move_axis(&pass.phase, axis, to.rank - 1);
        TRY(wf_fft_whole(ctx, &pass));
    }
    return WEFT_OK;
}

static weft_status run_in_order(weft_context *ctx, const fft_job *job)
{
    digits split = {0};
    choose_digits(ctx, job->dtype, job->length, &split);
    weft_array landing = job->out;
    if (wf_overlap(&job->in, &job->out))
        TRY(wf_fft_scratch(ctx, &job->out, job->dtype, job->length, &landing));
    const weft_array views[] = {by_digits(&job->in, &split, false),
                                by_digits(&landing, &split, true),
                                by_digits(&job->out, &split, true)};
    return run_passes(ctx, job, split, views, 0, split.count);
}

weft_status wf_fft_in_passes(weft_context *ctx, const fft_job *job)
{
    return wf_fft_in_parts(ctx, job, wf_overlap(&job->in, &job->out) ? job->length : 0,
                           run_in_order);
}

static digits scrambled_digits(const weft_context *ctx, const fft_job *job, bool starts_scrambled)
{
    digits forward = {0};
    choose_digits(ctx, job->dtype, job->length, &forward);
    digits split = forward;
    for (int i = 0; i < split.count && starts_scrambled; i++)
        split.lengths[i] = forward.lengths[split.count - 1 - i];
    return split;
}

weft_status wf_fft_scrambled(weft_context *ctx, const fft_job *job, bool starts_scrambled)
{
    digits split = scrambled_digits(ctx, job, starts_scrambled);
    weft_array view = by_digits(&job->out, &split, starts_scrambled);
    return run_passes(ctx, job, split, (weft_array[]){view, view, view}, 0, split.count);
}

weft_status wf_fft_inner_passes(weft_context *ctx, const fft_job *job, const weft_array *filter)
{
    digits split = scrambled_digits(ctx, job, false);
    weft_array view = by_digits(&job->out, &split, false);
    weft_array filters = weft_broadcast(*filter, weft_shape_of(job->out));
    fft_job filtered = *job;
    filtered.factor_side = WF_FFT_RESULTS;
    filtered.factor = by_digits(&filters, &split, false);
    TRY(run_passes(ctx, &filtered, split, (weft_array[]){view, view, view}, 1, split.count));
    split = scrambled_digits(ctx, job, true);
    view = by_digits(&job->out, &split, true);
    return run_passes(ctx, job, split, (weft_array[]){view, view, view}, 0, split.count - 1);
}
