/* Matrices from the caller's arrays, and back to them. */
#include <inttypes.h>

#include "lib/primitives/checks.h"
#include "lib/sparse/matrix.h"

static weft_status check_index_vector(const char *name, const weft_array *a)
{
    if (a->rank != 1 || !wf_is_integer(a->dtype))
        return wf_refuse("%s is %s of %s: it must be a vector of integers", name, SHAPE_TEXT(a),
                         weft_dtype_name(a->dtype));
    return WEFT_OK;
}

static weft_status check_length(const char *name, const weft_array *a, int64_t length,
                                const char *why)
{
    if (a->rank != 1 || a->shape[0] != length)
        return wf_refuse("%s is %s: it must be a vector of %" PRId64 ", %s", name, SHAPE_TEXT(a),
                         length, why);
    return WEFT_OK;
}

/* ---- In */

typedef struct {
    weft_shape shape;
    weft_array rows, columns, values; /* `rows` are CSR's starts, or those of triplets */
    const char *rows_name, *columns_name;
    weft_sparse_options options;
} request;

/* Checks all but the indices' values, and sets the dtype and shape of `a`. */
static weft_status read_request(weft_context *ctx, request *r, const weft_sparse *out,
                                const weft_sparse_options *options, wf_csr *a)
{
    TRY(wf_read_sparse_options(options, WF_TAKES_DTYPE | WF_TAKES_BASE, &r->options));
    if (!out)
        return wf_refuse("out is NULL");
    if (r->shape.rank != 2 || r->shape.dims[0] < 0 || r->shape.dims[1] < 0)
        return wf_refuse("shape must be WEFT_SHAPE(rows, columns), with neither negative");
    TRY(wf_check_input(ctx, r->rows_name, &r->rows));
    TRY(wf_check_input(ctx, r->columns_name, &r->columns));
    TRY(wf_check_input(ctx, "values", &r->values));
    TRY(check_index_vector(r->rows_name, &r->rows));
    TRY(check_index_vector(r->columns_name, &r->columns));
    TRY(wf_broadcast_like("values", &r->values, r->columns_name, &r->columns));
    *a = (wf_csr){.rows = r->shape.dims[0], .columns = r->shape.dims[1]};
    TRY(wf_choose_sparse_dtype(ctx, r->values.dtype, &r->options, &a->dtype));
    return wf_check_sparse_size(ctx, a->dtype, a->rows, a->columns, r->columns.shape[0]);
}

static weft_status narrow_indices(weft_context *ctx, const char *name, const weft_array *given,
                                  int base, int64_t limit, int32_t *indices)
{
    enum { PIECE = 1 << 22 };
    int64_t *wide = NULL;
    TRY(wf_host_scratch(ctx, 8 * wf_min(PIECE, given->shape[0]), (void **)&wide));
    for (int64_t first = 0; first < given->shape[0]; first += PIECE) {
        weft_array piece = weft_slice(*given, 0, first, first + PIECE, 1);
        TRY(weft_copy(ctx, piece, weft_host(wide, WEFT_I64, weft_shape_of(piece))));
        for (int64_t i = 0; i < piece.shape[0]; i++) {
            if (wide[i] < base || wide[i] - base >= limit)
                return wf_refuse("%s[%" PRId64 "] is %" PRId64
                                 ", which is out of range: it must be from %d to %" PRId64,
                                 name, first + i, wide[i], base, limit - 1 + base);
            indices[first + i] = (int32_t)(wide[i] - base);
        }
    }
    return WEFT_OK;
}

static weft_status fetch_indices(weft_context *ctx, const char *name, const weft_array *given,
                                 int base, int64_t limit, int32_t **indices)
{
    TRY(wf_host_scratch(ctx, 4 * given->shape[0], (void **)indices));
    return WF_CALL(ctx, narrow_indices(ctx, name, given, base, limit, *indices));
}

static weft_status fetch_starts(weft_context *ctx, const request *r, wf_csr *a)
{
    int base = r->options.base;
    TRY(check_length("starts", &r->rows, a->rows + 1, "one more than the rows"));
    TRY(wf_fetch(ctx, &r->rows, WEFT_I64, (void *)&a->starts));
    if (a->starts[0] != base || a->starts[a->rows] != r->columns.shape[0] + base)
        return wf_refuse("starts goes from %" PRId64 " to %" PRId64 ": with %" PRId64
                         " indices it must go from %d to %" PRId64,
                         a->starts[0], a->starts[a->rows], r->columns.shape[0], base,
                         r->columns.shape[0] + base);
    for (int64_t row = 0; row < a->rows; row++)
        if (a->starts[row + 1] < a->starts[row])
            return wf_refuse("starts[%" PRId64 "] is %" PRId64 ", less than the one before it",
                             row + 1, a->starts[row + 1]);
    for (int64_t row = 0; row <= a->rows; row++)
        a->starts[row] -= base;
    return WEFT_OK;
}

static weft_status from_csr(weft_context *ctx, request *r, weft_sparse *out,
                            const weft_sparse_options *options)
{
    wf_csr a;
    TRY(read_request(ctx, r, out, options, &a));
    TRY(fetch_starts(ctx, r, &a));
    TRY(fetch_indices(ctx, "indices", &r->columns, r->options.base, a.columns, &a.indices));
    TRY(wf_fetch(ctx, &r->values, a.dtype, (void *)&a.values));
    TRY(wf_csr_tidy(ctx, &a));
    return wf_matrix_new(ctx, &a, out);
}

weft_status weft_sparse_from_csr(weft_context *ctx, weft_shape shape, weft_array starts,
                                 weft_array indices, weft_array values, weft_sparse *out,
                                 const weft_sparse_options *options)
{
    request r = {shape, starts, indices, values, "starts", "indices", {0}};
    return WF_CALL(ctx, from_csr(ctx, &r, out, options));
}

static weft_status from_triplets(weft_context *ctx, request *r, weft_sparse *out,
                                 const weft_sparse_options *options)
{
    wf_csr a;
    int32_t *rows = NULL;
    int32_t *columns = NULL;
    void *values = NULL;
    TRY(read_request(ctx, r, out, options, &a));
    TRY(wf_check_same_shape("rows", &r->rows, "columns", &r->columns));
    TRY(fetch_indices(ctx, "rows", &r->rows, r->options.base, a.rows, &rows));
    TRY(fetch_indices(ctx, "columns", &r->columns, r->options.base, a.columns, &columns));
    TRY(wf_fetch(ctx, &r->values, a.dtype, (void *)&values));
    TRY(wf_csr_from_triplets(ctx, r->rows.shape[0], rows, columns, values, &a));
    return wf_matrix_new(ctx, &a, out);
}

weft_status weft_sparse_from_triplets(weft_context *ctx, weft_shape shape, weft_array rows,
                                      weft_array columns, weft_array values, weft_sparse *out,
                                      const weft_sparse_options *options)
{
    request r = {shape, rows, columns, values, "rows", "columns", {0}};
    return WF_CALL(ctx, from_triplets(ctx, &r, out, options));
}

/* ---- Out */

static weft_status to_csr(weft_context *ctx, const weft_sparse *handle, const weft_array *starts,
                          const weft_array *indices, const weft_array *values,
                          const weft_sparse_options *given)
{
    weft_sparse_options options;
    wf_matrix *matrix = NULL;
    TRY(wf_read_sparse_options(given, WF_TAKES_BASE | WF_TAKES_TRANSPOSE, &options));
    TRY(wf_matrix_find(ctx, "a", handle, &matrix));
    int64_t rows = options.transpose ? handle->columns : handle->rows;
    int64_t columns = options.transpose ? handle->rows : handle->columns;
    TRY(wf_check_counter(ctx, "starts", starts, handle->entries + options.base));
    TRY(wf_check_counter(ctx, "indices", indices, columns - 1 + options.base));
    TRY(wf_check_output(ctx, "values", values));
    TRY(check_length("starts", starts, rows + 1, "one more than the rows"));
    TRY(check_length("indices", indices, handle->entries, "one for each entry"));
    TRY(check_length("values", values, handle->entries, "one for each entry"));
    TRY(wf_check_result(ctx, handle->dtype, "values", values));
    if (wf_overlap(starts, indices) || wf_overlap(starts, values) || wf_overlap(indices, values))
        return wf_refuse("starts, indices and values must not overlap");

    wf_csr stored, a;
    TRY(wf_matrix_rows(ctx, matrix, &stored));
    a = stored;
    if (options.transpose)
        TRY(wf_csr_transpose(ctx, &stored, &a));
    for (int64_t row = 0; options.base && row <= rows; row++)
        a.starts[row]++;
    for (int64_t i = 0; options.base && i < handle->entries; i++)
        a.indices[i]++;
    TRY(weft_copy(ctx, weft_host(a.starts, WEFT_I64, WEFT_SHAPE(rows + 1)), *starts));
    TRY(weft_copy(ctx, weft_host(a.indices, WEFT_I32, WEFT_SHAPE(handle->entries)), *indices));
    return weft_copy(ctx, weft_host(a.values, a.dtype, WEFT_SHAPE(handle->entries)), *values);
}

weft_status weft_sparse_to_csr(weft_context *ctx, weft_sparse a, weft_array starts,
                               weft_array indices, weft_array values,
                               const weft_sparse_options *options)
{
    return WF_CALL(ctx, to_csr(ctx, &a, &starts, &indices, &values, options));
}
