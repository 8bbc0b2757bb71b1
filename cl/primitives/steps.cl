/* The elementwise steps between scans. A work-item has ROUNDS elements, ITEMS apart. */
#include "cl/shim/index.cl"
#include "cl/shim/types.cl"

#define ELEMENT(round) (((long)GROUP * ROUNDS + (round)) * ITEMS + ITEM)

DEFINE_INDEX_MAP(layout, RANK, 3)

DEVICE bool parts_differ(real a, real b)
{
#if IS_INTEGER
    return a != b;
#else
    return a != b && !(isnan(a) && isnan(b));
#endif
}

KERNEL(ITEMS)
void differ(ARRAY(const T, a), ARRAY(const T, b), ARRAY(uchar, out), layout map, long size,
            int negates)
{
    long at[ROUNDS][3];
    T a[ROUNDS], b[ROUNDS];
    UNROLL
    for (int i = 0; i < ROUNDS; i++) {
        layout_offsets(&map, min(ELEMENT(i), size - 1), at[i]);
        a[i] = START(a)[at[i][0]];
        b[i] = START(b)[at[i][1]];
    }
    UNROLL
    for (int i = 0; i < ROUNDS; i++) {
        bool differs = parts_differ(real_part(a[i]), real_part(b[i])) ||
                       parts_differ(imag_part(a[i]), imag_part(b[i]));
        if (ELEMENT(i) < size)
            START(out)[at[i][2]] = differs != negates;
    }
}

#if IS_INTEGER
KERNEL(ITEMS)
void displace(ARRAY(const uchar, flags), ARRAY(const T, ahead), ARRAY(const T, back), ARRAY(T, out),
              long size, long length, long stride)
{
    for (int round = 0; round < ROUNDS && ELEMENT(round) < size; round++) {
        long at = ELEMENT(round);
        T index = (T)(length == size ? at : at / stride % length);
        bool advances = flags_buffer ? START(flags)[at] != 0 : !back_buffer;
        START(out)[at] = advances ? index + START(ahead)[at] : index - START(back)[at];
    }
}
#endif
