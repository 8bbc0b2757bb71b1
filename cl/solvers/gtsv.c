#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int items, depth;
} gtsv_sizes;

static const gtsv_sizes gtsv_tiles[] = {
    {"pocl", .items = 32, .depth = 2},
    {"default", .items = 64, .depth = 4},
};

WF_ACCEPTS_ALL(wf_cl_gtsv, gtsv)

weft_status wf_cl_gtsv_run(weft_context *ctx, const gtsv_problem *problem)
{
    const gtsv_sizes *tiles = WF_TUNED(ctx, gtsv_tiles);
    const gtsv_problem *p = problem;
    const weft_array *arrays[] = {&p->lower, &p->diagonal, &p->upper, &p->b, &p->x};
    int last = p->x.rank - 1;
    wf_variant variant;
    wf_variant_of(&variant, "cl/solvers/gtsv.cl", p->x.dtype);
    wf_define(&variant, "ITEMS", tiles->items);
    wf_define(&variant, "DEPTH", tiles->depth);
    wf_define(&variant, "BATCH_RANK", last);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "solve_tridiagonal", &launch));
    int64_t steps[WF_COUNT(arrays)];
    for (int i = 0; i < WF_COUNT(arrays); i++) {
        wf_pass_array(&launch, arrays[i]);
        steps[i] = arrays[i]->strides[last];
    }
    wf_pass_buffer(&launch, &p->factor);
    wf_pass_index_map(&launch, WF_COUNT(arrays), arrays, 0, last);
    wf_pass_bytes(&launch, steps, sizeof steps);
    wf_pass_long(&launch, p->factor.shape[1]);
    wf_pass_long(&launch, p->factor.shape[2]);
    wf_pass_safe_range(&launch, p->x.dtype);
    return wf_run(&launch, wf_divide_up(p->factor.shape[1], tiles->items), tiles->items);
}
