/* weft_enter_kernel, with which every kernel starts: Weft's own and the users'. It keeps compilers
 * from building what would be silently wrong, and orders the kernels of a CUDA graph. */

/* AMD's runtime can be told to compile for waves of 64, and then still reports 32. */
#define WEFT_WRONG_WAVES                                                                           \
    "the compiler's wave size is not the device's: unset GPU_ENABLE_WAVE32_MODE"

#ifdef __AMDGCN_WAVEFRONT_SIZE
_Static_assert(__AMDGCN_WAVEFRONT_SIZE == LANES, WEFT_WRONG_WAVES);
#endif

#if defined(__CUDACC__) && PTX_ARCH >= 90

/* In a graph a kernel is started while the one before it still runs (cl/cuda/graph.c), and waits
 * here for its end. Elsewhere both instructions do nothing. The loop never repeats: compilers move
 * loads of restrict memory in front of the wait, but not in front of a loop. */
static __device__ __forceinline__ void await_earlier_kernels()
{
    unsigned unit;
    do
        asm volatile("griddepcontrol.wait; mov.u32 %0, %%smid;" : "=r"(unit)::"memory");
    while (unit == ~0u);
}

/* A variant that defines WAITS_LATER makes that call itself, before it touches global memory or
 * returns, and so works out its indices meanwhile. */
static __device__ __forceinline__ void weft_enter_kernel()
{
    asm volatile("griddepcontrol.launch_dependents;");
#ifndef WAITS_LATER
    await_earlier_kernels();
#endif
}

#elif defined(__CUDACC__) || defined(__AMDGCN__) && defined(__AMDGCN_WAVEFRONT_SIZE)

#define weft_enter_kernel()

#elif defined(__AMDGCN__)

/* Later compilers know the wave size only as they optimise. */
void weft_wrong_waves(void) __attribute__((error(WEFT_WRONG_WAVES)));

static inline __attribute__((always_inline)) void weft_enter_kernel(void)
{
    if (__builtin_amdgcn_wavefrontsize() != LANES)
        weft_wrong_waves();
}

#elif WEFT_POCL >= 7

/* PoCL 7 saves room by computing a value again after a barrier, even one that was loaded from
 * memory that has changed since. It also lets one work-item choose a branch for all, where a branch
 * ends a stretch with barriers. Both are faults of its usual way with barriers. It has a second way
 * ("CBS") that is free of them, which it takes for a kernel that has a barrier in a loop with two
 * exits. This is such a loop. It ends at its first exit, as a launch has a group. */
static inline __attribute__((always_inline)) void weft_enter_kernel(void)
{
    for (volatile int keeps_exits_apart;; keeps_exits_apart = 0) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_num_groups(0) > 0)
            break;
        keeps_exits_apart = 1;
        if (get_num_groups(1) > 0)
            break;
    }
}

#elif WEFT_POCL >= 5

/* PoCL 5 and 6 note which values are the same for all work-items, by their addresses in the
 * compiler's memory, and then run a pass that frees values and makes others. A new value at an old
 * address passes for uniform, so the work-items share one copy of it across a barrier. Which
 * kernels that strikes depends on the state of the heap.
 *
 * The analysis goes forward from the entry, and gives up at a branch on a work-item's index of
 * which neither side is sure to run. This is such a branch, so nothing is noted. Neither condition
 * can hold, which the compiler sees once it has made its loops over the work-items. */
static inline __attribute__((always_inline)) void weft_enter_kernel(void)
{
    volatile int keeps_sides_apart;
    if (get_local_id(0) >= get_local_size(0))
        keeps_sides_apart = 0;
    else if (get_local_id(1) >= get_local_size(1))
        (void)keeps_sides_apart;
}

#else

#define weft_enter_kernel()

#endif

#if !defined(__CUDACC__) || PTX_ARCH < 90
#define await_earlier_kernels()
#endif

/* What a user's kernel has in front of its name. A large block must be declared on some devices. */
#ifdef WEFT_BLOCK_X
#define WEFT_BLOCK_SIZE                                                                            \
    __attribute__((reqd_work_group_size(WEFT_BLOCK_X, WEFT_BLOCK_Y, WEFT_BLOCK_Z)))
#else
#define WEFT_BLOCK_SIZE
#endif
