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

#endif
