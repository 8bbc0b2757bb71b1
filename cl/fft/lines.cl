/* Between lines in global memory and the POINTS complex numbers that stockham.cl transforms. */
#include "cl/fft/formulas.cl"

#if REAL_TERMS
typedef real in_element;
#else
typedef T in_element;
#endif

#if KIND == WF_FFT_TO_REAL || TAPS
typedef real out_element;
#else
typedef T out_element;
#endif

#define LENGTH (HALVED ? 2 * POINTS : POINTS)
#define BINS (LENGTH / 2 + 1)
#define TERMS (KIND == WF_FFT_TO_REAL ? BINS : LENGTH)

/* Stores that a line takes. A pair of real results counts as one. */
#define RESULTS (TAPS ? TAPPED_RESULTS : KIND == WF_FFT_FROM_REAL ? BINS : POINTS)

typedef struct {
    long in_stride, out_stride;
    real in_sign; /* of the imaginary parts */
    T out_scale;  /* of each part */
    global const T *untangling;
    taps before, after;
} line_format;

/* Term j of the sequence to transform. */
DEVICE T read_term(const line_format *format, global const in_element *line, int j)
{
#if TAPS
    T sum = ZERO;
    UNROLL_WHOLE
    for (int at = 0; at < TAPS * TERMS; at += TERMS)
        sum = sum + format->before.weight[at + j] *
                        line[format->before.index[at + j] * format->in_stride];
    return sum;
#elif REAL_TERMS
    return make_T(line[j * format->in_stride], 0);
#else
    T value = line[j * format->in_stride];
    return make_T(value.x, value.y * format->in_sign);
#endif
}

DEVICE T read_point(const line_format *format, global const in_element *line, int j)
{
#if KIND == WF_FFT_FROM_REAL && PAIRS_ALIGN
    return ((global const T *)line)[j];
#elif KIND == WF_FFT_FROM_REAL && HALVED
    return make_T(read_term(format, line, 2 * j).x, read_term(format, line, 2 * j + 1).x);
#elif KIND == WF_FFT_TO_REAL && HALVED
    T a = read_term(format, line, j), b = read_term(format, line, POINTS - j);
    if (j == 0)
        a.y = b.y = 0;
    return untangle(a, b, format->untangling[j]);
#elif KIND == WF_FFT_TO_REAL
    T term = read_term(format, line, j < BINS ? j : POINTS - j);
    return make_T(term.x, j == 0 ? 0 : j < BINS ? term.y : -term.y);
#else
    return read_term(format, line, j);
#endif
}

/* Term k of the transform, from all its points. Twice that after untangling. */
DEVICE T transformed_term(const line_format *format, local const T *points, int k)
{
    if (KIND == WF_FFT_FROM_REAL && HALVED)
        return untangle(points[k == POINTS ? 0 : k], points[k == 0 ? 0 : POINTS - k],
                        format->untangling[k]);
    return points[k];
}

DEVICE T result_of(const line_format *format, local const T *points, int k)
{
    if (!TAPS)
        return transformed_term(format, points, k);
    int source = format->after.index[k];
    if (KIND != WF_FFT_TO_REAL)
        return multiply(format->after.weight[k], transformed_term(format, points, source));
    real sample = ((local const real *)points)[HALVED ? source : 2 * source];
    return format->after.weight[k] * (HALVED && source % 2 ? -sample : sample);
}

DEVICE void write_result(const line_format *format, global out_element *line, int k, T value)
{
    T scaled = make_T(value.x * format->out_scale.x, value.y * format->out_scale.y);
#if TAPS || (KIND == WF_FFT_TO_REAL && !HALVED)
    line[k * format->out_stride] = scaled.x;
#elif KIND == WF_FFT_TO_REAL && PAIRS_ALIGN
    ((global T *)line)[k] = conjugate(scaled);
#elif KIND == WF_FFT_TO_REAL
    line[2 * k * format->out_stride] = scaled.x;
    line[(2 * k + 1) * format->out_stride] = -scaled.y;
#else
    line[k * format->out_stride] = scaled;
#endif
}
