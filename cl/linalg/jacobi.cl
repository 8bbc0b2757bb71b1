/* Cyclic Jacobi on one Hermitian matrix of up to SIDE rows, which a group keeps in local memory
 * beside the product Z of its rotations. A step pairs all the indices up. A work-item for each pair
 * chooses its rotation; then each 2x2 block, two pairs' rows and columns, is rotated by one
 * work-item. */
#include "cl/linalg/stack.cl"

#define PAIRS (SIDE / 2)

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
    real unit = 1 / power_under(fabs(half_gap) + magnitude(off));
    half_gap *= unit;
    off = off * unit;
    real side = fabs(half_gap) + sqrt(half_gap * half_gap + modulus_squared(off));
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

#define MATRIX(name) (START(name) + outer * name##_outer + inner * name##_strides.matrix)
#define BATCHES(type, name) STACK(type, name), long name##_outer

KERNEL(ITEMS)
void jacobi(BATCHES(const T, a), BATCHES(T, z), BATCHES(real, values), ARRAY(int, busy), int inners,
            int n, real tolerance, real floor_size, int sweeps, int gram, int crossing,
            int exchange)
{
    /* The pad of 1 puts the elements of a column in different banks. */
    SHARED T a[SIDE][SIDE + 1], z[SIDE][SIDE + 1];
    SHARED rotation rotations[PAIRS];
    SHARED volatile int latest; /* the number of the last step that rotated, from 1 */
    long outer = GROUP / inners;
    int inner = GROUP % inners;
    for (int at = ITEM; at < n * SIDE; at += ITEMS) {
        int i = at / SIDE, j = at % SIDE;
        /* z holds the input for now, from which a gets its Hermitian part. */
        z[i][j] = j < n ? MATRIX(a)[i * a_strides.row + j * a_strides.column] : ZERO;
    }
    latest = 0;
    sync_group();
    for (int at = ITEM; at < n * SIDE; at += ITEMS)
        if (at % SIDE < n)
            a[at / SIDE][at % SIDE] =
                (z[at / SIDE][at % SIDE] + conjugate(z[at % SIDE][at / SIDE])) * (real)0.5f;
    sync_group();
    for (int at = ITEM; at < n * SIDE; at += ITEMS)
        z[at / SIDE][at % SIDE] = at / SIDE == at % SIDE ? ONE : ZERO;

    int steps = crossing ? n / 2 : n - 1;
    int quiet = 0;
    for (int done = 0; done < sweeps * steps && quiet < steps; done++) {
        int step = done % steps;
        if (ITEM < n / 2) {
            int p = first_of(ITEM, step, n, crossing), q = second_of(ITEM, step, n, crossing);
            real first = fabs(real_part(a[p][p])), second = fabs(real_part(a[q][q]));
            T off = a[p][q];
            real measure =
                gram ? sqrt(first) * sqrt(second) : fmax(fmax(first, second), floor_size);
            rotation r = {ZERO, 0};
            if (magnitude(off) > tolerance * measure &&
                (!gram || fmin(first, second) > floor_size)) {
                r = rotation_for(real_part(a[p][p]), real_part(a[q][q]), off);
                latest = done + 1;
            }
            rotations[ITEM] = r;
        }
        sync_group();
        quiet = done + 1 - latest;
        for (int block = ITEM; quiet == 0 && block < n / 2 * PAIRS; block += ITEMS) {
            int down = block / PAIRS, across = block % PAIRS;
            if (across >= n / 2)
                continue;
            int p = first_of(down, step, n, crossing), q = second_of(down, step, n, crossing);
            int u = first_of(across, step, n, crossing), v = second_of(across, step, n, crossing);
            rotation left = rotations[down], right = rotations[across];
            right.s = conjugate(right.s);
            T pu = a[p][u], pv = a[p][v], qu = a[q][u], qv = a[q][v];
            rotate(left, &pu, &qu);
            rotate(left, &pv, &qv);
            rotate(right, &pu, &pv);
            rotate(right, &qu, &qv);
            bool cleared = down == across && !is_zero(left.s);
            a[p][u] = pu, a[p][v] = cleared ? ZERO : pv, a[q][u] = cleared ? ZERO : qu,
            a[q][v] = qv;
            for (int column = across; column < n; column += n / 2) {
                T x = z[p][column], y = z[q][column];
                rotate(left, &x, &y);
                z[p][column] = x, z[q][column] = y;
            }
        }
        sync_group();
    }

    for (int at = ITEM; at < n * SIDE; at += ITEMS) {
        int i = at / SIDE, j = at % SIDE;
        int row = !exchange ? i : i < n / 2 ? i + n / 2 : i - n / 2;
        if (j < n)
            MATRIX(z)[row * z_strides.row + j * z_strides.column] = z[i][j];
        if (j == i && values_buffer)
            MATRIX(values)[row * values_strides.row] = real_part(a[i][i]);
    }
    if (ITEM == 0 && latest > 0)
        *START(busy) = 1;
}
