/* relax_problem of lib/sparse/problem.h: a product with the update of a smoother behind it, so that
 * the product never goes to memory. */
#include "cl/shim/lanes.cl"
#include "cl/shim/stream.cl"
#include "cl/sparse/shared.h"

#define OPERANDS                                                                                   \
    ARRAY(const T, x), ARRAY(const T, b), ARRAY(const T, weights), ARRAY(T, y), real keep,         \
        real carry, real stride, long rows

DEVICE void update(long row, T product, OPERANDS)
{
    T change = b_buffer ? START(b)[row] - product : -product;
    if (weights_buffer)
        change = multiply(START(weights)[row], change);
    change = change * stride;
    if (carry != 0)
        change += START(x)[row] * carry;
    START(y)[row] = keep != 0 ? START(y)[row] * keep + change : change;
}
#define UPDATE(row, product)                                                                       \
    update(row, product, x_buffer, x_offset, b_buffer, b_offset, weights_buffer, weights_offset,   \
           y_buffer, y_offset, keep, carry, stride, rows)

/* A work-item has one row, and walks its slice's diagonals DEPTH at a time. */
KERNEL(ITEMS)
void relax_diagonals(OPERANDS, global const long *starts, global const uint2 *diagonals,
                     global const T *values)
{
    long row = (long)GROUP * ITEMS + ITEM;
    if (row >= rows)
        return;
    int lane = ITEM % WF_SLICE;
    long first = starts[row / WF_SLICE];
    int count = x_buffer ? (int)(starts[row / WF_SLICE + 1] - first) : 0;
    diagonals += first;
    values += first * WF_SLICE + lane;
    T sum = ZERO;
    NO_UNROLL
    for (; count > 0; count -= DEPTH, diagonals += DEPTH, values += DEPTH * WF_SLICE) {
        T entries[DEPTH], factors[DEPTH];
        uint2 places[DEPTH];
        UNROLL
        for (int i = 0; i < DEPTH; i++) {
            places[i] = i < count ? diagonals[i] : make_uint2(0, 0);
            entries[i] = i < count ? load_element_once(values + i * WF_SLICE) : ZERO;
        }
        UNROLL
        for (int i = 0; i < DEPTH; i++)
            factors[i] = places[i].y >> lane & 1 ? START(x)[(uint)row + places[i].x] : ZERO;
        UNROLL
        for (int i = 0; i < DEPTH; i++)
            sum = multiply_add(entries[i], factors[i], sum);
    }
    UPDATE(row, sum);
}

/* A subgroup of 2^width_bits lanes has one compressed row, and each member takes ROW_DEPTH entries
 * at a time. */
KERNEL(ITEMS)
void relax_rows(OPERANDS, global const long *starts, global const int *indices,
                global const T *values, int width_bits)
{
    LANE_SCRATCH(ITEMS);
    int width = 1 << width_bits, member = ITEM & (width - 1);
    long row = ((long)GROUP * ITEMS + ITEM) >> width_bits;
    bool multiplies = x_buffer && row < rows;
    long end = multiplies ? starts[row + 1] : 0;
    T sum = ZERO;
    NO_UNROLL
    for (long at = multiplies ? starts[row] + member : 0; at < end; at += ROW_DEPTH * width) {
        T entries[ROW_DEPTH], factors[ROW_DEPTH];
        int columns[ROW_DEPTH];
        UNROLL
        for (int i = 0; i < ROW_DEPTH; i++) {
            columns[i] = at + i * width < end ? indices[at + i * width] : -1;
            entries[i] = at + i * width < end ? values[at + i * width] : ZERO;
        }
        UNROLL
        for (int i = 0; i < ROW_DEPTH; i++)
            factors[i] = columns[i] >= 0 ? START(x)[columns[i]] : ZERO;
        UNROLL
        for (int i = 0; i < ROW_DEPTH; i++)
            sum = multiply_add(entries[i], factors[i], sum);
    }
    for (int distance = width / 2; distance > 0; distance /= 2)
        sum += shuffle_T(lanes, sum, LANE ^ distance);
    if (member == 0 && row < rows)
        UPDATE(row, sum);
}
