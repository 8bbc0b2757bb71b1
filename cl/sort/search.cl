/* Binary searches in sorted rows. A work-item has SEARCHES values, and bisects their rows in global
 * memory side by side, so that their loads overlap. Where all values have one row, they first
 * bisect samples of it in local memory: the last key of each run of `spacing`. A group takes
 * several turns with the samples that it has gathered. KEY_DTYPE and VALUE_DTYPE are 0 where the
 * two dtypes are the same. */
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
            long length, long stride, long spacing, ordering order, int upper, int descending,
            int turns)
{
    SHARED word samples[SAMPLES];
    /* Without samples, the spacing is over the length. */
    int sampled = spacing == 1       ? (int)length
                  : spacing > length ? 0
                                     : (int)((place)length / (place)spacing);
    for (int i = ITEM; i < sampled; i += ITEMS)
        samples[i] = place_of(START(rows)[((i + 1) * spacing - 1) * stride], order);
    sync_group();

    long first = (long)GROUP * turns * (ITEMS * SEARCHES) + ITEM;
    for (int turn = 0; turn < turns && first < size; turn++, first += ITEMS * SEARCHES) {
        /* A search passes the keys up to its bound; but none, where that would be under zero. */
        long row[SEARCHES], target[SEARCHES];
        word bound[SEARCHES];
        bool passes_none[SEARCHES];
        UNROLL
        for (int s = 0; s < SEARCHES; s++) {
            long at[3];
            layout_offsets(&map, min(first + s * ITEMS, size - 1), at);
            T bits = START(values)[at[1]];
            int side = round_to_key(&bits);
            bool passes_equals = side == 0 ? upper : (side > 0) != descending;
            passes_none[s] = !passes_equals && place_of(bits, order) == 0;
            bound[s] = place_of(bits, order) - !passes_equals;
            row[s] = at[0];
            target[s] = at[2];
        }

        /* The answer is one of `choices` places from `low` on. All searches take the same steps. */
        int passed[SEARCHES] = {0};
        for (int choices = sampled + 1; choices > 1; choices -= choices >> 1) {
            UNROLL
            for (int s = 0; s < SEARCHES; s++)
                passed[s] += samples[passed[s] + (choices >> 1) - 1] <= bound[s] ? choices >> 1 : 0;
        }
        place low[SEARCHES];
        UNROLL
        for (int s = 0; s < SEARCHES; s++)
            low[s] = passed[s] * (place)spacing;
        for (place choices = spacing; choices > 1; choices -= choices >> 1) {
            UNROLL
            for (int s = 0; s < SEARCHES; s++) {
                place next = min(low[s] + (choices >> 1), (place)length);
                low[s] = place_of(START(rows)[row[s] + (next - 1) * stride], order) <= bound[s]
                             ? next
                             : low[s];
            }
        }
        UNROLL
        for (int s = 0; s < SEARCHES; s++)
            if (first + s * ITEMS < size)
                START(out)[target[s]] = passes_none[s] ? 0 : low[s];
    }
}
