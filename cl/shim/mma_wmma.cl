/* RDNA's body of cl/shim/mma.cl, for halves: WMMA on 16 x 16 sums, in waves of 32. As MFMA is, the
 * instruction is given the operands in reverse. On gfx11 both halves of a wave hold all of a and b,
 * and take turns along a row of c. On gfx12 each has half of the depth, in an order
 * that is the same for a and b and so does not matter, and half of the row.
 * This compiles, but has not run on an AMD card. */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define MMA_ROWS 16
#define MMA_COLUMNS 16
#define MMA_RUN (HAS_WMMA == 11 ? 16 : 8) /* elements that a lane gives one instruction */
#define MMA_A (MMA_DEPTH / 16 * MMA_RUN)
#define MMA_B MMA_A
#define MMA_C_ROWS 1
#define MMA_C_COLUMNS 8

#define MMA_HALF (MMA_LANE / 16)

#define mma_a_row(i) (MMA_LANE % 16)
#define mma_a_depth(i) (HAS_WMMA == 11 ? (i) : (i) / 8 * 16 + MMA_HALF * 8 + (i) % 8)
#define mma_b_column(i) mma_a_row(i)
#define mma_b_depth(i) mma_a_depth(i)
#define mma_c_row(i) mma_a_row(i)
#define mma_c_column(i) (HAS_WMMA == 11 ? 2 * (i) + MMA_HALF : 8 * MMA_HALF + (i))

DEVICE void mma(float *c, const ushort *a, const ushort *b)
{
    typedef half run __attribute__((ext_vector_type(MMA_RUN)));
    float8 d = {c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]};
    UNROLL
    for (int k = 0; k < MMA_A; k += MMA_RUN) {
        run a_run, b_run;
        UNROLL
        for (int i = 0; i < MMA_RUN; i++) {
            a_run[i] = as_half(a[k + i]);
            b_run[i] = as_half(b[k + i]);
        }
#if HAS_WMMA == 11
        d = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(b_run, a_run, d);
#else
        d = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(b_run, a_run, d);
#endif
    }
    UNROLL
    for (int i = 0; i < MMA_C; i++)
        c[i] = d[i];
}
