/* CUDA's atomic functions in OpenCL C. PTX has an instruction for each; elsewhere, those that
 * OpenCL 1.2 lacks are loops around a compare-and-swap. */

#if PTX_ARCH

#define PTX_ADDRESS___global(pointer) "l"(pointer)
#define PTX_ADDRESS___local(pointer) "r"((uint)(size_t)(pointer))
#define PTX_SPACE___global "global"
#define PTX_SPACE___local "shared"

#define DEFINE_ATOMIC(name, space, T, bits, reg, instruction, formula)                             \
    WEFT_FUNCTION T cuda_atomic##name(volatile space T *at, T value)                               \
    {                                                                                              \
        __asm__ volatile("atom." PTX_SPACE_##space "." instruction " %0, [%1], %0;"                \
                         : "+" reg(value)                                                          \
                         : PTX_ADDRESS_##space(at)                                                 \
                         : "memory");                                                              \
        return value;                                                                              \
    }
#define DEFINE_SWAP(space, T, reg, instruction, function)                                          \
    WEFT_FUNCTION T cuda_atomicCAS(volatile space T *at, T expected, T value)                      \
    {                                                                                              \
        __asm__ volatile("atom." PTX_SPACE_##space "." instruction " %0, [%1], %2, %0;"            \
                         : "+" reg(value)                                                          \
                         : PTX_ADDRESS_##space(at), reg(expected)                                  \
                         : "memory");                                                              \
        return value;                                                                              \
    }

#else

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

/* The first guess is no plain read, which would race with the other threads' atomics. */
#define DEFINE_ATOMIC(name, space, T, bits, reg, instruction, formula)                             \
    WEFT_FUNCTION T cuda_atomic##name(volatile space T *at, T value)                               \
    {                                                                                              \
        for (bits seen = 0;;) {                                                                    \
            T old = as_##T(seen);                                                                  \
            bits found = cuda_atomicCAS((volatile space bits *)at, seen, as_##bits((T)(formula))); \
            if (found == seen)                                                                     \
                return old;                                                                        \
            seen = found;                                                                          \
        }                                                                                          \
    }
#define DEFINE_SWAP(space, T, reg, instruction, function)                                          \
    WEFT_FUNCTION T cuda_atomicCAS(volatile space T *at, T expected, T value)                      \
    {                                                                                              \
        return function(at, expected, value);                                                      \
    }

#endif

#define DEFINE_INTEGER_ATOMICS(space, T, bits, reg, sign, width)                                   \
    DEFINE_ATOMIC(Add, space, T, bits, reg, "add.u" width, (bits)old + value)                      \
    DEFINE_ATOMIC(Min, space, T, bits, reg, "min." sign width, min(old, value))                    \
    DEFINE_ATOMIC(Max, space, T, bits, reg, "max." sign width, max(old, value))                    \
    DEFINE_ATOMIC(And, space, T, bits, reg, "and.b" width, old &value)                             \
    DEFINE_ATOMIC(Or, space, T, bits, reg, "or.b" width, old | value)                              \
    DEFINE_ATOMIC(Xor, space, T, bits, reg, "xor.b" width, old ^ value)                            \
    DEFINE_ATOMIC(Exch, space, T, bits, reg, "exch.b" width, value)                                \
    WEFT_FUNCTION T cuda_atomicSub(volatile space T *at, T value)                                  \
    {                                                                                              \
        return cuda_atomicAdd(at, (T)(0 - (bits)value));                                           \
    }

#define DEFINE_NARROW_ATOMICS(space)                                                               \
    DEFINE_SWAP(space, uint, "r", "cas.b32", atomic_cmpxchg)                                       \
    DEFINE_SWAP(space, int, "r", "cas.b32", atomic_cmpxchg)                                        \
    DEFINE_INTEGER_ATOMICS(space, uint, uint, "r", "u", "32")                                      \
    DEFINE_INTEGER_ATOMICS(space, int, uint, "r", "s", "32")                                       \
    DEFINE_ATOMIC(Inc, space, uint, uint, "r", "inc.u32", old >= value ? 0 : old + 1)              \
    DEFINE_ATOMIC(Dec, space, uint, uint, "r", "dec.u32",                                          \
                  old == 0 || old > value ? value : old - 1)                                       \
    DEFINE_ATOMIC(Add, space, float, uint, "f", "add.f32", old + value)                            \
    DEFINE_ATOMIC(Exch, space, float, uint, "f", "exch.b32", value)
DEFINE_NARROW_ATOMICS(__global)
DEFINE_NARROW_ATOMICS(__local)

#if PTX_ARCH || defined(cl_khr_int64_base_atomics)
#define DEFINE_WIDE_ATOMICS(space)                                                                 \
    DEFINE_SWAP(space, ulong, "l", "cas.b64", atom_cmpxchg)                                        \
    DEFINE_INTEGER_ATOMICS(space, ulong, ulong, "l", "u", "64")                                    \
    DEFINE_INTEGER_ATOMICS(space, long, ulong, "l", "s", "64")
DEFINE_WIDE_ATOMICS(__global)
DEFINE_WIDE_ATOMICS(__local)
#if HAS_FP64
DEFINE_ATOMIC(Add, __global, double, ulong, "d", "add.f64", old + value)
DEFINE_ATOMIC(Add, __local, double, ulong, "d", "add.f64", old + value)
#endif
#endif
