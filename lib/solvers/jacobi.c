/* Jacobi's preconditioner, by points and by blocks. */
#include <inttypes.h>
#include <weft/gemm.h>
#include <weft/linalg.h>

#include "lib/solvers/operator.h"

/* Diagonal blocks of the sparse matrix, into a packed array of any dtype. */
static weft_status copy_sparse_blocks(weft_context *ctx, const wf_csr *a, int64_t size,
                                      weft_array blocks)
{
    weft_array rows = weft_slice(weft_reshape(blocks, WEFT_SHAPE(-1)), 0, 0, a->rows * size, 1);
    TRY(wf_stage_output(ctx, &rows, a->values.dtype, WF_NEEDS_PACKED));
    return wf_csr_blocks(ctx, a, a->rows, size, rows);
}

/* ---- Points */

static weft_status apply_points(weft_context *ctx, const wf_operator *self, weft_array in,
                                weft_array out)
{
    return WF_PASS(ctx, multiply_elements, self->dtype, in.shape[0], {self->diagonal, in, out});
}

weft_status wf_make_jacobi(weft_context *ctx, const wf_source *source, int exponent,
                           wf_operator **out)
{
    wf_operator model = {.apply = apply_points, .dtype = source->dtype};
    TRY(wf_new_operator(&model, sizeof model, out));
    TRY(wf_allocate(ctx, source->dtype, WEFT_SHAPE(source->order), &(*out)->diagonal));
    weft_array inverse = (*out)->diagonal;
    if (wf_present(&source->diagonal))
        TRY(weft_copy(ctx, source->diagonal, weft_reshape(inverse, source->shape)));
    else if (source->sparse)
        TRY(WF_CALL(ctx, copy_sparse_blocks(ctx, &source->sparse->csr, 1, inverse)));
    else
        TRY(weft_copy(ctx, weft_diagonal(source->dense, 0, 1), inverse));
    TRY(wf_scale_by_power(ctx, inverse, exponent));
    return WF_PASS(ctx, invert_elements, source->dtype, source->order, {inverse});
}

/* ---- Blocks */

typedef struct {
    wf_operator base;
    weft_array inverses; /* an identity fills the last one */
} block_jacobi;

static weft_array square_of(weft_array a, int64_t first, int64_t end)
{
    return weft_slice(weft_slice(a, 0, first, end, 1), 1, first, end, 1);
}

static weft_status copy_dense_blocks(weft_context *ctx, weft_array dense, weft_array blocks)
{
    int64_t n = dense.shape[0], size = blocks.shape[1];
    weft_array whole = square_of(dense, 0, size);
    wf_insert_axis(&whole, 0, n / size, size * (whole.strides[0] + whole.strides[1]));
    TRY(weft_copy(ctx, whole, weft_slice(blocks, 0, 0, n / size, 1)));
    return weft_copy(ctx, square_of(dense, n - n % size, n),
                     square_of(weft_index(blocks, 0, -1), 0, n % size));
}

/* With `count` blocks from number `first` on, of which `size` rows are in use. */
static weft_status multiply_blocks(weft_context *ctx, weft_array blocks, int64_t first,
                                   int64_t count, int64_t size, weft_array in, weft_array out)
{
    blocks = weft_slice(blocks, 0, first, first + count, 1);
    int64_t top = first * blocks.shape[1];
    blocks.shape[1] = blocks.shape[2] = size;
    weft_array parts[] = {in, out};
    for (int i = 0; i < 2; i++)
        parts[i] = weft_reshape(weft_slice(parts[i], 0, top, top + count * size, 1),
                                WEFT_SHAPE(count, size, 1));
    return weft_gemm(ctx, weft_int(1), blocks, parts[0], weft_int(0), parts[1], NULL);
}

static weft_status apply_blocks(weft_context *ctx, const wf_operator *self, weft_array in,
                                weft_array out)
{
    weft_array blocks = ((const block_jacobi *)self)->inverses;
    int64_t n = in.shape[0], size = blocks.shape[1];
    TRY(multiply_blocks(ctx, blocks, 0, n / size, size, in, out));
    return n % size ? multiply_blocks(ctx, blocks, n / size, 1, n % size, in, out) : WEFT_OK;
}

static void release_blocks(weft_context *ctx, wf_operator *self)
{
    wf_release(ctx, &((block_jacobi *)self)->inverses);
}

weft_status wf_make_block_jacobi(weft_context *ctx, const wf_source *source, int exponent,
                                 int64_t block_rows, wf_operator **out)
{
    int64_t n = source->order, size = wf_min(block_rows, n), count = wf_divide_up(n, size);
    block_jacobi model = {
        .base = {.apply = apply_blocks, .release = release_blocks, .dtype = source->dtype}};
    TRY(wf_new_operator(&model, sizeof model, out));
    weft_array *blocks = &((block_jacobi *)*out)->inverses;
    TRY(wf_allocate(ctx, source->dtype, WEFT_SHAPE(count, size, size), blocks));
    weft_array last = weft_index(*blocks, 0, -1);
    TRY(weft_copy(ctx, weft_int(0), last));
    if (source->sparse)
        TRY(WF_CALL(ctx, copy_sparse_blocks(ctx, &source->sparse->csr, size, *blocks)));
    else
        TRY(copy_dense_blocks(ctx, source->dense, *blocks));
    TRY(wf_scale_by_power(ctx, weft_reshape(*blocks, WEFT_SHAPE(-1)), exponent));
    weft_array padding = square_of(last, n - (count - 1) * size, size);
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
