/* Kernels over n-dimensional arrays. docs/nd.md describes the notation. */
#ifndef WEFT_ND_H
#define WEFT_ND_H

#include <weft/map.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Runs a kernel: a signature, annotations, and a body in C that runs once for each point.
 *
 *     (<real>[b,y,x] smooth = 0) << [b,y,x] << (<real>[b,y,x] image):
 *         b:     variable
 *         image: wrapped
 *     {
 *         for (tap in stencil(image))
 *             smooth(b,y,x) += tap.weight * image(tap.b, tap.y, tap.x);
 *     }
 *
 * `args` name every array, scalar and stencil of the source, in any order. Types and sizes bind
 * from them and are checked. An output whose array is zeroed is allocated and returned in its
 * place, for the caller to free; a call that fails allocates nothing. The signature says what is an
 * output, so `output` need not be set. A stencil is an array of weights, as for weft_stencil.
 *
 * A source is compiled once for each set of dtypes, layouts, zero patterns of stencils, and sizes
 * that are not marked variable. Under WEFT_CHECKING the call waits, and an index out of range gives
 * WEFT_ERROR_ARGUMENT with its line. */
weft_status weft_nd(weft_context *ctx, const char *source, int count, weft_arg *args,
                    const weft_map_options *options);

#ifdef __cplusplus
}
#endif

#endif
