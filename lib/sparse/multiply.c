/* weft_sparse_multiply. */
#include <inttypes.h>

#include "lib/linalg/range.h"
#include "lib/sparse/matrix.h"
#include "lib/table.h"

/* Makes x and y matrices with one batch. */
static weft_status read_shapes(int64_t rows, int64_t columns, spmv_problem *p)
{
    weft_array *x = &p->x;
    weft_array *y = &p->y;
    bool vectors = x->rank == 1 && y->rank == 1;
    bool matrices = x->rank >= 2 && y->rank >= 2 && x->shape[x->rank - 1] == y->shape[y->rank - 1];
    if (!(vectors || matrices) || x->shape[vectors ? 0 : x->rank - 2] != columns ||
        y->shape[vectors ? 0 : y->rank - 2] != rows)
        return wf_refuse("a is applied as %" PRId64 "x%" PRId64 ", x is %s and y is %s: they must "
                         "be vectors of %" PRId64 " and %" PRId64
                         ", or matrices of one width with those rows",
                         rows, columns, SHAPE_TEXT(x), SHAPE_TEXT(y), columns, rows);
    if (vectors) {
        wf_insert_axis(x, 1, 1, 0);
        wf_insert_axis(y, 1, 1, 0);
    }
    weft_shape batch = weft_shape_of(*y);
    batch.dims[y->rank - 2] = columns;
    return wf_broadcast("x", x, "the batch of y", batch);
}

static weft_array matrix_of_batch(const weft_array *a, int64_t number)
{
    weft_array one = *a;
    wf_shift(&one, wf_offset_at(a, 0, a->rank - 2, number));
    while (one.rank > 2)
        wf_remove_axis(&one, 0);
    return one;
}

static weft_status multiply(weft_context *ctx, const weft_sparse *a, spmv_problem *p,
                            const weft_sparse_options *given)
{
    weft_sparse_options options;
    wf_matrix *matrix = NULL;
    TRY(wf_read_sparse_options(given, WF_TAKES_TRANSPOSE | WF_TAKES_CONJUGATION, &options));
    TRY(wf_read_scalar(ctx, "alpha", &p->alpha));
    TRY(wf_matrix_find(ctx, "a", a, &matrix));
    TRY(wf_check_input(ctx, "x", &p->x));
    TRY(wf_read_scalar(ctx, "beta", &p->beta));
    TRY(wf_check_output(ctx, "y", &p->y));
    int64_t rows = options.transpose ? a->columns : a->rows;
    TRY(read_shapes(rows, options.transpose ? a->rows : a->columns, p));
    weft_array entries = weft_host(NULL, a->dtype, WEFT_SHAPE(0));
    weft_dtype dtype = WF_PROMOTE(&p->alpha, &entries, &p->x, &p->beta, &p->y);
    TRY(wf_check_result(ctx, dtype, "y", &p->y));
    if (wf_size(&p->y) == 0)
        return WEFT_OK;

    p->conjugate = options.conjugate;
    TRY(wf_matrix_layout(ctx, matrix, options.transpose, dtype, &p->a));
    TRY(wf_stage_output(ctx, &p->y, dtype, wf_constant_equals(&p->beta, 0) ? 0 : WF_READS_OUTPUT));
    TRY(wf_stage_input(ctx, &p->x, dtype, &p->y, 0));
    TRY(wf_stage_input(ctx, &p->alpha, dtype, &p->y, WF_TAKES_CONSTANT));
    TRY(wf_stage_input(ctx, &p->beta, dtype, &p->y, WF_TAKES_CONSTANT));
    if (!wf_alpha_is_mild(ctx, &p->alpha))
        TRY(wf_scale_operand(ctx, &p->alpha, &p->x));
    const weft_array x = p->x;
    const weft_array y = p->y;
    for (int64_t i = 0; i < wf_size(&y) / (rows * y.shape[y.rank - 1]); i++) {
        p->x = matrix_of_batch(&x, i);
        p->y = matrix_of_batch(&y, i);
        TRY(wf_dispatch_spmv(ctx, p));
    }
    return WEFT_OK;
}

weft_status weft_sparse_multiply(weft_context *ctx, weft_array alpha, weft_sparse a, weft_array x,
                                 weft_array beta, weft_array y, const weft_sparse_options *options)
{
    spmv_problem problem = {.alpha = alpha, .x = x, .beta = beta, .y = y};
    return WF_CALL(ctx, multiply(ctx, &a, &problem, options));
}
