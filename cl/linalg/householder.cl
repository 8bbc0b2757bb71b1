/* Householder's tridiagonalisation of a small matrix, by one group in one launch.
 *
 * A work-item has one of WIDTH columns, and every SLABS-th row of it. Local memory holds the step's
 * reflector v, and the v and w of the step before, whose change A - v w' - w v' is still to be
 * made. One pass over the trailing matrix makes it and multiplies by the new v. As A is Hermitian,
 * a column's sum gives that row's element of the product. */
#include "cl/linalg/stack.cl"

#define SLABS (ITEMS / WIDTH)
#define LEADERS 16
#define IN_FLIGHT 4

/* Of a term from each of the first WIDTH work-items, for all. */
DEVICE real sum_of_row(real term, local real *terms, local real *of_leader)
{
    if (ITEM < WIDTH)
        terms[ITEM] = term;
    sync_group();
    if (ITEM < LEADERS) {
        UNROLL
        for (int i = LEADERS; i < WIDTH; i += LEADERS)
            term += terms[ITEM + i];
        of_leader[ITEM] = term;
    }
    sync_group();
    real sums[4] = {0, 0, 0, 0};
    UNROLL
    for (int i = 0; i < LEADERS; i++)
        sums[i % 4] += of_leader[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

DEVICE T changed(T element, T v_row, T w_row, T v_column, T w_column)
{
    return multiply_add(-v_row, conjugate(w_column),
                        multiply_add(-w_row, conjugate(v_column), element));
}

KERNEL(ITEMS)
void tridiagonalise(STACK(T, a), STACK(T, reflectors), STACK(T, tau), STACK(real, diagonal),
                    STACK(real, off), int n, real negligible)
{
    SHARED T vs[2][WIDTH], w[WIDTH], next_row[WIDTH], sums[SLABS][WIDTH];
    SHARED real terms[WIDTH], of_leader[LEADERS];
    int j = ITEM % WIDTH, slab = ITEM / WIDTH, pitch = (int)a_strides.row;
    global T *column = &AT(a, GROUP, 0, min(j, n - 1));
    if (slab == 0) {
        vs[1][j] = w[j] = ZERO;
        next_row[j] = column[0];
    }
    sync_group();

    NO_UNROLL
    for (int k = 0; k < n; k++) {
        local const T *old = vs[~k & 1];
        local T *v = vs[k & 1];
        int next = min(k + 1, n - 1);
        bool trails = j > k && j < n;
        T x = conjugate(changed(next_row[j], old[k], w[k], old[j], w[j]));
        T head = conjugate(changed(next_row[next], old[k], w[k], old[next], w[next]));
        real squares = sum_of_row(trails && j > next ? modulus_squared(x) : 0, terms, of_leader);

        /* A negligible head may be subnormal, with too few digits for a unitary tau. */
        if (IS_COMPLEX && modulus_squared(head) <= negligible)
            head = make_T(real_part(head), 0);
        bool has_tail = !(squares <= negligible);
        T factor = ZERO;
        if (slab == 0) {
            real length = has_tail ? sqrt(modulus_squared(head) + squares) : modulus(head);
            reflector h = reflector_of(head, length, has_tail);
            factor = h.tau;
            v[j] = j == k + 1 ? ONE : trails && has_tail ? quotient(x, h.divisor) : ZERO;
            if (trails)
                AT(reflectors, GROUP, k, j) = v[j];
            if (j == k)
                AT(diagonal, GROUP, k, 0) = real_part(x);
            if (trails && j == next) {
                AT(tau, GROUP, k, 0) = h.tau;
                AT(off, GROUP, k, 0) = real_part(h.beta);
            }
        }
        sync_group();

        /* A work-item keeps its rows from step to step, so it reads only what it wrote itself. */
        T sum = ZERO;
        int first = k + 1 + ((slab - k - 1) & (SLABS - 1));
        NO_UNROLL
        for (int top = trails ? first : n; top < n; top += IN_FLIGHT * SLABS) {
            T elements[IN_FLIGHT];
            UNROLL
            for (int r = 0; r < IN_FLIGHT; r++)
                elements[r] = top + r * SLABS < n ? column[(top + r * SLABS) * pitch] : ZERO;
            UNROLL
            for (int r = 0; r < IN_FLIGHT; r++) {
                int i = top + r * SLABS;
                if (i < n) {
                    T element = changed(elements[r], old[i], w[i], old[j], w[j]);
                    column[i * pitch] = element;
                    sum = multiply_add(conjugate(element), v[i], sum);
                    if (i == k + 1)
                        next_row[j] = element;
                }
            }
        }
        sums[slab][j] = sum;
        sync_group();

        for (int s = 1; slab == 0 && s < SLABS; s++)
            sum += sums[s][j];
        real dot = sum_of_row(real_part(multiply(conjugate(v[j]), sum)), terms, of_leader);
        if (slab == 0)
            w[j] = multiply_add(factor, sum, v[j] * (-modulus_squared(factor) * dot / 2));
        sync_group();
    }
}
