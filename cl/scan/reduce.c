/* Launches cl/scan/reduce.cl. */
#include "cl/kernel.h"
#include "cl/scan/shared.h"

typedef struct {
    const char *target;
    int items, depth;    /* loads that a work-item has in flight */
    int groups_per_unit; /* that keep a compute unit busy */
    int most_steps;      /* for one work-item, which bounds the rounding error */
    int usual_steps;     /* that repay a work-item's start and its part in the tree */
    int least_bytes;     /* that a work-item has in flight, where its loads are narrow */
} reduce_sizes;

static const reduce_sizes reduce_tiles[] = {
    {"pocl", .items = 64, .depth = 4, .groups_per_unit = 4, .most_steps = 256, .usual_steps = 128},
    {"default", .items = 256, .depth = 4, .groups_per_unit = 8, .most_steps = 64, .usual_steps = 32,
     .least_bytes = 32},
};

enum {
    PACK_BYTES = 16,
    LARGEST_STATE = 64,
    FEW_OUTPUTS = 1024,
    SIDE_BY_SIDE = 32, /* outputs that a warp reads together, where there are many */
    RUN_BYTES = 32,    /* that neighbours should read together */
    FEWEST_STEPS = 8   /* that a member is left with for the sake of such runs */
};

/* A pass, by the steps of its outputs and by how many neighbouring outputs lie between two. */
typedef struct {
    int64_t outputs, steps, step_bytes, between;
    int depth;
} pass_shape;

static int64_t members_wanted(const reduce_sizes *sizes, int64_t busy_items, pass_shape s)
{
    int64_t to_fill = wf_min(busy_items / s.outputs, wf_divide_up(s.steps, s.depth));
    int64_t for_runs = wf_min(RUN_BYTES / (s.between * s.step_bytes), s.steps / FEWEST_STEPS);
    return wf_power_of_two(
        wf_max(wf_max(to_fill, for_runs), wf_divide_up(s.steps, sizes->usual_steps)));
}

static reduce_plan divide_work(weft_context *ctx, pass_shape s)
{
    const reduce_sizes *sizes = WF_TUNED(ctx, reduce_tiles);
    int64_t items = sizes->items;
    int64_t wanted = (int64_t)sizes->groups_per_unit * ctx->device.compute_units;
    int64_t members = members_wanted(sizes, wanted * items, s);
    int64_t side = s.between <= items / 4 ? s.between : wf_max(items / members, SIDE_BY_SIDE);
    int64_t stacks = wf_max(items / (side * members), 1);
    members = items / (side * stacks);
    int64_t groups = wf_divide_up(s.outputs, side * stacks);

    /* Another launch must earn its cost: split only work that takes several rounds of loads, and
     * that would leave much of the device idle. */
    int64_t round = members * s.depth;
    int64_t rounds = wf_divide_up(s.steps, round);
    int64_t each =
        rounds <= 4 || 2 * groups >= wanted ? rounds : wf_divide_up(rounds * groups, wanted);
    int64_t chunks = wf_divide_up(rounds, wf_min(each, wf_max(sizes->most_steps / s.depth, 1)));
    return (reduce_plan){.outputs = s.outputs,
                         .chunk_steps = wf_divide_up(rounds, chunks) * round,
                         .side = wf_divisor_of(side),
                         .members = wf_divisor_of(members),
                         .groups_across = wf_divisor_of(groups),
                         .stacks = (int32_t)stacks};
}

static int step_width(const reduce_problem *p)
{
    int last = p->in.rank - 1;
    int width = PACK_BYTES / (int)weft_dtype_size(p->in.dtype);
    bool whole = last == p->kept || p->in.shape[last] % width == 0;
    return whole && wf_packs_align(&p->in, last) ? width : 1;
}

static int64_t outputs_between_steps(const reduce_problem *p)
{
    int64_t count = 1, step = wf_abs(p->in.strides[p->in.rank - 1]);
    for (int axis = p->kept - 1; axis >= 0 && wf_abs(p->in.strides[axis]) < step; axis--)
        count *= p->in.shape[axis];
    return count;
}

static weft_status launch_pass(weft_context *ctx, const wf_variant *variant,
                               const reduce_problem *p, const reduce_plan *plan, int64_t chunks,
                               const weft_array *earlier, const weft_array *partials)
{
    union {
        double wide;
        float single;
    } divisor = {p->divisor};
    if (!wf_needs_fp64(p->dtype))
        divisor.single = (float)p->divisor;
    wf_launch launch;
    TRY(wf_prepare(ctx, variant, "reduce", &launch));
    wf_pass_buffer(&launch, &p->in);
    wf_pass_buffer(&launch, &p->out);
    wf_pass_buffer(&launch, earlier);
    wf_pass_buffer(&launch, partials);
    wf_pass_bytes(&launch, plan, sizeof *plan);
    wf_pass_index_map(&launch, 2, (const weft_array *[]){&p->in, &p->out}, 0, p->kept);
    wf_pass_index_map(&launch, 1, (const weft_array *[]){&p->in}, p->kept, p->in.rank);
    wf_pass_bytes(&launch, &divisor, sizeof divisor);
    wf_join_arguments(&launch, 4);
    return wf_run(&launch, chunks * plan->groups_across.value,
                  ((const reduce_sizes *)WF_TUNED(ctx, reduce_tiles))->items);
}

WF_ACCEPTS_ALL(wf_cl_reduce, reduce)

weft_status wf_cl_reduce_run(weft_context *ctx, const reduce_problem *problem)
{
    const reduce_problem *p = problem;
    const reduce_sizes *sizes = WF_TUNED(ctx, reduce_tiles);
    int width = step_width(p);
    pass_shape shape = {.outputs = wf_size(&p->out),
                        .step_bytes = width * weft_dtype_size(p->in.dtype),
                        .between = outputs_between_steps(p)};
    shape.depth = (int)wf_max(sizes->depth, sizes->least_bytes / wf_max(shape.step_bytes, 4));
    wf_variant variant;
    wf_variant_of(&variant, "cl/scan/reduce.cl", p->dtype);
    wf_define(&variant, "SOURCE_DTYPE", p->in.dtype);
    wf_define(&variant, "OP", p->op);
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "DEPTH", shape.depth);
    wf_define(&variant, "WIDTH", width);
    wf_define(&variant, "WIDE", wf_is_wide(&p->in) || wf_is_wide(&p->out));
    wf_define(&variant, "KEPT_RANK", p->kept);
    wf_define(&variant, "REDUCED_RANK", p->in.rank - p->kept);

    int64_t length = wf_size(&p->in) / shape.outputs;
    weft_array earlier = {0};
    for (shape.steps = wf_divide_up(length, width);; shape.steps = length) {
        reduce_plan plan = divide_work(ctx, shape);
        plan.length = length;
        plan.in_offset = wf_offset(&p->in);
        plan.out_offset = wf_offset(&p->out);
        length = wf_divide_up(shape.steps, plan.chunk_steps);
        weft_array partials = {0};
        if (length > 1)
            TRY(wf_scratch(ctx, WEFT_U8, WEFT_SHAPE(length, shape.outputs, LARGEST_STATE),
                           &partials));
        TRY(launch_pass(ctx, &variant, p, &plan, length, &earlier, &partials));
        if (length == 1)
            return WEFT_OK;
        earlier = partials;
        /* Few partials lie in the cache, and a group for each output spares a third launch. */
        shape.between = shape.outputs <= FEW_OUTPUTS ? 1 : shape.between;
    }
}
