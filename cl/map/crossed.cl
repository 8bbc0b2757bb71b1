/* A user's map, some of whose inputs are fastest along the last axis but one. Those have their bit
 * set in CROSSED. A group has a tile of HIGH by WIDE elements of the last two axes, and turns each
 * such input in local memory. */
#include "cl/map/operands.cl"

#define EACH (HIGH * WIDE / ITEMS)
#define PITCH (HIGH + (WIDE < 32 ? 32 / WIDE : 1))

DEFINE_INDEX_MAP(layout, RANK, STRIDED)

typedef struct {
    operands operands;
    layout map;
    wf_divisor across, down; /* tiles */
} job;

/* Places past the tile's edge stand for those on it. */
#define OFFSET_AT(k, row, column)                                                                  \
    (corner[k] + min(row, height - 1) * p.map.axes[RANK - 2].strides[k] +                          \
     min(column, width - 1) * p.map.axes[RANK - 1].strides[k])
#define ROW_OF(i) (ITEM / WIDE + (i) * (ITEMS / WIDE))

#define TURN(k, type)                                                                              \
    if (CROSSED >> k & 1) {                                                                        \
        local type *tile = (local type *)room;                                                     \
        UNROLL                                                                                     \
        for (int i = 0; i < EACH; i++) {                                                           \
            int column = ITEM / HIGH + i * (ITEMS / HIGH);                                         \
            tile[column * PITCH + ITEM % HIGH] =                                                   \
                array##k[p.operands.of[k].origin + OFFSET_AT(k, ITEM % HIGH, column)];             \
        }                                                                                          \
        sync_group();                                                                              \
        UNROLL                                                                                     \
        for (int i = 0; i < EACH; i++)                                                             \
            values[i].v##k = tile[ITEM % WIDE * PITCH + ROW_OF(i)];                                \
        sync_group();                                                                              \
    }

KERNEL(ITEMS)
void map_crossed(POINTERS job p)
{
    SHARED uint4 room[(WIDE * PITCH * CROSSED_BYTES + 15) / 16];
    uint band = divide(GROUP, p.across), plane = divide(band, p.down);
    long rows = p.map.axes[RANK - 2].size, columns = p.map.axes[RANK - 1].size;
    long top = (long)(band - plane * p.down.value) * HIGH;
    long left = (long)(GROUP - band * p.across.value) * WIDE;
    int height = (int)min(rows - top, (long)HIGH), width = (int)min(columns - left, (long)WIDE);
    long corner[STRIDED], offsets[EACH][STRIDED];
    layout_offsets(&p.map, (plane * rows + top) * columns + left, corner);
    wf_values values[EACH];
    UNROLL
    for (int i = 0; i < EACH; i++) {
        UNROLL
        for (int k = 0; k < STRIDED; k++)
            offsets[i][k] = OFFSET_AT(k, ROW_OF(i), ITEM % WIDE);
        load_run(WITH_POINTERS & p.operands, offsets[i], 1, &values[i]);
    }
    WF_LOADED(TURN)
    UNROLL
    for (int i = 0; i < EACH; i++)
        if (ROW_OF(i) < height && ITEM % WIDE < width) {
            wf_map(&values[i]);
            store_run(WITH_POINTERS & p.operands, offsets[i], 1, &values[i]);
        }
}
