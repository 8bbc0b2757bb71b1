/* In front of a user's OpenCL C; lib/launch/from_opencl.c writes what follows. */
#include "cl/shim/entry.cl"
#include "cl/shim/pieces.cl"

#if HAS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

/* Declares a pointer `offset` bytes into a buffer, in whichever address space that is. */
#define WEFT_VIEW(name, buffer, offset) __typeof__(buffer) name = weft_moved(buffer, offset)

static inline __attribute__((overloadable)) __global void *
weft_moved(const volatile __global void *buffer, long offset)
{
    return (__global char *)buffer + offset;
}

static inline __attribute__((overloadable)) __constant void *weft_moved(__constant void *buffer,
                                                                        long offset)
{
    return (__constant char *)buffer + offset;
}

/* PoCL 6's library lacks OpenCL 1.2's form of this function, and the launch would abort. PoCL's
 * first work-item makes the whole copy at once, so the others need only wait for it. */
#if WEFT_POCL == 6
static inline __attribute__((always_inline)) void weft_wait_group_events(int count, event_t *events)
{
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
#undef wait_group_events
#define wait_group_events weft_wait_group_events
#endif

#undef DTYPE
#undef LANES
#undef HAS_FP64
#undef PTX_ARCH
#undef FAST_MATH
