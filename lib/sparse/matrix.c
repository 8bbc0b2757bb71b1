/* Handles, and the forms of a matrix that are made when first needed. */
#include "lib/sparse/matrix.h"

#include <stdatomic.h>
#include <stdlib.h>

_Static_assert(sizeof(weft_sparse) == 64, "weft_sparse is part of the ABI");
_Static_assert(sizeof(weft_sparse_options) == 80, "weft_sparse_options is part of the ABI");

enum { OWNER, SERIAL }; /* the words of weft_sparse.opaque */

struct wf_matrix {
    weft_sparse handle;
    wf_sparse_layout layouts[2]; /* as it is, and transposed */
    weft_array widened[2];       /* their values in another dtype */
    weft_array blocks;
    bool symmetric; /* known to be */
};

weft_status wf_read_sparse_options(const weft_sparse_options *given, unsigned taken,
                                   weft_sparse_options *options)
{
    *options = given ? *given : (weft_sparse_options){0};
    TRY(WF_CHECK_ZERO(options, reserved));
    static const char *const names[] = {"dtype", "base", "transpose", "conjugate"};
    int32_t values[] = {options->dtype, options->base, options->transpose, options->conjugate};
    for (int i = 0; i < WF_COUNT(values); i++)
        if (values[i] != 0 && !(taken >> i & 1))
            return wf_refuse("options->%s is set, which this call does not take", names[i]);
    if (options->base != 0 && options->base != 1)
        return wf_refuse("options->base is %d: it must be 0 or 1", options->base);
    if (options->dtype < 0 || options->dtype > WEFT_C128)
        return wf_refuse("options->dtype is %s: a sparse matrix is f32, f64, c64 or c128",
                         weft_dtype_name(options->dtype));
    return WEFT_OK;
}

weft_status wf_choose_sparse_dtype(weft_context *ctx, weft_dtype of_values,
                                   const weft_sparse_options *options, weft_dtype *dtype)
{
    *dtype = options->dtype ? (weft_dtype)options->dtype : wf_float_dtype(of_values);
    if (wf_is_complex(of_values) && !wf_is_complex(*dtype))
        return wf_refuse("the values are complex, and options->dtype is %s",
                         weft_dtype_name(*dtype));
    return wf_check_result(ctx, *dtype, "out", &(weft_array){.dtype = (int32_t)*dtype});
}

static void destroy(weft_context *ctx, void *object)
{
    wf_matrix *matrix = object;
    for (int i = 0; i < 2; i++) {
        wf_sparse_release(ctx, &matrix->layouts[i]);
        wf_release(ctx, &matrix->widened[i]);
    }
    wf_release(ctx, &matrix->blocks);
    free(matrix);
}

weft_status wf_matrix_new(weft_context *ctx, const wf_csr *a, weft_sparse *out)
{
    static _Atomic uint64_t made;
    wf_matrix *matrix = calloc(1, sizeof *matrix);
    if (!matrix)
        return wf_no_host_memory();
    weft_sparse handle = {.dtype = (int32_t)a->dtype,
                          .rows = a->rows,
                          .columns = a->columns,
                          .entries = wf_csr_entries(a),
                          .opaque = {[OWNER] = ctx->id, [SERIAL] = ++made}};
    matrix->handle = handle;
    weft_status status = wf_sparse_encode(ctx, a, &matrix->layouts[0]);
    if (status != WEFT_OK) {
        destroy(ctx, matrix);
        return status;
    }
    TRY(wf_cache_store(ctx, &ctx->objects, destroy, handle.opaque, sizeof handle.opaque, matrix,
                       0));
    *out = handle;
    return WEFT_OK;
}

weft_status wf_matrix_find(weft_context *ctx, const char *name, const weft_sparse *handle,
                           wf_matrix **matrix)
{
    if (handle->opaque[OWNER] != ctx->id)
        return wf_refuse("%s %s", name,
                         handle->opaque[OWNER] ? "belongs to another context"
                                               : "is not a sparse matrix");
    *matrix = wf_cache_find(&ctx->objects, destroy, handle->opaque, sizeof handle->opaque);
    if (!*matrix)
        return wf_refuse("%s has been freed", name);
    if (memcmp(handle, &(*matrix)->handle, sizeof *handle) != 0)
        return wf_refuse("the fields of %s have been changed", name);
    return WEFT_OK;
}

static weft_status free_matrix(weft_context *ctx, const weft_sparse *a)
{
    wf_matrix *matrix = NULL;
    if (memcmp(a, &(weft_sparse){0}, sizeof *a) == 0)
        return WEFT_OK;
    TRY(wf_matrix_find(ctx, "a", a, &matrix));
    wf_cache_forget(ctx, &ctx->objects, destroy, a->opaque, sizeof a->opaque);
    return WEFT_OK;
}

weft_status weft_sparse_free(weft_context *ctx, weft_sparse a)
{
    return WF_CALL(ctx, free_matrix(ctx, &a));
}

weft_status wf_matrix_rows(weft_context *ctx, const wf_matrix *matrix, wf_csr *a)
{
    return wf_sparse_decode(ctx, &matrix->layouts[0], a);
}

static weft_status make_transpose(weft_context *ctx, wf_matrix *matrix)
{
    wf_csr a, transposed;
    TRY(wf_matrix_rows(ctx, matrix, &a));
    TRY(wf_csr_transpose(ctx, &a, &transposed));
    matrix->symmetric = wf_csr_equal(&a, &transposed);
    if (matrix->symmetric)
        return WEFT_OK;
    weft_status status = wf_sparse_encode(ctx, &transposed, &matrix->layouts[1]);
    if (status != WEFT_OK)
        wf_sparse_release(ctx, &matrix->layouts[1]);
    return status;
}

/* Replaces an array that the matrix keeps by a copy of `from`, or on failure by none. */
static weft_status keep(weft_context *ctx, const weft_array *from, weft_dtype dtype,
                        weft_array *kept)
{
    weft_array copy;
    wf_release(ctx, kept);
    *kept = (weft_array){0};
    TRY(wf_allocate(ctx, dtype, weft_shape_of(*from), &copy));
    weft_status status = weft_copy(ctx, *from, copy);
    if (status == WEFT_OK)
        *kept = copy;
    else
        wf_release(ctx, &copy);
    return status;
}

weft_status wf_matrix_layout(weft_context *ctx, wf_matrix *matrix, bool transposed,
                             weft_dtype dtype, wf_sparse_layout *layout)
{
    if (transposed && !matrix->symmetric && !wf_present(&matrix->layouts[1].values))
        TRY(WF_CALL(ctx, make_transpose(ctx, matrix)));
    int side = transposed && !matrix->symmetric;
    *layout = matrix->layouts[side];
    if (layout->values.dtype == (int32_t)dtype)
        return WEFT_OK;
    if (matrix->widened[side].dtype != (int32_t)dtype)
        TRY(keep(ctx, &layout->values, dtype, &matrix->widened[side]));
    layout->values = matrix->widened[side];
    return WEFT_OK;
}

static weft_status make_blocks(weft_context *ctx, wf_matrix *matrix, int64_t size)
{
    wf_csr a;
    weft_shape shape = WEFT_SHAPE(wf_divide_up(matrix->handle.rows, size), size, size);
    int64_t count = shape.dims[0] * size * size;
    TRY(wf_check_sparse_size(ctx, matrix->handle.dtype, shape.dims[0] * size, size, count));
    TRY(wf_matrix_rows(ctx, matrix, &a));
    void *blocks = NULL;
    TRY(wf_host_scratch(ctx, count * weft_dtype_size(a.dtype), &blocks));
    memset(blocks, 0, (size_t)(count * weft_dtype_size(a.dtype)));
    for (int64_t row = 0; row < a.rows; row++) {
        int64_t left = row - row % size;
        for (int64_t i = a.starts[row]; i < a.starts[row + 1]; i++)
            if (a.indices[i] >= left && a.indices[i] < left + size)
                wf_move_value(a.dtype, blocks, row * size + a.indices[i] - left, a.values, i);
    }
    weft_array on_host = weft_host(blocks, a.dtype, shape);
    return keep(ctx, &on_host, a.dtype, &matrix->blocks);
}

weft_status wf_matrix_blocks(weft_context *ctx, wf_matrix *matrix, int64_t size, weft_array *blocks)
{
    if (matrix->blocks.shape[1] != size)
        TRY(WF_CALL(ctx, make_blocks(ctx, matrix, size)));
    *blocks = matrix->blocks;
    return WEFT_OK;
}
