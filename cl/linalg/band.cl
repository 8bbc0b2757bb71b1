/* Matrices that are read through a band: made whole, and multiplied. A work-item has one element of
 * the result, and its neighbours the next ones along the result's faster axis. */
#include "cl/linalg/stack.cl"

/* An element inside the band. */
DEVICE T element_of(global const T *matrix, stack_strides strides, band_shape b, long i, long j)
{
    if (b.unit && i == j)
        return ONE;
    bool mirrored = b.mirror != WF_NO_MIRROR && j > i;
    T value = matrix[(mirrored ? j : i) * strides.row + (mirrored ? i : j) * strides.column];
    if (b.mirror == WF_CONJUGATE_MIRROR && i == j)
        return make_T(real_part(value), 0);
    return (mirrored && b.mirror == WF_CONJUGATE_MIRROR) != b.conjugated ? conjugate(value) : value;
}

typedef struct {
    long matrix, row, column;
} place;

DEVICE place place_of(long rows, long columns, bool rows_are_faster)
{
    long index = (long)GROUP * ITEMS + ITEM;
    long fast = rows_are_faster ? rows : columns;
    long slow = rows_are_faster ? columns : rows;
    long line = index >> 32 || fast >> 32 ? index / fast : (uint)index / (uint)fast;
    long matrix = line < slow ? 0 : line / slow;
    index -= line * fast;
    line -= matrix * slow;
    place p = {matrix, rows_are_faster ? index : line, rows_are_faster ? line : index};
    return p;
}

KERNEL(ITEMS)
void expand(long batch, long rows, long columns, int rows_are_faster, band_shape shape,
            STACK(const T, src), STACK(T, dst))
{
    place p = place_of(rows, columns, rows_are_faster);
    if (p.matrix >= batch)
        return;
    bool inside = p.row - p.column <= shape.below && p.column - p.row <= shape.above;
    AT(dst, p.matrix, p.row, p.column) =
        inside ? element_of(&AT(src, p.matrix, 0, 0), src_strides, shape, p.row, p.column) : ZERO;
}

KERNEL(ITEMS)
void banded(long batch, long rows, long columns, int rows_are_faster, band_shape shape,
            STACK(const T, a), STACK(T, c), STACK(const T, b), SCALAR(T, alpha), SCALAR(T, beta),
            long depth, int block)
{
    place p = place_of(rows, columns, rows_are_faster);
    if (p.matrix >= batch)
        return;
    long first = max(p.row - shape.below, block ? p.row - p.row % block : 0);
    long end =
        min(min(p.row + shape.above + 1, depth), block ? p.row - p.row % block + block : depth);
    T alpha = VALUE(alpha), beta = VALUE(beta);
    real power = power_of_factor(alpha);
    T sum = ZERO;
    for (long k = first; k < end && !is_zero(alpha); k++)
        sum = add_scaled_term(power, element_of(&AT(a, p.matrix, 0, 0), a_strides, shape, p.row, k),
                              AT(b, p.matrix, k, p.column), sum);
    global T *c = &AT(c, p.matrix, p.row, p.column);
    *c = scale(alpha / power, sum) + (is_zero(beta) ? ZERO : scale(beta, *c));
}
