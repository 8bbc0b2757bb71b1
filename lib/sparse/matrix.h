/* What a weft_sparse handle stands for. */
#ifndef WF_SPARSE_MATRIX_H
#define WF_SPARSE_MATRIX_H

#include <weft/sparse.h>

#include "lib/sparse/csr.h"

/* Compressed rows, and the forms that are made of them when first needed. A handle and any
 * preconditioners share a matrix, whose values change only while it has one owner. Its arrays may
 * move between calls. */
typedef struct {
    int owners;
    wf_csr csr, transposed;      /* the latter is kept only while a layout shares its arrays */
    wf_sparse_layout layouts[2]; /* as it is, and transposed */
    weft_array widened[2];       /* their values in another dtype */
    bool symmetric;              /* known to be */
} wf_matrix;

/* ---- lib/sparse/matrix.c */

/* Takes over `csr` and zeroes it, also on failure. */
weft_status wf_matrix_new(weft_context *ctx, wf_csr *csr, wf_matrix **matrix);
/* Gives up one ownership. NULL is ignored. */
void wf_matrix_drop(weft_context *ctx, wf_matrix *matrix);

/* The matrix or its transpose, with values of `dtype`. The arrays stay the matrix's, until the next
 * such call. */
weft_status wf_matrix_layout(weft_context *ctx, wf_matrix *matrix, bool transposed,
                             weft_dtype dtype, wf_sparse_layout *layout);

/* Sets the values as wf_csr_fill does, after parting *matrix from any other owners. */
weft_status wf_matrix_fill(weft_context *ctx, const wf_assembly *assembly, weft_array given,
                           wf_matrix **matrix);

/* ---- lib/sparse/handle.c */

/* Copies options, which may be NULL, and refuses those that are not in `taken`. */
enum { WF_TAKES_DTYPE = 1, WF_TAKES_BASE = 2, WF_TAKES_TRANSPOSE = 4, WF_TAKES_CONJUGATION = 8 };
weft_status wf_read_sparse_options(const weft_sparse_options *given, unsigned taken,
                                   weft_sparse_options *options);

/* The dtype of a new matrix with such values, or a refusal. */
weft_status wf_choose_sparse_dtype(weft_context *ctx, weft_dtype of_values,
                                   const weft_sparse_options *options, weft_dtype *dtype);

/* Ends a call that has made `csr`, or has failed to with `status`: makes a handle, or releases what
 * there is. A matrix that comes with an assembly, which may be empty, is laid out at once. */
weft_status wf_give_matrix(weft_context *ctx, weft_status status, wf_csr *csr,
                           wf_assembly *assembly, weft_sparse *out);

/* Refuses a handle that is not of a live matrix of this context, or has been altered. */
weft_status wf_matrix_find(weft_context *ctx, const char *name, const weft_sparse *handle,
                           wf_matrix **matrix);

#endif
