/* Sparse matrices, in F32, F64, C64 and C128. */
#ifndef WEFT_SPARSE_H
#define WEFT_SPARSE_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A handle to a matrix on a context's device, passed by value. Its pattern never changes, and its
 * layout is the library's choice. Rows and columns number less than 2^31 each. */
typedef struct {
    int32_t dtype, unused;
    int64_t rows, columns;
    int64_t entries; /* stored ones, zeros too, with repeats counted once */
    uint64_t opaque[4];
} weft_sparse;

/* A call refuses the options that it does not name. */
typedef struct {
    int32_t dtype; /* of a new matrix; 0: the narrowest of the four that holds the values */
    int32_t base;  /* the number of the first row, column and entry in index arrays: 0 or 1 */
    int32_t transpose, conjugate;
    uint64_t reserved[8];
} weft_sparse_options;

/* ---- New matrices. These calls wait for the device, and take `dtype` and `base`.
 *
 * Index arrays are vectors of any integer dtype, and `values` broadcasts to them. Entries come in
 * any order, and repeats are summed. An index out of range is WEFT_ERROR_ARGUMENT, with its place.
 * A matrix too large is WEFT_ERROR_MEMORY. */

/* Row i has entries starts[i] to starts[i + 1] - 1, whose columns are in `indices`. */
weft_status weft_sparse_from_csr(weft_context *ctx, weft_shape shape, weft_array starts,
                                 weft_array indices, weft_array values, weft_sparse *out,
                                 const weft_sparse_options *options);

weft_status weft_sparse_from_triplets(weft_context *ctx, weft_shape shape, weft_array rows,
                                      weft_array columns, weft_array values, weft_sparse *out,
                                      const weft_sparse_options *options);

/* Reads a Matrix Market file as F64, or C128 if it is complex. The other triangle of a symmetry is
 * filled in, and the zeros of a file in array format are left out. Takes `dtype`.
 * Errors: WEFT_ERROR_FILE, and WEFT_ERROR_FORMAT with the number of the damaged line. */
weft_status weft_sparse_load(weft_context *ctx, const char *path, weft_sparse *out,
                             const weft_sparse_options *options);

/* New values on the same pattern, in one pass on the device. They come as those did that the matrix
 * was made of: one for each triplet or index, repeats too. For any other matrix they are in the
 * order of weft_sparse_to_csr. Calls already made, and preconditioners, keep the old values. */
weft_status weft_sparse_update(weft_context *ctx, weft_sparse a, weft_array values,
                               const weft_sparse_options *options);

/* Calls already made on the matrix still complete. A zeroed handle is ignored, and weft_close frees
 * the matrices that are left. */
weft_status weft_sparse_free(weft_context *ctx, weft_sparse a);

/* ---- Reading a matrix back */

/* Fills vectors of a.rows + 1, a.entries and a.entries elements. The columns of a row ascend. Takes
 * `base`, and `transpose`, which gives compressed columns. */
weft_status weft_sparse_to_csr(weft_context *ctx, weft_sparse a, weft_array starts,
                               weft_array indices, weft_array values,
                               const weft_sparse_options *options);

/* Writes a general coordinate Matrix Market file, with the digits that restore each value. The file
 * appears whole or not at all. */
weft_status weft_sparse_save(weft_context *ctx, weft_sparse a, const char *path);

/* numpy.diagonal, into a vector as long as the shorter side. */
weft_status weft_sparse_diagonal(weft_context *ctx, weft_sparse a, weft_array out,
                                 const weft_sparse_options *options);

/* ---- Algebra. Each call waits, and makes a new matrix in the promoted dtype, with the same bits
 * on every run. An entry that cancels stays stored. The result's first product with a dense array
 * waits too, while the layout is chosen. */

/* out = a @ b */
weft_status weft_sparse_product(weft_context *ctx, weft_sparse a, weft_sparse b, weft_sparse *out,
                                const weft_sparse_options *options);

/* out = alpha * a + beta * b */
weft_status weft_sparse_add(weft_context *ctx, weft_array alpha, weft_sparse a, weft_array beta,
                            weft_sparse b, weft_sparse *out, const weft_sparse_options *options);

/* out[i, j] = left[i] * a[i, j] * right[j]. Both broadcast, so either may be a constant. Takes
 * `conjugate`, which applies to `a`. */
weft_status weft_sparse_scale(weft_context *ctx, weft_array left, weft_sparse a, weft_array right,
                              weft_sparse *out, const weft_sparse_options *options);

/* Takes `conjugate`, which gives the adjoint. */
weft_status weft_sparse_transpose(weft_context *ctx, weft_sparse a, weft_sparse *out,
                                  const weft_sparse_options *options);

/* ---- Products with dense arrays */

/* y = alpha * a @ x + beta * y, for vectors, or for dense matrices whose leading axes are a batch.
 * Takes `transpose` and `conjugate`, which apply to `a`. Every run gives the same bits.
 *
 * The first transposed product waits, and makes a copy that the matrix keeps, unless it is
 * symmetric. The first product in a dtype wider than the matrix's keeps a copy of its values. */
weft_status weft_sparse_multiply(weft_context *ctx, weft_array alpha, weft_sparse a, weft_array x,
                                 weft_array beta, weft_array y, const weft_sparse_options *options);

#ifdef __cplusplus
}
#endif

#endif
