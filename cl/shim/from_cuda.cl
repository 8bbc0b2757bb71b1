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

#include "cl/shim/cuda_floats.cl"
#include "cl/shim/limits.cl"

#else

#define CUDA(name) cuda_##name
#define LONG_LONG long
#define IN_GLOBAL __global
#define IN_LOCAL __local
#define IN_CONSTANT __constant
#define TABLE __constant
#define FILE_CONSTANT __constant
#define HELPER static inline __attribute__((always_inline))
#define ENTRY __kernel WEFT_BLOCK_SIZE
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
#ifndef CUDART_INF_F
#define CUDART_INF_F INFINITY
#define CUDART_NAN_F NAN
#define CUDART_PI_F 3.141592654F
#define CUDART_INF ((double)INFINITY)
#define CUDART_NAN ((double)NAN)
#define CUDART_PI M_PI
#endif
#undef DTYPE
#undef LANES
