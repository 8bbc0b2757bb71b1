/* The launcher of cl/eig/exponential.cl. */
#include "cl/linalg/stack.h"

WF_ACCEPTS_ALL(wf_cl_exponential, exponential)

weft_status wf_cl_exponential_run(weft_context *ctx, const exponential_problem *problem)
{
    enum { ITEMS = 256 };
    const exponential_problem *p = problem;
    const weft_array *stacks[] = {&p->a,    &p->terms, &p->norms, &p->factor,
                                  &p->work, &p->ones,  &p->result};
    wf_variant variant;
    wf_variant_of(&variant, "cl/eig/exponential.cl", p->a.dtype);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "SUBGROUP", 1);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "exponential_step", &launch));
    for (int i = 0; i < WF_COUNT(stacks); i++)
        wf_pass_stack(&launch, stacks[i]);
    int64_t batch = p->a.shape[0], side = wf_exponential_side(p);
    wf_pass_long(&launch, batch);
    const int64_t numbers[] = {p->a.shape[1], side, p->step, p->most_blocks, p->round};
    for (int i = 0; i < WF_COUNT(numbers); i++)
        wf_pass_int(&launch, (int32_t)numbers[i]);
    return wf_run(&launch, wf_divide_up(batch * side * side, ITEMS), ITEMS);
}
