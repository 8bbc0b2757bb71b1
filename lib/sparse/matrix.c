/* The forms of a matrix that are made when first needed. */
#include "lib/sparse/matrix.h"

#include <stdlib.h>

weft_status wf_matrix_new(weft_context *ctx, wf_csr *csr, wf_matrix **matrix)
{
    *matrix = calloc(1, sizeof **matrix);
    if (!*matrix) {
        wf_csr_release(ctx, csr);
        return wf_no_host_memory();
    }
    (*matrix)->owners = 1;
    (*matrix)->csr = *csr;
    *csr = (wf_csr){0};
    return WEFT_OK;
}

/* Leaves the compressed rows and their own layout. */
static void forget_other_forms(weft_context *ctx, wf_matrix *matrix)
{
    wf_sparse_release(ctx, &matrix->layouts[1]);
    wf_csr_release(ctx, &matrix->transposed);
    for (int i = 0; i < 2; i++) {
        wf_release(ctx, &matrix->widened[i]);
        matrix->widened[i] = WF_ABSENT;
    }
    matrix->symmetric = false;
}

void wf_matrix_drop(weft_context *ctx, wf_matrix *matrix)
{
    if (!matrix || --matrix->owners > 0)
        return;
    forget_other_forms(ctx, matrix);
    wf_sparse_release(ctx, &matrix->layouts[0]);
    wf_csr_release(ctx, &matrix->csr);
    free(matrix);
}

static weft_status make_transpose(weft_context *ctx, wf_matrix *matrix)
{
    if (matrix->csr.rows == matrix->csr.columns)
        TRY(wf_csr_compare_with_mirror(ctx, &matrix->csr, false, &matrix->symmetric, NULL));
    if (matrix->symmetric)
        return WEFT_OK;
    weft_status status = wf_csr_transpose(ctx, &matrix->csr, false, &matrix->transposed);
    if (status == WEFT_OK)
        status = wf_sparse_encode(ctx, &matrix->transposed, &matrix->layouts[1]);
    if (status != WEFT_OK || matrix->layouts[1].format != WF_ROWS)
        wf_csr_release(ctx, &matrix->transposed);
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
        TRY(WF_AT_ONCE(ctx, make_transpose(ctx, matrix)));
    int side = transposed && !matrix->symmetric;
    if (!wf_present(&matrix->layouts[side].values))
        TRY(WF_AT_ONCE(ctx, wf_sparse_encode(ctx, &matrix->csr, &matrix->layouts[0])));
    *layout = matrix->layouts[side];
    if (layout->values.dtype == (int32_t)dtype)
        return WEFT_OK;
    if (matrix->widened[side].dtype != (int32_t)dtype)
        TRY(WF_AT_ONCE(ctx, keep(ctx, &layout->values, dtype, &matrix->widened[side])));
    layout->values = matrix->widened[side];
    return WEFT_OK;
}

/* The other owners get the copy, so that the arrays of this one stay where they are. */
static weft_status own_alone(weft_context *ctx, wf_matrix **matrix)
{
    wf_csr csr = {0};
    wf_matrix *copy = NULL;
    weft_status status = wf_csr_copy(ctx, &(*matrix)->csr, (*matrix)->csr.values.dtype, &csr);
    if (status != WEFT_OK) {
        wf_csr_release(ctx, &csr);
        return status;
    }
    TRY(wf_matrix_new(ctx, &csr, &copy));
    status = wf_sparse_encode(ctx, &copy->csr, &copy->layouts[0]);
    if (status != WEFT_OK) {
        wf_matrix_drop(ctx, copy);
        return status;
    }
    wf_matrix *shared = *matrix, original = *shared;
    *shared = *copy;
    shared->owners = original.owners - 1;
    *copy = original;
    copy->owners = 1;
    *matrix = copy;
    return WEFT_OK;
}

weft_status wf_matrix_fill(weft_context *ctx, const wf_assembly *assembly, weft_array given,
                           wf_matrix **matrix)
{
    if ((*matrix)->owners > 1)
        TRY(own_alone(ctx, matrix));
    forget_other_forms(ctx, *matrix);
    TRY(wf_csr_fill(ctx, assembly, given, &(*matrix)->csr));
    return wf_sparse_refresh(ctx, &(*matrix)->csr, &(*matrix)->layouts[0]);
}
