/* The launchers behind the eigenvalues and singular values. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int largest[3]; /* matrix, for each size of element */
    int most_items;
} jacobi_sizes;

static const jacobi_sizes jacobi_tiles[] = {
    {"sm_90", .largest = {64, 64, 64}, .most_items = 1024},
    {"pocl", .largest = {32, 32, 32}, .most_items = 32},
    {"amd", .largest = {64, 32, 32}, .most_items = 256},
    {"default", .largest = {32, 32, 16}, .most_items = 256},
};

bool wf_cl_jacobi_accepts(weft_context *ctx, const jacobi_problem *problem)
{
    const jacobi_sizes *sizes = WF_TUNED(ctx, jacobi_tiles);
    return problem->a.shape[2] <= sizes->largest[wf_size_class(&problem->a)];
}

/* For BATCHES(type, name). */
static void pass_batches(wf_launch *launch, const weft_array *a)
{
    weft_array inner = *a;
    if (wf_present(a))
        wf_remove_axis(&inner, 0);
    wf_pass_stack(launch, &inner);
    wf_pass_long(launch, a->strides[0]);
}

weft_status wf_cl_jacobi_run(weft_context *ctx, const jacobi_problem *problem)
{
    const jacobi_sizes *sizes = WF_TUNED(ctx, jacobi_tiles);
    const weft_array *a = &problem->a;
    int side = a->shape[0] > 1 ? wf_subgroup_for(a->shape[2]) : sizes->largest[wf_size_class(a)];
    int items = (int)wf_min(wf_max(side * side / 4, ctx->device.lanes), sizes->most_items);
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/jacobi.cl", a->dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "SIDE", side);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "jacobi", &launch));
    pass_batches(&launch, a);
    pass_batches(&launch, &problem->rotation);
    pass_batches(&launch, &problem->values);
    wf_pass_array(&launch, &problem->busy);
    wf_pass_int(&launch, (int32_t)a->shape[1]);
    wf_pass_int(&launch, (int32_t)a->shape[2]);
    wf_pass_real(&launch, a->dtype, problem->tolerance);
    wf_pass_real(&launch, a->dtype, problem->floor);
    wf_pass_int(&launch, problem->sweeps);
    wf_pass_int(&launch, problem->gram);
    wf_pass_int(&launch, problem->crossing);
    wf_pass_int(&launch, problem->exchange);
    return wf_run(&launch, a->shape[0] * a->shape[1], items);
}

enum {
    LARGEST_WHOLE = 32,
    LARGEST_FOR_VALUES = 16, /* of a large batch, beyond which a tridiagonal form is less work */
    LARGE_BATCH = 4          /* for each compute unit */
};

bool wf_cl_small_spectrum_accepts(weft_context *ctx, const small_spectrum_problem *problem)
{
    const jacobi_sizes *sizes = WF_TUNED(ctx, jacobi_tiles);
    const weft_array *a = &problem->a;
    bool wants_values = !problem->is_svd && !wf_present(&problem->left);
    bool is_large = a->shape[0] > (int64_t)LARGE_BATCH * ctx->device.compute_units;
    int largest = wants_values && is_large ? LARGEST_FOR_VALUES : LARGEST_WHOLE;
    return a->shape[1] <= wf_min(largest, sizes->largest[wf_size_class(a)]) && !wf_is_conjugated(a);
}

weft_status wf_cl_small_spectrum_run(weft_context *ctx, const small_spectrum_problem *problem)
{
    const jacobi_sizes *sizes = WF_TUNED(ctx, jacobi_tiles);
    const weft_array *a = &problem->a, *left = &problem->left;
    int side = wf_subgroup_for(a->shape[1]);
    int items = (int)wf_min(wf_max(side * side / 4, ctx->device.lanes), sizes->most_items);
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/small_spectra.cl", a->dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "SIDE", side);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, problem->is_svd ? "small_svd" : "small_eigh", &launch));
    const weft_array *stacks[] = {a, &problem->values, left, &problem->scale};
    for (int i = 0; i < WF_COUNT(stacks); i++)
        wf_pass_stack(&launch, stacks[i]);
    wf_pass_int(&launch, (int32_t)a->shape[2]);
    if (problem->is_svd) {
        wf_pass_stack(&launch, &problem->right);
        wf_pass_int(&launch, (int32_t)a->shape[1]);
        wf_pass_int(&launch, wf_present(left) ? (int32_t)left->shape[2] : 0);
    }
    return wf_run(&launch, a->shape[0], items);
}

WF_ACCEPTS_ALL(wf_cl_order, order)

weft_status wf_cl_order_run(weft_context *ctx, const order_problem *problem)
{
    enum { ITEMS = 128 };
    const weft_array *sorted = &problem->sorted;
    bool moves = wf_present(&problem->dst);
    int subgroup = (int)wf_min(wf_power_of_two(sorted->shape[1]), ITEMS);
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/order.cl", moves ? problem->dst.dtype : sorted->dtype);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "order", &launch));
    wf_pass_stack(&launch, &problem->keys);
    wf_pass_stack(&launch, sorted);
    wf_pass_stack(&launch, &problem->src);
    wf_pass_stack(&launch, &problem->dst);
    wf_pass_long(&launch, sorted->shape[0]);
    wf_pass_int(&launch, (int32_t)sorted->shape[1]);
    wf_pass_long(&launch, moves ? problem->dst.shape[2] : 0);
    wf_pass_int(&launch, (int32_t)problem->skip);
    wf_pass_int(&launch, (int32_t)problem->skipped);
    wf_pass_int(&launch, problem->descending);
    wf_pass_int(&launch, subgroup);
    return wf_run(&launch, wf_divide_up(wf_size(sorted), ITEMS / subgroup), ITEMS);
}
