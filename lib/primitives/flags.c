#include "lib/primitives/flags.h"

#include "lib/table.h"

static weft_dtype comparable(const weft_array *a)
{
    return wf_arithmetic_dtype(wf_bool_as_byte(a->dtype));
}

static weft_status differ(weft_context *ctx, differ_problem p)
{
    wf_merge_axes(3, (weft_array *[]){&p.out, &p.a, &p.b}, 0, p.out.rank);
    return wf_dispatch_differ(ctx, &p);
}

static weft_status test(weft_context *ctx, weft_array a, bool negates, const weft_array *flags)
{
    weft_array zero = weft_broadcast(weft_int(0), weft_shape_of(a));
    weft_dtype dtype = comparable(&a);
    TRY(wf_stage_input(ctx, &a, dtype, NULL, WF_TAKES_CONJUGATE));
    TRY(wf_stage_input(ctx, &zero, dtype, NULL, 0));
    return differ(ctx, (differ_problem){a, zero, *flags, negates});
}

weft_status wf_test(weft_context *ctx, const weft_array *a, bool negates, weft_array *flags)
{
    TRY(wf_scratch(ctx, WEFT_U8, weft_shape_of(*a), flags));
    return WF_CALL(ctx, test(ctx, *a, negates, flags));
}

static weft_status compare_neighbours(weft_context *ctx, weft_array keys, int axis, weft_array out)
{
    TRY(wf_stage_input(ctx, &keys, comparable(&keys), NULL, WF_TAKES_CONJUGATE));
    return differ(ctx, (differ_problem){weft_slice(keys, axis, 1, WEFT_END, 1),
                                        weft_slice(keys, axis, 0, -1, 1), out, false});
}

weft_status wf_find_runs(weft_context *ctx, const weft_array *keys, int axis, weft_array *firsts,
                         weft_array *lasts)
{
    weft_shape shape = weft_shape_of(*keys);
    int64_t length = shape.dims[axis]++;
    weft_array borders;
    TRY(wf_scratch(ctx, WEFT_U8, shape, &borders));
    *firsts = weft_slice(borders, axis, 0, length, 1);
    *lasts = weft_slice(borders, axis, 1, WEFT_END, 1);
    TRY(weft_copy(ctx, weft_int(1), weft_slice(borders, axis, 0, WEFT_END, length)));
    if (length == 1)
        return WEFT_OK;
    return WF_CALL(ctx,
                   compare_neighbours(ctx, *keys, axis, weft_slice(borders, axis, 1, length, 1)));
}
