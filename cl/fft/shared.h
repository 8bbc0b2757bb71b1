/* What stockham.cl shares with its schedule and its launcher. */
#ifndef WF_CL_FFT_SHARED_H
#define WF_CL_FFT_SHARED_H

#include "lib/shared.h"

/* The order in which work-items touch global memory. */
typedef int fft_order;
#define FFT_ALONG 0
#define FFT_ACROSS 1
#define FFT_FLAT 2 /* short lines: the group sweeps over all of them together */

typedef struct {
    int64_t in_offset, out_offset, in_stride, out_stride, lines;
    int64_t first_phase, factor_offset, factor_stride;
    int32_t descending, twist_shift;
    int32_t first_wave, stagger; /* so many groups start one by one, so many cycles apart */
    int32_t prefetches;
    int32_t factors; /* of a line */
} fft_lines_plan;

#endif
