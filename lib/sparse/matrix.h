/* What a weft_sparse handle stands for. */
#ifndef WF_SPARSE_MATRIX_H
#define WF_SPARSE_MATRIX_H

#include <weft/sparse.h>

#include "lib/sparse/csr.h"

typedef struct wf_matrix wf_matrix;

/* Copies options, which may be NULL, and refuses those that are not in `taken`. */
enum { WF_TAKES_DTYPE = 1, WF_TAKES_BASE = 2, WF_TAKES_TRANSPOSE = 4, WF_TAKES_CONJUGATION = 8 };
weft_status wf_read_sparse_options(const weft_sparse_options *given, unsigned taken,
                                   weft_sparse_options *options);

/* The dtype of a new matrix with such values, or a refusal. */
weft_status wf_choose_sparse_dtype(weft_context *ctx, weft_dtype of_values,
                                   const weft_sparse_options *options, weft_dtype *dtype);

weft_status wf_matrix_new(weft_context *ctx, const wf_csr *a, weft_sparse *out);

/* Refuses a handle that is not of a live matrix of this context, or has been altered. */
weft_status wf_matrix_find(weft_context *ctx, const char *name, const weft_sparse *handle,
                           wf_matrix **matrix);

/* The matrix or its transpose, with values of `dtype`. The arrays stay the matrix's, until the next
 * such call. */
weft_status wf_matrix_layout(weft_context *ctx, wf_matrix *matrix, bool transposed,
                             weft_dtype dtype, wf_sparse_layout *layout);

/* In the frame's host memory. */
weft_status wf_matrix_rows(weft_context *ctx, const wf_matrix *matrix, wf_csr *a);

/* The diagonal blocks of a square matrix, as count x size x size. Zeros fill the last one. The
 * array stays the matrix's, until the next such call. */
weft_status wf_matrix_blocks(weft_context *ctx, wf_matrix *matrix, int64_t size,
                             weft_array *blocks);

#endif
