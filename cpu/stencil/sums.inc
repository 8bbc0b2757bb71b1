/* A patch is STENCIL_BAND lines of PATCH_BYTES, whose sums stay in vector registers. */
#define PARTS (1 + IS_COMPLEX)
#define LANES (VECTOR_BYTES / (int)sizeof(REAL))
#define PATCH (PATCH_BYTES / (int)sizeof(T))
#define VECTOR SIZED(vector)

typedef REAL VECTOR __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(REAL)), may_alias));

/* Adds the taps to a patch, with the real or the imaginary part of each weight. */
WF_INLINE void SIZED(add_taps)(const stencil_order *order, int triples, int part, const T *cells,
                               int64_t pitch, const int64_t *offsets, VECTOR sums[][VECTORS])
{
    const REAL *weights = (const REAL *)order->weights + part;
    int64_t k = 0;
    for (; k < 3 * (int64_t)triples; k += 3) {
        const REAL three[] = {weights[k * PARTS], weights[(k + 1) * PARTS],
                              weights[(k + 2) * PARTS]};
        const T *line = cells + offsets[k];
#pragma GCC unroll 8
        for (int y = 0; y < STENCIL_BAND + 2; y++, line += pitch)
#pragma GCC unroll 8
            for (int i = 0; i < VECTORS; i++) {
                /* Without volatile, GCC loads it again for each tap. */
                VECTOR values = ((const volatile VECTOR *)line)[i];
#pragma GCC unroll 3
                for (int tap = 0; tap < 3; tap++)
                    if (y - tap >= 0 && y - tap < STENCIL_BAND)
                        sums[y - tap][i] += three[tap] * values;
            }
    }
    for (; k < order->count; k++) {
        const T *line = cells + offsets[k];
#pragma GCC unroll 8
        for (int y = 0; y < STENCIL_BAND; y++, line += pitch)
#pragma GCC unroll 8
            for (int i = 0; i < VECTORS; i++)
                sums[y][i] += weights[k * PARTS] * ((const VECTOR *)line)[i];
    }
}

WF_INLINE void SIZED(sum_patch)(const stencil_order *order, int triples, const VECTOR *start,
                                const T *cells, int64_t cell_pitch, const int64_t *offsets, T *sums,
                                int64_t sum_pitch)
{
    VECTOR patch[PARTS][STENCIL_BAND][VECTORS];
#pragma GCC unroll 2
    for (int part = 0; part < PARTS; part++) {
#pragma GCC unroll 16
        for (int i = 0; i < STENCIL_BAND * VECTORS; i++)
            patch[part][i / VECTORS][i % VECTORS] = part ? (VECTOR){0} : *start;
        SIZED(add_taps)(order, triples, part, cells, cell_pitch, offsets, patch[part]);
    }
#pragma GCC unroll 16
    for (int i = 0; i < STENCIL_BAND * VECTORS; i++) {
        VECTOR sum = patch[0][i / VECTORS][i % VECTORS];
#if IS_COMPLEX
        VECTOR imaginary = patch[1][i / VECTORS][i % VECTORS], turned;
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++)
            turned[lane] = lane % 2 ? imaginary[lane - 1] : -imaginary[lane + 1];
        sum += turned;
#endif
        ((VECTOR *)(sums + i / VECTORS * sum_pitch))[i % VECTORS] = sum;
    }
}

/* Where there are too few lines for a band, the lines of a patch are pieces of one. The last patch
 * of a line moves back to end with it. */
TARGET static void SIZED(sum)(const stencil_order *order, const stencil_band *band)
{
    VECTOR start = {0};
    for (int lane = 0; band->start && lane < LANES; lane++)
        start[lane] = ((const REAL *)band->start)[lane % PARTS];
    const stencil_order taps = *order;
    bool whole = band->lines == STENCIL_BAND;
    int64_t width = whole ? PATCH : PATCH * STENCIL_BAND;
    int64_t cell_pitch = whole ? band->cell_pitch : PATCH,
            sum_pitch = whole ? band->sum_pitch : PATCH;
    for (int64_t y = 0; y < (whole ? 1 : band->lines); y++) {
        const T *cells = (const T *)band->cells + y * band->cell_pitch;
        T *sums = (T *)band->sums + y * band->sum_pitch;
        for (int64_t next = 0, line = 0, column = 0; next < band->length; next += width) {
            int64_t x = wf_min(next, band->length - width);
            if (whole)
                prefetch(band, band->length * (int64_t)sizeof(T), STENCIL_BAND * PATCH_BYTES, &line,
                         &column);
            SIZED(sum_patch)
            (&taps, whole ? taps.triples : 0, &start, cells + x, cell_pitch, band->offsets,
             sums + x, sum_pitch);
        }
    }
}

#undef PARTS
#undef LANES
#undef PATCH
#undef VECTOR
