/* The part of users' C that reads the same on every backend. It follows the backend's dialect. */

#include "lib/text/constants.inc"
#include "lib/text/math.inc"

#define WF_T weft_c64
#define WF_R float
#define WF_MAKE weft_make_c64
#define WF_SUFFIXED(name) name##_c64
#define WF_LARGE 0x1p50f
#define WF_ROOT_OF_RANGE 0x1p65f
#include "lib/text/complex.inc"

#if HAS_FP64
#define WF_T weft_c128
#define WF_R double
#define WF_MAKE weft_make_c128
#define WF_SUFFIXED(name) name##_c128
#define WF_LARGE 0x1p480
#define WF_ROOT_OF_RANGE 0x1p513
#include "lib/text/complex.inc"

WF_FUNCTION weft_c64 weft_to_c64(weft_c128 z)
{
    return weft_make_c64((float)z.re, (float)z.im);
}

WF_FUNCTION weft_c128 weft_to_c128(weft_c64 z)
{
    return weft_make_c128(z.re, z.im);
}
#endif

#undef clamp
#define clamp(x, low, high) min(max(x, low), high)
