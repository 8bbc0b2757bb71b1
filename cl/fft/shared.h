/* What stockham.cl shares with its schedule. */
#ifndef WF_CL_FFT_SHARED_H
#define WF_CL_FFT_SHARED_H

/* The order in which work-items touch global memory. */
typedef int fft_order;
#define FFT_ALONG 0
#define FFT_ACROSS 1
#define FFT_FLAT 2 /* short lines: the group sweeps over all of them together */

#endif
