/* Checks that sorting, the primitives and the moves by index share. Those of optional arrays pass
 * over one that is absent. */
#ifndef WF_PRIMITIVES_CHECKS_H
#define WF_PRIMITIVES_CHECKS_H

#include "lib/core/operand.h"

/* A valid output of an integer dtype that holds `largest`. */
weft_status wf_check_counter(weft_context *ctx, const char *name, const weft_array *a,
                             int64_t largest);

/* The same, with one element. It becomes rank 0. */
weft_status wf_read_count(weft_context *ctx, const char *name, weft_array *a, int64_t largest);

/* Sets *indices to options->indices, a counter with the shape of `out` and apart from it, or
 * makes it absent. */
weft_status wf_read_indices(weft_context *ctx, const weft_array *option, const weft_array *out,
                            int64_t largest, weft_array *indices);

/* Refuses two outputs that share memory. */
weft_status wf_check_apart(const char *name_a, const weft_array *a, const char *name_b,
                           const weft_array *b);

/* A valid input that is not complex. */
weft_status wf_check_real(weft_context *ctx, const char *name, const weft_array *a);

/* Refuses to move the elements of `in` to `out` where weft_copy would. */
weft_status wf_check_move(weft_context *ctx, const weft_array *in, const char *name,
                          const weft_array *out);

/* Stages an input, not empty, as a vector of its elements in C order. */
weft_status wf_stage_vector(weft_context *ctx, weft_array *a, weft_dtype dtype);

/* The dtype in which a kernel writes indices for `a`: its own if that has 4 or 8 bytes. */
static inline weft_dtype wf_index_dtype(const weft_array *a)
{
    return weft_dtype_size(a->dtype) < 4 ? WEFT_I64 : (weft_dtype)a->dtype;
}

/* The dtype in which to compare two real arrays: their promotion, unless that would change an
 * integer constant. */
weft_dtype wf_comparing_dtype(const weft_array *a, const weft_array *b);

#endif
