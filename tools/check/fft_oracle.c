#include "tools/check/fft_oracle.h"

#include <math.h>

#define PI 3.14159265358979323846264338327950288L

/* An array as lines along one axis: element j of a line is `inner` * j from its start. */
typedef struct {
    int64_t outer, inner;
} lines;

static lines lines_along(weft_shape shape, int64_t axis)
{
    lines l = {1, 1};
    for (int i = 0; i < shape.rank; i++)
        if (i != axis)
            *(i < axis ? &l.outer : &l.inner) *= shape.dims[i];
    return l;
}

static int64_t start_of(lines l, int64_t line, int64_t length)
{
    return line / l.inner * l.inner * length + line % l.inner;
}

weft_shape listed_axes(const weft_fft_options *options, weft_shape shape)
{
    weft_shape axes = {.rank = options->count ? options->count : shape.rank};
    for (int i = 0; i < axes.rank; i++)
        axes.dims[i] = options->count ? (options->axes[i] + shape.rank) % shape.rank : i;
    return axes;
}

static long double norm_factor(int norm, bool inverse, int64_t period)
{
    if (norm == WEFT_NORM_ORTHO)
        return 1 / sqrtl((long double)period);
    return inverse == (norm == WEFT_NORM_BACKWARD) ? 1.0L / period : 1;
}

/* The defining sum, with its terms grouped by their remainder modulo the smallest factor of n.
 * roots[j * step] is the j-th power of the n-th root, and `spare` has room for 2n. */
static void sum_terms(int64_t n, const number *in, int64_t stride, const number *roots,
                      int64_t step, number *out, number *spare)
{
    int64_t factor = 2;
    while (factor < n && n % factor != 0)
        factor++;
    if (n == 1) {
        out[0] = in[0];
        return;
    }
    int64_t rest = n / factor;
    for (int64_t r = 0; r < factor; r++)
        sum_terms(rest, in + r * stride, stride * factor, roots, step * factor, spare + r * rest,
                  spare + n);
    for (int64_t k = 0; k < n; k++) {
        number sum = 0;
        for (int64_t r = 0, power = 0, at = k % rest; r < factor; r++, at += rest) {
            sum += spare[at] * roots[power * step];
            power += power + k < n ? k : k - n;
        }
        out[k] = sum;
    }
}

/* One axis of n samples, with `given` terms in and `kept` out. Missing terms are Hermitian. */
static number *fourier_axis(test_case *t, const number *values, lines l, int64_t n, int64_t given,
                            int64_t kept, bool inverse, long double factor)
{
    number *result = case_numbers(t, l.outer * l.inner * kept), *roots = case_numbers(t, 5 * n);
    number *terms = roots + n, *sums = terms + n;
    for (int64_t j = 0; j < n; j++)
        roots[j] = cexpl((inverse ? 2 : -2) * PI * I * j / n);
    for (int64_t line = 0; line < l.outer * l.inner; line++) {
        for (int64_t j = 0; j < n; j++)
            terms[j] =
                j < given ? values[start_of(l, line, given) + j * l.inner] : conjl(terms[n - j]);
        sum_terms(n, terms, 1, roots, 1, sums, sums + n);
        for (int64_t k = 0; k < kept; k++)
            result[start_of(l, line, kept) + k * l.inner] = factor * sums[k];
    }
    return result;
}

number *fourier_oracle(test_case *t, const number *values, weft_shape samples, bool real_in,
                       bool real_out, const weft_fft_options *options)
{
    weft_shape axes = listed_axes(options, samples), shape = samples;
    bool inverse = options->inverse || real_out;
    int64_t last = axes.dims[axes.rank - 1], count = 0;
    if (real_out)
        shape.dims[last] = samples.dims[last] / 2 + 1;
    number *result = NULL;
    for (int i = 0; i < axes.rank; i++) {
        int64_t axis = axes.dims[i], n = samples.dims[axis];
        int64_t kept = real_in && axis == last ? n / 2 + 1 : n;
        lines l = lines_along(shape, axis);
        values = result = fourier_axis(t, values, l, n, shape.dims[axis], kept, inverse,
                                       norm_factor(options->norm, inverse, n));
        shape.dims[axis] = kept;
        count = l.outer * l.inner * kept;
    }
    for (int64_t i = 0; i < count && real_out; i++)
        result[i] = creall(result[i]);
    return result;
}

/* Entry (k, j) of a type's matrix is 2 cos or 2 sin of 2 pi (2j + a)(2k + b) / (4 period). A point
 * on an axis of symmetry counts half. */
typedef struct {
    int a, b;
    int64_t period;
} symmetry;

static bool lies_on_axis(int64_t doubled, int64_t period)
{
    return doubled % period == 0;
}

static void trigonometric_line(const number *in, int64_t n, int64_t stride, symmetry s,
                               const long double *waves, bool orthogonal, number *out)
{
    for (int64_t k = 0; k < n; k++) {
        number sum = 0;
        int64_t turn = 4 * s.period, step = 2 * (2 * k + s.b) % turn,
                angle = s.a * (2 * k + s.b) % turn;
        for (int64_t j = 0; j < n; j++) {
            long double wave = waves[angle];
            if ((j == 0 || j == n - 1) && lies_on_axis(2 * j + s.a, s.period))
                wave *= orthogonal ? sqrtl(0.5L) : 0.5L;
            sum += wave * in[j * stride];
            angle += angle + step < turn ? step : step - turn;
        }
        out[k * stride] =
            orthogonal && lies_on_axis(2 * k + s.b, s.period) ? sum * sqrtl(0.5L) : sum;
    }
}

number *trigonometric_oracle(test_case *t, const number *values, weft_shape shape, int type,
                             bool sine, const weft_fft_options *options)
{
    weft_shape axes = listed_axes(options, shape);
    if (options->inverse && (type == 2 || type == 3))
        type = 5 - type;
    number *result = NULL;
    for (int i = 0; i < axes.rank; i++) {
        int64_t n = shape.dims[axes.dims[i]];
        symmetry s = {.a = type % 2 == 0 ? 1 : 2 * sine,
                      .b = type > 2 ? 1 : 2 * sine,
                      .period = 2 * (type > 1 ? n
                                     : sine   ? n + 1
                                              : n - 1)};
        long double *waves = case_memory(t, 4 * (size_t)s.period * sizeof *waves);
        for (int64_t j = 0; j < 4 * s.period; j++)
            waves[j] = 2 * (sine ? sinl : cosl)(PI * j / (2 * s.period)) *
                       norm_factor(options->norm, options->inverse, s.period);
        lines l = lines_along(shape, axes.dims[i]);
        result = case_numbers(t, l.outer * l.inner * n);
        for (int64_t line = 0; line < l.outer * l.inner; line++)
            trigonometric_line(values + start_of(l, line, n), n, l.inner, s, waves,
                               options->norm == WEFT_NORM_ORTHO, result + start_of(l, line, n));
        values = result;
    }
    return result;
}

number *convolution_oracle(test_case *t, const sample *a, const sample *b, weft_shape result,
                           bool correlates)
{
    const int64_t *m = a->array.shape, *n = b->array.shape, *kept = result.dims;
    number *sums = case_numbers(t, kept[0] * kept[1]);
    for (int64_t i = 0; i < a->count; i++)
        for (int64_t j = 0; j < b->count; j++) {
            int64_t row = i / m[1] + j / n[1] - (m[0] + n[0] - 1 - kept[0]) / 2;
            int64_t column = i % m[1] + j % n[1] - (m[1] + n[1] - 1 - kept[1]) / 2;
            if (row >= 0 && row < kept[0] && column >= 0 && column < kept[1])
                sums[row * kept[1] + column] +=
                    a->values[i] * (correlates ? conjl(b->values[b->count - 1 - j]) : b->values[j]);
        }
    return sums;
}
