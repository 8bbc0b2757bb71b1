/* A stencil of many weights, where arithmetic sets the pace.
 *
 * A group of ACROSS x DOWN work-items owns a tile of one plane. It goes through the weights in
 * blocks of BLOCK_Y x BLOCK_X, holding a block and the part of `in` under it in local memory. A
 * work-item owns RUN neighbours along X, and slides WINDOW weights at a time over values in
 * registers. RUN is odd, so that the work-items read different banks. */
#include "cl/stencil/grid.cl"

#define ITEMS (ACROSS * DOWN)
#define WINDOW 8
#define TILE_X (ACROSS * RUN)
#define PITCH (TILE_X + BLOCK_X) /* a line of the tile, and what the last window reaches */

/* Copies `lines` lines of plane z from (top, left) on. ACROSS work-items share a line. */
DEVICE void load_tile(const geometry *grid, const operands *all, int batch, coordinate z,
                      coordinate top, coordinate left, int lines, int columns, local T *tile)
{
    z = LOCATE(*grid, Z, z);
    for (int line = ITEM / ACROSS; line < lines; line += DOWN) {
        coordinate y = LOCATE(*grid, Y, top + line);
        for (int column = ITEM % ACROSS; column < columns; column += ACROSS) {
            coordinate x = LOCATE(*grid, X, left + column);
            tile[line * PITCH + column] = z == NOWHERE || y == NOWHERE || x == NOWHERE
                                              ? all->value[OUTSIDE]
                                              : all->start[IN][OFFSET(*grid, IN, batch, z, y, x)];
        }
    }
}

DEVICE void add_window(local const T *weights, local const T *cells, T *sums)
{
    T values[RUN + WINDOW - 1];
    UNROLL
    for (int i = 0; i < RUN + WINDOW - 1; i++)
        values[i] = cells[i];
    UNROLL
    for (int j = 0; j < WINDOW; j++) {
        T weight = load_local_pack(weights + j / PACK * PACK).at[j % PACK];
        if (is_zero(weight))
            continue;
        UNROLL
        for (int i = 0; i < RUN; i++)
            sums[i] = multiply_add(weight, values[i + j], sums[i]);
    }
}

KERNEL(ITEMS)
void stencil_dense(GRID_PARAMETERS, ARRAY(const T, weights), int weights_z, int weights_y,
                   int weights_x, int tiles_x, int tiles_y)
{
    SHARED T tile[(DOWN + BLOCK_Y - 1) * PITCH];
    SHARED ALIGNED T block[BLOCK_Y * BLOCK_X];
    operands all;
    READ_OPERANDS(all);
    int batch = GROUP;
    coordinate left = (coordinate)next_digit(&batch, tiles_x) * TILE_X;
    coordinate top = (coordinate)next_digit(&batch, tiles_y) * DOWN;
    coordinate z = next_digit(&batch, (int)grid.layout.size[Z]);
    local T *mine = tile + ITEM / ACROSS * PITCH + ITEM % ACROSS * RUN;

    T sums[RUN];
    UNROLL
    for (int i = 0; i < RUN; i++)
        sums[i] = ZERO;
    int blocks_x = (grid.layout.span[X] + BLOCK_X - 1) / BLOCK_X;
    int blocks_y = (grid.layout.span[Y] + BLOCK_Y - 1) / BLOCK_Y;
    for (int number = 0; number < grid.layout.span[Z] * blocks_y * blocks_x; number++) {
        int at_z = number;
        int at_x = next_digit(&at_z, blocks_x) * BLOCK_X;
        int at_y = next_digit(&at_z, blocks_y) * BLOCK_Y;
        int rows = min(BLOCK_Y, grid.layout.span[Y] - at_y),
            columns = min(BLOCK_X, grid.layout.span[X] - at_x);
        for (int i = ITEM; i < rows * BLOCK_X; i += ITEMS)
            block[i] = i % BLOCK_X < columns
                           ? START(weights)[at_z * weights_z + (at_y + i / BLOCK_X) * weights_y +
                                            (at_x + i % BLOCK_X) * weights_x]
                           : ZERO;
        load_tile(&grid, &all, batch, z + at_z - grid.layout.centre[Z],
                  top + at_y - grid.layout.centre[Y], left + at_x - grid.layout.centre[X],
                  DOWN + rows - 1, TILE_X + columns - 1, tile);
        sync_group();
        for (int y = 0; y < rows; y++)
            for (int x = 0; x < columns; x += WINDOW)
                add_window(block + y * BLOCK_X + x, mine + y * PITCH + x, sums);
        sync_group(); /* the next block, or the sums, overwrite the tile */
    }

    /* The sums change hands, so that neighbouring work-items write neighbouring points. */
    UNROLL
    for (int i = 0; i < RUN; i++)
        mine[i] = sums[i];
    sync_group();
    for (int i = ITEM; i < DOWN * TILE_X; i += ITEMS) {
        int row = i / TILE_X, column = i % TILE_X;
        if (top + row < grid.layout.size[Y] && left + column < grid.layout.size[X])
            update_point(&grid, &all, batch, z, top + row, left + column,
                         tile[row * PITCH + column]);
    }
}
