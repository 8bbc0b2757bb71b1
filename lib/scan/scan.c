/* weft_scan. */
#include "lib/core/operand.h"
#include "lib/scan/reduce.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_scan_options) == 88, "weft_scan_options is part of the ABI");

static weft_status read_options(weft_context *ctx, const weft_scan_options *options,
                                scan_problem *p)
{
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    if (options->op < WEFT_OP_SUM || options->op > WEFT_OP_MAX)
        return wf_refuse("options->op is %d: a scan takes a sum, a product, a minimum or a maximum",
                         options->op);
    p->op = options->op;
    p->exclusive = options->exclusive;
    if (!options->segments)
        return WEFT_OK;
    p->heads = *options->segments;
    TRY(wf_check_input(ctx, "options->segments", &p->heads));
    return wf_broadcast("options->segments", &p->heads, "in", weft_shape_of(p->in));
}

/* A cast would lose flags such as 256 and 0.5. */
static weft_status stage_heads(weft_context *ctx, scan_problem *p)
{
    if (!wf_present(&p->heads) || wf_bool_as_byte(p->heads.dtype) == WEFT_U8)
        return wf_stage_input(ctx, &p->heads, WEFT_U8, &p->out, 0);
    weft_array flags = p->heads;
    TRY(wf_scratch_like(ctx, WEFT_U8, &flags, &p->heads));
    return wf_reduce(ctx, WEFT_OP_ANY, wf_unbroadcast(&flags), 0, wf_unbroadcast(&p->heads));
}

static void canonicalise(scan_problem *p, int axis, bool reverse)
{
    weft_array *arrays[] = {&p->out, &p->in, &p->heads};
    int count = wf_present(&p->heads) ? 3 : 2;
    int last = p->out.rank - 1;
    for (int i = 0; i < count; i++) {
        weft_array *a = arrays[i];
        wf_move_axis(a, axis, last);
        /* Going backwards, a segment starts one step after a flag. */
        if (reverse) {
            wf_shift(a, (a->shape[last] - (a != &p->heads)) * a->strides[last]);
            a->strides[last] *= -1;
        }
    }
    wf_merge_axes(count, arrays, 0, last);
}

static weft_status scan(weft_context *ctx, scan_problem *p, int axis,
                        const weft_scan_options *options)
{
    TRY(wf_check_input(ctx, "in", &p->in));
    TRY(wf_check_output(ctx, "out", &p->out));
    TRY(wf_check_same_shape("in", &p->in, "out", &p->out));
    TRY(wf_read_axis("in", &p->in, &axis));
    TRY(read_options(ctx, options, p));
    weft_dtype dtype = wf_scanning_dtype(WF_PROMOTE(&p->in, &p->out), p->op);
    TRY(wf_check_result(ctx, dtype, "out", &p->out));
    if (wf_size(&p->out) == 0)
        return WEFT_OK;

    TRY(wf_stage_output(ctx, &p->out, dtype, 0));
    TRY(stage_heads(ctx, p));
    TRY(wf_stage_input(ctx, &p->in, dtype, &p->out, WF_TAKES_IN_PLACE));
    canonicalise(p, axis, options->reverse);
    return wf_dispatch_scan(ctx, p);
}

weft_status weft_scan(weft_context *ctx, weft_array in, int axis, weft_array out,
                      const weft_scan_options *options)
{
    static const weft_scan_options defaults;
    scan_problem problem = {.in = in, .out = out};
    return WF_CALL(ctx, scan(ctx, &problem, axis, options ? options : &defaults));
}
