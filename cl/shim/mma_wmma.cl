/* RDNA's body of cl/shim/mma.cl, for halves and bytes: WMMA on 16 x 16 sums, in waves of 32. As
 * MFMA is, the instruction is given the operands in reverse. On gfx11 both halves of a wave hold
 * all of a and b, and take turns along a row of c; b's columns are shuffled so that each gets
 * neighbours all the same. On gfx12 each has half of the depth, in an order that is the same for a
 * and b and so does not matter, and half of the row. This compiles, but has not run on an AMD card.
 */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define MMA_ROWS 16
#define MMA_COLUMNS 16
#define MMA_STEP (MMA_KIND == MMA_F16 ? 16 : 4)       /* the depth of one instruction */
#define MMA_RUN (MMA_STEP / (HAS_WMMA == 11 ? 1 : 2)) /* a lane's part of that */
#define MMA_A (MMA_DEPTH / MMA_STEP * MMA_RUN)
#define MMA_B MMA_A
#define MMA_C_ROWS 1
#define MMA_C_COLUMNS 8

#define MMA_HALF (MMA_LANE / 16)

#define mma_a_row(i) (MMA_LANE % 16)
#define mma_a_depth(i)                                                                             \
    (HAS_WMMA == 11 ? (i) : (i) / MMA_RUN * MMA_STEP + MMA_HALF * MMA_RUN + (i) % MMA_RUN)
#define mma_b_column(i) (HAS_WMMA == 11 ? MMA_LANE % 2 * 8 + MMA_LANE % 16 / 2 : MMA_LANE % 16)
#define mma_b_depth(i) mma_a_depth(i)
#define mma_c_row(i) mma_a_row(i)
#define mma_c_column(i) (8 * MMA_HALF + (i))

#if MMA_KIND == MMA_F16
typedef half mma_run __attribute__((ext_vector_type(MMA_RUN)));
#define as_input as_half
#else
typedef int mma_run __attribute__((ext_vector_type(MMA_RUN)));
#define as_input as_int
#endif

DEVICE void mma(mma_sum *c, const mma_input *a, const mma_input *b)
{
    typedef mma_sum sums __attribute__((ext_vector_type(MMA_C)));
    sums d = {c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]};
    UNROLL
    for (int k = 0; k < MMA_A; k += MMA_RUN) {
        mma_run a_run, b_run;
        UNROLL
        for (int i = 0; i < MMA_RUN; i++) {
            a_run[i] = as_input(a[k + i]);
            b_run[i] = as_input(b[k + i]);
        }
#if MMA_KIND == MMA_F16 && HAS_WMMA == 11
        d = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(b_run, a_run, d);
#elif MMA_KIND == MMA_F16
        d = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(b_run, a_run, d);
#elif HAS_WMMA == 11
        d = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, b_run, true, a_run, d, false);
#else
        d = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(true, b_run, true, a_run, d, false);
#endif
    }
    UNROLL
    for (int i = 0; i < MMA_C; i++)
        c[i] = d[i];
}
