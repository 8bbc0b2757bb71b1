/* The launcher of cl/eig/stages.cl. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int members; /* that share a matrix; a multiple of 32 */
    int items;   /* that work apart */
} stage_sizes;

static const stage_sizes eig_stage_tiles[] = {
    {"sm_80+", .members = 512, .items = 32},
    {"pocl", .members = 64, .items = 32},
    {"default", .members = 256, .items = 64},
};

WF_ACCEPTS_ALL(wf_cl_eig_stage, eig_stage)

weft_status wf_cl_eig_stage_run(weft_context *ctx, const eig_stage_problem *problem)
{
    const stage_sizes *sizes = WF_TUNED(ctx, eig_stage_tiles);
    const eig_stage_problem *p = problem;
    const weft_array *stacks[] = {&p->a,     &p->h,        &p->z,     &p->x,      &p->v,
                                  &p->reals, &p->integers, &p->facts, &p->values, &p->right,
                                  &p->left,  &p->form,     &p->basis};
    static const char *const by_matrices[] = {
        [WF_ISOLATE] = "eig_isolate", [WF_BALANCE] = "eig_balance", [WF_ALL_STAGES] = "eig_small"};
    int stage = p->task.stage;
    bool shared = stage < WF_ALL_STAGES;
    int items = shared ? sizes->members : sizes->items;
    wf_variant variant;
    wf_variant_of(&variant, "cl/eig/stages.cl", p->h.dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "SUBGROUP", shared ? items : 1);
    wf_define(&variant, "ALL_STAGES", stage == WF_ALL_STAGES);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, stage <= WF_ALL_STAGES ? by_matrices[stage] : "eig_stage",
                   &launch));
    for (int i = 0; i < WF_COUNT(stacks); i++)
        wf_pass_stack(&launch, stacks[i]);
    int64_t batch = p->h.shape[0], columns = wf_stage_columns(&p->task);
    wf_pass_bytes(&launch, &p->task, sizeof p->task);
    wf_pass_long(&launch, batch);
    wf_pass_int(&launch, (int32_t)columns);
    int64_t count = batch * wf_stage_rows(&p->task) * columns;
    return wf_run(&launch, shared ? batch : wf_divide_up(count, items), items);
}
