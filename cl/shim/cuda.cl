/* The CUDA half of cl/shim/language.cl: OpenCL's keywords and built-ins in CUDA's terms. */

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

/* CUDA spells __global__ with the word that is emptied below. */
#undef __global__
#ifdef MAX_REGISTERS /* which launch bounds would override */
#define KERNEL(items) extern "C" __attribute__((__global__))
#else
#define KERNEL(items) extern "C" __attribute__((__global__)) __launch_bounds__(items)
#endif
#define DEVICE static __device__ __forceinline__
#define SHARED __shared__
#define TABLE static __device__ const
#define global
#define local
#define restrict __restrict__

#define ITEM ((int)threadIdx.x)
#define GROUP ((int)blockIdx.x)
#define GROUPS ((int)gridDim.x)

#define sync_group() __syncthreads()
#define sync_group_global() __syncthreads()
#define local_address(pointer) ((uint)__cvta_generic_to_shared((const void *)(pointer)))

#include "cl/shim/cuda_floats.cl"

#define DEFINE_REINTERPRET(type)                                                                   \
    template <typename From> DEVICE type as_##type(From from)                                      \
    {                                                                                              \
        static_assert(sizeof(From) == sizeof(type), "as_" #type " keeps the size");                \
        type to;                                                                                   \
        memcpy(&to, &from, sizeof to);                                                             \
        return to;                                                                                 \
    }
DEFINE_REINTERPRET(int)
DEFINE_REINTERPRET(uint)
DEFINE_REINTERPRET(long)
DEFINE_REINTERPRET(ulong)
DEFINE_REINTERPRET(float)
DEFINE_REINTERPRET(double)

/* OpenCL's elementwise arithmetic on pairs. */
#define DEFINE_PAIR_OPERATOR(type, op)                                                             \
    DEVICE type##2 operator op(type##2 a, type##2 b)                                               \
    {                                                                                              \
        return make_##type##2(a.x op b.x, a.y op b.y);                                             \
    }                                                                                              \
    DEVICE type##2 operator op(type##2 a, type b)                                                  \
    {                                                                                              \
        return make_##type##2(a.x op b, a.y op b);                                                 \
    }                                                                                              \
    DEVICE type##2 operator op(type a, type##2 b)                                                  \
    {                                                                                              \
        return make_##type##2(a op b.x, a op b.y);                                                 \
    }                                                                                              \
    template <typename B> DEVICE void operator op##=(type##2 & a, B b)                             \
    {                                                                                              \
        a = a op b;                                                                                \
    }
#define DEFINE_PAIR(type)                                                                          \
    DEFINE_PAIR_OPERATOR(type, +)                                                                  \
    DEFINE_PAIR_OPERATOR(type, -)                                                                  \
    DEFINE_PAIR_OPERATOR(type, *)                                                                  \
    DEFINE_PAIR_OPERATOR(type, /)                                                                  \
    DEVICE type##2 operator-(type##2 a)                                                            \
    {                                                                                              \
        return make_##type##2(-a.x, -a.y);                                                         \
    }
DEFINE_PAIR(float)
DEFINE_PAIR(double)

#define mul_hi(a, b) __umulhi(a, b)
#define clz(x) __clz(x)
#define popcount(x) __popc(x)
#define clamp(x, low, high) min(max(x, low), high)
#define atomic_add(pointer, value) atomicAdd(pointer, value)
#define atomic_min(pointer, value) atomicMin(pointer, value)
#define atomic_max(pointer, value) atomicMax(pointer, value)
#define atomic_or(pointer, value) atomicOr(pointer, value)
#define atomic_xchg(pointer, value) atomicExch(pointer, value)
#define atomic_cmpxchg(pointer, expected, value) atomicCAS(pointer, expected, value)

DEVICE float half_to_float(ushort bits)
{
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
}

DEVICE ushort float_to_half(float value)
{
    ushort bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
}

DEVICE ushort double_to_half(double value)
{
    ushort bits;
    asm("cvt.rn.f16.f64 %0, %1;" : "=h"(bits) : "d"(value));
    return bits;
}

#define load_half(pointer) half_to_float(*(const ushort *)(pointer))
