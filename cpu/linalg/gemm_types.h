/* Includes PRODUCT_TEMPLATE, after the arithmetic that all products share, for each dtype that a
 * product is computed in. FOR_PRODUCTS(name) lists the instances by wf_gemm_dtype. */
#include "cpu/linalg/arithmetic.h"

#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#define TEMPLATE "cpu/linalg/gemm_arithmetic.inc"
#include "lib/each_dtype.h"

#define SELECTED (u32, WEFT_U32, uint32_t, uint32_t, 0, 1)
#include "cpu/linalg/gemm_arithmetic.inc"
#undef SELECTED
#define SELECTED (u64, WEFT_U64, uint64_t, uint64_t, 0, 1)
#include "cpu/linalg/gemm_arithmetic.inc"
#undef SELECTED

#define FOR_PRODUCTS(name)                                                                         \
    FOR_REAL(name), FOR_COMPLEX(name), [WEFT_U32] = name##_u32, [WEFT_U64] = name##_u64
