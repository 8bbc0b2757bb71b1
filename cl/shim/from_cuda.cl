/* In front of a user's CUDA C++, as lib/launch/cuda/writer.h has translated it. CUDA(name) is one
 * of CUDA's built-in functions: itself for NVRTC, and cuda_name for an OpenCL compiler. EITHER
 * names one that OpenCL has under another name. Their arguments have been converted already. */
#include "cl/shim/block.cl"
#include "lib/core/fault_shared.h"

#define ALIGNED_TO(bytes) __attribute__((aligned(bytes)))

#if HAS_FP64
#define WIDEST double
#else
#define WIDEST float
#endif

#if USES_ASSERTIONS
#define FAULT_PARTS                                                                                \
    ;                                                                                              \
    wf_fault_record IN_GLOBAL *record;                                                             \
    unsigned launch
#define FAULT_PARAMETERS long IN_GLOBAL *record, long record_offset, unsigned launch,
#define FAULT_VALUES , POINTER((char IN_GLOBAL *)(record + record_offset)), launch
#else
#define FAULT_PARTS
#define FAULT_PARAMETERS
#define FAULT_VALUES
#endif

#define FRAME_PARTS                                                                                \
    kernel_shared IN_LOCAL *shared;                                                                \
    char IN_LOCAL *dynamic FAULT_PARTS
#define FRAME_VALUES SHARED_PARTS FAULT_VALUES
#define LAST_PARAMETERS FAULT_PARAMETERS DYNAMIC_PARAMETER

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
#define EITHER(cuda, opencl) cuda
#define LITERAL(type) type
#define LONG_LONG long long
#define IN_GLOBAL
#define IN_LOCAL
#define IN_CONSTANT
#define TABLE static __constant__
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

#define __thread_index(axis) AXIS_OF(threadIdx, axis)
#define __block_index(axis) AXIS_OF(blockIdx, axis)
#define __block_size(axis) AXIS_OF(blockDim, axis)
#define __grid_size(axis) AXIS_OF(gridDim, axis)
#define AXIS_OF(vector, axis) ((axis) == 0 ? vector.x : (axis) == 1 ? vector.y : vector.z)
#define __fail_at(line) fail_at(frame.record, frame.launch, line)

#include "cl/shim/cuda_floats.cl"

#else

#define CUDA(name) cuda_##name
#define EITHER(cuda, opencl) opencl
#define LITERAL(type) (type)
#define LONG_LONG long
#define IN_GLOBAL __global
#define IN_LOCAL __local
#define IN_CONSTANT __constant
#define TABLE __constant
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
#define cuda___fail_at(line) fail_at(frame.record, frame.launch, line)

#include "cl/shim/from_cuda_atomics.cl"
#include "cl/shim/from_cuda_math.cl"
#include "cl/shim/from_cuda_threads.cl"

#endif

#include "cl/shim/from_cuda_halves.cl"

/* Only NVIDIA's devices can end one thread while the others go on to their barriers. */
HELPER void fail_at(wf_fault_record IN_GLOBAL *record, unsigned launch, int line)
{
    if (CUDA(atomicCAS)(&record->launch, 0U, launch) == 0) {
        record->fault = WF_FAILED_ASSERTION;
        record->first = line;
    }
#if PTX_ARCH
    __asm__ volatile("exit;" ::: "memory");
#endif
}

#undef DTYPE
#undef LANES
