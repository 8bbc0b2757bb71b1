/* Launches cl/linalg/cholesky.cl. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int width[3]; /* of a panel, for each size of element */
} cholesky_sizes;

static const cholesky_sizes cholesky_tiles[] = {
    {"sm_90", .width = {64, 64, 32}},
    {"default", .width = {32, 32, 16}},
};

enum { FEWEST_ITEMS = 64 };

static int widest(weft_context *ctx, const weft_array *a)
{
    return ((const cholesky_sizes *)WF_TUNED(ctx, cholesky_tiles))->width[wf_size_class(a)];
}

/* The groups of a tall panel repeat work to save a launch, which pays only for a lone matrix. */
static bool may_be_tall(weft_context *ctx, const weft_array *a)
{
    return a->shape[0] == 1 && wf_features_of(ctx)->groups_advance;
}

bool wf_cl_cholesky_accepts(weft_context *ctx, const cholesky_panel_problem *problem)
{
    const weft_array *a = &problem->a;
    bool fits =
        a->shape[2] <= widest(ctx, a) && (a->shape[1] == a->shape[2] || may_be_tall(ctx, a));
    return fits;
}

weft_status wf_cl_cholesky_run(weft_context *ctx, const cholesky_panel_problem *problem)
{
    const weft_array *a = &problem->a;
    bool tall = may_be_tall(ctx, a);
    int width = a->shape[0] > 1 ? wf_subgroup_for(a->shape[2]) : widest(ctx, a);
    int items = (int)wf_max(tall ? 2 * width : width, FEWEST_ITEMS);
    int subgroup = tall ? items : width;
    int64_t groups = tall ? wf_max(wf_divide_up(a->shape[1] - a->shape[2], subgroup - width), 1)
                          : wf_divide_up(a->shape[0], items / subgroup);
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/cholesky.cl", a->dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "SUBGROUP", subgroup);
    wf_define(&variant, "WIDTH", width);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "cholesky", &launch));
    wf_pass_stack(&launch, a);
    wf_pass_long(&launch, a->shape[0]);
    wf_pass_int(&launch, (int32_t)a->shape[1]);
    wf_pass_int(&launch, (int32_t)a->shape[2]);
    if (tall)
        TRY(wf_pass_mailbox(&launch, 0));
    return wf_run(&launch, groups, items);
}
