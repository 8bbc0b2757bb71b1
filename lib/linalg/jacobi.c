/* The rows are cut into blocks. A round pairs each block with a neighbour, finds every pair's
 * rotation in one launch, and applies them with one batched product. The two blocks of a pair also
 * trade places, and the rounds start at block 0 and block 1 in turn: so all blocks meet in a sweep,
 * as in an odd-even sort, and a pair is always one slice. */
#include "lib/linalg/jacobi.h"

#include <math.h>

#include "lib/linalg/gemm.h"
#include "lib/scan/reduce.h"

enum { LARGEST_PAIR = 64, MOST_SWEEPS = 100 };

int64_t wf_jacobi_limit(weft_context *ctx, weft_dtype dtype)
{
    jacobi_problem p = {.a = {dtype, 4, {1, 1, LARGEST_PAIR, LARGEST_PAIR}, {0}, {0}}};
    while (p.a.shape[2] > 2 && !wf_accepts_jacobi(ctx, &p))
        p.a.shape[3] = p.a.shape[2] /= 2;
    return p.a.shape[2];
}

static weft_array as_batches(weft_array stack)
{
    wf_insert_axis(&stack, 1, 1, 0);
    return stack;
}

weft_status wf_diagonalise(weft_context *ctx, const weft_array *a, double scale,
                           const weft_array *values, const weft_array *z)
{
    jacobi_problem p = {as_batches(*a),      as_batches(*z),
                        as_batches(*values), .tolerance = wf_epsilon(a->dtype),
                        .floor = scale,      .sweeps = MOST_SWEEPS};
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SCALAR, &p.busy));
    return wf_dispatch_jacobi(ctx, &p);
}

weft_status wf_jacobi_begin(weft_context *ctx, const weft_array *like, int64_t n, bool accumulates,
                            wf_jacobi *j)
{
    int64_t block = wf_min(wf_jacobi_limit(ctx, like->dtype) / 2, wf_divide_up(n, 2));
    *j = (wf_jacobi){n, wf_max(wf_round_up(n, block), 2), block, .padding = n};
    for (int i = 0; i < 2; i++) {
        TRY(wf_scratch_stack(ctx, like, like->dtype, j->padded, n, &j->rows[i]));
        if (accumulates)
            TRY(wf_scratch_stack(ctx, like, like->dtype, j->padded, n, &j->z[i]));
    }
    TRY(weft_copy(ctx, weft_int(0), j->rows[0]));
    return accumulates ? weft_copy(ctx, weft_int(0), j->z[0]) : WEFT_OK;
}

/* The pairs of row blocks from block `first` on, as a second batch axis. */
static weft_array pairs_of(const wf_jacobi *j, const weft_array *a, int64_t first)
{
    weft_array pairs = wf_some_rows(a, first * j->block, (first + 2) * j->block);
    wf_insert_axis(&pairs, 1, (j->padded / j->block - first) / 2, 2 * j->block * a->strides[1]);
    return pairs;
}

/* Rotates the pairs, and copies the blocks that have no partner. */
static weft_status rotate(weft_context *ctx, const wf_jacobi *j, weft_array rotation, int64_t first,
                          wf_buffer_pair buffers)
{
    int64_t idle_blocks = first + (j->padded / j->block - first) % 2;
    int64_t gap = j->padded - j->block;
    weft_array from = buffers[0], to = buffers[1], idle[2];
    for (int i = 0; i < 2; i++) {
        idle[i] = wf_some_rows(&buffers[i], first ? 0 : gap, first ? j->block : j->padded);
        wf_insert_axis(&idle[i], 1, idle_blocks, gap * from.strides[1]);
    }
    buffers[0] = to;
    buffers[1] = from;
    TRY(wf_product(ctx, rotation, pairs_of(j, &from, first), pairs_of(j, &to, first)));
    return weft_copy(ctx, idle[0], idle[1]);
}

static weft_status play_round(weft_context *ctx, wf_jacobi *j, jacobi_problem p, int64_t first)
{
    weft_array pairs = pairs_of(j, &j->rows[0], first);
    p.a.shape[1] = p.rotation.shape[1] = pairs.shape[1];
    TRY(wf_product(ctx, pairs, wf_adjoint(&pairs), p.a));
    TRY(wf_dispatch_jacobi(ctx, &p));
    TRY(rotate(ctx, j, p.rotation, first, j->rows));
    return wf_present(&j->z[0]) ? rotate(ctx, j, p.rotation, first, j->z) : WEFT_OK;
}

static weft_status sweep(weft_context *ctx, wf_jacobi *j, jacobi_problem p)
{
    int64_t blocks = j->padded / j->block;
    if (blocks == 2)
        return play_round(ctx, j, p, 0);
    p.sweeps = 1;
    p.exchange = true;
    for (int64_t round = 0; round < blocks; round++) {
        p.crossing = round >= 2; /* the first two rounds have rotated within every block */
        TRY(play_round(ctx, j, p, round % 2));
    }
    j->padding = j->padding == j->n ? j->n - (j->padded - j->block) : j->n;
    return WEFT_OK;
}

/* Sets `busy` unless every pair of rows is orthogonal already. One product tells, where a sweep
 * that finds nothing to do takes hundreds of launches. */
static weft_status look_at_all_pairs(weft_context *ctx, const wf_jacobi *j, const jacobi_problem *p)
{
    weft_array gram;
    TRY(wf_scratch_stack(ctx, &j->rows[0], p->a.dtype, j->padded, j->padded, &gram));
    TRY(wf_product(ctx, j->rows[0], wf_adjoint(&j->rows[0]), gram));
    weft_array diagonal = wf_diagonal_of(&gram), lengths;
    TRY(wf_clone(ctx, &diagonal, &lengths));
    TRY(weft_copy(ctx, weft_int(0), diagonal));
    TRY(WF_APPLY(ctx, WF_LEANS, .x = gram, .y = gram, .p = lengths, .q = weft_transpose(lengths),
                 .r = weft_real(2 * p->tolerance), .s = weft_real(2 * p->floor)));
    return wf_reduce(ctx, WEFT_OP_ANY, gram, 7, p->busy);
}

weft_status wf_orthogonalise(weft_context *ctx, wf_jacobi *j)
{
    const weft_array *rows = &j->rows[0];
    double epsilon = wf_epsilon(rows->dtype);
    /* The tolerance is the rounding error of a dot product, and rows shorter than epsilon squared
     * count as zero. */
    jacobi_problem p = {.tolerance = epsilon * fmax(sqrt((double)j->n) / 2, 2),
                        .floor = pow(epsilon, 4),
                        .sweeps = MOST_SWEEPS,
                        .gram = true};
    int64_t pair = 2 * j->block;
    weft_shape shape = WEFT_SHAPE(rows->shape[0], j->padded / pair, pair, pair);
    TRY(wf_scratch(ctx, rows->dtype, shape, &p.a));
    TRY(wf_scratch(ctx, rows->dtype, shape, &p.rotation));
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SCALAR, &p.busy));
    for (int sweeps = 0; sweeps < MOST_SWEEPS; sweeps++) {
        int32_t rotated = 0, leans = 0;
        TRY(weft_copy(ctx, weft_int(0), p.busy));
        TRY(sweep(ctx, j, p));
        TRY(weft_copy(ctx, p.busy, weft_host(&rotated, WEFT_I32, WEFT_SCALAR)));
        if (rotated) {
            TRY(WF_CALL(ctx, look_at_all_pairs(ctx, j, &p)));
            TRY(weft_copy(ctx, p.busy, weft_host(&leans, WEFT_I32, WEFT_SCALAR)));
        }
        if (!leans)
            return WEFT_OK;
    }
    return wf_fail(WEFT_ERROR_NO_CONVERGENCE, "no convergence in %d sweeps", MOST_SWEEPS);
}
