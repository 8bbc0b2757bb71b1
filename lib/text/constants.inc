/* The types and constants of C's headers, for users' texts on every backend. lib/text/portable.c
 * puts wf_user_ in front of these names. */

#define wf_user__Bool bool
#define wf_user_true 1
#define wf_user_false 0
#define wf_user_int8_t signed char
#define wf_user_int16_t short
#define wf_user_int32_t int
#define wf_user_int64_t long
#define wf_user_uint8_t uchar
#define wf_user_uint16_t ushort
#define wf_user_uint32_t uint
#define wf_user_uint64_t ulong
#define wf_user_size_t ulong
#define wf_user_ptrdiff_t long

#define wf_user_CHAR_BIT 8
#define wf_user_SCHAR_MAX 127
#define wf_user_SCHAR_MIN (-128)
#define wf_user_CHAR_MAX 127
#define wf_user_CHAR_MIN (-128)
#define wf_user_UCHAR_MAX 255
#define wf_user_SHRT_MAX 32767
#define wf_user_SHRT_MIN (-32768)
#define wf_user_USHRT_MAX 65535
#define wf_user_INT_MAX 0x7fffffff
#define wf_user_INT_MIN (-0x7fffffff - 1)
#define wf_user_UINT_MAX 0xffffffffU
#define wf_user_LONG_MAX 0x7fffffffffffffffL
#define wf_user_LONG_MIN (-0x7fffffffffffffffL - 1)
#define wf_user_ULONG_MAX 0xffffffffffffffffUL
#define wf_user_LLONG_MAX wf_user_LONG_MAX
#define wf_user_LLONG_MIN wf_user_LONG_MIN
#define wf_user_INT8_MAX wf_user_SCHAR_MAX
#define wf_user_INT8_MIN wf_user_SCHAR_MIN
#define wf_user_INT16_MAX wf_user_SHRT_MAX
#define wf_user_INT16_MIN wf_user_SHRT_MIN
#define wf_user_INT32_MAX wf_user_INT_MAX
#define wf_user_INT32_MIN wf_user_INT_MIN
#define wf_user_INT64_MAX wf_user_LONG_MAX
#define wf_user_INT64_MIN wf_user_LONG_MIN
#define wf_user_ULLONG_MAX wf_user_ULONG_MAX
#define wf_user_SIZE_MAX wf_user_ULONG_MAX
#define wf_user_UINT8_MAX wf_user_UCHAR_MAX
#define wf_user_UINT16_MAX wf_user_USHRT_MAX
#define wf_user_UINT32_MAX wf_user_UINT_MAX
#define wf_user_UINT64_MAX wf_user_ULONG_MAX

#define wf_user_FLT_RADIX 2
#define wf_user_FLT_MAX 0x1.fffffep127f
#define wf_user_FLT_MIN 0x1p-126f
#define wf_user_FLT_TRUE_MIN 0x1p-149f
#define wf_user_FLT_EPSILON 0x1p-23f
#define wf_user_FLT_DIG 6
#define wf_user_FLT_MANT_DIG 24
#define wf_user_FLT_MAX_EXP 128
#define wf_user_FLT_MIN_EXP (-125)
#define wf_user_FLT_MAX_10_EXP 38
#define wf_user_FLT_MIN_10_EXP (-37)
#define wf_user_DBL_MAX 0x1.fffffffffffffp1023
#define wf_user_DBL_MIN 0x1p-1022
#define wf_user_DBL_TRUE_MIN 0x1p-1074
#define wf_user_DBL_EPSILON 0x1p-52
#define wf_user_DBL_DIG 15
#define wf_user_DBL_MANT_DIG 53
#define wf_user_DBL_MAX_EXP 1024
#define wf_user_DBL_MIN_EXP (-1021)
#define wf_user_DBL_MAX_10_EXP 308
#define wf_user_DBL_MIN_10_EXP (-307)
#define wf_user_HUGE_VALF INFINITY
#define wf_user_HUGE_VAL (INFINITY + 0.0)

#define wf_user_M_E 2.7182818284590452354
#define wf_user_M_LOG2E 1.4426950408889634074
#define wf_user_M_LOG10E 0.43429448190325182765
#define wf_user_M_LN2 0.69314718055994530942
#define wf_user_M_LN10 2.30258509299404568402
#define wf_user_M_PI 3.14159265358979323846
#define wf_user_M_PI_2 1.57079632679489661923
#define wf_user_M_PI_4 0.78539816339744830962
#define wf_user_M_1_PI 0.31830988618379067154
#define wf_user_M_2_PI 0.63661977236758134308
#define wf_user_M_2_SQRTPI 1.12837916709551257390
#define wf_user_M_SQRT2 1.41421356237309504880
#define wf_user_M_SQRT1_2 0.70710678118654752440
