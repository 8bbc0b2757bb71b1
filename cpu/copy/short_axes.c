/* Copies whose fastest axes are too short for loops of their own. Several axes make up each side of
 * a tile, whose elements are found through tables of offsets. */
#include "cpu/move/element.h"

enum { SHORT = 8, TILE = 64, LEAST_SIZE = 4 * TILE * TILE };

typedef struct {
    int64_t count, src[TILE], dst[TILE];
} offsets;

/* Of up to TILE elements from `first` on, of the side that starts at an axis. */
static void locate(const copy_problem *p, int axis, wf_side side, int64_t first, offsets *o)
{
    int last = axis + side.rank - 1;
    o->count = wf_min(TILE, side.size - first);
    for (int64_t i = 0, left = 0; i < o->count; i++, left--) {
        if (left > 0) {
            o->src[i] = o->src[i - 1] + p->src.strides[last];
            o->dst[i] = o->dst[i - 1] + p->dst.strides[last];
            continue;
        }
        o->src[i] = wf_offset_at(&p->src, axis, last + 1, first + i);
        o->dst[i] = wf_offset_at(&p->dst, axis, last + 1, first + i);
        left = side.rank > 0 ? p->dst.shape[last] - (first + i) % p->dst.shape[last] : 1;
    }
}

WF_INLINE void copy_tile(char *dst, const char *src, const offsets *restrict outer,
                         const offsets *restrict inner, int bytes)
{
    for (int64_t i = 0; i < outer->count; i++) {
        char *to = dst + outer->dst[i] * bytes;
        const char *from = src + outer->src[i] * bytes;
#pragma GCC unroll 4
        for (int64_t j = 0; j < inner->count; j++)
            move_element(to, inner->dst[j], from, inner->src[j], bytes);
    }
}

bool wf_cpu_copy_short_axes_accepts(weft_context *ctx, const copy_problem *problem)
{
    (void)ctx;
    const weft_array *src = &problem->src, *dst = &problem->dst;
    int last = dst->rank - 1, fastest = wf_fastest_axis(src);
    int64_t other = fastest == last ? SHORT : src->shape[fastest];
    return last > 0 && src->dtype == dst->dtype && !wf_is_conjugated(src) &&
           dst->shape[last] * other < TILE && wf_size(dst) >= LEAST_SIZE;
}

weft_status wf_cpu_copy_short_axes_run(weft_context *ctx, const copy_problem *problem)
{
    copy_problem p = *problem;
    wf_side rows, columns;
    wf_split_axes(&p, TILE, &rows, &columns);
    int first_column = p.dst.rank - columns.rank, first_row = first_column - rows.rank;
    int64_t across = wf_divide_up(columns.size, TILE), down = wf_divide_up(rows.size, TILE);
    int64_t tiles = wf_size(&p.dst) / (rows.size * columns.size) * down * across;
    int64_t bytes = weft_dtype_size(p.dst.dtype);
    int threads = wf_threads(ctx, 4 * wf_size(&p.dst));
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t tile = 0; tile < tiles; tile++) {
        offsets of_rows, of_columns;
        int64_t plane = tile / across / down;
        locate(&p, first_row, rows, tile / across % down * TILE, &of_rows);
        locate(&p, first_column, columns, tile % across * TILE, &of_columns);
        char *dst = bytes_of(&p.dst) + wf_offset_at(&p.dst, 0, first_row, plane) * bytes;
        const char *src = bytes_of(&p.src) + wf_offset_at(&p.src, 0, first_row, plane) * bytes;
        bool down_first = of_columns.count < SHORT;
        WITH_CONSTANT_SIZE(bytes, copy_tile, dst, src, down_first ? &of_columns : &of_rows,
                           down_first ? &of_rows : &of_columns);
    }
    return WEFT_OK;
}
