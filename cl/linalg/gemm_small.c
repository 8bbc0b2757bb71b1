/* Launches gemm_small.cl: lays the matrices out in local memory. */
#include "cl/linalg/gemm_launch.h"

typedef struct {
    const char *target;
    int items, bytes; /* of local memory for matrices */
    int largest;      /* elements of one c, above which tiles are faster */
} small_tuning;

static const small_tuning gemm_small[] = {
    {"sm_90", .items = 256, .bytes = 20480, .largest = 400},
    {"default", .items = 128, .bytes = 20480, .largest = 400},
};

enum { SHORTEST_SLICE = 8 };

bool wf_cl_gemm_small_accepts(weft_context *ctx, const gemm_problem *problem)
{
    if (problem->batch_rank == 0 || problem->row_rank != 1 || problem->column_rank != 1 ||
        problem->depth_rank != 1 || problem->a.dtype != problem->c.dtype || problem->scales_terms)
        return false;
    const small_tuning *tuning = WF_TUNED(ctx, gemm_small);
    gemm_sizes sizes = wf_gemm_sizes(problem);
    int64_t elements = tuning->bytes / weft_dtype_size((weft_dtype)problem->c.dtype);
    return sizes.rows * sizes.columns <= tuning->largest &&
           sizes.depth < elements / (sizes.rows + sizes.columns + 2) &&
           wf_fastest_axis(&problem->c) >= problem->batch_rank;
}

/* Where the lines are the outer axis, an odd pitch puts them in different banks. */
static small_operand lay_out(const weft_array *operand, int array, gemm_axis lines, gemm_axis depth)
{
    bool along_depth = wf_abs(depth.strides[array]) < wf_abs(lines.strides[array]);
    gemm_axis outer = along_depth ? lines : depth, inner = along_depth ? depth : lines;
    int32_t pitch = (int32_t)inner.size | along_depth;
    return (small_operand){.outer_stride = outer.strides[array],
                           .inner_stride = inner.strides[array],
                           .elements = wf_divisor_of(outer.size * inner.size),
                           .inner = wf_divisor_of(inner.size),
                           .pitch = pitch,
                           .size = pitch * (int32_t)outer.size,
                           .line_pitch = along_depth ? pitch : 1,
                           .step_pitch = along_depth ? 1 : pitch,
                           .conjugated = wf_is_conjugated(operand)};
}

weft_status wf_cl_gemm_small_run(weft_context *ctx, const gemm_problem *problem)
{
    const small_tuning *tuning = WF_TUNED(ctx, gemm_small);
    gemm_layout layout;
    wf_gemm_layout(problem, &layout);
    if (wf_axes_least_stride(&layout.rows, GEMM_C) < wf_axes_least_stride(&layout.columns, GEMM_C))
        wf_gemm_transpose(&layout);
    gemm_axis rows = layout.rows.at[0], columns = layout.columns.at[0], depth = layout.depth.at[0];
    int64_t half_rows = wf_divide_up(rows.size, 2), half_columns = wf_divide_up(columns.size, 2);
    small_plan plan = {.a = lay_out(layout.a, GEMM_A, rows, depth),
                       .b = lay_out(layout.b, GEMM_B, columns, depth),
                       .batch = layout.batch.size,
                       .row_stride = rows.strides[GEMM_C],
                       .column_stride = columns.strides[GEMM_C],
                       .quads = wf_divisor_of(half_rows * half_columns),
                       .half_columns = wf_divisor_of(half_columns),
                       .rows = (int32_t)rows.size,
                       .half_rows = (int32_t)half_rows,
                       .columns = (int32_t)columns.size,
                       .depth = (int32_t)depth.size,
                       .triangle = layout.triangle};

    /* As many matrices as fit, less those that would leave a last pass of the group half idle. */
    int64_t elements = tuning->bytes / weft_dtype_size((weft_dtype)layout.c->dtype);
    int64_t matrices = wf_min(elements / (plan.a.size + plan.b.size), tuning->items);
    int64_t in_one_pass = wf_max(1, tuning->items / plan.quads.value);
    if (matrices > in_one_pass)
        matrices -= matrices % in_one_pass;
    plan.matrices = (int32_t)matrices;
    plan.tasks = wf_divisor_of(matrices * plan.quads.value);
    plan.slices = (int32_t)wf_max(wf_min(in_one_pass / matrices, depth.size / SHORTEST_SLICE), 1);

    int batch_rank = wf_map_rank(layout.batch.rank);
    wf_variant variant;
    wf_gemm_variant(&variant, "cl/linalg/gemm_small.cl", &layout);
    wf_define(&variant, "ITEMS", tuning->items);
    wf_define(&variant, "ELEMENTS", elements);
    wf_define(&variant, "SLICED", plan.slices > 1);
    wf_define(&variant, "BATCH_RANK", batch_rank);

    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "gemm_small", &launch));
    wf_pass_product(&launch, &problem->alpha, &layout, &problem->beta);
    wf_pass_bytes(&launch, &plan, sizeof plan);
    wf_pass_axes(&launch, &layout.batch, batch_rank);
    return wf_run(&launch, wf_divide_up(plan.batch, matrices), tuning->items);
}
