/* The launchers of cl/linalg/balance.cl. */
#include "cl/linalg/stack.h"

enum {
    ITEMS = 256,
    SHORTEST_TURN = 4,   /* elements that a member should have */
    SIDE_BY_SIDE = 8,    /* rows that a group reads together, to use whole sectors */
    FEW_ITEMS = 1 << 16, /* work-items that a device starts and ends in about a launch's time */
};

/* Where most subgroups only look at one number and end, they are kept small. */
static weft_status prepare(weft_context *ctx, const char *kernel, const weft_array *a,
                           const weft_array *factors, bool mostly_idle, wf_launch *launch,
                           int64_t *groups)
{
    int64_t subgroups = a->shape[0] * a->shape[1];
    subgroup_plan plan = {a->shape[0], a->shape[1], a->shape[2],
                          .members_adjoin = wf_fastest_axis(a) == 2};
    int64_t members = wf_min(wf_divide_up(plan.columns, SHORTEST_TURN),
                             plan.members_adjoin ? ITEMS : ITEMS / SIDE_BY_SIDE);
    plan.members =
        (int32_t)wf_power_of_two(mostly_idle ? wf_min(members, FEW_ITEMS / subgroups) : members);
    *groups = wf_divide_up(subgroups, ITEMS / plan.members);

    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/balance.cl", a->dtype);
    wf_define(&variant, "ITEMS", ITEMS);
    TRY(wf_prepare(ctx, &variant, kernel, launch));
    wf_pass_bytes(launch, &plan, sizeof plan);
    wf_pass_stack(launch, a);
    wf_pass_stack(launch, factors);
    return WEFT_OK;
}

WF_ACCEPTS_ALL(wf_cl_balance, balance)

weft_status wf_cl_balance_run(weft_context *ctx, const balance_problem *problem)
{
    const balance_problem *p = problem;
    wf_launch launch;
    int64_t groups = 0;
    TRY(prepare(ctx, "balance", &p->dst, &p->factors, wf_present(&p->sizes), &launch, &groups));
    wf_pass_stack(&launch, &p->src);
    wf_pass_stack(&launch, &p->weights);
    wf_pass_stack(&launch, &p->sizes);
    wf_pass_real(&launch, p->dst.dtype, p->low);
    wf_pass_real(&launch, p->dst.dtype, p->high);
    wf_pass_int(&launch, wf_present(&p->weights) || !wf_same_view(&p->src, &p->dst));
    return wf_run(&launch, groups, ITEMS);
}

WF_ACCEPTS_ALL(wf_cl_scale_rows, scale_rows)

weft_status wf_cl_scale_rows_run(weft_context *ctx, const scale_rows_problem *problem)
{
    wf_launch launch;
    int64_t groups = 0;
    TRY(prepare(ctx, "scale_rows", &problem->a, &problem->factors, true, &launch, &groups));
    wf_pass_int(&launch, problem->divides);
    wf_pass_int(&launch, problem->lower);
    return wf_run(&launch, groups, ITEMS);
}
