/* Matrix products and tensor contractions by tiles, on matrix units or in plain arithmetic.
 *
 * A group owns ROWS x COLUMNS elements of c, and one split-K slice of the sum. Each of its warps
 * keeps WARP_ROWS x WARP_COLUMNS of them in registers, as blocks of the shim's mma. Local memory
 * holds the offsets of the tile's rows and columns, and a ring of STAGES panels of a and b, which
 * fill while older ones are used. With AHEAD, a warp reads the fragments of its next step before it
 * multiplies the present ones, so the wait for each panel has arithmetic to hide behind.
 *
 * Rows and columns past the edge repeat valid ones, and are not stored. */
#include "cl/shim/mma.cl"
#include "cl/shim/stream.cl"

#define ITEMS (ROWS / WARP_ROWS * (COLUMNS / WARP_COLUMNS) * MMA_LANES)
#include "cl/linalg/gemm_panel.cl"
#include "cl/shim/pipeline.cl"

#define BLOCK_ROWS (WARP_ROWS / MMA_ROWS)
#define BLOCK_COLUMNS (WARP_COLUMNS / MMA_COLUMNS)
#define STEPS (DEPTH / MMA_DEPTH)
#define FILLING_STEPS (PIPELINE_LOOSE ? STEPS : STEPS - AHEAD)
#define PARTS (IS_COMPLEX ? 2 : 1)
#define A_SIZE PANEL_SIZE(ROWS, A_ORDER)
#define STAGE_SIZE (A_SIZE + PANEL_SIZE(COLUMNS, B_ORDER))
#define BAND 8 /* tiles down a column that start together, and share b in the cache */
#define FAR (1 << 30)
#define PAIRS (MMA_PAIRS && MMA_C_ROWS == 2) /* two rows of doubles move as one pack */

#if STEPS <= AHEAD || ITEMS % DEPTH || WARP_ROWS % MMA_ROWS || WARP_COLUMNS % MMA_COLUMNS
#error "these tile sizes do not fit together"
#endif

DEFINE_MAP(outer_map, OUTER_RANK) /* of the batch, the rows or the columns */
DEFINE_MAP(depth_map, DEPTH_RANK)

typedef struct {
    mma_input a[BLOCK_ROWS][PARTS][MMA_A], b[BLOCK_COLUMNS][PARTS][MMA_B];
} fragments;

typedef struct {
    mma_sum at[BLOCK_ROWS][BLOCK_COLUMNS][PARTS][MMA_C];
} sums;

/* A work-item's part in filling the ring. */
typedef struct {
    global const operand *a, *b;
    offset rows[COPIES(ROWS, A_RUN)], columns[COPIES(COLUMNS, B_RUN)];
    uint4 held_a[COPIES(ROWS, A_RUN)], held_b[COPIES(COLUMNS, B_RUN)];
    offset next, end; /* along the depth */
} feed;

#define WARP_ROW ((int)((uint)ITEM / MMA_LANES % (ROWS / WARP_ROWS) * WARP_ROWS))
#define WARP_COLUMN ((int)((uint)ITEM / MMA_LANES / (ROWS / WARP_ROWS) * WARP_COLUMNS))

DEVICE panel a_panel(void)
{
    panel p = {ROWS, A_ORDER, A_RUN, CACHED == 1};
    return p;
}

DEVICE panel b_panel(void)
{
    panel p = {COLUMNS, B_ORDER, B_RUN, CACHED == 2};
    return p;
}

/* A row or a column of the tile. An element is written where its row's key is at least its
 * column's: that one comparison keeps to the edges of c and to a triangle. */
typedef struct {
    offset in_c;
    int key;
} __attribute__((aligned(8))) tile_line;

/* `below` is how far the row lies below the diagonal, in the tile's first column. */
DEVICE void locate_row(const tile_plan *plan, const outer_map *map, offset row, int below,
                       local offset *in_a, local tile_line *to)
{
    offset at[GEMM_STRIDES];
    bool inside = row < (offset)plan->rows;
    outer_map_offsets(map, inside ? row : 0, at);
    if (A_ORDER == WF_WOVEN && at[GEMM_TALLY] >= (offset)plan->woven_size) {
        at[GEMM_A] -= at[GEMM_TALLY] * (offset)plan->woven_stride;
        inside = false;
    }
    *in_a = at[GEMM_A];
    to->in_c = at[GEMM_C];
    to->key = inside ? plan->triangle * below : -FAR;
}

DEVICE void locate_column(const tile_plan *plan, const outer_map *map, offset column, int in_tile,
                          local offset *in_b, local tile_line *to)
{
    offset at[GEMM_STRIDES];
    bool inside = column < (offset)plan->columns;
    outer_map_offsets(map, inside ? column : 0, at);
    *in_b = at[GEMM_B];
    to->in_c = at[GEMM_C];
    to->key = inside ? plan->triangle * in_tile : FAR;
}

DEVICE void fill_panel(panel p, local operand *to, global const operand *from, int array,
                       const offset *kept, uint4 *held, const feed *f, const depth_map *map,
                       int part, int parts)
{
    offset at[GEMM_STRIDES];
    offset step = f->next + own_step(p);
    bool in_sum = step < f->end;
    depth_map_offsets(map, in_sum ? step : 0, at);
    start_copies(p, to, from + at[array], kept, held, in_sum, part, parts);
}

/* A stage is filled in parts, as a burst of copies would hold up the reads of fragments. */
DEVICE void fill_stage(local operand *ring, pipeline *r, feed *f, const depth_map *map, int part,
                       int parts)
{
    local operand *stage = ring + r->filling * STAGE_SIZE;
    fill_panel(a_panel(), stage, f->a, GEMM_A, f->rows, f->held_a, f, map, part, parts);
    fill_panel(b_panel(), stage + A_SIZE, f->b, GEMM_B, f->columns, f->held_b, f, map,
               COPIES_ASYNC ? parts - 1 - part : part, parts);
    if (part == parts - 1) {
        pipeline_publish(r);
        f->next += DEPTH;
    }
}

DEVICE mma_input part_of(operand value, int part, int conjugated)
{
#if IS_COMPLEX
    return part == 0 ? value.x : mma_negate_if(conjugated, value.y);
#elif OPERAND_DTYPE == F16 && MMA_KIND != MMA_F16
    return half_to_float(value);
#else
    return value;
#endif
}

DEVICE void read_fragments(fragments *f, local const operand *stage, int step,
                           const tile_plan *plan)
{
    UNROLL
    for (int i = 0; i < BLOCK_COLUMNS * MMA_B; i++) {
        int block = i / MMA_B, e = i % MMA_B;
        operand value =
            stage[A_SIZE + place_in(b_panel(), WARP_COLUMN + mma_b_column(e), mma_b_depth(e)) +
                  place_in(b_panel(), block * MMA_COLUMNS, step * MMA_DEPTH)];
        UNROLL
        for (int part = 0; part < PARTS; part++)
            f->b[block][part][e] = part_of(value, part, plan->conjugate_b);
    }
    UNROLL
    for (int i = 0; i < BLOCK_ROWS * MMA_A; i++) {
        int block = i / MMA_A, e = i % MMA_A;
        local const operand *place =
            stage +
            place_in(a_panel(), WARP_ROW + mma_a_row(e - (PAIRS ? e % 2 : 0)), mma_a_depth(e)) +
            place_in(a_panel(), block * MMA_ROWS, step * MMA_DEPTH);
#if PAIRS
        f->a[block][0][e] = load_local_pack(place).at[e % 2];
#else
        UNROLL
        for (int part = 0; part < PARTS; part++)
            f->a[block][part][e] = part_of(*place, part, plan->conjugate_a);
#endif
    }
}

DEVICE void multiply_fragments(sums *s, const fragments *f)
{
    UNROLL
    for (int i = 0; i < BLOCK_ROWS; i++) {
        UNROLL
        for (int j = 0; j < BLOCK_COLUMNS; j++) {
            UNROLL
            for (int part = 0; part < PARTS; part++)
                mma(s->at[i][j][part], f->a[i][0], f->b[j][part]);
        }
#if IS_COMPLEX
        mma_input negated[MMA_A];
        UNROLL
        for (int e = 0; e < MMA_A; e++)
            negated[e] = mma_negate_if(1, f->a[i][1][e]);
        UNROLL
        for (int j = 0; j < BLOCK_COLUMNS; j++) {
            mma(s->at[i][j][0], negated, f->b[j][1]);
            mma(s->at[i][j][1], f->a[i][1], f->b[j][0]);
        }
#endif
    }
}

DEVICE void sum_panels(sums *s, local operand *ring, pipeline *r, feed *f, const depth_map *map,
                       const tile_plan *plan)
{
    offset panels = (f->end - f->next + DEPTH - 1) / DEPTH;
    NO_UNROLL
    for (int stage = 0; stage < PIPELINE_LEAD; stage++)
        fill_stage(ring, r, f, map, 0, 1);
    pipeline_start(r);

    fragments now, next;
    if (AHEAD)
        read_fragments(&next, ring, 0, plan);
    NO_UNROLL
    for (; panels > 0; panels--) {
        pipeline_claim(r);
        UNROLL
        for (int step = 0; step < STEPS; step++) {
            if (AHEAD)
                now = next;
            if (step + AHEAD == STEPS)
                pipeline_advance(r);
            read_fragments(AHEAD ? &next : &now, ring + r->reading * STAGE_SIZE,
                           (step + AHEAD) % STEPS, plan);
            if (!AHEAD)
                multiply_fragments(s, &now);
            if (step < FILLING_STEPS)
                fill_stage(ring, r, f, map, step, FILLING_STEPS);
            if (AHEAD)
                multiply_fragments(s, &now);
        }
        if (!AHEAD)
            pipeline_advance(r);
    }
    /* Copies past the end of the sum are still under way, and must not outlive the group. */
    wait_for_copies(0);
}

#define OWN_ROWS (BLOCK_ROWS * MMA_C_ROWS)
#define OWN_COLUMNS (BLOCK_COLUMNS * MMA_C_COLUMNS)

DEVICE int own_row(int i)
{
    return WARP_ROW + i / MMA_C_ROWS * MMA_ROWS + mma_c_row(i % MMA_C_ROWS);
}

DEVICE int own_column(int j)
{
    return WARP_COLUMN + j / MMA_C_COLUMNS * MMA_COLUMNS + mma_c_column(j % MMA_C_COLUMNS);
}

DEVICE T own_sum(const sums *s, int i, int j)
{
    int row = i / MMA_C_ROWS, column = j / MMA_C_COLUMNS;
    int e = i % MMA_C_ROWS * MMA_C_COLUMNS + j % MMA_C_COLUMNS;
    return make_T(s->at[row][column][0][e], s->at[row][column][PARTS - 1][e]);
}

/* Adds beta * c to one value or a pair, or stores them. */
DEVICE void epilogue_rows(bool stores, bool wanted, T *values, global T *c, T beta)
{
#if PAIRS
    pack pair;
    pair.bits = stores ? make_double2(values[0], values[1]) : make_double2(0, 0);
    if (stores && wanted)
        stream_pack(c, pair);
    if (!stores && wanted)
        pair = load_pack(c);
    UNROLL
    for (int i = 0; i < 2 && !stores; i++)
        values[i] += beta * pair.at[i];
#else
    if (!stores)
        *values += scale(beta, wanted ? *c : ZERO);
    else if (wanted)
        stream_element(c, *values);
#endif
}

DEVICE void epilogue(bool stores, T values[OWN_COLUMNS][OWN_ROWS], global T *c, T beta,
                     const tile_line *rows, local const tile_line *columns)
{
    UNROLL
    for (int j = 0; j < OWN_COLUMNS; j++) {
        tile_line column = columns[own_column(j)];
        global T *to = c + column.in_c;
        SETTLE_POINTER(to);
        UNROLL
        for (int i = 0; i < OWN_ROWS; i += 1 + PAIRS)
            epilogue_rows(stores, rows[i].key >= column.key, &values[j][i], to + rows[i].in_c,
                          beta);
    }
}

/* All loads of c come before the first store, so that they are in flight together. */
DEVICE void store_sums(global T *c, const sums *s, T alpha, T beta, local const tile_line *rows,
                       local const tile_line *columns)
{
    T values[OWN_COLUMNS][OWN_ROWS];
    tile_line own[OWN_ROWS];
    UNROLL
    for (int i = 0; i < OWN_ROWS; i++) {
        own[i] = rows[own_row(i)];
        UNROLL
        for (int j = 0; j < OWN_COLUMNS; j++)
            values[j][i] = scale(alpha, own_sum(s, i, j));
    }
    if (!is_zero(beta))
        epilogue(false, values, c, beta, own, columns);
    epilogue(true, values, c, beta, own, columns);
}

/* All that is no buffer, as one argument. */
typedef struct {
    long offsets[5];
    union {
        long room[2];
        real parts[2];
    } constants[2];
    tile_plan plan;
    outer_map batches, rows, columns;
    depth_map depth;
} tile_arguments;

#define CONSTANT_OF(number)                                                                        \
    make_T(given.constants[number].parts[0], given.constants[number].parts[1])

KERNEL(ITEMS)
void gemm_tiles(global const T *alpha_buffer, global const T *beta_buffer,
                global const operand *a_buffer, global const operand *b_buffer, global T *c_buffer,
                tile_arguments given)
{
    const T alpha_constant = CONSTANT_OF(0), beta_constant = CONSTANT_OF(1);
    const long alpha_offset = given.offsets[0], beta_offset = given.offsets[1];
    const long a_offset = given.offsets[2], b_offset = given.offsets[3],
               c_offset = given.offsets[4];
    SHARED operand ring[STAGES * STAGE_SIZE] ALIGNED;
    SHARED ulong marks[PIPELINE_MARKS];
    SHARED offset rows_in_a[ROWS], columns_in_b[COLUMNS];
    SHARED tile_line rows_in_c[ROWS], columns_in_c[COLUMNS];

    uint tiles = given.plan.row_tiles * given.plan.column_tiles, tile = (uint)GROUP % tiles;
    uint slice = (uint)GROUP / tiles % given.plan.slices,
         batch = (uint)GROUP / tiles / given.plan.slices;
    /* The groups go through c in bands of BAND tile rows, each a column at a time. Those that run
     * together then read few different panels of a and b, which stay in the cache. */
    uint band = tile / given.plan.column_tiles / BAND * BAND,
         in_band = tile - band * given.plan.column_tiles;
    uint height = min((uint)BAND, given.plan.row_tiles - band);
    offset first_row = (offset)(band + in_band % height) * ROWS;
    offset first_column = (offset)(in_band / height) * COLUMNS;
    int below = clamp(first_row - first_column, (offset)-ROWS, (offset)COLUMNS);
    if (given.plan.triangle > 0 ? below == -ROWS : given.plan.triangle < 0 && below == COLUMNS)
        return;
    if (alpha_buffer && is_zero(VALUE(alpha)) && is_zero(VALUE(beta) - ONE))
        return;

    NO_UNROLL
    for (int i = ITEM; i < ROWS; i += ITEMS)
        locate_row(&given.plan, &given.rows, first_row + i, below + i, &rows_in_a[i],
                   &rows_in_c[i]);
    /* The last work-items take the columns, while the first take the rows. */
    NO_UNROLL
    for (int i = ITEMS - 1 - ITEM; i < COLUMNS; i += ITEMS)
        locate_column(&given.plan, &given.columns, first_column + i, i, &columns_in_b[i],
                      &columns_in_c[i]);
    pipeline stages = pipeline_open(marks);
    sync_group();

    offset origin[GEMM_STRIDES];
    outer_map_offsets(&given.batches, batch, origin);
    feed f;
    f.a = START(a) + origin[GEMM_A];
    f.b = START(b) + origin[GEMM_B];
    f.next = slice * given.plan.slice;
    f.end = is_zero(VALUE(alpha)) ? f.next : min(f.next + given.plan.slice, given.plan.depth);
    keep_offsets(a_panel(), rows_in_a, f.rows);
    keep_offsets(b_panel(), columns_in_b, f.columns);

    sums s = {{{{{0}}}}};
    sum_panels(&s, ring, &stages, &f, &given.depth, &given.plan);
    store_sums(START(c) + origin[GEMM_C] + slice * given.plan.slice_stride, &s, VALUE(alpha),
               VALUE(beta), rows_in_c, columns_in_c);
}
