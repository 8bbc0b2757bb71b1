static void TYPED(multiply_row)(const spgemm_problem *p, table *t, int64_t row)
{
    const int64_t *a_starts = wf_data(&p->a.starts), *b_starts = wf_data(&p->b.starts);
    const int32_t *a_indices = wf_data(&p->a.indices), *b_indices = wf_data(&p->b.indices);
    const T *a_values = wf_data(&p->a.values), *b_values = wf_data(&p->b.values);
    table own = *t;
    T *sums = own.sums;
    for (int64_t i = a_starts[row]; i < a_starts[row + 1]; i++)
        for (int64_t j = b_starts[a_indices[i]]; j < b_starts[a_indices[i] + 1]; j++) {
            uint32_t slot = slot_of(&own, b_indices[j]);
            if (own.keys[slot] < 0) {
                own.keys[slot] = b_indices[j];
                own.used[own.count++] = slot;
                sums[slot] = 0;
            }
            sums[slot] += a_values[i] * b_values[j];
        }
    t->count = own.count;
    int64_t first = ((const int64_t *)wf_data(&p->c.starts))[row];
    int32_t *columns = (int32_t *)wf_data(&p->c.indices) + first;
    T *values = (T *)wf_data(&p->c.values) + first;
    list_columns(t, columns);
    for (int64_t i = 0; i < own.count; i++)
        values[i] = sums[slot_of(&own, columns[i])];
}
