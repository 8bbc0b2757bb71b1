/* Scans and reductions. */
#ifndef WEFT_SCAN_H
#define WEFT_SCAN_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As in NumPy, integers wrap, a NaN wins every minimum and maximum, and complex numbers are ordered
 * by their real parts first. */
typedef enum {
    WEFT_OP_SUM,
    WEFT_OP_PRODUCT,
    WEFT_OP_MIN,
    WEFT_OP_MAX,
    /* For weft_reduce only. */
    WEFT_OP_ARGMIN, /* the first extreme's number, counted in C order over the reduced axes */
    WEFT_OP_ARGMAX,
    WEFT_OP_ANY, /* 1 if any element is not zero, else 0 */
    WEFT_OP_ALL,
    /* These compute in floats, with no overflow or underflow on the way. No elements give NaN. */
    WEFT_OP_MEAN,
    WEFT_OP_VARIANCE, /* the sum of |x - mean|^2, over the count less `correction`; it is real */
    WEFT_OP_DEVIATION /* its square root */
} weft_operator;

typedef struct {
    int32_t op;        /* a weft_operator, up to WEFT_OP_MAX */
    int32_t exclusive; /* not 0: leave out each element's own value, and start with the identity */
    int32_t reverse;   /* not 0: run from the last element to the first */
    int32_t unused;
    /* Flags that broadcast to `in`: the scan starts anew in each segment. A flag is not zero at a
     * segment's lowest index, also when `reverse` is set. Flags of BOOL or U8 need no copy. */
    const weft_array *segments;
    uint64_t reserved[8];
} weft_scan_options;

/* out[i] = in[0] op ... op in[i] along one axis; by default numpy.cumsum. `in` and `out` have the
 * same shape and any dtype, and may be the same view. The identity of a minimum or a maximum is
 * infinity, or the extreme integer. On a device, the rounding of a long float sum or product may
 * differ from run to run unless WEFT_REPEATABLE is set. */
weft_status weft_scan(weft_context *ctx, weft_array in, int axis, weft_array out,
                      const weft_scan_options *options);

typedef struct {
    int32_t op;    /* a weft_operator */
    int32_t count; /* of axes; 0: all */
    int32_t axes[WEFT_MAX_RANK];
    double correction; /* of a variance or a deviation: NumPy's ddof */
    uint64_t reserved[7];
} weft_reduce_options;

/* Combines the elements along some axes; by default numpy.sum of everything. `out` has the shape of
 * `in` with those axes dropped, or kept with size 1. The dtype of `out` takes part in the
 * promotion, so U8 elements sum into an I64 without wrapping. Float sums are taken in a tree, and
 * give the same bits on every run. An extreme of no elements is refused. */
weft_status weft_reduce(weft_context *ctx, weft_array in, weft_array out,
                        const weft_reduce_options *options);

#ifdef __cplusplus
}
#endif

#endif
