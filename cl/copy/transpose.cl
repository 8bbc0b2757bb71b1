/* Copies between views whose fastest axes differ. The axes are flattened into three indices: rows,
 * along which the source is fastest; columns, along which the destination is; and planes. A group
 * reads a tile of HIGH rows and WIDE columns into local memory along the rows, and writes it along
 * the columns. It works out the offsets of each row and column once. */
#include "cl/shim/cast.cl"
#include "cl/shim/index.cl"

DEFINE_INDEX_MAP(row_layout, ROW_RANK, 2)
DEFINE_INDEX_MAP(column_layout, COLUMN_RANK, 2)
DEFINE_INDEX_MAP(plane_layout, PLANE_RANK, 2)

#define EACH (HIGH * WIDE / ITEMS)

KERNEL(ITEMS)
void copy_transposed(ARRAY(const S, src), ARRAY(T, dst), row_layout row_map,
                     column_layout column_map, plane_layout plane_map, long rows, long columns,
                     wf_divisor tiles_across, wf_divisor tiles_down)
{
    /* The tile is written along one index and read along the other. Without the pad, those
     * reads would all fall in one bank. */
    SHARED S tile[WIDE][HIGH + (WIDE < 32 ? 32 / WIDE : 1)];
    SHARED long column_in_src[WIDE], row_in_dst[HIGH];

    uint band = divide(GROUP, tiles_across);
    uint plane = divide(band, tiles_down);
    long first_column = (long)(GROUP - band * tiles_across.value) * WIDE;
    long first_row = (long)(band - plane * tiles_down.value) * HIGH;
    int height = (int)min(rows - first_row, (long)HIGH);
    int width = (int)min(columns - first_column, (long)WIDE);
    int row_read = ITEM % HIGH, column_written = ITEM % WIDE;

    long of_plane[2], of_row[2], of_column[2];
    plane_layout_offsets(&plane_map, plane, of_plane);
    row_layout_offsets(&row_map, first_row + row_read, of_row);
    column_layout_offsets(&column_map, first_column + column_written, of_column);
    if (ITEM < WIDE)
        column_in_src[ITEM] = of_column[0];
    if (ITEM < HIGH)
        row_in_dst[ITEM] = of_row[1];
    sync_group();

    global const S *from = START(src) + of_plane[0] + of_row[0];
    S values[EACH];
    UNROLL
    for (int i = 0, column = ITEM / HIGH; i < EACH; i++, column += ITEMS / HIGH)
        if (row_read < height && column < width)
            values[i] = from[column_in_src[column]];
    UNROLL
    for (int i = 0, column = ITEM / HIGH; i < EACH; i++, column += ITEMS / HIGH)
        tile[column][row_read] = values[i];
    sync_group();

    global T *to = START(dst) + of_plane[1] + of_column[1];
    UNROLL
    for (int i = 0, row = ITEM / WIDE; i < EACH; i++, row += ITEMS / WIDE) {
        T value = cast(tile[column_written][row]);
        if (column_written < width && row < height)
            to[row_in_dst[row]] = CONJUGATES ? conjugate(value) : value;
    }
}
