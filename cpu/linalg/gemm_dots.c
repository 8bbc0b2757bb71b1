/* Products as one dot product for each element of c. This is what a product means, and it is the
 * fastest way for those that reuse little: vectors, and outer and elementwise products.
 *
 * The inner loop runs along the sum where the operands are dense that way, and otherwise across a
 * strip of neighbouring outputs. Long sums are added up in pieces, which keeps their error small,
 * and are shared among threads where there are few outputs.
 *
 * Alpha's power of two is applied to the sums of a strip. Only if one of them is then seen to have
 * left the range is it added up again, with that power in each term. */
#include <string.h>

#include "lib/backend.h"

enum {
    STRIP = 1024,       /* outputs that one task takes at most */
    PIECE = 4096,       /* terms that are summed before they join the total */
    SCALED_PIECE = 256, /* the same, where they are added one at a time */
    ROWS_AT_ONCE = 4,
    FEW_TASKS = 64,          /* below this, a long sum is split into slices */
    SHORTEST_SLICE = 1 << 13 /* multiplications */
};

typedef struct {
    const void *a, *b, *alpha, *beta;
    void *c, *partials; /* slices x outputs, where there is more than one slice */
    bool has_b, conjugate_a, conjugate_b, along_sum;
    gemm_axes outputs, depth;
    gemm_axis across; /* the outputs' last axis, which strips cut */
    int64_t strip, strips, slices, slice;
} dots_plan;

/* A strip of outputs: how many, the number of the first, and its offset in each array. */
typedef struct {
    int64_t count, first, at[GEMM_STRIDES];
} dots_strip;

static dots_strip locate_strip(const dots_plan *plan, int64_t number)
{
    int64_t line = number / plan->strips, start = (number - line * plan->strips) * plan->strip;
    dots_strip strip = {
        wf_min(plan->strip, plan->across.size - start), line * plan->across.size + start, {0}};
    for (int axis = plan->outputs.rank - 1; axis >= 0; axis--) {
        const gemm_axis *at = &plan->outputs.at[axis];
        int64_t index = start;
        if (axis < plan->outputs.rank - 1) {
            index = axis == 0 ? line : line % at->size;
            line = axis == 0 ? 0 : line / at->size;
        }
        for (int array = 0; array < GEMM_STRIDES; array++)
            strip.at[array] += index * at->strides[array];
    }
    return strip;
}

#define PRODUCT_TEMPLATE "cpu/linalg/gemm_dots.inc"
#include "cpu/linalg/gemm_types.h"

typedef void dots_function(const dots_plan *plan, int64_t strip, int64_t slice);
static dots_function *const sum_slice[WF_DTYPE_LIMIT] = {FOR_PRODUCTS(sum_slice)};

typedef void join_function(const dots_plan *plan, int64_t strip);
static join_function *const join_slices[WF_DTYPE_LIMIT] = {FOR_PRODUCTS(join_slices)};

static const wf_value ones[WF_DTYPE_LIMIT] = {[WEFT_F32] = {.f32 = 1},
                                              [WEFT_F64] = {.f64 = 1},
                                              [WEFT_U32] = {.u32 = 1},
                                              [WEFT_U64] = {.u64 = 1}};

/* A strip of a few outputs costs more to start than a longer one loses by its strides. */
static void lengthen_strips(gemm_axes *outputs)
{
    enum { SHORT = 8 };
    int64_t last = wf_axes_last(outputs).size;
    for (int axis = outputs->rank - 2; axis >= 0 && last < SHORT; axis--)
        if (outputs->at[axis].size >= 2 * SHORT) {
            wf_axes_append(outputs, wf_axes_remove(outputs, axis));
            return;
        }
}

bool wf_cpu_gemm_dots_accepts(weft_context *ctx, const gemm_problem *problem)
{
    (void)ctx;
    gemm_sizes sizes = wf_gemm_sizes(problem);
    bool tiny_matrices = sizes.rows > 1 && sizes.columns > 1 && sizes.rows * sizes.columns <= 16 &&
                         sizes.depth <= 64 && wf_fastest_axis(&problem->c) >= problem->batch_rank &&
                         (sizes.batch > 1 || !wf_alpha_has_power(&problem->alpha));
    return (wf_gemm_is_thin(sizes) && !tiny_matrices) || problem->scales_terms;
}

weft_status wf_cpu_gemm_dots_run(weft_context *ctx, const gemm_problem *problem)
{
    gemm_layout layout;
    wf_gemm_layout(problem, &layout);
    dots_plan plan = {.a = wf_data(layout.a),
                      .b =
                          wf_present(layout.b) ? wf_data(layout.b) : &ones[wf_gemm_dtype(layout.c)],
                      .has_b = wf_present(layout.b),
                      .alpha = wf_data(&problem->alpha),
                      .beta = wf_data(&problem->beta),
                      .c = wf_data(layout.c),
                      .conjugate_a = wf_is_conjugated(layout.a),
                      .conjugate_b = wf_is_conjugated(layout.b),
                      .depth = layout.depth};
    wf_gemm_outputs(&layout, &plan.outputs);
    plan.along_sum = wf_gemm_order_dots(&plan.outputs, &plan.depth);
    if (!plan.along_sum)
        lengthen_strips(&plan.outputs);
    plan.across = wf_axes_last(&plan.outputs);
    plan.strip = plan.along_sum ? ROWS_AT_ONCE * wf_divide_up(STRIP / ROWS_AT_ONCE,
                                                              wf_divide_up(plan.depth.size, 16))
                                : STRIP;
    plan.strips = wf_divide_up(plan.across.size, plan.strip);

    int64_t strips = plan.outputs.size / plan.across.size * plan.strips;
    int64_t strip_work = wf_min(plan.strip, plan.across.size) * plan.depth.size;
    int64_t bytes = weft_dtype_size((weft_dtype)layout.c->dtype);
    plan.slices = wf_max(1, wf_min(FEW_TASKS / strips, strip_work / SHORTEST_SLICE));
    plan.slice = wf_divide_up(plan.depth.size, plan.slices);
    if (plan.slices > 1)
        TRY(wf_host_scratch(ctx, plan.slices * plan.outputs.size * bytes, &plan.partials));

    weft_dtype dtype = wf_gemm_dtype(layout.c);
    int threads = wf_threads(ctx, plan.outputs.size * wf_min(plan.depth.size, 1 << 20) * bytes);
#pragma omp parallel for num_threads(threads) if (threads > 1) collapse(2)
    for (int64_t slice = 0; slice < plan.slices; slice++)
        for (int64_t strip = 0; strip < strips; strip++)
            sum_slice[dtype](&plan, strip, slice);
    for (int64_t strip = 0; strip < strips && plan.slices > 1; strip++)
        join_slices[dtype](&plan, strip);
    return WEFT_OK;
}
