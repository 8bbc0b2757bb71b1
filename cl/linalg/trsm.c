/* The launchers of the triangular solves. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int largest[3]; /* triangle, for each size of element */
    int items, columns;
} trsm_sizes;

static const trsm_sizes trsm_tiles[] = {
    {"sm_90", .largest = {64, 64, 64}, .items = 256, .columns = 4},
    {"default", .largest = {32, 32, 32}, .items = 128, .columns = 2},
};

enum { LONE_ITEMS = 64, SMALLEST_LOCAL_MEMORY = 32 << 10 };

static bool is_full(const trsm_problem *p)
{
    return p->band.below == p->a.shape[1] - 1;
}

bool wf_cl_trsm_block_accepts(weft_context *ctx, const trsm_problem *problem)
{
    const trsm_sizes *sizes = WF_TUNED(ctx, trsm_tiles);
    bool fits = problem->a.shape[1] <= sizes->largest[wf_size_class(&problem->b)];
    return fits && is_full(problem);
}

weft_status wf_cl_trsm_block_run(weft_context *ctx, const trsm_problem *problem)
{
    const trsm_sizes *sizes = WF_TUNED(ctx, trsm_tiles);
    const weft_array *b = &problem->b;
    /* Only a batch is worth a variant for its size. */
    int subgroup =
        b->shape[0] > 1 ? wf_subgroup_for(b->shape[1]) : sizes->largest[wf_size_class(b)];
    int64_t triangles = (int64_t)LONE_ITEMS * (subgroup + 1) * weft_dtype_size(b->dtype);
    bool shares = b->shape[0] == 1 || subgroup > ctx->device.lanes ||
                  triangles >= SMALLEST_LOCAL_MEMORY ||
                  b->shape[2] * subgroup > (int64_t)sizes->items * sizes->columns / 2;
    int items = shares ? sizes->items : LONE_ITEMS;
    int columns = shares || b->shape[2] > 1 ? sizes->columns : 1;
    int64_t chunks = wf_divide_up(b->shape[2], (int64_t)columns * (shares ? items / subgroup : 1));

    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/trsm_block.cl", b->dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "SUBGROUP", subgroup);
    wf_define(&variant, "COLUMNS", columns);
    wf_define(&variant, "SHARES", shares);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "trsm_block", &launch));
    wf_pass_stack(&launch, &problem->a);
    wf_pass_stack(&launch, b);
    wf_pass_long(&launch, b->shape[0]);
    wf_pass_int(&launch, (int32_t)b->shape[1]);
    wf_pass_long(&launch, b->shape[2]);
    wf_pass_long(&launch, chunks);
    wf_pass_int(&launch, problem->band.unit);
    wf_pass_int(&launch, wf_is_conjugated(&problem->a));
    return wf_run(&launch, wf_divide_up(b->shape[0] * chunks, shares ? 1 : items / subgroup),
                  items);
}

bool wf_cl_trsm_band_accepts(weft_context *ctx, const trsm_problem *problem)
{
    (void)ctx;
    return !is_full(problem);
}

weft_status wf_cl_trsm_band_run(weft_context *ctx, const trsm_problem *problem)
{
    const weft_array *b = &problem->b;
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/trsm_band.cl", b->dtype);
    wf_define(&variant, "ITEMS", LONE_ITEMS);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "trsm_band", &launch));
    wf_pass_stack(&launch, &problem->a);
    wf_pass_stack(&launch, b);
    wf_pass_long(&launch, b->shape[1]);
    wf_pass_long(&launch, b->shape[2]);
    wf_pass_long(&launch, problem->band.below);
    wf_pass_int(&launch, problem->band.unit);
    wf_pass_int(&launch, wf_is_conjugated(&problem->a));
    return wf_run(&launch, b->shape[0] * b->shape[2], LONE_ITEMS);
}
