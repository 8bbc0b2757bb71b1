/* The tiles of a packed product, and how their sums reach c. Sums go in pairs: two neighbouring
 * elements of c, which move as one where they are PAIRED, or the parts of a complex one. */
#include "cl/linalg/gemm_index.cl"
#include "cl/linalg/packed_shared.h"
#include "cl/shim/panels.cl"

DEFINE_MAP(outer_map, OUTER_RANK)

typedef struct {
    packed_block block;
    outer_map batch, rows, columns;
} target_maps;

#define BAND 16 /* tiles down a column that run together, and share b in the cache */
#define IN_PAIR (IS_COMPLEX ? 1 : 2)
#define AS_ONE (IS_COMPLEX || PAIRED)

/* Its first row and column count from the block's. */
typedef struct {
    uint matrix, row, column;
} tile;

DEVICE uint tiles_of_matrix(const packed_block *block)
{
    return block->line_panels[GEMM_A] * (PANEL_LINES / TILE_ROWS) *
           (block->line_panels[GEMM_B] * PANEL_LINES / TILE_COLUMNS);
}

DEVICE tile tile_at(const packed_block *block, uint number)
{
    uint tiles = tiles_of_matrix(block),
         down = block->line_panels[GEMM_A] * (PANEL_LINES / TILE_ROWS);
    uint across = block->line_panels[GEMM_B] * PANEL_LINES / TILE_COLUMNS;
    uint band = number % tiles / across / BAND * BAND, in_band = number % tiles - band * across;
    uint height = min((uint)BAND, down - band);
    tile t = {number / tiles, (band + in_band % height) * TILE_ROWS,
              in_band / height * TILE_COLUMNS};
    return t;
}

/* False for a tile that is all padding, or all outside the triangle. */
DEVICE bool is_wanted(const packed_block *block, tile t)
{
    long row = block->first_line[GEMM_A] + t.row, column = block->first_line[GEMM_B] + t.column;
    return row < block->lines[GEMM_A] && column < block->lines[GEMM_B] &&
           (block->triangle <= 0 || row + TILE_ROWS > column >> IS_COMPLEX) &&
           (block->triangle >= 0 || row < (column + TILE_COLUMNS) >> IS_COMPLEX);
}

typedef struct {
    global T *matrix;
    offset row, column;
    T alpha, beta;
} target;

DEVICE target target_of(global T *c, const target_maps *maps, tile t, T alpha, T beta)
{
    offset at[GEMM_STRIDES];
    outer_map_offsets(&maps->batch, (offset)maps->block.first_matrix + t.matrix, at);
    target to = {c + at[GEMM_C], (offset)maps->block.first_line[GEMM_A] + t.row,
                 (offset)maps->block.first_line[GEMM_B] + t.column, alpha, beta};
    return to;
}

/* Finds the element of sum s. False if c has none. */
DEVICE bool locate_sum(const target *to, const target_maps *maps, int s, global T **element)
{
    offset row = to->row + sum_row(s), column = to->column + sum_column(s);
    offset of_row[GEMM_STRIDES], of_column[GEMM_STRIDES];
    outer_map_offsets(&maps->rows, row, of_row);
    outer_map_offsets(&maps->columns, column >> IS_COMPLEX, of_column);
    *element =
        to->matrix + of_row[GEMM_C] + (PAIRED && OUTER_RANK == 1 ? column : of_column[GEMM_C]);
    return row < (offset)maps->block.lines[GEMM_A] && column < (offset)maps->block.lines[GEMM_B] &&
           (PAIRED || maps->block.triangle * (row - (column >> IS_COMPLEX)) >= 0);
}

#if IS_DOUBLE
typedef double2 pair_bits;
#else
typedef uint2 pair_bits;
#endif

typedef union {
    pair_bits bits;
    T at[IN_PAIR];
    real parts[2];
} pair;

DEVICE void move_pair(const target *to, const target_maps *maps, int s, bool stores, pair *values)
{
    UNROLL_FOR_GPU
    for (int e = 0; e < (AS_ONE ? 1 : 2); e++) {
        global T *element;
        if (!locate_sum(to, maps, s + e, &element))
            continue;
        if (PAIRED && stores)
            *(global pair_bits *)element = values->bits;
        else if (PAIRED)
            values->bits = *(global const pair_bits *)element;
        else if (stores)
            *element = values->at[e];
        else
            values->at[e] = *element;
    }
}

/* c = alpha sum + beta c, for the 2 * PAIRS_AT_ONCE sums from number `first` on. All the loads come
 * before the first store, so that they are in flight together. */
DEVICE void update_pairs(const target *to, const target_maps *maps, int first, const real *sums)
{
    pair old[PAIRS_AT_ONCE];
    UNROLL_FOR_GPU
    for (int p = 0; p < PAIRS_AT_ONCE; p++) {
        old[p].parts[0] = old[p].parts[1] = 0;
        if (!is_zero(to->beta))
            move_pair(to, maps, first + 2 * p, false, &old[p]);
    }
    UNROLL_FOR_GPU
    for (int p = 0; p < PAIRS_AT_ONCE; p++) {
        pair values;
        values.parts[0] = sums[2 * p];
        values.parts[1] = sums[2 * p + 1];
        UNROLL_FOR_GPU
        for (int e = 0; e < IN_PAIR; e++)
            values.at[e] = scale(to->alpha, values.at[e]) + scale(to->beta, old[p].at[e]);
        move_pair(to, maps, first + 2 * p, true, &values);
    }
}
