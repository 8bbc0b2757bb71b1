/* The launchers of row exchanges and of small solves. */
#include "cl/linalg/stack.h"

enum { SMALL = 32, SMALL_ITEMS = 128, FEW_SIDES = 4, SIDE_BYTES = 128, MOST_SIDES = 16 };

enum { CHUNK = 32 }; /* of exchanges */

bool wf_cl_swap_rows_accepts(weft_context *ctx, const swap_rows_problem *problem)
{
    (void)ctx;
    return problem->solved == 0 || problem->skipped <= CHUNK;
}

weft_status wf_cl_swap_rows_run(weft_context *ctx, const swap_rows_problem *problem)
{
    enum { ITEMS = 256, EACH = 4, STRIP = ITEMS / (2 * CHUNK) * EACH };
    const weft_array *a = &problem->a;
    int64_t columns = a->shape[2] - problem->skipped;
    int64_t strips = wf_divide_up(columns, STRIP);
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/swap_rows.cl", a->dtype);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "CHUNK", CHUNK);
    wf_define(&variant, "EACH", EACH);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "swap_rows", &launch));
    wf_pass_stack(&launch, a);
    wf_pass_stack(&launch, &problem->pivots);
    wf_pass_int(&launch, (int32_t)a->shape[1]);
    wf_pass_long(&launch, columns);
    wf_pass_long(&launch, strips);
    wf_pass_int(&launch, (int32_t)problem->pivots.shape[1]);
    wf_pass_int(&launch, (int32_t)problem->first);
    wf_pass_int(&launch, (int32_t)problem->skipped);
    wf_pass_int(&launch, problem->backwards);
    wf_pass_int(&launch, (int32_t)problem->solved);
    return wf_run(&launch, a->shape[0] * strips, ITEMS);
}

/* The right-hand sides that a subgroup takes at once. For each such chunk it factors anew. */
static int sides_at_once(const weft_array *x)
{
    int64_t most = wf_min(MOST_SIDES, SIDE_BYTES / weft_dtype_size(x->dtype));
    return x->shape[2] == 1           ? 1
           : x->shape[2] <= FEW_SIDES ? FEW_SIDES
                                      : (int)wf_min(wf_subgroup_for(x->shape[1]), most);
}

bool wf_cl_small_solve_accepts(weft_context *ctx, const small_solve_problem *problem)
{
    (void)ctx;
    const weft_array *x = &problem->x;
    return x->shape[1] <= SMALL && (x->shape[2] <= sides_at_once(x) || !wf_overlap(&problem->a, x));
}

weft_status wf_cl_small_solve_run(weft_context *ctx, const small_solve_problem *problem)
{
    enum { TILE_BYTES = 24 << 10 };
    const weft_array *x = &problem->x;
    int subgroup = wf_subgroup_for(x->shape[1]), sides = sides_at_once(x);
    int64_t chunks = wf_divide_up(x->shape[2], sides);
    int items = SMALL_ITEMS;
    while (items > ctx->device.lanes &&
           weft_dtype_size(x->dtype) * items * (subgroup + sides) > TILE_BYTES)
        items /= 2;
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/small_solve.cl", x->dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "SUBGROUP", subgroup);
    wf_define(&variant, "SIDES", sides);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "small_solve", &launch));
    wf_pass_stack(&launch, &problem->a);
    wf_pass_stack(&launch, &problem->b);
    wf_pass_stack(&launch, x);
    wf_pass_stack(&launch, &problem->diagonal);
    wf_pass_long(&launch, x->shape[0]);
    wf_pass_int(&launch, (int32_t)x->shape[1]);
    wf_pass_long(&launch, x->shape[2]);
    wf_pass_long(&launch, chunks);
    wf_pass_safe_range(&launch, x->dtype);
    return wf_run(&launch, wf_divide_up(x->shape[0] * chunks, items / subgroup), items);
}
