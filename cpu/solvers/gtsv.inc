/* Three neighbouring coefficients, and the right-hand side. */
typedef struct {
    T first, second, third, right;
} TYPED(equation);

/* Scales an equation into the safe range, and its right-hand side by `lift` too. `rights` has the
 * extremes of those so far, before that. */
WF_INLINE TYPED(equation) TYPED(balanced)(TYPED(equation) e, REAL lift, TYPED(extremes) * rights)
{
    const wf_safe_range safe = wf_safe_range_of(DTYPE);
    REAL size = MAGNITUDE(e.first) + MAGNITUDE(e.second) + MAGNITUDE(e.third);
    if (size < safe.low_row || size > safe.high) {
        TYPED(extremes) seen = TYPED(no_extremes)();
        TYPED(widen)(&seen, e.first);
        TYPED(widen)(&seen, e.second);
        TYPED(widen)(&seen, e.third);
        REAL factor = TYPED(balancing_factor)(seen, (REAL)safe.low_row, (REAL)safe.high);
        e = (TYPED(equation)){e.first * factor, e.second * factor, e.third * factor,
                              e.right * factor};
    }
    TYPED(widen)(rights, e.right);
    e.right *= lift;
    return e;
}

/* Leaves U and its right-hand side in u. Returns the factor that b should have had. */
static REAL TYPED(eliminate)(const gtsv_problem *p, int64_t system, const line u[4], REAL lift)
{
    typedef TYPED(equation) equation;
    const int64_t n = p->factor.shape[2];
    const line lower = line_of(&p->lower, system), diagonal = line_of(&p->diagonal, system),
               upper = line_of(&p->upper, system), b = line_of(&p->b, system);
    TYPED(extremes) rights = TYPED(no_extremes)();
    equation held = {AT(diagonal, 0), n > 1 ? AT(upper, 0) : 0, 0, AT(b, 0)};
    held = TYPED(balanced)(held, lift, &rights);
    for (int64_t i = 0; i < n; i++) {
        equation row = {0, 0, 0, 0};
        if (i + 1 < n)
            row = (equation){AT(lower, i), AT(diagonal, i + 1), i + 2 < n ? AT(upper, i + 1) : 0,
                             AT(b, i + 1)};
        row = TYPED(balanced)(row, lift, &rights);
        bool swaps = TYPED(magnitude)(row.first) > TYPED(magnitude)(held.first);
        equation pivot = swaps ? row : held;
        equation other = swaps ? held : row;
        T ratio = pivot.first == 0 ? 0 : QUOTIENT(other.first, pivot.first);
        held = (equation){other.second - ratio * pivot.second, other.third - ratio * pivot.third, 0,
                          other.right - ratio * pivot.right};
        AT(u[0], i) = pivot.first;
        AT(u[1], i) = pivot.second;
        AT(u[2], i) = pivot.third;
        AT(u[3], i) = pivot.right;
    }
    const wf_safe_range safe = wf_safe_range_of(DTYPE);
    return TYPED(balancing_factor)(rights, (REAL)safe.low, (REAL)safe.high);
}

static void TYPED(solve)(const gtsv_problem *p, int64_t system)
{
    const line x = line_of(&p->x, system);
    line u[4];
    for (int band = 0; band < 4; band++)
        u[band] = line_of(&p->factor, band * p->factor.shape[1] + system);
    REAL lift = TYPED(eliminate)(p, system, u, 1);
    if (lift != 1)
        TYPED(eliminate)(p, system, u, lift);

    REAL undo = 1 / lift;
    T next = 0;
    T after = 0;
    for (int64_t i = p->factor.shape[2] - 1; i >= 0; i--) {
        T rest = AT(u[3], i) - AT(u[2], i) * after - AT(u[1], i) * next;
        after = next;
        next = QUOTIENT(rest, AT(u[0], i));
        AT(x, i) = next * undo;
    }
}
