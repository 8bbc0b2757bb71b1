/* The public calls of sparse algebra. */
#include <inttypes.h>

#include "lib/sparse/matrix.h"

/* The arguments of any of them. `b` is NULL and the arrays are absent where a call has none. */
typedef struct {
    const weft_sparse *a, *b;
    weft_array left, right;
    weft_sparse_options options;
    wf_csr first, second, result;
    weft_dtype dtype;
} request;

/* Finds the matrices, and gives them the promoted dtype. */
static weft_status stage_matrices(weft_context *ctx, request *r)
{
    const weft_sparse *b = r->b ? r->b : r->a;
    wf_matrix *first = NULL, *second = NULL;
    TRY(wf_matrix_find(ctx, "a", r->a, &first));
    TRY(wf_matrix_find(ctx, "b", b, &second));
    r->first = first->csr;
    r->second = second->csr;
    r->dtype = wf_float_dtype(WF_PROMOTE(&r->first.values, &r->second.values, &r->left, &r->right));
    TRY(wf_check_result(ctx, r->dtype, "out", &(weft_array){.dtype = (int32_t)r->dtype}));
    TRY(wf_csr_stage(ctx, &r->first, r->dtype));
    return r->b ? wf_csr_stage(ctx, &r->second, r->dtype) : WEFT_OK;
}

static weft_status refuse_shapes(const request *r, const char *rule)
{
    return wf_refuse("a is %" PRId64 "x%" PRId64 " and b is %" PRId64 "x%" PRId64 ": %s",
                     r->a->rows, r->a->columns, r->b->rows, r->b->columns, rule);
}

static weft_status product(weft_context *ctx, request *r)
{
    TRY(stage_matrices(ctx, r));
    if (r->a->columns != r->b->rows)
        return refuse_shapes(r, "a's columns must equal b's rows");
    return wf_csr_product(ctx, &r->first, &r->second, &r->result);
}

static weft_status add(weft_context *ctx, request *r)
{
    TRY(wf_read_scalar(ctx, "alpha", &r->left));
    TRY(wf_read_scalar(ctx, "beta", &r->right));
    TRY(stage_matrices(ctx, r));
    if (r->a->rows != r->b->rows || r->a->columns != r->b->columns)
        return refuse_shapes(r, "they must have one shape");
    return wf_csr_add(ctx, r->left, &r->first, r->right, &r->second, &r->result);
}

/* Leaves factors of 1 absent. */
static weft_status stage_factors(weft_context *ctx, weft_dtype dtype, const char *name,
                                 const char *side, int64_t count, weft_array *factors)
{
    TRY(wf_broadcast(name, factors, side, WEFT_SHAPE(count)));
    if (wf_constant_equals(factors, 1))
        *factors = WF_ABSENT;
    return wf_stage_input(ctx, factors, dtype, NULL, WF_NEEDS_PACKED);
}

static weft_status scale(weft_context *ctx, request *r)
{
    TRY(wf_check_input(ctx, "left", &r->left));
    TRY(wf_check_input(ctx, "right", &r->right));
    TRY(stage_matrices(ctx, r));
    TRY(stage_factors(ctx, r->dtype, "left", "a column of a", r->a->rows, &r->left));
    TRY(stage_factors(ctx, r->dtype, "right", "a row of a", r->a->columns, &r->right));
    if (r->options.conjugate)
        r->first.values = weft_conj(r->first.values);
    TRY(wf_csr_copy(ctx, &r->first, r->dtype, &r->result));
    return WF_PASS(ctx, scale_entries, r->dtype, r->a->rows,
                   {r->result.starts, r->result.indices, r->result.values, r->left, r->right});
}

static weft_status transpose(weft_context *ctx, request *r)
{
    TRY(stage_matrices(ctx, r));
    return wf_csr_transpose(ctx, &r->first, r->options.conjugate, &r->result);
}

static weft_status make(weft_context *ctx, weft_status compute(weft_context *, request *),
                        request *r, weft_sparse *out, const weft_sparse_options *options,
                        unsigned taken)
{
    TRY(wf_read_sparse_options(options, taken, &r->options));
    if (!out)
        return wf_refuse("out is NULL");
    return wf_give_matrix(ctx, compute(ctx, r), &r->result, NULL, out);
}

weft_status weft_sparse_product(weft_context *ctx, weft_sparse a, weft_sparse b, weft_sparse *out,
                                const weft_sparse_options *options)
{
    request r = {.a = &a, .b = &b};
    return WF_CALL(ctx, make(ctx, product, &r, out, options, 0));
}

weft_status weft_sparse_add(weft_context *ctx, weft_array alpha, weft_sparse a, weft_array beta,
                            weft_sparse b, weft_sparse *out, const weft_sparse_options *options)
{
    request r = {.a = &a, .b = &b, .left = alpha, .right = beta};
    return WF_CALL(ctx, make(ctx, add, &r, out, options, 0));
}

weft_status weft_sparse_scale(weft_context *ctx, weft_array left, weft_sparse a, weft_array right,
                              weft_sparse *out, const weft_sparse_options *options)
{
    request r = {.a = &a, .left = left, .right = right};
    return WF_CALL(ctx, make(ctx, scale, &r, out, options, WF_TAKES_CONJUGATION));
}

weft_status weft_sparse_transpose(weft_context *ctx, weft_sparse a, weft_sparse *out,
                                  const weft_sparse_options *options)
{
    request r = {.a = &a};
    return WF_CALL(ctx, make(ctx, transpose, &r, out, options, WF_TAKES_CONJUGATION));
}

static weft_status diagonal(weft_context *ctx, const weft_sparse *a, weft_array out,
                            const weft_sparse_options *given)
{
    weft_sparse_options options;
    wf_matrix *matrix = NULL;
    int64_t length = wf_min(a->rows, a->columns);
    TRY(wf_read_sparse_options(given, 0, &options));
    TRY(wf_matrix_find(ctx, "a", a, &matrix));
    TRY(wf_check_output(ctx, "out", &out));
    if (out.rank != 1 || out.shape[0] != length)
        return wf_refuse("out is %s: it must be a vector of %" PRId64, SHAPE_TEXT(&out), length);
    TRY(wf_check_result(ctx, a->dtype, "out", &out));
    TRY(wf_stage_output(ctx, &out, a->dtype, WF_NEEDS_PACKED));
    return wf_csr_blocks(ctx, &matrix->csr, length, 1, out);
}

weft_status weft_sparse_diagonal(weft_context *ctx, weft_sparse a, weft_array out,
                                 const weft_sparse_options *options)
{
    return WF_CALL(ctx, diagonal(ctx, &a, out, options));
}
