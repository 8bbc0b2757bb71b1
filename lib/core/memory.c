/* The public calls that allocate and free, and tell where memory is. */
#include "lib/core/operand.h"

weft_status weft_alloc(weft_context *ctx, weft_dtype dtype, weft_shape shape, weft_array *out)
{
    return WF_CALL(ctx,
                   out ? wf_allocate_or_defer(ctx, dtype, shape, out) : wf_refuse("out is NULL"));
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

static weft_status give_pointer(weft_context *ctx, const weft_array *a, void **pointer)
{
    TRY(wf_check_input(ctx, "a", a));
    if (!pointer)
        return wf_refuse("pointer is NULL");
    if (!wf_has(a, wf_on_cpu(ctx) ? WF_ON_HOST | WF_IN_BUFFER : WF_ON_HOST))
        return wf_refuse("a is not in host memory");
    if (wf_is_conjugated(a))
        return wf_refuse("a is a conjugated view, whose bytes are not its values: copy it first");
    *pointer = wf_data(a);
    return WEFT_OK;
}

weft_status weft_host_pointer(weft_context *ctx, weft_array a, void **pointer)
{
    return WF_CALL(ctx, give_pointer(ctx, &a, pointer));
}
