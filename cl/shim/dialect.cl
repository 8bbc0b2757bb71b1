/* Makes a device's compiler read the C of docs/map.md, as cpu/text/dialect.inc does the host's. It
 * stands in front of a user's text, so all that it adds for itself starts with wf_. */

#define WF_FUNCTION DEVICE
#define WF_TABLE TABLE
#define WF_GLOBAL global
#define WF_UNROLL UNROLL
#define WF_ON_DEVICE 1

#ifdef FAST_MATH
#define WF_FAST_MATH 1
#else
#define WF_FAST_MATH 0
#endif
#define WF_OWN(name) name
#define WF_RARE(condition) (condition)
#define WF_RARE_FUNCTION DEVICE

#include "cl/shim/limits.cl"

/* The built-in min and max refuse mixed types, and OpenCL's abs is unsigned. */
#undef min
#undef max
#undef abs
#ifdef __CUDACC__

#define WF_OVERLOAD(name) name
#define WF_LITERAL(type) wf_same<type>
template <typename T> using wf_same = T;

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
#include "lib/text/generic.inc"

#endif

#define WF_DEFINE_REAL(from, to)                                                                   \
    DEVICE to WF_OVERLOAD(wf_real)(from x)                                                         \
    {                                                                                              \
        return x;                                                                                  \
    }
#if HAS_FP64
typedef double wf_widest;
#else
typedef float wf_widest;
#endif
#if HAS_FP64 || defined(cl_khr_fp64) /* without either, even 1.0 is a float */
WF_DEFINE_REAL(double, wf_widest)
#endif
WF_DEFINE_REAL(float, float)
WF_DEFINE_REAL(int, wf_widest)
WF_DEFINE_REAL(uint, wf_widest)
WF_DEFINE_REAL(long, wf_widest)
WF_DEFINE_REAL(ulong, wf_widest)

#ifdef __CUDACC__
/* NVRTC has no statement expressions. */
#define WF_DEFINE_BINARY(name)                                                                     \
    template <typename A, typename B> DEVICE auto wf_binary_##name(A a, B b)                       \
    {                                                                                              \
        typedef decltype(wf_real(a + b)) R;                                                        \
        return name((R)a, (R)b);                                                                   \
    }
WF_DEFINE_BINARY(atan2)
WF_DEFINE_BINARY(copysign)
WF_DEFINE_BINARY(fdim)
WF_DEFINE_BINARY(fmax)
WF_DEFINE_BINARY(fmin)
WF_DEFINE_BINARY(fmod)
WF_DEFINE_BINARY(hypot)
WF_DEFINE_BINARY(nextafter)
WF_DEFINE_BINARY(pow)
WF_DEFINE_BINARY(remainder)
#define WF_BINARY(name, a, b) wf_binary_##name(a, b)

template <typename A, typename B, typename C> DEVICE auto WF_FMA(A a, B b, C c)
{
    typedef decltype(wf_real(a + b + c)) R;
    return fma((R)a, (R)b, (R)c);
}

template <typename R> DEVICE bool isnormal(R x)
{
    return isfinite(x) && fabs(x) >= (sizeof x == sizeof(float) ? FLT_MIN : DBL_MIN);
}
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
    /* This instruction flushes subnormals to zero, which only a tiny value can notice. */
    if (!(fabs(value) < 0x1p-100f)) {
        asm volatile("atom.global.add.f32 %0, [%1], %0;" : "+f"(value) : "l"(place) : "memory");
        return value;
    }
    for (uint expected = 0;;) {
        uint sum = as_uint(as_float(expected) + value);
        uint found = wf_swap_32((global uint *)place, expected, sum);
        if (found == expected || as_uint(as_float(found) + value) == found)
            return as_float(found);
        expected = found;
    }
}

DEVICE double wf_add_double(global double *place, double value)
{
    asm volatile("atom.global.add.f64 %0, [%1], %0;" : "+d"(value) : "l"(place) : "memory");
    return value;
}
#endif
