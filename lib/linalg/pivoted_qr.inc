/* The routines of QR with column pivoting (Businger and Golub, 1965). The columns of `a` have no
 * gaps. Their norms are taken anew at each step, while they are in the cache, so they do not suffer
 * from cancellation as updated ones do. */

/* The sum of conj(factor x) (factor y) over rows [top, bottom). It is taken in pieces, which are
 * added by Kahan's method, so its error does not grow with the rows. */
DEVICE T TYPED(scaled_dot)(subgroup g, global const T *x, global const T *y, real factor, long top,
                           long bottom)
{
    const long stride = (long)MEMBERS * RUN;
    T total = ZERO, lost = ZERO;
    for (long i = top + (long)MEMBER * RUN; i < bottom;) {
        T sums[RUN], piece = -lost;
        for (int r = 0; r < RUN; r++)
            sums[r] = ZERO;
        for (long end = i + 16 * stride; i < end && i < bottom; i += stride)
            for (int r = 0, count = bottom - i < RUN ? (int)(bottom - i) : RUN; r < count; r++)
                sums[r] = multiply_add(conjugate(x[i + r] * factor), y[i + r] * factor, sums[r]);
        for (int r = 0; r < RUN; r++)
            piece += sums[r];
        T next = total + piece;
        lost = (next - total) - piece;
        total = next;
    }
    return sum_of(g, total);
}

/* The power of two that brings the largest of rows [top, bottom) near 1. */
DEVICE real TYPED(shrinkage_of)(subgroup g, global const T *x, long top, long bottom)
{
    real sizes[RUN];
    for (int r = 0; r < RUN; r++)
        sizes[r] = 0;
    for (long i = top + (long)MEMBER * RUN; i < bottom; i += (long)MEMBERS * RUN)
        for (int r = 0, count = bottom - i < RUN ? (int)(bottom - i) : RUN; r < count; r++)
            sizes[r] = magnitude(x[i + r]) > sizes[r] ? magnitude(x[i + r]) : sizes[r];
    candidate largest = {0, 0, 0};
    for (int r = 0; r < RUN; r++)
        largest.size = sizes[r] > largest.size ? sizes[r] : largest.size;
    return 1 / power_of(make_T(best_of(g, largest).size, 0));
}

/* Brings the longest of the remaining columns to place k, and makes it a reflector. */
DEVICE void TYPED(qr_choose_column)(subgroup g, matrix a, matrix norms, matrix order, matrix tau,
                                    long k)
{
    candidate best = no_candidate();
    for (long j = k + MEMBER; j < a.columns; j += MEMBERS)
        best = better_of(best, TYPED(offer)(make_T(REAL_AT(norms, j, 0), 0), j, j));
    best = best_of(g, best);
    global T *column = &AT(a, 0, k), *chosen = &AT(a, 0, best.row);
    for (long i = MEMBER; i < a.rows; i += MEMBERS) {
        T held = chosen[i];
        chosen[i] = column[i];
        column[i] = held;
    }
    if (MEMBER == 0) {
        int held = INT_AT(order, best.row, 0);
        INT_AT(order, best.row, 0) = INT_AT(order, k, 0);
        INT_AT(order, k, 0) = held;
    }
    sync_members();
    real shrinkage = TYPED(shrinkage_of)(g, column, k, a.rows);
    T head = column[k] * shrinkage;
    real squares = real_part(TYPED(scaled_dot)(g, column, column, shrinkage, k + 1, a.rows));
    bool reflects = squares != 0 || imag_part(head) != 0;
    real beta = -copysign(sqrt(modulus_squared(head) + squares), real_part(head));
    T divisor = head - make_T(beta, 0), inverse = reflects ? quotient(ONE, divisor) : ZERO;
    for (long i = k + 1 + MEMBER; i < a.rows; i += MEMBERS)
        column[i] = multiply(column[i] * shrinkage, inverse);
    if (MEMBER == 0) {
        column[k] = (reflects ? make_T(beta, 0) : head) / shrinkage;
        AT(tau, k, 0) = reflects ? -divisor / beta : ZERO;
    }
}

/* Applies reflector k to one of the later columns, and measures what remains of it. With a k of -1
 * it only measures. */
DEVICE void TYPED(qr_reflect_column)(subgroup g, matrix a, matrix norms, matrix tau, long k)
{
    long j = k + 1 + g.part, reflected = k < 0 ? 0 : a.rows;
    global T *column = &AT(a, 0, j);
    global const T *v = &AT(a, 0, k < 0 ? 0 : k);
    T head = k < 0 ? ZERO : column[k];
    T w = head + TYPED(scaled_dot)(g, v, column, 1, k + 1, reflected);
    w = k < 0 ? ZERO : multiply(conjugate(AT(tau, k, 0)), w);
    if (MEMBER == 0 && k >= 0)
        column[k] = head - w;
    TYPED(take_multiple)(column, 1, w, v, 1, k + 1 + MEMBER, reflected, MEMBERS);
    sync_members();
    real shrinkage = TYPED(shrinkage_of)(g, column, k + 1, a.rows);
    real squares = real_part(TYPED(scaled_dot)(g, column, column, shrinkage, k + 1, a.rows));
    if (MEMBER == 0)
        REAL_AT(norms, j, 0) = sqrt(squares) / shrinkage;
}
