/* Casts on the host. Elements go through the widest type of their kind, which holds them exactly,
 * so each is rounded once. */
#include "lib/core/dtype.h"

#include <math.h>
#include <string.h>

enum { CHUNK = 256 };

typedef enum { SIGNED, UNSIGNED, FLOATING } wide_kind;

typedef struct {
    wide_kind kind;
    union {
        int64_t as_signed[CHUNK];
        uint64_t as_unsigned[CHUNK];
        double re[CHUNK];
    };
} wide_chunk;

static double from_half(uint16_t bits)
{
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                  : exponent == 0 ? fraction * 0x1p-24
                                  : (1024 + fraction) * 0x1p-25 * (1 << exponent);
    return bits >> 15 ? -size : size;
}

static uint16_t to_half(double x)
{
    int sign = signbit(x) ? 0x8000 : 0;
    double size = fabs(x);
    if (isnan(x) || size >= 65520)
        return (uint16_t)(sign | (isnan(x) ? 0x7e00 : 0x7c00));
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    /* The significand's leading bit, and a carry out of it, add to the exponent field. */
    return (uint16_t)(sign | (((exponent + 14) << 10) + (int)rint(ldexp(size, 10 - exponent))));
}

/* A loop over neighbours is written apart, so that it is vectorised. */
#define EACH(expression)                                                                           \
    if (step == 1)                                                                                 \
        for (int64_t i = 0, stride = 1; i < count; i++)                                            \
            (expression);                                                                          \
    else                                                                                           \
        for (int64_t i = 0, stride = step; i < count; i++)                                         \
        (expression)
#define SOURCE(type) ((const type *)src)[i * stride]
#define TARGET(type) ((type *)dst)[i * stride]

static void widen(const void *restrict src, weft_dtype dtype, int64_t step, int64_t count,
                  wide_chunk *restrict w)
{
    w->kind = !wf_is_integer(dtype) ? FLOATING : dtype == WEFT_U64 ? UNSIGNED : SIGNED;
    switch (wf_real_dtype(dtype)) {
    case WEFT_F16:
        EACH(w->re[i] = from_half(SOURCE(uint16_t)));
        break;
    case WEFT_F32:
        EACH(w->re[i] = SOURCE(float));
        break;
    case WEFT_F64:
        EACH(w->re[i] = SOURCE(double));
        break;
    case WEFT_I32:
        EACH(w->as_signed[i] = SOURCE(int32_t));
        break;
    case WEFT_I16:
        EACH(w->as_signed[i] = SOURCE(int16_t));
        break;
    case WEFT_I8:
        EACH(w->as_signed[i] = (int64_t)SOURCE(int8_t));
        break;
    case WEFT_U16:
        EACH(w->as_signed[i] = SOURCE(uint16_t));
        break;
    case WEFT_BOOL:
    case WEFT_U8:
        EACH(w->as_signed[i] = SOURCE(uint8_t));
        break;
    case WEFT_U32:
        EACH(w->as_signed[i] = SOURCE(uint32_t));
        break;
    default:
        EACH(w->as_unsigned[i] = SOURCE(uint64_t));
    }
}

#define AS(type)                                                                                   \
    (kind == FLOATING ? (type)w->re[i]                                                             \
     : kind == SIGNED ? (type)w->as_signed[i]                                                      \
                      : (type)w->as_unsigned[i])
#define SATURATED(type, low, high)                                                                 \
    (kind != FLOATING             ? (type)w->as_unsigned[i]                                        \
     : isnan(w->re[i])            ? (type)0                                                        \
     : w->re[i] <= (double)(low)  ? (type)(low)                                                    \
     : w->re[i] >= (double)(high) ? (type)(high)                                                   \
                                  : (type)w->re[i])

__attribute__((always_inline)) static inline void narrow_from(wide_kind kind,
                                                              const wide_chunk *restrict w,
                                                              void *restrict dst, weft_dtype dtype,
                                                              int64_t step, int64_t count)
{
    switch (wf_real_dtype(dtype)) {
    case WEFT_F16:
        EACH(TARGET(uint16_t) = to_half(AS(double)));
        break;
    case WEFT_F32:
        EACH(TARGET(float) = AS(float));
        break;
    case WEFT_F64:
        EACH(TARGET(double) = AS(double));
        break;
    case WEFT_I32:
        EACH(TARGET(int32_t) = SATURATED(int32_t, INT32_MIN, INT32_MAX));
        break;
    case WEFT_I64:
        EACH(TARGET(int64_t) = SATURATED(int64_t, INT64_MIN, INT64_MAX));
        break;
    case WEFT_BOOL:
        EACH(TARGET(uint8_t) = AS(bool));
        break;
    case WEFT_I8:
        EACH(TARGET(int8_t) = SATURATED(int8_t, INT8_MIN, INT8_MAX));
        break;
    case WEFT_I16:
        EACH(TARGET(int16_t) = SATURATED(int16_t, INT16_MIN, INT16_MAX));
        break;
    case WEFT_U16:
        EACH(TARGET(uint16_t) = SATURATED(uint16_t, 0, UINT16_MAX));
        break;
    case WEFT_U8:
        EACH(TARGET(uint8_t) = SATURATED(uint8_t, 0, UINT8_MAX));
        break;
    case WEFT_U32:
        EACH(TARGET(uint32_t) = SATURATED(uint32_t, 0, UINT32_MAX));
        break;
    default:
        EACH(TARGET(uint64_t) = SATURATED(uint64_t, 0, UINT64_MAX));
    }
}

static void narrow(const wide_chunk *w, void *dst, weft_dtype dtype, int64_t step, int64_t count)
{
    if (w->kind == FLOATING)
        narrow_from(FLOATING, w, dst, dtype, step, count);
    else if (w->kind == SIGNED)
        narrow_from(SIGNED, w, dst, dtype, step, count);
    else
        narrow_from(UNSIGNED, w, dst, dtype, step, count);
}

/* A constant size lets the compiler turn each memmove into one move. */
static inline void move_elements(char *to, int64_t to_stride, const char *from, int64_t from_stride,
                                 int64_t count, int64_t bytes)
{
#pragma GCC unroll 8
    for (int64_t i = 0; i < count; i++)
        memmove(to + i * to_stride * bytes, from + i * from_stride * bytes, (size_t)bytes);
}

static void move_run(char *to, int64_t to_stride, const char *from, int64_t from_stride,
                     int64_t count, int64_t bytes)
{
    if (to_stride == 1 && from_stride == 1 && count > 0)
        memmove(to, from, (size_t)(count * bytes));
    else if (bytes == 4)
        move_elements(to, to_stride, from, from_stride, count, 4);
    else if (bytes == 8)
        move_elements(to, to_stride, from, from_stride, count, 8);
    else if (bytes == 16)
        move_elements(to, to_stride, from, from_stride, count, 16);
    else if (bytes == 2)
        move_elements(to, to_stride, from, from_stride, count, 2);
    else
        move_elements(to, to_stride, from, from_stride, count, 1);
}

void wf_convert(const void *src, weft_dtype src_dtype, int64_t src_stride, bool conjugate,
                void *dst, weft_dtype dst_dtype, int64_t dst_stride, int64_t total)
{
    if (src_dtype == dst_dtype && !conjugate) {
        move_run(dst, dst_stride, src, src_stride, total, weft_dtype_size(src_dtype));
        return;
    }
    /* A complex array is two real ones, interleaved. */
    int src_parts = wf_is_complex(src_dtype) ? 2 : 1;
    int dst_parts = wf_is_complex(dst_dtype) ? 2 : 1;
    int64_t src_bytes = weft_dtype_size(src_dtype);
    int64_t dst_bytes = weft_dtype_size(dst_dtype);
    wide_chunk wide;
    for (int64_t done = 0; done < total; done += CHUNK) {
        int64_t count = wf_min(CHUNK, total - done);
        const char *from = (const char *)src + done * src_stride * src_bytes;
        char *to = (char *)dst + done * dst_stride * dst_bytes;
        widen(from, src_dtype, src_stride * src_parts, count, &wide);
        narrow(&wide, to, dst_dtype, dst_stride * dst_parts, count);
        if (dst_parts == 1)
            continue;
        if (src_parts == 2)
            widen(from + src_bytes / 2, src_dtype, src_stride * 2, count, &wide);
        wide.kind = FLOATING;
        for (int64_t i = 0; i < count && (src_parts == 1 || conjugate); i++)
            wide.re[i] = src_parts == 1 ? 0 : -wide.re[i];
        narrow(&wide, to + dst_bytes / 2, dst_dtype, dst_stride * 2, count);
    }
}
