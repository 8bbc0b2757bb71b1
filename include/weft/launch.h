/* The caller's own kernels, in CUDA C or OpenCL C. docs/launch.md lists what a kernel may use. */
#ifndef WEFT_LAUNCH_H
#define WEFT_LAUNCH_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_MAX_SOURCE_BYTES 1048576 /* of each file */
#define WEFT_MAX_SOURCE_NESTING                                                                    \
    200 /* of brackets, statements, types, macros, #ifs, includes and templates */
#define WEFT_MAX_SOURCE_INSTANCES 4096 /* of one template */
#define WEFT_MAX_SOURCE_STEPS 10000000 /* in computing constants */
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
    /* The source's file, which is read if `source` is NULL. #include "..." looks beside the file
     * that holds it, and then in include_dirs; #include <...> looks only there. */
    const char *path;
    const char *const *include_dirs;
    const char *const *defines; /* each "NAME" or "NAME=value" */
    int32_t include_dir_count, define_count;
    uint64_t reserved[4];
} weft_launch_options;

/* kernel<<<grid, block>>>(arguments...), for the function named `kernel` in `source`. The name may
 * be qualified, be an instance such as "reduce<float, 256>", and end with the parameters' types in
 * parentheses. grid counts blocks and block threads, each as WEFT_SHAPE(x), (x, y) or (x, y, z).
 * For a parameter that is a pointer            pass an array of its element type, or weft_int(0)
 * for NULL. The kernel sees it in C order: any other view is copied, and copied back unless the
 *                        pointer is to const or the view cannot be written. A view that is copied
 *                        back must be the same as each other writable one, or apart from it
 *   a number             pass a constant or a host scalar, whose value must fit
 *   a struct or vector   pass a host array of exactly its bytes. If a CUDA struct holds pointers,
 *                        pass each of its members in turn instead
 *   a local pointer      (OpenCL) pass the bytes of local memory, as weft_int
 *
 * A source is translated and compiled once, and then found by its content, until a file changes. A
 * fault in it gives WEFT_ERROR_COMPILE and its line. The "cpu" backend runs neither language, and
 * "cuda" does not run OpenCL C: WEFT_ERROR_UNSUPPORTED. Nothing checks the indices that a kernel
 * computes. */
weft_status weft_launch(weft_context *ctx, const char *source, const char *kernel, weft_shape grid,
                        weft_shape block, int count, const weft_array *arguments,
                        const weft_launch_options *options);

/* Translates and compiles a kernel as its first launch would, and runs nothing. */
weft_status weft_build_kernel(weft_context *ctx, const char *source, const char *kernel,
                              const weft_launch_options *options);

typedef struct {
    /* As weft_launch takes it. For a template this is an instance that the source names, or
     * failing that one with float for each type and 1 for each value. */
    char name[1024];
    char parameters[1024]; /* as they are written */
    char file[1024];
    int32_t line, is_template;
} weft_kernel_info;

/* Describes up to `capacity` of the kernels that a CUDA source and its includes define, and sets
 * *count to the number of them all. It works on every backend. */
weft_status weft_list_kernels(weft_context *ctx, const char *source, weft_kernel_info *kernels,
                              int capacity, int *count, const weft_launch_options *options);

#ifdef __cplusplus
}
#endif

#endif
