/* Binary searches in sorted rows. A work-item has SEARCHES values, and bisects their rows in global
 * memory side by side, so that their loads overlap.
 * KEY_DTYPE and VALUE_DTYPE are 0 where the two dtypes are the same. */
#include "cl/shim/index.cl"
#include "cl/sort/order.cl"

DEFINE_INDEX_MAP(layout, RANK, 3)

#if LONG_ROWS
typedef long place;
#else
typedef uint place;
#endif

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
    long first = (long)GROUP * (ITEMS * SEARCHES) + ITEM, row[SEARCHES], target[SEARCHES];
    place low[SEARCHES];
    word value[SEARCHES];
    bool passes_equals[SEARCHES];
    UNROLL
    for (int s = 0; s < SEARCHES; s++) {
        long at[3];
        layout_offsets(&map, min(first + s * ITEMS, size - 1), at);
        T bits = START(values)[at[1]];
        int side = round_to_key(&bits);
        passes_equals[s] = side == 0 ? upper : (side > 0) != descending;
        value[s] = place_of(bits, order);
        row[s] = at[0];
        target[s] = at[2];
        low[s] = 0;
    }
    /* The answer is one of `choices` places from `low` on. All searches take the same steps. */
    for (place choices = length + 1; choices > 1;) {
        place step = choices >> 1;
        choices -= step;
        UNROLL
        for (int s = 0; s < SEARCHES; s++) {
            word key = place_of(START(rows)[row[s] + (low[s] + step - 1) * stride], order);
            low[s] += key < value[s] || (passes_equals[s] && key == value[s]) ? step : 0;
        }
    }
    UNROLL
    for (int s = 0; s < SEARCHES; s++)
        if (first + s * ITEMS < size)
            START(out)[target[s]] = low[s];
}
