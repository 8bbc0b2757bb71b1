#include "cl/copy/launch.h"

enum { PACK_BYTES = 16 };

typedef struct {
    const char *target;
    int items, bytes; /* that a work-item moves */
} strided_tiles;

static const strided_tiles copy_strided[] = {
    {"default", .items = 256, .bytes = 16},
};

WF_ACCEPTS_ALL(wf_cl_copy_strided, copy)

static weft_status launch_runs(weft_context *ctx, copy_problem p, int width)
{
    const strided_tiles *tiles = WF_TUNED(ctx, copy_strided);
    int last = p.dst.rank - 1;
    int64_t source_bytes = width * weft_dtype_size(p.src.dtype);
    int64_t bytes = width * weft_dtype_size(p.dst.dtype);
    int64_t each = wf_min(wf_divide_up(tiles->bytes, wf_max(source_bytes, bytes)), 4);
    p.src.shape[last] = p.dst.shape[last] /= width;
    p.src.strides[last] *= width;
    p.dst.strides[last] *= width;

    wf_variant variant;
    wf_copy_variant(&variant, "cl/copy/strided.cl", &p);
    wf_define(&variant, "ITEMS", tiles->items);
    wf_define(&variant, "EACH", each);
    wf_define(&variant, "WIDTH", width);
    wf_define(&variant, "SOURCE_RUN_BYTES", source_bytes);
    wf_define(&variant, "RUN_BYTES", bytes);
    wf_define(&variant, "RANK", p.dst.rank);
    wf_define(&variant, "FILLS", wf_is_constant(&p.src));
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "copy_strided", &launch));
    wf_pass_array(&launch, &p.src);
    wf_pass_array(&launch, &p.dst);
    wf_pass_index_map(&launch, 2, (const weft_array *[]){&p.src, &p.dst}, 0, p.dst.rank);
    wf_pass_long(&launch, wf_size(&p.dst));
    wf_pass_bytes(&launch, wf_is_constant(&p.src) ? wf_data(&p.src) : &(wf_value){.c128 = {0}},
                  (size_t)weft_dtype_size(p.src.dtype));
    return wf_run(&launch, wf_divide_up(wf_size(&p.dst), tiles->items * each), tiles->items);
}

static copy_problem columns(const copy_problem *p, int64_t start, int64_t stop)
{
    return (copy_problem){weft_slice(p->src, -1, start, stop, 1),
                          weft_slice(p->dst, -1, start, stop, 1)};
}

weft_status wf_cl_copy_strided_run(weft_context *ctx, const copy_problem *problem)
{
    enum { WORTH_TWO_LAUNCHES = 1 << 20 };
    const copy_problem *p = problem;
    int last = p->dst.rank - 1;
    int64_t length = p->dst.shape[last];
    int width =
        PACK_BYTES / (int)wf_max(weft_dtype_size(p->src.dtype), weft_dtype_size(p->dst.dtype));
    bool aligned =
        wf_packs_align(&p->dst, last) && (wf_is_constant(&p->src) || wf_packs_align(&p->src, last));
    if (aligned && length % width == 0)
        return launch_runs(ctx, *p, width);
    if (!aligned || length < width || wf_size(&p->dst) < WORTH_TWO_LAUNCHES)
        return launch_runs(ctx, *p, 1);
    int64_t whole = length - length % width;
    TRY(launch_runs(ctx, columns(p, 0, whole), width));
    return launch_runs(ctx, columns(p, whole, length), 1);
}
