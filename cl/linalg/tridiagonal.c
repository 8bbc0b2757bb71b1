/* The launchers of the reduction to tridiagonal form, and of the merges that solve it. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int items, rows; /* the work-items are at least 16 * (rows + 1) */
} step_sizes;

static const step_sizes tridiagonal_tiles[] = {
    {"sm_90", .items = 256, .rows = 8},
    {"default", .items = 128, .rows = 4},
};

WF_ACCEPTS_ALL(wf_cl_tridiagonal, tridiagonal)

weft_status wf_cl_tridiagonal_run(weft_context *ctx, const tridiagonal_problem *problem)
{
    const step_sizes *sizes = WF_TUNED(ctx, tridiagonal_tiles);
    const weft_array *a = &problem->a;
    int32_t n = (int32_t)a->shape[1];
    weft_array work;
    TRY(wf_scratch(ctx, a->dtype, WEFT_SHAPE(a->shape[0], 4, n), &work));
    const weft_array *stacks[] = {
        a, &problem->reflectors, &problem->tau, &problem->diagonal, &problem->off, &work};
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/tridiagonal.cl", a->dtype);
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "ROWS", sizes->rows);
    for (int32_t k = 0; k < n; k++) {
        int64_t parts = wf_max(wf_divide_up(n - 1 - k, sizes->rows), 1);
        wf_launch launch;
        TRY(wf_prepare(ctx, &variant, "tridiagonal_step", &launch));
        for (int i = 0; i < WF_COUNT(stacks); i++)
            wf_pass_stack(&launch, stacks[i]);
        wf_pass_int(&launch, n);
        wf_pass_real(&launch, a->dtype, problem->negligible);
        wf_pass_int(&launch, k);
        wf_pass_int(&launch, (int32_t)parts);
        TRY(wf_run(&launch, a->shape[0] * parts, sizes->items));
    }
    return WEFT_OK;
}

typedef struct {
    const char *target;
    int least_order;
    int cached_kibibytes; /* up to here, one launch a step is faster than two that read less */
} panel_sizes;

static const panel_sizes tridiagonal_panels[] = {
    {"sm_90", .least_order = 256, .cached_kibibytes = 30 << 10},
    {"pocl", .least_order = 0, .cached_kibibytes = 32},
    {"default", .least_order = 256, .cached_kibibytes = 2 << 10},
};

bool wf_cl_tridiagonal_panel_accepts(weft_context *ctx, const tridiagonal_panel_problem *problem)
{
    const panel_sizes *sizes = WF_TUNED(ctx, tridiagonal_panels);
    const weft_array *a = &problem->whole.a;
    return a->shape[1] >= sizes->least_order &&
           wf_size(a) * weft_dtype_size(a->dtype) > (int64_t)sizes->cached_kibibytes << 10;
}

weft_status wf_cl_tridiagonal_panel_run(weft_context *ctx, const tridiagonal_panel_problem *problem)
{
    enum { ITEMS = 256, TILE = 64, LINES = 32 };
    const tridiagonal_problem *p = &problem->whole;
    const weft_array *a = &p->a;
    int64_t n = a->shape[1], width = problem->pairs.shape[1] / 3;
    int64_t tiles = wf_divide_up(n, TILE), in_triangle = tiles * (tiles + 1) / 2;
    weft_array work;
    TRY(wf_scratch(ctx, a->dtype,
                   WEFT_SHAPE(a->shape[0], 4 + tiles + wf_divide_up(in_triangle, n), n), &work));
    const weft_array *results[] = {&p->reflectors, &p->tau, &p->diagonal, &p->off};
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/tridiagonal_panel.cl", a->dtype);
    wf_define(&variant, "TILE", TILE);
    wf_define(&variant, "LINES", LINES);
    for (int64_t turn = 0; turn <= 2 * width; turn++) {
        bool multiplies = turn % 2;
        int64_t k = turn / 2;
        int64_t parts = multiplies ? 2 * k + 1 + in_triangle : wf_divide_up(n - 1 - k, LINES - 1);
        const int64_t numbers[] = {n, width, tiles, k, parts};
        wf_launch launch;
        TRY(wf_prepare(ctx, &variant, multiplies ? "multiply_tail" : "find_column", &launch));
        wf_pass_stack(&launch, a);
        wf_pass_stack(&launch, &problem->pairs);
        wf_pass_stack(&launch, &work);
        for (int i = 0; i < WF_COUNT(numbers); i++)
            wf_pass_int(&launch, (int32_t)numbers[i]);
        for (int i = 0; i < WF_COUNT(results) && !multiplies; i++)
            wf_pass_stack(&launch, results[i]);
        if (!multiplies)
            wf_pass_real(&launch, a->dtype, p->negligible);
        TRY(wf_run(&launch, a->shape[0] * parts, ITEMS));
    }
    return WEFT_OK;
}

WF_ACCEPTS_ALL(wf_cl_secular, secular)

weft_status wf_cl_secular_run(weft_context *ctx, const secular_problem *problem)
{
    enum { ITEMS = 64 };
    static const char *const by_subgroups[WF_SECULAR_PHASES] = {[WF_FIND_ROOTS] = "find_roots",
                                                                [WF_REFIT] = "refit_weights",
                                                                [WF_FORM_VECTORS] = "form_vectors"};
    const secular_problem *p = problem;
    const weft_array *stacks[] = {&p->values, &p->z, &p->rho, &p->vectors, &p->reals, &p->integers};
    const char *kernel = by_subgroups[p->phase];
    int subgroup = wf_features_of(ctx)->native_lanes ? ctx->device.lanes : 2;
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/secular.cl", p->values.dtype);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "SUBGROUP", subgroup);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, kernel ? kernel : "by_items", &launch));
    for (int i = 0; i < WF_COUNT(stacks); i++)
        wf_pass_stack(&launch, stacks[i]);
    wf_pass_long(&launch, p->values.shape[0]);
    wf_pass_int(&launch, (int32_t)p->values.shape[1]);
    wf_pass_real(&launch, p->values.dtype, p->tolerance);
    wf_pass_int(&launch, p->phase);
    int64_t groups = p->phase == WF_DEFLATE
                         ? p->values.shape[0]
                         : wf_divide_up(wf_size(&p->values) * (kernel ? subgroup : 1), ITEMS);
    return wf_run(&launch, groups, ITEMS);
}
