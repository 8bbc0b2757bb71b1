/* What a backend does inside one kernel for a short line, as separate steps for a long one:
 * Bluestein's method, real transforms and taps. problem.h has the formulas. */
#include "lib/fft/axis.h"

static fft_job complex_job(weft_array in, weft_array out)
{
    return (fft_job){.in = in,
                     .out = out,
                     .dtype = (weft_dtype)in.dtype,
                     .length = in.shape[in.rank - 1],
                     .scale = 1};
}

static weft_status transform(weft_context *ctx, weft_array in, weft_array out)
{
    fft_job job = complex_job(in, out);
    return wf_fft_axis(ctx, &job);
}

static fft_step_problem step_of(const fft_job *job, fft_step_kind kind, weft_array in,
                                weft_array out)
{
    return (fft_step_problem){.kind = kind, .dtype = job->dtype, .in = in, .out = out, .scale = 1};
}

/* The last axis as a matrix with the given origin, sizes and steps. */
static weft_array as_matrix(const weft_array *a, int64_t origin, int64_t rows, int64_t row_step,
                            int64_t columns, int64_t column_step)
{
    weft_array matrix = *a;
    int axis = a->rank - 1;
    wf_shift(&matrix, origin * a->strides[axis]);
    matrix.shape[axis] = columns;
    matrix.strides[axis] *= column_step;
    wf_insert_axis(&matrix, axis, rows, row_step * a->strides[axis]);
    return matrix;
}

/* ---- Bluestein's method */

static weft_status bluestein_in_steps(weft_context *ctx, const fft_job *job)
{
    const fft_plan *plan = job->plan;
    weft_array padded;
    TRY(wf_fft_scratch(ctx, &job->out, job->dtype, plan->core, &padded));
    weft_array head = wf_fft_part(&padded, 0, job->length);

    fft_step_problem step = step_of(job, WF_STEP_PRODUCT, job->in, head);
    step.factor = plan->chirp;
    step.conjugate_in = job->conjugate_in;
    TRY(wf_fft_step(ctx, step));
    TRY(weft_copy(ctx, weft_real(0), wf_fft_part(&padded, job->length, plan->core)));

    const fft_job core = complex_job(padded, padded);
    TRY(wf_fft_scrambled(ctx, &core, false));
    step = step_of(job, WF_STEP_PRODUCT, padded, padded);
    step.factor = plan->filter;
    TRY(wf_fft_step(ctx, step));
    TRY(wf_fft_scrambled(ctx, &core, true));

    step = step_of(job, WF_STEP_PRODUCT, head, job->out);
    step.factor = plan->chirp;
    step.conjugate_out = job->conjugate_out;
    step.scale = job->scale;
    return wf_fft_step(ctx, step);
}

/* The pass from the job's input to the padded line, or from that to the job's output. With the line
 * as a matrix, it goes down the columns, of which the first few have one more of the job's
 * elements. */
static weft_status run_outer_pass(weft_context *ctx, const fft_job *job, const weft_array *padded,
                                  fft_side side)
{
    bool opens = side == WF_FFT_TERMS;
    const weft_array *outer = opens ? &job->in : &job->out;
    int64_t core = job->plan->core, size = outer->shape[outer->rank - 1];
    int64_t rows = wf_fft_first_pass(ctx, job->dtype, core), columns = core / rows;
    weft_array chirp =
        weft_broadcast(wf_fft_part(&job->plan->chirp, 0, size), weft_shape_of(*outer));
    fft_job pass = {.dtype = job->dtype,
                    .length = rows,
                    .conjugate_in = opens && job->conjugate_in,
                    .conjugate_out = !opens && job->conjugate_out,
                    .scale = opens ? 1 : job->scale,
                    .factor_side = side};
    if (opens)
        TRY(wf_fft_roots(ctx, job->dtype, core, &pass.twist));
    const int64_t edges[] = {0, size % columns, columns};
    for (int i = 0; i < 2; i++) {
        int64_t first = edges[i], count = edges[i + 1] - first, height = size / columns + !i;
        if (count == 0)
            continue;
        weft_array inner = as_matrix(padded, first, count, 1, rows, columns);
        weft_array own = as_matrix(outer, first, count, 1, height, columns);
        pass.in = opens ? own : inner;
        pass.out = opens ? inner : own;
        pass.factor = as_matrix(&chirp, first, count, 1, height, columns);
        pass.phase = wf_fft_counter(&inner);
        pass.phase.strides[inner.rank - 2] = 1;
        pass.first_phase = first;
        TRY(wf_fft_whole(ctx, &pass));
    }
    return WEFT_OK;
}

/* A device takes the products, the padding and the cut in the passes of the transforms. */
static weft_status bluestein_in_passes(weft_context *ctx, const fft_job *job)
{
    weft_array padded;
    TRY(wf_fft_scratch(ctx, &job->out, job->dtype, job->plan->core, &padded));
    const fft_job core = complex_job(padded, padded);
    TRY(run_outer_pass(ctx, job, &padded, WF_FFT_TERMS));
    TRY(wf_fft_inner_passes(ctx, &core, &job->plan->filter));
    return run_outer_pass(ctx, job, &padded, WF_FFT_RESULTS);
}

weft_status wf_fft_long_prime(weft_context *ctx, const fft_job *job)
{
    fft_job planned = *job;
    TRY(wf_fft_long_plan(ctx, job->dtype, job->length, job->out.shape[job->out.rank - 1],
                         &planned.plan));
    return wf_fft_in_parts(ctx, &planned, planned.plan->core,
                           wf_on_cpu(ctx) ? bluestein_in_steps : bluestein_in_passes);
}

/* ---- Real transforms of even length */

/* A real array as pairs; invalid unless its lines are contiguous and aligned. */
static weft_array as_pairs(const weft_array *a)
{
    return weft_reinterpret(*a, wf_complex_dtype((weft_dtype)a->dtype));
}

static bool has_pairs(const weft_array *a)
{
    weft_array pairs = as_pairs(a);
    return wf_present(&pairs);
}

static weft_status even_from_real(weft_context *ctx, const fft_job *job)
{
    int64_t points = job->length / 2;
    weft_array pairs = as_pairs(&job->in), spectrum = wf_fft_part(&job->out, 0, points);
    if (!wf_present(&pairs)) {
        weft_array packed;
        TRY(wf_scratch(ctx, (weft_dtype)job->in.dtype, weft_shape_of(job->in), &packed));
        TRY(weft_copy(ctx, job->in, packed));
        pairs = as_pairs(&packed);
    }
    TRY(transform(ctx, pairs, spectrum));

    fft_step_problem step = step_of(job, WF_STEP_UNTANGLE_PAIRS, spectrum, job->out);
    step.points = points;
    step.conjugate_out = job->conjugate_out;
    step.scale = job->scale / 2;
    TRY(wf_fft_roots(ctx, job->dtype, job->length, &step.roots));
    return wf_fft_step(ctx, step);
}

static bool untangles_in_place(const fft_job *job)
{
    return job->kind == WF_FFT_TO_REAL && job->in_is_scratch && has_pairs(&job->out);
}

static weft_status even_to_real(weft_context *ctx, const fft_job *job)
{
    weft_array packed = {0}, pairs = as_pairs(&job->out);
    weft_array spectrum = wf_fft_part(&job->in, 0, job->length / 2);
    if (!untangles_in_place(job)) {
        TRY(wf_scratch(ctx, (weft_dtype)job->out.dtype, weft_shape_of(job->out), &packed));
        spectrum = as_pairs(&packed);
    }

    fft_step_problem step = step_of(job, WF_STEP_UNTANGLE_BINS, job->in, spectrum);
    step.points = job->length / 2;
    step.conjugate_in = job->conjugate_in;
    step.scale = job->scale;
    TRY(wf_fft_roots(ctx, job->dtype, job->length, &step.roots));
    TRY(wf_fft_step(ctx, step));

    fft_job rest = complex_job(spectrum, wf_present(&pairs) ? pairs : spectrum);
    rest.conjugate_out = true;
    TRY(wf_fft_axis(ctx, &rest));
    return wf_present(&pairs) ? WEFT_OK : weft_copy(ctx, packed, job->out);
}

/* ---- Real transforms of odd length n = rows * columns
 *
 * With the samples in rows, real transforms down the columns leave (rows + 1) / 2 rows. Twisted and
 * transformed, row k0 holds the bins k0 + rows * k1. Those past the middle are the conjugates of
 * the bins that no row holds. */

static weft_status move_bins(weft_context *ctx, const fft_job *job, int64_t rows, weft_array half)
{
    const weft_array *bins = job->kind == WF_FFT_FROM_REAL ? &job->out : &job->in;
    int64_t columns = job->length / rows, middle = columns / 2;
    weft_array early = as_matrix(bins, 0, rows / 2 + 1, 1, middle + 1, rows);
    weft_array late = weft_conj(as_matrix(bins, middle * rows, rows / 2 + 1, -1, middle, -rows));
    if (job->conjugate_in || job->conjugate_out)
        half = weft_conj(half);
    weft_array left = wf_fft_part(&half, 0, middle + 1),
               right = wf_fft_part(&half, middle + 1, columns);
    if (job->kind == WF_FFT_FROM_REAL) {
        TRY(weft_copy(ctx, right, late));
        return weft_copy(ctx, left, early);
    }
    TRY(weft_copy(ctx, late, right));
    TRY(weft_copy(ctx, early, left));
    weft_array first = weft_index(weft_index(half, -1, 0), -1, 0);
    return weft_copy(ctx, weft_real(0),
                     weft_imag_part(wf_is_conjugated(&first) ? weft_conj(first) : first));
}

static weft_status odd_real_in_rows(weft_context *ctx, const fft_job *job)
{
    int64_t rows = wf_fft_first_pass(ctx, job->dtype, job->length), columns = job->length / rows;
    bool from_real = job->kind == WF_FFT_FROM_REAL;
    weft_array samples = as_matrix(from_real ? &job->in : &job->out, 0, rows, columns, columns, 1);
    weft_array half;
    TRY(wf_fft_scratch(ctx, from_real ? &job->in : &job->out, job->dtype, (rows / 2 + 1) * columns,
                       &half));
    half = as_matrix(&half, 0, rows / 2 + 1, columns, columns, 1);

    fft_job down = {.in = weft_transpose(from_real ? samples : half),
                    .out = weft_transpose(from_real ? half : samples),
                    .dtype = job->dtype,
                    .kind = job->kind,
                    .length = rows,
                    .scale = job->scale};
    fft_job along = complex_job(half, half);
    along.in_is_scratch = true;
    fft_step_problem twist = step_of(job, WF_STEP_TWIST, half, half);
    TRY(wf_fft_roots(ctx, job->dtype, job->length, &twist.roots));
    if (from_real) {
        TRY(wf_fft_whole(ctx, &down));
        TRY(wf_fft_step(ctx, twist));
        TRY(wf_fft_axis(ctx, &along));
        return move_bins(ctx, job, rows, half);
    }
    TRY(move_bins(ctx, job, rows, half));
    TRY(wf_fft_axis(ctx, &along));
    TRY(wf_fft_step(ctx, twist));
    return wf_fft_whole(ctx, &down);
}

/* ---- Real transforms of other odd lengths, as complex ones */

static weft_status odd_real(weft_context *ctx, const fft_job *job)
{
    int64_t bins = job->length / 2 + 1;
    weft_array line;
    TRY(wf_fft_scratch(ctx, &job->out, job->dtype, job->length, &line));
    fft_job whole = complex_job(line, line);
    whole.conjugate_in = job->conjugate_in;
    whole.conjugate_out = job->conjugate_out;
    whole.scale = job->scale;

    if (job->kind == WF_FFT_FROM_REAL) {
        TRY(weft_copy(ctx, job->in, line));
        TRY(wf_fft_axis(ctx, &whole));
        return weft_copy(ctx, wf_fft_part(&line, 0, bins), job->out);
    }
    weft_array mirrored = weft_conj(weft_slice(job->in, -1, bins - 1, 0, -1));
    TRY(weft_copy(ctx, job->in, wf_fft_part(&line, 0, bins)));
    TRY(weft_copy(ctx, mirrored, wf_fft_part(&line, bins, job->length)));
    TRY(weft_copy(ctx, weft_real(0), weft_imag_part(wf_fft_part(&line, 0, 1))));
    TRY(wf_fft_axis(ctx, &whole));
    return weft_copy(ctx, weft_real_part(line), job->out);
}

weft_status wf_fft_long_real(weft_context *ctx, const fft_job *job)
{
    int64_t points = job->length / 2;
    if (job->length % 2 && wf_fft_first_pass(ctx, job->dtype, job->length) > 0)
        return wf_fft_in_parts(ctx, job, points + 1, odd_real_in_rows);
    if (job->length % 2 && job->kind == WF_FFT_FROM_REAL && !wf_on_cpu(ctx))
        return wf_fft_long_prime(ctx, job);
    if (job->length % 2)
        return wf_fft_in_parts(ctx, job, 2 * job->length, odd_real);
    if (untangles_in_place(job))
        return wf_fft_in_parts(ctx, job, 0, even_to_real);
    if (job->kind == WF_FFT_FROM_REAL)
        return wf_fft_in_parts(ctx, job, has_pairs(&job->in) ? 0 : points, even_from_real);
    return wf_fft_in_parts(ctx, job, has_pairs(&job->out) ? points : 2 * points, even_to_real);
}

/* ---- Taps */

static weft_status run_between_taps(weft_context *ctx, const fft_job *job)
{
    /* Both sides of the transform share one array, a real side at the start of each line. */
    weft_shape shape = weft_shape_of(job->out);
    shape.dims[shape.rank - 1] = job->kind == WF_FFT_COMPLEX ? job->length : job->length / 2 + 1;
    fft_job inner = *job;
    TRY(wf_scratch(ctx, job->dtype, shape, &inner.in));
    inner.out = inner.in;
    inner.before = inner.after = NULL;
    inner.in_is_scratch = true;
    if (job->kind != WF_FFT_COMPLEX) {
        weft_array *real = job->kind == WF_FFT_FROM_REAL ? &inner.in : &inner.out;
        *real = weft_reinterpret(*real, wf_real_dtype(job->dtype));
        *real = wf_fft_part(real, 0, job->length);
    }

    fft_step_problem step = step_of(job, WF_STEP_GATHER, job->in, inner.in);
    step.taps = job->before;
    TRY(wf_fft_step(ctx, step));
    TRY(wf_fft_axis(ctx, &inner));
    step = step_of(job, WF_STEP_GATHER, inner.out, job->out);
    step.taps = job->after;
    return wf_fft_step(ctx, step);
}

weft_status wf_fft_between_taps(weft_context *ctx, const fft_job *job)
{
    int64_t points = job->kind == WF_FFT_COMPLEX ? job->length : job->length / 2 + 1;
    return wf_fft_in_parts(ctx, job, points, run_between_taps);
}
