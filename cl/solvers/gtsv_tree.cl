/* Long tridiagonal systems by Wright's structured QR (1992). Unlike cyclic reduction it is backward
 * stable for every matrix, and it needs no part of the matrix to be regular.
 *
 * Pair j is the unknowns 2j - 1 and 2j. A link is two equations between two pairs, as equations 2j
 * and 2j + 1 are between pairs j and j + 1. Rotations join two neighbouring links into one, and
 * leave two pivot rows that give the pair between them.
 *
 * On the way up, each work-item joins a run of `fan` links in turn, and its group joins the runs in
 * a tree in local memory. The groups' links are the next level's. On the way down, the pivot rows
 * give the pairs in the opposite order. A system with a pivot near zero, or a right-hand side near
 * the ends of the range, is left to gtsv.cl, which has LAPACK's behaviour there. */
#include "cl/solvers/shared.h"
#include "cl/solvers/systems.cl"

/* Where a row's coefficients start for each pair, and its right-hand side. */
enum { LEFT = 0, INNER = 2, RIGHT = 4, SIDE = 6, ROW };

typedef struct {
    T left[2][2], right[2][2], side[2];
    real largest; /* of the right-hand sides so far; infinite after a pivot near zero */
} link;

/* The pivot rows of one join. */
typedef struct {
    T rows[2][ROW];
} pivots;

/* A work-item's place among a level's links. */
typedef struct {
    long system, group, at[ARRAYS]; /* the group is counted within its system */
    int runs;                       /* of that group */
    long first;
    int count; /* of its own run */
    global T *stored;
} seat;

DEVICE seat seat_in(const systems *all, const gtsv_level *here, global T *stored)
{
    seat s = {GROUP / here->groups, GROUP % here->groups};
    find_system(all, s.system, s.at);
    int links = (int)min(here->links - s.group * ITEMS * here->fan, (long)ITEMS * here->fan);
    s.runs = (links + here->fan - 1) / here->fan;
    s.first = (s.group * ITEMS + ITEM) * here->fan;
    s.count = min(links - ITEM * here->fan, here->fan);
    s.stored = stored + (long)GROUP * here->fan * PIVOT_ELEMENTS * ITEMS;
    return s;
}

/* Stores or loads the pivots of the join that takes in link i of a run. Runs lie side by side. */
DEVICE void move_pivots(const seat *s, int run, int i, pivots *p, bool stores)
{
    global T *element = s->stored + i * PIVOT_ELEMENTS * ITEMS + run;
    UNROLL
    for (int k = 0; k < 2 * ROW; k++) {
        if (k == ROW + INNER)
            continue;
        if (stores)
            *element = p->rows[k / ROW][k % ROW];
        else
            p->rows[k / ROW][k % ROW] = *element;
        element += ITEMS;
    }
}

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
DEVICE real after_pivots(real largest, float equations, T first, T second)
{
    real noise = 2 * EPSILON * equations * rsqrt(equations);
    return magnitude(first) > noise && magnitude(second) > noise ? largest : INFINITY;
}

/* The pivots are the two rows that lie next to the inner pair. So where the matrix is dominant, far
 * equations hardly mix, and the small parts of a solution keep their digits. */
DEVICE link join(link a, link b, float equations, pivots *p)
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
            p->rows[i][k] = rows[1 + i][k];
        UNROLL
        for (int k = 0; k < 2; k++) {
            a.left[i][k] = rows[3 * i][LEFT + k];
            a.right[i][k] = rows[3 * i][RIGHT + k];
        }
        a.side[i] = rows[3 * i][SIDE];
    }
    a.largest =
        after_pivots(fmax(a.largest, b.largest), equations, rows[1][INNER], rows[2][INNER + 1]);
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

/* Without `links`, the level is that of the equations. */
DEVICE link link_at(SYSTEMS, const gtsv_level *here, const seat *s, global const link *links, int i)
{
    long number = min(s->first + i, here->links - 1);
    if (links)
        return links[s->system * here->links + number];
    return link_of_equations(lower, diagonal, upper, b, x, all, s->at, number);
}

typedef struct {
    T at[2];
} pair;

DEVICE pair pair_between(const pivots *p, pair left, pair right)
{
    pair inner;
    UNROLL
    for (int i = 1; i >= 0; i--) {
        const T *row = p->rows[i];
        T rest = i ? row[SIDE] : multiply_add(-row[INNER + 1], inner.at[1], row[SIDE]);
        UNROLL
        for (int k = 0; k < 2; k++)
            rest = multiply_add(-row[LEFT + k], left.at[k],
                                multiply_add(-row[RIGHT + k], right.at[k], rest));
        inner.at[i] = quotient(rest, row[INNER + i]);
    }
    return inner;
}

/* The link of a whole system has two unknowns, as the outer halves of its pairs do not exist. It
 * returns the link's last `largest`. */
DEVICE real solve_ends(link whole, float equations, global pair *ends)
{
    pivots p = {{{ZERO}}};
    UNROLL
    for (int i = 0; i < 2; i++) {
        p.rows[i][INNER] = whole.left[i][1];
        p.rows[i][INNER + 1] = whole.right[i][0];
        p.rows[i][SIDE] = whole.side[i];
    }
    turn(p.rows[0], p.rows[1], INNER);
    const pair none = {{ZERO, ZERO}}, both = pair_between(&p, none, none);
    const pair left = {{ZERO, both.at[0]}}, right = {{both.at[1], ZERO}};
    ends[0] = left;
    ends[1] = right;
    return after_pivots(whole.largest, equations, p.rows[0][INNER], p.rows[1][INNER + 1]);
}

/* A group leaves its link in `joined`. At the top, where that is absent, it leaves its pairs in
 * `outer`, and says whether it doubts them. */
KERNEL(ITEMS)
void go_up(SYSTEMS, gtsv_level here, global T *stored, global pair *outer, global int *doubts,
           global const link *links, global link *joined, safe_range safe)
{
    SHARED link runs[ITEMS];
    const seat s = seat_in(&all, &here, stored);
    float each = (float)all.n / here.links; /* equations behind a link */
    pivots p;
    link own = link_at(lower, diagonal, upper, b, x, all, &here, &s, links, 0);
    link next = link_at(lower, diagonal, upper, b, x, all, &here, &s, links, 1);
    NO_UNROLL
    for (int i = 1; i < s.count; i++) {
        link taken = next;
        next =
            link_at(lower, diagonal, upper, b, x, all, &here, &s, links, min(i + 1, s.count - 1));
        own = join(own, taken, each * (i + 1), &p);
        move_pivots(&s, ITEM, i, &p, true);
    }
    runs[ITEM] = own;

    /* The first work-items make a level's joins, so that whole warps can rest. */
    NO_UNROLL
    for (int apart = 1; apart < s.runs; apart *= 2) {
        sync_group();
        int run = (2 * ITEM + 1) * apart;
        if (run < s.runs) {
            runs[run - apart] = join(runs[run - apart], runs[run], 2 * each * here.fan * apart, &p);
            move_pivots(&s, run, 0, &p, true);
        }
    }
    if (ITEM == 0 && joined)
        joined[GROUP] = runs[0];
    else if (ITEM == 0)
        doubts[GROUP] =
            is_outside(solve_ends(runs[0], all.n, outer + 2 * GROUP), safe.low, safe.high);
}

/* `outer` has the pairs between the groups. `pairs` gets those between the links, unless this is
 * the level of the equations. */
KERNEL(ITEMS)
void go_down(SYSTEMS, gtsv_level here, global T *stored, global const pair *outer,
             global const int *doubts, global pair *pairs)
{
    SHARED pair starts[ITEMS + 1]; /* of the runs */
    const seat s = seat_in(&all, &here, stored);
    pivots p;
    if (ITEM < 2)
        starts[ITEM * s.runs] = outer[GROUP + s.system + ITEM];
    sync_group();
    NO_UNROLL
    for (int apart = ITEMS / 2; apart > 0; apart /= 2) {
        if ((ITEM & (2 * apart - 1)) == apart && ITEM < s.runs) {
            /* Intel's CPU runtime goes wrong if these are loaded ahead of the barriers. */
            move_pivots(&s, ITEM, 0, &p, false);
            starts[ITEM] =
                pair_between(&p, starts[ITEM - apart], starts[min(ITEM + apart, s.runs)]);
        }
        sync_group();
    }
    if (s.count <= 0 || doubts[s.system])
        return;

    const long *at = s.at;
    pair left = starts[ITEM], right = starts[ITEM + 1];
    if (pairs && s.first + s.count == here.links)
        pairs[s.system * (here.links + 1) + here.links] = right;
    NO_UNROLL
    for (int i = s.count - 1; i >= 0; i--) {
        pair start = left;
        if (i > 0) {
            move_pivots(&s, ITEM, i, &p, false);
            start = pair_between(&p, left, right);
        }
        long number = s.first + i;
        if (pairs)
            pairs[s.system * (here.links + 1) + number] = start;
        else
            ELEMENT(x, X, 2 * number) = start.at[1];
        if (!pairs && 2 * number + 1 < all.n)
            ELEMENT(x, X, 2 * number + 1) = right.at[0];
        right = start;
    }
}
