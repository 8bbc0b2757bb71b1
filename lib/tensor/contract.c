/* Running the steps of a contraction. Each is one product: an index of both inputs is a batch if
 * the result has it and is summed if not, and the others are rows and columns. */
#include "lib/linalg/gemm.h"
#include "lib/tensor/network.h"

typedef struct {
    int64_t starts[MOST_INDICES], lengths[MOST_INDICES];
    index_set axes;  /* the indices whose length is not 1 */
    index_set moved; /* those that do not start at 0 */
} slice;

static void append_axes(weft_array *view, const tensor *of, const int64_t *sizes, index_set indices)
{
    EACH_INDEX (index, indices) {
        view->shape[view->rank] = sizes[index];
        view->strides[view->rank++] = of->strides[index];
    }
}

weft_array wf_tensor_view(const tensor *of, const int64_t *sizes, index_set indices)
{
    weft_array view = of->array;
    view.rank = 0;
    append_axes(&view, of, sizes, indices);
    return view;
}

/* An intermediate holds only the present slice. */
static weft_array view_of(const network *net, const tensor *of, const slice *part,
                          const index_set groups[3])
{
    weft_array view = wf_tensor_view(of, part->lengths, groups[0]);
    append_axes(&view, of, part->lengths, groups[1]);
    append_axes(&view, of, part->lengths, groups[2]);
    if (of < net->tensors + net->operand_count || of == net->tensors + net->count - 1) {
        EACH_INDEX (index, part->moved & of->indices)
            wf_shift(&view, part->starts[index] * of->strides[index]);
    }
    return view;
}

static weft_status run_step(weft_context *ctx, const network *net, const tensor *step,
                            const slice *part, gemm_problem *product)
{
    static const tensor ones;
    const tensor *a = &net->tensors[step->left];
    const tensor *b = step->right == NO_TENSOR ? &ones : &net->tensors[step->right];
    index_set kept = step->indices & part->axes;
    index_set batch = kept & a->indices & b->indices, depth = a->indices & part->axes & ~kept;
    index_set rows = kept & ~b->indices, columns = kept & ~a->indices;
    product->a = view_of(net, a, part, (index_set[]){batch, rows, depth});
    product->b = view_of(net, b, part, (index_set[]){batch, depth, columns});
    product->c = view_of(net, step, part, (index_set[]){batch, rows, columns});
    product->batch_rank = __builtin_popcountll(batch);
    product->row_rank = __builtin_popcountll(rows);
    product->column_rank = __builtin_popcountll(columns);
    product->depth_rank = __builtin_popcountll(depth);
    return wf_multiply(ctx, product);
}

static weft_status run_slice(weft_context *ctx, const network *net, const slice *part,
                             const gemm_problem *whole)
{
    for (int step = net->operand_count; step < net->count; step++) {
        gemm_problem product = *whole;
        product.alpha = net->tensors[step].alpha;
        if (step < net->count - 1) {
            product.beta = weft_int(0);
        } else if (part->moved & ~net->output) { /* a further part of the same sums */
            product.beta = weft_int(1);
            wf_cast_constant(&product.beta, (weft_dtype)product.c.dtype); /* as alpha is */
        }
        TRY(run_step(ctx, net, &net->tensors[step], part, &product));
    }
    return WEFT_OK;
}

/* Counts through the slices as an odometer does. False after the last. */
static bool advance(const network *net, const int64_t *lengths, slice *part)
{
    for (int index = 0; index < net->index_count; index++) {
        part->starts[index] += lengths[index];
        if (part->starts[index] < net->sizes[index])
            return true;
        part->starts[index] = 0;
    }
    return false;
}

weft_status wf_contract(weft_context *ctx, network *net, const int64_t *lengths,
                        const gemm_problem *product)
{
    slice part = {0};
    do {
        part.axes = part.moved = 0;
        for (int index = 0; index < net->index_count; index++) {
            part.lengths[index] = wf_min(lengths[index], net->sizes[index] - part.starts[index]);
            part.axes |= part.lengths[index] != 1 ? wf_only((index_set)index) : 0;
            part.moved |= part.starts[index] != 0 ? wf_only((index_set)index) : 0;
        }
        TRY(run_slice(ctx, net, &part, product));
    } while (advance(net, lengths, &part));
    return WEFT_OK;
}
