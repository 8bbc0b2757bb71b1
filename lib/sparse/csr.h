/* Work on matrices in compressed rows, on the device.
 *
 * A function that makes a matrix takes a zeroed one, which the caller releases also after a
 * failure. Unless said otherwise it waits for the device, and keeps no scratch. */
#ifndef WF_SPARSE_CSR_H
#define WF_SPARSE_CSR_H

#include "lib/core/operand.h"
#include "lib/table.h"

/* ---- lib/sparse/csr.c */

#define WF_ABSENT ((weft_array){0})

/* WF_PASS(ctx, name, dtype, count, {arrays}, {integers}, {reals}) runs one of pass_shared.h. */
#define WF_PASS(ctx, name, ...)                                                                    \
    wf_run_pass(ctx, &(pass_problem){.pass = WF_PASS_##name, __VA_ARGS__})
weft_status wf_run_pass(weft_context *ctx, const pass_problem *problem);

/* An I32 of 0 in the frame, for a pass to set. */
weft_status wf_new_flag(weft_context *ctx, weft_array *flag);
/* Waits for one element of an integer vector; a negative index counts from the end. */
weft_status wf_read_integer(weft_context *ctx, weft_array vector, int64_t index, int64_t *value);
/* Waits for an array of one element, of any real dtype. */
weft_status wf_read_real(weft_context *ctx, weft_array element, double *value);

/* Replaces I64 counts, in all but the last element, by their exclusive sums and then the total. */
weft_status wf_sum_counts(weft_context *ctx, weft_array counts, int64_t *total);

/* `classes` is a U8 vector, which is overwritten. The order is in the frame. */
weft_status wf_group_by_class(weft_context *ctx, weft_array classes, wf_classes *groups);

/* Any valid view's values as `dtype`, in C order in the frame's host memory. */
weft_status wf_fetch(weft_context *ctx, const weft_array *a, weft_dtype dtype, void *out);

/* Refuses a matrix that is too large to index, or to hold. */
weft_status wf_check_sparse_size(const weft_context *ctx, weft_dtype dtype, int64_t rows,
                                 int64_t columns, int64_t entries);

/* The two halves of making a matrix. Between them, a->starts is filled. */
weft_status wf_csr_begin(weft_context *ctx, int64_t rows, int64_t columns, wf_csr *a);
weft_status wf_csr_allocate(weft_context *ctx, weft_dtype dtype, int64_t entries, wf_csr *a);
/* The second half where a->starts holds the rows' lengths. */
weft_status wf_csr_allocate_counted(weft_context *ctx, weft_dtype dtype, wf_csr *a);
void wf_csr_release(weft_context *ctx, wf_csr *a);

weft_status wf_csr_copy(weft_context *ctx, const wf_csr *a, weft_dtype dtype, wf_csr *copy);
/* Gives `a` values of another dtype, in the frame. */
weft_status wf_csr_stage(weft_context *ctx, wf_csr *a, weft_dtype dtype);

/* ---- lib/sparse/assemble.c */

/* How given values become entries: entry i is the sum of those that order[firsts[i]] up to
 * order[firsts[i + 1]] name. Both are I64, and absent where each value is its entry. */
typedef struct {
    weft_array order, firsts;
} wf_assembly;

/* The pattern of `a`, which has been begun, from packed I32 indices in range. The caller releases
 * the assembly. */
weft_status wf_csr_from_triplets(weft_context *ctx, weft_dtype dtype, weft_array rows,
                                 weft_array columns, wf_csr *a, wf_assembly *assembly);
/* The same for a pattern whose rows may be unsorted, or have repeats. */
weft_status wf_csr_tidy(weft_context *ctx, wf_csr *a, wf_assembly *assembly);
/* Sets the values from any vector of the right length, and does not wait. */
weft_status wf_csr_fill(weft_context *ctx, const wf_assembly *assembly, weft_array given,
                        wf_csr *a);
void wf_assembly_release(weft_context *ctx, wf_assembly *assembly);

weft_status wf_csr_transpose(weft_context *ctx, const wf_csr *a, bool conjugate, wf_csr *out);

/* ---- lib/sparse/algebra.c. The matrices of a call have one dtype. */

/* The rows of `a` need not be sorted, and may have repeats. */
weft_status wf_csr_product(weft_context *ctx, const wf_csr *a, const wf_csr *b, wf_csr *c);
/* How many products of two entries that takes. */
weft_status wf_csr_count_terms(weft_context *ctx, const wf_csr *a, const wf_csr *b, int64_t *terms);

/* c = alpha a + beta b, with each entry that either stores. */
weft_status wf_csr_add(weft_context *ctx, weft_array alpha, const wf_csr *a, weft_array beta,
                       const wf_csr *b, wf_csr *c);
/* A square matrix with a stored zero wherever its diagonal had no entry. */
weft_status wf_csr_store_diagonal(weft_context *ctx, const wf_csr *a, wf_csr *out);

/* Fills packed blocks of size x size from the diagonal, for so many rows. Does not wait. */
weft_status wf_csr_blocks(weft_context *ctx, const wf_csr *a, int64_t rows, int64_t size,
                          weft_array blocks);

/* Compares a square matrix with its transpose or adjoint. `skew`, which may be NULL, is the mean
 * over the rows of their difference from the column, as a part of both: from 0 to 1. */
weft_status wf_csr_compare_with_mirror(weft_context *ctx, const wf_csr *a, bool conjugate,
                                       bool *same, double *skew);

/* ---- lib/sparse/encode.c */

/* Compressed rows themselves, whose arrays stay the matrix's. */
wf_sparse_layout wf_rows_layout(const wf_csr *a);
/* Chooses the format for products. The layout may share the arrays of `a`. */
weft_status wf_sparse_encode(weft_context *ctx, const wf_csr *a, wf_sparse_layout *layout);
/* Takes the values of `a` anew, and does not wait. */
weft_status wf_sparse_refresh(weft_context *ctx, const wf_csr *a, const wf_sparse_layout *layout);
void wf_sparse_release(weft_context *ctx, wf_sparse_layout *layout);

#endif
