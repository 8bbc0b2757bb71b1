#include "cl/kernel.h"

typedef struct {
    const char *target;
    int items;
    int depth, row_depth; /* entries that a work-item has in flight, of diagonals and of rows */
    int widest;           /* lanes that may share a row */
} relax_sizes;

static const relax_sizes relax_tiles[] = {
    {"sm_90", .items = 256, .depth = 8, .row_depth = 4, .widest = 32},
    {"pocl", .items = 64, .depth = 2, .row_depth = 2, .widest = 4},
    {"default", .items = 128, .depth = 4, .row_depth = 4, .widest = 32},
};

WF_ACCEPTS_ALL(wf_cl_relax, relax)

weft_status wf_cl_relax_run(weft_context *ctx, const relax_problem *problem)
{
    const relax_sizes *tiles = WF_TUNED(ctx, relax_tiles);
    const wf_sparse_layout *a = &problem->a;
    weft_dtype dtype = problem->y.dtype;
    wf_variant variant;
    wf_variant_of(&variant, "cl/sparse/relax.cl", dtype);
    wf_define(&variant, "ITEMS", tiles->items);
    wf_define(&variant, "DEPTH", dtype == WEFT_C128 ? (tiles->depth + 1) / 2 : tiles->depth);
    wf_define(&variant, "ROW_DEPTH", tiles->row_depth);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, a->format == WF_ROWS ? "relax_rows" : "relax_diagonals",
                   &launch));
    wf_pass_array(&launch, &problem->x);
    wf_pass_array(&launch, &problem->b);
    wf_pass_array(&launch, &problem->weights);
    wf_pass_array(&launch, &problem->y);
    wf_pass_real(&launch, dtype, problem->keep);
    wf_pass_real(&launch, dtype, problem->carry);
    wf_pass_real(&launch, dtype, problem->stride);
    wf_pass_long(&launch, a->rows);
    wf_pass_buffer(&launch, &a->starts);
    wf_pass_buffer(&launch, &a->indices);
    wf_pass_buffer(&launch, &a->values);
    int64_t width = 1;
    if (a->format == WF_ROWS) {
        int64_t typical = wf_present(&problem->x) ? a->entries / a->rows : 0;
        width = wf_min(wf_power_of_two(wf_divide_up(typical, tiles->row_depth)),
                       wf_min(tiles->widest, ctx->device.lanes));
        wf_pass_int(&launch, __builtin_ctzll((uint64_t)width));
    }
    return wf_run(&launch, wf_divide_up(a->rows * width, tiles->items), tiles->items);
}
