#include "cl/scan/passes.h"

typedef struct {
    const char *target;
    int items, depth;   /* loads that a work-item has in flight */
    int items_per_unit; /* that keep a compute unit busy */
} column_tiles;

static const column_tiles scan_columns[] = {
    {"pocl", .items = 64, .depth = 4, .items_per_unit = 64},
    {"default", .items = 128, .depth = 16, .items_per_unit = 512},
};

/* Chunks of at most this length also bound the rounding error. */
enum { FEWEST_COLUMNS = 8, SHORTEST_CHUNK = 64, LONGEST_CHUNK = 4096 };
enum { WORTH_A_VARIANT = 1 << 15 }; /* columns */

bool wf_cl_scan_columns_accepts(weft_context *ctx, const scan_problem *problem)
{
    (void)ctx;
    const weft_array *out = &problem->out;
    int last = out->rank - 1;
    bool across = last > 0 && wf_fastest_axis(out) != last;
    return across && wf_size(out) / out->shape[last] >= FEWEST_COLUMNS;
}

/* Past its end a column loads its last element again, which many short ones cannot afford. */
static int64_t depth_for(const column_tiles *tiles, int64_t length, int64_t columns)
{
    return columns < WORTH_A_VARIANT ? tiles->depth : wf_min(tiles->depth, wf_power_of_two(length));
}

weft_status wf_cl_scan_columns_run(weft_context *ctx, const scan_problem *problem)
{
    const column_tiles *tiles = WF_TUNED(ctx, scan_columns);
    const weft_array *arrays[] = {&problem->in, &problem->out, &problem->heads};
    bool has_heads = wf_present(&problem->heads);
    int last = problem->out.rank - 1;
    int64_t length = problem->out.shape[last];
    int64_t columns = wf_size(&problem->out) / length;
    int64_t wanted = (int64_t)tiles->items_per_unit * ctx->device.compute_units;
    int64_t chunk = 2 * columns >= wanted ? length : length * columns / (4 * wanted);
    chunk = wf_min(wf_max(chunk, SHORTEST_CHUNK), LONGEST_CHUNK);
    int64_t chunks = wf_divide_up(length, chunk);

    wf_variant variant;
    wf_variant_of(&variant, "cl/scan/columns.cl", problem->out.dtype);
    wf_define(&variant, "OP", problem->op);
    wf_define(&variant, "ITEMS", tiles->items);
    wf_define(&variant, "DEPTH", depth_for(tiles, length, columns));
    wf_define(&variant, "RANK", last);
    wf_define(&variant, "HAS_HEADS", has_heads);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "scan_columns", &launch));
    for (int i = 0; i < 3; i++)
        wf_pass_array(&launch, arrays[i]);
    wf_pass_index_map(&launch, 3, arrays, 0, last);
    for (int i = 0; i < 3; i++)
        wf_pass_long(&launch, arrays[i]->strides[last]);
    wf_pass_long(&launch, columns);
    wf_pass_long(&launch, length);
    wf_pass_int(&launch, (int32_t)chunk);
    wf_pass_int(&launch, problem->exclusive);
    return wf_scan_in_passes(&launch, problem, has_heads, chunks, columns,
                             wf_divide_up(chunks * columns, tiles->items), tiles->items);
}
