/* One transform on random data, compared with its definition. */
#ifndef WEFT_CHECK_FFT_CASE_H
#define WEFT_CHECK_FFT_CASE_H

#include "tools/check/test_case.h"

typedef enum { C2C, R2C, C2R, DCT, DST } fft_form;

typedef struct {
    fft_form form;
    int type;         /* of a DCT or DST */
    weft_dtype dtype; /* complex for the first three forms */
    weft_shape shape; /* of the side that is not halved */
    weft_fft_options options;
    layout in, out;
    bool in_place;
} fft_case;

void expect_transform(test_case *t, const fft_case *c);

/* The bound on the relative L2 error of transforms over so many points, which grows by
 * one rounding for each level of butterflies. */
long double fft_tolerance(weft_dtype dtype, int64_t points);

weft_dtype parts_dtype(weft_dtype dtype);

#endif
