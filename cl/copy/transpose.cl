/* Copies between views whose fastest axes differ. The axes are flattened into three indices: rows,
 * along which the source is fastest; columns, along which the destination is; and planes. A group
 * reads a tile of TILE rows and columns into local memory along the rows, and writes it along the
 * columns. It works out the offsets of each row and column once. */
#include "cl/shim/cast.cl"
#include "cl/shim/index.cl"

DEFINE_INDEX_MAP(row_layout, ROW_RANK, 2)
DEFINE_INDEX_MAP(column_layout, COLUMN_RANK, 2)
DEFINE_INDEX_MAP(plane_layout, PLANE_RANK, 2)

#define STEP (ITEMS / TILE)

KERNEL(ITEMS)
void copy_transposed(ARRAY(const S, src), ARRAY(T, dst), row_layout row_map,
                     column_layout column_map, plane_layout plane_map, long rows, long columns,
                     wf_divisor tiles_across, wf_divisor tiles_down)
{
    /* The tile is written along one index and read along the other. Without the pad of 1, those
     * reads would all fall in one bank. */
    SHARED S tile[TILE][TILE + 1];
    SHARED long column_in_src[TILE], row_in_dst[TILE];

    uint band = divide(GROUP, tiles_across);
    uint plane = divide(band, tiles_down);
    long first_column = (long)(GROUP - band * tiles_across.value) * TILE;
    long first_row = (long)(band - plane * tiles_down.value) * TILE;
    int height = (int)min(rows - first_row, (long)TILE);
    int width = (int)min(columns - first_column, (long)TILE);
    int fast = ITEM % TILE;
    int slow = ITEM / TILE;

    long of_plane[2], of_row[2], of_column[2];
    plane_layout_offsets(&plane_map, plane, of_plane);
    row_layout_offsets(&row_map, first_row + fast, of_row);
    column_layout_offsets(&column_map, first_column + fast, of_column);
    if (slow == 0) {
        column_in_src[fast] = of_column[0];
        row_in_dst[fast] = of_row[1];
    }
    sync_group();

    global const S *from = START(src) + of_plane[0] + of_row[0];
    S values[TILE / STEP];
    UNROLL
    for (int i = 0; i < TILE / STEP; i++)
        if (fast < height && slow + i * STEP < width)
            values[i] = from[column_in_src[slow + i * STEP]];
    UNROLL
    for (int i = 0; i < TILE / STEP; i++)
        tile[slow + i * STEP][fast] = values[i];
    sync_group();

    global T *to = START(dst) + of_plane[1] + of_column[1];
    UNROLL
    for (int i = 0; i < TILE / STEP; i++) {
        int row = slow + i * STEP;
        T value = cast(tile[fast][row]);
        if (fast < width && row < height)
            to[row_in_dst[row]] = CONJUGATES ? conjugate(value) : value;
    }
}
