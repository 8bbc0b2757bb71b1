/* The calls of wff_fft.f90. */
#include "bindings/fortran/call.h"

static weft_fft_options fft_options(wff_call *call, optional dims, optional inverse, choice norm)
{
    weft_fft_options options = {.inverse = FLAG(inverse), .norm = CHOICE(norm)};
    options.count = wff_axes(call, dims, options.axes);
    return options;
}

weft_status weft_f_fft(context ctx, input in, output out, optional dims, optional inverse,
                       choice norm)
{
    wff_call *call = BEGIN(ctx);
    weft_fft_options options = fft_options(call, dims, inverse, norm);
    return RUN(weft_fft, IN(in), OUT(out), &options);
}

weft_status weft_f_dct(context ctx, input type, input in, output out, optional dims,
                       optional inverse, choice norm)
{
    wff_call *call = BEGIN(ctx);
    weft_fft_options options = fft_options(call, dims, inverse, norm);
    int number = INT(type);
    return RUN(weft_dct, number, IN(in), OUT(out), &options);
}

weft_status weft_f_dst(context ctx, input type, input in, output out, optional dims,
                       optional inverse, choice norm)
{
    wff_call *call = BEGIN(ctx);
    weft_fft_options options = fft_options(call, dims, inverse, norm);
    int number = INT(type);
    return RUN(weft_dst, number, IN(in), OUT(out), &options);
}

weft_status weft_f_fftshift(context ctx, input in, output out, optional dims, optional inverse)
{
    wff_call *call = BEGIN(ctx);
    weft_fft_options options = fft_options(call, dims, inverse, NULL);
    return RUN(weft_fftshift, IN(in), OUT(out), &options);
}

static weft_convolve_options convolve_options(wff_call *call, optional dims, choice mode)
{
    weft_convolve_options options = {.mode = CHOICE(mode)};
    options.count = wff_axes(call, dims, options.axes);
    return options;
}

weft_status weft_f_convolve(context ctx, input a, input b, output out, optional dims, choice mode)
{
    wff_call *call = BEGIN(ctx);
    weft_convolve_options options = convolve_options(call, dims, mode);
    return RUN(weft_convolve, IN(a), IN(b), OUT(out), &options);
}

weft_status weft_f_correlate(context ctx, input a, input b, output out, optional dims, choice mode)
{
    wff_call *call = BEGIN(ctx);
    weft_convolve_options options = convolve_options(call, dims, mode);
    return RUN(weft_correlate, IN(a), IN(b), OUT(out), &options);
}

weft_status weft_f_fftfreq(context ctx, input length, input spacing, output out)
{
    wff_call *call = BEGIN(ctx);
    int64_t samples = LONG(length);
    double step = REAL(spacing);
    return RUN(weft_fftfreq, samples, step, OUT(out));
}

weft_status weft_f_rfftfreq(context ctx, input length, input spacing, output out)
{
    wff_call *call = BEGIN(ctx);
    int64_t samples = LONG(length);
    double step = REAL(spacing);
    return RUN(weft_rfftfreq, samples, step, OUT(out));
}

int64_t weft_f_next_fast_len(input length, optional real)
{
    wff_call *call = &(wff_call){.function = __func__};
    int64_t fast = weft_next_fast_len(LONG(length), FLAG(real));
    return wff_end(call, WEFT_OK) == WEFT_OK ? fast : -1;
}
