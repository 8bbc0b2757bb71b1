/* Launches cl/map/sort.cl. */
#include "cl/map/operands.h"
#include "cl/sort/variant.h"

static void start(wf_variant *variant, const void *operands)
{
    wf_variant_of(variant, "cl/map/sort.cl", WEFT_I64);
    wf_define_operands(variant, operands, 1);
}

static void pass(wf_launch *launch, const void *operands)
{
    wf_pass_pointers(launch, operands);
    wf_pass_operands(launch, operands);
}

WF_ACCEPTS_ALL(wf_cl_map_sort, map_sort)

weft_status wf_cl_map_sort_run(weft_context *ctx, const map_sort_problem *problem)
{
    sort_problem numbers = {.keys = {.in = problem->order, .out = problem->order}};
    return wf_merge_sort(ctx, &numbers, &(wf_own_order){start, pass, &problem->operands});
}
