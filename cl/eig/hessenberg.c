/* The launcher of cl/eig/hessenberg.cl. */
#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int items, pass_items, columns;
} reduction_sizes;

static const reduction_sizes hessenberg_tiles[] = {
    {"sm_80+", .items = 1024, .pass_items = 256, .columns = 8},
    {"pocl", .items = 64, .pass_items = 32, .columns = 8},
    {"default", .items = 256, .pass_items = 128, .columns = 8},
};

enum { SUM_ROWS = 32, FEWEST_ITEMS = 64 };

typedef struct {
    const hessenberg_problem *problem;
    wf_variant variant;
    weft_array partials;
    int32_t k, parts;
} step;

static weft_status run(weft_context *ctx, const step *s, const char *kernel, int64_t groups,
                       int items)
{
    const hessenberg_problem *p = s->problem;
    wf_launch launch;
    TRY(wf_prepare(ctx, &s->variant, kernel, &launch));
    wf_pass_stack(&launch, &p->h);
    wf_pass_stack(&launch, &p->tau);
    wf_pass_stack(&launch, &p->work);
    wf_pass_stack(&launch, &s->partials);
    wf_pass_int(&launch, (int32_t)p->h.shape[1]);
    wf_pass_int(&launch, s->k);
    wf_pass_int(&launch, s->parts);
    return wf_run(&launch, p->h.shape[0] * groups, items);
}

WF_ACCEPTS_ALL(wf_cl_hessenberg, hessenberg)

weft_status wf_cl_hessenberg_run(weft_context *ctx, const hessenberg_problem *problem)
{
    const reduction_sizes *sizes = WF_TUNED(ctx, hessenberg_tiles);
    const weft_array *h = &problem->h;
    int64_t n = h->shape[1];
    bool small = n <= 2 * FEWEST_ITEMS;
    int items = small ? FEWEST_ITEMS : sizes->items;
    int pass_items = small ? (int)wf_min(FEWEST_ITEMS, sizes->pass_items) : sizes->pass_items;
    step s = {.problem = problem};
    TRY(wf_scratch(ctx, h->dtype, WEFT_SHAPE(h->shape[0], wf_divide_up(n, sizes->columns), n),
                   &s.partials));
    wf_variant_of(&s.variant, "cl/eig/hessenberg.cl", h->dtype);
    wf_define(&s.variant, "ITEMS", items);
    wf_define(&s.variant, "SUBGROUP", items);
    wf_define(&s.variant, "PASS_ITEMS", pass_items);
    wf_define(&s.variant, "COLUMNS", sizes->columns);
    wf_define(&s.variant, "SUM_ROWS", SUM_ROWS);
    for (s.k = 0; s.k < n - 1; s.k++) {
        s.parts = (int32_t)wf_divide_up(n - 1 - s.k, sizes->columns);
        TRY(run(ctx, &s, "hessenberg_reflector", 1, items));
        TRY(run(ctx, &s, "hessenberg_pass", s.parts, pass_items));
        TRY(run(ctx, &s, "hessenberg_sums", wf_divide_up(n, SUM_ROWS), items));
    }
    return run(ctx, &s, "hessenberg_reflector", 1, items);
}
