/* The launchers of the parts of a Hermitian eigenproblem that take one launch each. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int items;
    int alone_kibibytes; /* of a matrix that one group reduces faster than a launch a step does */
    int items_per_unit;  /* that hide each other's divisions */
} small_eigh_sizes;

static const small_eigh_sizes small_eigh_tiles[] = {
    {"nvidia", .items = 1024, .alone_kibibytes = 320, .items_per_unit = 512},
    {"pocl", .items = 128, .alone_kibibytes = 1024, .items_per_unit = 1},
    {"default", .items = 256, .alone_kibibytes = 128, .items_per_unit = 512},
};

enum { WIDEST = 256, STURM_ITEMS = 64 };

/* A batch that fills the device leaves nothing to gain from several groups for each matrix. */
bool wf_cl_tridiagonal_alone_accepts(weft_context *ctx, const tridiagonal_problem *problem)
{
    const small_eigh_sizes *sizes = WF_TUNED(ctx, small_eigh_tiles);
    const weft_array *a = &problem->a;
    int64_t n = a->shape[1], bytes = n * n * weft_dtype_size(a->dtype);
    return n <= wf_min(WIDEST, sizes->items) && (bytes <= (int64_t)sizes->alone_kibibytes << 10 ||
                                                 2 * a->shape[0] >= ctx->device.compute_units);
}

weft_status wf_cl_tridiagonal_alone_run(weft_context *ctx, const tridiagonal_problem *problem)
{
    const small_eigh_sizes *sizes = WF_TUNED(ctx, small_eigh_tiles);
    const weft_array *a = &problem->a;
    const weft_array *stacks[] = {a, &problem->reflectors, &problem->tau, &problem->diagonal,
                                  &problem->off};
    bool fills = a->shape[0] >= ctx->device.compute_units;
    int64_t width = wf_power_of_two(wf_max(a->shape[1], fills ? WIDEST / 8 : WIDEST / 2));
    int items = (int)wf_min(sizes->items, fills ? width * width / 32 : INT32_MAX);
    items = (int)wf_max(items, width);
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/householder.cl", a->dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "WIDTH", width);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "tridiagonalise", &launch));
    for (int i = 0; i < WF_COUNT(stacks); i++)
        wf_pass_stack(&launch, stacks[i]);
    wf_pass_int(&launch, (int32_t)a->shape[1]);
    wf_pass_real(&launch, a->dtype, problem->negligible);
    return wf_run(&launch, a->shape[0], items);
}

WF_ACCEPTS_ALL(wf_cl_sturm, sturm)

weft_status wf_cl_sturm_run(weft_context *ctx, const sturm_problem *problem)
{
    const small_eigh_sizes *sizes = WF_TUNED(ctx, small_eigh_tiles);
    const weft_array *values = &problem->values;
    int64_t busy = (int64_t)sizes->items_per_unit * ctx->device.compute_units;
    int members = (int)wf_min(wf_power_of_two(busy / wf_size(values) / 2 + 1), STURM_ITEMS);
    int rounds = 0;
    /* Enough to single out one of all the floats. */
    for (uint64_t width = values->dtype == WEFT_F64 ? UINT64_MAX - STURM_ITEMS : UINT32_MAX;
         width > 1; rounds++)
        width = (width + members) / (members + 1);
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/sturm.cl", values->dtype);
    wf_define(&variant, "ITEMS", STURM_ITEMS);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "find_eigenvalues", &launch));
    wf_pass_stack(&launch, &problem->diagonal);
    wf_pass_stack(&launch, &problem->off);
    wf_pass_stack(&launch, values);
    wf_pass_long(&launch, values->shape[0]);
    wf_pass_int(&launch, (int32_t)values->shape[1]);
    wf_pass_int(&launch, members);
    wf_pass_int(&launch, rounds);
    return wf_run(&launch, wf_divide_up(wf_size(values), STURM_ITEMS / members), STURM_ITEMS);
}
