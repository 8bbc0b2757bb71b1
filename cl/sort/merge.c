/* The launchers of cl/sort/merge.cl: the merge sort, and weft_merge. */
#include "cl/sort/variant.h"

typedef struct {
    const char *target;
    int items, run; /* an odd run spreads the work-items over the banks */
} merge_sizes;

static const merge_sizes merge_tiles[] = {
    {"pocl", .items = 64, .run = 5},
    {"default", .items = 256, .run = 9},
};

static weft_status prepare(weft_context *ctx, const wf_own_order *own, const weft_array *keys,
                           const weft_array *values, const char *kernel, wf_launch *launch)
{
    const merge_sizes *sizes = WF_TUNED(ctx, merge_tiles);
    wf_variant variant;
    if (own)
        own->start(&variant, own->argument);
    else
        wf_ordered_variant(&variant, "cl/sort/merge.cl", keys->dtype);
    wf_define(&variant, "VALUE_BYTES", wf_element_bytes(values));
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "RUN", sizes->run);
    return wf_prepare(ctx, &variant, kernel, launch);
}

static void pass_order(wf_launch *launch, const wf_own_order *own, const wf_ordering *order)
{
    if (own)
        own->pass(launch, own->argument);
    else
        wf_pass_bytes(launch, order, sizeof *order);
}

static weft_status merge_pairs(weft_context *ctx, const wf_own_order *own, const merge_problem *p,
                               const weft_array *values, int64_t width, int64_t period)
{
    const merge_sizes *sizes = WF_TUNED(ctx, merge_tiles);
    int64_t row_tiles = wf_divide_up(p->out.shape[1], sizes->items * sizes->run);
    wf_launch launch;
    TRY(prepare(ctx, own, &p->out, &p->indices, "merge_tiles", &launch));
    wf_pass_array(&launch, &p->a);
    wf_pass_array(&launch, &p->b);
    wf_pass_array(&launch, &p->out);
    wf_pass_array(&launch, values);
    wf_pass_array(&launch, &p->indices);
    wf_pass_long(&launch, p->a.shape[1]);
    wf_pass_long(&launch, p->b.shape[1]);
    wf_pass_long(&launch, p->out.shape[1]);
    wf_pass_long(&launch, width);
    wf_pass_long(&launch, period);
    pass_order(&launch, own, &p->order);
    wf_pass_int(&launch, (int32_t)row_tiles);
    return wf_run(&launch, p->out.shape[0] * row_tiles, sizes->items);
}

WF_ACCEPTS_ALL(wf_cl_merge, merge)

weft_status wf_cl_merge_run(weft_context *ctx, const merge_problem *problem)
{
    return merge_pairs(ctx, NULL, problem, NULL, problem->a.shape[1], problem->out.shape[1]);
}

static weft_status sort_tiles(weft_context *ctx, const wf_own_order *own, const sort_problem *p,
                              int64_t row_tiles)
{
    const merge_sizes *sizes = WF_TUNED(ctx, merge_tiles);
    int64_t rows = p->keys.out.shape[0];
    int64_t length = p->keys.out.shape[1];
    int64_t subgroup = wf_min(wf_power_of_two(wf_divide_up(length, sizes->run)), sizes->items);
    wf_launch launch;
    TRY(prepare(ctx, own, &p->keys.out, &p->values.out, "sort_tiles", &launch));
    wf_pass_array(&launch, &p->keys.in);
    wf_pass_array(&launch, &p->keys.out);
    wf_pass_array(&launch, &p->values.in);
    wf_pass_array(&launch, &p->values.out);
    wf_pass_long(&launch, length);
    wf_pass_long(&launch, rows * length);
    pass_order(&launch, own, &p->order);
    wf_pass_int(&launch, (int32_t)row_tiles);
    wf_pass_int(&launch, (int32_t)subgroup);
    return wf_run(&launch, wf_divide_up(rows, sizes->items / subgroup) * row_tiles, sizes->items);
}

weft_status wf_merge_sort(weft_context *ctx, const sort_problem *problem, const wf_own_order *own)
{
    const merge_sizes *sizes = WF_TUNED(ctx, merge_tiles);
    sort_problem p = *problem;
    int64_t length = p.keys.out.shape[1];
    int64_t tile = sizes->items * sizes->run;
    int64_t row_tiles = wf_divide_up(length, tile);
    TRY(wf_start_passes(ctx, &p, 1 + __builtin_ctzll(wf_power_of_two(row_tiles)), true));
    TRY(sort_tiles(ctx, own, &p, row_tiles));
    for (int64_t width = tile; width < length; width *= 2) {
        wf_next_pass(&p);
        merge_problem pairs = {p.keys.in, p.keys.in, p.keys.out, p.values.out, p.order};
        wf_shift(&pairs.b, width);
        TRY(merge_pairs(ctx, own, &pairs, &p.values.in, width, 2 * width));
    }
    return WEFT_OK;
}

WF_ACCEPTS_ALL(wf_cl_sort_merge, sort)

weft_status wf_cl_sort_merge_run(weft_context *ctx, const sort_problem *problem)
{
    return wf_merge_sort(ctx, problem, NULL);
}
