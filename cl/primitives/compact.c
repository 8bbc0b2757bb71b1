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

enum { WORD_BITS = 32 };

static weft_status prepare(weft_context *ctx, const compact_problem *p, const weft_array *out,
                           const char *kernel, wf_launch *launch)
{
    const compact_sizes *sizes = WF_TUNED(ctx, compact_tiles);
    wf_variant variant;
    wf_variant_of(&variant, "cl/primitives/compact.cl", wf_bits_dtype(out->dtype));
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "BATCH", sizes->batch);
    wf_define(&variant, "KEEPS_REST", p->keeps_rest);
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
    wf_launch launch;
    TRY(prepare(ctx, problem, &problem->out, "pack_flags", &launch));
    wf_pass_array(&launch, &problem->flags);
    wf_pass_array(&launch, &words);
    wf_pass_array(&launch, &counts);
    wf_pass_long(&launch, size);
    TRY(wf_run(&launch, tiles, items));
    if (tiles > 1)
        TRY(wf_dispatch_scan(ctx, &(scan_problem){.in = counts, .out = counts}));

    const weft_array *outputs[] = {&problem->out, &problem->indices};
    for (int i = 0; i < 2 && wf_present(outputs[i]); i++) {
        TRY(prepare(ctx, problem, outputs[i], "move_flagged", &launch));
        wf_pass_array(&launch, i == 0 ? &problem->in : NULL);
        wf_pass_array(&launch, outputs[i]);
        wf_pass_array(&launch, &words);
        wf_pass_array(&launch, &counts);
        wf_pass_array(&launch, &problem->count);
        wf_pass_long(&launch, size);
        wf_pass_long(&launch, outputs[i]->shape[0]);
        TRY(wf_run(&launch, tiles, items));
    }
    return WEFT_OK;
}
