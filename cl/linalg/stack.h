/* What the launchers of the kernels on stacks share; cl/linalg/stack.cl has the other half. */
#ifndef WF_CL_LINALG_STACK_H
#define WF_CL_LINALG_STACK_H

#include "cl/kernel.h"
#include "cl/linalg/shared.h"

/* For STACK(type, name). */
static inline void wf_pass_stack(wf_launch *launch, const weft_array *a)
{
    wf_pass_array(launch, a);
    wf_pass_bytes(launch, a->strides, 3 * sizeof *a->strides);
}

/* For the kernel's `safe_range`. */
static inline void wf_pass_safe_range(wf_launch *launch, weft_dtype dtype)
{
    wf_safe_range safe = wf_safe_range_of(dtype);
    const float singles[] = {(float)safe.low, (float)safe.low_row, (float)safe.high};
    if (wf_needs_fp64(dtype))
        wf_pass_bytes(launch, &safe, sizeof safe);
    else
        wf_pass_bytes(launch, singles, sizeof singles);
}

/* The smallest of 8, 16, 32, ... that holds `size`, so that small matrices share few variants. */
static inline int wf_subgroup_for(int64_t size)
{
    return (int)wf_power_of_two(wf_max(size, 8));
}

/* 0, 1 or 2 for elements of 4, 8 or 16 bytes. */
static inline int wf_size_class(const weft_array *a)
{
    return (int)weft_dtype_size(a->dtype) / 8;
}

/* Whether one launch can take a panel of this height, if it is narrow enough. */
bool wf_cl_lu_fits_at_once(weft_context *ctx, const lu_panel_problem *problem);
bool wf_cl_qr_fits_at_once(weft_context *ctx, const qr_panel_problem *problem);

#endif
