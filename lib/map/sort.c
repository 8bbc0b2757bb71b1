/* weft_map_sort. The backend sorts the elements' numbers, and the outputs follow them afterwards.
 */
#include <weft/move.h>

#include "lib/map/plan.h"
#include "lib/primitives/checks.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_map_sort_options) == 88, "weft_map_sort_options is part of the ABI");

static weft_status find_shape(weft_context *ctx, int count, const weft_arg *args,
                              const weft_array *indices, weft_shape *shape, const char **target)
{
    weft_arg outputs[WEFT_MAX_TEXT_ARGS + 1];
    memcpy(outputs, args, (size_t)count * sizeof *args);
    if (indices) {
        TRY(wf_check_output(ctx, "options->indices", indices));
        for (int i = 0; i < count; i++)
            if (args[i].output)
                TRY(wf_check_apart(args[i].name, &args[i].array, "options->indices", indices));
        outputs[count++] = (weft_arg)WEFT_OUT("options->indices", *indices);
    }
    return wf_shape_of_outputs(count, outputs, shape, target);
}

static weft_array with_last(weft_array a, int axis)
{
    wf_move_axis(&a, axis, a.rank - 1);
    return a;
}

static weft_status sort_rows(weft_context *ctx, map_call *call, const weft_arg *args, int axis,
                             const weft_array *indices)
{
    const map_variable *variables = call->plan->variables;
    weft_shape shape = weft_shape_of(with_last(call->list[0], axis));
    int64_t length = shape.dims[shape.rank - 1];
    map_sort_problem p = {.operands = call->operands};
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(wf_size(call->list) / length, length), &p.order));
    for (int k = 0; k < call->operands.arrays; k++) {
        call->list[k] = with_last(call->list[k], axis);
        TRY(wf_stage_input(ctx, &call->list[k], variables[k].dtype, NULL, WF_NEEDS_PACKED));
        wf_set_shape(&call->list[k], &WEFT_SHAPE(wf_size(&p.order)));
    }
    TRY(weft_arange(ctx, weft_int(0), weft_int(1), p.order, NULL));
    TRY(wf_dispatch_map_sort(ctx, &p));

    weft_array order = weft_reshape(p.order, shape);
    if (indices) {
        weft_arg remainder[] = {WEFT_IN("number", order), WEFT_IN("length", weft_int(length)),
                                WEFT_OUT("column", with_last(*indices, axis))};
        TRY(weft_map(ctx, "column = number % length;", WF_COUNT(remainder), remainder, NULL));
    }
    for (int k = 0; k < call->operands.arrays; k++)
        if (variables[k].output)
            TRY(weft_gather(ctx, call->list[k], order, 0,
                            with_last(args[variables[k].arg].array, axis), NULL));
    return WEFT_OK;
}

static weft_status sort(weft_context *ctx, const char *precedes, int count, const weft_arg *args,
                        int axis, const weft_map_sort_options *options)
{
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    map_request request = {{.form = FORM_SORT, .fast_math = options->fast_math != 0},
                           precedes,
                           .preamble = options->preamble,
                           .args = args};
    const map_plan *plan = NULL;
    TRY(wf_plan_map(ctx, &request, count, &plan));
    weft_shape shape;
    const char *target = NULL;
    TRY(find_shape(ctx, count, args, options->indices, &shape, &target));
    map_call call;
    TRY(wf_bind_operands(&call, plan, args, &shape, target));
    if (call.operands.arrays == 0)
        return wf_refuse("there is no array to compare among the arguments");
    TRY(wf_read_axis(target, &call.list[0], &axis));
    if (options->indices)
        TRY(wf_check_counter(ctx, "options->indices", options->indices, shape.dims[axis] - 1));
    if (wf_size(&call.list[0]) == 0)
        return WEFT_OK;
    return sort_rows(ctx, &call, args, axis, options->indices);
}

weft_status weft_map_sort(weft_context *ctx, const char *precedes, int count, const weft_arg *args,
                          int axis, const weft_map_sort_options *options)
{
    static const weft_map_sort_options defaults;
    return WF_CALL(ctx, sort(ctx, precedes, count, args, axis, options ? options : &defaults));
}
