/* The product of two sparse matrices: a launch for each class of rows. */
#include "cl/kernel.h"

typedef struct {
    const char *target;
    int items;                       /* a power of two, at least 32; halved for C128 */
    int long_items, groups_per_unit; /* for long rows */
} spgemm_sizes;

static const spgemm_sizes spgemm_tiles[] = {
    {"sm_90", .items = 256, .long_items = 1024, .groups_per_unit = 2},
    {"pocl", .items = 64, .long_items = 64, .groups_per_unit = 2},
    {"default", .items = 128, .long_items = 256, .groups_per_unit = 4},
};

/* Of a hash table, for each work-item. A table for sums is at most half full. One for counting
 * could fill, but only if no two terms had the same column. */
enum { SLOTS = 8, COUNTING_SLOTS = 16, MAP_BYTES = 1 << 28 };

static int items_of(weft_context *ctx, const spgemm_problem *p)
{
    const spgemm_sizes *tiles = WF_TUNED(ctx, spgemm_tiles);
    int items = p->a.values.dtype == WEFT_C128 ? tiles->items / 2 : tiles->items;
    return (int)wf_max(items, ctx->device.lanes);
}

/* Passes the OPERANDS, and the rows of classes `first` up to `end`. */
static void pass_rows(wf_launch *launch, const spgemm_problem *p, int first, int end)
{
    const wf_csr *matrices[] = {&p->a, &p->b, &p->c};
    for (int i = 0; i < WF_COUNT(matrices); i++) {
        wf_pass_buffer(launch, &matrices[i]->starts);
        wf_pass_buffer(launch, &matrices[i]->indices);
        wf_pass_buffer(launch, &matrices[i]->values);
    }
    wf_pass_buffer(launch, &p->sizes);
    weft_array order = p->classes.order;
    wf_shift(&order, p->classes.firsts[first]);
    wf_pass_array(launch, &order);
    wf_pass_int(launch, (int32_t)(p->classes.firsts[end] - p->classes.firsts[first]));
}

static weft_status run_short_rows(weft_context *ctx, const spgemm_problem *p, int first, int end,
                                  int width)
{
    int64_t count = p->classes.firsts[end] - p->classes.firsts[first];
    if (count == 0)
        return WEFT_OK;
    int items = items_of(ctx, p);
    bool fills = wf_present(&p->c.indices);
    wf_variant variant;
    wf_variant_of(&variant, "cl/sparse/spgemm.cl", p->a.values.dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "SLOTS", SLOTS);
    wf_define(&variant, "COUNTING_SLOTS", COUNTING_SLOTS);
    wf_define(&variant, "WITHIN_WARP",
              wf_features_of(ctx)->native_lanes && (!fills || width <= ctx->device.lanes));
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, fills ? "multiply_rows" : "count_rows", &launch));
    pass_rows(&launch, p, first, end);
    wf_pass_int(&launch, width);
    return wf_run(&launch, wf_divide_up(count * width, items), items);
}

static weft_status run_long_rows(weft_context *ctx, const spgemm_problem *p, int first)
{
    const spgemm_sizes *tiles = WF_TUNED(ctx, spgemm_tiles);
    int64_t count = p->classes.firsts[WF_CLASSES] - p->classes.firsts[first];
    if (count == 0)
        return WEFT_OK;
    int items = tiles->long_items;
    int64_t span = wf_power_of_two(wf_divide_up(p->b.columns, 32 * (int64_t)items));
    int64_t groups = wf_min(count, (int64_t)tiles->groups_per_unit * ctx->device.compute_units);
    groups = wf_max(wf_min(groups, MAP_BYTES / (8 * span * items)), 1);
    weft_array maps;
    TRY(wf_scratch(ctx, WEFT_U32, WEFT_SHAPE(2, groups, span * items), &maps));
    wf_variant variant;
    wf_variant_of(&variant, "cl/sparse/spgemm_long.cl", p->a.values.dtype);
    wf_define(&variant, "ITEMS", items);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "multiply_long_rows", &launch));
    pass_rows(&launch, p, first, WF_CLASSES);
    wf_pass_int(&launch, __builtin_ctzll((uint64_t)span));
    wf_pass_buffer(&launch, &maps);
    return wf_run(&launch, groups, items);
}

WF_ACCEPTS_ALL(wf_cl_spgemm, spgemm)

weft_status wf_cl_spgemm_run(weft_context *ctx, const spgemm_problem *problem)
{
    int each = wf_present(&problem->c.indices) ? SLOTS / 2 : COUNTING_SLOTS;
    int first = 0;
    for (int width = 2; width <= items_of(ctx, problem); width *= 2) {
        int end = __builtin_ctz((unsigned)(each * width)) + 1;
        TRY(run_short_rows(ctx, problem, first, end, width));
        first = end;
    }
    return run_long_rows(ctx, problem, first);
}
