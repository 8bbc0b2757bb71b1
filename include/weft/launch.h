/* The caller's own kernels, in CUDA C or OpenCL C. docs/launch.md lists what a kernel may use. */
#ifndef WEFT_LAUNCH_H
#define WEFT_LAUNCH_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_MAX_SOURCE_BYTES 1048576
#define WEFT_MAX_SOURCE_NESTING 200 /* of brackets, statements, types, macros and #ifs */
#define WEFT_MAX_SOURCE_ARGS 64

typedef enum { WEFT_LANGUAGE_CUDA, WEFT_LANGUAGE_OPENCL } weft_language;

typedef struct {
    int32_t language;     /* a weft_language */
    int32_t fast_math;    /* not 0: the compiler may trade accuracy for speed */
    int64_t shared_bytes; /* for CUDA's extern __shared__ arrays */
    /* The last variable_count arguments are not parameters, but the __constant__ and __device__
     * variables with these names, which the kernel must use: arrays of exactly their size. */
    const char *const *variables;
    int32_t variable_count, unused;
    uint64_t reserved[8];
} weft_launch_options;

/* kernel<<<grid, block>>>(arguments...), for the function named `kernel` in `source`. grid counts
 * blocks and block threads, each as WEFT_SHAPE(x), (x, y) or (x, y, z). For a parameter that is
 *   a pointer            pass an array of its element type, or weft_int(0) for NULL. The kernel
 *                        sees it in C order: any other view is copied, and copied back unless the
 *                        pointer is to const or the view cannot be written. A view that is copied
 *                        back must be the same as each other writable one, or apart from it
 *   a number             pass a constant or a host scalar, whose value must fit
 *   a struct or vector   pass a host array of exactly its bytes
 *   a local pointer      (OpenCL) pass the bytes of local memory, as weft_int
 *
 * A source is translated and compiled once, and then found by its content. A fault in it gives
 * WEFT_ERROR_COMPILE and its line. The "cpu" backend runs neither language, and "cuda" does not run
 * OpenCL C: WEFT_ERROR_UNSUPPORTED. Nothing checks the indices that a kernel computes. */
weft_status weft_launch(weft_context *ctx, const char *source, const char *kernel, weft_shape grid,
                        weft_shape block, int count, const weft_array *arguments,
                        const weft_launch_options *options);

#ifdef __cplusplus
}
#endif

#endif
