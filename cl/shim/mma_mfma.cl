/* CDNA's body of cl/shim/mma.cl: MFMA on 16 x 16 sums. The instruction lays a row of its result
 * across neighbouring lanes, so it is given the operands in reverse and computes the transpose.
 * This compiles, but has not run on an AMD card. */

#define MMA_ROWS 16
#define MMA_COLUMNS 16
#define MMA_A (MMA_DEPTH / 4)
#define MMA_B (MMA_DEPTH / 4)
#define MMA_C_ROWS 1
#define MMA_C_COLUMNS 4

#define MMA_TURN (MMA_LANE / 16)
#define MMA_RUN (MMA_KIND == MMA_F16 ? 4 : 1) /* elements that a lane gives one instruction */

#define mma_a_row(i) (MMA_LANE % 16)
#define mma_a_depth(i) ((MMA_TURN + (i) / MMA_RUN * 4) * MMA_RUN + (i) % MMA_RUN)
#define mma_b_column(i) mma_a_row(i)
#define mma_b_depth(i) mma_a_depth(i)
#define mma_c_row(i) mma_a_row(i)
#define mma_c_column(i) (MMA_KIND == MMA_F64 ? MMA_TURN + 4 * (i) : 4 * MMA_TURN + (i))

#if MMA_KIND == MMA_F16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

/* The vectors are built from elements: through vload4, the arrays would stay in scratch memory. */
DEVICE void mma(mma_sum *c, const mma_input *a, const mma_input *b)
{
    typedef mma_sum sums __attribute__((ext_vector_type(MMA_C)));
    sums d = {c[0], c[1], c[2], c[3]};
    UNROLL
    for (int k = 0; k < MMA_A; k += MMA_RUN) {
#if MMA_KIND == MMA_F64
        d = __builtin_amdgcn_mfma_f64_16x16x4f64(b[k], a[k], d, 0, 0, 0);
#elif MMA_KIND == MMA_F32
        d = __builtin_amdgcn_mfma_f32_16x16x4f32(b[k], a[k], d, 0, 0, 0);
#elif MMA_KIND == MMA_I8 && (defined(__gfx908__) || defined(__gfx90a__))
        d = __builtin_amdgcn_mfma_i32_16x16x16i8(b[k], a[k], d, 0, 0, 0);
#elif MMA_KIND == MMA_I8 /* later cards take two words at once */
        if (k % 2 == 0)
            d = __builtin_amdgcn_mfma_i32_16x16x32_i8(upsample(b[k + 1], b[k]),
                                                      upsample(a[k + 1], a[k]), d, 0, 0, 0);
#else
        ushort4 a_run = {a[k], a[k + 1], a[k + 2], a[k + 3]};
        ushort4 b_run = {b[k], b[k + 1], b[k + 2], b[k + 3]};
        d = __builtin_amdgcn_mfma_f32_16x16x16f16(as_half4(b_run), as_half4(a_run), d, 0, 0, 0);
#endif
    }
    UNROLL
    for (int i = 0; i < MMA_C; i++)
        c[i] = d[i];
}
