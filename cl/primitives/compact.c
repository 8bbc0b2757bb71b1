/* The launcher of cl/primitives/compact.cl. */
#include "cl/kernel.h"

typedef struct {
    const char *target;
    int items;
    int batch; /* loads that a work-item has in flight; it divides 32 */
} compact_sizes;

static const compact_sizes compact_tiles[] = {
    {"pocl", .items = 64, .batch = 1},
    {"default", .items = 256, .batch = 16},
};

enum { WORD_BITS = 32, MOST_UNSCANNED = 1024 /* tiles, whose counts each group adds up itself */ };

static weft_status prepare(weft_context *ctx, const compact_problem *p, bool is_scanned,
                           const char *kernel, wf_launch *launch)
{
    const compact_sizes *sizes = WF_TUNED(ctx, compact_tiles);
    wf_variant variant;
    wf_variant_of(&variant, "cl/primitives/compact.cl", wf_bits_dtype(p->out.dtype));
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "BATCH", sizes->batch);
    wf_define(&variant, "KEEPS_REST", p->keeps_rest);
    wf_define(&variant, "IS_SCANNED", is_scanned);
    wf_define(&variant, "NUMBER_BYTES",
              wf_present(&p->indices) ? weft_dtype_size(p->indices.dtype) : 0);
    return wf_prepare(ctx, &variant, kernel, launch);
}

WF_ACCEPTS_ALL(wf_cl_compact, compact)

weft_status wf_cl_compact_run(weft_context *ctx, const compact_problem *problem)
{
    int items = ((const compact_sizes *)WF_TUNED(ctx, compact_tiles))->items;
    int64_t size = problem->in.shape[0];
    int64_t tiles = wf_divide_up(size, items * WORD_BITS);
    weft_array words, counts;
    TRY(wf_scratch(ctx, WEFT_U32, WEFT_SHAPE(tiles, items), &words));
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(tiles), &counts));
    bool is_scanned = tiles > MOST_UNSCANNED;
    wf_launch launch;
    TRY(prepare(ctx, problem, is_scanned, "pack_flags", &launch));
    wf_pass_array(&launch, &problem->flags);
    wf_pass_array(&launch, &words);
    wf_pass_array(&launch, &counts);
    wf_pass_long(&launch, size);
    TRY(wf_run(&launch, tiles, items));
    if (is_scanned)
        TRY(wf_dispatch_scan(ctx, &(scan_problem){.in = counts, .out = counts}));

    TRY(prepare(ctx, problem, is_scanned, "move_flagged", &launch));
    const weft_array *arrays[] = {&problem->in, &problem->out, &problem->indices,
                                  &words,       &counts,       &problem->count};
    for (int i = 0; i < WF_COUNT(arrays); i++)
        wf_pass_array(&launch, arrays[i]);
    wf_pass_long(&launch, size);
    wf_pass_long(&launch, problem->out.shape[0]);
    return wf_run(&launch, tiles, items);
}
