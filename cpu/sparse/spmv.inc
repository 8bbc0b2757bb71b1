WF_INLINE void TYPED(store)(T *y, T alpha, T sum, T beta)
{
    T product = alpha == 0 ? 0 : alpha * sum;
    *y = beta == 0 ? product : product + beta * *y;
}

/* Of entries [i, stop) with a packed x. Two sums, so that one addition need not wait for the other.
 */
WF_INLINE T TYPED(dot)(const T *values, const int32_t *indices, const T *x, int64_t i, int64_t stop)
{
    T sums[2] = {0, 0};
    for (; i + 1 < stop; i += 2) {
        sums[0] += values[i] * x[indices[i]];
        sums[1] += values[i + 1] * x[indices[i + 1]];
        /* Vectors would gather an element at a time, and cost short rows dear. */
        __asm__("" : "+r"(i));
    }
    return i < stop ? sums[0] + sums[1] + values[i] * x[indices[i]] : sums[0] + sums[1];
}

/* Rows [first, end) of y, where x is one packed column and the matrix is not conjugated. */
static void TYPED(multiply_column)(const spmv_problem *p, int64_t first, int64_t end)
{
    const int64_t *starts = wf_data(&p->a.starts), y_down = p->y.strides[0];
    const int32_t *indices = wf_data(&p->a.indices);
    const T *values = wf_data(&p->a.values), *x = wf_data(&p->x);
    const T alpha = *(const T *)wf_data(&p->alpha), beta = *(const T *)wf_data(&p->beta);
    T *y = wf_data(&p->y);
    for (int64_t row = first; row < end; row++) {
        int64_t i = starts[row], stop = starts[row + 1];
        T total = 0;
        for (; i + BLOCK < stop; i += BLOCK)
            total += TYPED(dot)(values, indices, x, i, i + BLOCK);
        total += TYPED(dot)(values, indices, x, i, stop);
        TYPED(store)(&y[row * y_down], alpha, total, beta);
    }
}

/* Rows [first, end) of `width` columns of y from `left` on. */
WF_INLINE void TYPED(multiply_panel)(const spmv_problem *p, int64_t first, int64_t end,
                                     int64_t left, int width)
{
    const int64_t *starts = wf_data(&p->a.starts);
    const int32_t *indices = wf_data(&p->a.indices);
    const T *values = wf_data(&p->a.values);
    const int64_t x_down = p->x.strides[0], x_across = p->x.strides[1], y_down = p->y.strides[0],
                  y_across = p->y.strides[1];
    const T *x = (const T *)wf_data(&p->x) + left * x_across;
    T *y = (T *)wf_data(&p->y) + left * y_across;
    const T alpha = *(const T *)wf_data(&p->alpha), beta = *(const T *)wf_data(&p->beta);

    for (int64_t row = first; row < end; row++) {
        T totals[PANEL] = {0};
        for (int64_t i = starts[row]; i < starts[row + 1];) {
            T sums[PANEL] = {0};
            for (int64_t stop = wf_min(i + BLOCK, starts[row + 1]); i < stop; i++) {
#if IS_COMPLEX
                T entry = p->conjugate ? conj(values[i]) : values[i];
#else
                T entry = values[i];
#endif
                for (int j = 0; j < width; j++)
                    sums[j] += entry * x[indices[i] * x_down + j * x_across];
            }
            for (int j = 0; j < width; j++)
                totals[j] += sums[j];
        }
        for (int j = 0; j < width; j++)
            TYPED(store)(y + row * y_down + j * y_across, alpha, totals[j], beta);
    }
}

/* Gives the commonest cases loops of their own. */
static void TYPED(multiply_band)(const spmv_problem *p, int64_t first, int64_t end)
{
    for (int64_t left = 0; left < p->y.shape[1]; left += PANEL) {
        int width = (int)wf_min(PANEL, p->y.shape[1] - left);
        if (p->y.shape[1] == 1 && p->x.strides[0] == 1 && !(IS_COMPLEX && p->conjugate))
            TYPED(multiply_column)(p, first, end);
        else if (width == 1)
            TYPED(multiply_panel)(p, first, end, left, 1);
        else if (width == PANEL)
            TYPED(multiply_panel)(p, first, end, left, PANEL);
        else
            TYPED(multiply_panel)(p, first, end, left, width);
    }
}

static void TYPED(relax_band)(const relax_problem *p, int64_t first, int64_t end)
{
    const int64_t *starts = wf_data(&p->a.starts);
    const int32_t *indices = wf_data(&p->a.indices);
    const T *values = wf_data(&p->a.values);
    const T *x = wf_present(&p->x) ? wf_data(&p->x) : NULL;
    const T *b = wf_present(&p->b) ? wf_data(&p->b) : NULL;
    const T *weights = wf_present(&p->weights) ? wf_data(&p->weights) : NULL;
    T *y = wf_data(&p->y);
    const REAL keep = (REAL)p->keep, carry = (REAL)p->carry, stride = (REAL)p->stride;
    for (int64_t row = first; row < end; row++) {
        T product = x ? TYPED(dot)(values, indices, x, starts[row], starts[row + 1]) : 0;
        T change = (b ? b[row] : 0) - product;
        change = stride * (weights ? weights[row] * change : change);
        change += x && carry != 0 ? carry * x[row] : 0;
        y[row] = keep != 0 ? keep * y[row] + change : change;
    }
}
