/* Any stencil, from a list of its taps. A work-item owns one point and reads through the cache. */
#include "cl/stencil/grid.cl"
#include "lib/stencil/shared.h"

KERNEL(ITEMS)
void stencil_direct(GRID_PARAMETERS, ARRAY(const T, weights), ARRAY(const int, taps), int tap_count,
                    long per_point_stride)
{
    operands all;
    READ_OPERANDS(all);
    coordinate point[3], batch = (coordinate)GROUP * ITEMS + ITEM;
    bool interior = true;
    UNROLL
    for (int axis = X; axis >= Z; axis--) {
        point[axis] = batch % (coordinate)grid.layout.size[axis];
        batch /= (coordinate)grid.layout.size[axis];
        coordinate first = point[axis] - grid.layout.centre[axis];
        interior =
            interior && first >= 0 && first + grid.layout.span[axis] <= grid.layout.size[axis];
    }
    if (batch >= grid.layout.size[BATCH])
        return;

#define HERE(operand)                                                                              \
    (all.start[operand] + OFFSET(grid, operand, batch, point[Z], point[Y], point[X]))
    T outside = KIND(OUTSIDE) == FIELD ? *HERE(OUTSIDE) : all.value[OUTSIDE];
    T sum = ZERO;
    for (int k = 0; k < tap_count; k++) {
        stencil_tap next = ((global const stencil_tap *)START(taps))[k];
        coordinate at[3];
        bool inside = true;
        UNROLL
        for (int axis = Z; axis <= X; axis++)
            at[axis] = point[axis] - grid.layout.centre[axis] + next.at[axis];
        if (!interior) {
            UNROLL
            for (int axis = Z; axis <= X; axis++) {
                at[axis] = locate(at[axis], (coordinate)grid.layout.size[axis],
                                  grid.layout.boundary[axis]);
                inside = inside && at[axis] != NOWHERE;
            }
        }
        T value = inside ? all.start[IN][OFFSET(grid, IN, batch, at[Z], at[Y], at[X])] : outside;
        T weight = START(weights)[next.weight];
        if (KIND(PER_POINT))
            weight = multiply(weight, HERE(PER_POINT)[k * per_point_stride]);
        sum = add_term(weight, value, sum);
    }
    update_point(&grid, &all, batch, point[Z], point[Y], point[X], sum);
}
