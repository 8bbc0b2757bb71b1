/* Reflectors of three rows, of which every similarity after the first reduction is made. */

/* I - tau v v' with v = (1, v1, v2) and a real tau, so that it is its own inverse. */
typedef struct {
    T v1, v2, tau;
} TYPED(mirror);

/* The one that takes (*head, x1, x2) to (*head, 0, 0). */
DEVICE TYPED(mirror) TYPED(mirror_of)(T *head, T x1, T x2)
{
    TYPED(mirror) m = {ZERO, ZERO, ZERO};
    if (is_zero(x1) && is_zero(x2))
        return m;
    T x0 = *head;
    real unit = 1, squares = modulus_squared(x0) + modulus_squared(x1) + modulus_squared(x2);
    if (!(squares > BY_PRECISION(0x1p-50F, 0x1p-800) && squares < ROOMY * ROOMY)) {
        unit = power_under(fmax(larger_part(x0), fmax(larger_part(x1), larger_part(x2))));
        x0 = x0 / unit, x1 = x1 / unit, x2 = x2 / unit;
        squares = modulus_squared(x0) + modulus_squared(x1) + modulus_squared(x2);
    }
    real length = sqrt(squares);
#if IS_COMPLEX
    real size = modulus_squared(x0) > SAFELY_NORMAL ? sqrt(modulus_squared(x0)) : 0;
    T phase = size > 0 ? x0 / size : ONE;
#else
    real size = fabs(x0), phase = x0 < 0 ? -1 : 1;
#endif
    T inverse = conjugate(phase) / (size + length);
    m.v1 = multiply(x1, inverse);
    m.v2 = multiply(x2, inverse);
    m.tau = make_T(1 + size / length, 0);
    *head = phase * -(length * unit);
    return m;
}

/* The same reflector as it acts on rows from the right. */
DEVICE TYPED(mirror) TYPED(from_right)(TYPED(mirror) m)
{
    TYPED(mirror) conjugated = {conjugate(m.v1), conjugate(m.v2), m.tau};
    return conjugated;
}

DEVICE void TYPED(reflect)(TYPED(mirror) m, T *x0, T *x1, T *x2)
{
    T sum = multiply_add(conjugate(m.v1), *x1, multiply_add(conjugate(m.v2), *x2, *x0));
    *x0 -= sum * real_part(m.tau);
    *x1 = multiply_add(m.v1 * -real_part(m.tau), sum, *x1);
    *x2 = multiply_add(m.v2 * -real_part(m.tau), sum, *x2);
}

/* For a reflector of two rows, row 2 is row 1 again, and is stored first. */
DEVICE void TYPED(reflect_lines)(TYPED(mirror) m, global T *row0, global T *row1, global T *row2,
                                 int64_t stride, int count)
{
    INDEPENDENT
    for (int j = 0; j < count; j++) {
        T x0 = row0[j * stride], x1 = row1[j * stride], x2 = row2[j * stride];
        TYPED(reflect)(m, &x0, &x1, &x2);
        row2[j * stride] = x2;
        row1[j * stride] = x1;
        row0[j * stride] = x0;
    }
}

/* Reflects rows k to `last` of a, which are two or three, in columns [left, right). */
DEVICE void TYPED(reflect_rows)(TYPED(mirror) m, strided a, int k, int last, int left, int right)
{
    global T *row0 = &EL(a, k, left), *row1 = &EL(a, k + 1, left), *row2 = &EL(a, last, left);
    if (ON_HOST && a.column == 1)
        TYPED(reflect_lines)(m, row0, row1, row2, 1, right - left);
    else
        TYPED(reflect_lines)(m, row0, row1, row2, a.column, right - left);
}

/* A matrix h of order n, and unless it is absent the basis z in which it stands. */
typedef struct {
    strided h, z;
    int n;
} TYPED(similar);

/* The similarity by a reflector of rows k to `last`. Those rows are zero before column `left`, and
 * those columns from row `bottom` on. */
HOT void TYPED(transform)(const TYPED(similar) * s, TYPED(mirror) m, int k, int last, int left,
                          int bottom)
{
    if (is_zero(m.tau))
        return;
    TYPED(reflect_rows)(m, s->h, k, last, left, s->n);
    TYPED(reflect_rows)(TYPED(from_right)(m), transposed(s->h), k, last, 0, bottom);
    if (s->z.at)
        TYPED(reflect_rows)(TYPED(from_right)(m), transposed(s->z), k, last, 0, s->n);
}

/* The reflector that zeroes rows k + 1 to `last` of a column, which it does. */
DEVICE TYPED(mirror) TYPED(clear_column)(strided h, int k, int last, int column)
{
    T head = EL(h, k, column);
    TYPED(mirror)
    m = TYPED(mirror_of)(&head, EL(h, k + 1, column), last > k + 1 ? EL(h, last, column) : ZERO);
    EL(h, k, column) = head;
    EL(h, k + 1, column) = EL(h, last, column) = ZERO;
    return m;
}

/* The roots of (x - a) (x - d) + e^2. */
typedef struct {
    T a, d, e;
} TYPED(shifts);

/* The reflector that starts a bulge at the top of a block, from the first column of that
 * polynomial in h. It is scaled as in LAPACK's laqr1. */
DEVICE TYPED(mirror) TYPED(start_bulge)(TYPED(shifts) s, T h00, T h01, T h10, T h11, T h21)
{
    real unit = power_under(magnitude(h00 - s.d) + magnitude(s.e) + magnitude(h10));
    T under = h10 / unit;
    T head =
        multiply(h00 - s.a, (h00 - s.d) / unit) + multiply(s.e, s.e / unit) + multiply(h01, under);
    return TYPED(mirror_of)(&head, multiply(under, (h00 - s.a) + (h11 - s.d)),
                            multiply(under, h21));
}
