/* Lengths, and the cached tables that go with them. What these functions hand out stays valid until
 * the outermost public call ends. */
#ifndef WF_FFT_TABLES_H
#define WF_FFT_TABLES_H

#include "lib/core/call.h"
#include "lib/fft/problem.h"

/* The fastest method for a number of points, and the length of its core transform. */
fft_method wf_fft_method(int64_t points, int64_t *core);
int64_t wf_fft_bluestein_core(int64_t points);

/* Bluestein's plan for a length whose core takes several passes. It gives the first `bins` bins,
 * and its filter is in the order of wf_fft_scrambled. */
weft_status wf_fft_long_plan(weft_context *ctx, weft_dtype dtype, int64_t points, int64_t bins,
                             const fft_plan **plan);

weft_status wf_fft_roots(weft_context *ctx, weft_dtype dtype, int64_t order,
                         const fft_roots **roots);

/* A vector of I32 that outlives the call. */
weft_status wf_fft_index_table(weft_context *ctx, int64_t count, const int32_t *values,
                               weft_array *table);

/* Replaces `values` by their inverse transform, worked out on the host in long double. */
weft_status wf_fft_precise_inverse(weft_context *ctx, int64_t count, double _Complex *values);

#endif
