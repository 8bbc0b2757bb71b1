/* A work-item has one point. It finds the taps along each of the grid's RANK axes, and sums their
 * tensor product. lib/interpolate/problem.h describes the problem. */
#include "cl/shim/types.cl"

#define BOUNDARY_CONSTANT 0
#define BOUNDARY_REFLECT 3
#define TAPS_ALONG(axis) ((axis) < RANK ? TAPS : 1)

typedef struct {
    long size, stride, period, margin, boundary, point_stride;
} grid_axis;

typedef struct {
    grid_axis of[3];
} grid_axes;

typedef struct {
    real origin[3], spacing[3], polynomials[4][4];
} grid_numbers;

/* An index on the grid, or -1 for the constant outside. */
DEVICE long fold(long index, grid_axis axis)
{
    if (index >= 0 && index < axis.size)
        return index;
    if (axis.period == 0)
        return axis.boundary == BOUNDARY_CONSTANT ? -1 : index < 0 ? 0 : axis.size - 1;
    long phase = (index % axis.period + axis.period) % axis.period;
    return phase < axis.size ? phase : axis.period - phase - (axis.boundary == BOUNDARY_REFLECT);
}

KERNEL(ITEMS)
void interpolate(ARRAY(const T, grid), ARRAY(const real, points), SCALAR(T, outside), ARRAY(T, out),
                 long count, long out_stride, long point_stride, grid_axes axes, grid_numbers n)
{
    long point = (long)GROUP * ITEMS + ITEM;
    if (point >= count)
        return;
    long places[3][TAPS] = {{0}};
    real weights[3][TAPS] = {{1}, {1}, {1}};
    bool finite = true;
    UNROLL
    for (int a = 0; a < RANK; a++) {
        grid_axis axis = axes.of[a];
        real at =
            (START(points)[point * point_stride + axis.point_stride] - n.origin[a]) / n.spacing[a];
        finite = finite && isfinite(at);
        real reach = (real)(axis.size + TAPS);
        at = !finite            ? 0
             : fabs(at) < reach ? at
             : axis.period      ? fmod(at, (real)axis.period)
                                : copysign(reach, at);
        real t = at - floor(at);
        UNROLL
        for (int tap = 0; tap < TAPS; tap++) {
            places[a][tap] = fold((long)floor(at) + axis.margin + 1 - TAPS / 2 + tap, axis);
            weights[a][tap] = 0;
            UNROLL
            for (int k = TAPS - 1; k >= 0; k--)
                weights[a][tap] = fma(weights[a][tap], t, n.polynomials[tap][k]);
        }
    }

    T sum = ZERO, constant_value = VALUE(outside);
    UNROLL
    for (int i = 0; i < TAPS_ALONG(0); i++) {
        UNROLL
        for (int j = 0; j < TAPS_ALONG(1); j++) {
            UNROLL
            for (int k = 0; k < TAPS_ALONG(2); k++) {
                real weight = weights[0][i] * weights[1][j] * weights[2][k];
                long offset = places[0][i] * axes.of[0].stride + places[1][j] * axes.of[1].stride +
                              places[2][k] * axes.of[2].stride;
                bool inside = (places[0][i] | places[1][j] | places[2][k]) >= 0;
                T value = inside ? START(grid)[offset] : constant_value;
                sum += weight == 0 ? ZERO : weight * value;
            }
        }
    }
    START(out)[point * out_stride] = finite ? sum : make_T(NAN, NAN);
}
