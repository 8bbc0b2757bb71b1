/* Binary searches in sorted rows. A work-item has one value, and bisects its row in global memory.
 * KEY_DTYPE and VALUE_DTYPE are 0 where the two dtypes are the same. */
#include "cl/shim/index.cl"
#include "cl/sort/order.cl"

DEFINE_INDEX_MAP(layout, RANK, 3)

/* Makes a value a key, with no other key between the two. Returns the sign of value - key. */
DEVICE int round_to_key(T *bits)
{
#if KEY_DTYPE == VALUE_DTYPE
    return 0;
#elif KEY_DTYPE == F64
    typedef TYPE_OF(VALUE_DTYPE) integer;
    integer value = *bits;
    double key = value;
    *bits = as_ulong(key);
    return key == (VALUE_DTYPE == U64 ? 0x1p64 : 0x1p63)
               ? -1
               : (value > (integer)key) - (value < (integer)key);
#elif VALUE_DTYPE == F64
    typedef TYPE_OF(KEY_DTYPE) integer;
    const double lowest = KEY_DTYPE == U64 ? 0 : -0x1p63;
    double value = as_double(*bits);
    bool above = !(value < lowest + 0x1p64), below = value < lowest;
    *bits = above ? (ulong)(integer)lowest - 1 : (ulong)(integer)fmax(floor(value), lowest);
    return below ? -1 : above || value > floor(value);
#else
    if ((long)*bits >= 0)
        return 0;
    *bits = KEY_DTYPE == U64 ? 0 : ~0UL >> 1;
    return KEY_DTYPE == U64 ? -1 : 1;
#endif
}

KERNEL(ITEMS)
void search(ARRAY(const T, rows), ARRAY(const T, values), ARRAY(long, out), layout map, long size,
            long length, long stride, ordering order, int upper, int descending)
{
    long index = (long)GROUP * ITEMS + ITEM;
    if (index >= size)
        return;
    long at[3];
    layout_offsets(&map, index, at);
    T value = START(values)[at[1]];
    int side = round_to_key(&value);
    upper = side == 0 ? upper : (side > 0) != descending;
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
