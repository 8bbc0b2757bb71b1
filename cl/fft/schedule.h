/* How stockham.cl shares out a transform: its radices, its work-items and its tile. */
#ifndef WF_CL_FFT_SCHEDULE_H
#define WF_CL_FFT_SCHEDULE_H

#include "cl/fft/shared.h"
#include "cl/kernel.h"

#define FFT_MAX_STAGES 8

/* All that a schedule depends on. It is a cache key. */
typedef struct {
    int64_t dtype, points, core, convolves, twisted;
    int64_t in_across, out_across, may_flatten;
    int64_t is_plain; /* complex on both sides, with no taps or factors */
} fft_demand;

typedef struct {
    int inner, outer; /* the radix, as butterfly.cl factors it */
    int roots_at;
    int previous; /* the radix of the stage before */
    int span;     /* the product of all earlier radices */
    int pad;
    int twiddles_at;
} fft_stage;

typedef struct {
    int lines, workers, held, pitch;
    int by_parts;          /* the tile holds only the real or the imaginary parts at a time */
    int derived;           /* most twiddles are products of two that are read */
    int stagger;           /* cycles over which the first groups start */
    int prefetched_groups; /* that ask together for the lines of as many others; or 0 */
    fft_order in_order, out_order;
    int count;
    fft_stage stages[FFT_MAX_STAGES], second_stages[FFT_MAX_STAGES];
    int largest_factor, root_count;
    int roots[FFT_MAX_STAGES * (WF_FFT_LARGEST_RADIX / 2 + 2)][4];
    weft_array twiddles;
} fft_schedule;

static inline int wf_cl_fft_radix(const fft_stage *stage)
{
    return stage->inner * stage->outer;
}

weft_status wf_cl_fft_schedule(weft_context *ctx, const fft_demand *demand,
                               const fft_schedule **schedule);

#endif
