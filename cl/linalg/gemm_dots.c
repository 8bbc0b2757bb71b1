/* Launches gemm_dots.cl: picks the size of a subgroup, and how many slices a long sum has. */
#include "cl/linalg/gemm_launch.h"

typedef struct {
    const char *target;
    int items, loads; /* loads of a that a work-item has in flight */
    int groups;       /* for each compute unit, to fill the device */
    int steps;        /* of the sum that a work-item should have */
} dots_tuning;

/* For neighbours that share a sum (along), and for neighbours that have different sums (across). */
static const dots_tuning gemm_dots_along[] = {
    {"pocl", .items = 64, .loads = 4, .groups = 4, .steps = 16},
    {"default", .items = 256, .loads = 4, .groups = 8, .steps = 8},
};
static const dots_tuning gemm_dots_across[] = {
    {"sm_90", .items = 512, .loads = 8, .groups = 4, .steps = 8},
    {"pocl", .items = 64, .loads = 4, .groups = 4, .steps = 16},
    {"default", .items = 256, .loads = 8, .groups = 4, .steps = 8},
};

enum {
    SHORT_SUM = 4, /* below this, a work-item takes several outputs to keep loads in flight */
    WORTH_PACKS = 1 << 15, /* multiplications */
    WORTH_A_LAUNCH = 8,    /* a sum is split if it is so many times a subgroup's usual work */
    LINE_BYTES = 128       /* what neighbours with different sums read together, at least */
};

bool wf_cl_gemm_dots_accepts(weft_context *ctx, const gemm_problem *problem)
{
    (void)ctx;
    gemm_sizes sizes = wf_gemm_sizes(problem);
    bool suits =
        wf_gemm_is_thin(sizes) || wf_gemm_is_tiny(sizes) || wf_gemm_goes_across(problem, sizes);
    return suits || problem->scales_terms;
}

/* The outputs and the depth in the kernel's order, counted in packs where a allows it. */
typedef struct {
    gemm_axes outputs, depth;
    bool members_adjoin;
    packing packed;
    int64_t load_bytes, pack_stride;
} dots_axes;

static void count_in_packs(gemm_axes *axes, int64_t run)
{
    gemm_axis *last = &axes->at[axes->rank - 1];
    last->size /= run;
    axes->size /= run;
    for (int array = 0; array < GEMM_STRIDES; array++)
        last->strides[array] *= run;
}

static packing choose_packing(const gemm_layout *layout, const dots_axes *axes)
{
    const gemm_axes *groups[] = {&axes->outputs, &axes->depth};
    if (axes->load_bytes == 16 || layout->a->dtype == WEFT_F16 || axes->depth.size < SHORT_SUM ||
        axes->outputs.size < WORTH_PACKS / axes->depth.size)
        return NO_PACKS;
    if (axes->members_adjoin)
        return wf_runs_align(layout, GEMM_A, &axes->depth, 2, groups) &&
                       (!wf_present(layout->b) ||
                        wf_runs_align(layout, GEMM_B, &axes->depth, 2, groups))
                   ? PACKS_OF_STEPS
                   : NO_PACKS;
    return wf_runs_align(layout, GEMM_A, &axes->outputs, 2, groups) &&
                   layout->triangle == WF_WHOLE && wf_axes_last(&axes->outputs).strides[GEMM_B] == 0
               ? PACKS_OF_OUTPUTS
               : NO_PACKS;
}

static void order_axes(const gemm_layout *layout, dots_axes *axes)
{
    wf_gemm_outputs(layout, &axes->outputs);
    axes->depth = layout->depth;
    axes->members_adjoin = wf_gemm_order_dots(&axes->outputs, &axes->depth);
    axes->pack_stride = wf_axes_last(&axes->outputs).strides[GEMM_C];
    axes->load_bytes = weft_dtype_size((weft_dtype)layout->a->dtype);
    axes->packed = choose_packing(layout, axes);
    if (axes->packed != NO_PACKS) {
        count_in_packs(axes->members_adjoin ? &axes->depth : &axes->outputs, 16 / axes->load_bytes);
        axes->load_bytes = 16;
    }
}

static int64_t power_of_two_below(int64_t limit)
{
    return wf_power_of_two(wf_max(limit, 1) + 1) / 2;
}

/* Where members are neighbours, a large subgroup reads best. Otherwise more members serve only to
 * fill the device. */
static int64_t subgroup_size(const dots_tuning *tuning, const dots_axes *axes,
                             int64_t wanted_groups)
{
    int64_t members = wf_power_of_two(wanted_groups * tuning->items / axes->outputs.size);
    int64_t side_by_side = 1;
    if (axes->members_adjoin)
        members = wf_max(wf_max(members, 32), power_of_two_below(axes->depth.size / tuning->steps));
    else
        side_by_side =
            wf_min(wf_min(LINE_BYTES / axes->load_bytes, 32), wf_power_of_two(axes->outputs.size));
    members = wf_min(members, power_of_two_below(axes->depth.size / 2));
    return wf_max(1, wf_min(members, tuning->items / side_by_side));
}

static int64_t count_slices(const weft_context *ctx, const gemm_layout *layout,
                            const dots_tuning *tuning, int64_t turns, int64_t groups)
{
    int64_t units = ctx->device.compute_units;
    if (4 * groups >= 3 * units || turns < WORTH_A_LAUNCH)
        return 1;
    return wf_min(wf_min(tuning->groups * units / groups, turns), wf_most_slices(ctx, layout));
}

weft_status wf_launch_dots(weft_context *ctx, const weft_array *alpha, gemm_layout *layout,
                           const weft_array *beta, bool may_split)
{
    dots_axes axes;
    order_axes(layout, &axes);
    const dots_tuning *tuning =
        axes.members_adjoin ? WF_TUNED(ctx, gemm_dots_along) : WF_TUNED(ctx, gemm_dots_across);
    int64_t wanted_groups = (int64_t)tuning->groups * ctx->device.compute_units;
    int64_t members = subgroup_size(tuning, &axes, wanted_groups);
    bool several =
        layout->depth.size < SHORT_SUM && axes.outputs.size >= wanted_groups * tuning->items;
    int each = several ? 4 : 1;
    int64_t groups = wf_divide_up(axes.outputs.size, wf_max(1, tuning->items / members) * each);
    int64_t turns = axes.depth.size / (members * tuning->steps);
    int64_t slices = may_split ? count_slices(ctx, layout, tuning, turns, groups) : 1;
    int64_t slice = wf_round_up(wf_divide_up(axes.depth.size, slices), members * tuning->loads);
    slices = wf_divide_up(axes.depth.size, slice);

    gemm_split split;
    TRY(wf_begin_split(ctx, layout, beta, slices, &split));
    if (slices > 1)
        order_axes(layout, &axes);

    int output_rank = wf_map_rank((int)wf_max(axes.outputs.rank, 2));
    int depth_rank = wf_map_rank(axes.depth.rank);
    wf_variant variant;
    wf_gemm_variant(&variant, "cl/linalg/gemm_dots.cl", layout);
    wf_define(&variant, "ITEMS", tuning->items);
    wf_define(&variant, "LOADS", several ? each : tuning->loads);
    wf_define(&variant, "EACH", each);
    wf_define(&variant, "PACKED", axes.packed);
    wf_define(&variant, "HAS_B", wf_present(layout->b));
    wf_define(&variant, "SCALES_TERMS", wf_alpha_has_power(alpha));
    wf_define(&variant, "OUTPUT_RANK", output_rank);
    wf_define(&variant, "DEPTH_RANK", depth_rank);

    dots_plan plan = {.outputs = axes.outputs.size,
                      .depth = axes.depth.size,
                      .slice = slice,
                      .slice_stride = split.stride,
                      .pack_stride = axes.pack_stride,
                      .slices = (int32_t)slices,
                      .subgroup_bits = __builtin_ctzll((uint64_t)members),
                      .members_adjoin = axes.members_adjoin,
                      .conjugate_a = wf_is_conjugated(layout->a),
                      .conjugate_b = wf_is_conjugated(layout->b)};
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "gemm_dots", &launch));
    wf_pass_product(&launch, alpha, layout, &split.beta);
    wf_pass_bytes(&launch, &plan, sizeof plan);
    wf_pass_axes(&launch, &axes.outputs, output_rank);
    wf_pass_axes(&launch, &axes.depth, depth_rank);
    TRY(wf_run(&launch, groups * slices, tuning->items));
    return wf_end_split(ctx, &split, beta);
}

/* The larger operand becomes a. */
weft_status wf_cl_gemm_dots_run(weft_context *ctx, const gemm_problem *problem)
{
    gemm_layout layout;
    wf_gemm_layout(problem, &layout);
    if (layout.columns.size > layout.rows.size)
        wf_gemm_transpose(&layout);
    return wf_launch_dots(ctx, &problem->alpha, &layout, &problem->beta, true);
}
