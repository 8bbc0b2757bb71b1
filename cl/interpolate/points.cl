/* A work-item has one point. It finds the taps along each of the grid's RANK axes, and sums their
 * tensor product. lib/interpolate/problem.h describes the problem. */
#include "cl/interpolate/shared.h"
#include "cl/shim/types.cl"

#define BOUNDARY_CONSTANT 0
#define BOUNDARY_REFLECT 3
#define TAPS_ALONG(axis) ((axis) < RANK ? TAPS : 1)

typedef struct {
    grid_axis of[3];
} grid_axes;

/* An axis's origin and spacing, times `scale`, with what rounding took from each. */
typedef struct {
    real scale, origin, origin_rest, spacing, spacing_rest, inverse;
} ruler;

typedef struct {
    ruler rulers[3];
    real polynomials[4][4], rounding, node_reach, gain, loss;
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

/* Gives the index of the node at or before a finite coordinate, and returns the fraction past it.
 */
DEVICE real locate(real coordinate, ruler r, long period, real rounding, real node_reach,
                   long *index)
{
    const real far = 0x1p61f;
    real c = coordinate * r.scale, distance = c - r.origin;
    real node = rint(distance * r.inverse);
    /* What the subtraction rounded away (Knuth's two-sum) still counts within a cell. */
    real taken = distance - c, lost = (c - (distance - taken)) - (r.origin + taken);
    real rest = fma(-node, r.spacing_rest, lost - r.origin_rest);
    real t = (fma(-node, r.spacing, distance) + rest) * r.inverse;
    if (!(fabs(node) + fabs(t) < far)) {
        *index = (long)(period == 0      ? copysign(far, node)
                        : isfinite(node) ? fmod(node, (real)period)
                                         : 0);
        return 0;
    }
    real more = rint(t);
    rounding *= (fabs(r.origin) + fabs(distance)) * fabs(r.inverse);
    t = fabs(t - more) <= fmin(rounding, node_reach) ? more : t;
    *index = (long)node + (long)floor(t);
    return t - floor(t);
}

KERNEL(ITEMS)
void interpolate(ARRAY(const T, grid), ARRAY(const T, nodes), ARRAY(const real, points),
                 SCALAR(T, outside), ARRAY(T, out), long count, long out_stride, long point_stride,
                 grid_axes axes, grid_numbers n)
{
    long point = (long)GROUP * ITEMS + ITEM;
    if (point >= count)
        return;
    long places[3][TAPS] = {{0}};
    real weights[3][TAPS] = {{1}, {1}, {1}};
    bool finite = true, on_node = HAS_NODES, node_inside = true;
    long node_offset = 0;
    UNROLL
    for (int a = 0; a < RANK; a++) {
        grid_axis axis = axes.of[a];
        real at = START(points)[point * point_stride + axis.point_stride];
        finite = finite && isfinite(at);
        long index;
        real t =
            locate(finite ? at : 0, n.rulers[a], axis.period, n.rounding, n.node_reach, &index);
        on_node = on_node && t == 0;
        if (on_node) {
            grid_axis bare = axis;
            bare.size -= 2 * axis.margin;
            long place = fold(index, bare);
            node_inside = node_inside && place >= 0;
            node_offset += place * axis.node_stride;
        }
        UNROLL
        for (int tap = 0; tap < TAPS; tap++) {
            places[a][tap] = fold(index + axis.margin + 1 - TAPS / 2 + tap, axis);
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
                T value = inside ? START(grid)[offset] : constant_value * n.loss;
                sum += weight == 0 ? ZERO : weight * value;
            }
        }
    }
    sum *= n.gain;
    if (on_node)
        sum = node_inside ? START(nodes)[node_offset] : constant_value;
    START(out)[point * out_stride] = finite ? sum : make_T(NAN, NAN);
}
