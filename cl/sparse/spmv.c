#include "cl/kernel.h"
#include "cl/sparse/shared.h"

typedef struct {
    const char *target;
    int items;
    int depth; /* 8-byte entries that a work-item has in flight: a power of two up to WF_RUN */
} spmv_tiles;

static const spmv_tiles spmv_diagonals[] = {
    {"sm_90", .items = 256, .depth = 8},
    {"pocl", .items = 64, .depth = 2},
    {"default", .items = 128, .depth = 4},
};
static const spmv_tiles spmv_runs[] = {
    {"sm_90", .items = 256, .depth = 16},
    {"pocl", .items = 64, .depth = 2},
    {"default", .items = 128, .depth = 4},
};

enum { PANEL = 4 }; /* columns of a dense block that a work-item takes */

static int panel_width(const spmv_problem *p)
{
    return p->y.shape[1] == 1 ? 1 : PANEL;
}

static int64_t panel_count(const spmv_problem *p)
{
    return wf_divide_up(p->y.shape[1], panel_width(p));
}

/* Prepares a kernel, and passes its OPERANDS. */
static weft_status begin(weft_context *ctx, const spmv_problem *p, const spmv_tiles *tiles,
                         const char *kernel, wf_launch *launch)
{
    wf_variant variant;
    wf_variant_of(&variant, p->a.format == WF_RUNS ? "cl/sparse/runs.cl" : "cl/sparse/diagonals.cl",
                  p->y.dtype);
    wf_define(&variant, "ITEMS", tiles->items);
    wf_define(&variant, "WIDTH", panel_width(p));
    int64_t words = panel_width(p) * wf_divide_up(weft_dtype_size(p->y.dtype), 8);
    wf_define(&variant, "DEPTH", wf_max(tiles->depth / words, 2));
    TRY(wf_prepare(ctx, &variant, kernel, launch));
    spmv_sizes sizes = {p->a.rows,
                        p->y.shape[1],
                        p->x.strides[0],
                        p->x.strides[1],
                        p->y.strides[0],
                        p->y.strides[1],
                        wf_divisor_of(panel_count(p)),
                        p->conjugate};
    wf_pass_scalar(launch, &p->alpha);
    wf_pass_scalar(launch, &p->beta);
    wf_pass_array(launch, &p->x);
    wf_pass_array(launch, &p->y);
    wf_pass_bytes(launch, &sizes, sizeof sizes);
    return WEFT_OK;
}

static void pass_matrix(wf_launch *launch, const wf_sparse_layout *a)
{
    wf_pass_buffer(launch, &a->starts);
    wf_pass_buffer(launch, &a->indices);
    wf_pass_buffer(launch, &a->values);
}

bool wf_cl_spmv_diagonals_accepts(weft_context *ctx, const spmv_problem *problem)
{
    (void)ctx;
    return problem->a.format == WF_DIAGONALS;
}

weft_status wf_cl_spmv_diagonals_run(weft_context *ctx, const spmv_problem *problem)
{
    const spmv_tiles *tiles = WF_TUNED(ctx, spmv_diagonals);
    wf_launch launch;
    TRY(begin(ctx, problem, tiles, "multiply_diagonals", &launch));
    pass_matrix(&launch, &problem->a);
    return wf_run(&launch, wf_divide_up(problem->a.rows, tiles->items) * panel_count(problem),
                  tiles->items);
}

bool wf_cl_spmv_runs_accepts(weft_context *ctx, const spmv_problem *problem)
{
    (void)ctx;
    return problem->a.format == WF_RUNS;
}

static weft_status gather_popular(weft_context *ctx, const spmv_tiles *tiles, spmv_problem *p)
{
    weft_array gathered;
    TRY(wf_scratch(ctx, p->y.dtype, WEFT_SHAPE(wf_size(&p->a.popular), p->y.shape[1]), &gathered));
    wf_launch launch;
    TRY(begin(ctx, p, tiles, "gather_popular", &launch));
    wf_pass_buffer(&launch, &p->a.popular);
    wf_pass_long(&launch, gathered.shape[0]);
    wf_pass_buffer(&launch, &gathered);
    p->x = gathered;
    return wf_run(&launch, wf_divide_up(wf_size(&gathered), tiles->items), tiles->items);
}

static weft_status multiply_runs(weft_context *ctx, const spmv_tiles *tiles,
                                 const spmv_problem *problem)
{
    const wf_sparse_layout *a = &problem->a;
    int64_t width = problem->y.shape[1];
    int64_t count = wf_size(&a->indices) / WF_TILE;
    weft_array carries;
    TRY(wf_scratch(ctx, problem->y.dtype, WEFT_SHAPE(width, count), &carries));
    wf_launch launch;
    TRY(begin(ctx, problem, tiles, "multiply_runs", &launch));
    pass_matrix(&launch, a);
    wf_pass_long(&launch, count);
    wf_pass_buffer(&launch, &carries);
    TRY(wf_run(&launch, wf_divide_up(count * WF_SLICE, tiles->items) * panel_count(problem),
               tiles->items));

    int64_t spans = wf_size(&a->spans) / 3;
    TRY(begin(ctx, problem, tiles, "add_carries", &launch));
    wf_pass_buffer(&launch, &a->spans);
    wf_pass_long(&launch, spans);
    wf_pass_long(&launch, a->long_spans);
    wf_pass_long(&launch, count);
    wf_pass_buffer(&launch, &carries);
    return wf_run(&launch,
                  (a->long_spans + wf_divide_up(spans - a->long_spans, tiles->items)) * width,
                  tiles->items);
}

weft_status wf_cl_spmv_runs_run(weft_context *ctx, const spmv_problem *problem)
{
    const spmv_tiles *tiles = WF_TUNED(ctx, spmv_runs);
    spmv_problem p = *problem;
    if (wf_present(&p.a.popular))
        TRY(gather_popular(ctx, tiles, &p));
    return multiply_runs(ctx, tiles, &p);
}
