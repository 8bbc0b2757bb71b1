/* Facts about dtypes, and integer helpers that every room uses. */
#ifndef WF_CORE_DTYPE_H
#define WF_CORE_DTYPE_H

#include <stdbool.h>
#include <stddef.h>
#include <weft/array.h>

#define WF_DTYPE_LIMIT (WEFT_U16 + 1) /* the size of an array indexed by dtype */
#define WF_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline bool wf_is_dtype(int dtype)
{
    return dtype >= WEFT_F32 && dtype < WF_DTYPE_LIMIT;
}

/* Inside the library, where dtypes have been checked, this stands in for the public function. */
static inline int64_t wf_dtype_size(weft_dtype dtype)
{
    static const unsigned char sizes[16] = {
        [WEFT_F32] = 4,  [WEFT_F64] = 8, [WEFT_C64] = 8, [WEFT_C128] = 16, [WEFT_I32] = 4,
        [WEFT_I64] = 8,  [WEFT_U8] = 1,  [WEFT_U32] = 4, [WEFT_U64] = 8,   [WEFT_F16] = 2,
        [WEFT_BOOL] = 1, [WEFT_I8] = 1,  [WEFT_I16] = 2, [WEFT_U16] = 2};
    return sizes[dtype & 15];
}
#define weft_dtype_size(dtype) wf_dtype_size(dtype)

static inline bool wf_is_complex(weft_dtype dtype)
{
    return dtype == WEFT_C64 || dtype == WEFT_C128;
}

static inline bool wf_is_integer(weft_dtype dtype)
{
    return dtype >= WEFT_I32 && dtype != WEFT_F16;
}

static inline bool wf_is_signed_integer(weft_dtype dtype)
{
    return dtype == WEFT_I8 || dtype == WEFT_I16 || dtype == WEFT_I32 || dtype == WEFT_I64;
}

/* The largest value of an integer dtype that an int64_t holds too. */
int64_t wf_largest_integer(weft_dtype dtype);

static inline bool wf_needs_fp64(weft_dtype dtype)
{
    return dtype == WEFT_F64 || dtype == WEFT_C128;
}

/* The dtype of a complex number's parts; other dtypes stay. */
static inline weft_dtype wf_real_dtype(weft_dtype dtype)
{
    return dtype == WEFT_C64 ? WEFT_F32 : dtype == WEFT_C128 ? WEFT_F64 : dtype;
}

/* The dtype as which a kernel moves elements that it does not compute with. */
static inline weft_dtype wf_bits_dtype(weft_dtype dtype)
{
    int64_t bytes = wf_dtype_size(dtype);
    return bytes == 1   ? WEFT_U8
           : bytes == 2 ? WEFT_U16
           : bytes == 4 ? WEFT_U32
           : bytes == 8 ? WEFT_U64
                        : dtype;
}

/* The dtypes from F16 on are stored, moved, cast and sorted, but no built-in kernel adds them. An
 * operation stages them to this wider one. Bools are counted in 64 bits, so that no sum wraps. */
static inline weft_dtype wf_arithmetic_dtype(weft_dtype dtype)
{
    return dtype < WEFT_F16     ? dtype
           : dtype == WEFT_F16  ? WEFT_F32
           : dtype == WEFT_BOOL ? WEFT_I64
           : dtype == WEFT_U16  ? WEFT_U32
                                : WEFT_I32;
}

/* A BOOL can be read as a U8, and written as one by whatever gives only 0 and 1. */
static inline weft_dtype wf_bool_as_byte(weft_dtype dtype)
{
    return dtype == WEFT_BOOL ? WEFT_U8 : dtype;
}

/* numpy.promote_types. */
weft_dtype wf_promote_pair(weft_dtype a, weft_dtype b);

/* The narrowest of F32, F64, C64 and C128 that holds `dtype`. */
static inline weft_dtype wf_float_dtype(weft_dtype dtype)
{
    return wf_promote_pair(dtype, WEFT_F32);
}

static inline weft_dtype wf_complex_dtype(weft_dtype dtype)
{
    return wf_promote_pair(dtype, WEFT_C64);
}

/* Room for one element of any dtype. */
typedef union {
    float f32, c64[2];
    double f64, c128[2];
    int32_t i32;
    int64_t i64;
    uint8_t u8;
    uint32_t u32;
    uint64_t u64;
    uint16_t f16; /* and the other dtypes of two bytes */
} wf_value;

/* Converts `count` elements by weft_copy's rules; strides are in elements. Complex to real keeps
 * the real part. */
void wf_convert(const void *src, weft_dtype src_dtype, int64_t src_stride, bool conjugate,
                void *dst, weft_dtype dst_dtype, int64_t dst_stride, int64_t total);

static inline int64_t wf_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t wf_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t wf_abs(int64_t a)
{
    return a < 0 ? -a : a;
}

/* b must be positive. */
static inline int64_t wf_divide_up(int64_t a, int64_t b)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): it cannot see the tables of tile sizes */
    return (a + b - 1) / b;
}

static inline int64_t wf_round_up(int64_t a, int64_t multiple)
{
    return wf_divide_up(a, multiple) * multiple;
}

/* The smallest power of two that is at least `a`. */
static inline int64_t wf_power_of_two(int64_t a)
{
    return a <= 1 ? 1 : INT64_C(1) << (64 - __builtin_clzll((uint64_t)a - 1));
}

#endif
