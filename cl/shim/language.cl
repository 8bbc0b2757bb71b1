/* One language for kernels, whether an OpenCL or a CUDA compiler reads them. This file stands in
 * front of every kernel. Kernels are OpenCL C 1.2 with these changes:
 *
 *   KERNEL(items) void f(...)   a kernel that is launched with exactly `items` work-items a group
 *   DEVICE T f(...)             any other function; always inlined
 *   SHARED T tile[N];           local memory. Pointers to it are `local T *`, as in OpenCL
 *   TABLE float w[] = {...};    constant data at file scope
 *   ITEM, GROUP, GROUPS         the one-dimensional indices, as int
 *   sync_group();               a barrier that orders local memory
 *   make_float2(x, y)           in place of vector literals. Use .x to .w, and no other swizzles
 *
 * A group is a work-group, and a warp is the LANES work-items that the hardware runs together. A
 * subgroup is a kernel's own division of its group: the work-items, its members, that share one
 * sum, row or matrix. Their number is a power of two, and may be more or less than a warp's.
 *
 * KERNEL starts a line, and so does the brace that opens its body.
 * A SHARED scalar must be volatile: PoCL otherwise keeps it in a register across barriers.
 *
 * The driver defines LANES, HAS_FP64 and, for NVIDIA's devices, PTX_ARCH. There a variant that
 * defines MAX_REGISTERS is compiled to use no more than that many a work-item. */

#include "cl/shim/entry.cl"
#include "cl/shim/pieces.cl"

#ifndef PTX_ARCH
#define PTX_ARCH 0
#endif

/* Plain clang would unroll a function's loop in part before inlining makes its count a constant.
 * NVIDIA's does so for some loops too, whose arrays then leave the registers. */
#ifdef __clang__
#define UNROLL_WHOLE _Pragma("clang loop unroll(full)")
#else
#define UNROLL_WHOLE _Pragma("unroll")
#endif
#if PTX_ARCH
#define UNROLL _Pragma("unroll")
#else
#define UNROLL UNROLL_WHOLE
#endif
#define NO_UNROLL _Pragma("unroll 1")
/* For loops that only a GPU's registers need unrolled. PoCL would take seconds over them. */
#ifdef WEFT_POCL
#define UNROLL_FOR_GPU NO_UNROLL
#else
#define UNROLL_FOR_GPU UNROLL_WHOLE
#endif
#define UNROLL_BY_4 _Pragma("unroll 4")
/* 16 would be correct, but NVIDIA's async copies fetch each sector twice unless their place in
 * local memory is aligned as their source is. */
#define ALIGNED __attribute__((aligned(128)))

/* Hides how a pointer or an int was computed. NVIDIA's compiler otherwise works out pointer + int
 * anew from their parts, in 64 bits, at each use. */
#if PTX_ARCH
#define SETTLE_POINTER(pointer) asm volatile("" : "+l"(pointer))
#define SETTLE_INT(value) asm volatile("" : "+r"(value))
#else
#define SETTLE_POINTER(pointer) ((void)0)
#define SETTLE_INT(value) ((void)0)
#endif

/* An array parameter: a buffer and an offset into it. START(name) is its first element. */
#define ARRAY(type, name) global type *name##_buffer, long name##_offset
#define START(name) (name##_buffer + name##_offset)

/* A scalar parameter that is a constant or lives on the device. VALUE(name) reads it. */
#define SCALAR(type, name) type name##_constant, ARRAY(const type, name)
#define VALUE(name) (name##_buffer ? *START(name) : name##_constant)

#ifdef __CUDACC__
#include "cl/shim/cuda.cl"
#else

#if HAS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

/* NVIDIA's assembler passes over a limit on registers where the size of a group is declared. */
#if PTX_ARCH && defined(MAX_REGISTERS)
#define KERNEL(items) kernel
#else
#define KERNEL(items) kernel __attribute__((reqd_work_group_size(items, 1, 1)))
#endif
#define DEVICE static inline __attribute__((always_inline))
#define SHARED local
#define TABLE constant

#define ITEM ((int)get_local_id(0))
#define GROUP ((int)get_group_id(0))
#define GROUPS ((int)get_num_groups(0))

#define sync_group() barrier(CLK_LOCAL_MEM_FENCE)
/* A barrier that also orders the group's own accesses to global memory. */
#define sync_group_global() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#define make_float2(x, y) ((float2)((x), (y)))
#define make_double2(x, y) ((double2)((x), (y)))
#define make_uint2(x, y) ((uint2)((x), (y)))
#define make_uint4(x, y, z, w) ((uint4)((x), (y), (z), (w)))

#define load_half(pointer) vload_half(0, (global const half *)(pointer))

/* The same for the bits of a half in a register. */
DEVICE float half_to_float(ushort bits)
{
    return vload_half(0, (const half *)&bits);
}

#define DEFINE_TO_HALF(type)                                                                       \
    DEVICE ushort type##_to_half(type value)                                                       \
    {                                                                                              \
        ushort bits;                                                                               \
        vstore_half_rte(value, 0, (half *)&bits);                                                  \
        return bits;                                                                               \
    }
DEFINE_TO_HALF(float)
#if HAS_FP64
DEFINE_TO_HALF(double)
#endif

/* The 32-bit address by which PTX names local memory. */
#define local_address(pointer) ((uint)(size_t)(pointer))
#define asm __asm__

#endif
