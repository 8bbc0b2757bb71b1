/* A merge sort that knows its keys only through precedes(a, b, order). A group has a tile in local
 * memory, which holds keys and their 16-bit origins; values are fetched once, through those. A
 * work-item makes RUN consecutive elements of a merge, from where its diagonal crosses the merge
 * path (Odeh and others, 2012). RUN is odd, so that the runs start in different banks.
 *
 * Keys that are in no consistent order give a wrong result, but no access out of bounds. */

/* A file that defines these has an `ordering` and a precedes of its own. */
#ifndef ORDER_PARAMETERS
#include "cl/sort/order.cl"
#define ORDER_PARAMETERS ordering given
#define ORDER given
#endif
#include "cl/sort/values.cl"

#define TILE (ITEMS * RUN)

/* How many of the first `diagonal` elements of a merge come from `a`, which wins ties. */
#define DEFINE_CROSSING(name, space, index)                                                        \
    DEVICE index name(space const T *a, index a_count, space const T *b, index b_count,            \
                      index diagonal, ordering order)                                              \
    {                                                                                              \
        index low = max(diagonal - b_count, (index)0);                                             \
        index high = min(diagonal, a_count);                                                       \
        while (low < high) {                                                                       \
            index middle = (low + high) >> 1;                                                      \
            if (precedes(b[diagonal - 1 - middle], a[middle], order))                              \
                high = middle;                                                                     \
            else                                                                                   \
                low = middle + 1;                                                                  \
        }                                                                                          \
        return low;                                                                                \
    }
DEFINE_CROSSING(crossing_in_tile, local, int)
DEFINE_CROSSING(crossing_in_row, global, long)

typedef struct {
    T keys[RUN];
    int origins[RUN];
} run;

/* Elements [at, at + RUN) of the merge of the tile's [first, middle) and [middle, end), where
 * at < end. Those past the end are repeats. */
DEVICE void merge_run(local const T *keys, int first, int middle, int end, int at, ordering order,
                      run *r)
{
    int a = first + crossing_in_tile(keys + first, middle - first, keys + middle, end - middle,
                                     at - first, order);
    int b = middle + at - a;
    T a_key = keys[min(a, end - 1)];
    T b_key = keys[min(b, end - 1)];
    UNROLL
    for (int i = 0; i < RUN; i++) {
        bool takes_b = b < end && (a >= middle || precedes(b_key, a_key, order));
        int taken = takes_b ? b : a;
        r->keys[i] = takes_b ? b_key : a_key;
        r->origins[i] = min(taken, end - 1);
        T next = keys[min(taken + 1, end - 1)];
        a += !takes_b;
        b += takes_b;
        a_key = takes_b ? a_key : next;
        b_key = takes_b ? next : b_key;
    }
}

/* Odd-even transposition, which is stable. */
DEVICE void sort_run(local const T *keys, int at, int end, ordering order, run *r)
{
    UNROLL
    for (int i = 0; i < RUN; i++) {
        r->origins[i] = min(at + i, end - 1);
        r->keys[i] = keys[r->origins[i]];
    }
    UNROLL
    for (int round = 0; round < RUN; round++) {
        UNROLL
        for (int i = round % 2 + 1; i < RUN; i += 2) {
            bool swaps = at + i < end && precedes(r->keys[i], r->keys[i - 1], order);
            T key = r->keys[i];
            int origin = r->origins[i];
            r->keys[i] = swaps ? r->keys[i - 1] : key;
            r->origins[i] = swaps ? r->origins[i - 1] : origin;
            r->keys[i - 1] = swaps ? key : r->keys[i - 1];
            r->origins[i - 1] = swaps ? origin : r->origins[i - 1];
        }
    }
}

DEVICE void put_run(local T *keys, local ushort *origins, int at, int end, const run *r)
{
    UNROLL
    for (int i = 0; i < RUN; i++)
        if (at + i < end) {
            keys[at + i] = r->keys[i];
            if (VALUE_BYTES > 0)
                origins[at + i] = r->origins[i];
        }
}

/* Sorts a tile of a long row, or one short row in each subgroup of `subgroup` members. It may work
 * in place. */
KERNEL(ITEMS)
void sort_tiles(ARRAY(const T, keys), ARRAY(T, keys_out), ARRAY(const V, values),
                ARRAY(V, values_out), long length, long size, ORDER_PARAMETERS, int row_tiles,
                int subgroup)
{
    const ordering order = ORDER;
    SHARED T tile[TILE];
    SHARED ushort origins[VALUE_BYTES > 0 ? TILE : 1];
    long column = (long)(GROUP % row_tiles) * TILE;
    long first = (long)(GROUP / row_tiles) * (ITEMS / subgroup) * length + column;
    int each = (int)min(length - column, (long)TILE);
    int count = (int)min(size - first, (long)each * (ITEMS / subgroup));
    for (int i = ITEM; i < count; i += ITEMS)
        tile[i] = START(keys)[first + i];
    sync_group();

    int member = ITEM & (subgroup - 1);
    int start = ITEM / subgroup * each;
    int end = min(start + each, count);
    int at = start + member * RUN;
    run r;
    if (at < end)
        sort_run(tile, at, end, order, &r);
    put_run(tile, origins, at, end, &r);
    sync_group();
    for (int width = 1; width < subgroup; width *= 2) {
        int from = start + (member & -2 * width) * RUN;
        if (at < end) {
            merge_run(tile, from, min(from + width * RUN, end), min(from + 2 * width * RUN, end),
                      at, order, &r);
            UNROLL
            for (int i = 0; i < RUN * (VALUE_BYTES > 0); i++)
                r.origins[i] = origins[r.origins[i]];
        }
        sync_group(); /* the merged runs overwrite what others merge from */
        put_run(tile, origins, at, end, &r);
        sync_group();
    }

    for (int i = ITEM; i < count; i += ITEMS)
        START(keys_out)[first + i] = tile[i];
#if VALUE_BYTES > 0
    V held[RUN];
    UNROLL
    for (int i = 0; i < RUN; i++) {
        int origin = origins[min(i * ITEMS + ITEM, count - 1)];
        held[i] =
            values_buffer ? START(values)[first + origin] : column_as_value(column + origin % each);
    }
    sync_group_global(); /* in place, the stores overwrite values that others fetch */
    UNROLL
    for (int i = 0; i < RUN; i++)
        if (i * ITEMS + ITEM < count)
            START(values_out)[first + i * ITEMS + ITEM] = held[i];
#endif
}

/* Each `period` elements of an output row are a merge of `width` from `a` and the rest from `b`;
 * both move on by the period too. A group makes one tile, which lies within one merge. */
KERNEL(ITEMS)
void merge_tiles(ARRAY(const T, a), ARRAY(const T, b), ARRAY(T, keys_out), ARRAY(const V, values),
                 ARRAY(V, values_out), long a_stride, long b_stride, long length, long width,
                 long period, ORDER_PARAMETERS, int row_tiles)
{
    const ordering order = ORDER;
    SHARED T tile[TILE];
    SHARED ushort origins[VALUE_BYTES > 0 ? TILE : 1];
    SHARED long crossings[2];
    long row = GROUP / row_tiles;
    long column = (long)(GROUP % row_tiles) * TILE;
    long start = column / period * period;
    long a_length = min(width, length - start);
    long b_length = min(period, length - start) - a_length;
    global const T *a = START(a) + row * a_stride + start;
    global const T *b = START(b) + row * b_stride + start;
    int count = (int)min(length - column, (long)TILE);
    if (ITEM < 2)
        crossings[ITEM] =
            crossing_in_row(a, a_length, b, b_length, column - start + ITEM * count, order);
    sync_group();

    long a_first = crossings[0];
    long b_first = column - start - a_first;
    int middle = (int)clamp(crossings[1] - a_first, 0L, (long)count);
    for (int i = ITEM; i < count; i += ITEMS)
        tile[i] = i < middle ? a[a_first + i] : b[b_first + i - middle];
    sync_group();
    run r;
    if (ITEM * RUN < count)
        merge_run(tile, 0, middle, count, ITEM * RUN, order, &r);
    sync_group(); /* as in sort_tiles */
    put_run(tile, origins, ITEM * RUN, count, &r);
    sync_group();

    for (int i = ITEM; i < count; i += ITEMS) {
        START(keys_out)[row * length + column + i] = tile[i];
#if VALUE_BYTES > 0
        int origin = origins[i];
        long from = start + origin + (origin < middle ? a_first : a_length + b_first - middle);
        START(values_out)
        [row * length + column + i] =
            values_buffer ? START(values)[row * length + from] : column_as_value(from);
#endif
    }
}
