/* The two rows that run cl/scan/tiles.cl: in one pass with look-back, and in several. */
#include "cl/scan/passes.h"

typedef struct {
    const char *target;
    int items, packs;
    int small_packs; /* for too little work to fill the device with full tiles */
    int ahead;       /* how many tiles ahead to prefetch */
    int patience;    /* looks at a tile's slot, where its group may have been stopped */
} tile_sizes;

static const tile_sizes scan_tiles[] = {
    {"sm_90", .items = 256, .packs = 11, .small_packs = 1, .ahead = 32},
    {"pocl", .items = 64, .packs = 7, .small_packs = 7},
    {"default", .items = 256, .packs = 5, .small_packs = 1, .patience = 1024},
};

enum { PACK_BYTES = 16, LONGEST_RUN = 64 };

typedef struct {
    wf_launch launch;
    int64_t tiles;
    int items;
    bool segmented;
} tiled_scan;

/* Rows that follow each other in every array need no index arithmetic. */
static void join_rows(scan_problem *p)
{
    weft_array *arrays[] = {&p->in, &p->out, &p->heads};
    int count = wf_present(&p->heads) ? 3 : 2;
    int last = p->out.rank - 1;
    for (int i = 0; i < count; i++)
        if (last == 0 ||
            arrays[i]->strides[last - 1] != arrays[i]->shape[last] * arrays[i]->strides[last])
            return;
    for (int i = 0; i < count; i++) {
        arrays[i]->shape[last] *= arrays[i]->shape[last - 1];
        wf_remove_axis(arrays[i], last - 1);
    }
}

static int64_t tile_length(const tile_sizes *sizes, int packs, weft_dtype dtype)
{
    return (int64_t)sizes->items * packs * PACK_BYTES / weft_dtype_size(dtype);
}

static int choose_packs(weft_context *ctx, const weft_array *out)
{
    const tile_sizes *sizes = WF_TUNED(ctx, scan_tiles);
    int most = (int)(LONGEST_RUN * weft_dtype_size(out->dtype) / PACK_BYTES - 1);
    int packs = (int)wf_min(sizes->packs, most);
    bool fills = wf_size(out) >= ctx->device.compute_units * tile_length(sizes, packs, out->dtype);
    return fills ? packs : (int)wf_min(sizes->small_packs, most);
}

static weft_status prepare(weft_context *ctx, scan_problem p, bool looks_back, tiled_scan *s)
{
    const tile_sizes *sizes = WF_TUNED(ctx, scan_tiles);
    int packs = choose_packs(ctx, &p.out);
    int64_t size = wf_size(&p.out);
    int64_t length = p.out.shape[p.out.rank - 1];
    join_rows(&p);
    int last = p.out.rank - 1;
    bool whole = last == 0 || p.out.shape[last] * weft_dtype_size(p.out.dtype) % PACK_BYTES == 0;
    s->items = sizes->items;
    s->tiles = wf_divide_up(size, tile_length(sizes, packs, p.out.dtype));
    s->segmented = length < size || wf_present(&p.heads);

    wf_variant variant;
    wf_variant_of(&variant, "cl/scan/tiles.cl", p.out.dtype);
    wf_define(&variant, "OP", p.op);
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "PACKS", packs);
    wf_define(&variant, "AHEAD", wf_abs(p.in.strides[last]) == 1 ? sizes->ahead : 0);
    wf_define(&variant, "RANK", p.out.rank);
    wf_define(&variant, "PACKED",
              whole && wf_packs_align(&p.in, last) && wf_packs_align(&p.out, last));
    wf_define(&variant, "HAS_ROWS", length < size);
    wf_define(&variant, "HAS_HEADS", wf_present(&p.heads));
    wf_define(&variant, "HEADS_PACKED",
              wf_present(&p.heads) && length == size && wf_packs_align(&p.heads, last));
    wf_define(&variant, "LOOKS_BACK", looks_back);
    wf_define(&variant, "GIVES_UP", looks_back && !wf_features_of(ctx)->groups_advance);
    wf_define(&variant, "PATIENCE", sizes->patience);
    TRY(wf_prepare(ctx, &variant, "scan_tiles", &s->launch));
    const weft_array *arrays[] = {&p.in, &p.out, &p.heads};
    for (int i = 0; i < 3; i++)
        wf_pass_array(&s->launch, arrays[i]);
    wf_pass_index_map(&s->launch, 3, arrays, 0, p.out.rank);
    wf_pass_long(&s->launch, length);
    wf_pass_long(&s->launch, size);
    wf_pass_int(&s->launch, p.exclusive);
    return WEFT_OK;
}

/* ---- Several passes */

WF_ACCEPTS_ALL(wf_cl_scan_multi_pass, scan)

weft_status wf_cl_scan_multi_pass_run(weft_context *ctx, const scan_problem *problem)
{
    tiled_scan s;
    TRY(prepare(ctx, *problem, false, &s));
    return wf_scan_in_passes(&s.launch, problem, s.segmented, s.tiles, 1, s.tiles, s.items);
}

/* ---- Look-back */

/* How far a tile looks back depends on timing, and with it the order of a float sum. One that
 * gives up waiting reads its predecessor's input, which a scan in place may have overwritten. */
bool wf_cl_scan_look_back_accepts(weft_context *ctx, const scan_problem *problem)
{
    bool rounds = !wf_is_integer(problem->out.dtype) && problem->op <= WEFT_OP_PRODUCT;
    bool ends = wf_features_of(ctx)->groups_advance || !wf_overlap(&problem->in, &problem->out);
    bool allowed = ends && !(rounds && ctx->settings.repeatable);
    int64_t tile = tile_length(WF_TUNED(ctx, scan_tiles), choose_packs(ctx, &problem->out),
                               problem->out.dtype);
    return allowed && wf_size(&problem->out) > tile;
}

weft_status wf_cl_scan_look_back_run(weft_context *ctx, const scan_problem *problem)
{
    tiled_scan s;
    TRY(prepare(ctx, *problem, true, &s));
    TRY(wf_pass_mailbox(&s.launch, s.tiles * wf_divide_up(weft_dtype_size(problem->out.dtype), 4)));
    return wf_run(&s.launch, s.tiles, s.items);
}
