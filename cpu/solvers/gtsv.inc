/* Three neighbouring coefficients, and the right-hand side. */
typedef struct {
    T first, second, third, right;
} TYPED(equation);

static REAL TYPED(magnitude)(T x)
{
    return fabs(creal(x)) + fabs(cimag(x));
}

static void TYPED(solve)(const gtsv_problem *p, int64_t system)
{
    typedef TYPED(equation) equation;
    const int64_t n = p->factor.shape[2];
    const line lower = line_of(&p->lower, system), diagonal = line_of(&p->diagonal, system),
               upper = line_of(&p->upper, system), b = line_of(&p->b, system),
               x = line_of(&p->x, system);
    line u[4];
    for (int band = 0; band < 4; band++)
        u[band] = line_of(&p->factor, band * p->factor.shape[1] + system);

    equation held = {AT(diagonal, 0), n > 1 ? AT(upper, 0) : 0, 0, AT(b, 0)};
    for (int64_t i = 0; i < n; i++) {
        equation row = {0, 0, 0, 0};
        if (i + 1 < n)
            row = (equation){AT(lower, i), AT(diagonal, i + 1), i + 2 < n ? AT(upper, i + 1) : 0,
                             AT(b, i + 1)};
        bool swaps = TYPED(magnitude)(row.first) > TYPED(magnitude)(held.first);
        equation pivot = swaps ? row : held;
        equation other = swaps ? held : row;
        T ratio = pivot.first == 0 ? 0 : other.first / pivot.first;
        held = (equation){other.second - ratio * pivot.second, other.third - ratio * pivot.third, 0,
                          other.right - ratio * pivot.right};
        AT(u[0], i) = pivot.first;
        AT(u[1], i) = pivot.second;
        AT(u[2], i) = pivot.third;
        AT(u[3], i) = pivot.right;
    }
    T next = 0;
    T after = 0;
    for (int64_t i = n - 1; i >= 0; i--) {
        T rest = AT(u[3], i) - AT(u[2], i) * after - AT(u[1], i) * next;
        after = next;
        AT(x, i) = next = rest / AT(u[0], i);
    }
}
