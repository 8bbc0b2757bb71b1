/* weft_tridiagonal_solve. */
#include <inttypes.h>

#include "lib/core/fault.h"
#include "lib/primitives/checks.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_tridiagonal_options) == 72, "the options are part of the ABI");

static weft_status check_info(weft_context *ctx, const weft_array *info, const weft_array *x)
{
    weft_array batch = *x;
    batch.rank--;
    TRY(wf_check_counter(ctx, "options->info", info, x->shape[batch.rank]));
    TRY(wf_check_same_shape("options->info", info, "the batch of x", &batch));
    return wf_check_apart("options->info", info, "x", x);
}

static weft_status check(weft_context *ctx, gtsv_problem *p,
                         const weft_tridiagonal_options *options)
{
    TRY(WF_CHECK_ZERO(options, reserved));
    TRY(wf_check_input(ctx, "lower", &p->lower));
    TRY(wf_check_input(ctx, "diagonal", &p->diagonal));
    TRY(wf_check_input(ctx, "upper", &p->upper));
    TRY(wf_check_input(ctx, "b", &p->b));
    TRY(wf_check_output(ctx, "x", &p->x));
    if (p->x.rank == 0 || p->x.shape[p->x.rank - 1] > INT32_MAX)
        return wf_refuse("x is %s: it needs a last axis, shorter than 2^31", SHAPE_TEXT(&p->x));
    weft_shape shorter = weft_shape_of(p->x);
    shorter.dims[p->x.rank - 1] = wf_max(shorter.dims[p->x.rank - 1] - 1, 0);
    TRY(wf_broadcast("lower", &p->lower, "x less one along its last axis", shorter));
    TRY(wf_broadcast("upper", &p->upper, "x less one along its last axis", shorter));
    TRY(wf_broadcast_like("diagonal", &p->diagonal, "x", &p->x));
    TRY(wf_broadcast_like("b", &p->b, "x", &p->x));
    return options->info ? check_info(ctx, options->info, &p->x) : WEFT_OK;
}

/* Reports the first zero on the diagonal of each U. */
static weft_status inspect(weft_context *ctx, const weft_array *factor, const weft_array *info)
{
    int64_t batch = factor->shape[1];
    inspect_problem problem = {.values = weft_index(*factor, 0, 0),
                               .fault = WF_ZERO_PIVOT,
                               .report.claim = {.fault = WF_ZERO_PIVOT,
                                                .length = (uint32_t)factor->shape[2],
                                                .step = 1,
                                                .batch = batch}};
    wf_insert_axis(&problem.values, 2, 1, 0);
    if (!info) {
        TRY(wf_expect_fault(ctx, &problem.report));
        return wf_dispatch_inspect(ctx, &problem);
    }
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(batch, 1, 1), &problem.info));
    TRY(wf_dispatch_inspect(ctx, &problem));
    return weft_copy(ctx, weft_reshape(problem.info, weft_shape_of(*info)), *info);
}

static weft_status solve(weft_context *ctx, gtsv_problem *p,
                         const weft_tridiagonal_options *options)
{
    TRY(check(ctx, p, options));
    weft_dtype dtype = wf_float_dtype(WF_PROMOTE(&p->lower, &p->diagonal, &p->upper, &p->b, &p->x));
    TRY(wf_check_result(ctx, dtype, "x", &p->x));
    if (wf_size(&p->x) == 0)
        return options->info ? weft_copy(ctx, weft_int(0), *options->info) : WEFT_OK;

    TRY(wf_stage_output(ctx, &p->x, dtype, 0));
    TRY(wf_stage_input(ctx, &p->lower, dtype, &p->x, 0));
    TRY(wf_stage_input(ctx, &p->diagonal, dtype, &p->x, 0));
    TRY(wf_stage_input(ctx, &p->upper, dtype, &p->x, 0));
    TRY(wf_stage_input(ctx, &p->b, dtype, &p->x, WF_TAKES_IN_PLACE));
    int64_t n = p->x.shape[p->x.rank - 1];
    int64_t batch = wf_size(&p->x) / n;
    /* On a device, neighbouring systems advance together. */
    bool interleaved = !wf_on_cpu(ctx);
    TRY(wf_scratch(ctx, dtype, interleaved ? WEFT_SHAPE(4, n, batch) : WEFT_SHAPE(4, batch, n),
                   &p->factor));
    p->factor = interleaved ? weft_transpose(p->factor) : p->factor;
    TRY(wf_dispatch_gtsv(ctx, p));
    return inspect(ctx, &p->factor, options->info);
}

weft_status weft_tridiagonal_solve(weft_context *ctx, weft_array lower, weft_array diagonal,
                                   weft_array upper, weft_array b, weft_array x,
                                   const weft_tridiagonal_options *options)
{
    static const weft_tridiagonal_options defaults;
    gtsv_problem problem = {lower, diagonal, upper, b, x, {0}};
    return WF_CALL(ctx, solve(ctx, &problem, options ? options : &defaults));
}
