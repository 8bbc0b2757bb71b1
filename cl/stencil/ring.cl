/* The half of march.cl that brings planes of `in` into local memory.
 *
 * A tile is TILE_Y x TILE_X points with their halo. The group copies its cells in order, WIDTH at a
 * time. Where each comes from is worked out once, so boundaries cost nothing in the loop. */
#include "cl/shim/async.cl"
#include "cl/stencil/grid.cl"

#define DIVIDE_UP(a, b) (((a) + (b)-1) / (b))
#define ROUND_UP(a, b) (DIVIDE_UP(a, b) * (b))

#define MARGIN ROUND_UP(CENTRE_X, WIDTH)
#define COLUMNS (MARGIN + TILE_X + ROUND_UP(SPAN_X - 1 - CENTRE_X, WIDTH))
#define LINES (TILE_Y + SPAN_Y - 1)
/* After LEAD cells, each line's first point falls on a multiple of ALIGNMENT cells, as it does in
 * the grid. A copy that straddles cache lines differently on its two sides is split. */
#define PITCH ROUND_UP(COLUMNS, ALIGNMENT)
#define LEAD (ROUND_UP(MARGIN, ALIGNMENT) - MARGIN)
#define CELLS (LINES * PITCH)

#define COPIES DIVIDE_UP((LEAD + CELLS - PITCH + COLUMNS) / WIDTH, ITEMS)
/* Beyond the ends of a row, packs give way to single cells. */
#define EDGE_COLUMNS (WIDTH > 1 ? SPAN_X - 1 : 0)
#define EDGE_COPIES DIVIDE_UP(LINES *EDGE_COLUMNS, ITEMS)
#define NOT_COPIED (NOWHERE + 1)

#if WIDTH > 1
#define copy_run copy_async_16
#else
#define copy_run copy_async_element
#endif

/* A work-item's share of copying a plane: offsets within the plane, NOWHERE or NOT_COPIED. */
typedef struct {
    int from[COPIES], edge_from[EDGE_COPIES + 1], edge_to[EDGE_COPIES + 1];
    /* Without asynchronous copies, a plane waits in registers between fetch_plane and land_plane.
     */
    uint4 held[COPIES], edge_held[EDGE_COPIES + 1];
    bool holds;
} copy_plan;

/* Tables the offset in `in` of each of the tile's columns, and then of each of its lines. Its first
 * cell is at (top, left). */
DEVICE void locate_tile(const geometry *grid, int top, int left, local int *offsets)
{
    NO_UNROLL
    for (int i = ITEM; i < PITCH + LINES; i += ITEMS) {
        int found = i < PITCH ? LOCATE(*grid, X, left + i) : LOCATE(*grid, Y, top + i - PITCH);
        int stride =
            i < PITCH ? (int)grid->layout.strides[IN][X] : (int)grid->layout.strides[IN][Y];
        offsets[i] = found == NOWHERE ? NOWHERE : found * stride;
    }
}

DEVICE int offset_of_cell(local const int *offsets, bool copied, int line, int column)
{
    int x = offsets[copied ? column : 0], y = offsets[copied ? PITCH + line : 0];
    return !copied ? NOT_COPIED : min(x, y) == NOWHERE ? NOWHERE : x + y;
}

DEVICE void plan_copies(local const int *offsets, int left, int columns, copy_plan *plan)
{
    plan->holds = false;
    UNROLL
    for (int i = 0; i < COPIES; i++) {
        uint index = (ITEM + i * ITEMS) * WIDTH - LEAD;
        bool copied = (index < CELLS) & (index % PITCH < COLUMNS) &
                      (WIDTH == 1 || left + index % PITCH < (uint)columns);
        plan->from[i] = offset_of_cell(offsets, copied, index / PITCH, index % PITCH);
    }
#if EDGE_COLUMNS
    UNROLL
    for (int i = 0; i < EDGE_COPIES; i++) {
        int line = (ITEM + i * ITEMS) / EDGE_COLUMNS;
        int x = (ITEM + i * ITEMS) % EDGE_COLUMNS - CENTRE_X;
        int column = x + (x < 0 ? 0 : columns) - left;
        bool copied = (line < LINES) & ((uint)column < COLUMNS);
        plan->edge_from[i] = offset_of_cell(offsets, copied, line, column);
        plan->edge_to[i] = line * PITCH + column;
    }
#endif
}

/* Gives the value `outside` to the cells that lie outside the grid, or to `all_cells`. */
DEVICE void fill_tile(const copy_plan *plan, T outside, bool all_cells, local T *tile)
{
    UNROLL
    for (int i = 0; i < COPIES * WIDTH; i++)
        if (all_cells ? plan->from[i / WIDTH] != NOT_COPIED : plan->from[i / WIDTH] == NOWHERE)
            tile[(ITEM + i / WIDTH * ITEMS) * WIDTH - LEAD + i % WIDTH] = outside;
    UNROLL
    for (int i = 0; i < EDGE_COPIES; i++)
        if (all_cells ? plan->edge_from[i] != NOT_COPIED : plan->edge_from[i] == NOWHERE)
            tile[plan->edge_to[i]] = outside;
}

/* Starts to copy plane z. The cells outside the grid keep their value. */
DEVICE void fetch_plane(const geometry *grid, const operands *all, copy_plan *plan, int z,
                        local T *tile)
{
    if ((uint)z >= (uint)grid->layout.size[Z]) {
        z = locate(z, (int)grid->layout.size[Z], grid->layout.boundary[Z]);
        if (z == NOWHERE) {
            fill_tile(plan, all->value[OUTSIDE], true, tile);
            return;
        }
    }
    global const T *plane = all->start[IN] + z * grid->layout.strides[IN][Z];
#if COPIES_ASYNC
    local T *mine = tile + ITEM * WIDTH - LEAD;
    SETTLE_POINTER(plane);
    UNROLL
    for (int i = 0; i < COPIES; i++) {
        SETTLE_INT(plan->from[i]);
        if (plan->from[i] > NOT_COPIED)
            copy_run(mine + i * ITEMS * WIDTH, plane + plan->from[i], true);
    }
    UNROLL
    for (int i = 0; i < EDGE_COPIES; i++) {
        SETTLE_INT(plan->edge_from[i]);
        if (plan->edge_from[i] > NOT_COPIED)
            copy_async_element(tile + plan->edge_to[i], plane + plan->edge_from[i], true);
    }
#else
    plan->holds = true;
    UNROLL
    for (int i = 0; i < COPIES; i++)
        plan->held[i] =
            fetch_bits(plane + plan->from[i], WIDTH * T_BYTES, plan->from[i] > NOT_COPIED);
    UNROLL
    for (int i = 0; i < EDGE_COPIES; i++)
        plan->edge_held[i] =
            fetch_bits(plane + plan->edge_from[i], T_BYTES, plan->edge_from[i] > NOT_COPIED);
#endif
}

/* Ends what fetch_plane has started, if anything. */
DEVICE void land_plane(copy_plan *plan, local T *tile)
{
#if !COPIES_ASYNC
    UNROLL
    for (int i = 0; i < COPIES; i++)
        if (plan->holds && plan->from[i] > NOT_COPIED)
            land_bits(tile + (ITEM + i * ITEMS) * WIDTH - LEAD, WIDTH * T_BYTES, plan->held[i]);
    UNROLL
    for (int i = 0; i < EDGE_COPIES; i++)
        if (plan->holds && plan->edge_from[i] > NOT_COPIED)
            land_bits(tile + plan->edge_to[i], T_BYTES, plan->edge_held[i]);
    plan->holds = false;
#endif
}
