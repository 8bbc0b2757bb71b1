/* NVIDIA's body of cl/shim/mma.cl: mma.sync on 16 x 8 sums. Four neighbouring lanes share a row of
 * a and a column of b, and take turns along the depth. */

#define MMA_ROWS 16
#define MMA_COLUMNS 8
#define MMA_A (MMA_DEPTH / 2)
#define MMA_B (MMA_DEPTH / 4)
#define MMA_C_ROWS 2
#define MMA_C_COLUMNS 2

#define MMA_QUAD (MMA_LANE / 4)
#define MMA_TURN (MMA_LANE % 4)
#define MMA_RUN (MMA_KIND == MMA_F16 ? 2 : 1) /* elements in one register */

#define mma_a_row(i) mma_c_row((i) / MMA_RUN % 2)
#define mma_a_depth(i) ((MMA_TURN + (i) / MMA_RUN / 2 * 4) * MMA_RUN + (i) % MMA_RUN)
#define mma_b_column(i) MMA_QUAD
#define mma_b_depth(i) ((MMA_TURN + (i) / MMA_RUN * 4) * MMA_RUN + (i) % MMA_RUN)
#define mma_c_row(i) (MMA_PAIRS ? MMA_QUAD * 2 + (i) : MMA_QUAD + (i)*8)
#define mma_c_column(i) (MMA_TURN * 2 + (i))

#if MMA_KIND == MMA_F64

DEVICE void mma(double *c, const double *a, const double *b)
{
#if PTX_ARCH >= 90 && MMA_DEPTH % 8 == 0
    UNROLL
    for (int k = 0; k < MMA_DEPTH / 8; k++)
        asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 "
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
            : "d"(a[4 * k]), "d"(a[4 * k + 1]), "d"(a[4 * k + 2]), "d"(a[4 * k + 3]), "d"(b[2 * k]),
              "d"(b[2 * k + 1]));
#elif PTX_ARCH >= 90
    UNROLL
    for (int k = 0; k < MMA_DEPTH / 4; k++)
        asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
            "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
            : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
            : "d"(a[2 * k]), "d"(a[2 * k + 1]), "d"(b[k]));
#else
    UNROLL
    for (int i = 0; i < MMA_A; i++)
        asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
            : "+d"(c[i % 2 * 2]), "+d"(c[i % 2 * 2 + 1])
            : "d"(a[i]), "d"(b[i / 2]));
#endif
}

#elif MMA_KIND == MMA_I8

DEVICE void mma(int *c, const uint *a, const uint *b)
{
    UNROLL
    for (int k = 0; k < MMA_DEPTH / 8; k++)
        asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
            : "r"(a[4 * k]), "r"(a[4 * k + 1]), "r"(a[4 * k + 2]), "r"(a[4 * k + 3]), "r"(b[2 * k]),
              "r"(b[2 * k + 1]));
}

#else

#if MMA_KIND == MMA_F16
#define MMA_INSTRUCTION "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
#else
#define MMA_INSTRUCTION "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
#endif

/* Register `i` of a fragment. The instruction drops the low 13 bits of a float: they are the tail.
 */
DEVICE uint mma_register(const mma_input *fragment, int i, bool tail)
{
#if MMA_KIND == MMA_F16
    return fragment[2 * i] | (uint)fragment[2 * i + 1] << 16;
#elif MMA_KIND == MMA_SPLIT
    float x = fragment[i];
    return as_uint(tail ? x - tf32_head(x) : x);
#else
    uint rounded;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(rounded) : "f"(fragment[i]));
    return rounded;
#endif
}

DEVICE void mma_parts(float *c, const mma_input *a, bool a_tail, const mma_input *b, bool b_tail)
{
    UNROLL
    for (int k = 0; k < MMA_DEPTH / MMA_RUN / 8; k++)
        asm(MMA_INSTRUCTION "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
            : "r"(mma_register(a, 4 * k, a_tail)), "r"(mma_register(a, 4 * k + 1, a_tail)),
              "r"(mma_register(a, 4 * k + 2, a_tail)), "r"(mma_register(a, 4 * k + 3, a_tail)),
              "r"(mma_register(b, 2 * k, b_tail)), "r"(mma_register(b, 2 * k + 1, b_tail)));
}

DEVICE void mma(float *c, const mma_input *a, const mma_input *b)
{
#if MMA_KIND == MMA_SPLIT
    /* The tensor cores truncate as they add, which over a long sum would cost more than the tails
     * gain. So they start from zero, and ordinary additions keep the total (Ootomo and Yokota,
     * 2022). */
    float product[MMA_C] = {0, 0, 0, 0};
    mma_parts(product, a, true, b, false);
    mma_parts(product, a, false, b, true);
    mma_parts(product, a, false, b, false);
    UNROLL
    for (int i = 0; i < MMA_C; i++)
        c[i] += product[i];
#else
    mma_parts(c, a, false, b, false);
#endif
}

#endif
