/* What the launchers of cl/sort share. */
#ifndef WF_CL_SORT_VARIANT_H
#define WF_CL_SORT_VARIANT_H

#include "cl/kernel.h"

/* Starts a variant of a file that includes cl/sort/order.cl. */
static inline void wf_ordered_variant(wf_variant *variant, const char *path, weft_dtype dtype)
{
    wf_variant_of(variant, path, wf_bits_dtype(dtype));
    wf_define(variant, "FLOATS", !wf_is_integer(dtype));
}

/* 0 for an absent array. */
static inline int64_t wf_element_bytes(const weft_array *a)
{
    return wf_present(a) ? weft_dtype_size(a->dtype) : 0;
}

/* An order other than cl/sort/order.cl's. `start` starts a variant of a file that defines it and
 * then includes cl/sort/merge.cl, and `pass` passes its ORDER_PARAMETERS. */
typedef struct {
    void (*start)(wf_variant *variant, const void *argument);
    void (*pass)(wf_launch *launch, const void *argument);
    const void *argument;
} wf_own_order;

/* `own` may be NULL, for the problem's order. */
weft_status wf_merge_sort(weft_context *ctx, const sort_problem *problem, const wf_own_order *own);

#endif
