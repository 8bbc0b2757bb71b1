/* Matrix products. */
#ifndef WEFT_GEMM_H
#define WEFT_GEMM_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How much accuracy a product in F32 or C64 may give up for speed. Other dtypes, and devices that
 * would gain nothing, always compute strictly. */
typedef enum {
    WEFT_PRECISION_STRICT, /* IEEE arithmetic in the dtype's precision, or a higher one */
    WEFT_PRECISION_SPLIT,  /* three TF32 products for each: about as accurate, but Inf gives NaN */
    WEFT_PRECISION_TF32    /* the operands are rounded to 11 significant bits */
} weft_precision;

typedef struct {
    int32_t precision, unused;
    uint64_t reserved[8];
} weft_gemm_options;

/* c = alpha * a @ b + beta * c, with a of shape (..., m, k), b (..., k, n) and c (..., m, n).
 *
 * The leading axes of a and b are broadcast to those of c. As in numpy.matmul, a or b may be a
 * vector, and c then lacks that axis. Transposes and conjugates are views: weft_transpose and
 * weft_conj. alpha and beta are constants or arrays of one element, which may be on the device.
 * beta = 0 never reads c, and alpha = 0 never reads a or b. Alpha scales first, so a
 * tiny or huge one brings into range a product that is outside it.
 *
 * It computes in the promotion of all five dtypes. Integers wrap, and F16 is summed in F32.
 * Errors: WEFT_ERROR_ARGUMENT for shapes that do not fit, or a complex product into a real c. */
weft_status weft_gemm(weft_context *ctx, weft_array alpha, weft_array a, weft_array b,
                      weft_array beta, weft_array c, const weft_gemm_options *options);

#ifdef __cplusplus
}
#endif

#endif
