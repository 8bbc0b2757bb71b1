/* What stands under a user's own CUDA C or OpenCL C: its three-dimensional block, and warps of 32
 * whatever the device's. All names start with weft_, as the user's are beside them. */
#include "cl/shim/entry.cl"
#include "cl/shim/pieces.cl"

#ifndef PTX_ARCH
#define PTX_ARCH 0
#endif
#if PTX_ARCH || defined(__AMDGCN__)
#define WEFT_HAS_WARPS 1
#else
#define WEFT_HAS_WARPS 0
#endif

#ifdef __CUDACC__
#define WEFT_FUNCTION static __device__ __forceinline__
#define WEFT_LOCAL
#define __asm__ asm
#define weft_item() (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z))
#define weft_items() (blockDim.x * blockDim.y * blockDim.z)
#define weft_barrier() __syncthreads()
#else
#if HAS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#define WEFT_FUNCTION static inline __attribute__((always_inline, overloadable))
#define WEFT_LOCAL __local
#define weft_item()                                                                                \
    ((uint)(get_local_id(0) +                                                                      \
            get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2))))
#define weft_items() ((uint)(get_local_size(0) * get_local_size(1) * get_local_size(2)))
#define weft_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

/* The lanes of this work-item's warp that exist. */
WEFT_FUNCTION unsigned weft_whole_warp(void)
{
    unsigned missing = (weft_item() | 31) + 1;
    return missing > weft_items() ? ~0U >> (missing - weft_items()) : ~0U;
}

#if WEFT_HAS_WARPS
WEFT_FUNCTION unsigned weft_shuffle_word(unsigned mask, unsigned word, unsigned lane)
{
#if PTX_ARCH
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, %2;" : "+r"(word) : "r"(lane), "r"(mask));
    return word;
#else
    return __builtin_amdgcn_ds_bpermute(((weft_item() & (LANES - 32)) | (lane & 31)) << 2, word);
#endif
}
#endif
