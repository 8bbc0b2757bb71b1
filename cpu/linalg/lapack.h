/* What the rows that call the host's LAPACK share. It wants matrices by columns, with sizes that
 * fit an int, and is called for one matrix of a stack after another. */
#ifndef WF_CPU_LINALG_LAPACK_H
#define WF_CPU_LINALG_LAPACK_H

#include "cpu/linalg/host.h"
#include "cpu/linalg/stack.h"

/* The length that Fortran passes for each string. */
#define LETTER ((size_t)1)

/* Whether a stack is worth the calls: its matrices have at least `least` columns and rows, and are
 * too few or too large for Weft's own threads to do better by taking one each. There must also be
 * room for so many copies of it. */
static inline bool suits_lapack(weft_context *ctx, const weft_array *a, int64_t least, int copies)
{
    enum { LARGE = 256 };
    int64_t side = wf_min(a->shape[1], a->shape[2]);
    bool is_few = a->shape[0] < wf_max(ctx->device.compute_units / 2, 2);
    return side >= least && (is_few || side >= LARGE) &&
           a->shape[1] * a->shape[2] <= INT32_MAX / 8 && wf_host_has_lapack(ctx) &&
           copies * wf_size(a) * weft_dtype_size(a->dtype) <= wf_scratch_room(ctx);
}

static inline weft_array one_of(const weft_array *stack, int64_t number)
{
    return weft_slice(*stack, 0, number, number + 1, 1);
}

/* A temporary for one matrix of the stack, by columns. */
static inline weft_status columns_like(weft_context *ctx, const weft_array *a, weft_array *out)
{
    /* A pitch of many whole cache lines would put a row's elements in one set of the cache. */
    int64_t rows = a->shape[1], pitch = rows % 128 == 0 ? rows + 8 : rows;
    TRY(wf_scratch(ctx, a->dtype, WEFT_SHAPE(1, a->shape[2], pitch), out));
    *out = weft_transpose(weft_slice(*out, 2, 0, rows, 1));
    return WEFT_OK;
}

/* Whether the diagonal's reciprocals are all normal numbers. The library multiplies by those, where
 * Weft divides. Zeros and NaNs pass. */
static inline bool has_mild_diagonal(const weft_array *a)
{
    double limit = wf_needs_fp64(a->dtype) ? 0x1p1000 : 0x1p120;
    for (int64_t i = 0; i < wf_min(a->shape[1], a->shape[2]); i++) {
        double size = larger_part_c128(element_at(a, 0, i, i));
        if (size > limit || (size > 0 && size < 1 / limit))
            return false;
    }
    return true;
}

#endif
