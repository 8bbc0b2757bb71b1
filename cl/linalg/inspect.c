/* The launchers of cl/linalg/inspect.cl. */
#include "cl/linalg/stack.h"

enum { ITEMS = 256, FACTORS_EACH = 8 };

static weft_status prepare(weft_context *ctx, const char *kernel, const weft_array *values,
                           wf_launch *launch)
{
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/inspect.cl", values->dtype);
    wf_define(&variant, "ITEMS", ITEMS);
    TRY(wf_prepare(ctx, &variant, kernel, launch));
    wf_pass_stack(launch, values);
    return WEFT_OK;
}

WF_ACCEPTS_ALL(wf_cl_inspect, inspect)

weft_status wf_cl_inspect_run(weft_context *ctx, const inspect_problem *problem)
{
    const weft_array *values = &problem->values;
    int subgroup = (int)wf_min(wf_power_of_two(values->shape[1]), ITEMS);
    wf_launch launch;
    TRY(prepare(ctx, "inspect", values, &launch));
    wf_pass_stack(&launch, &problem->info);
    wf_pass_long(&launch, values->shape[0]);
    wf_pass_int(&launch, subgroup);
    wf_pass_bytes(&launch, &problem->report.claim, sizeof problem->report.claim);
    wf_pass_array(&launch, &problem->report.record);
    return wf_run(&launch, wf_divide_up(values->shape[0], ITEMS / subgroup), ITEMS);
}

WF_ACCEPTS_ALL(wf_cl_determinant, determinant)

weft_status wf_cl_determinant_run(weft_context *ctx, const determinant_problem *problem)
{
    int subgroup = (int)wf_min(wf_power_of_two(problem->diagonal.shape[1] / FACTORS_EACH), ITEMS);
    wf_launch launch;
    TRY(prepare(ctx, "determinant", &problem->diagonal, &launch));
    wf_pass_stack(&launch, &problem->pivots);
    wf_pass_stack(&launch, &problem->factors);
    wf_pass_stack(&launch, &problem->sign);
    wf_pass_stack(&launch, &problem->log_abs);
    wf_pass_long(&launch, problem->diagonal.shape[0]);
    wf_pass_int(&launch, (int32_t)problem->diagonal.shape[1]);
    wf_pass_int(&launch, subgroup);
    return wf_run(&launch, wf_divide_up(problem->diagonal.shape[0], ITEMS / subgroup), ITEMS);
}
