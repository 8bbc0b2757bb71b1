/* Step k of Householder's tridiagonalisation, in one pass over the trailing matrix. A group has
 * ROWS of its rows, and the work-items take the columns in turn. Local memory holds those rows'
 * elements of v, w and x, and each work-item's part of their products.
 *
 * The step before left its reflector v and p = A v, but A is not yet A - v w' - w v', with
 * w = tau p - |tau|^2 (v'p) v / 2. This step makes that change as it reads A, and at once
 * multiplies by the changed column k, x, which every group works out for itself from row k. The new
 * v is x scaled, so the new p follows once the norm of x is known. No group waits for another. */
#include "cl/linalg/stack.cl"

#define SPAN 16 /* partial sums that are left after the first stage of a reduction */

typedef struct {
    global const T *v, *p;
    T tau;
    real shift;
} change;

DEVICE T v_at(change c, int i)
{
    return c.v ? c.v[i] : ZERO;
}

DEVICE T w_at(change c, int i)
{
    return c.v ? multiply_add(c.tau, c.p[i], c.v[i] * c.shift) : ZERO;
}

DEVICE T changed(T element, T v_row, T w_row, T v_column, T w_column)
{
    return multiply_add(-v_row, conjugate(w_column),
                        multiply_add(-w_row, conjugate(v_column), element));
}

/* Leaves the first SPAN of each of `count` rows with the sum of the row. */
DEVICE void narrow(local T (*sums)[ITEMS], int count)
{
    sync_group();
    if (ITEM < count * SPAN) {
        T sum = ZERO;
        for (int i = ITEM % SPAN; i < ITEMS; i += SPAN)
            sum += sums[ITEM / SPAN][i];
        sums[ITEM / SPAN][ITEM % SPAN] = sum;
    }
    sync_group();
}

DEVICE T total_of(local const T *narrowed)
{
    T sum = ZERO;
    UNROLL
    for (int i = 0; i < SPAN; i++)
        sum += narrowed[i];
    return sum;
}

/* `work` has p in rows 0 and 1 by turns, and each group's part of v'p in rows 2 and 3. */
KERNEL(ITEMS)
void tridiagonal_step(STACK(T, a), STACK(T, reflectors), STACK(T, tau), STACK(real, diagonal),
                      STACK(real, off), STACK(T, work), int n, real negligible, int k, int parts)
{
    SHARED T sums[ROWS + 1][ITEMS];
    SHARED T row_v[ROWS], row_w[ROWS], row_x[ROWS], next_column[ROWS + 1];
    long matrix = GROUP / parts;
    int part = GROUP % parts;
    int top = k + 1 + part * ROWS;

    T dot = ZERO;
    for (int i = ITEM; k > 0 && i * ROWS < n - k; i += ITEMS)
        dot += AT(work, matrix, 3 - k % 2, i);
    sums[0][ITEM] = dot;
    change c = {k > 0 ? &AT(reflectors, matrix, k - 1, 0) : 0, &AT(work, matrix, 1 - k % 2, 0),
                k > 0 ? AT(tau, matrix, k - 1, 0) : ZERO, 0};
    narrow(sums, 1);
    c.shift = -modulus_squared(c.tau) * real_part(total_of(sums[0])) / 2;
    global const T *row_k = &AT(a, matrix, k, 0);
    T v_k = v_at(c, k), w_k = w_at(c, k);
    if (part == 0 && ITEM == ROWS)
        AT(diagonal, matrix, k, 0) = real_part(changed(row_k[k], v_k, w_k, v_k, w_k));
    if (ITEM < ROWS) {
        int i = min(top + ITEM, n - 1);
        T v = row_v[ITEM] = v_at(c, i), w = row_w[ITEM] = w_at(c, i);
        row_x[ITEM] = conjugate(changed(row_k[i], v_k, w_k, v, w));
    }
    sync_group();

    T products[ROWS];
    real squares = 0;
    UNROLL
    for (int r = 0; r < ROWS; r++)
        products[r] = ZERO;
    /* The columns start at a multiple of LANES, so that a warp's reads keep their alignment as k
     * grows. */
    for (int j = (k + 1) / LANES * LANES + ITEM; j < n; j += ITEMS) {
        if (j <= k)
            continue;
        T elements[ROWS];
        UNROLL
        for (int r = 0; r < ROWS; r++)
            elements[r] = top + r < n ? (&AT(a, matrix, top + r, 0))[j] : ZERO;
        T v = v_at(c, j), w = w_at(c, j);
        T x = conjugate(changed(row_k[j], v_k, w_k, v, w));
        T tail = j > k + 1 ? x : ZERO;
        squares += modulus_squared(tail);
        UNROLL
        for (int r = 0; r < ROWS; r++) {
            elements[r] = changed(elements[r], row_v[r], row_w[r], v, w);
            products[r] = multiply_add(elements[r], tail, products[r]);
            if (top + r < n)
                (&AT(a, matrix, top + r, 0))[j] = elements[r];
        }
        if (j == k + 1) {
            UNROLL
            for (int r = 0; r < ROWS; r++)
                next_column[r] = elements[r];
            next_column[ROWS] = x;
        }
    }
    UNROLL
    for (int r = 0; r < ROWS; r++)
        sums[r][ITEM] = products[r];
    sums[ROWS][ITEM] = make_T(squares, 0);
    narrow(sums, ROWS + 1);

    if (ITEM < ROWS) {
        int i = top + ITEM;
        T head = next_column[ROWS];
        /* A negligible head may be subnormal, with too few digits for a unitary tau. */
        if (IS_COMPLEX && modulus_squared(head) <= negligible)
            head = make_T(real_part(head), 0);
        squares = real_part(total_of(sums[ROWS]));
        bool has_tail = !(squares <= negligible);
        reflector h =
            reflector_of(head, hypot(modulus(head), has_tail ? sqrt(squares) : 0), has_tail);
        T inverse = has_tail ? quotient(ONE, h.divisor) : ZERO;
        T v = i == k + 1 ? ONE : multiply(row_x[ITEM], inverse);
        T p = multiply_add(total_of(sums[ITEM]), inverse, next_column[ITEM]);
        row_v[ITEM] = i < n ? multiply(conjugate(v), p) : ZERO;
        if (i < n) {
            AT(reflectors, matrix, k, i) = v;
            AT(work, matrix, k % 2, i) = p;
        }
        if (i == k + 1 && i < n) {
            AT(tau, matrix, k, 0) = h.tau;
            AT(off, matrix, k, 0) = real_part(h.beta);
        }
    }
    sync_group();
    if (ITEM == 0) {
        dot = ZERO;
        for (int r = 0; r < ROWS; r++)
            dot += row_v[r];
        AT(work, matrix, 2 + k % 2, part) = dot;
    }
}
