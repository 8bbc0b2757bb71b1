WF_INLINE void TYPED(scale_row)(matrix a, int64_t i, int64_t end, REAL factor)
{
    for (int64_t j = 0; j < end && factor != 1; j++)
        AT(a, i, j) *= factor;
}

WF_INLINE REAL TYPED(larger_of)(REAL size, T element)
{
    return LARGER_PART(element) > size ? LARGER_PART(element) : size;
}

/* Reads the strip in the order of its memory. */
WF_INLINE void TYPED(find_largest)(matrix a, REAL *restrict largest)
{
    if (a.column_stride == 1) {
        for (int64_t i = 0; i < a.rows; i++) {
            const T *row = &AT(a, i, 0);
            REAL size = 0;
#pragma omp simd reduction(max : size)
            for (int64_t j = 0; j < a.columns; j++)
                size = TYPED(larger_of)(size, row[j]);
            largest[i] = size;
        }
    } else {
        for (int64_t j = 0; j < a.columns; j++)
            for (int64_t i = 0; i < a.rows; i++)
                largest[i] = TYPED(larger_of)(largest[i], AT(a, i, j));
    }
}

WF_VECTORIZED static void TYPED(balance)(const void *problem, int64_t task)
{
    const balance_problem *p = problem;
    matrix a = strip_of(&p->dst, task), factors = strip_of(&p->factors, task);
    if (wf_present(&p->weights)) {
        matrix weights = matrix_of(&p->weights, task / wf_divide_up(p->dst.shape[1], STRIP));
        for (int64_t j = 0; j < a.columns; j++)
            for (int64_t i = 0; i < a.rows && ELEMENT(REAL, weights, j, 0) != 1; i++)
                AT(a, i, j) *= ELEMENT(REAL, weights, j, 0);
    }
    REAL largest[STRIP] = {0};
    if (wf_present(&p->sizes)) {
        matrix sizes = strip_of(&p->sizes, task);
        for (int64_t i = 0; i < a.rows; i++)
            largest[i] = LARGER_PART(AT(sizes, i, 0));
    } else {
        TYPED(find_largest)(a, largest);
    }
    for (int64_t i = 0; i < a.rows; i++) {
        TYPED(extremes) seen = TYPED(no_extremes)();
        for (int64_t j = 0; j < a.columns && largest[i] > p->high; j++)
            TYPED(widen)(&seen, AT(a, i, j));
        seen.largest = largest[i];
        REAL factor = TYPED(balancing_factor)(seen, (REAL)p->low, (REAL)p->high);
        ELEMENT(REAL, factors, i, 0) = factor;
        TYPED(scale_row)(a, i, a.columns, factor);
    }
}

static void TYPED(scale_rows)(const void *problem, int64_t task)
{
    const scale_rows_problem *p = problem;
    matrix a = strip_of(&p->a, task), factors = strip_of(&p->factors, task);
    int64_t top = task % wf_divide_up(p->a.shape[1], STRIP) * STRIP;
    for (int64_t i = 0; i < a.rows; i++) {
        REAL factor = ELEMENT(REAL, factors, i, 0);
        int64_t end = p->lower ? wf_min(top + i + 1, a.columns) : a.columns;
        TYPED(scale_row)(a, i, end, p->divides ? 1 / factor : factor);
    }
}
