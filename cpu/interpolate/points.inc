static void TYPED(interpolate)(const interpolate_problem *p, const ruler *rulers, int64_t point)
{
    const REAL *coordinates = (const REAL *)wf_data(&p->points) + point * p->points.strides[0];
    const T *grid = wf_data(&p->grid);
    const T outside = *(const T *)wf_data(&p->outside);
    T *out = (T *)wf_data(&p->out) + point * p->out.strides[0];

    taps along[WF_GRID_AXES];
    for (int axis = 0; axis < WF_GRID_AXES; axis++) {
        along[axis] = (taps){.count = 1, .inside = {true}, .weights = {1}};
        if (axis >= p->grid.rank)
            continue;
        REAL at = coordinates[axis * p->points.strides[1]];
        if (!isfinite(at)) {
            *out = NAN * (T)(1 + I);
            return;
        }
        along[axis] = taps_at(p, axis, &rulers[axis], at);
    }
    const void *node = NULL;
    if (is_node(p, along, &node)) {
        *out = node ? *(const T *)node : outside;
        return;
    }
    T sum = 0;
    for (int i = 0; i < along[0].count; i++)
        for (int j = 0; j < along[1].count; j++)
            for (int k = 0; k < along[2].count; k++) {
                REAL weight =
                    (REAL)(along[0].weights[i] * along[1].weights[j] * along[2].weights[k]);
                int64_t offset = along[0].offsets[i] + along[1].offsets[j] + along[2].offsets[k];
                bool inside = along[0].inside[i] && along[1].inside[j] && along[2].inside[k];
                if (weight != 0)
                    sum += weight * (inside ? grid[offset] : outside / (REAL)p->gain);
            }
    *out = sum * (REAL)p->gain;
}
