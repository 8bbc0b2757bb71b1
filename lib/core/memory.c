/* The public calls that allocate and free. */
#include "lib/core/call.h"

weft_status weft_alloc(weft_context *ctx, weft_dtype dtype, weft_shape shape, weft_array *out)
{
    return WF_CALL(ctx, out ? wf_allocate(ctx, dtype, shape, out) : wf_refuse("out is NULL"));
}

weft_status weft_alloc_pinned(weft_context *ctx, weft_dtype dtype, weft_shape shape,
                              weft_array *out, void **data)
{
    return WF_CALL(ctx, wf_allocate_pinned(ctx, dtype, &shape, out, data));
}

weft_status weft_free(weft_context *ctx, weft_array a)
{
    return WF_CALL(ctx, wf_free(ctx, &a));
}
