/* Weft inside a CUDA program. This header needs none of CUDA's: a stream is a cudaStream_t or a
 * CUstream, and a pointer is what cudaMalloc or cuMemAlloc gave. */
#ifndef WEFT_CUDA_H
#define WEFT_CUDA_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A context that enqueues on the caller's stream, which must outlive it. NULL is the default stream
 * of the calling thread's current device. */
weft_status weft_cuda_adopt(void *stream, weft_context **ctx);

/* The stream of a CUDA context. Work put on it is in order with Weft's. */
weft_status weft_cuda_stream(weft_context *ctx, void **stream);

/* Makes the work that is put on `stream` from now on wait for the calls made so far. The host does
 * not wait. */
weft_status weft_cuda_hand_over(weft_context *ctx, void *stream);

/* A C-order array over the caller's memory on the context's device, which must outlive the work
 * queued on it. weft_free forgets the array and leaves the memory alone. */
weft_status weft_cuda_wrap(weft_context *ctx, void *pointer, weft_dtype dtype, weft_shape shape,
                           weft_array *out);

/* The address of a device array's first element. A conjugated view is refused, as its bytes are not
 * its values. */
weft_status weft_cuda_pointer(weft_context *ctx, weft_array a, void **pointer);

#ifdef __cplusplus
}
#endif

#endif
