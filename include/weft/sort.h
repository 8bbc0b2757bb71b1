/* Sorting, merging and searching. Keys have any real dtype. NaN counts as largest, and -0.0 equals
 * 0.0; both keep their bits. Equal keys keep their order, also when the order is descending. */
#ifndef WEFT_SORT_H
#define WEFT_SORT_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int32_t descending; /* not 0: largest first */
    int32_t unused;
    /* An output with the shape of `out`: where along the axis each of its keys came from, as
     * numpy.argsort. WEFT_I64 needs no copy; another integer dtype must hold every index. */
    const weft_array *indices;
    uint64_t reserved[8];
} weft_sort_options;

/* numpy.sort, stable. `in` and `out` have the same shape, and may be the same view. */
weft_status weft_sort(weft_context *ctx, weft_array in, int axis, weft_array out,
                      const weft_sort_options *options);

/* The same, and each value moves with its key. `values` has any dtype and broadcasts to `keys`. */
weft_status weft_sort_by_key(weft_context *ctx, weft_array keys, weft_array values, int axis,
                             weft_array keys_out, weft_array values_out,
                             const weft_sort_options *options);

/* weft_sort of `a` followed by `b` along an axis, where each is sorted already. That axis of `out`
 * is as long as both together; on the others they broadcast to it. Inputs that are not sorted give
 * an unspecified choice of their elements. */
weft_status weft_merge(weft_context *ctx, weft_array a, weft_array b, int axis, weft_array out,
                       const weft_sort_options *options);

/* The element that weft_sort would put at index k; a negative k counts from the end. `out` has the
 * shape of `in` without the axis. */
weft_status weft_kth(weft_context *ctx, weft_array in, int axis, int64_t k, weft_array out,
                     const weft_sort_options *options);

typedef struct {
    int32_t descending; /* not 0: `sorted` has its largest first */
    int32_t right;      /* not 0: the last such index, after the keys that are equal */
    uint64_t reserved[8];
} weft_search_options;

/* numpy.searchsorted: the first index along the last axis of `sorted` at which each of `values`
 * could be inserted. `values` broadcasts to `out`, which has an integer dtype. Leading axes of
 * `sorted` broadcast to all but the last axis of `out`. Integers are compared exactly, whatever the
 * two dtypes. */
weft_status weft_search(weft_context *ctx, weft_array sorted, weft_array values, weft_array out,
                        const weft_search_options *options);

#ifdef __cplusplus
}
#endif

#endif
