/* Samples: arrays in awkward layouts among guard elements. Only whole buffers are copied through
 * Weft; elements are placed and converted here, so that a fault in weft_copy cannot hide itself. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/check/test_case.h"

enum { GUARD = 64, GUARD_BYTE = 0x7e /* a huge finite number in every float dtype but f16 */ };

const char *layout_name(layout kind)
{
    static const char *const names[] = {"packed",     "offset",  "padded",
                                        "fortran",    "strided", "reversed",
                                        "conjugated", "host",    "host-strided"};
    return names[kind];
}

/* ---- Elements */

static uint16_t to_half(long double x)
{
    unsigned sign = signbit(x) ? 0x8000 : 0;
    if (isnan(x) || fabsl(x) >= 65520)
        return (uint16_t)(sign | (isnan(x) ? 0x7e00 : 0x7c00));
    int exponent = fabsl(x) < 0x1p-14L ? -14 : ilogbl(x);
    return (uint16_t)(sign | (unsigned)(((exponent + 14) << 10) +
                                        (int)rintl(ldexpl(fabsl(x), 10 - exponent))));
}

static long double from_half(uint16_t bits)
{
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    long double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                       : exponent     ? ldexpl(1024 + fraction, exponent - 25)
                                      : ldexpl(fraction, -24);
    return bits >> 15 ? -size : size;
}

static void put(void *data, weft_dtype dtype, int64_t at, number x)
{
    long double re = creall(x);
    uint64_t bits = 0;
    if (epsilon(dtype) == 0 && dtype != WEFT_BOOL)
        bits = re < 0 ? (uint64_t)(int64_t)re : (uint64_t)re;
    if (dtype == WEFT_F32)
        ((float *)data)[at] = (float)re;
    else if (dtype == WEFT_F64)
        ((double *)data)[at] = (double)re;
    else if (dtype == WEFT_C64)
        ((float complex *)data)[at] = (float complex)x;
    else if (dtype == WEFT_C128)
        ((double complex *)data)[at] = (double complex)x;
    else if (dtype == WEFT_F16)
        ((uint16_t *)data)[at] = to_half(re);
    else if (weft_dtype_size(dtype) == 1)
        ((uint8_t *)data)[at] = dtype == WEFT_BOOL ? re != 0 : (uint8_t)bits;
    else if (weft_dtype_size(dtype) == 2)
        ((uint16_t *)data)[at] = (uint16_t)bits;
    else if (weft_dtype_size(dtype) == 4)
        ((uint32_t *)data)[at] = (uint32_t)bits;
    else
        ((uint64_t *)data)[at] = bits;
}

static number get(const void *data, weft_dtype dtype, int64_t at)
{
    switch (dtype) {
    case WEFT_F32:
        return ((const float *)data)[at];
    case WEFT_F64:
        return ((const double *)data)[at];
    case WEFT_C64:
        return ((const float complex *)data)[at];
    case WEFT_C128:
        return ((const double complex *)data)[at];
    case WEFT_I32:
        return ((const int32_t *)data)[at];
    case WEFT_I64:
        return ((const int64_t *)data)[at];
    case WEFT_I8:
        return ((const int8_t *)data)[at];
    case WEFT_I16:
        return ((const int16_t *)data)[at];
    case WEFT_U16:
        return ((const uint16_t *)data)[at];
    case WEFT_BOOL:
    case WEFT_U8:
        return ((const uint8_t *)data)[at];
    case WEFT_U32:
        return ((const uint32_t *)data)[at];
    case WEFT_U64:
        return ((const uint64_t *)data)[at];
    default:
        return from_half(((const uint16_t *)data)[at]);
    }
}

number rounded(weft_dtype dtype, number x)
{
    _Alignas(16) char bytes[sizeof(double complex)];
    put(bytes, dtype, 0, x);
    return get(bytes, dtype, 0);
}

/* ---- Layouts */

static int64_t place_of(const sample *s, int64_t index)
{
    int64_t at = s->origin;
    for (int axis = s->array.rank - 1; axis >= 0; axis--) {
        at += index % s->array.shape[axis] * s->array.strides[axis];
        index /= s->array.shape[axis];
    }
    return at;
}

/* Sets the strides and the origin, and returns the elements of storage needed. */
static int64_t lay_out(const weft_shape *shape, layout kind, int64_t *strides, int64_t *origin)
{
    bool gaps = kind == LAYOUT_STRIDED || kind == LAYOUT_HOST_STRIDED;
    int64_t span = gaps ? 2 : 1;
    *origin = GUARD + (kind == LAYOUT_OFFSET);
    for (int i = 0; i < shape->rank; i++) {
        int axis = kind == LAYOUT_FORTRAN ? i : (int)shape->rank - 1 - i;
        int64_t size = shape->dims[axis] > 0 ? shape->dims[axis] : 1;
        strides[axis] = kind == LAYOUT_REVERSED ? -span : span;
        *origin += kind == LAYOUT_REVERSED ? (size - 1) * span : 0;
        span = span * size + (gaps ? 3 : 0);
        if (kind == LAYOUT_PADDED && i == 0)
            span = (span + 16) / 16 * 16;
    }
    return span + 2 * (int64_t)GUARD;
}

static number random_value(test_case *t, weft_dtype dtype)
{
    if (dtype == WEFT_I32 || dtype == WEFT_I64)
        return case_below(t, 19) - 9;
    if (epsilon(dtype) == 0)
        return case_below(t, 10);
    double re = case_uniform(t);
    return is_complex(dtype) ? re + I * case_uniform(t) : re;
}

static size_t storage_bytes(const sample *s)
{
    return (size_t)(s->storage.shape[0] * weft_dtype_size(s->storage.dtype));
}

sample *sample_new(test_case *t, weft_dtype dtype, weft_shape shape, layout kind)
{
    sample *s = case_memory(t, sizeof *s);
    int64_t strides[WEFT_MAX_RANK] = {0};
    int64_t span = lay_out(&shape, kind, strides, &s->origin);
    if (!t->device.has_fp64 && (dtype == WEFT_F64 || dtype == WEFT_C128))
        case_skip(t, "no fp64");
    if (kind != LAYOUT_HOST && kind != LAYOUT_HOST_STRIDED &&
        expect(t, weft_alloc(t->ctx, dtype, WEFT_SHAPE(span), &s->storage) == WEFT_OK, "%s",
               weft_last_error()))
        case_owns(t, s->storage);
    else
        s->storage = weft_host(case_memory(t, (size_t)(span * weft_dtype_size(dtype))), dtype,
                               WEFT_SHAPE(span));
    s->bytes = case_memory(t, storage_bytes(s));
    memset(s->bytes, GUARD_BYTE, storage_bytes(s));

    s->conjugated = kind == LAYOUT_CONJUGATED && is_complex(dtype);
    s->array = weft_index(s->conjugated ? weft_conj(s->storage) : s->storage, 0, s->origin);
    s->array.rank = (int32_t)shape.rank;
    memcpy(s->array.shape, shape.dims, sizeof shape.dims);
    memcpy(s->array.strides, strides, sizeof strides);
    s->count = weft_size(s->array);
    s->values = case_numbers(t, s->count);
    for (int64_t i = 0; i < s->count; i++)
        s->values[i] = random_value(t, dtype);
    sample_write(t, s);
    return s;
}

void sample_write(test_case *t, sample *s)
{
    weft_dtype dtype = s->storage.dtype;
    for (int64_t i = 0; i < s->count; i++) {
        s->values[i] = rounded(dtype, s->values[i]);
        put(s->bytes, dtype, place_of(s, i), s->conjugated ? conjl(s->values[i]) : s->values[i]);
    }
    weft_array bytes = weft_host(s->bytes, dtype, weft_shape_of(s->storage));
    expect(t, weft_copy(t->ctx, bytes, s->storage) == WEFT_OK, "%s", weft_last_error());
}

void sample_fill(test_case *t, sample *s, number value)
{
    for (int64_t i = 0; i < s->count; i++)
        s->values[i] = value;
    sample_write(t, s);
}

number *sample_read(test_case *t, const sample *s)
{
    weft_dtype dtype = s->storage.dtype;
    int64_t size = weft_dtype_size(dtype);
    unsigned char *now = case_memory(t, storage_bytes(s));
    weft_array bytes = weft_host(now, dtype, weft_shape_of(s->storage));
    expect(t, weft_copy(t->ctx, s->storage, bytes) == WEFT_OK, "%s", weft_last_error());
    number *values = case_numbers(t, s->count);
    for (int64_t i = 0; i < s->count; i++) {
        int64_t at = place_of(s, i);
        values[i] = s->conjugated ? conjl(get(now, dtype, at)) : get(now, dtype, at);
        memset(now + at * size, GUARD_BYTE, (size_t)size);
    }
    int64_t intact = 0;
    int64_t total = (int64_t)storage_bytes(s);
    while (intact < total && now[intact] == GUARD_BYTE)
        intact++;
    expect(t, intact == total, "a write outside the view, %" PRId64 " elements from its origin",
           intact / size - s->origin);
    return values;
}

/* ---- Comparisons */

static long double distance(long double a, long double b)
{
    return a == b || (isnan(a) && isnan(b)) ? 0 : fabsl(a - b);
}

static long double error_of(number a, number b)
{
    long double re = distance(creall(a), creall(b));
    long double im = distance(cimagl(a), cimagl(b));
    return sqrtl(re * re + im * im);
}

typedef struct {
    char text[64];
} spelling;

static spelling spelled(number x)
{
    spelling s;
    if (cimagl(x) == 0)
        snprintf(s.text, sizeof s.text, "%.20Lg", creall(x));
    else
        snprintf(s.text, sizeof s.text, "%.17Lg%+.17Lgi", creall(x), cimagl(x));
    return s;
}

bool expect_bounded(test_case *t, const sample *s, const number *expected, const number *bounds,
                    long double factor)
{
    const number *values = sample_read(t, s);
    for (int64_t i = 0; i < s->count; i++) {
        long double error = error_of(values[i], expected[i]);
        long double tolerance = bounds ? factor * cabsl(bounds[i]) : factor;
        if (error != 0 && !(error <= tolerance && isfinite(error)))
            return expect(t, false, "element %" PRId64 " of %" PRId64 " is %s, not %s within %.3Lg",
                          i, s->count, spelled(values[i]).text, spelled(expected[i]).text,
                          tolerance);
    }
    return !t->failure[0];
}

bool expect_values(test_case *t, const sample *s, const number *expected, long double tolerance)
{
    return expect_bounded(t, s, expected, NULL, tolerance);
}

bool expect_norm(test_case *t, const sample *s, const number *expected, long double relative)
{
    const number *values = sample_read(t, s);
    long double error = 0;
    long double size = 0;
    for (int64_t i = 0; i < s->count; i++) {
        long double e = error_of(values[i], expected[i]);
        error += e * e;
        size += creall(expected[i] * conjl(expected[i]));
    }
    return expect(t, sqrtl(error) <= relative * sqrtl(size),
                  "the relative error is %.3Lg, over %.3Lg", sqrtl(error / size), relative) &&
           !t->failure[0];
}

bool expect_unchanged(test_case *t, const sample *s)
{
    return expect_values(t, s, s->values, 0);
}
