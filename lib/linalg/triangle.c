/* Products and solves with a triangular, symmetric or banded matrix, most of whose work is gemm's.
 */
#include "lib/linalg/gemm.h"
#include "lib/linalg/stack.h"

enum { DIAGONAL_BLOCK = 32 };

static void reverse_axis(weft_array *a, int axis)
{
    wf_shift(a, (a->shape[axis] - 1) * a->strides[axis]);
    a->strides[axis] *= -1;
}

weft_status wf_solve_triangle(weft_context *ctx, weft_array a, wf_band band, weft_array b)
{
    int64_t n = wf_rows_of(&b);
    if (wf_size(&b) == 0)
        return WEFT_OK;
    bool upper = band.above > 0;
    trsm_problem whole = {a, b, {wf_min(band.below + band.above, n - 1), .unit = band.unit}};
    if (upper) { /* read backwards, it is lower */
        reverse_axis(&whole.a, 1);
        reverse_axis(&whole.a, 2);
        reverse_axis(&whole.b, 1);
    }
    if (whole.band.below < n - 1 || n == 1 || wf_accepts_trsm(ctx, &whole))
        return wf_dispatch_trsm(ctx, &whole);

    const int64_t edges[] = {0, wf_half(n), n};
    const int64_t *first = edges + upper;
    const int64_t *second = edges + !upper;
    weft_array solved = wf_some_rows(&b, first[0], first[1]);
    weft_array rest = wf_some_rows(&b, second[0], second[1]);
    TRY(wf_solve_triangle(ctx, wf_block_of(&a, first[0], first[1], first[0], first[1]), band,
                          solved));
    TRY(wf_subtract(ctx, wf_block_of(&a, second[0], second[1], first[0], first[1]), solved, rest));
    return wf_solve_triangle(ctx, wf_block_of(&a, second[0], second[1], second[0], second[1]), band,
                             rest);
}

/* Adds the products of `count` blocks of `rows` by `size` that lie just under the diagonal, from
 * column `left` on and 2 * size apart, and of their images above it. */
static weft_status add_blocks(weft_context *ctx, const banded_problem *p, int64_t left,
                              int64_t size, int64_t rows, int64_t count)
{
    const int64_t edges[] = {left, left + size, left + size + rows};
    for (int upper = 0; upper < 2 && rows > 0 && count > 0; upper++) {
        if ((upper ? p->band.above : p->band.below) == 0)
            continue;
        const int64_t *to = edges + !upper;
        const int64_t *from = edges + upper;
        weft_array a = p->a;
        if (upper && p->band.mirror != WF_NO_MIRROR)
            a = p->band.mirror == WF_MIRROR ? weft_transpose(a) : wf_adjoint(&a);
        weft_array blocks = wf_repeated(wf_block_of(&a, to[0], to[1], from[0], from[1]), count,
                                        2 * size * (a.strides[1] + a.strides[2]));
        weft_array b =
            wf_repeated(wf_some_rows(&p->b, from[0], from[1]), count, 2 * size * p->b.strides[1]);
        weft_array c =
            wf_repeated(wf_some_rows(&p->c, to[0], to[1]), count, 2 * size * p->c.strides[1]);
        TRY(wf_update(ctx, p->alpha, blocks, b, weft_int(1), c, WF_WHOLE));
    }
    return WEFT_OK;
}

/* A triangle is its small diagonal blocks, and square blocks of doubling sizes beside them. Those
 * of one size are one batch, so there are only log n launches, and no zeros are multiplied. */
weft_status wf_multiply_band(weft_context *ctx, banded_problem *problem)
{
    int64_t n = wf_rows_of(&problem->c);
    if (wf_size(&problem->c) == 0)
        return WEFT_OK;
    if (wf_size(&problem->b) == 0)
        return WF_APPLY(ctx, WF_AXPBY, .y = problem->c, .p = weft_int(0), .q = problem->beta);
    bool triangle = wf_max(problem->band.below, problem->band.above) == WF_ALL_DIAGONALS;
    problem->block = triangle ? DIAGONAL_BLOCK : 0;
    TRY(wf_dispatch_banded(ctx, problem));
    for (int64_t size = DIAGONAL_BLOCK; triangle && size < n; size *= 2) {
        int64_t left_over = n % (2 * size);
        TRY(add_blocks(ctx, problem, 0, size, size, n / (2 * size)));
        TRY(add_blocks(ctx, problem, n - left_over, size, left_over - size, 1));
    }
    return WEFT_OK;
}
