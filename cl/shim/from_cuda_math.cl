/* CUDA's mathematical functions in OpenCL C. Where CUDA converts an argument or picks an overload,
 * OpenCL would find the call ambiguous, so these convert it first. */

#if HAS_FP64
typedef double widest;
#else
typedef float widest;
#endif

/* cuda_namef for floats, and cuda_name for any number: a float stays one, and all else is widest.
 * The name is pasted before it is passed on, as some compilers have macros for their built-ins. */
#define DEFINE_FOR(T, name, function, result)                                                      \
    WEFT_FUNCTION result name(T x)                                                                 \
    {                                                                                              \
        return function((result)x);                                                                \
    }
#define DEFINE_PAIR(X, Y, name, function, result)                                                  \
    WEFT_FUNCTION result name(X x, Y y)                                                            \
    {                                                                                              \
        return function((result)x, (result)y);                                                     \
    }
#if HAS_FP64
#define WITH_DOUBLES(definitions) definitions
#else
#define WITH_DOUBLES(definitions)
#endif

#define DEFINE_UNARY(name)                                                                         \
    DEFINE_FOR(float, cuda_##name##f, name, float)                                                 \
    DEFINE_FOR(float, cuda_##name, name, float)                                                    \
    WITH_DOUBLES(DEFINE_FOR(double, cuda_##name, name, double))                                    \
    DEFINE_FOR(int, cuda_##name, name, widest)                                                     \
    DEFINE_FOR(uint, cuda_##name, name, widest)                                                    \
    DEFINE_FOR(long, cuda_##name, name, widest)                                                    \
    DEFINE_FOR(ulong, cuda_##name, name, widest)
#define DEFINE_BINARY(name)                                                                        \
    DEFINE_PAIR(float, float, cuda_##name##f, name, float)                                         \
    DEFINE_PAIR(float, float, weft_##name, name, float)                                            \
    WITH_DOUBLES(DEFINE_PAIR(double, double, weft_##name, name, double))                           \
    WITH_DOUBLES(DEFINE_PAIR(double, float, weft_##name, name, double))                            \
    WITH_DOUBLES(DEFINE_PAIR(float, double, weft_##name, name, double))
#define DEFINE_OTHERS(T, f)                                                                        \
    WEFT_FUNCTION T cuda_ldexp##f(T x, int exponent)                                               \
    {                                                                                              \
        return ldexp(x, exponent);                                                                 \
    }

/* min, max and abs take C's usual conversions, and OpenCL's abs is unsigned. */
#define DEFINE_ORDER(T, least, most, magnitude)                                                    \
    DEFINE_PAIR(T, T, weft_least, least, T)                                                        \
    DEFINE_PAIR(T, T, weft_most, most, T)                                                          \
    DEFINE_FOR(T, cuda_abs, magnitude, T)

HELPER int cuda___ffs(uint x)
{
    return 32 - clz(x & -x);
}

HELPER int cuda___ffsll(ulong x)
{
    return 64 - clz(x & -x);
}

/* clang-format off */
DEFINE_UNARY(acos) DEFINE_UNARY(acosh) DEFINE_UNARY(asin) DEFINE_UNARY(asinh)
DEFINE_UNARY(atan) DEFINE_UNARY(atanh) DEFINE_UNARY(cbrt) DEFINE_UNARY(ceil)
DEFINE_UNARY(cos) DEFINE_UNARY(cosh) DEFINE_UNARY(cospi) DEFINE_UNARY(erf)
DEFINE_UNARY(erfc) DEFINE_UNARY(exp) DEFINE_UNARY(exp10) DEFINE_UNARY(exp2)
DEFINE_UNARY(expm1) DEFINE_UNARY(fabs) DEFINE_UNARY(floor) DEFINE_UNARY(lgamma)
DEFINE_UNARY(log) DEFINE_UNARY(log10) DEFINE_UNARY(log1p) DEFINE_UNARY(log2)
DEFINE_UNARY(logb) DEFINE_UNARY(rint) DEFINE_UNARY(round) DEFINE_UNARY(rsqrt)
DEFINE_UNARY(sin) DEFINE_UNARY(sinh) DEFINE_UNARY(sinpi) DEFINE_UNARY(sqrt)
DEFINE_UNARY(tan) DEFINE_UNARY(tanh) DEFINE_UNARY(tgamma) DEFINE_UNARY(trunc)
DEFINE_BINARY(atan2) DEFINE_BINARY(copysign) DEFINE_BINARY(fdim) DEFINE_BINARY(fmax)
DEFINE_BINARY(fmin) DEFINE_BINARY(fmod) DEFINE_BINARY(hypot) DEFINE_BINARY(nextafter)
DEFINE_BINARY(pow) DEFINE_BINARY(remainder)
DEFINE_FOR(float, weft_floating, , float) WITH_DOUBLES(DEFINE_FOR(double, weft_floating, , double))
DEFINE_FOR(int, weft_floating, , widest) DEFINE_FOR(uint, weft_floating, , widest)
DEFINE_FOR(long, weft_floating, , widest) DEFINE_FOR(ulong, weft_floating, , widest)
DEFINE_OTHERS(float, f) DEFINE_OTHERS(float, ) WITH_DOUBLES(DEFINE_OTHERS(double, ))
DEFINE_ORDER(int, min, max, abs) DEFINE_ORDER(uint, min, max, abs)
DEFINE_ORDER(long, min, max, abs) DEFINE_ORDER(ulong, min, max, abs)
DEFINE_ORDER(float, fmin, fmax, fabs) WITH_DOUBLES(DEFINE_ORDER(double, fmin, fmax, fabs))
/* clang-format on */

#define cuda_atan2(x, y) weft_atan2(weft_floating(x), weft_floating(y))
#define cuda_copysign(x, y) weft_copysign(weft_floating(x), weft_floating(y))
#define cuda_fdim(x, y) weft_fdim(weft_floating(x), weft_floating(y))
#define cuda_fmax(x, y) weft_fmax(weft_floating(x), weft_floating(y))
#define cuda_fmin(x, y) weft_fmin(weft_floating(x), weft_floating(y))
#define cuda_fmod(x, y) weft_fmod(weft_floating(x), weft_floating(y))
#define cuda_hypot(x, y) weft_hypot(weft_floating(x), weft_floating(y))
#define cuda_nextafter(x, y) weft_nextafter(weft_floating(x), weft_floating(y))
#define cuda_pow(x, y) weft_pow(weft_floating(x), weft_floating(y))
#define cuda_remainder(x, y) weft_remainder(weft_floating(x), weft_floating(y))
#define cuda_fmaf(a, b, c) fma((float)(a), (float)(b), (float)(c))
#define cuda_fma(a, b, c)                                                                          \
    ({                                                                                             \
        __typeof__(weft_floating(a) * weft_floating(b) +                                           \
                   weft_floating(c)) weft_terms[3] = {(a), (b), (c)};                              \
        fma(weft_terms[0], weft_terms[1], weft_terms[2]);                                          \
    })

#define SINE_AND_COSINE(T, suffix, x, sine, cosine)                                                \
    ({                                                                                             \
        T weft_angle = (x);                                                                        \
        *(sine) = sin##suffix(weft_angle);                                                         \
        *(cosine) = cos##suffix(weft_angle);                                                       \
    })
#define cuda_sincosf(x, sine, cosine) SINE_AND_COSINE(float, , x, sine, cosine)
#define cuda_sincos(x, sine, cosine) SINE_AND_COSINE(__typeof__(*(sine) + 0), , x, sine, cosine)
#define cuda_sincospif(x, sine, cosine) SINE_AND_COSINE(float, pi, x, sine, cosine)
#define cuda_sincospi(x, sine, cosine) SINE_AND_COSINE(__typeof__(*(sine) + 0), pi, x, sine, cosine)
#define cuda_frexpf(x, exponent) frexp((float)(x), exponent)
#define cuda_frexp frexp
#define cuda_modff(x, whole) modf((float)(x), whole)
#define cuda_modf modf
#define cuda_nearbyintf cuda_rintf
#define cuda_nearbyint cuda_rint
#define cuda_lrintf(x) ((long)cuda_rintf(x))
#define cuda_lrint(x) ((long)cuda_rint(x))
#define cuda_lroundf(x) ((long)cuda_roundf(x))
#define cuda_lround(x) ((long)cuda_round(x))
#define cuda_isnan isnan
#define cuda_isinf isinf
#define cuda_isfinite isfinite
#define cuda_signbit signbit

#define IN_COMMON_TYPE(function, a, b)                                                             \
    ({                                                                                             \
        __typeof__((a) + (b)) weft_pair[2] = {(a), (b)};                                           \
        function(weft_pair[0], weft_pair[1]);                                                      \
    })
#define cuda_min(a, b) IN_COMMON_TYPE(weft_least, a, b)
#define cuda_max(a, b) IN_COMMON_TYPE(weft_most, a, b)
#define cuda_labs(x) cuda_abs((long)(x))
#define cuda_llabs cuda_labs

/* ---- Intrinsics. Those that CUDA makes faster and less exact may stay exact. */

#if PTX_ARCH
#define FAST(name) native_##name
#else
#define FAST(name) name
#endif
#define cuda___sinf(x) FAST(sin)((float)(x))
#define cuda___cosf(x) FAST(cos)((float)(x))
#define cuda___tanf(x) FAST(tan)((float)(x))
#define cuda___expf(x) FAST(exp)((float)(x))
#define cuda___exp10f(x) FAST(exp10)((float)(x))
#define cuda___logf(x) FAST(log)((float)(x))
#define cuda___log2f(x) FAST(log2)((float)(x))
#define cuda___log10f(x) FAST(log10)((float)(x))
#define cuda___powf(x, y) FAST(powr)((float)(x), (float)(y))
#define cuda___fdividef(x, y) native_divide((float)(x), (float)(y))
#define cuda_fdividef(x, y) ((float)(x) / (float)(y))
#define cuda___sincosf cuda_sincosf
#define cuda___saturatef(x) fmin(fmax((float)(x), 0.0F), 1.0F)
#define cuda___fmaf_rn cuda_fmaf
#define cuda___fsqrt_rn cuda_sqrtf
#define cuda___frsqrt_rn cuda_rsqrtf
#define cuda___frcp_rn(x) (1 / (float)(x))

#define cuda___float_as_int(x) as_int((float)(x))
#define cuda___float_as_uint(x) as_uint((float)(x))
#define cuda___int_as_float(x) as_float((int)(x))
#define cuda___uint_as_float(x) as_float((uint)(x))
#define cuda___double_as_longlong(x) as_long((double)(x))
#define cuda___longlong_as_double(x) as_double((long)(x))
#define cuda___float2int_rn(x) convert_int_sat_rte((float)(x))
#define cuda___float2int_rz(x) convert_int_sat_rtz((float)(x))
#define cuda___float2int_rd(x) convert_int_sat_rtn((float)(x))
#define cuda___float2int_ru(x) convert_int_sat_rtp((float)(x))
#define cuda___double2hiint(x) ((int)(as_ulong((double)(x)) >> 32))
#define cuda___double2loint(x) ((int)as_ulong((double)(x)))
#define cuda___hiloint2double(high, low) as_double(upsample((uint)(high), (uint)(low)))
#define cuda___int2float_rn(x) ((float)(int)(x))

#define cuda___popc(x) ((int)popcount((uint)(x)))
#define cuda___popcll(x) ((int)popcount((ulong)(x)))
#define cuda___clz(x) ((int)clz((uint)(x)))
#define cuda___clzll(x) ((int)clz((ulong)(x)))
#define cuda___brev(x) __builtin_bitreverse32(x)
#define cuda___mulhi(a, b) mul_hi((int)(a), (int)(b))
#define cuda___umulhi(a, b) mul_hi((uint)(a), (uint)(b))
#define cuda___umul64hi(a, b) mul_hi((ulong)(a), (ulong)(b))
#define cuda___mul24(a, b) ((int)((uint)((int)(a) << 8 >> 8) * (uint)((int)(b) << 8 >> 8)))
#define cuda___umul24(a, b) ((0xffffff & (uint)(a)) * (0xffffff & (uint)(b)))
#define cuda_umin(a, b) weft_least((uint)(a), (uint)(b))
#define cuda_umax(a, b) weft_most((uint)(a), (uint)(b))

/* ---- From the rest of C's library. An assertion is left out, as under NDEBUG. */

#define cuda_memcpy __builtin_memcpy
#define cuda_memset __builtin_memset
#define cuda_assert(condition) ((void)0)
