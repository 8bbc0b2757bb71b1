/* Long tridiagonal systems by Wright's structured QR (1992). Unlike cyclic reduction it is backward
 * stable for every matrix, and it needs no part of the matrix to be regular.
 *
 * Pair j is the unknowns 2j - 1 and 2j. A link is two equations between two pairs, as equations 2j
 * and 2j + 1 are between pairs j and j + 1. Rotations join two neighbouring links into one, and
 * leave two pivot rows that give the pair between them.
 *
 * A work-item has FAN links of one level of a tree. On the way up it joins them into a link of the
 * next. On the way down it joins them again, keeping the pivot rows in registers, and solves for
 * its inner pairs. A system with a pivot near zero, or a right-hand side near the ends of the
 * range, is left to gtsv.cl, which has LAPACK's behaviour there. */
#include "cl/solvers/systems.cl"

#if IS_DOUBLE
#define EPSILON 0x1p-52
#else
#define EPSILON 0x1p-23f
#endif
#define NEGLIGIBLE (SMALLEST_NORMAL / EPSILON) /* a sum of squares with too few digits */

/* Where a row's coefficients start for each pair, and its right-hand side. */
enum { LEFT = 0, INNER = 2, RIGHT = 4, SIDE = 6, ROW };

typedef struct {
    T left[2][2], right[2][2], side[2];
    real largest; /* of the right-hand sides so far; infinite after a pivot near zero */
} link;

/* One launch. The links of a system are neighbours, and so are its pairs. */
typedef struct {
    long links, tasks; /* of each system */
    long systems_adjoin;
    long span; /* the equations behind a work-item's links */
} level;

/* Turns row `other` into `pivot`, so that its element in `column` vanishes. */
DEVICE void turn(T *pivot, T *other, int column)
{
    real squares = modulus_squared(pivot[column]) + modulus_squared(other[column]);
    real inverse = rsqrt(squares);
    T c = squares < NEGLIGIBLE ? ONE : pivot[column] * inverse;
    T s = squares < NEGLIGIBLE ? ZERO : other[column] * inverse;
    UNROLL
    for (int k = 0; k < ROW; k++) {
        T turned = multiply_add(conjugate(c), pivot[k], multiply(conjugate(s), other[k]));
        other[k] = k == column ? ZERO : multiply_add(c, other[k], -multiply(s, pivot[k]));
        pivot[k] = turned;
    }
}

/* The rounding errors of so many equations can make a pivot this large out of zero. */
DEVICE real after_pivots(real largest, const level *here, T first, T second)
{
    real noise = 2 * EPSILON * sqrt((float)here->span);
    return magnitude(first) > noise && magnitude(second) > noise ? largest : INFINITY;
}

/* The pivots are the two rows that lie next to the inner pair. So where the matrix is dominant, far
 * equations hardly mix, and the small parts of a solution keep their digits. */
DEVICE link join(const level *here, link a, link b, T (*pivots)[ROW])
{
    T rows[4][ROW];
    UNROLL
    for (int i = 0; i < 2; i++) {
        UNROLL
        for (int k = 0; k < 2; k++) {
            rows[i][LEFT + k] = a.left[i][k];
            rows[i][INNER + k] = a.right[i][k];
            rows[i][RIGHT + k] = rows[2 + i][LEFT + k] = ZERO;
            rows[2 + i][INNER + k] = b.left[i][k];
            rows[2 + i][RIGHT + k] = b.right[i][k];
        }
        rows[i][SIDE] = a.side[i];
        rows[2 + i][SIDE] = b.side[i];
    }
    turn(rows[1], rows[2], INNER);
    turn(rows[1], rows[0], INNER);
    turn(rows[1], rows[3], INNER);
    turn(rows[2], rows[0], INNER + 1);
    turn(rows[2], rows[3], INNER + 1);
    UNROLL
    for (int i = 0; i < 2; i++) {
        UNROLL
        for (int k = 0; k < ROW; k++)
            pivots[i][k] = rows[1 + i][k];
        UNROLL
        for (int k = 0; k < 2; k++) {
            a.left[i][k] = rows[3 * i][LEFT + k];
            a.right[i][k] = rows[3 * i][RIGHT + k];
        }
        a.side[i] = rows[3 * i][SIDE];
    }
    a.largest = after_pivots(fmax(a.largest, b.largest), here, rows[1][INNER], rows[2][INNER + 1]);
    return a;
}

/* Each equation is scaled by a power of two, as rotations would otherwise drown the small ones. One
 * past the last says that its unknown is zero. */
DEVICE link link_of_equations(SYSTEMS, const long *at, long number)
{
    link l;
    l.largest = 0;
    UNROLL
    for (int i = 0; i < 2; i++) {
        long row = 2 * number + i;
        T below = row > 0 && row < all.n ? ELEMENT(lower, LOWER, row - 1) : ZERO;
        T middle = row < all.n ? ELEMENT(diagonal, DIAGONAL, row) : ONE;
        T above = row < all.n - 1 ? ELEMENT(upper, UPPER, row) : ZERO;
        real factor = ratio_of(1, power_under(fmax(fmax(larger_part(below), larger_part(middle)),
                                                   larger_part(above))));
        l.left[i][0] = i ? ZERO : below * factor;
        l.left[i][1] = (i ? below : middle) * factor;
        l.right[i][0] = (i ? middle : above) * factor;
        l.right[i][1] = i ? above * factor : ZERO;
        l.side[i] = row < all.n ? ELEMENT(b, B, row) * factor : ZERO;
        l.largest = fmax(l.largest, larger_part(l.side[i]));
    }
    return l;
}

typedef struct {
    long system, task, at[ARRAYS];
    int count; /* of its links; 0 for a work-item that has none */
} seat;

DEVICE seat seat_in(const systems *all, const level *here)
{
    long number = (long)GROUP * ITEMS + ITEM,
         base = here->systems_adjoin ? all->batch : here->tasks;
    long high = number / base, low = number - high * base;
    seat s = {here->systems_adjoin ? low : high, here->systems_adjoin ? high : low};
    find_system(all, s.system, s.at);
    s.count =
        number < all->batch * here->tasks ? (int)min(here->links - s.task * FAN, (long)FAN) : 0;
    return s;
}

/* Without `links`, the level is that of the equations. */
DEVICE link join_own(SYSTEMS, const level *here, const seat *s, global const link *links,
                     T (*pivots)[2][ROW])
{
    link own[FAN];
    UNROLL
    for (int i = 0; i < FAN; i++) {
        long number = s->task * FAN + min(i, s->count - 1);
        if (links)
            own[i] = links[s->system * here->links + number];
        else
            own[i] = link_of_equations(lower, diagonal, upper, b, x, all, s->at, number);
    }
    UNROLL
    for (int i = 1; i < FAN; i++)
        if (i < s->count)
            own[0] = join(here, own[0], own[i], pivots[i - 1]);
    return own[0];
}

KERNEL(ITEMS)
void go_up(SYSTEMS, level here, global const link *links, global link *joined)
{
    const seat s = seat_in(&all, &here);
    T pivots[FAN - 1][2][ROW];
    if (s.count > 0)
        joined[s.system * here.tasks + s.task] =
            join_own(lower, diagonal, upper, b, x, all, &here, &s, links, pivots);
}

DEVICE void solve_inner(T (*pivots)[ROW], const T *left, const T *right, T *inner)
{
    UNROLL
    for (int i = 1; i >= 0; i--) {
        const T *row = pivots[i];
        T rest = i ? row[SIDE] : multiply_add(-row[INNER + 1], inner[1], row[SIDE]);
        UNROLL
        for (int k = 0; k < 2; k++)
            rest = multiply_add(-row[LEFT + k], left[k],
                                multiply_add(-row[RIGHT + k], right[k], rest));
        inner[i] = quotient(rest, row[INNER + i]);
    }
}

/* The link of a whole system has two unknowns, as the outer halves of its pairs do not exist. */
DEVICE real solve_ends(const level *here, link whole, T *left, T *right)
{
    T rows[2][ROW] = {{ZERO}}, ends[2];
    UNROLL
    for (int i = 0; i < 2; i++) {
        rows[i][INNER] = whole.left[i][1];
        rows[i][INNER + 1] = whole.right[i][0];
        rows[i][SIDE] = whole.side[i];
    }
    turn(rows[0], rows[1], INNER);
    left[0] = left[1] = right[0] = right[1] = ZERO;
    solve_inner(rows, left, right, ends);
    left[1] = ends[0];
    right[0] = ends[1];
    return after_pivots(whole.largest, here, rows[0][INNER], rows[1][INNER + 1]);
}

/* `outer` has the pairs of the level above, unless this is the top. `pairs` gets this level's,
 * unless that is the equations'. */
KERNEL(ITEMS)
void go_down(SYSTEMS, level here, global const link *links, global const T *outer, global T *pairs,
             global int *doubts, safe_range safe)
{
    const seat s = seat_in(&all, &here);
    if (s.count == 0 || (outer && doubts[s.system]))
        return;
    T pivots[FAN - 1][2][ROW], left[2], right[2];
    link whole = join_own(lower, diagonal, upper, b, x, all, &here, &s, links, pivots);
    if (outer) {
        outer += 2 * (s.system * (here.tasks + 1) + s.task);
        UNROLL
        for (int k = 0; k < 2; k++) {
            left[k] = outer[k];
            right[k] = outer[2 + k];
        }
    } else {
        bool doubt = is_outside(solve_ends(&here, whole, left, right), safe.low, safe.high);
        doubts[s.system] = doubt;
        if (doubt)
            return;
    }

    const long *at = s.at;
    UNROLL
    for (int i = FAN - 1; i >= 0; i--) {
        if (i >= s.count)
            continue;
        T start[2] = {left[0], left[1]};
        if (i > 0)
            solve_inner(pivots[i - 1], left, right, start);
        long number = s.task * FAN + i;
        if (links) {
            global T *pair = pairs + 2 * (s.system * (here.links + 1) + number);
            pair[1] = start[1];
            pair[2] = right[0];
            if (number == 0)
                pair[0] = ZERO;
            if (number == here.links - 1)
                pair[3] = ZERO;
        } else {
            ELEMENT(x, X, 2 * number) = start[1];
            if (2 * number + 1 < all.n)
                ELEMENT(x, X, 2 * number + 1) = right[0];
        }
        right[0] = start[0];
        right[1] = start[1];
    }
}
