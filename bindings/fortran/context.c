/* The calls of wff_context.f90. */
#include "bindings/fortran/call.h"

weft_status weft_f_open(weft_context **ctx, optional_text device)
{
    *ctx = NULL;
    wff_call *call = BEGIN(ctx);
    const char *name = TEXT(device);
    return wff_end(call, call->status == WEFT_OK ? weft_open(name, ctx) : call->status);
}

void weft_f_close(weft_context **ctx)
{
    weft_close(*ctx);
    *ctx = NULL;
}

void weft_f_set_error(text message)
{
    wff_call *call = &(wff_call){.function = __func__};
    weft_set_error(TEXT(message));
    wff_end(call, WEFT_OK);
}

weft_status weft_f_sync(context ctx)
{
    return weft_sync(*ctx);
}

weft_status weft_f_fence(context ctx, uint64_t *fence)
{
    return weft_fence(*ctx, fence);
}

weft_status weft_f_wait(context ctx, const uint64_t *fence)
{
    return weft_wait(*ctx, *fence);
}

weft_status weft_f_set_caller(context ctx, const uint64_t *caller)
{
    return weft_set_caller(*ctx, *caller);
}

weft_status weft_f_trim(context ctx)
{
    return weft_trim(*ctx);
}

weft_status weft_f_prefer(context ctx, text providers)
{
    wff_call *call = BEGIN(ctx);
    const char *list = TEXT(providers);
    return RUN(weft_prefer, list);
}

weft_status weft_f_set(context ctx, const int *key, input value)
{
    wff_call *call = BEGIN(ctx);
    int64_t number = wff_is_logical(value) ? FLAG(value) : LONG(value);
    return RUN(weft_set, *key, number);
}

weft_status weft_f_get(context ctx, const int *key, int64_t *value)
{
    return weft_get(*ctx, *key, value);
}

weft_status weft_f_profile_save(context ctx, text path)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_profile_save, TEXT(path));
}
