/* The loops of gemm_blocks.c. Tiles are multiplied in real arithmetic: a complex step of the sum
 * packs as two, a and i a against the two parts of b (Van Zee, 2020). */

#define PARTS (IS_COMPLEX ? 2 : 1)
#define TILE_ROWS ((int)(2 * VECTOR_BYTES / sizeof(T)))

typedef REAL TYPED(vector) __attribute__((vector_size(VECTOR_BYTES), may_alias));

/* One step of one tile's rows. */
WF_INLINE void TYPED(pack_rows)(T *restrict to, const T *from, const int64_t *rows, bool dense,
                                bool conjugated)
{
    if (dense) {
        memcpy(to, from + rows[0], TILE_ROWS * sizeof(T));
    } else {
#pragma GCC unroll 16
        for (int i = 0; i < TILE_ROWS; i++)
            to[i] = from[rows[i]];
    }
    for (int i = 0; i < TILE_ROWS && IS_COMPLEX; i++) {
        to[i] = TYPED(conjugate_if)(conjugated, to[i]);
#if IS_COMPLEX
        __real__ to[TILE_ROWS + i] = -__imag__ to[i];
        __imag__ to[TILE_ROWS + i] = __real__ to[i];
#endif
    }
}

/* The inner loop follows a's neighbours in memory. Each tile prefetches for another of its rows,
 * which reaches every line of the cache where the rows are woven. */
WF_INLINE void TYPED(pack_a)(const blocks_plan *plan, block *work, int64_t steps)
{
    const T *a = (const T *)wf_data(plan->layout.a) + work->origin[GEMM_A];
    bool conjugated = wf_is_conjugated(plan->layout.a);
    int64_t tiles = work->rows / TILE_ROWS, at_once = plan->orders.a == WF_ALONG_DEPTH ? steps : 4;
    for (int64_t first = 0; first < steps; first += at_once) {
        for (int64_t tile = 0; tile < tiles; tile++) {
            const int64_t *rows = work->rows_in_a + tile * TILE_ROWS;
            for (int64_t k = first; k < wf_min(first + at_once, steps); k++) {
                if (plan->orders.a == WF_ALONG_DEPTH && tile + 1 < tiles)
                    __builtin_prefetch(a + work->steps_in_a[k] + rows[TILE_ROWS + k % TILE_ROWS]);
                else if (k + AHEAD < steps)
                    __builtin_prefetch(a + work->steps_in_a[k + AHEAD] + rows[tile % TILE_ROWS]);
                TYPED(pack_rows)
                ((T *)work->packed_a + (tile * steps + k) * PARTS * TILE_ROWS,
                 a + work->steps_in_a[k], rows, work->dense_in_a[tile] == TILE_ROWS, conjugated);
            }
        }
    }
}

WF_INLINE void TYPED(pack_b)(const blocks_plan *plan, block *work, int64_t first_column,
                             int64_t columns, int64_t steps)
{
    const T *b = (const T *)wf_data(plan->layout.b) + work->origin[GEMM_B];
    bool conjugated = wf_is_conjugated(plan->layout.b);
    int64_t at_once = plan->orders.b == WF_ALONG_DEPTH ? steps : 4;
    for (int64_t first = 0; first < steps; first += at_once) {
        for (int64_t column = 0; column < columns; column += TILE_COLUMNS) {
            const int64_t *offsets = work->columns_in_b + first_column + column;
            for (int64_t k = first; k < wf_min(first + at_once, steps); k++) {
                REAL *restrict to =
                    (REAL *)work->packed_b + (column * steps + k * TILE_COLUMNS) * PARTS;
                if (plan->orders.b != WF_ALONG_DEPTH && k + AHEAD < steps)
                    __builtin_prefetch(b + work->steps_in_b[k + AHEAD] + offsets[0]);
#pragma GCC unroll 8
                for (int j = 0; j < TILE_COLUMNS; j++) {
                    T value = TYPED(conjugate_if)(conjugated, b[work->steps_in_b[k] + offsets[j]]);
                    to[j] = (REAL)value;
#if IS_COMPLEX
                    to[TILE_COLUMNS + j] = __imag__ value;
#endif
                }
            }
        }
    }
}

WF_INLINE void TYPED(multiply_tile)(TYPED(vector) *restrict tile, const TYPED(vector) * a,
                                    const REAL *b, int64_t steps)
{
    TYPED(vector) sums[2 * TILE_COLUMNS] = {0};
#pragma GCC unroll 2
    for (int64_t k = 0; k < steps; k++) {
#pragma GCC unroll 16
        for (int i = 0; i < 2 * TILE_COLUMNS; i++)
            sums[i] += a[2 * k + i % 2] * b[k * TILE_COLUMNS + i / 2];
    }
#pragma GCC unroll 16
    for (int i = 0; i < 2 * TILE_COLUMNS; i++)
        tile[i] = sums[i];
}

#ifdef HAVE_TARGET_CLONES
/* With AVX-512 a tile's rows are one vector, and two tiles keep the registers busy. */
__attribute__((target("avx512f"))) static void TYPED(multiply_pair)(T *tiles, const T *a,
                                                                    const REAL *b, int64_t steps)
{
    typedef REAL wide __attribute__((vector_size(2 * VECTOR_BYTES), may_alias));
    wide sums[2 * TILE_COLUMNS] = {0};
#pragma GCC unroll 2
    for (int64_t k = 0; k < steps; k++) {
#pragma GCC unroll 16
        for (int i = 0; i < 2 * TILE_COLUMNS; i++)
            sums[i] += ((const wide *)a)[i / TILE_COLUMNS * steps + k] *
                       b[k * TILE_COLUMNS + i % TILE_COLUMNS];
    }
#pragma GCC unroll 16
    for (int i = 0; i < 2 * TILE_COLUMNS; i++)
        ((wide *)tiles)[i] = sums[i];
}
#endif

/* Multiplies one or two of the `left` tiles of rows, and says how many. */
WF_INLINE int TYPED(multiply_tiles)(T *tiles, const T *a, const REAL *b, int64_t steps,
                                    int64_t left)
{
#ifdef HAVE_TARGET_CLONES
    if (left >= 2 && __builtin_cpu_supports("avx512f")) {
        TYPED(multiply_pair)(tiles, a, b, steps);
        return 2;
    }
#endif
    (void)left;
    TYPED(multiply_tile)((TYPED(vector) *)tiles, (const TYPED(vector) *)a, b, steps);
    return 1;
}

/* Fewer than a tile's rows, in runs whose lengths are constants. */
WF_INLINE void TYPED(update_few)(T *c, T alpha, const T *sums, T beta, int count)
{
#pragma GCC unroll 4
    for (int run = TILE_ROWS / 2; run > 0; run /= 2)
        if (count & run) {
            TYPED(update_run)(c, alpha, sums, beta, run);
            c += run;
            sums += run;
        }
}

WF_INLINE void TYPED(store_tile)(const blocks_plan *plan, const block *work, T *c, const T *tile,
                                 int64_t row, int64_t column, T beta)
{
    T alpha = *(const T *)plan->alpha;
    wf_triangle triangle = plan->layout.triangle;
    const int64_t *rows = work->rows_in_c + row;
    int dense = work->dense_in_c[row / TILE_ROWS];
    for (int64_t j = 0; j < wf_min(TILE_COLUMNS, work->columns - column); j++, tile += TILE_ROWS) {
        T *restrict to = c + work->columns_in_c[column + j];
        int64_t below = work->below + row - column - j;
        bool whole = triangle * below >= 0 && triangle * (below + TILE_ROWS - 1) >= 0;
        if (whole && dense == TILE_ROWS) {
            TYPED(update_run)(to + rows[0], alpha, tile, beta, TILE_ROWS);
        } else if (whole && dense > 0) {
            TYPED(update_few)(to + rows[0], alpha, tile, beta, dense);
        } else {
            for (int i = 0; i < TILE_ROWS; i++)
                if (rows[i] != OUTSIDE && triangle * (below + i) >= 0)
                    TYPED(update)(to + rows[i], alpha, tile[i], beta);
        }
    }
}

WF_INLINE void TYPED(multiply_panel)(const blocks_plan *plan, const block *work,
                                     int64_t first_column, int64_t columns, int64_t steps, T beta)
{
    T *c = (T *)wf_data(plan->layout.c) + work->origin[GEMM_C];
    for (int64_t column = first_column; column < first_column + columns; column += TILE_COLUMNS) {
        const REAL *b = (const REAL *)work->packed_b + (column - first_column) * steps * PARTS;
        int64_t columns_end = wf_min(column + TILE_COLUMNS, work->columns);
        for (int64_t row = 0, count; row < work->rows; row += count * TILE_ROWS) {
            count = 1;
            if (!meets_triangle(plan->layout.triangle, work->below + row - column, TILE_ROWS,
                                TILE_COLUMNS))
                continue;
            for (int64_t j = column;
                 j < columns_end && work->dense_in_c[row / TILE_ROWS] == TILE_ROWS; j++)
                __builtin_prefetch(c + work->columns_in_c[j] + work->rows_in_c[row + TILE_ROWS - 1],
                                   1);
            _Alignas(2 * VECTOR_BYTES) T tiles[2][TILE_COLUMNS * TILE_ROWS];
            count = TYPED(multiply_tiles)(tiles[0], (const T *)work->packed_a + row * steps * PARTS,
                                          b, steps * PARTS, (work->rows - row) / TILE_ROWS);
            for (int i = 0; i < count; i++)
                TYPED(store_tile)(plan, work, c, tiles[i], row + i * TILE_ROWS, column, beta);
        }
    }
}

WF_VECTORIZED static void TYPED(multiply_block)(const blocks_plan *plan, int64_t task, block *work)
{
    const gemm_layout *layout = &plan->layout;
    locate_block(plan, task, TILE_ROWS, work);
    if (!meets_triangle(layout->triangle, work->below, work->rows, work->columns))
        return;

    int64_t depth = *(const T *)plan->alpha == 0 ? 0 : layout->depth.size;
    for (int64_t first = 0; first == 0 || first < depth; first += plan->slab) {
        int64_t steps = wf_min(plan->slab, depth - first);
        if (steps > 0 && first != work->first_step)
            locate_steps(layout, first, steps, work);
        TYPED(pack_a)(plan, work, steps);
        for (int64_t column = 0; column < work->columns; column += PANEL_COLUMNS) {
            int64_t columns = wf_min(PANEL_COLUMNS, work->columns - column);
            if (!meets_triangle(layout->triangle, work->below - column, work->rows, columns))
                continue;
            TYPED(pack_b)(plan, work, column, columns, steps);
            TYPED(multiply_panel)
            (plan, work, column, columns, steps, first == 0 ? *(const T *)plan->beta : 1);
        }
    }
}

#undef PARTS
#undef TILE_ROWS
