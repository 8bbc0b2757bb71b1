/* Rows [first, end) of `width` columns of y from `left` on. */
WF_INLINE void TYPED(multiply_panel)(const spmv_problem *p, int64_t first, int64_t end,
                                     int64_t left, int width, int64_t x_down)
{
    const int64_t *starts = wf_data(&p->a.starts);
    const int32_t *indices = wf_data(&p->a.indices);
    const T *values = wf_data(&p->a.values);
    const int64_t x_across = p->x.strides[1], y_down = p->y.strides[0], y_across = p->y.strides[1];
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
        for (int j = 0; j < width; j++) {
            T *out = y + row * y_down + j * y_across;
            T product = alpha == 0 ? 0 : alpha * totals[j];
            *out = beta == 0 ? product : product + beta * *out;
        }
    }
}

/* Gives the commonest cases loops of their own. */
static void TYPED(multiply_band)(const spmv_problem *p, int64_t first, int64_t end)
{
    for (int64_t left = 0; left < p->y.shape[1]; left += PANEL) {
        int width = (int)wf_min(PANEL, p->y.shape[1] - left);
        if (width == 1 && p->x.strides[0] == 1)
            TYPED(multiply_panel)(p, first, end, left, 1, 1);
        else if (width == PANEL)
            TYPED(multiply_panel)(p, first, end, left, PANEL, p->x.strides[0]);
        else
            TYPED(multiply_panel)(p, first, end, left, width, p->x.strides[0]);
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
        T sums[2] = {0, 0}; /* two, so that one addition need not wait for the other */
        int64_t i = x ? starts[row] : 0, stop = x ? starts[row + 1] : 0;
        for (; i + 1 < stop; i += 2) {
            sums[0] += values[i] * x[indices[i]];
            sums[1] += values[i + 1] * x[indices[i + 1]];
        }
        if (i < stop)
            sums[0] += values[i] * x[indices[i]];
        T change = (b ? b[row] : 0) - (sums[0] + sums[1]);
        change = stride * (weights ? weights[row] * change : change);
        change += x && carry != 0 ? carry * x[row] : 0;
        y[row] = keep != 0 ? keep * y[row] + change : change;
    }
}
