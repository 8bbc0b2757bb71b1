/* The calls of wff_arrays.f90. */
#include "bindings/fortran/call.h"

weft_status weft_f_alloc(context ctx, const int *dtype, input shape, weft_array *out)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_alloc, *dtype, wff_backwards(INTEGERS(shape)), out);
}

weft_status weft_f_alloc_pinned(context ctx, const int *dtype, input shape, weft_array *out,
                                void **data)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_alloc_pinned, *dtype, wff_backwards(INTEGERS(shape)), out, data);
}

weft_status weft_f_free(context ctx, const weft_array *a)
{
    return weft_free(*ctx, *a);
}

weft_status weft_f_copy(context ctx, input src, output dst)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_copy, IN(src), OUT(dst));
}

weft_status weft_f_copy_async(context ctx, const weft_array *src, const weft_array *dst)
{
    return weft_copy_async(*ctx, *src, *dst);
}

weft_status weft_f_copy_beside(context ctx, const weft_array *src, const weft_array *dst,
                               const uint64_t *fence)
{
    return weft_copy_beside(*ctx, *src, *dst, *fence);
}

weft_status weft_f_load(context ctx, text path, weft_array *out)
{
    wff_call *call = BEGIN(ctx);
    weft_status status = RUN(weft_load, TEXT(path), out);
    if (status == WEFT_OK)
        *out = wff_reversed(call, *out);
    return status;
}

weft_status weft_f_save(context ctx, input a, text path)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_save, wff_reversed(call, a->rank == 0 && wff_dtype(a) ? wff_view(a) : IN(a)),
               TEXT(path));
}
