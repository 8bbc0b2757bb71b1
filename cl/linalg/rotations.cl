/* Jacobi's rotations, of matrices of up to SIDE rows that a group keeps in local memory. */
#include "cl/linalg/stack.cl"

#define PAIRS (SIDE / 2)

/* The pad of 1 puts the elements of a column in different banks. */
typedef T padded_row[SIDE + 1];

/* Rows (x, y) become (x - (d x + s y), y - (d y - conj(s) x)), where d = 1 - cos. A small angle
 * then still changes the rows by as little as it should, which keeps Z unitary over many sweeps. */
typedef struct {
    T s;
    real d;
} rotation;

DEVICE void rotate(rotation r, T *x, T *y)
{
    T old_x = *x;
    *x -= multiply_add(r.s, *y, old_x * r.d);
    *y -= multiply_add(-conjugate(r.s), old_x, *y * r.d);
}

/* The smaller rotation that makes [first, off; conj(off), second] diagonal. */
DEVICE rotation rotation_for(real first, real second, T off)
{
    real half_gap = (second - first) / 2;
    real unit = ratio_of(1, power_under(fabs(half_gap) + magnitude(off)));
    half_gap *= unit;
    off = off * unit;
    real squares = half_gap * half_gap + modulus_squared(off);
    real side = fabs(half_gap) + squares * rsqrt(squares);
    real inverse = rsqrt(side * side + modulus_squared(off));
    rotation r;
    r.s = off * copysign(inverse, half_gap);
    r.d = modulus_squared(r.s) / (1 + side * inverse);
    return r;
}

/* The two indices of a pair: a round-robin tournament, or each of one half against the other. */
DEVICE int first_of(int pair, int step, int n, bool crossing)
{
    return crossing ? pair : pair + step - (pair + step >= n - 1 ? n - 1 : 0);
}

DEVICE int second_of(int pair, int step, int n, bool crossing)
{
    if (crossing)
        return pair + step + (pair + step < n / 2 ? n / 2 : 0);
    return pair == 0 ? n - 1 : step - pair + (step < pair ? n - 1 : 0);
}

/* An element is rotated away if it exceeds the tolerance times the larger of its two on the
 * diagonal and the floor. In a Gram matrix that is their geometric mean, if both exceed the floor.
 */
typedef struct {
    real tolerance, floor_size;
    bool gram;
} criterion;

typedef struct {
    rotation of_pair[PAIRS];
    volatile int latest; /* the number of the last step that rotated, from 1 */
} rotations;

DEVICE void choose_rotation(local padded_row *a, int p, int q, criterion when, int number,
                            local rotations *turns)
{
    real first = fabs(real_part(a[p][p])), second = fabs(real_part(a[q][q]));
    T off = a[p][q];
    real measure =
        when.gram ? sqrt(first) * sqrt(second) : fmax(fmax(first, second), when.floor_size);
    rotation r = {ZERO, 0};
    if (magnitude(off) > when.tolerance * measure &&
        (!when.gram || fmin(first, second) > when.floor_size)) {
        r = rotation_for(real_part(a[p][p]), real_part(a[q][q]), off);
        turns->latest = number;
    }
    turns->of_pair[ITEM] = r;
}

/* Cyclic Jacobi on a Hermitian matrix of even order. z, unless it is null, takes the same rotations
 * of its rows. A step pairs all the indices up. A work-item for each pair chooses its rotation;
 * then each 2x2 block, two pairs' rows and columns, is rotated by one work-item. */
DEVICE void diagonalise(local padded_row *a, local padded_row *z, local rotations *turns, int n,
                        criterion when, int sweeps, bool crossing)
{
    if (ITEM == 0)
        turns->latest = 0;
    sync_group();
    int steps = crossing ? n / 2 : n - 1;
    for (int done = 0, step = 0, quiet = 0; done < sweeps * steps && quiet < steps; done++) {
        if (ITEM < n / 2)
            choose_rotation(a, first_of(ITEM, step, n, crossing),
                            second_of(ITEM, step, n, crossing), when, done + 1, turns);
        sync_group();
        quiet = done + 1 - turns->latest;
        for (uint block = ITEM; quiet == 0 && block < n / 2 * PAIRS; block += ITEMS) {
            int down = block / PAIRS, across = block % PAIRS;
            if (across >= n / 2)
                continue;
            int p = first_of(down, step, n, crossing), q = second_of(down, step, n, crossing);
            int u = first_of(across, step, n, crossing), v = second_of(across, step, n, crossing);
            rotation left = turns->of_pair[down], right = turns->of_pair[across];
            right.s = conjugate(right.s);
            T pu = a[p][u], pv = a[p][v], qu = a[q][u], qv = a[q][v];
            if (z) {
                int far = across + n / 2;
                T x = z[p][across], y = z[q][across], far_x = z[p][far], far_y = z[q][far];
                rotate(left, &x, &y);
                rotate(left, &far_x, &far_y);
                z[p][across] = x, z[q][across] = y, z[p][far] = far_x, z[q][far] = far_y;
            }
            rotate(left, &pu, &qu);
            rotate(left, &pv, &qv);
            rotate(right, &pu, &pv);
            rotate(right, &qu, &qv);
            bool cleared = down == across && !is_zero(left.s);
            a[p][u] = pu, a[p][v] = cleared ? ZERO : pv, a[q][u] = cleared ? ZERO : qu,
            a[q][v] = qv;
        }
        step = step == steps - 1 ? 0 : step + 1;
        sync_group();
    }
}
