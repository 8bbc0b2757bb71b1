/* Cosine and sine transforms. Each is a Fourier transform between two sparse matrices, its taps.
 * Types 2 to 4 use Makhoul's order: the even samples, and then the odd ones backwards. */
#include <complex.h>
#include <math.h>
#include <stdlib.h>

#include "lib/fft/request.h"

#define ROOT_TWO 1.41421356237309504880168872420969808L

/* Extensions are twice as long as the line, and indices are I32. */
#define LONGEST_LINE (INT32_MAX / 2 - 1)

typedef struct {
    int64_t type, sine, orthogonal, n, dtype;
} recipe;

typedef struct {
    fft_kind kind;
    int64_t length;
    fft_taps before, after;
} trigonometric_plan;

/* Taps in host memory. */
typedef struct {
    int count;
    int64_t rows;
    int32_t *index;
    double complex *weight;
} draft;

static void set_tap(draft *taps, int tap, int64_t row, int64_t index, long double complex weight)
{
    taps->index[tap * taps->rows + row] = (int32_t)index;
    taps->weight[tap * taps->rows + row] = (double complex)weight;
}

static int64_t makhoul_sample(int64_t position, int64_t n)
{
    return 2 * position < n ? 2 * position : 2 * (n - position) - 1;
}

/* The real part of the spectrum of the even extension. */
static void draft_cosine_1(const recipe *r, draft *before, draft *after)
{
    long double end = r->orthogonal ? ROOT_TWO : 1;
    for (int64_t j = 0; j < before->rows; j++)
        set_tap(before, 0, j, j < r->n ? j : before->rows - j, j % (r->n - 1) ? 1 : end);
    for (int64_t k = 0; k < r->n; k++)
        set_tap(after, 0, k, k, k % (r->n - 1) ? 1 : 1 / end);
}

/* Minus the imaginary part of the spectrum of the odd extension. */
static void draft_sine_1(const recipe *r, draft *before, draft *after)
{
    set_tap(before, 0, 0, 0, 0);
    set_tap(before, 0, r->n + 1, 0, 0);
    for (int64_t j = 0; j < r->n; j++) {
        set_tap(before, 0, j + 1, j, 1);
        set_tap(before, 0, before->rows - 1 - j, j, -1);
        set_tap(after, 0, j, j + 1, I);
    }
}

/* y[k] = 2 Re W(4n)^k V[k]. The sine transform alternates x and reverses y. */
static void draft_type_2(const recipe *r, draft *before, draft *after)
{
    int64_t n = r->n;
    for (int64_t k = 0; k < n; k++) {
        int64_t j = makhoul_sample(k, n);
        set_tap(before, 0, k, j, r->sine && j % 2 ? -1 : 1);
        long double complex weight = k == 0 && r->orthogonal ? ROOT_TWO : 2 * wf_fft_root(k, 4 * n);
        set_tap(after, 0, r->sine ? n - 1 - k : k, 2 * k <= n ? k : n - k,
                2 * k <= n ? weight : conjl(weight));
    }
}

/* Types 3 and 4 make a sine transform of a cosine one by reversing x and alternating y. */
static int64_t source_of(const recipe *r, int64_t j)
{
    return r->sine ? r->n - 1 - j : j;
}

static void set_result(const recipe *r, draft *after, int64_t k, int64_t index,
                       long double complex weight)
{
    set_tap(after, 0, k, index, r->sine && k % 2 ? -weight : weight);
}

/* y is the transform of the Hermitian sequence W(4n)^j (x[j] + i x[n - j]), in Makhoul's order. */
static void draft_type_3(const recipe *r, draft *before, draft *after)
{
    int64_t n = r->n;
    set_tap(before, 0, 0, source_of(r, 0), r->orthogonal ? ROOT_TWO : 1);
    set_tap(before, 1, 0, source_of(r, 0), 0);
    for (int64_t j = 1; j < before->rows; j++) {
        long double complex weight = wf_fft_root(j, 4 * n);
        set_tap(before, 0, j, source_of(r, j), weight);
        set_tap(before, 1, j, source_of(r, n - j), I * weight);
    }
    for (int64_t k = 0; k < n; k++)
        set_result(r, after, makhoul_sample(k, n), k, 1);
}

/* With Z the spectrum of W(2n)^j (x[2j] + i x[n - 1 - 2j]),
 * y[2k] - i y[n - 1 - 2k] = 2 W(8n)^(4k + 1) Z[k]. */
static void draft_even_type_4(const recipe *r, draft *before, draft *after)
{
    int64_t n = r->n;
    for (int64_t k = 0; k < n / 2; k++) {
        long double complex weight = wf_fft_root(k, 2 * n);
        set_tap(before, 0, k, source_of(r, 2 * k), weight);
        set_tap(before, 1, k, source_of(r, n - 1 - 2 * k), I * weight);
        weight = 2 * wf_fft_root(4 * k + 1, 8 * n);
        set_result(r, after, 2 * k, k, weight);
        set_result(r, after, n - 1 - 2 * k, k, I * weight);
    }
}

/* With Z the spectrum of W(2n)^j times the alternated x in Makhoul's order,
 * y[k] = 2 Re W(8n)^(2k + 1) Z[k]. */
static void draft_odd_type_4(const recipe *r, draft *before, draft *after)
{
    int64_t n = r->n;
    for (int64_t k = 0; k < n; k++) {
        int64_t j = makhoul_sample(k, n);
        set_tap(before, 0, k, source_of(r, j), (j % 2 ? -1 : 1) * wf_fft_root(k, 2 * n));
        set_result(r, after, k, k, 2 * wf_fft_root(2 * k + 1, 8 * n));
    }
}

/* The length of the symmetric extension, which the norms divide by. */
static int64_t period_of(const recipe *r)
{
    return 2 * (r->type != 1 ? r->n : r->sine ? r->n + 1 : r->n - 1);
}

typedef struct {
    fft_kind kind;
    int64_t length;
    int taps;
    void (*fill)(const recipe *r, draft *before, draft *after);
} outline;

static outline outline_of(const recipe *r)
{
    switch (r->type) {
    case 1:
        return (outline){WF_FFT_FROM_REAL, period_of(r), 1,
                         r->sine ? draft_sine_1 : draft_cosine_1};
    case 2:
        return (outline){WF_FFT_FROM_REAL, r->n, 1, draft_type_2};
    case 3:
        return (outline){WF_FFT_TO_REAL, r->n, 2, draft_type_3};
    default:
        return r->n % 2 ? (outline){WF_FFT_COMPLEX, r->n, 1, draft_odd_type_4}
                        : (outline){WF_FFT_COMPLEX, r->n / 2, 2, draft_even_type_4};
    }
}

static weft_status start_draft(weft_context *ctx, int count, int64_t rows, draft *taps)
{
    *taps = (draft){.count = count, .rows = rows};
    TRY(wf_host_scratch(ctx, count * rows * (int64_t)sizeof *taps->index, (void **)&taps->index));
    return wf_host_scratch(ctx, count * rows * (int64_t)sizeof *taps->weight,
                           (void **)&taps->weight);
}

static weft_status upload_draft(weft_context *ctx, weft_dtype dtype, const draft *from,
                                fft_taps *taps)
{
    taps->count = from->count;
    TRY(wf_fft_index_table(ctx, from->count * from->rows, from->index, &taps->index));
    return wf_fft_table(ctx, dtype, from->count * from->rows, from->weight, &taps->weight);
}

static weft_status fill_plan(weft_context *ctx, const void *key, void *object, int64_t *bytes)
{
    const recipe *r = key;
    trigonometric_plan *plan = object;
    outline how = outline_of(r);
    plan->kind = how.kind;
    plan->length = how.length;
    draft before, after;
    TRY(start_draft(ctx, how.taps, how.kind == WF_FFT_TO_REAL ? r->n / 2 + 1 : how.length,
                    &before));
    TRY(start_draft(ctx, 1, r->n, &after));
    how.fill(r, &before, &after);
    TRY(upload_draft(ctx, (weft_dtype)r->dtype, &before, &plan->before));
    TRY(upload_draft(ctx, (weft_dtype)r->dtype, &after, &plan->after));
    *bytes = wf_fft_bytes(&plan->before.index) + wf_fft_bytes(&plan->before.weight) +
             wf_fft_bytes(&plan->after.index) + wf_fft_bytes(&plan->after.weight);
    return WEFT_OK;
}

static void destroy_plan(weft_context *ctx, void *object)
{
    trigonometric_plan *plan = object;
    wf_release(ctx, &plan->before.index);
    wf_release(ctx, &plan->before.weight);
    wf_release(ctx, &plan->after.index);
    wf_release(ctx, &plan->after.weight);
    free(plan);
}

static weft_status run_axes(weft_context *ctx, const fft_request *request, recipe r, weft_array in,
                            const weft_array *out)
{
    static const fft_cached plans = {sizeof(recipe), sizeof(trigonometric_plan), fill_plan,
                                     destroy_plan};
    for (int i = 0; i < request->count; i++) {
        const trigonometric_plan *plan;
        r.n = out->shape[request->axes[i]];
        TRY(wf_fft_find(ctx, &plans, &r, (const void **)&plan));
        fft_job job;
        wf_fft_job_along(i == 0 ? &in : out, out, request->axes[i], &job);
        job.kind = plan->kind;
        job.length = plan->length;
        job.before = &plan->before;
        job.after = &plan->after;
        job.scale = wf_fft_scale(request, (double)period_of(&r));
        job.descending = i % 2 == 1;
        TRY(wf_fft_axis(ctx, &job));
    }
    return WEFT_OK;
}

static weft_status check_lengths(const fft_request *request, const recipe *r, const weft_array *out)
{
    for (int i = 0; i < request->count; i++) {
        int axis = request->axes[i];
        if (out->shape[axis] == 1 && r->type == 1 && !r->sine)
            return wf_refuse("out is %s: a transform of type 1 needs at least 2 points on axis %d",
                             SHAPE_TEXT(out), axis);
        if (out->shape[axis] > LONGEST_LINE)
            return wf_fail(WEFT_ERROR_UNSUPPORTED, "out is %s: axis %d may have %d points at most",
                           SHAPE_TEXT(out), axis, LONGEST_LINE);
    }
    return WEFT_OK;
}

static weft_status transform(weft_context *ctx, int type, bool sine, weft_array *in,
                             weft_array *out, const weft_fft_options *options)
{
    fft_request request;
    TRY(wf_fft_read_request(ctx, in, out, options, &request));
    if (type < 1 || type > 4)
        return wf_refuse("type is %d: it must be 1, 2, 3 or 4", type);
    TRY(wf_fft_check_float(out));
    TRY(wf_fft_match_out(&request, in, out));
    weft_dtype dtype = wf_float_dtype(WF_PROMOTE(in, out));
    TRY(wf_check_result(ctx, dtype, "out", out));

    /* Types 2 and 3 are each other's inverse, and the others their own. */
    recipe r = {.type = request.inverse && (type == 2 || type == 3) ? 5 - type : type,
                .sine = sine,
                .orthogonal = request.norm == WEFT_NORM_ORTHO,
                .dtype = wf_complex_dtype(dtype)};
    TRY(check_lengths(&request, &r, out));
    if (wf_size(out) == 0)
        return WEFT_OK;
    if (request.count == 0)
        return weft_copy(ctx, *in, *out);
    TRY(wf_stage_output(ctx, out, dtype, 0));
    TRY(wf_stage_input(ctx, in, dtype, out, WF_TAKES_IN_PLACE));
    weft_array real_parts = weft_real_part(*out);
    if (wf_fft_is_short_of_room(ctx, out))
        TRY(WF_QUERY_WORKSPACE(ctx, run_axes(ctx, &request, r, weft_real_part(*in), &real_parts)));
    TRY(run_axes(ctx, &request, r, weft_real_part(*in), &real_parts));
    if (!wf_is_complex(dtype))
        return WEFT_OK;
    weft_array imaginary_parts = weft_imag_part(*out);
    return run_axes(ctx, &request, r, weft_imag_part(*in), &imaginary_parts);
}

weft_status weft_dct(weft_context *ctx, int type, weft_array in, weft_array out,
                     const weft_fft_options *options)
{
    return WF_CALL(ctx, transform(ctx, type, false, &in, &out, options));
}

weft_status weft_dst(weft_context *ctx, int type, weft_array in, weft_array out,
                     const weft_fft_options *options)
{
    return WF_CALL(ctx, transform(ctx, type, true, &in, &out, options));
}
