/* Scans rows [first, end) of a strip's columns from each column's carry; without `carries` it
 * writes no output. It leaves each column's elements since its last head, combined, in `totals`,
 * and whether it met a head in `closed`. A block is scanned on its own and then joined to the
 * carry, which would swallow small terms one by one. */
WF_INLINE void TYPED(scan_rows)(int op, const scan_problem *p, const strip *s, int width,
                                bool segmented, int64_t first, int64_t end, const T *carries,
                                T *totals, bool *closed)
{
    const T *in = (const T *)wf_data(&p->in) + s->at[IN];
    T *out = (T *)wf_data(&p->out) + s->at[OUT];
    const uint8_t *heads = segmented ? (const uint8_t *)wf_data(&p->heads) + s->at[HEADS] : NULL;
    const strip local = *s;
    const bool exclusive = p->exclusive;
    T carry[STRIP];
    T running[STRIP];
    for (int j = 0; j < width; j++) {
        totals[j] = TYPED(identity)(op);
        carry[j] = carries ? carries[j] : totals[j];
        closed[j] = false;
    }
    for (int64_t block = first; block < end; block += BLOCK) {
        for (int j = 0; j < width; j++)
            running[j] = TYPED(identity)(op);
        for (int64_t i = block; i < wf_min(block + BLOCK, end); i++)
            for (int j = 0; j < width; j++) {
                if (segmented && i > 0 && heads[place(&local, HEADS, i, j)]) {
                    totals[j] = carry[j] = running[j] = TYPED(identity)(op);
                    closed[j] = true;
                }
                if (width == 1) {
                    __builtin_prefetch(in + place(&local, IN, i + AHEAD, 0));
                    __builtin_prefetch(out + place(&local, OUT, i + AHEAD, 0));
                }
                T before = running[j];
                running[j] = TYPED(combine)(op, before, in[place(&local, IN, i, j)]);
                if (carries)
                    out[place(&local, OUT, i, j)] =
                        TYPED(combine)(op, carry[j], exclusive ? before : running[j]);
            }
        for (int j = 0; j < width; j++) {
            carry[j] = TYPED(combine)(op, carry[j], running[j]);
            totals[j] = TYPED(combine)(op, totals[j], running[j]);
        }
    }
}

/* Gives the commonest cases loops of their own. */
static void TYPED(scan_chunk)(const scan_problem *p, const strip *s, int64_t chunk,
                              const T *carries, T *totals, bool *closed)
{
    int64_t first = chunk * CHUNK;
    int64_t end = wf_min(first + CHUNK, p->out.shape[p->out.rank - 1]);
    bool heads = wf_present(&p->heads);
    const int sum = WEFT_OP_SUM;
    if (p->op == sum && s->width == 1 && !heads && carries)
        TYPED(scan_rows)(sum, p, s, 1, false, first, end, carries, totals, closed);
    else if (p->op == sum && s->width == 1)
        TYPED(scan_rows)(sum, p, s, 1, heads, first, end, carries, totals, closed);
    else if (p->op == sum)
        TYPED(scan_rows)(sum, p, s, s->width, heads, first, end, carries, totals, closed);
    else
        TYPED(scan_rows)(p->op, p, s, s->width, heads, first, end, carries, totals, closed);
}

/* Threads share the chunks of one strip: first their totals, then each chunk from its carry. */
static void TYPED(scan_together)(const scan_problem *p, const strip *s, int64_t chunks, int threads,
                                 void *scratch)
{
    T *carries = scratch;
    bool *closed = (bool *)(carries + chunks * s->width);
    for (int j = 0; j < s->width; j++)
        carries[j] = TYPED(identity)(p->op);
#pragma omp parallel for num_threads(threads)
    for (int64_t c = 1; c < chunks; c++)
        TYPED(scan_chunk)(p, s, c - 1, NULL, carries + c * s->width, closed + c * s->width);
    for (int64_t i = s->width; i < chunks * s->width; i++)
        if (!closed[i])
            carries[i] = TYPED(combine)(p->op, carries[i - s->width], carries[i]);
#pragma omp parallel for num_threads(threads)
    for (int64_t c = 0; c < chunks; c++) {
        T totals[STRIP];
        TYPED(scan_chunk)(p, s, c, carries + c * s->width, totals, closed + c * s->width);
    }
}

/* The same in one pass, and with the same rounding. */
static void TYPED(scan_alone)(const scan_problem *p, const strip *s, int64_t chunks)
{
    T carries[STRIP];
    T totals[STRIP];
    bool closed[STRIP];
    int width = s->width;
    for (int j = 0; j < width; j++)
        carries[j] = TYPED(identity)(p->op);
    for (int64_t c = 0; c < chunks; c++) {
        TYPED(scan_chunk)(p, s, c, carries, totals, closed);
        for (int j = 0; j < width; j++)
            carries[j] = closed[j] ? totals[j] : TYPED(combine)(p->op, carries[j], totals[j]);
    }
}

static const scanner TYPED(scanner) = {TYPED(scan_alone), TYPED(scan_together)};
