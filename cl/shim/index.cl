/* From a flat index to offsets in strided arrays, without a hardware division. */
#include "cl/core/shared.h"

/* n / by.value, for n under 2^31 (Granlund and Montgomery, 1994). */
DEVICE uint divide(uint n, wf_divisor by)
{
    return (mul_hi(n, by.multiplier) + n) >> by.shift;
}

/* Defines the struct `name` that wf_pass_index_map fills for `rank` axes (0 is allowed) of `count`
 * arrays, and name_offsets(&map, index, offsets), which gives each array's offset of the element
 * with that C-order number. */
#define DEFINE_INDEX_MAP(name, rank, count)                                                        \
    typedef struct {                                                                               \
        long size, strides[count];                                                                 \
        wf_divisor by;                                                                             \
        uint unused;                                                                               \
    } name##_axis;                                                                                 \
    typedef struct {                                                                               \
        name##_axis axes[(rank) > 0 ? (rank) : 1];                                                 \
    } name;                                                                                        \
    DEVICE void name##_offsets(const name *map, long index, long *offsets)                         \
    {                                                                                              \
        UNROLL                                                                                     \
        for (int i = 0; i < (count); i++)                                                          \
            offsets[i] = 0;                                                                        \
        UNROLL                                                                                     \
        for (int axis = (rank)-1; axis >= 0; axis--) {                                             \
            long above = axis == 0     ? 0                                                         \
                         : index >> 31 ? index / map->axes[axis].size                              \
                                       : (long)divide((uint)index, map->axes[axis].by);            \
            long at = index - above * map->axes[axis].size;                                        \
            UNROLL                                                                                 \
            for (int i = 0; i < (count); i++)                                                      \
                offsets[i] += at * map->axes[axis].strides[i];                                     \
            index = above;                                                                         \
        }                                                                                          \
    }
