/* Scans, reductions and sorts over a whole block, for users' kernels; docs/launch.md describes
 * them. */
#include "cl/shim/block.cl"

/* As weft_operator. */
enum { WEFT_OP_SUM, WEFT_OP_PRODUCT, WEFT_OP_MIN, WEFT_OP_MAX };

#define WEFT_T int
#define WEFT_HIGHEST 0x7fffffff
#define WEFT_LOWEST (-WEFT_HIGHEST - 1)
#include "cl/shim/group.inc"

#define WEFT_T unsigned
#define WEFT_HIGHEST (~0U)
#define WEFT_LOWEST 0
#include "cl/shim/group.inc"

#define WEFT_T long
#define WEFT_HIGHEST 0x7fffffffffffffff
#define WEFT_LOWEST (-WEFT_HIGHEST - 1)
#include "cl/shim/group.inc"

#define WEFT_T unsigned long
#define WEFT_HIGHEST (~0UL)
#define WEFT_LOWEST 0
#include "cl/shim/group.inc"

#ifdef __CUDACC__
#define WEFT_INFINITY __int_as_float(0x7f800000)

#define WEFT_T long long
#define WEFT_HIGHEST 0x7fffffffffffffff
#define WEFT_LOWEST (-WEFT_HIGHEST - 1)
#include "cl/shim/group.inc"

#define WEFT_T unsigned long long
#define WEFT_HIGHEST (~0UL)
#define WEFT_LOWEST 0
#include "cl/shim/group.inc"
#else
#define WEFT_INFINITY INFINITY
#endif

#define WEFT_T float
#define WEFT_HIGHEST WEFT_INFINITY
#define WEFT_LOWEST (-WEFT_INFINITY)
#include "cl/shim/group.inc"

#if HAS_FP64
#define WEFT_T double
#define WEFT_HIGHEST WEFT_INFINITY
#define WEFT_LOWEST (-WEFT_INFINITY)
#include "cl/shim/group.inc"
#endif
