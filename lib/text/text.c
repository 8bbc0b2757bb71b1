#include "lib/text/text.h"

_Static_assert(sizeof(weft_arg) == sizeof(weft_array) + 16, "weft_arg is part of the ABI");

bool wf_has_own_prefix(const wf_token *word)
{
    return strncasecmp(word->text, "wf_", 3) == 0 || strncasecmp(word->text, "weft_", 5) == 0;
}

const char *wf_why_no_name(const wf_token *word)
{
    /* Of C, OpenCL C and CUDA together, so that a text means the same on every backend. */
    static const char keywords[] =
        " auto break case char const continue default do double else enum extern float for goto if "
        "inline int long register restrict return short signed sizeof static struct switch typedef "
        "union unsigned void volatile while asm bool true false uchar ushort uint ulong half "
        "global "
        "local constant private generic kernel pipe read_only write_only read_write class new "
        "delete "
        "this template typename namespace operator public protected virtual friend using try catch "
        "throw and or not xor typeof ";
    static const char macros[] = " ITEM GROUP GROUPS LANES DEVICE SHARED TABLE ALIGNED UNROLL NAN "
                                 "INFINITY NULL M_PI linux unix ";
    if (word->kind != WF_NAME)
        return "is no identifier";
    if (word->length > WF_MAX_NAME)
        return "is longer than 63 characters";
    if (wf_is_among(word, keywords) || wf_is_among(word, macros))
        return "is a keyword or a macro on some backend";
    if (wf_has_own_prefix(word) || strncmp(word->text, "__", 2) == 0)
        return "starts with a reserved prefix";
    return NULL;
}

weft_status wf_check_arg_list(int count, const weft_arg *args)
{
    if (count < 1 || count > WEFT_MAX_TEXT_ARGS)
        return wf_refuse("count is %d: it must be from 1 to %d", count, WEFT_MAX_TEXT_ARGS);
    if (!args)
        return wf_refuse("args is NULL");
    for (int i = 0; i < count; i++) {
        if (!args[i].name)
            return wf_refuse("args[%d].name is NULL", i);
        if (args[i].unused)
            return wf_refuse("args[%d].unused must be zero", i);
    }
    return WEFT_OK;
}

weft_status wf_check_supported(const weft_context *ctx, const char *name, weft_dtype dtype)
{
    if (wf_needs_fp64(dtype) && !ctx->device.has_fp64)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "%s is %s, and %s has no fp64", name,
                       weft_dtype_name(dtype), ctx->device.name);
    return WEFT_OK;
}

const char *wf_c_type(weft_dtype dtype)
{
    static const char *const names[WF_DTYPE_LIMIT] = {
        [WEFT_F32] = "float",      [WEFT_F64] = "double",     [WEFT_C64] = "weft_c64",
        [WEFT_C128] = "weft_c128", [WEFT_I32] = "int",        [WEFT_I64] = "long",
        [WEFT_U8] = "uchar",       [WEFT_U32] = "uint",       [WEFT_U64] = "ulong",
        [WEFT_BOOL] = "uchar",     [WEFT_I8] = "signed char", [WEFT_I16] = "short",
        [WEFT_U16] = "ushort"};
    return names[wf_text_dtype(dtype)];
}

weft_status wf_make_key(weft_context *ctx, const void *head, size_t head_bytes, int count,
                        const char *const *texts, wf_text_key *key)
{
    key->length = head_bytes;
    for (int i = 0; i < count; i++)
        key->length += texts[i] ? strlen(texts[i]) + 2 : 1;
    key->bytes = key->room;
    if (key->length > sizeof key->room)
        TRY(wf_host_scratch(ctx, (int64_t)key->length, (void **)&key->bytes));
    char *end = mempcpy(key->bytes, head, head_bytes);
    for (int i = 0; i < count; i++) {
        *end++ = (char)(texts[i] != NULL);
        if (texts[i])
            end = stpcpy(end, texts[i]) + 1;
    }
    return WEFT_OK;
}

weft_array wf_traffic(int64_t bytes)
{
    return (weft_array){WEFT_U8, 1, {bytes}, {1}, {[WF_KIND] = WF_ON_HOST}};
}

int64_t wf_distinct_bytes(const weft_array *a)
{
    int64_t bytes = wf_is_constant(a) ? 0 : weft_dtype_size(a->dtype);
    for (int axis = 0; axis < a->rank; axis++)
        bytes *= a->strides[axis] != 0 ? a->shape[axis] : 1;
    return bytes;
}
