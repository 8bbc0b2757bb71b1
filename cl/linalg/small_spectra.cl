/* The whole eigenproblem, or the whole SVD, of a matrix of up to SIDE rows in one group. Both
 * divide it by a power of two, rotate it until nothing changes, and sort. A matrix that is not
 * finite is not rotated, and its values and its `scale` are NaN. */
#include "cl/linalg/rotations.cl"

#define MOST_SWEEPS 60
/* The work-items that rotate one pair of the SVD's vectors. */
#define TEAM (ITEMS < PAIRS * 8 ? ITEMS / PAIRS : 8)

#define EACH_ELEMENT(i, j)                                                                         \
    for (int at = ITEM, i = at / SIDE, j = at % SIDE; at < SIDE * SIDE; at += ITEMS, i = at / SIDE)

/* Divides a by a power of two near its largest element, and makes z the identity. It returns that
 * element's size, or NaN. */
DEVICE real normalise(local padded_row *a, local padded_row *z, local real *sizes)
{
    sync_group_global(); /* the results may take the place of the matrix that was just read */
    if (ITEM < SIDE) {
        real largest = 0;
        for (int j = 0; j < SIDE; j++)
            largest = fmax(largest, larger_part(a[ITEM][j]));
        for (int j = 0; j < SIDE; j++) /* NaN times 0 is NaN, and so is infinity times 0 */
            largest += magnitude(a[ITEM][j] * (real)0);
        sizes[ITEM] = largest;
    }
    sync_group();
    real largest = 0;
    NO_UNROLL
    for (int i = 0; i < SIDE; i++)
        largest = is_less(largest, sizes[i]) ? sizes[i] : largest;
    EACH_ELEMENT (i, j) {
        a[i][j] = isnan(largest) ? ZERO : a[i][j] / power_under(largest);
        z[i][j] = i == j ? ONE : ZERO;
    }
    sync_group();
    return largest;
}

/* order[k] becomes the index of the k-th smallest of the first n keys, and beyond those k. */
DEVICE void sort_keys(local const real *keys, int n, local int *order)
{
    sync_group();
    if (ITEM < SIDE) {
        int place = ITEM < n ? 0 : ITEM;
        for (int k = 0; k < n && ITEM < n; k++)
            place += keys[k] < keys[ITEM] || (keys[k] == keys[ITEM] && k < ITEM);
        order[place] = ITEM;
    }
    sync_group();
}

DEVICE real scaled_back(real value, real largest)
{
    return isnan(largest) ? NAN : value * power_under(largest);
}

/* It reads the lower triangle. */
KERNEL(ITEMS)
void small_eigh(STACK(const T, matrix), STACK(real, values), STACK(T, vectors), STACK(real, scale),
                int n)
{
    SHARED padded_row a[SIDE], z[SIDE];
    SHARED rotations turns;
    SHARED real keys[SIDE];
    SHARED int order[SIDE];
    EACH_ELEMENT (i, j) {
        T element = max(i, j) < n ? AT(matrix, GROUP, max(i, j), min(i, j)) : ZERO;
        a[i][j] = i > j ? element : i < j ? conjugate(element) : make_T(real_part(element), 0);
    }
    real largest = normalise(a, z, keys);
    const criterion when = {EPSILON, largest / power_under(largest) / 2, false};
    diagonalise(a, vectors_buffer ? z : 0, &turns, n + n % 2, when, MOST_SWEEPS, false);
    if (ITEM < n)
        keys[ITEM] = real_part(a[ITEM][ITEM]);
    sort_keys(keys, n, order);
    if (ITEM < n)
        AT(values, GROUP, ITEM, 0) = scaled_back(keys[order[ITEM]], largest);
    EACH_ELEMENT (i, k)
        if (vectors_buffer && i < n && k < n)
            AT(vectors, GROUP, i, k) = conjugate(z[order[k]][i]);
    if (ITEM == 0)
        AT(scale, GROUP, 0, 0) = scaled_back(0, largest);
}

DEFINE_SHUFFLE(shuffle_real, real)

/* Rotates the first n rows of w, an even number, until they are orthogonal, and z with them. */
DEVICE void orthogonalise(lane_scratch lanes, local padded_row *w, local padded_row *z, int n,
                          real tolerance, local volatile int *latest)
{
    int pair = min(ITEM / TEAM, n / 2 - 1), member = ITEM % TEAM, step = 0;
    for (int done = 0, last = 0; done < MOST_SWEEPS * (n - 1) && done - last < n - 1; done++) {
        int p = first_of(pair, step, n, false), q = second_of(pair, step, n, false);
        step = step == n - 2 ? 0 : step + 1;
        bool is_mine = ITEM / TEAM == pair;
        T x[SIDE / TEAM], y[SIDE / TEAM];
        T across = ZERO;
        real first = 0, second = 0;
        UNROLL
        for (int k = 0; k < SIDE / TEAM; k++) {
            x[k] = is_mine ? w[p][k * TEAM + member] : ZERO;
            y[k] = is_mine ? w[q][k * TEAM + member] : ZERO;
            across = multiply_add(x[k], conjugate(y[k]), across);
            first += modulus_squared(x[k]);
            second += modulus_squared(y[k]);
        }
        UNROLL
        for (int apart = 1; apart < TEAM; apart *= 2) {
            across += shuffle_T(lanes, across, LANE ^ apart);
            first += shuffle_real(lanes, first, LANE ^ apart);
            second += shuffle_real(lanes, second, LANE ^ apart);
        }
        if (fmin(first, second) > NEGLIGIBLE &&
            magnitude(across) * rsqrt(first) * rsqrt(second) > tolerance) {
            rotation r = rotation_for(first, second, across);
            latest[done % 2] = done + 1;
            UNROLL
            for (int k = 0; k < SIDE / TEAM; k++) {
                int i = k * TEAM + member;
                T upper = z[p][i], lower = z[q][i];
                rotate(r, &x[k], &y[k]);
                rotate(r, &upper, &lower);
                w[p][i] = x[k], w[q][i] = y[k], z[p][i] = upper, z[q][i] = lower;
            }
        }
        sync_group();
        last = max(last, latest[done % 2]);
    }
}

/* Rows order[0] to order[k - 1] of w are orthonormal in their first m columns. This adds the next:
 * the axis that they cover least, less its parts along them, which are taken off twice. */
DEVICE void extend_basis(local padded_row *w, local const int *order, int k, int m, local T *sums)
{
    local T *row = w[order[k]];
    if (ITEM < m) {
        real covered = 0;
        for (int j = 0; j < k; j++)
            covered += modulus_squared(w[order[j]][ITEM]);
        sums[ITEM] = make_T(covered, 0);
    }
    sync_group();
    int axis = 0;
    for (int i = 1; i < m; i++)
        axis = real_part(sums[i]) < real_part(sums[axis]) ? i : axis;
    T own = ITEM == axis ? ONE : ZERO;
    for (int pass = 0; pass < 3; pass++) {
        if (ITEM < m)
            row[ITEM] = own;
        sync_group();
        if (ITEM <= k) {
            T sum = ZERO;
            for (int i = 0; i < m; i++)
                sum = multiply_add(conjugate(w[order[ITEM]][i]), row[i], sum);
            sums[ITEM] = sum;
        }
        sync_group();
        for (int j = 0; j < k && ITEM < m && pass < 2; j++)
            own = multiply_add(-sums[j], w[order[j]][ITEM], own);
    }
    if (ITEM < m)
        row[ITEM] = own / sqrt(real_part(sums[k]));
    sync_group();
}

/* matrix = u diag(s) v', for m >= n. u has `columns` columns, or none if it is absent. The rows of
 * w are the matrix's columns. */
KERNEL(ITEMS)
void small_svd(STACK(const T, matrix), STACK(real, s), STACK(T, u), STACK(real, scale), int n,
               STACK(T, v), int m, int columns)
{
    SHARED padded_row w[SIDE], z[SIDE];
    SHARED T sums[SIDE];
    SHARED real keys[SIDE]; /* the negatives of the rows' lengths */
    SHARED int order[SIDE];
    SHARED volatile int latest[2];
    LANE_SCRATCH(ITEMS);
    EACH_ELEMENT (i, j)
        w[j][i] = i < m && j < n ? AT(matrix, GROUP, i, j) : ZERO;
    if (ITEM < 2)
        latest[ITEM] = 0;
    real largest = normalise(w, z, keys);
    orthogonalise(lanes, w, z, n + n % 2, EPSILON * sqrt((real)m), latest);
    if (ITEM < n) {
        real squares = 0;
        for (int i = 0; i < m; i++)
            squares += modulus_squared(w[ITEM][i]);
        keys[ITEM] = -sqrt(squares);
        for (int i = 0; i < m; i++)
            w[ITEM][i] = w[ITEM][i] / sqrt(squares);
    }
    sort_keys(keys, n, order);
    int rank = 0;
    for (int k = 0; k < n; k++)
        rank += keys[k] * keys[k] > 2 * NEGLIGIBLE;
    for (int k = rank; k < columns; k++)
        extend_basis(w, order, k, m, sums);

    if (ITEM < n)
        AT(s, GROUP, ITEM, 0) = scaled_back(-keys[order[ITEM]], largest);
    EACH_ELEMENT (i, k) {
        if (i < m && k < columns)
            AT(u, GROUP, i, k) = w[order[k]][i];
        if (v_buffer && i < n && k < n)
            AT(v, GROUP, i, k) = z[order[k]][i];
    }
    if (ITEM == 0)
        AT(scale, GROUP, 0, 0) = scaled_back(0, largest);
}
