/* A user's map. A work-item loads EACH runs of WIDTH elements, ITEMS runs apart, before it computes
 * and stores any. The last group, unless it is full, goes an element at a time. */
#include "cl/map/operands.cl"

#define TILE (ITEMS * EACH * WIDTH)

DEFINE_INDEX_MAP(layout, RANK, STRIDED)

typedef struct {
    operands operands;
    layout map;
    long size;
} job;

/* Where the numbers are NARROW, the casts let the compiler drop their upper halves. */
DEVICE void find_offsets(const layout *map, long index, long *offsets)
{
    layout_offsets(map, NARROW ? index & 0x7fffffff : index, offsets);
    UNROLL
    for (int k = 0; k < STRIDED && NARROW; k++)
        offsets[k] = (int)offsets[k];
}

KERNEL(ITEMS)
void map_elements(POINTERS job p)
{
    long first = (long)GROUP * TILE;
    long offsets[EACH][STRIDED];
    wf_values values[EACH][WIDTH];
    if (first + TILE > p.size) {
        NO_UNROLL
        for (long at = first + ITEM; at < p.size; at += ITEMS) {
            find_offsets(&p.map, at, offsets[0]);
            load_run(WITH_POINTERS & p.operands, offsets[0], 1, values[0]);
            wf_map(values[0]);
            store_run(WITH_POINTERS & p.operands, offsets[0], 1, values[0]);
        }
        return;
    }
    UNROLL
    for (int i = 0; i < EACH; i++) {
        find_offsets(&p.map, first + (i * ITEMS + ITEM) * WIDTH, offsets[i]);
        load_run(WITH_POINTERS & p.operands, offsets[i], WIDTH, values[i]);
    }
    UNROLL
    for (int i = 0; i < EACH; i++) {
        UNROLL
        for (int j = 0; j < WIDTH; j++)
            wf_map(&values[i][j]);
        store_run(WITH_POINTERS & p.operands, offsets[i], WIDTH, values[i]);
    }
}
