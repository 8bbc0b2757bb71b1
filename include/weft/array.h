/* Arrays: memory, strided views of it, and copies between views. */
#ifndef WEFT_ARRAY_H
#define WEFT_ARRAY_H

#include <weft/context.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_MAX_RANK 16

/* C64 is a pair of F32 and C128 a pair of F64, real part first. A BOOL is a byte that holds 0 or 1.
 * It counts as the narrowest integer, but any other number becomes 1 when it is stored in one. */
typedef enum {
    WEFT_F32 = 1,
    WEFT_F64,
    WEFT_C64,
    WEFT_C128,
    WEFT_I32,
    WEFT_I64,
    WEFT_U8,
    WEFT_U32,
    WEFT_U64,
    WEFT_F16,
    WEFT_BOOL,
    WEFT_I8,
    WEFT_I16,
    WEFT_U16
} weft_dtype;

/* Bytes in one element; 0 for a value that is no dtype. */
int64_t weft_dtype_size(weft_dtype dtype);
/* "f32", "c128", ...; "invalid" for a value that is no dtype. */
const char *weft_dtype_name(weft_dtype dtype);

/* Write one as WEFT_SHAPE(rows, columns) or WEFT_SCALAR. */
typedef struct {
    int64_t rank, dims[WEFT_MAX_RANK];
} weft_shape;

/* A strided view, passed by value. It owns nothing, so views cost nothing and need no freeing.
 * A function that cannot make the view asked of it returns an invalid array; views of that are
 * invalid too, and the first call that takes one reports the original mistake. */
typedef struct {
    int32_t dtype, rank;
    int64_t shape[WEFT_MAX_RANK], strides[WEFT_MAX_RANK]; /* in elements; may be 0 or negative */
    uint64_t opaque[6];
} weft_array;

/* ---- Memory */

/* An array in C order on the context's device. Its contents are undefined. */
weft_status weft_alloc(weft_context *ctx, weft_dtype dtype, weft_shape shape, weft_array *out);

/* An array in C order in page-locked host memory, which the device copies fastest and which
 * weft_copy_async needs. *data is its first element. */
weft_status weft_alloc_pinned(weft_context *ctx, weft_dtype dtype, weft_shape shape,
                              weft_array *out, void **data);

/* Frees the buffer under any view of it. Calls already made on it still complete. A zeroed
 * weft_array is ignored. */
weft_status weft_free(weft_context *ctx, weft_array a);

/* Views of the caller's memory: in C order, the same but never written, and with given strides. */
weft_array weft_host(void *data, weft_dtype dtype, weft_shape shape);
weft_array weft_host_const(const void *data, weft_dtype dtype, weft_shape shape);
weft_array weft_host_strided(void *data, weft_dtype dtype, weft_shape shape,
                             const int64_t *strides);

/* The address of the first element of a host array, or of any array on the CPU backend. A
 * conjugated view is refused, as its bytes are not its values. */
weft_status weft_host_pointer(weft_context *ctx, weft_array a, void **pointer);

/* Constants of rank 0. Like Python's numbers in NumPy, they take the precision of the operation. */
weft_array weft_real(double x);
weft_array weft_int(int64_t x);
weft_array weft_complex(double re, double im);

/* ---- Views */

weft_shape weft_shape_of(weft_array a);
/* The number of elements; 0 for an invalid array. */
int64_t weft_size(weft_array a);
/* 0 if two views have no byte in common, or one is invalid. Otherwise 1, as also for a few
 * intricate views that interleave without meeting. */
int weft_may_share_memory(weft_array a, weft_array b);

/* As the `stop` of a slice: through the last element, or the first when the step is negative. */
#define WEFT_END INT64_MAX

/* Python's a[start:stop:step] on one axis. */
weft_array weft_slice(weft_array a, int axis, int64_t start, int64_t stop, int64_t step);
/* Python's a[index] on one axis, which is dropped. */
weft_array weft_index(weft_array a, int axis, int64_t index);
/* Swaps the last two axes. */
weft_array weft_transpose(weft_array a);
/* Axis i of the result is axis axes.dims[i] of a: weft_permute(a, WEFT_AXES(2, 0, 1)). */
weft_array weft_permute(weft_array a, weft_shape axes);
/* The same elements in C order in another shape; one size may be -1. Invalid where that would need
 * a copy. */
weft_array weft_reshape(weft_array a, weft_shape shape);
/* numpy.broadcast_to. */
weft_array weft_broadcast(weft_array a, weft_shape shape);
/* numpy.diagonal: drops the two axes and appends their diagonal. */
weft_array weft_diagonal(weft_array a, int axis1, int axis2);
/* The complex conjugate, to read or to write. A real array is returned as it is. */
weft_array weft_conj(weft_array a);
/* The real and imaginary parts of a complex array. weft_real_part returns a real array as it is. */
weft_array weft_real_part(weft_array a);
weft_array weft_imag_part(weft_array a);
/* The same bytes as another dtype, as numpy.ndarray.view. Where the element size changes, the last
 * axis must have stride 1, and its size changes. */
weft_array weft_reinterpret(weft_array a, weft_dtype dtype);

/* ---- Copies */

/* dst = src, broadcast: an upload, a download, a cast, a transpose or, from a constant, a fill.
 * Complex to real is refused. Float to integer truncates and saturates, and NaN gives 0. Integer
 * to integer wraps. To BOOL, all but zero gives 1. */
weft_status weft_copy(weft_context *ctx, weft_array src, weft_array dst);

/* weft_copy between a pinned array without gaps and a device array, but it does not wait. The copy
 * runs in order with other calls; leave the pinned memory alone until weft_wait or weft_sync. */
weft_status weft_copy_async(weft_context *ctx, weft_array src, weft_array dst);

/* A transfer that overlaps computation. It waits for the calls before `fence`, copies on a queue of
 * its own while later calls keep running, and returns when it is done. Those calls must not use
 * either array, and the device array must be older than the fence. One array is pinned and the
 * other on the device; both are in C order without gaps, with one dtype and shape. */
weft_status weft_copy_beside(weft_context *ctx, weft_array src, weft_array dst, uint64_t fence);

#ifdef __cplusplus
}

template <typename... Sizes> inline weft_shape weft_make_shape(Sizes... sizes)
{
    return weft_shape{sizeof...(sizes), {static_cast<int64_t>(sizes)...}};
}
#define WEFT_SHAPE(...) weft_make_shape(__VA_ARGS__)
#define WEFT_SCALAR (weft_shape{0, {0}})
#else
#define WEFT_SHAPE(...)                                                                            \
    ((weft_shape){sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t), {__VA_ARGS__}})
#define WEFT_SCALAR ((weft_shape){0, {0}})
#endif
#define WEFT_AXES(...) WEFT_SHAPE(__VA_ARGS__)

#endif
