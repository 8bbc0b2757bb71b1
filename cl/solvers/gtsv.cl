/* A work-item solves one system by Gaussian elimination with partial pivoting. It loads DEPTH rows
 * ahead of the chain of divisions. The diagonals of U are interleaved over the batch.
 *
 * It notes on the way whether an equation or the right-hand side lies outside the safe range. If so
 * it eliminates again, a row at a time and with each scaled. */
#include "cl/core/fault.cl"
#include "cl/solvers/systems.cl"

/* Three neighbouring coefficients, and the right-hand side. */
typedef struct {
    T first, second, third, right;
} equation;

DEVICE equation balanced(equation e, safe_range safe)
{
    extremes seen = no_extremes();
    widen(&seen, e.first);
    widen(&seen, e.second);
    widen(&seen, e.third);
    real factor = balancing_factor(seen, safe.low_row, safe.high);
    equation scaled = {e.first * factor, e.second * factor, e.third * factor, e.right * factor};
    return scaled;
}

/* Returns the one of the two equations that is the pivot's, and leaves the rest of the other. */
DEVICE equation eliminate(equation *held, equation row)
{
    bool swaps = magnitude(row.first) > magnitude(held->first);
    equation pivot = swaps ? row : *held, other = swaps ? *held : row;
    T ratio = is_zero(pivot.first) ? ZERO : -quotient(other.first, pivot.first);
    held->first = multiply_add(ratio, pivot.second, other.second);
    held->second = multiply_add(ratio, pivot.third, other.third);
    held->right = multiply_add(ratio, pivot.right, other.right);
    return pivot;
}

DEVICE bool is_unsafe(equation e, safe_range safe)
{
    real size = magnitude(e.first) + magnitude(e.second) + magnitude(e.third);
    return is_outside(size, safe.low_row, safe.high) ||
           is_outside(magnitude(e.right), safe.low, safe.high);
}

#define U(band, i) factor[((band)*n + (i)) * batch + system]
#define PUT(i, e)                                                                                  \
    (U(0, i) = (e).first, U(1, i) = (e).second, U(2, i) = (e).third, U(3, i) = (e).right)
/* The first equation starts at the diagonal, and those past the last are zero. */
#define FIRST_EQUATION                                                                             \
    {                                                                                              \
        ELEMENT(diagonal, DIAGONAL, 0), n > 1 ? ELEMENT(upper, UPPER, 0) : ZERO, ZERO,             \
            ELEMENT(b, B, 0)                                                                       \
    }
#define EQUATION(i)                                                                                \
    {                                                                                              \
        (i) < n ? ELEMENT(lower, LOWER, (i)-1) : ZERO,                                             \
            (i) < n ? ELEMENT(diagonal, DIAGONAL, i) : ZERO,                                       \
            (i) < n - 1 ? ELEMENT(upper, UPPER, i) : ZERO, (i) < n ? ELEMENT(b, B, i) : ZERO       \
    }

KERNEL(ITEMS)
void solve_tridiagonal(SYSTEMS, global T *factor, global const int *wanted, safe_range safe,
                       ARRAY(int, info), wf_fault_record claim, ARRAY(ulong, record))
{
    long system = (long)GROUP * ITEMS + ITEM, batch = all.batch, n = all.n;
    if (system < batch && info_buffer)
        START(info)[system] = 0;
    if (system >= batch || (wanted && !wanted[system]))
        return;
    long at[ARRAYS];
    find_system(&all, system, at);

    equation held = FIRST_EQUATION;
    bool again = is_unsafe(held, safe);
    for (long top = 0; top < n; top += DEPTH) {
        equation rows[DEPTH];
        UNROLL
        for (int j = 0; j < DEPTH; j++) {
            equation row = EQUATION(top + j + 1);
            rows[j] = row;
        }
        UNROLL
        for (int j = 0; j < DEPTH; j++) {
            again |= is_unsafe(rows[j], safe);
            equation pivot = eliminate(&held, rows[j]);
            if (top + j < n)
                PUT(top + j, pivot);
        }
    }

    /* The right-hand side's own factor is known only after a pass with the equations scaled. */
    real lift = 1;
    while (again) {
        extremes rights = no_extremes();
        equation first = FIRST_EQUATION;
        held = balanced(first, safe);
        widen(&rights, held.right);
        held.right = held.right * lift;
        NO_UNROLL
        for (long i = 0; i < n; i++) {
            equation row = EQUATION(i + 1);
            row = balanced(row, safe);
            widen(&rights, row.right);
            row.right = row.right * lift;
            equation pivot = eliminate(&held, row);
            PUT(i, pivot);
        }
        real needed = balancing_factor(rights, safe.low, safe.high);
        again = needed != lift;
        lift = needed;
    }

    real undo = 1 / lift;
    T next = ZERO, after = ZERO;
    long first_zero = n;
    for (long bottom = n - 1; bottom >= 0; bottom -= DEPTH) {
        equation rows[DEPTH];
        UNROLL
        for (int j = 0; j < DEPTH; j++) {
            long i = max(bottom - j, 0L);
            equation row = {U(0, i), U(1, i), U(2, i), U(3, i)};
            rows[j] = row;
        }
        UNROLL
        for (int j = 0; j < DEPTH; j++) {
            T rest = multiply_add(-rows[j].third, after, rows[j].right);
            after = next;
            next = quotient(multiply_add(-rows[j].second, next, rest), rows[j].first);
            if (bottom - j >= 0)
                ELEMENT(x, X, bottom - j) = next * undo;
            if (bottom - j >= 0 && is_zero(rows[j].first))
                first_zero = bottom - j;
        }
    }
    if (first_zero < n && info_buffer)
        START(info)[system] = (int)first_zero + 1;
    else if (first_zero < n)
        report_element(START(record), &claim, system, (uint)first_zero);
}
