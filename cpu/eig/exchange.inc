/* Reordering a Schur form, by exchanges of neighbouring blocks (Bai and Demmel, 1993). */

/* The rows of the block that ends before row `end`, and does not start before `top`. */
static inline int TYPED(block_before)(strided h, int top, int end)
{
    return !IS_COMPLEX && end - 2 >= top && EL(h, end - 1, end - 2) != 0 ? 2 : 1;
}

/* Solves the system of order n whose last column is its right-hand side, with complete pivoting.
 * A pivot under `least` is raised to that. */
static void TYPED(solve_tiny)(T a[4][5], int n, REAL least, T x[4])
{
    int rows[4] = {0, 1, 2, 3}, columns[4] = {0, 1, 2, 3};
    T inverses[4];
    for (int k = 0; k < n; k++) {
        int p = k, q = k;
        REAL largest = 0;
        for (int i = k; i < n; i++)
            for (int j = k; j < n; j++)
                if (magnitude(a[rows[i]][columns[j]]) > largest)
                    largest = magnitude(a[rows[i]][columns[j]]), p = i, q = j;
        int row = rows[p], column = columns[q];
        rows[p] = rows[k], rows[k] = row;
        columns[q] = columns[k], columns[k] = column;
        inverses[k] = quotient(ONE, largest < least ? least : a[row][column]);
        for (int i = k + 1; i < n; i++) {
            T multiplier = multiply(a[rows[i]][column], inverses[k]);
            for (int j = 0; j < 5; j++)
                a[rows[i]][j] -= multiply(multiplier, a[row][j]);
        }
    }
    for (int k = n - 1; k >= 0; k--) {
        T side = a[rows[k]][4];
        for (int j = k + 1; j < n; j++)
            side -= multiply(a[rows[k]][columns[j]], x[columns[j]]);
        x[columns[k]] = multiply(side, inverses[k]);
    }
}

/* For d = [a b; 0 c] with blocks of `upper` and `lower` rows, and elements up to 2: the reflectors
 * that make a triangle of (x; I), where x c - a x = b. Its columns span c's invariant subspace. */
static void TYPED(exchanging_mirrors)(T d[4][4], int upper, int lower, TYPED(mirror) mirrors[2])
{
    T system[4][5] = {{0}}, x[4], basis[4][2] = {{0}};
    REAL largest = 0;
    for (int j = 0; j < lower; j++)
        for (int i = 0; i < upper; i++) {
            T *row = system[j * upper + i];
            for (int k = 0; k < upper; k++)
                row[j * upper + k] -= d[i][k];
            for (int k = 0; k < lower; k++)
                row[k * upper + i] += d[upper + k][upper + j];
            row[4] = d[i][upper + j];
            largest += magnitude(d[i][i]) + magnitude(d[upper + j][upper + j]);
        }
    REAL least = EPSILON * largest / 8;
    TYPED(solve_tiny)(system, upper * lower, least > 1 / ROOMY ? least : 1 / ROOMY, x);
    for (int j = 0; j < lower; j++) {
        for (int i = 0; i < upper; i++)
            basis[i][j] = x[j * upper + i];
        basis[upper + j][j] = 1;
    }
    mirrors[0] = TYPED(mirror_of)(&basis[0][0], basis[1][0], basis[2][0]);
    TYPED(reflect)(mirrors[0], &basis[0][1], &basis[1][1], &basis[2][1]);
    mirrors[1] = TYPED(mirror_of)(&basis[1][1], basis[2][1], basis[3][1]);
}

/* Whether the reflectors leave only rounding errors under the exchanged blocks of d. */
static bool TYPED(exchange_is_stable)(T d[4][4], int upper, int lower,
                                      const TYPED(mirror) mirrors[2])
{
    for (int k = 0; k < lower; k++) {
        for (int j = 0; j < 4; j++)
            TYPED(reflect)(mirrors[k], &d[k][j], &d[k + 1][j], &d[k + 2][j]);
        for (int i = 0; i < 4; i++)
            TYPED(reflect)(TYPED(from_right)(mirrors[k]), &d[i][k], &d[i][k + 1], &d[i][k + 2]);
    }
    bool stable = true;
    for (int i = lower; i < upper + lower; i++)
        for (int j = 0; j < lower; j++)
            stable &= magnitude(d[i][j]) <= 20 * EPSILON;
    return stable;
}

/* Exchanges the block of `upper` rows at row k with the next, unless they are too close for that.
 * Blocks of two rows are left for settle_pair, so that they keep their size meanwhile. */
static bool TYPED(exchange)(const TYPED(similar) * s, int k, int upper, int lower)
{
    strided h = s->h;
    int end = k + upper + lower;
    T d[4][4] = {{0}}, first = EL(h, k, k), last = EL(h, end - 1, end - 1);
    REAL shrinkage = 1 / power_under(TYPED(largest_element)(h, k, end));
    for (int i = k; i < end; i++)
        for (int j = k; j < end; j++)
            d[i - k][j - k] = EL(h, i, j) * shrinkage;
    TYPED(mirror) mirrors[2];
    TYPED(exchanging_mirrors)(d, upper, lower, mirrors);
    if (!TYPED(exchange_is_stable)(d, upper, lower, mirrors))
        return false;
    for (int j = 0; j < lower; j++)
        TYPED(transform)(s, mirrors[j], k + j, k + j + upper, k, end);
    for (int i = k + lower; i < end; i++)
        for (int j = k; j < k + lower; j++)
            EL(h, i, j) = 0;
    if (lower == 1)
        EL(h, k, k) = last;
    if (upper == 1)
        EL(h, end - 1, end - 1) = first;
    return true;
}

/* Moves the block of `rows` at row k up to row `top`, or as far as it goes. Returns where it is. */
static int TYPED(move_up)(const TYPED(similar) * s, int k, int rows, int top)
{
    while (k > top) {
        int upper = TYPED(block_before)(s->h, top, k);
        if (!TYPED(exchange)(s, k - upper, upper, rows))
            break;
        k -= upper;
    }
    return k;
}

static void TYPED(reorder_task)(const void *problem, int64_t number)
{
    const reorder_problem *p = problem;
    TYPED(similar) s = {strided_of(&p->t, number), strided_of(&p->u, number), (int)p->t.shape[1]};
    int32_t *marks = matrix_of(&p->marks, number).data;
    TYPED(set_identity)(s.z, s.n);
    for (int k = 0, top = 0, rows = 1; k < s.n; k += rows) {
        rows = k + 1 < s.n && marks[k + 1] & WF_SECOND_OF_PAIR ? 2 : 1;
        if (!(marks[k] & WF_CHOSEN))
            continue;
        int place = TYPED(move_up)(&s, k, rows, top);
        top = place + rows;
        for (int i = place; i < k + rows; i++)
            marks[i] = i < top ? WF_CHOSEN : 0;
    }
    for (int k = 0; k + 1 < s.n; k++) {
        TYPED(settle_pair)(&s, k);
        marks[k + 1] =
            (marks[k + 1] & WF_CHOSEN) | (EL(s.h, k + 1, k) != 0 ? WF_SECOND_OF_PAIR : 0);
    }
}
