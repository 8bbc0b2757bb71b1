/* The part of users' C that reads the same on every backend. It follows the backend's dialect. */

#include "lib/text/constants.inc"
#include "lib/text/math.inc"

#define WF_T weft_c64
#define WF_R float
#define WF_MAKE weft_make_c64
#define WF_LARGE 0x1p50f
#define WF_ROOT_OF_RANGE 0x1p65f
#include "lib/text/complex.inc"

#if HAS_FP64
#define WF_T weft_c128
#define WF_R double
#define WF_MAKE weft_make_c128
#define WF_LARGE 0x1p480
#define WF_ROOT_OF_RANGE 0x1p513
#include "lib/text/complex.inc"
#endif

#undef clamp
#define clamp(x, low, high) min(max(x, low), high)
