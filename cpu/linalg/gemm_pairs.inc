/* The dense loops of gemm_dots.inc for complex numbers. Their parts stay side by side in a vector,
 * where the compiler would take them apart before it multiplied them. */

typedef REAL TYPED(pairs) __attribute__((vector_size(32), aligned(sizeof(REAL)), may_alias));
#define PAIRS ((int)(sizeof(TYPED(pairs)) / sizeof(T)))
#define EACH_PAIR_c128(first, second) first, second, 2 + (first), 2 + (second)
#define EACH_PAIR_c64(first, second)                                                               \
    EACH_PAIR_c128(first, second), EACH_PAIR_c128(4 + (first), 4 + (second))

WF_INLINE TYPED(pairs) TYPED(repeated)(REAL re, REAL im)
{
    TYPED(pairs) reals = re - (TYPED(pairs)){0}, imaginaries = im - (TYPED(pairs)){0};
    return SHUFFLE(reals, imaginaries, TYPED(EACH_PAIR)(0, 2 * PAIRS));
}

/* Adds the products of x and y, each conjugated as `signs` say. */
WF_INLINE void TYPED(add_pairs)(TYPED(pairs) * sums, TYPED(pairs) x, TYPED(pairs) y,
                                const TYPED(pairs) * signs)
{
    *sums += x * (SHUFFLE(y, y, TYPED(EACH_PAIR)(0, 0)) * signs[0]);
    *sums +=
        SHUFFLE(x, x, TYPED(EACH_PAIR)(1, 0)) * (SHUFFLE(y, y, TYPED(EACH_PAIR)(1, 1)) * signs[1]);
}

WF_INLINE void TYPED(find_signs)(bool conjugate_x, bool conjugate_y, TYPED(pairs) * signs)
{
    REAL x = conjugate_x ? -1 : 1, y = conjugate_y ? -1 : 1;
    signs[0] = TYPED(repeated)(1, x);
    signs[1] = TYPED(repeated)(-x * y, y);
}

/* The first terms of add_dots, where both operands are dense. Gives their number. */
WF_INLINE int64_t TYPED(add_dense_dots)(const dots_plan *plan, T *sums, int rows, const T *a,
                                        const T *b, int64_t steps)
{
    int64_t a_row = plan->across.strides[GEMM_A], b_row = plan->across.strides[GEMM_B], k = 0;
    TYPED(pairs) lanes[ROWS_AT_ONCE][2] = {0}, signs[2];
    TYPED(find_signs)(plan->conjugate_a, plan->conjugate_b, signs);
    for (; k + 2 * PAIRS <= steps; k += 2 * PAIRS) {
#pragma GCC unroll 8
        for (int i = 0; i < 2 * rows; i++) {
            const TYPED(pairs) *x = (const TYPED(pairs) *)(a + i / 2 * a_row + k);
            const TYPED(pairs) *y = (const TYPED(pairs) *)(b + i / 2 * b_row + k);
            TYPED(add_pairs)(&lanes[i / 2][i % 2], x[i % 2], y[i % 2], signs);
        }
    }
#pragma GCC unroll 4
    for (int row = 0; row < rows; row++) {
        TYPED(pairs) both = lanes[row][0] + lanes[row][1];
        T parts[PAIRS];
        memcpy(parts, &both, sizeof parts);
        for (int i = 0; i < PAIRS; i++)
            sums[row] += parts[i];
    }
    return k;
}

/* Adds four dense lines `step` apart to the first sums, each times a factor. Gives their number. */
WF_INLINE int64_t TYPED(add_four_lines)(T *sums, int64_t count, const T *x, int64_t x_step,
                                        bool conjugate_x, const T *factors, int64_t factor_step,
                                        bool conjugate_factors)
{
    TYPED(pairs) signs[2], y[4];
    TYPED(find_signs)(conjugate_x, conjugate_factors, signs);
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++)
        y[k] = TYPED(repeated)(creal(factors[k * factor_step]), cimag(factors[k * factor_step]));
    int64_t i = 0;
    for (; i + PAIRS <= count; i += PAIRS) {
        TYPED(pairs) sum = {0};
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            TYPED(add_pairs)(&sum, *(const TYPED(pairs) *)(x + k * x_step + i), y[k], signs);
        *(TYPED(pairs) *)(sums + i) += sum;
    }
    return i;
}

#undef PAIRS
