/* Transforms and convolutions by their definitions, in long double, on arrays in C order. */
#ifndef WEFT_CHECK_FFT_ORACLE_H
#define WEFT_CHECK_FFT_ORACLE_H

#include "tools/check/test_case.h"

/* weft_fft of `values`. `samples` is the shape of the side that is not halved. */
number *fourier_oracle(test_case *t, const number *values, weft_shape samples, bool real_in,
                       bool real_out, const weft_fft_options *options);

/* weft_dct, or weft_dst. */
number *trigonometric_oracle(test_case *t, const number *values, weft_shape shape, int type,
                             bool sine, const weft_fft_options *options);

/* weft_convolve or weft_correlate of two matrices over both axes. The result is the middle of the
 * full one. */
number *convolution_oracle(test_case *t, const sample *a, const sample *b, weft_shape result,
                           bool correlates);

/* The options' axes, all of them where it lists none, and none negative. */
weft_shape listed_axes(const weft_fft_options *options, weft_shape shape);

#endif
