/* The loops of gemm_dots.c. Each is inlined with constant strides for the common cases. */

WF_INLINE T TYPED(term)(const dots_plan *plan, T x, T y)
{
    x = TYPED(conjugate_if)(plan->conjugate_a, x);
    if (IS_COMPLEX && !plan->has_b) /* a product with 1 + 0i would turn Inf into NaN */
        return x;
    return TYPED(times)(x, TYPED(conjugate_if)(plan->conjugate_b, y));
}

#if IS_COMPLEX
#include "cpu/linalg/gemm_pairs.inc"
#endif

/* Adds a dot product to each of `rows` sums, which are independent streams from memory. */
WF_INLINE void TYPED(add_dots)(const dots_plan *plan, T *sums, int rows, const T *a,
                               int64_t a_stride, const T *b, int64_t b_stride, int64_t steps)
{
    enum { LANES = 64 / sizeof(T) };
    int64_t a_row = plan->across.strides[GEMM_A], b_row = plan->across.strides[GEMM_B];
#if IS_COMPLEX
    if (a_stride == 1 && b_stride == 1 && plan->has_b) {
        int64_t done = TYPED(add_dense_dots)(plan, sums, rows, a, b, steps);
        a += done;
        b += done;
        steps -= done;
    }
#endif
    int64_t whole = steps - steps % LANES;
    T lanes[ROWS_AT_ONCE][LANES] = {{0}};
#define TERM(k) TYPED(term)(plan, a[row * a_row + (k)*a_stride], b[row * b_row + (k)*b_stride])
    for (int64_t k = 0; k < whole; k += LANES)
#pragma GCC unroll 4
        for (int row = 0; row < rows; row++)
#pragma omp simd
            for (int j = 0; j < LANES; j++)
                lanes[row][j] += TERM(k + j);
    for (int row = 0; row < rows; row++) {
        T sum = 0;
        for (int j = 0; j < LANES && whole > 0; j++)
            sum += lanes[row][j];
        for (int64_t k = whole; k < steps; k++)
            sum += TERM(k);
        sums[row] += sum;
    }
#undef TERM
}

/* Adds `steps` terms along the depth's last axis to each sum of the strip, a few sums at a time. */
WF_INLINE void TYPED(add_along)(const dots_plan *plan, T *sums, int64_t count, const T *a,
                                const T *b, int64_t steps)
{
    gemm_axis depth = wf_axes_last(&plan->depth);
    int64_t a_stride = depth.strides[GEMM_A], b_stride = depth.strides[GEMM_B];
    for (int64_t i = 0, rows; i < count; i += rows) {
        const T *x = a + i * plan->across.strides[GEMM_A],
                *y = b + i * plan->across.strides[GEMM_B];
        rows = a_stride == 1 && b_stride == 1 && count - i >= ROWS_AT_ONCE ? ROWS_AT_ONCE : 1;
        if (rows == ROWS_AT_ONCE)
            TYPED(add_dots)(plan, sums + i, ROWS_AT_ONCE, x, 1, y, 1, steps);
        else if (a_stride == 1 && b_stride == 1)
            TYPED(add_dots)(plan, sums + i, 1, x, 1, y, 1, steps);
        else if (a_stride == 1 && b_stride == 0)
            TYPED(add_dots)(plan, sums + i, 1, x, 1, y, 0, steps);
        else
            TYPED(add_dots)(plan, sums + i, 1, x, a_stride, y, b_stride, steps);
    }
}

WF_INLINE void TYPED(add_strided)(const dots_plan *plan, T *restrict sums, int64_t count,
                                  const T *a, int64_t a_stride, const T *b, int64_t b_stride,
                                  int64_t steps)
{
    gemm_axis depth = wf_axes_last(&plan->depth);
    int64_t a_step = depth.strides[GEMM_A], b_step = depth.strides[GEMM_B], step = 0;
#define TERM(k) TYPED(term)(plan, a[i * a_stride + (k)*a_step], b[i * b_stride + (k)*b_step])
    for (; step + 4 <= steps; step += 4) {
        int64_t done = 0;
#if IS_COMPLEX
        const T *x = a + step * a_step, *y = b + step * b_step;
        if (a_stride == 1 && b_stride == 0 && plan->has_b)
            done = TYPED(add_four_lines)(sums, count, x, a_step, plan->conjugate_a, y, b_step,
                                         plan->conjugate_b);
        else if (a_stride == 0 && b_stride == 1)
            done = TYPED(add_four_lines)(sums, count, y, b_step, plan->conjugate_b, x, a_step,
                                         plan->conjugate_a);
#endif
#pragma omp simd
        for (int64_t i = done; i < count; i++)
            sums[i] += (TERM(step) + TERM(step + 1)) + (TERM(step + 2) + TERM(step + 3));
    }
    for (; step < steps; step++)
#pragma omp simd
        for (int64_t i = 0; i < count; i++)
            sums[i] += TERM(step);
#undef TERM
}

/* The same, one step after another. */
WF_INLINE void TYPED(add_across)(const dots_plan *plan, T *sums, int64_t count, const T *a,
                                 const T *b, int64_t steps)
{
    int64_t a_stride = plan->across.strides[GEMM_A], b_stride = plan->across.strides[GEMM_B];
    if (a_stride == 1 && b_stride == 0)
        TYPED(add_strided)(plan, sums, count, a, 1, b, 0, steps);
    else if (a_stride == 0 && b_stride == 1)
        TYPED(add_strided)(plan, sums, count, a, 0, b, 1, steps);
    else if (a_stride == 1 && b_stride == 1)
        TYPED(add_strided)(plan, sums, count, a, 1, b, 1, steps);
    else
        TYPED(add_strided)(plan, sums, count, a, a_stride, b, b_stride, steps);
}

#if !IS_INTEGER
/* Output i's sum over steps [first, end), with the power in each term. */
WF_INLINE T TYPED(scaled_sum)(const dots_plan *plan, const dots_strip *strip, int64_t i,
                              int64_t first, int64_t end, REAL power)
{
    const T *a = (const T *)plan->a + strip->at[GEMM_A] + i * plan->across.strides[GEMM_A];
    const T *b = (const T *)plan->b + strip->at[GEMM_B] + i * plan->across.strides[GEMM_B];
    gemm_axis line = wf_axes_last(&plan->depth);
    T total = 0;
    for (int64_t steps; first < end; first += steps) {
        steps = wf_min(wf_min(SCALED_PIECE, end - first), line.size - first % line.size);
        const T *xs = a + wf_axes_offset(&plan->depth, GEMM_A, first);
        const T *ys = b + wf_axes_offset(&plan->depth, GEMM_B, first);
        T piece = 0;
        for (int64_t k = 0; k < steps; k++) {
            T x = TYPED(conjugate_if)(plan->conjugate_a, xs[k * line.strides[GEMM_A]]);
            T y = TYPED(conjugate_if)(plan->conjugate_b, ys[k * line.strides[GEMM_B]]);
            piece += plan->has_b ? TYPED(scaled_term)(power, x, y) : power * x;
        }
        total += piece;
    }
    return total;
}

/* Whether the sum overflowed before a small power could shrink it, or may have lost digits that a
 * large one would bring back. */
WF_INLINE bool TYPED(is_spoilt)(T sum, REAL power)
{
    return power < 1 ? !(MAGNITUDE(sum) < INFINITY) : MAGNITUDE(sum) < TYPED(smallest_normal);
}

WF_INLINE void TYPED(apply_power)(const dots_plan *plan, const dots_strip *strip, T *sums,
                                  int64_t first, int64_t end)
{
    REAL power = TYPED(power_of_factor)(*(const T *)plan->alpha);
    if (power == 1)
        return;
    int spoilt = 0;
#pragma omp simd reduction(| : spoilt)
    for (int64_t i = 0; i < strip->count; i++)
        spoilt |= TYPED(is_spoilt)(sums[i], power);
    if (!spoilt) {
        for (int64_t i = 0; i < strip->count; i++)
            sums[i] *= power;
        return;
    }
    for (int64_t i = 0; i < strip->count; i++)
        sums[i] = TYPED(is_spoilt)(sums[i], power)
                      ? TYPED(scaled_sum)(plan, strip, i, first, end, power)
                      : sums[i] * power;
}
#endif

/* The sums have alpha's power of two already. */
WF_INLINE void TYPED(store_strip)(const dots_plan *plan, const dots_strip *strip, const T *sums)
{
    T *c = (T *)plan->c + strip->at[GEMM_C];
    T alpha = *(const T *)plan->alpha, beta = *(const T *)plan->beta;
#if !IS_INTEGER
    alpha /= TYPED(power_of_factor)(alpha);
#endif
    const int64_t *strides = plan->across.strides;
    int64_t tally = strip->at[GEMM_TALLY];
    if (strides[GEMM_C] == 1 && tally >= 0 && tally + strip->count * strides[GEMM_TALLY] >= 0) {
        TYPED(update_run)(c, alpha, sums, beta, strip->count);
        return;
    }
    for (int64_t i = 0; i < strip->count; i++)
        if (tally + i * strides[GEMM_TALLY] >= 0)
            TYPED(update)(c + i * strides[GEMM_C], alpha, sums[i], beta);
}

WF_VECTORIZED static void TYPED(sum_slice)(const dots_plan *plan, int64_t number, int64_t slice)
{
    dots_strip strip = locate_strip(plan, number);
    size_t bytes = (size_t)strip.count * sizeof(T);
    T totals[STRIP], later[STRIP];
    memset(totals, 0, bytes);

    int64_t line = wf_axes_last(&plan->depth).size, first = slice * plan->slice;
    int64_t end = *(const T *)plan->alpha == 0 ? 0 : wf_min(first + plan->slice, plan->depth.size);
    for (int64_t step = first; step < end;) {
        T *sums = step == first ? totals : memset(later, 0, bytes);
        for (int64_t piece_end = wf_min(step + PIECE, end), steps; step < piece_end;
             step += steps) {
            const T *a = (const T *)plan->a + strip.at[GEMM_A];
            const T *b = (const T *)plan->b + strip.at[GEMM_B];
            a += wf_axes_offset(&plan->depth, GEMM_A, step);
            b += wf_axes_offset(&plan->depth, GEMM_B, step);
            steps = wf_min(piece_end - step, line - (step < line ? step : step % line));
            if (plan->along_sum)
                TYPED(add_along)(plan, sums, strip.count, a, b, steps);
            else
                TYPED(add_across)(plan, sums, strip.count, a, b, steps);
        }
        for (int64_t i = 0; i < strip.count && sums == later; i++)
            totals[i] += later[i];
    }
#if !IS_INTEGER
    TYPED(apply_power)(plan, &strip, totals, first, end);
#endif

    if (plan->slices == 1)
        TYPED(store_strip)(plan, &strip, totals);
    else
        memcpy((T *)plan->partials + slice * plan->outputs.size + strip.first, totals, bytes);
}

static void TYPED(join_slices)(const dots_plan *plan, int64_t number)
{
    dots_strip strip = locate_strip(plan, number);
    T *totals = (T *)plan->partials + strip.first;
    for (int64_t slice = 1; slice < plan->slices; slice++)
        for (int64_t i = 0; i < strip.count; i++)
            totals[i] += totals[slice * plan->outputs.size + i];
    TYPED(store_strip)(plan, &strip, totals);
}
