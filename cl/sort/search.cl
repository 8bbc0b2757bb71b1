/* A binary search for each work-item. */
#include "cl/shim/index.cl"
#include "cl/sort/order.cl"

DEFINE_INDEX_MAP(layout, RANK, 3)

KERNEL(ITEMS)
void search(ARRAY(const T, rows), ARRAY(const T, values), ARRAY(long, out), layout map, long size,
            long length, long stride, ordering order, int upper)
{
    long index = (long)GROUP * ITEMS + ITEM;
    if (index >= size)
        return;
    long at[3];
    layout_offsets(&map, index, at);
    T value = START(values)[at[1]];
    long low = 0;
    for (long high = length; low < high;) {
        long middle = (low + high) >> 1;
        T key = START(rows)[at[0] + middle * stride];
        if (upper ? !precedes(value, key, order) : precedes(key, value, order))
            low = middle + 1;
        else
            high = middle;
    }
    START(out)[at[2]] = low;
}
