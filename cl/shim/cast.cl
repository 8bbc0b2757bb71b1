/* Conversion to T from S, the type of SOURCE_DTYPE, by weft_copy's rules. */
#include "cl/shim/types.cl"

typedef TYPE_OF(SOURCE_DTYPE) S;

/* What an S is computed with. */
#if SOURCE_DTYPE == F16
typedef float source_number;
#else
typedef S source_number;
#endif

DEVICE T cast(S stored)
{
#if SOURCE_DTYPE == DTYPE
    return stored;
#else
#if SOURCE_DTYPE == F16
    source_number x = half_to_float(stored);
#else
    source_number x = stored;
#endif
#if DTYPE_IS_COMPLEX(SOURCE_DTYPE)
    return make_T(x.x, x.y);
#elif DTYPE == BOOL
    return x != 0;
#elif DTYPE == F16 && SOURCE_DTYPE == F64
    return double_to_half(x);
#elif DTYPE == F16
    return float_to_half((float)x); /* an integer that a float rounds overflows a half anyway */
#elif IS_INTEGER && !DTYPE_IS_INTEGER(SOURCE_DTYPE)
    return isnan(x)                      ? 0
           : x >= (source_number)HIGHEST ? HIGHEST
           : x <= (source_number)LOWEST  ? LOWEST
                                         : (T)x;
#else
    return make_T(x, 0);
#endif
#endif
}
