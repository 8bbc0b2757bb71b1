/* What is built on a scan. Flags have any dtype, and are set where they are not zero; BOOL and U8
 * are read without a copy. An output of indices or counts has an integer dtype that holds them all.
 */
#ifndef WEFT_PRIMITIVES_H
#define WEFT_PRIMITIVES_H

#include <weft/scan.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Along one axis. The inputs broadcast to `out`. */

typedef struct {
    int32_t reverse; /* not 0: run from the last element to the first */
    int32_t unused;
    const weft_array *segments; /* as in weft_scan_options: each segment is treated on its own */
    uint64_t reserved[8];
} weft_segment_options;

/* out[i] = how many flags before i are set. */
weft_status weft_enumerate(weft_context *ctx, weft_array flags, int axis, weft_array out,
                           const weft_segment_options *options);

/* Copies the first element, or with `reverse` the last, over all the others. */
weft_status weft_distribute(weft_context *ctx, weft_array in, int axis, weft_array out,
                            const weft_segment_options *options);

/* Moves the elements whose flag is set behind the others, or with `reverse` in front of them. Both
 * groups keep their order. */
weft_status weft_split(weft_context *ctx, weft_array in, weft_array flags, int axis, weft_array out,
                       const weft_segment_options *options);

/* ---- Results of variable length
 *
 * The inputs are read in C order, whatever their rank, and the outputs are vectors. `count` has one
 * element and gets the length of the whole result. A shorter output gets as much as fits, and a
 * longer one keeps the rest of its elements. */

typedef struct {
    /* An output as long as `out`: the number in `in` of each of its elements. */
    const weft_array *indices;
    uint64_t reserved[8];
} weft_compact_options;

/* NumPy's in[flags != 0]. `flags` broadcasts to `in`. */
weft_status weft_compact(weft_context *ctx, weft_array in, weft_array flags, weft_array out,
                         weft_array count, const weft_compact_options *options);

/* The same, followed by the other elements in their order. `count` gets the number of set flags. */
weft_status weft_partition(weft_context *ctx, weft_array in, weft_array flags, weft_array out,
                           weft_array count, const weft_compact_options *options);

/* The first of each run of equal elements: numpy.unique, if `in` is sorted. NaNs are equal. */
weft_status weft_unique(weft_context *ctx, weft_array in, weft_array out, weft_array count,
                        const weft_compact_options *options);

typedef struct {
    int32_t op; /* a weft_operator, up to WEFT_OP_MAX */
    int32_t unused;
    uint64_t reserved[8];
} weft_reduce_by_key_options;

/* weft_unique of the keys, and each run's values combined; by default their sum, rounded as by
 * weft_scan. `values` broadcasts to `keys`, so weft_int(1) gives the lengths of the runs. */
weft_status weft_reduce_by_key(weft_context *ctx, weft_array keys, weft_array values,
                               weft_array keys_out, weft_array values_out, weft_array count,
                               const weft_reduce_by_key_options *options);

/* ---- Tables */

typedef struct {
    int32_t count; /* of axes; 0: all */
    int32_t unused;
    int32_t axes[WEFT_MAX_RANK];
    uint64_t reserved[8];
} weft_summed_area_options;

/* out[i, j, ...] = the sum of in[:i + 1, :j + 1, ...]: numpy.cumsum along each of the axes. */
weft_status weft_summed_area(weft_context *ctx, weft_array in, weft_array out,
                             const weft_summed_area_options *options);

typedef struct {
    uint64_t reserved[8];
} weft_histogram_options;

/* numpy.histogram of all of `in`, which is real: counts[i] is the number of elements in
 * [edges[i], edges[i + 1]), and the last bin includes its upper edge. Other elements and NaNs are
 * left out. `edges` is a vector that must not decrease, one longer than `counts`, which has any
 * real dtype. Evenly spaced edges, as from weft_linspace, are the fastest. Edges that decrease
 * are a fault, which the next weft_sync or call with an output on the host reports. Integers are
 * compared exactly with integer edges of any dtype. */
weft_status weft_histogram(weft_context *ctx, weft_array in, weft_array edges, weft_array counts,
                           const weft_histogram_options *options);

#ifdef __cplusplus
}
#endif

#endif
