/* Sizes, names and promotion of dtypes. */
#include "lib/core/dtype.h"

static const struct {
    const char *name;
    int float_bytes; /* of the narrowest real float that NumPy trusts with its values */
} dtypes[WF_DTYPE_LIMIT] = {
    [0] = {"invalid", 0},      [WEFT_BOOL] = {"bool", 2}, [WEFT_F16] = {"f16", 2},
    [WEFT_F32] = {"f32", 4},   [WEFT_F64] = {"f64", 8},   [WEFT_C64] = {"c64", 4},
    [WEFT_C128] = {"c128", 8}, [WEFT_I8] = {"i8", 2},     [WEFT_I16] = {"i16", 4},
    [WEFT_I32] = {"i32", 8},   [WEFT_I64] = {"i64", 8},   [WEFT_U8] = {"u8", 2},
    [WEFT_U16] = {"u16", 4},   [WEFT_U32] = {"u32", 8},   [WEFT_U64] = {"u64", 8},
};

int64_t(weft_dtype_size)(weft_dtype dtype)
{
    return wf_is_dtype(dtype) ? wf_dtype_size(dtype) : 0;
}

const char *weft_dtype_name(weft_dtype dtype)
{
    return dtypes[wf_is_dtype(dtype) ? dtype : 0].name;
}

int64_t wf_largest_integer(weft_dtype dtype)
{
    int64_t bits = dtype == WEFT_BOOL ? 1 : 8 * wf_dtype_size(dtype) - wf_is_signed_integer(dtype);
    return INT64_MAX >> (63 - wf_min(bits, 63));
}

static weft_dtype promote_integers(weft_dtype a, weft_dtype b)
{
    if (a == WEFT_BOOL || b == WEFT_BOOL)
        return a == WEFT_BOOL ? b : a;
    weft_dtype wider = wf_dtype_size(a) > wf_dtype_size(b) ? a : b;
    if (wf_is_signed_integer(a) == wf_is_signed_integer(b))
        return wider;
    if (wf_dtype_size(a) != wf_dtype_size(b) && wf_is_signed_integer(wider))
        return wider;
    int64_t bytes = wf_dtype_size(wider);
    return bytes == 1 ? WEFT_I16 : bytes == 2 ? WEFT_I32 : bytes == 4 ? WEFT_I64 : WEFT_F64;
}

weft_dtype wf_promote_pair(weft_dtype a, weft_dtype b)
{
    if (a == b)
        return a;
    if (wf_is_integer(a) && wf_is_integer(b))
        return promote_integers(a, b);
    int64_t bytes = wf_max(dtypes[a].float_bytes, dtypes[b].float_bytes);
    if (wf_is_complex(a) || wf_is_complex(b))
        return bytes == 8 ? WEFT_C128 : WEFT_C64;
    return bytes == 8 ? WEFT_F64 : bytes == 4 ? WEFT_F32 : WEFT_F16;
}
