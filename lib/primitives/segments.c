/* weft_enumerate, weft_distribute and weft_split (Blelloch, "Vector Models for Data-Parallel
 * Computing", 1990). */
#include <weft/move.h>
#include <weft/primitives.h>

#include "lib/primitives/checks.h"
#include "lib/primitives/flags.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_segment_options) == 80, "weft_segment_options is part of the ABI");

static const weft_segment_options defaults;

static weft_status read_operand(weft_context *ctx, const char *name, weft_array *a,
                                const weft_array *out)
{
    TRY(wf_check_input(ctx, name, a));
    return wf_broadcast_like(name, a, "out", out);
}

static weft_status read_common(weft_context *ctx, const weft_array *out, int *axis,
                               const weft_segment_options *options)
{
    TRY(wf_check_output(ctx, "out", out));
    TRY(wf_read_axis("out", out, axis));
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    if (!options->segments)
        return WEFT_OK;
    weft_array segments = *options->segments;
    return read_operand(ctx, "options->segments", &segments, out);
}

/* How many of `ones` precede each element in its segment, or with `reverse` follow it. */
static weft_status count_ones(weft_context *ctx, weft_array ones, weft_shape shape, int axis,
                              bool reverse, const weft_array *segments, weft_array *counts)
{
    TRY(wf_scratch(ctx, shape.dims[axis] <= INT32_MAX ? WEFT_I32 : WEFT_I64, shape, counts));
    TRY(weft_copy(ctx, ones, *counts));
    return weft_scan(
        ctx, *counts, axis, *counts,
        &(weft_scan_options){.exclusive = 1, .reverse = reverse, .segments = segments});
}

static weft_status displace(weft_context *ctx, displace_problem *p, int axis)
{
    p->out = wf_present(&p->back) ? p->back : p->ahead;
    p->length = p->out.shape[axis];
    p->stride = p->out.strides[axis];
    return wf_dispatch_displace(ctx, p);
}

static weft_status enumerate(weft_context *ctx, weft_array flags, int axis, weft_array out,
                             const weft_segment_options *options)
{
    TRY(read_common(ctx, &out, &axis, options));
    TRY(wf_check_counter(ctx, "out", &out, out.shape[axis] - 1));
    TRY(read_operand(ctx, "flags", &flags, &out));
    if (wf_size(&out) == 0)
        return WEFT_OK;
    weft_array ones;
    TRY(wf_test(ctx, &flags, false, &ones));
    weft_scan_options scan = {
        .exclusive = 1, .reverse = options->reverse, .segments = options->segments};
    return weft_scan(ctx, ones, axis, out, &scan);
}

weft_status weft_enumerate(weft_context *ctx, weft_array flags, int axis, weft_array out,
                           const weft_segment_options *options)
{
    return WF_CALL(ctx, enumerate(ctx, flags, axis, out, options ? options : &defaults));
}

static weft_status distribute(weft_context *ctx, weft_array in, int axis, weft_array out,
                              const weft_segment_options *options)
{
    TRY(read_common(ctx, &out, &axis, options));
    TRY(read_operand(ctx, "in", &in, &out));
    TRY(wf_check_move(ctx, &in, "out", &out));
    if (wf_size(&out) == 0)
        return WEFT_OK;
    if (!options->segments) {
        int64_t source = options->reverse ? in.shape[axis] - 1 : 0;
        return weft_copy(ctx, weft_slice(in, axis, source, source + 1, 1), out);
    }
    displace_problem sources = {0};
    TRY(count_ones(ctx, weft_int(1), weft_shape_of(out), axis, options->reverse, options->segments,
                   options->reverse ? &sources.ahead : &sources.back));
    TRY(displace(ctx, &sources, axis));
    return weft_gather(ctx, in, sources.out, axis, out, NULL);
}

weft_status weft_distribute(weft_context *ctx, weft_array in, int axis, weft_array out,
                            const weft_segment_options *options)
{
    return WF_CALL(ctx, distribute(ctx, in, axis, out, options ? options : &defaults));
}

/* An element of the front group moves back past those of the rear group that precede it, and one
 * of the rear group moves ahead past those of the front group that follow it. */
static weft_status split(weft_context *ctx, weft_array in, weft_array flags, int axis,
                         weft_array out, const weft_segment_options *options)
{
    TRY(read_common(ctx, &out, &axis, options));
    TRY(read_operand(ctx, "in", &in, &out));
    TRY(read_operand(ctx, "flags", &flags, &out));
    TRY(wf_check_move(ctx, &in, "out", &out));
    if (wf_size(&out) == 0)
        return WEFT_OK;
    weft_shape shape = weft_shape_of(out);
    displace_problem targets = {0};
    weft_array front;
    TRY(wf_test(ctx, &flags, options->reverse, &targets.flags));
    TRY(wf_test(ctx, &targets.flags, true, &front));
    TRY(count_ones(ctx, targets.flags, shape, axis, false, options->segments, &targets.back));
    TRY(count_ones(ctx, front, shape, axis, true, options->segments, &targets.ahead));
    TRY(displace(ctx, &targets, axis));
    return weft_scatter(ctx, in, targets.out, axis, out, &(weft_scatter_options){.distinct = 1});
}

weft_status weft_split(weft_context *ctx, weft_array in, weft_array flags, int axis, weft_array out,
                       const weft_segment_options *options)
{
    return WF_CALL(ctx, split(ctx, in, flags, axis, out, options ? options : &defaults));
}
