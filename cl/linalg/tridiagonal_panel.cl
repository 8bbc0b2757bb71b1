/* A panel of Householder's tridiagonalisation, as LAPACK's latrd, for a matrix that the cache
 * cannot hold. Its changes V W' + W V' stay pending, so a step only reads the upper triangle, once.
 *
 * A step is two launches. `find_column` works out column k, x. `multiply_tail` multiplies the
 * matrix, V' and W' by t, the tail of x. The reflector v is t scaled, with a 1 in front, so the
 * next `find_column` can make v and w of those products. No group waits for another.
 *
 * The rows of `work` hold x by turns; |t|^2 and then each v't and w't; the parts of the matrix's
 * product, `tiles` + 1 for each element; and, running on over several rows, each tile's part of
 * t' A t. */
#include "cl/linalg/stack.cl"

#define SIDE 16 /* of the square that a group's work-items make */
#define EACH (TILE / SIDE)
#define ITEMS (SIDE * SIDE)
#define SLICES (ITEMS / LINES)

#define WORK(row) (&AT(work, matrix, row, 0))
#define DOTS WORK(2)
#define PARTIAL(number) WORK(3 + (number))
#define FORMS PARTIAL(tiles + 1)
#define V(pair) (&AT(pairs, matrix, pair, 0))
#define W(pair) V(width + (pair))

DEVICE T sum_of_some(local const T *values, int count, int stride)
{
    T sum = ZERO;
    UNROLL
    for (int i = 0; i < count; i++)
        sum += values[i * stride];
    return sum;
}

/* A group has LINES rows, of which the first is row k in every group, as all need its results. The
 * work-items of a row share its sums, and then the first of them goes on alone. */
KERNEL(ITEMS)
void find_column(STACK(const T, a), STACK(T, pairs), STACK(T, work), int n, int width, int tiles,
                 int k, int parts, STACK(T, reflectors), STACK(T, tau), STACK(real, diagonal),
                 STACK(real, off), real negligible)
{
    SHARED T products[ITEMS], columns[ITEMS], forms[ITEMS];
    long matrix = GROUP / parts;
    int part = GROUP % parts, line = ITEM % LINES, slice = ITEM / LINES;
    int own = line == 0 ? k : k + part * (LINES - 1) + line, i = min(own, n - 1);

    T product = ZERO, column = slice == 0 ? conjugate(AT(a, matrix, k, i)) : ZERO, form = ZERO;
    T head = ZERO, tail = ZERO;
    real squares = 0;
    if (k > 0) {
        head = WORK(1 - k % 2)[k];
        tail = WORK(1 - k % 2)[i];
        squares = real_part(DOTS[0]);
        UNROLL_BY_4
        for (int number = slice; number <= tiles; number += SLICES)
            product += PARTIAL(number)[i];
        UNROLL_BY_4
        for (int tile = ITEM; tile < tiles * (tiles + 1) / 2; tile += ITEMS)
            form += FORMS[tile];
    }
    UNROLL_BY_4
    for (int pair = slice; pair < k - 1; pair += SLICES) {
        T v = V(pair)[i], w = W(pair)[i], v_t = DOTS[1 + 2 * pair], w_t = DOTS[2 + 2 * pair];
        product = multiply_add(-v, w_t, multiply_add(-w, v_t, product));
        column = multiply_add(-v, conjugate(W(pair)[k]),
                              multiply_add(-w, conjugate(V(pair)[k]), column));
        form -= line == 0 ? multiply(conjugate(v_t), w_t) * (real)2 : ZERO;
    }
    products[ITEM] = product, columns[ITEM] = column, forms[ITEM] = form;
    sync_group();
    if (slice == 0) {
        products[ITEM] = sum_of_some(products + ITEM, SLICES, LINES);
        columns[ITEM] = sum_of_some(columns + ITEM, SLICES, LINES);
        forms[ITEM] = sum_of_some(forms + ITEM, SLICES, LINES);
    }
    sync_group();
    if (slice != 0 || own >= n || (line == 0 && part != 0))
        return;

    column = columns[line];
    if (k > 0) {
        /* A negligible head may be subnormal, with too few digits for a unitary tau. */
        if (IS_COMPLEX && modulus_squared(head) <= negligible)
            head = make_T(real_part(head), 0);
        bool has_tail = !(squares <= negligible);
        reflector h =
            reflector_of(head, hypot(modulus(head), has_tail ? sqrt(squares) : 0), has_tail);
        T inverse = has_tail ? quotient(ONE, h.divisor) : ZERO;
        T p_k = multiply_add(products[0], inverse, make_T(real_part(columns[0]), 0));
        real v_p = real_part(p_k) + real_part(multiply(products[0], inverse)) +
                   modulus_squared(inverse) * real_part(sum_of_some(forms, LINES, 1));
        real shift = -modulus_squared(h.tau) * v_p / 2;
        T w_k = multiply_add(h.tau, p_k, make_T(shift, 0));
        T v = line == 0 ? ONE : multiply(tail, inverse);
        T p = multiply_add(products[line], inverse, column);
        T w = line == 0 ? w_k : multiply_add(h.tau, p, v * shift);
        AT(reflectors, matrix, k - 1, i) = V(k - 1)[i] = V(2 * width + k - 1)[i] = v;
        W(k - 1)[i] = w;
        column = multiply_add(-v, conjugate(w_k), column - w);
        if (line == 0) {
            AT(tau, matrix, k - 1, 0) = h.tau;
            AT(off, matrix, k - 1, 0) = real_part(h.beta);
        }
    }
    WORK(k % 2)[i] = column;
    if (line == 0)
        AT(diagonal, matrix, k, 0) = real_part(column);
}

/* The first 2 k + 1 groups have one dot product each. The others have a tile of the upper triangle,
 * of which each work-item takes every SIDE-th row and column. A tile serves for its mirror image
 * too. The steps go through the tiles in opposite orders, to begin with those still in the cache.
 */
KERNEL(ITEMS)
void multiply_tail(STACK(const T, a), STACK(const T, pairs), STACK(T, work), int n, int width,
                   int tiles, int k, int parts)
{
    SHARED T sums[TILE][SIDE + 1]; /* the pad keeps a column's elements in different banks */
    SHARED T forms[ITEMS];
    long matrix = GROUP / parts;
    int part = GROUP % parts, across = ITEM % SIDE, down = ITEM / SIDE;
    bool is_dot = part <= 2 * k;
    int tile = is_dot ? 0 : k % 2 ? parts - 1 - part : part - (2 * k + 1);
    int tile_column = (int)((sqrt(8.0f * tile + 1) - 1) / 2);
    tile_column += (tile_column + 1) * (tile_column + 2) / 2 <= tile;
    tile_column -= tile_column * (tile_column + 1) / 2 > tile;
    int tile_row = tile - tile_column * (tile_column + 1) / 2;
    int top = tile_row * TILE, left = tile_column * TILE;
    global const T *x = WORK(k % 2);

    T of_rows[EACH], of_columns[EACH], form = ZERO;
    UNROLL
    for (int e = 0; e < EACH; e++)
        of_rows[e] = of_columns[e] = ZERO;
    if (is_dot) {
        global const T *other = part == 0 ? x : part % 2 ? V(part / 2) : W(part / 2 - 1);
        UNROLL_BY_4
        for (int i = k + 2 + ITEM; i < n; i += ITEMS)
            form = multiply_add(conjugate(other[i]), x[i], form);
    } else {
        T elements[EACH][EACH], t_rows[EACH], t_columns[EACH];
        UNROLL
        for (int r = 0; r < EACH; r++) {
            int i = top + down + r * SIDE, same = left + across + r * SIDE;
            t_rows[r] = i > k + 1 && i < n ? x[i] : ZERO;
            t_columns[r] = same > k + 1 && same < n ? x[same] : ZERO;
            UNROLL
            for (int c = 0; c < EACH; c++) {
                int j = left + across + c * SIDE;
                T element = j >= i && j < n ? (&AT(a, matrix, i, 0))[j] : ZERO;
                elements[r][c] = i == j ? make_T(real_part(element) / 2, 0) : element;
            }
        }
        UNROLL
        for (int r = 0; r < EACH; r++) {
            UNROLL
            for (int c = 0; c < EACH; c++) {
                of_rows[r] = multiply_add(elements[r][c], t_columns[c], of_rows[r]);
                of_columns[c] = multiply_add(conjugate(elements[r][c]), t_rows[r], of_columns[c]);
            }
            form = multiply_add(conjugate(t_rows[r]), of_rows[r] * (real)2, form);
        }
    }

    UNROLL
    for (int r = 0; r < EACH; r++)
        sums[down + r * SIDE][across] = of_rows[r];
    forms[ITEM] = form;
    sync_group();
    if (ITEM < TILE && top + ITEM < n && !is_dot)
        PARTIAL(tile_column + 1)[top + ITEM] = sum_of_some(sums[ITEM], SIDE, 1);
    if (down == SIDE - 1)
        forms[across] = sum_of_some(forms + across, SIDE, SIDE);
    sync_group();
    UNROLL
    for (int c = 0; c < EACH; c++)
        sums[across + c * SIDE][down] = of_columns[c];
    sync_group();
    if (ITEM < TILE && left + ITEM < n && !is_dot)
        PARTIAL(tile_row)[left + ITEM] = sum_of_some(sums[ITEM], SIDE, 1);
    if (ITEM == ITEMS - 1)
        *(is_dot ? DOTS + part : FORMS + tile) = sum_of_some(forms, SIDE, 1);
}
