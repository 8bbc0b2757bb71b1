/* The part of users' C that reads the same on every backend. It follows the backend's dialect. */

#define WF_T weft_c64
#define WF_R float
#define WF_MAKE weft_make_c64
#include "lib/text/complex.inc"

#if HAS_FP64
#define WF_T weft_c128
#define WF_R double
#define WF_MAKE weft_make_c128
#include "lib/text/complex.inc"
#endif

#undef clamp
#define clamp(x, low, high) min(max(x, low), high)
