/* Copies on the host. The work is cut into blocks of two axes: dst's fastest, and src's fastest
 * where that is another one, so that both sides use whole cache lines. */
#include <string.h>

#include "cpu/vectorize.h"
#include "lib/backend.h"

enum { TRANSPOSE_TILE = 32, RUN = 1 << 14, LINE_BYTES = 64 };

#define TEMPLATE "cpu/copy/turn.inc"
#define DTYPES REAL_DTYPES
#include "lib/each_dtype.h"

/* Copies `rows` by `columns` elements along the last two axes, from the given offsets. */
static void copy_block(const copy_problem *p, int64_t src_at, int64_t dst_at, int64_t rows,
                       int64_t columns)
{
    int last = p->dst.rank - 1;
    int64_t src_bytes = weft_dtype_size(p->src.dtype);
    int64_t dst_bytes = weft_dtype_size(p->dst.dtype);
    bool conjugate = wf_is_conjugated(&p->src);
    const char *src = wf_data(&p->src);
    char *dst = wf_data(&p->dst);
    int64_t row = 0;
    if (p->src.dtype == p->dst.dtype && !conjugate && (dst_bytes == 4 || dst_bytes == 8) &&
        p->src.strides[last - 1] == 1 && p->dst.strides[last] == 1)
        row = (dst_bytes == 4 ? turn_f32 : turn_f64)(
            dst + dst_at * dst_bytes, p->dst.strides[last - 1], src + src_at * src_bytes,
            p->src.strides[last], rows, columns);
    for (; row < rows; row++) {
        const char *from = src + (src_at + row * p->src.strides[last - 1]) * src_bytes;
        char *to = dst + (dst_at + row * p->dst.strides[last - 1]) * dst_bytes;
        wf_convert(from, p->src.dtype, p->src.strides[last], conjugate, to, p->dst.dtype,
                   p->dst.strides[last], columns);
    }
}

WF_ACCEPTS_ALL(wf_cpu_copy, copy)

weft_status wf_cpu_copy_run(weft_context *ctx, const copy_problem *problem)
{
    copy_problem p = *problem;
    if (p.dst.rank == 1) {
        wf_insert_axis(&p.src, 0, 1, 0);
        wf_insert_axis(&p.dst, 0, 1, 0);
    }
    int last = p.dst.rank - 1;
    int fastest = wf_fastest_axis(&p.src);
    bool transposes = fastest != last;
    if (transposes) {
        wf_move_axis(&p.src, fastest, last - 1);
        wf_move_axis(&p.dst, fastest, last - 1);
    }
    int64_t rows = p.dst.shape[last - 1];
    int64_t columns = p.dst.shape[last];
    int64_t block_columns = wf_min(columns, transposes ? TRANSPOSE_TILE : RUN);
    int64_t block_rows = transposes ? 4 * TRANSPOSE_TILE : RUN / block_columns;
    int64_t across = wf_divide_up(columns, block_columns);
    int64_t down = wf_divide_up(rows, block_rows);
    int64_t blocks = wf_size(&p.dst) / (rows * columns) * down * across;

    int threads = wf_threads(ctx, wf_size(&p.dst) * weft_dtype_size(p.dst.dtype));
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t block = 0; block < blocks; block++) {
        int64_t column = block % across * block_columns;
        int64_t row = block / across % down * block_rows;
        int64_t plane = block / across / down;
        copy_block(&p,
                   wf_offset_at(&p.src, 0, last - 1, plane) + row * p.src.strides[last - 1] +
                       column * p.src.strides[last],
                   wf_offset_at(&p.dst, 0, last - 1, plane) + row * p.dst.strides[last - 1] +
                       column * p.dst.strides[last],
                   wf_min(block_rows, rows - row), wf_min(block_columns, columns - column));
    }
    return WEFT_OK;
}
