/* Matrix multiply-accumulate: a warp of MMA_LANES work-items adds the product of an
 * MMA_ROWS x MMA_DEPTH and an MMA_DEPTH x MMA_COLUMNS matrix to sums in its registers.
 *
 *     mma_input a[MMA_A], b[MMA_B];    a[i] is element (mma_a_row(i), mma_a_depth(i)), and so on
 *     mma_sum c[MMA_C];                c[i * MMA_C_COLUMNS + j] is (mma_c_row(i), mma_c_column(j))
 *     mma(c, a, b);
 *
 * The kernel fills the fragments by those maps, so it needs to know no layout. In every layout
 * neighbouring lanes hold neighbouring rows of c. The variant defines MMA_KIND and MMA_DEPTH, which
 * is a multiple of the kind's own depth. With MMA_PAIRS, a lane that has two rows has neighbours,
 * which alternate in a. */
#include "cl/shim/mma_shared.h"
#include "cl/shim/tf32.cl"
#include "cl/shim/types.cl"

#if MMA_KIND == MMA_PLAIN
typedef real mma_input, mma_sum;
#elif MMA_KIND == MMA_F64
typedef double mma_input, mma_sum;
#elif MMA_KIND == MMA_F16
typedef ushort mma_input;
typedef float mma_sum;
#elif MMA_KIND == MMA_I8
typedef uint mma_input;
typedef int mma_sum;
#else
typedef float mma_input, mma_sum;
#endif

#define MMA_C (MMA_C_ROWS * MMA_C_COLUMNS)
#define MMA_LANES (LANES == 64 ? 64 : 32)
#define MMA_LANE ((int)((uint)ITEM % MMA_LANES))

/* NVIDIA's compiler would negate a double by an addition, which holds up the matrix units. */
DEVICE mma_input mma_negate_if(int wanted, mma_input x)
{
#if PTX_ARCH && MMA_KIND == MMA_F64
    uint sign = (uint)wanted << 31;
    asm("" : "+r"(sign));
    return as_double(as_ulong(x) ^ (ulong)sign << 32);
#else
    return wanted ? -x : x;
#endif
}

/* Whether AMD's compiler has an instruction for this kind, on the card that it compiles for. */
#ifdef __AMDGCN__
#if MMA_KIND == MMA_F64 && __has_builtin(__builtin_amdgcn_mfma_f64_16x16x4f64) ||                  \
    MMA_KIND == MMA_F32 && __has_builtin(__builtin_amdgcn_mfma_f32_16x16x4f32) ||                  \
    MMA_KIND == MMA_F16 && __has_builtin(__builtin_amdgcn_mfma_f32_16x16x16f16) ||                 \
    MMA_KIND == MMA_I8 && __has_builtin(__builtin_amdgcn_mfma_i32_16x16x16i8)
#define HAS_MFMA 1
#endif
#if MMA_KIND == MMA_F16 || MMA_KIND == MMA_I8
#if defined(__gfx1200__) || defined(__gfx1201__)
#define HAS_WMMA 12
#elif defined(__GFX11__)
#define HAS_WMMA 11
#endif
#endif
#if __has_builtin(__builtin_amdgcn_sdot4)
#define HAS_DOT4 1
#endif
#endif

#if PTX_ARCH >= 80 && MMA_KIND != MMA_PLAIN && MMA_KIND != MMA_F32
#include "cl/shim/mma_ptx.cl"
#elif HAS_MFMA
#include "cl/shim/mma_mfma.cl"
#elif HAS_WMMA
#include "cl/shim/mma_wmma.cl"
#else

/* The portable body. Each lane owns a square of c, and holds all of a and b that it needs. For the
 * kinds that some hardware has, the whole has that hardware's shape. */
#define MMA_SIDE (MMA_KIND == MMA_PLAIN && T_BYTES == 4 ? 4 : 2)
#define MMA_ROWS (8 * MMA_SIDE)
#define MMA_COLUMNS (MMA_LANES / 8 * MMA_SIDE)
#define MMA_A (MMA_SIDE * MMA_DEPTH)
#define MMA_B (MMA_SIDE * MMA_DEPTH)
#define MMA_C_ROWS MMA_SIDE
#define MMA_C_COLUMNS MMA_SIDE

#define mma_a_row(i) (MMA_LANE % 8 * MMA_SIDE + (i) % MMA_SIDE)
#define mma_a_depth(i) ((i) / MMA_SIDE)
#define mma_b_column(i) (MMA_LANE / 8 * MMA_SIDE + (i) % MMA_SIDE)
#define mma_b_depth(i) ((i) / MMA_SIDE)
#define mma_c_row(i) mma_a_row(i)
#define mma_c_column(i) mma_b_column(i)

DEVICE int add_byte_products(uint a, uint b, int sum)
{
#if PTX_ARCH
    asm("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
    return sum;
#elif HAS_DOT4
    return __builtin_amdgcn_sdot4(a, b, sum, false);
#else
    int products = 0;
    UNROLL
    for (int shift = 0; shift < 32; shift += 8)
        products += (signed char)(a >> shift) * (signed char)(b >> shift);
    return (int)((uint)sum + products);
#endif
}

DEVICE mma_sum mma_one(mma_input a, mma_input b, mma_sum c)
{
#if MMA_KIND == MMA_F16
    return fma(half_to_float(a), half_to_float(b), c);
#elif MMA_KIND == MMA_I8
    return add_byte_products(a, b, c);
#elif MMA_KIND == MMA_TF32
    return fma(tf32_nearest(a), tf32_nearest(b), c);
#elif MMA_KIND == MMA_SPLIT
    float a_head = tf32_head(a), b_head = tf32_head(b);
    return c +
           fma(a_head, b_head, fma(a_head, tf32_head(b - b_head), tf32_head(a - a_head) * b_head));
#elif IS_INTEGER
    return a * b + c;
#else
    return fma(a, b, c);
#endif
}

DEVICE void mma(mma_sum *c, const mma_input *a, const mma_input *b)
{
#if MMA_KIND == MMA_PLAIN
    UNROLL
#else
    UNROLL_FOR_GPU
#endif
    for (int k = 0; k < MMA_DEPTH; k++) {
        UNROLL
        for (int i = 0; i < MMA_C; i++)
            c[i] = mma_one(a[k * MMA_SIDE + i / MMA_SIDE], b[k * MMA_SIDE + i % MMA_SIDE], c[i]);
    }
}

#endif
