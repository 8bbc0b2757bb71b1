#include "cl/kernel.h"

typedef struct {
    const char *target;
    int items, depth;    /* loads that a work-item has in flight */
    int groups_per_unit; /* that keep a compute unit busy */
    int most_steps;      /* for one work-item, which bounds the rounding error */
} reduce_sizes;

static const reduce_sizes reduce_tiles[] = {
    {"sm_90", .items = 512, .depth = 4, .groups_per_unit = 4, .most_steps = 64},
    {"pocl", .items = 64, .depth = 4, .groups_per_unit = 4, .most_steps = 256},
    {"default", .items = 256, .depth = 8, .groups_per_unit = 8, .most_steps = 64},
};

enum { PACK_BYTES = 16, LARGEST_STATE = 32, CACHE_LINE_ITEMS = 32 };

typedef struct {
    int subgroup;
    int64_t groups_across, chunks, chunk_steps;
} division;

static division divide_work(weft_context *ctx, int64_t outputs, int64_t steps, bool along)
{
    const reduce_sizes *sizes = WF_TUNED(ctx, reduce_tiles);
    int64_t across = along ? 1 : wf_min(wf_power_of_two(outputs), CACHE_LINE_ITEMS);
    division d;
    d.subgroup =
        (int)wf_min(wf_power_of_two(wf_divide_up(steps, sizes->depth)), sizes->items / across);
    d.groups_across = wf_divide_up(outputs, sizes->items / d.subgroup);

    /* Another launch must earn its cost: split only work that takes several rounds of loads. */
    int64_t wanted = (int64_t)sizes->groups_per_unit * ctx->device.compute_units;
    int64_t round = (int64_t)d.subgroup * sizes->depth;
    int64_t rounds = wf_divide_up(steps, round);
    int64_t each = rounds <= 4 ? rounds : wf_divide_up(rounds * d.groups_across, wanted);
    d.chunk_steps = wf_min(each, wf_max(sizes->most_steps / sizes->depth, 1)) * round;
    d.chunks = wf_divide_up(steps, d.chunk_steps);
    return d;
}

WF_ACCEPTS_ALL(wf_cl_reduce, reduce)

static int step_width(const reduce_problem *p)
{
    int last = p->in.rank - 1;
    int width = PACK_BYTES / (int)weft_dtype_size(p->in.dtype);
    bool whole = last == p->kept || p->in.shape[last] % width == 0;
    return whole && wf_packs_align(&p->in, last) ? width : 1;
}

weft_status wf_cl_reduce_run(weft_context *ctx, const reduce_problem *problem)
{
    const reduce_problem *p = problem;
    const reduce_sizes *sizes = WF_TUNED(ctx, reduce_tiles);
    bool along = wf_fastest_axis(&p->in) >= p->kept;
    int width = step_width(p);
    wf_variant variant;
    wf_variant_of(&variant, "cl/scan/reduce.cl", p->dtype);
    wf_define(&variant, "SOURCE_DTYPE", p->in.dtype);
    wf_define(&variant, "OP", p->op);
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "DEPTH", sizes->depth);
    wf_define(&variant, "WIDTH", width);
    wf_define(&variant, "ALONG", along);
    wf_define(&variant, "KEPT_RANK", p->kept);
    wf_define(&variant, "REDUCED_RANK", p->in.rank - p->kept);

    int64_t outputs = wf_size(&p->out);
    int64_t length = wf_size(&p->in) / outputs;
    weft_array earlier = {0};
    for (;; width = 1) {
        division d = divide_work(ctx, outputs, wf_divide_up(length, width), along);
        weft_array partials = {0};
        if (d.chunks > 1)
            TRY(wf_scratch(ctx, WEFT_U8, WEFT_SHAPE(d.chunks, outputs, LARGEST_STATE), &partials));
        wf_divisor groups_across = wf_divisor_of(d.groups_across);
        wf_launch launch;
        TRY(wf_prepare(ctx, &variant, "reduce", &launch));
        wf_pass_array(&launch, &p->in);
        wf_pass_array(&launch, &p->out);
        wf_pass_index_map(&launch, 2, (const weft_array *[]){&p->in, &p->out}, 0, p->kept);
        wf_pass_index_map(&launch, 1, (const weft_array *[]){&p->in}, p->kept, p->in.rank);
        wf_pass_long(&launch, outputs);
        wf_pass_long(&launch, length);
        wf_pass_long(&launch, d.chunk_steps);
        wf_pass_int(&launch, d.subgroup);
        wf_pass_bytes(&launch, &groups_across, sizeof groups_across);
        wf_pass_array(&launch, &earlier);
        wf_pass_array(&launch, &partials);
        TRY(wf_run(&launch, d.chunks * d.groups_across, sizes->items));
        if (d.chunks == 1)
            return WEFT_OK;
        earlier = partials;
        length = d.chunks;
    }
}
