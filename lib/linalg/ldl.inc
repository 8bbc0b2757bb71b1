/* The routines of LDL' with Bunch and Kaufman's pivoting (1977).
 *
 * As in LAPACK's lasyf, the changes of a panel are pending, and a column is brought up to date only
 * when it is looked at. Within a panel no row moves: each knows its position, which exchanges
 * alter.
 *
 * A step looks at one column, and perhaps at a second, that of its largest element's row, the
 * partner. A tick decides what it can from the columns seen, eliminates if it has found a pivot,
 * and looks at the next column. The parts share the rows. A tick reads only what earlier ticks have
 * written, so parts never wait for each other. */

#define NUMBERS(row) (&AT(numbers, row, 0))
#define INTEGERS(row) (&INT_AT(integers, row, 0))
#define MIRRORED(x) (hermitian ? conjugate(x) : (x))

/* What a tick does. It eliminates `size` rows, with `columns`; then it looks at the column of row
 * `next`, unless that is -1. */
typedef struct {
    int step, size, next;
    int exchanged; /* the position that trades places with the pivot's last */
    bool next_is_partner;
    global const T *columns[2];
    T diagonal[2], under; /* the pivot */
    candidate partner;
} TYPED(decision);

DEVICE candidate TYPED(read_candidate)(global const T *sizes, global const int *state, long number)
{
    global const int *pair = state + WF_LDL_CANDIDATES + 2 * number;
    candidate c = {real_part(sizes[number]), pair[0], pair[1]};
    return c;
}

DEVICE void TYPED(write_candidate)(global T *sizes, global int *state, long number, candidate c)
{
    sizes[number] = make_T(c.size, 0);
    state[WF_LDL_CANDIDATES + 2 * number] = c.position;
    state[WF_LDL_CANDIDATES + 2 * number + 1] = c.row;
}

DEVICE TYPED(decision) TYPED(decide)(subgroup g, matrix numbers, matrix integers, long tick)
{
    const real alpha = (real)0.6403882f; /* (1 + sqrt(17)) / 8, which bounds the growth best */
    global const int *state = INTEGERS(WF_LDL_STATES + tick % 2);
    global const int *rows = state + WF_LDL_NEXT_ROWS;
    global const T *sizes = NUMBERS(WF_LDL_SIZES + tick % 2);
    int seen = state[WF_LDL_COLUMNS_SEEN], step = state[WF_LDL_STEP];
    candidate latest = no_candidate();
    for (long part = MEMBER; part < g.parts && seen > 0; part += MEMBERS)
        latest = better_of(latest, TYPED(read_candidate)(sizes, state, part));
    latest = best_of(g, latest);

    global const T *first = NUMBERS(WF_LDL_RING + (tick + 3 - seen) % 3);
    global const T *second = NUMBERS(WF_LDL_RING + (tick + 2) % 3);
    TYPED(decision) d = {step, 0, step, step, false, {first, second}, {ZERO, ZERO}, ZERO, latest};
    if (seen == 0)
        return d;
    if (seen == 2)
        d.partner = TYPED(read_candidate)(sizes, state, g.parts);
    d.diagonal[0] = first[rows[0]];
    real in_column = (real)d.partner.size, in_row = (real)latest.size;
    real size = magnitude(d.diagonal[0]);
    bool is_small = size < alpha * in_column * (seen == 2 ? in_column / in_row : 1);
    if (seen == 1 && is_small) {
        d.next = d.partner.row;
        d.next_is_partner = true;
        return d;
    }
    d.size = 1;
    if (is_small || (seen == 2 && size == 0)) { /* the bound may have vanished */
        d.exchanged = d.partner.position;
        d.diagonal[1] = second[d.partner.row];
        d.under = first[d.partner.row];
        if (magnitude(d.diagonal[1]) < alpha * in_row) {
            d.size = 2;
        } else {
            d.columns[0] = second;
            d.diagonal[0] = d.diagonal[1];
        }
    }
    d.next = rows[d.exchanged == step + d.size ? d.size - 1 : d.size];
    return d;
}

/* x = inverse([first, over; under, last]) x, by way of the off-diagonal, which is the larger. */
DEVICE void TYPED(solve_pair)(T first, T over, T under, T last, T *x)
{
    T p = quotient(first, over), q = quotient(last, under), scaled = multiply(p, q) - ONE;
    T upper = quotient(x[0], over), lower = quotient(x[1], under);
    x[0] = quotient(multiply(q, upper) - lower, scaled);
    x[1] = quotient(multiply(p, lower) - upper, scaled);
}

/* Stores a row's part of the pivot's columns, and returns what they change in the next column. Row
 * k of `factor` is column k of the result, with the rows in their first order. */
DEVICE T TYPED(eliminate_row)(TYPED(decision) d, matrix factor, matrix order, matrix numbers,
                              int origin, long i, int position, long column, bool hermitian)
{
    long width = (numbers.rows - WF_LDL_PANEL) / 2;
    int beyond = position - d.step;
    T w[2] = {ZERO, ZERO}, change = ZERO;
    if (beyond >= d.size) {
        w[0] = d.columns[0][i];
        w[1] = d.size == 2 ? d.columns[1][i] : ZERO;
    }
    T l[2] = {w[0], w[1]};
    if (d.size == 2)
        TYPED(solve_pair)(d.diagonal[0], d.under, MIRRORED(d.under), d.diagonal[1], l);
    else if (!is_zero(d.diagonal[0])) /* a zero pivot has only zeros under it */
        l[0] = quotient(w[0], d.diagonal[0]);
    UNROLL
    for (int c = 0; c < 2; c++) {
        if (c >= d.size)
            continue;
        NUMBERS(WF_LDL_PANEL + column + c)[i] = l[c];
        NUMBERS(WF_LDL_PANEL + width + column + c)[i] = w[c];
        if (beyond >= d.size && d.next >= 0)
            change = multiply_add(l[c], MIRRORED(d.columns[c][d.next]), change);
        if (beyond >= d.size || beyond == c)
            AT(factor, d.step + c, origin) = beyond == c ? d.diagonal[c] : l[c];
    }
    if (beyond == 0 && d.size == 2)
        AT(factor, d.step + 1, origin) = MIRRORED(d.under);
    if (beyond >= 0 && beyond < d.size)
        INT_AT(order, position, 0) = origin;
    return change;
}

/* What the panel's first `count` columns change in up to RUN rows of column j. */
DEVICE void TYPED(pending_changes)(matrix numbers, long count, long top, int rows, long j,
                                   bool hermitian, T *sums)
{
    global const T *l = NUMBERS(WF_LDL_PANEL) + top;
    global const T *w = NUMBERS(WF_LDL_PANEL + (numbers.rows - WF_LDL_PANEL) / 2) + j;
    for (int r = 0; r < RUN; r++)
        sums[r] = ZERO;
    UNROLL_LOADS
    for (long c = 0; c < count; c++, l += numbers.row_stride, w += numbers.row_stride)
        for (int r = 0; r < rows; r++)
            sums[r] = multiply_add(l[r], MIRRORED(*w), sums[r]);
}

DEVICE void TYPED(ldl_tick)(subgroup g, matrix factor, matrix order, matrix numbers,
                            matrix integers, matrix a, long left, long right, long tick,
                            bool hermitian)
{
    TYPED(decision) d = TYPED(decide)(g, numbers, integers, tick);
    int step = d.step + d.size, last = step - 1;
    d.next = step < right ? d.next : -1;
    global int *state = INTEGERS(WF_LDL_STATES + (tick + 1) % 2);
    global T *sizes = NUMBERS(WF_LDL_SIZES + (tick + 1) % 2);
    long width = (numbers.rows - WF_LDL_PANEL) / 2;
    long end = d.size > 0 || d.next >= 0 || tick == 0 ? a.rows : 0;
    candidate best = no_candidate();
    for (long top = left + (g.part * MEMBERS + MEMBER) * RUN; top < end;
         top += g.parts * MEMBERS * RUN) {
        /* A pair of pivots may have taken the panel's first column, and may take one more. */
        for (long i = top; i < top + RUN && i < end && tick == 0; i++) {
            INTEGERS(WF_LDL_POSITIONS)[i] = (int)i;
            for (long side = WF_LDL_PANEL; side < numbers.rows; side += width)
                NUMBERS(side)[i] = NUMBERS(side + right - left)[i] = ZERO;
        }
        T pending[RUN];
        long count = d.next < 0 || tick == 0 ? 0 : d.step - left;
        if (RUN == 1 || end - top >= RUN) /* a length that the compiler knows */
            TYPED(pending_changes)(numbers, count, top, RUN, d.next, hermitian, pending);
        else
            TYPED(pending_changes)
        (numbers, count, top, (int)(end - top), d.next, hermitian, pending);
        for (long i = top; i < top + RUN && i < end; i++) {
            int position = INTEGERS(WF_LDL_POSITIONS)[i];
            T value = d.next < 0   ? ZERO
                      : i < d.next ? MIRRORED(AT(a, d.next, i))
                                   : AT(a, i, d.next);
            value -= pending[i - top];
            if (d.size > 0) {
                position = position == d.exchanged ? last
                           : position == last      ? d.exchanged
                                                   : position;
                INTEGERS(WF_LDL_POSITIONS)[i] = position;
                value -=
                    TYPED(eliminate_row)(d, factor, order, numbers, INTEGERS(WF_LDL_ORIGINS)[i], i,
                                         position, d.step - left, hermitian);
            }
            if (position < step || d.next < 0)
                continue;
            NUMBERS(WF_LDL_RING + tick % 3)
            [i] = i == d.next && hermitian ? make_T(real_part(value), 0) : value;
            if (i != d.next)
                best = better_of(best, TYPED(offer)(value, position, i));
            if (position < step + 3)
                state[WF_LDL_NEXT_ROWS + position - step] = (int)i;
        }
    }
    best = best_of(g, best);
    if (MEMBER == 0)
        TYPED(write_candidate)(sizes, state, g.part, best);
    if (MEMBER == 0 && g.part == 0) {
        TYPED(write_candidate)(sizes, state, g.parts, d.partner);
        state[WF_LDL_STEP] = step;
        state[WF_LDL_COLUMNS_SEEN] = d.next < 0 ? 0 : 1 + d.next_is_partner;
    }
}

/* Ticks [first, end) of the panel of columns [left, right) of the lower triangle of `a`. Only a
 * lone part can take more than one. */
DEVICE void TYPED(ldl_ticks)(subgroup g, matrix factor, matrix order, matrix numbers,
                             matrix integers, matrix a, long left, long right, long first, long end,
                             long hermitian)
{
    for (long tick = first; tick < end; tick++) {
        TYPED(ldl_tick)(g, factor, order, numbers, integers, a, left, right, tick, hermitian);
        sync_members();
    }
}

/* After a panel, moves one of its rows that remains, and its column, to the place of a pivot that
 * was taken from further down. It reads only the panel's columns, and writes only later ones. */
DEVICE void TYPED(ldl_close_gaps)(subgroup g, matrix a, matrix integers, long left, long hermitian)
{
    global const int *positions = INTEGERS(WF_LDL_POSITIONS);
    long from = left + g.part, to = positions[from], step = INTEGERS(WF_LDL_STATES)[WF_LDL_STEP];
    if (to < step || to == from)
        return;
    if (MEMBER == 0)
        INTEGERS(WF_LDL_ORIGINS)[to] = INTEGERS(WF_LDL_ORIGINS)[from];
    for (long i = from + MEMBER; i < a.rows; i += MEMBERS) {
        long position = positions[i];
        if (position >= to)
            AT(a, position, to) = AT(a, i, from);
        else if (position >= step)
            AT(a, to, position) = MIRRORED(AT(a, i, from));
    }
}

/* Whether a block of two rows starts at row k of a finished factor. */
DEVICE bool TYPED(starts_pair)(matrix ld, long k)
{
    return k >= 0 && k + 1 < ld.rows && !is_zero(AT(ld, k, k + 1));
}

/* b = inverse(D) b. The parts share the elements. */
DEVICE void TYPED(ldl_divide)(subgroup g, matrix b, matrix ld, long hermitian)
{
    for (long at = g.part * MEMBERS + MEMBER; at < b.rows * b.columns; at += g.parts * MEMBERS) {
        long k = at / b.columns, j = at % b.columns;
        if (TYPED(starts_pair)(ld, k - 1))
            continue;
        if (!TYPED(starts_pair)(ld, k)) {
            AT(b, k, j) = quotient(AT(b, k, j), AT(ld, k, k));
            continue;
        }
        T x[2] = {AT(b, k, j), AT(b, k + 1, j)}, over = AT(ld, k, k + 1);
        TYPED(solve_pair)(AT(ld, k, k), over, MIRRORED(over), AT(ld, k + 1, k + 1), x);
        AT(b, k, j) = x[0];
        AT(b, k + 1, j) = x[1];
    }
}

/* D's diagonal, with ones for its blocks of two rows, which are never singular. */
DEVICE void TYPED(ldl_list_pivots)(subgroup g, matrix pivots, matrix ld)
{
    (void)g;
    for (long k = MEMBER; k < ld.rows; k += MEMBERS)
        AT(pivots, k, 0) =
            TYPED(starts_pair)(ld, k - 1) || TYPED(starts_pair)(ld, k) ? ONE : AT(ld, k, k);
}

#undef NUMBERS
#undef INTEGERS
#undef MIRRORED
