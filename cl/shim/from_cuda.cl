/* In front of a user's CUDA C, as lib/launch/parser.h has translated it. CUDA(name) is one of
 * CUDA's built-in names: itself for NVRTC, and cuda_name for an OpenCL compiler. */
#include "cl/shim/block.cl"

#define ALIGNED_TO(bytes) __attribute__((aligned(bytes)))
#define FRAME_PARTS                                                                                \
    kernel_shared IN_LOCAL *shared;                                                                \
    char IN_LOCAL *dynamic

#define DEFINE_LANE_MASKS(prefix)                                                                  \
    WEFT_FUNCTION unsigned prefix##laneid(void)                                                    \
    {                                                                                              \
        return weft_item() % 32;                                                                   \
    }                                                                                              \
    DEFINE_LANE_MASK(prefix, eq, 1U << lane)                                                       \
    DEFINE_LANE_MASK(prefix, lt, (1U << lane) - 1)                                                 \
    DEFINE_LANE_MASK(prefix, le, (2U << lane) - 1)                                                 \
    DEFINE_LANE_MASK(prefix, gt, ~1U << lane)                                                      \
    DEFINE_LANE_MASK(prefix, ge, ~0U << lane)
#define DEFINE_LANE_MASK(prefix, name, formula)                                                    \
    WEFT_FUNCTION unsigned prefix##lanemask_##name(void)                                           \
    {                                                                                              \
        unsigned lane = weft_item() % 32;                                                          \
        return formula;                                                                            \
    }

#ifdef __CUDACC__

#define CUDA(name) name
#define LONG_LONG long long
#define IN_GLOBAL
#define IN_LOCAL
#define IN_CONSTANT
#define TABLE static __constant__
#define FILE_CONSTANT static constexpr
#define HELPER static __device__ __forceinline__
#define ENTRY extern "C" __global__
#define LANE_WORDS char unused
#define DYNAMIC_PARAMETER long dynamic_bytes
#define DECLARE_SHARED                                                                             \
    __shared__ kernel_shared all_shared;                                                           \
    extern __shared__ __align__(16) char dynamic_shared[]
#define SHARED_PARTS &all_shared, dynamic_shared

struct any_pointer {
    const char *address;
    template <typename T> __device__ operator T *() const
    {
        return (T *)address;
    }
};
#define POINTER(address) (any_pointer{address})

DEFINE_LANE_MASKS(__)

/* What OpenCL C has built in, and NVRTC has no headers for. */
#ifndef INT_MAX
#define INT_MAX 0x7fffffff
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 0xffffffffU
#define LONG_MAX 0x7fffffffffffffffL
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 0xffffffffffffffffUL
#endif
#include "cl/shim/cuda_floats.cl"
#ifndef M_PI
#define M_PI 3.14159265358979323846
#define M_E 2.7182818284590452354
#define M_SQRT2 1.41421356237309504880
#define M_LN2 0.69314718055994530942
#endif

#else

#define CUDA(name) cuda_##name
#define LONG_LONG long
#define IN_GLOBAL __global
#define IN_LOCAL __local
#define IN_CONSTANT __constant
#define TABLE __constant
#define FILE_CONSTANT __constant
#define HELPER static inline __attribute__((always_inline))
#define ENTRY __kernel
#define DYNAMIC_PARAMETER __local uint4 *dynamic_shared
#define POINTER(address) ((__global void *)(address))

#if WEFT_HAS_WARPS
#define DECLARE_SHARED                                                                             \
    __local kernel_shared all_shared;                                                              \
    __local kernel_shared *shared_address = &all_shared
#else
/* PoCL keeps local data in registers across barriers unless its address escapes. */
#define DECLARE_SHARED                                                                             \
    __local kernel_shared all_shared;                                                              \
    __local kernel_shared *volatile shared_address = &all_shared
#endif
#define SHARED_PARTS shared_address, (__local char *)dynamic_shared

DEFINE_LANE_MASKS(cuda___)

#include "cl/shim/from_cuda_atomics.cl"
#include "cl/shim/from_cuda_math.cl"
#include "cl/shim/from_cuda_threads.cl"

#endif

#ifndef LLONG_MAX
#define LLONG_MAX LONG_MAX
#define LLONG_MIN LONG_MIN
#define ULLONG_MAX ULONG_MAX
#endif
#ifndef INT64_MAX
#define INT32_MAX INT_MAX
#define INT32_MIN INT_MIN
#define UINT32_MAX UINT_MAX
#define INT64_MAX LONG_MAX
#define INT64_MIN LONG_MIN
#define UINT64_MAX ULONG_MAX
#endif
#undef DTYPE
#undef LANES
