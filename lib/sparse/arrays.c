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
    weft_dtype dtype;
    wf_csr a; /* what is being made */
    wf_assembly assembly;
} request;

/* Checks all but the indices' values, and begins the matrix. */
static weft_status read_request(weft_context *ctx, request *r, const weft_sparse *out,
                                const weft_sparse_options *options)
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
    TRY(wf_choose_sparse_dtype(ctx, r->values.dtype, &r->options, &r->dtype));
    const int64_t *dims = r->shape.dims;
    TRY(wf_check_sparse_size(ctx, r->dtype, dims[0], dims[1], r->columns.shape[0]));
    return wf_csr_begin(ctx, dims[0], dims[1], &r->a);
}

/* The device only finds that there is one. */
static weft_status name_bad_index(weft_context *ctx, const char *name, const weft_array *given,
                                  int base, int64_t limit)
{
    int64_t *indices = NULL, i = 0;
    TRY(wf_fetch(ctx, given, WEFT_I64, (void *)&indices));
    while (i + 1 < given->shape[0] && indices[i] >= base && indices[i] - base < limit)
        i++;
    return wf_refuse("%s[%" PRId64 "] is %" PRId64
                     ", which is out of range: it must be from %d to %" PRId64,
                     name, i, indices[i], base, limit - 1 + base);
}

static weft_status narrow_indices(weft_context *ctx, const request *r, const char *name,
                                  weft_array given, int64_t limit, weft_array indices)
{
    bool wide = given.dtype != WEFT_I32;
    weft_array flag;
    int64_t bad = 0;
    TRY(wf_stage_input(ctx, &given, wide ? WEFT_I64 : WEFT_I32, NULL, WF_NEEDS_PACKED));
    TRY(wf_new_flag(ctx, &flag));
    TRY(WF_PASS(ctx, narrow_indices, r->dtype, given.shape[0], {given, indices, flag},
                {wide, r->options.base, limit}));
    TRY(wf_read_integer(ctx, flag, 0, &bad));
    return bad ? name_bad_index(ctx, name, &given, r->options.base, limit) : WEFT_OK;
}

static weft_status narrow_starts(weft_context *ctx, const request *r)
{
    int base = r->options.base;
    int64_t rows = r->a.rows, count = r->columns.shape[0], first = 0, last = 0, descends = 0;
    weft_array given = r->rows, flag;
    TRY(check_length("starts", &given, rows + 1, "one more than the rows"));
    TRY(wf_stage_input(ctx, &given, WEFT_I64, NULL, WF_NEEDS_PACKED));
    TRY(wf_read_integer(ctx, given, 0, &first));
    TRY(wf_read_integer(ctx, given, rows, &last));
    if (first != base || last != count + base)
        return wf_refuse("starts goes from %" PRId64 " to %" PRId64 ": with %" PRId64
                         " indices it must go from %d to %" PRId64,
                         first, last, count, base, count + base);
    TRY(wf_new_flag(ctx, &flag));
    TRY(WF_PASS(ctx, narrow_starts, r->dtype, rows + 1, {given, r->a.starts, flag}, {base, rows}));
    TRY(wf_read_integer(ctx, flag, 0, &descends));
    if (!descends)
        return WEFT_OK;
    int64_t *starts = NULL, row = 1;
    TRY(wf_fetch(ctx, &given, WEFT_I64, (void *)&starts));
    while (row < rows && starts[row] >= starts[row - 1])
        row++;
    return wf_refuse("starts[%" PRId64 "] is %" PRId64 ", less than the one before it", row,
                     starts[row]);
}

static weft_status assemble_rows(weft_context *ctx, request *r)
{
    TRY(WF_CALL(ctx, narrow_starts(ctx, r)));
    TRY(wf_csr_allocate(ctx, r->dtype, r->columns.shape[0], &r->a));
    TRY(WF_CALL(ctx, narrow_indices(ctx, r, "indices", r->columns, r->a.columns, r->a.indices)));
    return wf_csr_tidy(ctx, &r->a, &r->assembly);
}

static weft_status assemble_triplets(weft_context *ctx, request *r)
{
    weft_array rows, columns;
    TRY(wf_check_same_shape("rows", &r->rows, "columns", &r->columns));
    TRY(wf_scratch(ctx, WEFT_I32, weft_shape_of(r->rows), &rows));
    TRY(wf_scratch(ctx, WEFT_I32, weft_shape_of(r->rows), &columns));
    TRY(WF_CALL(ctx, narrow_indices(ctx, r, "rows", r->rows, r->a.rows, rows)));
    TRY(WF_CALL(ctx, narrow_indices(ctx, r, "columns", r->columns, r->a.columns, columns)));
    return wf_csr_from_triplets(ctx, r->dtype, rows, columns, &r->a, &r->assembly);
}

static weft_status make(weft_context *ctx, weft_status assemble(weft_context *, request *),
                        request *r, weft_sparse *out, const weft_sparse_options *options)
{
    weft_status status = read_request(ctx, r, out, options);
    if (status == WEFT_OK)
        status = WF_CALL(ctx, assemble(ctx, r));
    if (status == WEFT_OK)
        status = wf_csr_fill(ctx, &r->assembly, r->values, &r->a);
    return wf_give_matrix(ctx, status, &r->a, &r->assembly, out);
}

weft_status weft_sparse_from_csr(weft_context *ctx, weft_shape shape, weft_array starts,
                                 weft_array indices, weft_array values, weft_sparse *out,
                                 const weft_sparse_options *options)
{
    request r = {shape, starts, indices, values, .rows_name = "starts", .columns_name = "indices"};
    return WF_CALL(ctx, make(ctx, assemble_rows, &r, out, options));
}

weft_status weft_sparse_from_triplets(weft_context *ctx, weft_shape shape, weft_array rows,
                                      weft_array columns, weft_array values, weft_sparse *out,
                                      const weft_sparse_options *options)
{
    request r = {shape, rows, columns, values, .rows_name = "rows", .columns_name = "columns"};
    return WF_CALL(ctx, make(ctx, assemble_triplets, &r, out, options));
}

/* ---- Out */

static weft_status give_indices(weft_context *ctx, weft_dtype dtype, weft_array indices, int base,
                                weft_array out)
{
    if (base == 0)
        return weft_copy(ctx, indices, out);
    weft_array shifted, flag;
    int64_t count = indices.shape[0];
    TRY(wf_scratch(ctx, indices.dtype, WEFT_SHAPE(count), &shifted));
    TRY(wf_new_flag(ctx, &flag));
    if (indices.dtype == WEFT_I64)
        TRY(WF_PASS(ctx, narrow_starts, dtype, count, {indices, shifted, flag}, {-base, 0}));
    else
        TRY(WF_PASS(ctx, narrow_indices, dtype, count, {indices, shifted, flag},
                    {false, -base, INT64_MAX}));
    return weft_copy(ctx, shifted, out);
}

static weft_status give_rows(weft_context *ctx, const wf_csr *a, int base, const weft_array *starts,
                             const weft_array *indices, const weft_array *values)
{
    TRY(give_indices(ctx, a->values.dtype, a->starts, base, *starts));
    TRY(give_indices(ctx, a->values.dtype, a->indices, base, *indices));
    return weft_copy(ctx, a->values, *values);
}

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

    if (!options.transpose)
        return give_rows(ctx, &matrix->csr, options.base, starts, indices, values);
    wf_csr transposed = {0};
    weft_status status = wf_csr_transpose(ctx, &matrix->csr, false, &transposed);
    if (status == WEFT_OK)
        status = give_rows(ctx, &transposed, options.base, starts, indices, values);
    wf_csr_release(ctx, &transposed);
    return status;
}

weft_status weft_sparse_to_csr(weft_context *ctx, weft_sparse a, weft_array starts,
                               weft_array indices, weft_array values,
                               const weft_sparse_options *options)
{
    return WF_CALL(ctx, to_csr(ctx, &a, &starts, &indices, &values, options));
}
