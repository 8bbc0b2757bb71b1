/* Launches trsm_strips.cl. */
#include "cl/linalg/stack.h"

enum { ITEMS = 256, ACROSS = 32, CHUNK = 8, LARGEST_ORDER = 256, FEWEST_COLUMNS = ACROSS / 2 };

/* As many rows as fit local memory, and 64 registers of a work-item. */
static int order_of(const weft_context *ctx, const weft_array *b)
{
    int64_t size = weft_dtype_size(b->dtype);
    int order = b->dtype == WEFT_C128 ? LARGEST_ORDER / 2 : LARGEST_ORDER;
    bool fits = ((2 * CHUNK + 3) * order + CHUNK * ACROSS) * size <= ctx->device.local_memory_bytes;
    return fits ? order : order / 2;
}

bool wf_cl_trsm_strips_accepts(weft_context *ctx, const trsm_problem *problem)
{
    const weft_array *b = &problem->b;
    return problem->band.below == b->shape[1] - 1 && b->shape[1] <= order_of(ctx, b) &&
           b->shape[2] >= FEWEST_COLUMNS;
}

weft_status wf_cl_trsm_strips_run(weft_context *ctx, const trsm_problem *problem)
{
    const weft_array *b = &problem->b;
    int64_t strips = wf_divide_up(b->shape[2], ACROSS);
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/trsm_strips.cl", b->dtype);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "ACROSS", ACROSS);
    wf_define(&variant, "CHUNK", CHUNK);
    wf_define(&variant, "ORDER", order_of(ctx, b));
    wf_define(&variant, "MAX_REGISTERS", 128); /* so that two groups share a compute unit */
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "trsm_strips", &launch));
    wf_pass_stack(&launch, &problem->a);
    wf_pass_stack(&launch, b);
    wf_pass_int(&launch, (int32_t)b->shape[1]);
    wf_pass_long(&launch, b->shape[2]);
    wf_pass_long(&launch, strips);
    wf_pass_int(&launch, problem->band.unit);
    wf_pass_int(&launch, wf_is_conjugated(&problem->a));
    return wf_run(&launch, b->shape[0] * strips, ITEMS);
}
