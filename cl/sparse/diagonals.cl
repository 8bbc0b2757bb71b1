/* The product with a matrix stored by diagonals, in slices of SLICE rows. A work-item has one row,
 * and walks its slice's diagonals DEPTH at a time. Neighbours read neighbouring values and
 * neighbouring elements of x. */
#include "cl/sparse/product.cl"

KERNEL(ITEMS)
void multiply_diagonals(OPERANDS, global const long *starts, global const uint2 *diagonals,
                        global const T *values)
{
    panel p = THIS_PANEL;
    long row = (long)p.group * ITEMS + ITEM;
    if (row >= n.rows)
        return;
    int lane = ITEM % WF_SLICE;
    long first = starts[row / WF_SLICE];
    int count = (int)(starts[row / WF_SLICE + 1] - first);
    diagonals += first;
    values += first * WF_SLICE + lane;

    T sums[WIDTH];
    clear(sums);
    NO_UNROLL
    for (; count > 0; count -= DEPTH, diagonals += DEPTH, values += DEPTH * WF_SLICE) {
        T entries[DEPTH], factors[DEPTH][WIDTH];
        uint2 places[DEPTH];
        UNROLL
        for (int i = 0; i < DEPTH; i++) {
            places[i] = i < count ? diagonals[i] : make_uint2(0, 0);
            entries[i] = i < count ? load_element_once(values + i * WF_SLICE) : ZERO;
        }
        UNROLL
        for (int i = 0; i < DEPTH; i++)
            load_row(&p, (uint)row + places[i].x, places[i].y >> lane & 1, factors[i]);
        UNROLL
        for (int i = 0; i < DEPTH; i++)
            accumulate(&p, entries[i], factors[i], sums);
    }
    store_row(&p, row, sums);
}
