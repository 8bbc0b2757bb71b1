/* What the rows that call the host's LAPACK share. It wants matrices by columns, with sizes that
 * fit an int. A call has one matrix and one thread, so a large matrix that is alone is left to
 * Weft's own algorithms, whose panels and products then come back to the library. */
#ifndef WF_CPU_LINALG_LAPACK_H
#define WF_CPU_LINALG_LAPACK_H

#include "cpu/linalg/host.h"

/* The length that Fortran passes for each string. */
#define LETTER ((size_t)1)

static inline int64_t side_of(const weft_array *a)
{
    return wf_min(a->shape[1], a->shape[2]);
}

/* About those of factoring the stack. */
static inline double multiplications_of(const weft_array *a)
{
    return (double)wf_size(a) * (double)side_of(a);
}

/* Whether there is a LAPACK that can index the matrices, and room for so many copies of them. */
static inline bool fits_lapack(weft_context *ctx, const weft_array *a, int copies)
{
    return a->shape[1] * a->shape[2] <= INT32_MAX / 8 && wf_host_has_lapack(ctx) &&
           copies * wf_size(a) * weft_dtype_size(a->dtype) <= wf_scratch_room(ctx);
}

/* Whether one thread for each matrix is enough, as it is for a lone square of the `largest` order.
 */
static inline bool is_one_threads_work(weft_context *ctx, const weft_array *a, double largest)
{
    double batch = (double)a->shape[0], work = multiplications_of(a);
    return batch >= wf_host_threads(ctx, work) ||
           work / batch <= batch * largest * largest * largest;
}

static inline bool may_copy_panel(const weft_array *a, bool may_copy)
{
    enum { WIDEST_PANEL = 64 };
    return may_copy || a->shape[2] <= WIDEST_PANEL;
}

static inline weft_array one_of(const weft_array *stack, int64_t number)
{
    return weft_slice(*stack, 0, number, number + 1, 1);
}

static inline void *data_of(const weft_array *stack, int64_t number)
{
    return wf_present(stack) ? matrix_of(stack, number).data : NULL;
}

/* A temporary like the stack, by columns. */
static inline weft_status columns_like(weft_context *ctx, const weft_array *a, weft_array *out)
{
    /* A pitch of many whole cache lines would put a row's elements in one set of the cache. */
    int64_t rows = a->shape[1], pitch = rows % 128 == 0 ? rows + 8 : rows;
    TRY(wf_scratch(ctx, a->dtype, WEFT_SHAPE(a->shape[0], a->shape[2], pitch), out));
    *out = weft_transpose(weft_slice(*out, 2, 0, rows, 1));
    return WEFT_OK;
}

static inline weft_status copy_by_columns(weft_context *ctx, const weft_array *a, weft_array *out)
{
    TRY(columns_like(ctx, a, out));
    return wf_move(ctx, *a, *out);
}

/* Whether the diagonal's reciprocals are all normal numbers. The library multiplies by those, where
 * Weft divides. Zeros and NaNs pass. */
static inline bool has_mild_diagonal(const weft_array *a, int64_t number)
{
    double limit = wf_needs_fp64(a->dtype) ? 0x1p1000 : 0x1p120;
    for (int64_t i = 0; i < side_of(a); i++) {
        double size = larger_part_c128(element_at(a, number, i, i));
        if (size > limit || (size > 0 && size < 1 / limit))
            return false;
    }
    return true;
}

#endif
