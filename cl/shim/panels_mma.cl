/* The body of cl/shim/panels.cl on the warps' own mma, which any device can run. Each warp owns
 * WARP_ROWS x WARP_COLUMNS of the tile. All fill a ring, whose stages hold two slices of each line.
 * A stage has one slice of all lines and then the other, so that a warp reads neighbouring words.
 */

#define SUM_ITEMS (TILE_ROWS / WARP_ROWS * (TILE_COLUMNS / WARP_COLUMNS) * MMA_LANES)
#define GROUP_ITEMS SUM_ITEMS
#define FEEDS 0
#define map_operands(ring, maps, a, b, arrays) ((void)0)
#define feed_tile(ring, tile) ((void)0)

#define LOOSE 0
#include "cl/shim/pipeline.cl"

#define BLOCK_ROWS (WARP_ROWS / MMA_ROWS)
#define BLOCK_COLUMNS (WARP_COLUMNS / MMA_COLUMNS)
#define SUMS (BLOCK_ROWS * BLOCK_COLUMNS * MMA_C)
#define WARP_ROW ((int)((uint)ITEM / MMA_LANES % (TILE_ROWS / WARP_ROWS) * WARP_ROWS))
#define WARP_COLUMN ((int)((uint)ITEM / MMA_LANES / (TILE_ROWS / WARP_ROWS) * WARP_COLUMNS))
#define sum_row(s)                                                                                 \
    (WARP_ROW + (s) / MMA_C / BLOCK_COLUMNS * MMA_ROWS + mma_c_row((s) % MMA_C / MMA_C_COLUMNS))
#define sum_column(s)                                                                              \
    (WARP_COLUMN + (s) / MMA_C % BLOCK_COLUMNS * MMA_COLUMNS + mma_c_column((s) % MMA_C_COLUMNS))

#define TILE_LINES (TILE_ROWS + TILE_COLUMNS)
#define STAGES_A_STEP (PANEL_WORDS / SLICE_WORDS / 2)

/* Any order along the sum will do that a and b share. In this one a lane's words are neighbours. */
#define IN_SLICE(depth) (MMA_KIND == MMA_I8 ? (depth) % 4 * 2 + (depth) / 4 : (depth))

typedef struct {
    mma_input stages[STAGES][2][TILE_LINES][MMA_DEPTH];
} panel_memory;

typedef struct {
    local panel_memory *memory;
} panel_ring;

DEVICE panel_ring open_ring(local panel_memory *memory)
{
    panel_ring ring = {memory};
    return ring;
}

DEVICE void fill_stage(local panel_memory *memory, pipeline *p, tile_panels tile, int number)
{
    UNROLL_FOR_GPU
    for (int i = 0; i < TILE_LINES * 4 / GROUP_ITEMS; i++) {
        int run = ITEM % 4, line = ITEM / 4 + i * (GROUP_ITEMS / 4);
        int word = number % STAGES_A_STEP * 2 * SLICE_WORDS + 4 * run;
        global const uint *from = line < TILE_ROWS
                                      ? tile.a + PLACE_IN_PANEL(line, word)
                                      : tile.b + PLACE_IN_PANEL(line - TILE_ROWS, word);
        copy_async_16(&memory->stages[p->filling][run / 2][line][run % 2 * (MMA_DEPTH / 2)],
                      from + (long)(number / STAGES_A_STEP) * PANEL_SIZE,
                      number < tile.steps * STAGES_A_STEP);
    }
    pipeline_publish(p);
}

DEVICE void multiply_slices(local const panel_memory *memory, int stage, int a_slice, int b_slice,
                            mma_sum *sums)
{
    mma_input a[MMA_A], b[BLOCK_COLUMNS][MMA_B];
    UNROLL_FOR_GPU
    for (int i = 0; i < BLOCK_COLUMNS * MMA_B; i++) {
        int line = TILE_ROWS + WARP_COLUMN + i / MMA_B * MMA_COLUMNS + mma_b_column(i % MMA_B);
        b[i / MMA_B][i % MMA_B] =
            memory->stages[stage][b_slice][line][IN_SLICE(mma_b_depth(i % MMA_B))];
    }
    UNROLL_FOR_GPU
    for (int block = 0; block < BLOCK_ROWS; block++) {
        UNROLL_FOR_GPU
        for (int e = 0; e < MMA_A; e++)
            a[e] = memory->stages[stage][a_slice][WARP_ROW + block * MMA_ROWS + mma_a_row(e)]
                                 [IN_SLICE(mma_a_depth(e))];
        UNROLL_FOR_GPU
        for (int j = 0; j < BLOCK_COLUMNS; j++)
            mma(sums + (block * BLOCK_COLUMNS + j) * MMA_C, a, b[j]);
    }
}

DEVICE void multiply_tile(panel_ring *ring, tile_panels tile, mma_sum *sums)
{
    UNROLL_FOR_GPU
    for (int s = 0; s < SUMS; s++)
        sums[s] = 0;
    pipeline p = pipeline_open(0);
    NO_UNROLL
    for (int number = 0; number < PIPELINE_LEAD; number++)
        fill_stage(ring->memory, &p, tile, number);
    pipeline_start(&p);
    NO_UNROLL
    for (int number = 0; number < tile.steps * STAGES_A_STEP; number++) {
        fill_stage(ring->memory, &p, tile, number + PIPELINE_LEAD);
#if TAILS
        mma_sum part[SUMS] = {0}; /* as matrix units truncate while they add */
        UNROLL_FOR_GPU
        for (int term = 2; term >= 0; term--)
            multiply_slices(ring->memory, p.reading, term / 2, term % 2, part);
        UNROLL_FOR_GPU
        for (int s = 0; s < SUMS; s++)
            sums[s] += part[s];
#else
        UNROLL_FOR_GPU
        for (int slice = 0; slice < 2; slice++)
            multiply_slices(ring->memory, p.reading, slice, slice, sums);
#endif
        pipeline_advance(&p);
    }
    /* Copies past the end of the sum are still under way, into stages that the next tile fills. */
    wait_for_copies(0);
    sync_group();
}
