/* weft_expm, by scaling and squaring. Taylor's polynomial needs no solve, so all that is not
 * elementwise is matrix products. It is summed in blocks of four terms, by Horner's rule in the
 * fourth power (Paterson and Stockmeyer, 1973).
 *
 * What is squared is kept as D + E, where the diagonal D holds ones and zeros. So an element near 1
 * keeps the digits of its small part, however often a stiff matrix has to be squared. */
#include "lib/core/recording.h"
#include "lib/eig/eig.h"
#include "lib/scan/reduce.h"

static weft_status run_step(weft_context *ctx, exponential_problem *p, wf_exponential_step step)
{
    p->step = step;
    return wf_dispatch_exponential(ctx, p);
}

static weft_array term(const exponential_problem *p, int64_t k)
{
    int64_t n = wf_rows_of(&p->a);
    return wf_some_rows(&p->terms, k * n, (k + 1) * n);
}

static weft_status take_powers(weft_context *ctx, exponential_problem *p)
{
    int64_t batch = p->a.shape[0], n = wf_rows_of(&p->a);
    weft_array norms = weft_index(p->norms, 2, 0), sums;
    TRY(wf_reduce(ctx, WF_OP_NORM, p->a, 3U << 1, weft_index(norms, 1, 0)));
    TRY(run_step(ctx, p, WF_SHRINK));
    TRY(wf_product(ctx, term(p, 0), term(p, 0), term(p, 1)));
    /* The first two powers, one over the other, times the second. */
    TRY(wf_product(ctx, wf_some_rows(&p->terms, 0, 2 * n), term(p, 1),
                   wf_some_rows(&p->terms, 2 * n, 4 * n)));
    TRY(wf_scratch(ctx, norms.dtype, WEFT_SHAPE(batch, 4, n), &sums));
    weft_array powers = wf_repeated(term(p, 0), 4, n * p->terms.strides[1]);
    TRY(wf_reduce(ctx, WF_OP_ABS_SUM, powers, 1U << 3, sums));
    return wf_reduce(ctx, WEFT_OP_MAX, sums, 1U << 2, norms);
}

static weft_status exponential_stacks(weft_context *ctx, const wf_stacks *s)
{
    exponential_problem p = {s->at[0], .result = s->at[1],
                             .most_blocks = wf_needs_fp64(s->at[0].dtype) ? 4 : 2};
    int64_t n = wf_rows_of(&p.a);
    weft_dtype real = wf_real_dtype(p.a.dtype);
    if (n == 0)
        return WEFT_OK;
    TRY(wf_check_not_recording(ctx, "waits for the device"));
    TRY(wf_scratch_stack(ctx, &p.a, p.a.dtype, 5 * n, n, &p.terms));
    TRY(wf_scratch_stack(ctx, &p.a, real, 4, 1, &p.norms));
    TRY(wf_scratch_stack(ctx, &p.a, real, 1, 1, &p.factor));
    TRY(wf_scratch_stack(ctx, &p.a, WEFT_I32, 1, 1, &p.work));
    TRY(wf_scratch_stack(ctx, &p.a, real, 2, n, &p.ones));
    TRY(weft_copy(ctx, weft_int(1), p.ones));
    TRY(WF_CALL(ctx, take_powers(ctx, &p)));
    TRY(run_step(ctx, &p, WF_PLAN));
    TRY(run_step(ctx, &p, WF_COMBINE));

    int32_t work = 0;
    TRY(wf_reduce(ctx, WEFT_OP_MAX, p.work, 7, weft_host(&work, WEFT_I32, WEFT_SCALAR)));
    for (int64_t b = wf_min(work, p.most_blocks) - 1; b > 0; b--)
        TRY(wf_update(ctx, weft_int(1), term(&p, 4), term(&p, b), weft_int(1), term(&p, b - 1),
                      WF_WHOLE));
    for (p.round = 0; p.round < work - p.most_blocks; p.round++) {
        TRY(wf_product(ctx, term(&p, 0), term(&p, 0), term(&p, 1)));
        TRY(run_step(ctx, &p, WF_SQUARE));
    }
    return run_step(ctx, &p, WF_ADD_ONES);
}

weft_status weft_expm(weft_context *ctx, weft_array a, weft_array result,
                      const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"a", a, "nn", .in_place = true},
                                   {"result", result, "nn", .role = WF_WRITES}};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, 0, exponential_stacks, options));
}
