/* The unblocked factorizations. A task is one matrix. */

static void TYPED(exchange)(matrix a, int64_t i, int64_t other, int64_t left, int64_t right)
{
    for (int64_t j = left; j < right; j++) {
        T held = AT(a, i, j);
        AT(a, i, j) = AT(a, other, j);
        AT(a, other, j) = held;
    }
}

/* Column j -= factor * column k, from row `top` down. */
WF_INLINE void TYPED(subtract)(matrix a, int64_t top, int64_t j, T factor, int64_t k)
{
#pragma omp simd
    for (int64_t i = top; i < a.rows; i++)
        AT(a, i, j) -= factor * AT(a, i, k);
}

WF_INLINE void TYPED(divide)(matrix a, int64_t top, int64_t j, T divisor)
{
    for (int64_t i = top; i < a.rows; i++)
        AT(a, i, j) = QUOTIENT(AT(a, i, j), divisor);
}

/* The first of the largest, or the first NaN. */
WF_INLINE int64_t TYPED(largest)(matrix a, int64_t top, int64_t j)
{
    int64_t best = top;
    REAL size = -1;
    for (int64_t i = top; i < a.rows && !isnan(size); i++)
        if (!(MAGNITUDE(AT(a, i, j)) <= size)) {
            best = i;
            size = MAGNITUDE(AT(a, i, j));
        }
    return best;
}

WF_VECTORIZED static void TYPED(lu)(const void *problem, int64_t number)
{
    const lu_panel_problem *p = problem;
    matrix a = by_columns(&p->a, number), pivots = matrix_of(&p->pivots, number);
    for (int64_t k = 0; k < a.columns; k++) {
        int64_t pivot = TYPED(largest)(a, k, k);
        ELEMENT(int32_t, pivots, k, 0) = (int32_t)(p->first + pivot);
        TYPED(exchange)(a, k, pivot, 0, a.columns);
        if (AT(a, k, k) != 0)
            TYPED(divide)(a, k + 1, k, AT(a, k, k));
        for (int64_t j = k + 1; j < a.columns; j++)
            TYPED(subtract)(a, k + 1, j, AT(a, k, j), k);
    }
}

/* A task is SWAP_STRIP columns. */
static void TYPED(swap_rows)(const void *problem, int64_t task)
{
    const swap_rows_problem *p = problem;
    int64_t strips = wf_divide_up(p->a.shape[2], SWAP_STRIP);
    matrix a = matrix_of(&p->a, task / strips), pivots = matrix_of(&p->pivots, task / strips);
    int64_t left = task % strips * SWAP_STRIP;
    int64_t right = wf_min(left + SWAP_STRIP, a.columns);
    for (int64_t done = 0; done < pivots.rows; done++) {
        int64_t i = p->backwards ? pivots.rows - 1 - done : done;
        int64_t pivot = ELEMENT(int32_t, pivots, i, 0);
        if (pivot < 0 || pivot >= a.rows || pivot == p->first + i)
            continue;
        TYPED(exchange)(a, p->first + i, pivot, left, wf_min(right, p->first));
        TYPED(exchange)(a, p->first + i, pivot, wf_max(left, p->first + p->skipped), right);
    }
}

static void TYPED(cholesky)(const void *problem, int64_t number)
{
    matrix a = matrix_of(&((const cholesky_panel_problem *)problem)->a, number);
    for (int64_t i = 0; i < a.rows; i++)
        for (int64_t j = 0; j <= i; j++) {
            T rest = AT(a, i, j);
            for (int64_t k = 0; k < j; k++)
                rest -= AT(a, i, k) * CONJUGATE(AT(a, j, k));
            AT(a, i, j) = j < i ? rest / RE(AT(a, j, j)) : sqrt(RE(rest));
        }
}

/* The sum of conj(scale * column k) * (scale * column j) from row `top` down, by halves. */
WF_VECTORIZED static T TYPED(dot)(matrix a, int64_t top, int64_t k, int64_t j, REAL scale)
{
    if (a.rows - top > DOT_LEAF) {
        matrix upper = a;
        upper.rows = (top + a.rows) / 2;
        return TYPED(dot)(upper, top, k, j, scale) + TYPED(dot)(a, upper.rows, k, j, scale);
    }
    const T *x = &AT(a, 0, k), *y = &AT(a, 0, j);
    REAL re = 0, im = 0;
#pragma omp simd reduction(+ : re, im)
    for (int64_t i = top; i < a.rows; i++) {
        T term = CONJUGATE(scale * x[i]) * (scale * y[i]);
        re += RE(term);
        im += TYPED(imag_part)(term);
    }
    return (T)(re + I * im);
}

WF_VECTORIZED static void TYPED(qr)(const void *problem, int64_t number)
{
    const qr_panel_problem *p = problem;
    matrix a = by_columns(&p->a, number), tau = matrix_of(&p->tau, number);
    for (int64_t k = 0; k < a.columns; k++) {
        REAL size = MAGNITUDE(AT(a, TYPED(largest)(a, k, k), k));
        REAL scale = isfinite(size) ? 1 / TYPED(power_under)(size) : 1;
        REAL tail = sqrt(RE(TYPED(dot)(a, k + 1, k, k, scale)));
        TYPED(reflector) h = TYPED(reflector_of)(scale * AT(a, k, k), tail);
        T inverse = 1 / h.divisor;
        for (int64_t i = k + 1; i < a.rows; i++)
            AT(a, i, k) = scale * AT(a, i, k) * inverse;
        AT(a, k, k) = h.beta / scale;
        AT(tau, k, 0) = h.tau;
        for (int64_t j = k + 1; j < a.columns; j++) {
            T w = CONJUGATE(h.tau) * (AT(a, k, j) + TYPED(dot)(a, k + 1, k, j, 1));
            AT(a, k, j) -= w;
            TYPED(subtract)(a, k + 1, j, w, k);
        }
    }
}
