/* Moving elements by index, and filling arrays with sequences and random numbers. */
#ifndef WEFT_MOVE_H
#define WEFT_MOVE_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- By index
 *
 * `indices` has an integer dtype, and a negative index counts from the end. It is a vector that
 * runs along `axis`, as for numpy.take, or has the rank of the other arrays and broadcasts, as for
 * numpy.take_along_axis. Where the indexed array is a vector, the other two have any one shape.
 *
 * An index out of range is a fault: nothing is read or written through it, and the other indices
 * are served. The fault goes to options->info. Without that, the next weft_sync or call with an
 * output on the host fails with WEFT_ERROR_ARGUMENT, once, and names the index. */

typedef struct {
    const weft_array *info; /* an output of one element: 1 after a fault, else 0 */
    uint64_t reserved[8];
} weft_gather_options;

/* out[..., i, ...] = in[..., indices[..., i, ...], ...], or 0 for an index out of range. */
weft_status weft_gather(weft_context *ctx, weft_array in, weft_array indices, int axis,
                        weft_array out, const weft_gather_options *options);

typedef struct {
    /* Not 0: a promise that no element is named twice, which can spare a device a sort. If it is
     * broken, such an element gets an unspecified value. */
    int32_t distinct;
    int32_t unused;
    const weft_array *info;
    uint64_t reserved[8];
} weft_scatter_options;

/* out[..., indices[..., i, ...], ...] = in[..., i, ...], where `in` broadcasts. The rest of `out`
 * stays. Of an index that repeats, the last wins. */
weft_status weft_scatter(weft_context *ctx, weft_array in, weft_array indices, int axis,
                         weft_array out, const weft_scatter_options *options);

/* The same with +=, once for each repeat, as numpy.add.at. On a device, float sums may round
 * differently from run to run, unless WEFT_REPEATABLE is set. */
weft_status weft_scatter_add(weft_context *ctx, weft_array in, weft_array indices, int axis,
                             weft_array out, const weft_scatter_options *options);

/* ---- Sequences. They fill `out` in C order. Their scalars are real, and may live on the device.
 * Elements are computed in F64 (F32 on a device without it) and then converted. */

typedef struct {
    uint64_t reserved[8];
} weft_arange_options;

/* out[i] = start + i * step; exactly, where all three have integer dtypes. */
weft_status weft_arange(weft_context *ctx, weft_array start, weft_array step, weft_array out,
                        const weft_arange_options *options);

typedef struct {
    int32_t no_endpoint; /* not 0: leave out `stop` */
    int32_t unused;
    uint64_t reserved[8];
} weft_linspace_options;

/* numpy.linspace. */
weft_status weft_linspace(weft_context *ctx, weft_array start, weft_array stop, weft_array out,
                          const weft_linspace_options *options);

/* ---- Random numbers */

typedef enum {
    WEFT_DISTRIBUTION_UNIFORM, /* floats in [0, 1); integers over their whole range */
    WEFT_DISTRIBUTION_NORMAL   /* floats with mean 0 and variance 1 */
} weft_distribution;

typedef struct {
    int32_t distribution; /* a weft_distribution; of each part, for a complex dtype */
    int32_t unused;
    uint64_t stream;  /* one of 2^64 independent streams for each seed */
    uint64_t counter; /* the number of the stream's block of 16 bytes to start from */
    int64_t offset;   /* elements to skip, so that a later call can go on where one ended */
    /* NULL, or an integer scalar that is added to `counter`. It may be on the device, where it
     * takes the place of a program's new stream for each step. */
    const weft_array *advance;
    uint64_t reserved[7];
} weft_random_options;

/* Fills `out` in C order from Philox4x32-10 (Salmon and others, 2011). The key is `seed`, and the
 * counter is the block's number and then `stream`, low words first. Uniform numbers have the same
 * bits on every device; normal ones agree to a few roundings. Not for cryptography. */
weft_status weft_random(weft_context *ctx, uint64_t seed, weft_array out,
                        const weft_random_options *options);

#ifdef __cplusplus
}
#endif

#endif
