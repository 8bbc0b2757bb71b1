/* The Schur form of a small matrix by Francis's double-shift QR iteration, with no one's help. */

DEVICE void TYPED(set_identity)(strided z, int n)
{
    for (int j = 0; z.at && j < n; j++)
        for (int i = 0; i < n; i++)
            EL(z, i, j) = i == j ? ONE : ZERO;
}

DEVICE real TYPED(largest_element)(strided h, int first, int end)
{
    real largest = 0;
    for (int i = first; i < end; i++)
        for (int j = first; j < end; j++)
            largest = larger_part(EL(h, i, j)) > largest ? larger_part(EL(h, i, j)) : largest;
    return largest;
}

/* Brings the first `end` rows and columns to Hessenberg form, two elements at a time. */
DEVICE void TYPED(reduce_alone)(const TYPED(similar) * s, int end)
{
    for (int column = 0; column < end - 2; column++)
        for (int last = end - 1; last > column + 1; last -= 2) {
            int k = last - 2 > column ? last - 2 : column + 1;
            TYPED(transform)
            (s, TYPED(clear_column)(s->h, k, last, column), k, last, column + 1, end);
        }
}

/* Whether element (k, k - 1) can be dropped. The test of Ahues and Tisseur (1997) keeps the small
 * eigenvalues of a graded matrix accurate. Anything up to `floor` is dropped without it. */
DEVICE bool TYPED(is_negligible)(strided h, int k, real floor)
{
    real under = magnitude(EL(h, k, k - 1));
    T before = EL(h, k - 1, k - 1), own = EL(h, k, k);
    if (under <= floor)
        return true;
    if (under > EPSILON * (magnitude(before) + magnitude(own)))
        return false;
    real over = magnitude(EL(h, k - 1, k)), gap = magnitude(before - own);
    real off = fmax(under, over), on = fmax(magnitude(own), gap);
    return fmin(under, over) * (off / (off + on)) <=
           fmax(SAFELY_NORMAL, EPSILON * fmin(magnitude(own), gap) * (on / (off + on)));
}

/* The eigenvalues of the block [a b; c d] at row k. With p = (a - d) / 2, they are d + p +- root.
 * `far` is the one further from d, less d. A real block may have an imaginary root instead. */
typedef struct {
    T far, near;
    real imaginary;
} TYPED(roots);

DEVICE TYPED(roots) TYPED(roots_of)(strided h, int k)
{
    T b = EL(h, k, k + 1), c = EL(h, k + 1, k), d = EL(h, k + 1, k + 1);
    T p = (EL(h, k, k) - d) * (real)0.5F;
    real unit = power_under(fmax(magnitude(p), sqrt(magnitude(b)) * sqrt(magnitude(c))));
    T square = multiply(p / unit, p / unit);
    if (!is_zero(b) && !is_zero(c))
        square += multiply(b / unit, c / unit);
    TYPED(roots) r = {p, p, 0};
#if IS_COMPLEX
    real larger = sqrt((modulus(square) + fabs(real_part(square))) / 2);
    real smaller = larger > 0 ? imag_part(square) / (2 * larger) : 0;
    T root = real_part(square) >= 0 ? make_T(larger, smaller) : make_T(smaller, larger);
#else
    T root = sqrt(fabs(square));
    if (square < 0) {
        r.imaginary = root * unit;
        return r;
    }
#endif
    r.far = p + root * (real_part(multiply(conjugate(p / unit), root)) < 0 ? -unit : unit);
    r.near = is_zero(r.far) || is_zero(c) ? ZERO : -multiply(quotient(b, r.far), c);
    return r;
}

/* Makes the isolated block at row k triangular. A real one with complex eigenvalues gets equal
 * diagonal elements instead, between elements of opposite signs, as by LAPACK's lanv2. */
DEVICE void TYPED(settle_pair)(const TYPED(similar) * s, int k)
{
    strided h = s->h;
    if (is_zero(EL(h, k + 1, k)))
        return;
    TYPED(roots) r = TYPED(roots_of)(h, k);
#if !IS_COMPLEX
    if (r.imaginary > 0) {
        T sum = EL(h, k, k + 1) + EL(h, k + 1, k), mean = EL(h, k + 1, k + 1) + r.far;
        T head = hypot(sum, 2 * r.far) + fabs(sum);
        TYPED(mirror) m = TYPED(mirror_of)(&head, sum < 0 ? 2 * r.far : -2 * r.far, 0);
        TYPED(transform)(s, m, k, k + 1, k, k + 2);
        EL(h, k, k) = EL(h, k + 1, k + 1) = mean;
        r = TYPED(roots_of)(h, k);
        if (r.imaginary > 0)
            return;
    }
#endif
    T d = EL(h, k + 1, k + 1), head = r.far;
    TYPED(transform)(s, TYPED(mirror_of)(&head, EL(h, k + 1, k), ZERO), k, k + 1, k, k + 2);
    EL(h, k, k) = d + r.far;
    EL(h, k + 1, k + 1) = d + r.near;
    EL(h, k + 1, k) = ZERO;
}

/* The eigenvalues of the block at row k. Of two real ones, the nearer is taken twice. */
DEVICE TYPED(shifts) TYPED(shifts_at)(strided h, int k)
{
    TYPED(roots) r = TYPED(roots_of)(h, k);
    T d = EL(h, k + 1, k + 1);
    TYPED(shifts) s = {d + (IS_COMPLEX ? r.far : r.near), d + r.near, make_T(r.imaginary, 0)};
    return s;
}

/* Wilkinson's shifts for an iteration that goes round in a cycle, from rows k - 2 to k. */
DEVICE TYPED(shifts) TYPED(exceptional_shifts)(strided h, int k)
{
    real size = magnitude(EL(h, k, k - 1)) + magnitude(EL(h, k - 1, k - 2));
    T centre = EL(h, k, k) + make_T((real)0.75F * size, 0);
    TYPED(shifts) s = {centre, centre, make_T((real)0.6614378F * size, 0)};
    return s;
}

DEVICE void TYPED(sweep_alone)(const TYPED(similar) * s, TYPED(shifts) shifts, int first, int end)
{
    strided h = s->h;
    for (int k = first; k < end - 1; k++) {
        int last = k + 2 < end ? k + 2 : k + 1;
        TYPED(mirror)
        m = k > first ? TYPED(clear_column)(h, k, last, k - 1)
                      : TYPED(start_bulge)(shifts, EL(h, k, k), EL(h, k, k + 1), EL(h, k + 1, k),
                                           EL(h, k + 1, k + 1), EL(h, k + 2, k + 1));
        TYPED(transform)(s, m, k, last, k, k + 4 < end ? k + 4 : end);
    }
}

/* From the Hessenberg form in the rows from `top` on. Returns false if it does not converge. After
 * PATIENCE sweeps, an eigenvalue only has to be accurate next to the largest element. */
DEVICE bool TYPED(iterate_alone)(const TYPED(similar) * s, int top)
{
    const int CYCLE = 10, PATIENCE = 35, MOST_SWEEPS = 300;
    real floor = SAFELY_NORMAL;
    for (int end = s->n, sweeps = 0; end > top;) {
        int first = end - 1;
        while (first > top && !TYPED(is_negligible)(s->h, first, floor))
            first--;
        if (first > top)
            EL(s->h, first, first - 1) = ZERO;
        if (end - first <= 2) {
            if (end - first == 2)
                TYPED(settle_pair)(s, first);
            end = first, sweeps = 0, floor = SAFELY_NORMAL;
            continue;
        }
        if (++sweeps > MOST_SWEEPS)
            return false;
        if (sweeps == PATIENCE)
            floor = fmax(floor, EPSILON * TYPED(largest_element)(s->h, first, end));
        TYPED(shifts)
        shifts = sweeps % CYCLE != 0
                     ? TYPED(shifts_at)(s->h, end - 2)
                     : TYPED(exceptional_shifts)(s->h, sweeps % (2 * CYCLE) ? end - 1 : first + 2);
        TYPED(sweep_alone)(s, shifts, first, end);
    }
    return true;
}
