/* Moves a block of up to WIDTH x WIDTH between a matrix and a tile in local memory, whose rows are
 * WIDTH + 1 apart, so that a column lies in different banks as a row does. WIDTH neighbouring
 * work-items take a line each, across the matrix's faster axis.
 *
 * The loops stay rolled. The kernels that use them run for microseconds, and an instruction that
 * runs once costs far more to fetch than to execute. */
#include "cl/linalg/stack.cl"
#include "cl/shim/async.cl"

/* Of a line's WIDTH elements, those from `first` to `end` are in the block. */
typedef struct {
    long start, step;
    int tile_start, tile_step, first, end;
} tile_line;

/* With `lower`, the elements over the diagonal are left out. */
DEVICE tile_line line_of_tile(stack_strides strides, int rows, int columns, bool lower)
{
    int own = ITEM % WIDTH;
    bool is_row = strides.row == 1 || strides.row == -1;
    tile_line line;
    line.start = own * (is_row ? strides.row : strides.column);
    line.step = is_row ? strides.column : strides.row;
    line.tile_start = is_row ? own * (WIDTH + 1) : own;
    line.tile_step = is_row ? 1 : WIDTH + 1;
    line.first = lower && !is_row ? own : 0;
    line.end = min(is_row ? columns : rows, lower && is_row ? own + 1 : WIDTH);
    line.end = own < (is_row ? rows : columns) ? line.end : 0;
    return line;
}

/* Starts the copies, and commits them. The rest of the tile becomes zero. */
DEVICE void fetch_line(tile_line line, global const T *corner, local T *tile)
{
    corner += line.start;
    tile += line.tile_start;
    UNROLL_BY_4
    for (int k = 0; k < WIDTH; k++, corner += line.step, tile += line.tile_step)
        copy_async_element(tile, corner, k >= line.first && k < line.end);
    commit_copies();
}

DEVICE void store_line(tile_line line, local const T *tile, global T *corner)
{
    corner += line.start;
    tile += line.tile_start;
    UNROLL_BY_4
    for (int k = 0; k < WIDTH; k++, corner += line.step, tile += line.tile_step) {
        T value = *tile;
        if (k >= line.first && k < line.end)
            *corner = value;
    }
}
