/* weft_map. */
#include "lib/map/plan.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_map_options) == 80, "weft_map_options is part of the ABI");

static weft_status map(weft_context *ctx, const char *code, int count, const weft_arg *args,
                       const weft_map_options *options)
{
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    map_request request = {{.form = FORM_MAP, .fast_math = options->fast_math != 0},
                           code,
                           .preamble = options->preamble,
                           .args = args};
    const map_plan *plan = NULL;
    TRY(wf_plan_map(ctx, &request, count, &plan));
    weft_shape shape;
    const char *target = NULL;
    TRY(wf_shape_of_outputs(count, args, &shape, &target));
    map_call call;
    TRY(wf_bind_operands(&call, plan, args, &shape, target));
    int output = 0;
    while (!plan->variables[output].output)
        output++;
    if (wf_size(&call.list[output]) == 0)
        return WEFT_OK;

    int64_t bytes = 0;
    TRY(wf_stage_operands(ctx, &call, &bytes));
    weft_array lead = call.list[output];
    if (wf_merge_operands(&call, &lead, 0, lead.rank) == 0)
        wf_append_axis(&call);
    return wf_dispatch_map(ctx, &(map_problem){call.operands, wf_traffic(bytes)});
}

weft_status weft_map(weft_context *ctx, const char *code, int count, const weft_arg *args,
                     const weft_map_options *options)
{
    static const weft_map_options defaults;
    return WF_CALL(ctx, map(ctx, code, count, args, options ? options : &defaults));
}
