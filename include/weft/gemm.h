/* Matrix products. */
#ifndef WEFT_GEMM_H
#define WEFT_GEMM_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How a product may use a GPU's matrix units, which are fastest on numbers with few digits. Other
 * dtypes than a mode's own, and devices that would gain nothing from it, compute strictly. */
typedef enum {
    WEFT_PRECISION_DEFAULT, /* the context's WEFT_PRECISION, which is strict unless it is set */
    /* For F32 and C64. */
    WEFT_PRECISION_SPLIT, /* three TF32 products for each: about as accurate, but Inf gives NaN */
    WEFT_PRECISION_TF32,  /* the operands are rounded to 11 significant bits */
    /* For F64 and C128: exact products of bytes, within the error bound of a strict product. */
    WEFT_PRECISION_EMULATED,
    WEFT_PRECISION_STRICT /* IEEE arithmetic in the dtype's precision, or a higher one */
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
