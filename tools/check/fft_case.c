#include "tools/check/fft_case.h"

#include <math.h>

#include "tools/check/fft_oracle.h"

long double fft_tolerance(weft_dtype dtype, int64_t points)
{
    return epsilon(dtype) * (2 + log2l((long double)points) / 2);
}

weft_dtype parts_dtype(weft_dtype dtype)
{
    return dtype == WEFT_C64 ? WEFT_F32 : dtype == WEFT_C128 ? WEFT_F64 : dtype;
}

void expect_transform(test_case *t, const fft_case *c)
{
    weft_shape axes = listed_axes(&c->options, c->shape), halved = c->shape;
    int64_t last = axes.dims[axes.rank - 1], points = 1;
    halved.dims[last] = halved.dims[last] / 2 + 1;
    for (int i = 0; i < axes.rank; i++)
        points *= c->shape.dims[axes.dims[i]];
    sample *in = sample_new(t, c->form == R2C ? parts_dtype(c->dtype) : c->dtype,
                            c->form == C2R ? halved : c->shape, c->in);
    sample *out = c->in_place ? in
                              : sample_new(t, c->form == C2R ? parts_dtype(c->dtype) : c->dtype,
                                           c->form == R2C ? halved : c->shape, c->out);
    const number *expected;
    if (c->form == DCT || c->form == DST) {
        expected =
            trigonometric_oracle(t, in->values, c->shape, c->type, c->form == DST, &c->options);
        expect_ok(t, (c->form == DST ? weft_dst : weft_dct)(t->ctx, c->type, in->array, out->array,
                                                            &c->options));
    } else {
        expected =
            fourier_oracle(t, in->values, c->shape, c->form == R2C, c->form == C2R, &c->options);
        expect_ok(t, weft_fft(t->ctx, in->array, out->array, &c->options));
    }
    expect_norm(t, out, expected, fft_tolerance(c->dtype, points));
    if (!c->in_place)
        expect_unchanged(t, in);
}
