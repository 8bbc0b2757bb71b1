/* Makes a device's compiler read the C of docs/map.md, as cpu/text/dialect.inc does the host's. It
 * stands in front of a user's text, so all that it adds for itself starts with wf_. */

#define WF_FUNCTION DEVICE
#define WF_TABLE TABLE
#define WF_GLOBAL global
#define WF_UNROLL UNROLL
#define WF_ON_DEVICE 1

#define int32_t int
#define int64_t long
#define uint8_t uchar
#define uint32_t uint
#define uint64_t ulong

#include "cl/shim/limits.cl"

/* The built-in min and max refuse mixed types, and OpenCL's abs is unsigned. */
#undef min
#undef max
#undef abs
#ifdef __CUDACC__

#define WF_OVERLOAD(name) name

template <typename A, typename B> DEVICE auto wf_min(A a, B b) -> decltype(a + b)
{
    return b < a ? b : a;
}

template <typename A, typename B> DEVICE auto wf_max(A a, B b) -> decltype(a + b)
{
    return a < b ? b : a;
}

template <typename A> DEVICE auto wf_abs(A a) -> decltype(-a)
{
    return a <= 0 ? 0 - a : a;
}

#define min(a, b) wf_min(a, b)
#define max(a, b) wf_max(a, b)
#define abs(a) wf_abs(a)

#else

#define WF_OVERLOAD(name) __attribute__((overloadable)) name
#include "lib/text/extremes.inc"

/* OpenCL has the math functions under their type-generic names only. */
#define WF_SINGLE(name, x) name((float)(x))
#define WF_SINGLES(name, x, y) name((float)(x), (float)(y))
#define acosf(x) WF_SINGLE(acos, x)
#define asinf(x) WF_SINGLE(asin, x)
#define atanf(x) WF_SINGLE(atan, x)
#define cbrtf(x) WF_SINGLE(cbrt, x)
#define ceilf(x) WF_SINGLE(ceil, x)
#define cosf(x) WF_SINGLE(cos, x)
#define coshf(x) WF_SINGLE(cosh, x)
#define erff(x) WF_SINGLE(erf, x)
#define exp2f(x) WF_SINGLE(exp2, x)
#define expf(x) WF_SINGLE(exp, x)
#define expm1f(x) WF_SINGLE(expm1, x)
#define fabsf(x) WF_SINGLE(fabs, x)
#define floorf(x) WF_SINGLE(floor, x)
#define log10f(x) WF_SINGLE(log10, x)
#define log1pf(x) WF_SINGLE(log1p, x)
#define log2f(x) WF_SINGLE(log2, x)
#define logf(x) WF_SINGLE(log, x)
#define rintf(x) WF_SINGLE(rint, x)
#define roundf(x) WF_SINGLE(round, x)
#define sinf(x) WF_SINGLE(sin, x)
#define sinhf(x) WF_SINGLE(sinh, x)
#define sqrtf(x) WF_SINGLE(sqrt, x)
#define tanf(x) WF_SINGLE(tan, x)
#define tanhf(x) WF_SINGLE(tanh, x)
#define truncf(x) WF_SINGLE(trunc, x)
#define atan2f(x, y) WF_SINGLES(atan2, x, y)
#define copysignf(x, y) WF_SINGLES(copysign, x, y)
#define fmaxf(x, y) WF_SINGLES(fmax, x, y)
#define fminf(x, y) WF_SINGLES(fmin, x, y)
#define fmodf(x, y) WF_SINGLES(fmod, x, y)
#define hypotf(x, y) WF_SINGLES(hypot, x, y)
#define powf(x, y) WF_SINGLES(pow, x, y)
#define fmaf(x, y, z) fma((float)(x), (float)(y), (float)(z))

#endif

#include "lib/text/common.inc"

/* ---- What lib/nd/atomics.inc builds on. Each gives the old value. */

#define WF_ATOMIC(name, place) name

#ifdef __CUDACC__
#define wf_swap_32(place, expected, bits) atomicCAS(place, expected, bits)
#define wf_swap_64(place, expected, bits) atomicCAS((unsigned long long *)(place), expected, bits)
#define wf_add_32(place, bits) atomicAdd(place, bits)
#define wf_add_64(place, bits) atomicAdd((unsigned long long *)(place), (unsigned long long)(bits))
#define WF_HAS_ATOMICS_64 1
#else
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define wf_swap_64(place, expected, bits) atom_cmpxchg(place, expected, bits)
#define wf_add_64(place, bits) atom_add(place, bits)
#define WF_HAS_ATOMICS_64 1
#endif
#define wf_swap_32(place, expected, bits) atomic_cmpxchg(place, expected, bits)
DEVICE uint wf_add_32(global uint *place, uint bits)
{
    return atomic_add(place, bits);
}
#endif

#if PTX_ARCH >= 60
#define WF_ADDS_FLOATS 1

DEVICE float wf_add_float(global float *place, float value)
{
    asm volatile("atom.global.add.f32 %0, [%1], %0;" : "+f"(value) : "l"(place) : "memory");
    return value;
}

DEVICE double wf_add_double(global double *place, double value)
{
    asm volatile("atom.global.add.f64 %0, [%1], %0;" : "+d"(value) : "l"(place) : "memory");
    return value;
}
#endif
