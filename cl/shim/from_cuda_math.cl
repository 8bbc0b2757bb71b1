/* Those of CUDA's mathematical functions that need more than another name in OpenCL C.
 * lib/launch/headers/weft_math.cuh has the whole list. */

/* Intrinsics that CUDA makes faster and less exact may stay exact. */
#if PTX_ARCH
#define FAST(name) native_##name
#else
#define FAST(name) name
#endif
#define cuda___sinf FAST(sin)
#define cuda___cosf FAST(cos)
#define cuda___tanf FAST(tan)
#define cuda___expf FAST(exp)
#define cuda___exp10f FAST(exp10)
#define cuda___logf FAST(log)
#define cuda___log2f FAST(log2)
#define cuda___log10f FAST(log10)
#define cuda___powf FAST(powr)
#define cuda___saturatef(x) fmin(fmax(x, 0.0F), 1.0F)

/* These are never fused with the operation beside them. */
#if PTX_ARCH
#define DEFINE_ROUNDED(name, T, reg, instruction, op)                                              \
    HELPER T cuda___##name##_rn(T a, T b)                                                          \
    {                                                                                              \
        __asm__(instruction " %0, %0, %1;" : "+" reg(a) : reg(b));                                 \
        return a;                                                                                  \
    }
#else
#define DEFINE_ROUNDED(name, T, reg, instruction, op)                                              \
    HELPER T cuda___##name##_rn(T a, T b)                                                          \
    {                                                                                              \
        volatile T rounded = a op b;                                                               \
        return rounded;                                                                            \
    }
#endif
DEFINE_ROUNDED(fadd, float, "f", "add.rn.f32", +)
DEFINE_ROUNDED(fmul, float, "f", "mul.rn.f32", *)
#if HAS_FP64
DEFINE_ROUNDED(dadd, double, "d", "add.rn.f64", +)
DEFINE_ROUNDED(dmul, double, "d", "mul.rn.f64", *)
#endif

/* OpenCL's mul24 is undefined beyond 24 bits, and CUDA's ignores the rest. */
#define cuda___mul24(a, b) ((uint)((int)((uint)(a) << 8) >> 8) * (uint)((int)((uint)(b) << 8) >> 8))
#define cuda___umul24(a, b) ((0xffffff & (a)) * (0xffffff & (b)))

#define cuda___brev(x) __builtin_bitreverse32(x)
#define cuda_memcpy __builtin_memcpy
#define cuda_memset __builtin_memset
