/* The operator and the preconditioner of a Krylov solve. */
#include <inttypes.h>
#include <weft/blas.h>
#include <weft/gemm.h>
#include <weft/linalg.h>

#include "lib/solvers/krylov.h"
#include "lib/sparse/matrix.h"

/* ---- Checks */

static weft_status read_matrix(wf_krylov *k, const weft_array *b, weft_array *entries)
{
    const weft_linear_operator *a = &k->a;
    weft_shape shape;
    if (a->sparse) {
        wf_matrix *matrix = NULL;
        TRY(wf_matrix_find(k->ctx, "a->sparse", a->sparse, &matrix));
        shape = WEFT_SHAPE(a->sparse->rows, a->sparse->columns);
        *entries = weft_host(NULL, a->sparse->dtype, WEFT_SHAPE(0));
    } else {
        TRY(wf_check_input(k->ctx, "a->dense", a->dense));
        shape = weft_shape_of(*a->dense);
        *entries = *a->dense;
    }
    if (shape.rank != 2 || shape.dims[0] != wf_size(b) || shape.dims[1] != wf_size(b))
        return wf_refuse("the matrix is %s and b is %s: the matrix must be square, with a row for "
                         "each element of b",
                         DIMS_TEXT(shape), SHAPE_TEXT(b));
    return WEFT_OK;
}

static weft_status check_preconditioner(const wf_krylov *k)
{
    int kind = k->options.preconditioner;
    bool has_matrix = k->a.sparse || k->a.dense;
    if (kind < WEFT_PRECONDITIONER_NONE || kind > WEFT_PRECONDITIONER_BLOCK_JACOBI)
        return wf_refuse("options->preconditioner is %d, which is no weft_preconditioner", kind);
    if (kind != WEFT_PRECONDITIONER_NONE && k->options.precondition)
        return wf_refuse("options->preconditioner and options->precondition are both set");
    if (kind == WEFT_PRECONDITIONER_JACOBI && !has_matrix && !k->a.diagonal)
        return wf_refuse(
            "WEFT_PRECONDITIONER_JACOBI needs a->diagonal, or a matrix beside a->apply");
    if (kind == WEFT_PRECONDITIONER_BLOCK_JACOBI && !has_matrix)
        return wf_refuse("WEFT_PRECONDITIONER_BLOCK_JACOBI needs a matrix beside a->apply");
    return WEFT_OK;
}

weft_status wf_read_operator(wf_krylov *k, const weft_array *b, const weft_array *x)
{
    const weft_linear_operator *a = &k->a;
    weft_array entries = {0};
    if (!wf_is_zero(a->reserved, sizeof a->reserved))
        return wf_refuse("a->reserved must be zero; zero the struct before filling it");
    if (a->sparse && a->dense)
        return wf_refuse("a->sparse and a->dense are both set");
    if (a->sparse || a->dense)
        TRY(read_matrix(k, b, &entries));
    else if (!a->apply)
        return wf_refuse("a needs one of sparse, dense and apply");
    if (a->diagonal) {
        weft_array diagonal = *a->diagonal;
        TRY(wf_check_input(k->ctx, "a->diagonal", &diagonal));
        TRY(wf_broadcast_like("a->diagonal", &diagonal, "b", b));
    }
    TRY(check_preconditioner(k));
    k->dtype = wf_float_dtype(WF_PROMOTE(&entries, a->diagonal, b, k->options.guess, x));
    return wf_check_result(k->ctx, k->dtype, "x", x);
}

/* ---- Making a preconditioner */

static weft_status sparse_blocks(wf_krylov *k, int64_t size, weft_array *blocks)
{
    wf_matrix *matrix = NULL;
    TRY(wf_matrix_find(k->ctx, "a->sparse", k->a.sparse, &matrix));
    return wf_matrix_blocks(k->ctx, matrix, size, blocks);
}

static weft_status make_jacobi(wf_krylov *k)
{
    weft_array diagonal;
    if (k->a.diagonal)
        diagonal = weft_broadcast(k->diagonal, k->shape);
    else if (k->a.dense)
        diagonal = weft_diagonal(k->dense, 0, 1);
    else
        TRY(sparse_blocks(k, 1, &diagonal));
    TRY(wf_new_vector(k, WF_INVERSE_DIAGONAL));
    weft_array inverse = k->queue.vectors[WF_INVERSE_DIAGONAL];
    TRY(weft_copy(k->ctx, diagonal, weft_reshape(inverse, weft_shape_of(diagonal))));
    TRY(wf_scale(k, inverse, k->exponents.a));
    wf_add_step(k, WF_STEP_INVERT, WF_INVERSE_DIAGONAL, 0, 0, WF_INVERSE_DIAGONAL);
    return wf_flush(k);
}

static weft_array square_of(weft_array a, int64_t first, int64_t end)
{
    return weft_slice(weft_slice(a, 0, first, end, 1), 1, first, end, 1);
}

static weft_status copy_dense_blocks(wf_krylov *k, const weft_array *blocks)
{
    int64_t n = k->queue.length;
    int64_t size = blocks->shape[1];
    weft_array whole = square_of(k->dense, 0, size);
    wf_insert_axis(&whole, 0, n / size, size * (whole.strides[0] + whole.strides[1]));
    weft_array last = weft_index(*blocks, 0, -1);
    TRY(weft_copy(k->ctx, weft_int(0), last));
    TRY(weft_copy(k->ctx, whole, weft_slice(*blocks, 0, 0, n / size, 1)));
    return weft_copy(k->ctx, square_of(k->dense, n - n % size, n), square_of(last, 0, n % size));
}

static weft_status make_block_jacobi(wf_krylov *k)
{
    weft_context *ctx = k->ctx;
    int64_t n = k->queue.length;
    int64_t size = wf_min(k->options.block_rows, n);
    int64_t count = wf_divide_up(n, size);
    weft_array *blocks = &k->inverse_blocks;
    TRY(wf_scratch(ctx, k->dtype, WEFT_SHAPE(count, size, size), blocks));
    if (k->a.dense) {
        TRY(copy_dense_blocks(k, blocks));
    } else {
        weft_array kept;
        TRY(sparse_blocks(k, size, &kept));
        TRY(weft_copy(ctx, kept, *blocks));
    }
    TRY(wf_scale(k, weft_reshape(*blocks, WEFT_SHAPE(-1)), k->exponents.a));
    weft_array padding = square_of(weft_index(*blocks, 0, -1), n - (count - 1) * size, size);
    TRY(weft_copy(ctx, weft_int(1), weft_diagonal(padding, 0, 1)));

    int32_t *pivots = NULL;
    TRY(wf_host_scratch(ctx, 4 * count, (void **)&pivots));
    weft_array info = weft_host(pivots, WEFT_I32, WEFT_SHAPE(count));
    TRY(weft_inverse(ctx, *blocks, *blocks, &(weft_solve_options){.info = &info}));
    for (int64_t i = 0; i < count; i++)
        if (pivots[i] != 0)
            return wf_fail(WEFT_ERROR_SINGULAR,
                           "WEFT_PRECONDITIONER_BLOCK_JACOBI: the block of rows %" PRId64
                           " to %" PRId64 " (from 0) is singular",
                           i * size, wf_min((i + 1) * size, n) - 1);
    return WEFT_OK;
}

weft_status wf_open_operator(wf_krylov *k, const weft_array *x)
{
    if (k->a.dense) {
        k->dense = *k->a.dense;
        TRY(wf_stage_input(k->ctx, &k->dense, k->dtype, x, WF_TAKES_CONJUGATE));
    }
    if (!k->a.diagonal)
        return WEFT_OK;
    k->diagonal = *k->a.diagonal;
    return wf_stage_input(k->ctx, &k->diagonal, k->dtype, x,
                          WF_TAKES_CONJUGATE | WF_TAKES_CONSTANT);
}

weft_status wf_make_preconditioner(wf_krylov *k)
{
    if (k->options.preconditioner == WEFT_PRECONDITIONER_JACOBI)
        return make_jacobi(k);
    if (k->options.preconditioner == WEFT_PRECONDITIONER_BLOCK_JACOBI && k->queue.length > 0)
        return make_block_jacobi(k);
    return WEFT_OK;
}

/* ---- Applying them */

static weft_status call_back(wf_krylov *k, weft_apply *apply, void *user, int in, int out)
{
    weft_array source = weft_reshape(k->queue.vectors[in], k->shape);
    source.opaque[WF_KIND] |= WF_READ_ONLY;
    return apply(k->ctx, user, source, weft_reshape(k->queue.vectors[out], k->shape));
}

static weft_status multiply(wf_krylov *k, int in, int out)
{
    const weft_array *vectors = k->queue.vectors;
    TRY(wf_flush(k));
    if (k->a.apply)
        return call_back(k, k->a.apply, k->a.user, in, out);
    if (k->a.dense)
        return weft_gemv(k->ctx, weft_int(1), k->dense, vectors[in], weft_int(0), vectors[out],
                         NULL);
    return weft_sparse_multiply(k->ctx, weft_int(1), *k->a.sparse, vectors[in], weft_int(0),
                                vectors[out], NULL);
}

static weft_status watch_once(wf_krylov *k, bool *watches, int vector)
{
    bool due = *watches;
    *watches = false;
    return due ? wf_watch_length(k, vector) : WEFT_OK;
}

weft_status wf_apply_operator(wf_krylov *k, int in, int out)
{
    TRY(wf_apply_scaled(k, multiply, k->exponents.a, in, out));
    return watch_once(k, &k->watches_a, out);
}

weft_status wf_find_residual(wf_krylov *k, double *length)
{
    TRY(wf_apply_operator(k, WF_X, WF_RESIDUAL));
    wf_add_step(k, WF_STEP_SCALE, WF_RESIDUAL, 0, WF_MINUS_ONE, WF_RESIDUAL);
    wf_add_step(k, WF_STEP_ADD, WF_RESIDUAL, WF_RESIDUAL, WF_B_FACTOR, WF_B);
    return wf_norm_across(k, &k->queue.vectors[WF_RESIDUAL], length);
}

bool wf_has_preconditioner(const wf_krylov *k)
{
    return k->options.preconditioner != WEFT_PRECONDITIONER_NONE || k->options.precondition;
}

weft_status wf_new_preconditioned(wf_krylov *k, int in, int out)
{
    k->queue.vectors[out] = k->queue.vectors[in];
    return wf_has_preconditioner(k) ? wf_new_vector(k, out) : WEFT_OK;
}

/* With `count` blocks from number `first` on, of which `size` rows are in use. */
static weft_status multiply_blocks(wf_krylov *k, int64_t first, int64_t count, int64_t size, int in,
                                   int out)
{
    weft_array blocks = weft_slice(k->inverse_blocks, 0, first, first + count, 1);
    int64_t top = first * blocks.shape[1];
    blocks.shape[1] = blocks.shape[2] = size;
    weft_array parts[] = {k->queue.vectors[in], k->queue.vectors[out]};
    for (int i = 0; i < 2; i++)
        parts[i] = weft_reshape(weft_slice(parts[i], 0, top, top + count * size, 1),
                                WEFT_SHAPE(count, size, 1));
    return weft_gemm(k->ctx, weft_int(1), blocks, parts[0], weft_int(0), parts[1], NULL);
}

static weft_status precondition(wf_krylov *k, int in, int out)
{
    if (k->options.preconditioner == WEFT_PRECONDITIONER_JACOBI)
        wf_add_step(k, WF_STEP_TIMES, out, WF_INVERSE_DIAGONAL, 0, in);
    if (!k->options.precondition && !wf_present(&k->inverse_blocks))
        return WEFT_OK;
    TRY(wf_flush(k));
    if (k->options.precondition)
        return call_back(k, k->options.precondition, k->options.user, in, out);
    int64_t n = k->queue.length;
    int64_t size = k->inverse_blocks.shape[1];
    TRY(multiply_blocks(k, 0, n / size, size, in, out));
    return n % size ? multiply_blocks(k, n / size, 1, n % size, in, out) : WEFT_OK;
}

weft_status wf_precondition(wf_krylov *k, int in, int out)
{
    if (!wf_has_preconditioner(k))
        return WEFT_OK;
    TRY(wf_apply_scaled(k, precondition, k->exponents.preconditioner, in, out));
    return watch_once(k, &k->watches_preconditioner, out);
}
