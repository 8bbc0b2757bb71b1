/* The first edge that is less than the one before it, or 0. */
static int64_t TYPED(find_descent)(const void *memory, int64_t bins)
{
    const T *edges = memory;
    for (int64_t i = 0; i < bins; i++)
        if (!(edges[i] <= edges[i + 1]))
            return i + 1;
    return 0;
}

/* A bin is first guessed as if the edges were even. */
static void TYPED(count)(const histogram_problem *p, int64_t first, int64_t count, int64_t *counts)
{
    const T *edges = wf_data(&p->edges);
    int64_t bins = p->counts.shape[0];
    double scale = (double)bins / ((double)edges[bins] - (double)edges[0]);
    T values[LONGEST_PIECE];
    line in = line_at(&p->in, first);
    wf_convert(in.data, p->in.dtype, in.stride, false, values, DTYPE, 1, count);
    for (int64_t i = 0; i < count; i++) {
        T x = values[i];
        if (!(x >= edges[0] && x <= edges[bins]))
            continue;
#if IS_INTEGER
        if (p->wraps && (uint64_t)x >> 63)
            continue;
#endif
        double guess = ((double)x - (double)edges[0]) * scale;
        int64_t bin = guess >= 0 && guess < (double)bins ? (int64_t)guess : 0;
        if (!(edges[bin] <= x && x < edges[bin + 1])) {
            bin = 0;
            for (int64_t high = bins - 1; bin < high;) {
                int64_t middle = (bin + high + 1) / 2;
                if (edges[middle] <= x)
                    bin = middle;
                else
                    high = middle - 1;
            }
        }
        counts[bin]++;
    }
}

static const binner TYPED(binner) = {TYPED(find_descent), TYPED(count)};
