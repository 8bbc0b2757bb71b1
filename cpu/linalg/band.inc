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

/* A task is one row. */
static void TYPED(expand)(const void *problem, int64_t task)
{
    const expand_problem *p = problem;
    int64_t i = task % p->dst.shape[1];
    matrix src = matrix_of(&p->src, task / p->dst.shape[1]);
    matrix dst = matrix_of(&p->dst, task / p->dst.shape[1]);
    for (int64_t j = 0; j < dst.columns; j++) {
        bool inside = i - j <= p->band.below && j - i <= p->band.above;
        AT(dst, i, j) = inside ? TYPED(element_of)(src, &p->band, false, i, j) : 0;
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
