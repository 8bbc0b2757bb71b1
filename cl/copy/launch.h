/* What the copy kernels' launchers share. */
#ifndef WF_CL_COPY_LAUNCH_H
#define WF_CL_COPY_LAUNCH_H

#include "cl/kernel.h"

/* A copy that converts nothing moves bits, with one kernel for all dtypes of a size. */
static inline void wf_copy_variant(wf_variant *variant, const char *path, const copy_problem *p)
{
    weft_dtype from = p->src.dtype;
    weft_dtype to = p->dst.dtype;
    if (from == to && !wf_is_conjugated(&p->src))
        from = to = wf_bits_dtype(to);
    wf_variant_of(variant, path, to);
    wf_define(variant, "SOURCE_DTYPE", from);
    wf_define(variant, "CONJUGATES", wf_is_conjugated(&p->src));
}

#endif
