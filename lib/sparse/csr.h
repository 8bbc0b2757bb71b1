/* Matrices in host memory, where all work on their structure is done. The memory is the frame's. */
#ifndef WF_SPARSE_CSR_H
#define WF_SPARSE_CSR_H

#include <string.h>

#include "lib/core/operand.h"
#include "lib/sparse/problem.h"

/* Compressed rows. Unless said otherwise, the columns of a row ascend and do not repeat. */
typedef struct {
    weft_dtype dtype;
    int64_t rows, columns;
    int64_t *starts;
    int32_t *indices;
    char *values;
} wf_csr;

static inline int64_t wf_csr_entries(const wf_csr *a)
{
    return a->starts[a->rows];
}

/* to[i] = from[j] */
static inline void wf_move_value(weft_dtype dtype, void *to, int64_t i, const void *from, int64_t j)
{
    if (dtype == WEFT_F32)
        memcpy((char *)to + 4 * i, (const char *)from + 4 * j, 4);
    else if (dtype == WEFT_C128)
        memcpy((char *)to + 16 * i, (const char *)from + 16 * j, 16);
    else
        memcpy((char *)to + 8 * i, (const char *)from + 8 * j, 8);
}

/* Refuses a matrix that is too large to index, or to hold on the host or the device. */
weft_status wf_check_sparse_size(const weft_context *ctx, weft_dtype dtype, int64_t rows,
                                 int64_t columns, int64_t entries);

/* Gives `a`, whose dtype and shape are set, zeroed starts and room for its entries. */
weft_status wf_csr_allocate(weft_context *ctx, wf_csr *a, int64_t entries);

/* Fills `a`, whose dtype and shape are set, from entries in any order, and sums repeats. */
weft_status wf_csr_from_triplets(weft_context *ctx, int64_t count, const int32_t *rows,
                                 const int32_t *columns, const void *values, wf_csr *a);

/* Sorts each row in place, and sums its repeats in the order given. */
weft_status wf_csr_tidy(weft_context *ctx, wf_csr *a);

weft_status wf_csr_transpose(weft_context *ctx, const wf_csr *a, wf_csr *transposed);
bool wf_csr_equal(const wf_csr *a, const wf_csr *b);

/* ---- To the device and back */

/* Chooses a format, and uploads. After a failure too, the caller releases the layout. */
weft_status wf_sparse_encode(weft_context *ctx, const wf_csr *a, wf_sparse_layout *layout);
weft_status wf_sparse_decode(weft_context *ctx, const wf_sparse_layout *layout, wf_csr *a);
void wf_sparse_release(weft_context *ctx, wf_sparse_layout *layout);

/* Any valid view's values as `dtype`, in C order in the frame's host memory. */
weft_status wf_fetch(weft_context *ctx, const weft_array *a, weft_dtype dtype, void *out);

/* Where entry `number` of WF_RUNS lies. */
static inline int64_t wf_place_in_runs(int64_t number)
{
    int64_t within = number % WF_TILE;
    return number - within + within % WF_RUN * WF_SLICE + within / WF_RUN;
}

#endif
