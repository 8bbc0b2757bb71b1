/* The weighted sums of the fast stencils, over cells that already hold their halo. */
#ifndef WF_CPU_STENCIL_SUMS_H
#define WF_CPU_STENCIL_SUMS_H

#include "lib/backend.h"

/* Lines are summed a band at a time, or else singly in blocks of this many bytes. */
#define STENCIL_BAND 4
#define STENCIL_BLOCK_BYTES 256

/* The taps in the order in which they are summed. The first 3 * `triples` come in threes that are
 * neighbours along Y, which share their loads within a band. */
typedef struct {
    int count, triples;
    const stencil_tap *taps;
    const void *weights;
    weft_dtype dtype;
} stencil_order;

/* Valid until the frame ends. With per-point weights the order stays the problem's. */
weft_status wf_cpu_stencil_order(weft_context *ctx, const stencil_problem *problem,
                                 stencil_order *order);

/* STENCIL_BAND lines of memory, as long as a band's, that will be needed soon. */
typedef struct {
    const char *first;
    int64_t pitch; /* in bytes */
} stencil_ahead;

/* sums[y][x] = *start + the sum over taps k of weight[k] * cells[y][offsets[k] + x]. `start` may be
 * NULL, and `length` is a block at least. No offset is negative, so `sums` may be `cells` if
 * `length` is whole blocks. */
typedef struct {
    const void *cells, *start;
    void *sums;
    const int64_t *offsets;
    int64_t cell_pitch, sum_pitch, lines, length; /* in elements */
    const stencil_ahead *ahead;                   /* to prefetch meanwhile */
    int ahead_count;
} stencil_band;

void wf_cpu_stencil_sum(const stencil_order *order, const stencil_band *band);

#endif
