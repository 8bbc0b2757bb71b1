/* Launches cl/program/map.cl and reduce.cl. */
#include "cl/kernel.h"

typedef struct {
    const char *target;
    int items;
    int most_each;      /* places of a map that a work-item takes */
    int items_per_unit; /* that keep a compute unit busy */
} fused_sizes;

static const fused_sizes fused_tiles[] = {
    {"pocl", .items = 64, .most_each = 1, .items_per_unit = 256},
    {"default", .items = 256, .most_each = 4, .items_per_unit = 2048},
};

enum {
    LIGHT_WORK =
        96, /* additions, which a work-item should have at least, to keep loads in flight */
    FEWEST_TERMS = 4,    /* that a member of a subgroup should have */
    WORTH_A_LAUNCH = 32, /* terms for each member, before a row is cut into pieces */
    SECTOR_ITEMS = 32    /* neighbours that read whole lines of the cache */
};

static weft_status start(weft_context *ctx, wf_variant *variant, const char *kernel,
                         const fused_problem *p, wf_launch *launch)
{
    TRY(wf_prepare(ctx, variant, kernel, launch));
    for (int i = 0; i < p->buffer_count; i++)
        wf_pass_buffer(launch, &p->buffers[i]);
    wf_pass_bytes(launch, p->constants, (size_t)p->constant_bytes);
    return WEFT_OK;
}

bool wf_cl_fused_map_accepts(weft_context *ctx, const fused_problem *problem)
{
    (void)ctx;
    return problem->total_bytes == 0;
}

weft_status wf_cl_fused_map_run(weft_context *ctx, const fused_problem *problem)
{
    const fused_sizes *sizes = WF_TUNED(ctx, fused_tiles);
    int64_t busy = (int64_t)sizes->items_per_unit * ctx->device.compute_units, groups = 0;
    int rows[WF_FUSED_SECTIONS][4];
    for (int i = 0; i < problem->section_count; i++) {
        const fused_section *s = &problem->sections[i];
        int64_t places = s->rows * s->length;
        int64_t each =
            wf_min(wf_power_of_two(LIGHT_WORK / (s->cost + s->stores)), sizes->most_each);
        while (each > 1 && places < each * busy)
            each /= 2;
        int64_t first = groups;
        groups += wf_divide_up(places, each * sizes->items);
        rows[i][0] = i, rows[i][1] = (int)each, rows[i][2] = (int)first, rows[i][3] = (int)groups;
    }
    wf_variant variant;
    wf_variant_of(&variant, "cl/program/map.cl", WEFT_I32);
    wf_attach_code(&variant, problem->code);
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "MOST_EACH", sizes->most_each);
    wf_define_rows(&variant, "SECTIONS", problem->section_count, 4, &rows[0][0]);
    wf_launch launch;
    TRY(start(ctx, &variant, "fused_map", problem, &launch));
    return wf_run(&launch, groups, sizes->items);
}

WF_ACCEPTS_ALL(wf_cl_fused_reduce, fused)

/* The work-items that share a row. Neighbours should read neighbours, and the device be full. */
static int64_t count_members(const fused_sizes *sizes, int64_t busy, int64_t rows, int64_t length,
                             bool along)
{
    int64_t wanted = wf_max(wf_power_of_two(busy / rows), along ? SECTOR_ITEMS : 1);
    int64_t most = sizes->items / (along ? 1 : wf_min(wf_power_of_two(rows), SECTOR_ITEMS));
    return wf_min(wf_min(wanted, most), wf_power_of_two(length / FEWEST_TERMS));
}

weft_status wf_cl_fused_reduce_run(weft_context *ctx, const fused_problem *problem)
{
    const fused_sizes *sizes = WF_TUNED(ctx, fused_tiles);
    int64_t busy = (int64_t)sizes->items_per_unit * ctx->device.compute_units;
    int64_t rows = problem->sections[0].rows, length = problem->sections[0].length;
    int64_t members = count_members(sizes, busy, rows, length, problem->along);
    int64_t row_groups = wf_divide_up(rows * members, sizes->items);
    int64_t pieces =
        wf_max(wf_min(busy / (row_groups * sizes->items), length / members / WORTH_A_LAUNCH), 1);
    int64_t joiners = count_members(sizes, busy, rows, pieces, true);
    wf_variant variant;
    wf_variant_of(&variant, "cl/program/reduce.cl", WEFT_I32);
    wf_attach_code(&variant, problem->code);
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "ALONG", problem->along);
    wf_define(&variant, "MEMBERS", members);
    wf_define(&variant, "PIECES", pieces);
    wf_define(&variant, "JOINERS", joiners);
    wf_define(
        &variant, "AT_ONCE",
        wf_min(wf_power_of_two(LIGHT_WORK / (problem->sections[0].cost + 1)), sizes->most_each));
    weft_array partials = {0};
    if (pieces > 1)
        TRY(wf_scratch(ctx, WEFT_U8, WEFT_SHAPE(rows, pieces, problem->total_bytes), &partials));
    wf_launch launch;
    TRY(start(ctx, &variant, "fused_reduce", problem, &launch));
    wf_pass_buffer(&launch, &partials);
    TRY(wf_run(&launch, row_groups * pieces, sizes->items));
    if (pieces == 1)
        return WEFT_OK;
    TRY(start(ctx, &variant, "join_pieces", problem, &launch));
    wf_pass_buffer(&launch, &partials);
    return wf_run(&launch, wf_divide_up(rows * joiners, sizes->items), sizes->items);
}
