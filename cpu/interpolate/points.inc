WF_INLINE T TYPED(value_at)(const interpolate_problem *p, const taps *along, int rank, int count)
{
    static const taps absent = {.inside = {true}, .weights = {1}, .is_finite = true};
    const taps *a = along, *b = rank > 1 ? along + 1 : &absent, *c = rank > 2 ? along + 2 : &absent;
    const T *grid = wf_data(&p->grid);
    const T outside = *(const T *)wf_data(&p->outside);
    const void *node = NULL;
    if (!(a->is_finite && b->is_finite && c->is_finite))
        return NAN * (T)(1 + I);
    if (is_node(p, along, &node))
        return node ? *(const T *)node : outside;
    T sum = 0;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < (rank > 1 ? count : 1); j++)
            for (int k = 0; k < (rank > 2 ? count : 1); k++) {
                REAL weight = (REAL)(a->weights[i] * b->weights[j] * c->weights[k]);
                int64_t offset = a->offsets[i] + b->offsets[j] + c->offsets[k];
                bool inside = a->inside[i] && b->inside[j] && c->inside[k];
                if (weight != 0)
                    sum += weight * (inside ? grid[offset] : outside / (REAL)p->gain);
            }
    return sum * (REAL)p->gain;
}

static void TYPED(interpolate)(const interpolate_problem *p, taps (*along)[WF_GRID_AXES],
                               int64_t first, int count)
{
    T *out = (T *)wf_data(&p->out) + first * p->out.strides[0];
    int rank = p->grid.rank;
    for (int i = 0; i < count; i++)
        out[i * p->out.strides[0]] = rank == 1   ? TYPED(value_at)(p, along[i], 1, p->taps)
                                     : rank == 2 ? TYPED(value_at)(p, along[i], 2, p->taps)
                                                 : TYPED(value_at)(p, along[i], 3, p->taps);
}
