/* An element inside the band. */
WF_INLINE T TYPED(element_of)(matrix a, const wf_band *band, bool conjugated, int64_t i, int64_t j)
{
    if (band->unit && i == j)
        return 1;
    bool mirrored = band->mirror != WF_NO_MIRROR && j > i;
    T value = mirrored ? AT(a, j, i) : AT(a, i, j);
    if (band->mirror == WF_CONJUGATE_MIRROR && i == j)
        return RE(value);
    return (mirrored && band->mirror == WF_CONJUGATE_MIRROR) != conjugated ? CONJUGATE(value)
                                                                           : value;
}

WF_INLINE void TYPED(copy_run)(T *to, int64_t to_stride, const T *from, int64_t from_stride,
                               int64_t first, int64_t end, bool conjugates)
{
    if (to_stride == 1 && from_stride == 1 && !conjugates && end > first)
        memmove(to + first, from + first, (size_t)(end - first) * sizeof(T));
    else
        for (int64_t j = first; j < end; j++)
            to[j * to_stride] =
                conjugates ? CONJUGATE(from[j * from_stride]) : from[j * from_stride];
}

WF_INLINE void TYPED(clear_run)(T *to, int64_t stride, int64_t first, int64_t end)
{
    if (stride == 1 && end > first)
        memset(to + first, 0, (size_t)(end - first) * sizeof(T));
    else
        for (int64_t j = first; j < end; j++)
            to[j * stride] = 0;
}

/* A task is STRIP rows. It takes them in tiles if it must go across the grain of either matrix. */
static void TYPED(expand)(const void *problem, int64_t task)
{
    const expand_problem *p = problem;
    const wf_band *band = &p->band;
    int64_t strips = wf_divide_up(p->dst.shape[1], STRIP), top = task % strips * STRIP;
    matrix src = matrix_of(&p->src, task / strips), dst = matrix_of(&p->dst, task / strips);
    bool mirrors = band->mirror != WF_NO_MIRROR;
    int64_t tile = !mirrors && src.column_stride == 1 && dst.column_stride == 1 ? dst.columns : 64;
    for (int64_t left = 0; left < dst.columns; left += tile)
        for (int64_t i = top; i < wf_min(top + STRIP, dst.rows); i++) {
            int64_t right = wf_min(left + tile, dst.columns);
            int64_t first = wf_min(wf_max(i - band->below, left), right);
            int64_t end = wf_max(wf_min(i + band->above + 1, right), first);
            int64_t over = mirrors ? wf_min(wf_max(i + 1, first), end) : end;
            T *row = &AT(dst, i, 0);
            TYPED(clear_run)(row, dst.column_stride, left, first);
            TYPED(copy_run)
            (row, dst.column_stride, &AT(src, i, 0), src.column_stride, first, over, false);
            TYPED(copy_run)
            (row, dst.column_stride, &AT(src, 0, i), src.row_stride, over, end,
             IS_COMPLEX && band->mirror == WF_CONJUGATE_MIRROR);
            TYPED(clear_run)(row, dst.column_stride, end, right);
            if (i >= first && i < end)
                AT(dst, i, i) = TYPED(element_of)(src, band, false, i, i);
        }
}

/* A task is one row of c. */
WF_VECTORIZED static void TYPED(banded)(const void *problem, int64_t task)
{
    const banded_problem *p = problem;
    int64_t number = task / p->c.shape[1];
    int64_t i = task % p->c.shape[1];
    matrix a = matrix_of(&p->a, number), b = matrix_of(&p->b, number), c = matrix_of(&p->c, number);
    T alpha = *(const T *)wf_data(&p->alpha), beta = *(const T *)wf_data(&p->beta);
    REAL power = TYPED(power_of_factor)(alpha);
    int64_t first = wf_max(i - p->band.below, p->block ? i - i % p->block : 0);
    int64_t end = wf_min(i + p->band.above + 1, b.rows);
    end = p->block ? wf_min(end, i - i % p->block + p->block) : end;
    for (int64_t left = 0; left < c.columns; left += STRIP) {
        int64_t width = wf_min(STRIP, c.columns - left);
        T sums[STRIP] = {0};
        for (int64_t k = first; k < end && alpha != 0; k++) {
            T factor = TYPED(element_of)(a, &p->band, wf_is_conjugated(&p->a), i, k);
            for (int64_t j = 0; j < width; j++)
                sums[j] += power == 1 ? factor * AT(b, k, left + j)
                                      : TYPED(scaled_term)(power, factor, AT(b, k, left + j));
        }
        for (int64_t j = 0; j < width; j++)
            AT(c, i, left + j) = TYPED(scale)(alpha / power, sums[j]) +
                                 (beta == 0 ? 0 : TYPED(scale)(beta, AT(c, i, left + j)));
    }
}

/* For a lone right-hand side, the sums run along a's rows or its columns, whichever have no gaps.
 */
WF_INLINE void TYPED(substitute)(matrix a, const wf_band *band, bool conjugated, T *x, int64_t step,
                                 bool by_rows)
{
    for (int64_t i = 0; i < a.rows; i++) {
        const T *line = by_rows ? &AT(a, i, 0) : &AT(a, 0, i);
        REAL re = 0, im = 0;
#pragma omp simd reduction(+ : re, im)
        for (int64_t k = by_rows ? wf_max(0, i - band->below) : i; k < i; k++) {
            T term = (conjugated ? CONJUGATE(line[k * step]) : line[k * step]) * x[k * step];
            re += RE(term);
            im += TYPED(imag_part)(term);
        }
        T value = x[i * step] - TYPED(from_parts)(re, im);
        if (!band->unit)
            value = QUOTIENT(value, TYPED(element_of)(a, band, conjugated, i, i));
        x[i * step] = value;
        int64_t end = by_rows ? 0 : wf_min(i + band->below + 1, a.rows);
#pragma omp simd
        for (int64_t k = i + 1; k < end; k++)
            x[k * step] -= (conjugated ? CONJUGATE(line[k * step]) : line[k * step]) * value;
    }
}

/* A task is STRIP right-hand sides. The latest rows of the solution are kept side by side, so that
 * the sums vectorise whatever b's layout. */
WF_VECTORIZED static void TYPED(trsm)(const void *problem, int64_t task)
{
    const trsm_problem *p = problem;
    int64_t strips = wf_divide_up(p->b.shape[2], STRIP);
    int64_t left = task % strips * STRIP;
    matrix a = matrix_of(&p->a, task / strips), b = matrix_of(&p->b, task / strips);
    int64_t width = wf_min(STRIP, b.columns - left);
    bool conjugated = wf_is_conjugated(&p->a);
    bool by_rows = a.column_stride == b.row_stride;
    if (b.columns == 1 && labs(b.row_stride) == 1 && (by_rows || a.row_stride == b.row_stride)) {
        if (b.row_stride == 1)
            TYPED(substitute)(a, &p->band, conjugated, b.data, 1, by_rows);
        else
            TYPED(substitute)(a, &p->band, conjugated, b.data, -1, by_rows);
        return;
    }
    T latest[LARGEST_TRIANGLE][STRIP];
    for (int64_t i = 0; i < b.rows; i++) {
        T x[STRIP] = {0};
        for (int64_t j = 0; j < width; j++)
            x[j] = AT(b, i, left + j);
        for (int64_t k = wf_max(0, i - p->band.below); k < i; k++) {
            T factor = conjugated ? CONJUGATE(AT(a, i, k)) : AT(a, i, k);
            if (width > 1 && i - k <= LARGEST_TRIANGLE)
                for (int j = 0; j < STRIP; j++)
                    x[j] -= factor * latest[k % LARGEST_TRIANGLE][j];
            else
                for (int64_t j = 0; j < width; j++)
                    x[j] -= factor * AT(b, k, left + j);
        }
        T diagonal = TYPED(element_of)(a, &p->band, conjugated, i, i);
        for (int64_t j = 0; j < width && !p->band.unit; j++)
            x[j] = QUOTIENT(x[j], diagonal);
        for (int64_t j = 0; j < width; j++)
            AT(b, i, left + j) = x[j];
        memcpy(latest[i % LARGEST_TRIANGLE], x, sizeof x);
    }
}
