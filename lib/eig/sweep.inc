/* One round of a small-bulge multishift QR sweep (Braman, Byers and Mathias, 2002).
 *
 * A chain has up to BULGES bulges, three rows apart. In a round it moves STEPS rows down, inside a
 * window of the diagonal, and logs its reflectors. The log is then replayed on the rows and columns
 * that cross the window. Chains are a window apart, and move side by side. */
#include "lib/eig/reflect.inc"

/* The window's row 0, which may lie outside the matrix. The leading bulge is at row
 * 3 * BULGES - 2 of it as the round starts. */
DEVICE int TYPED(window_start)(wf_sweep_round r, int chain)
{
    return r.first + (r.round - 2 * chain) * STEPS - (3 * BULGES - 2);
}

/* Where a bulge is in the window at a step, or -1 if it is not in rows [first, end). */
DEVICE int TYPED(place_of)(int bulge, int step, int bulges, int first, int end)
{
    int k = 3 * (BULGES - bulge) - 2 + step;
    return bulge < bulges && k >= first && k < end - 1 ? k : -1;
}

DEVICE TYPED(mirror) TYPED(next_mirror)(local T (*w)[WINDOW + 1], int k, int first, int end,
                                        strided pairs, int number)
{
    if (k == first) {
        TYPED(shifts) s = {EL(pairs, number, 0), EL(pairs, number, 1), EL(pairs, number, 2)};
        return TYPED(start_bulge)(s, w[k][k], w[k + 1][k], w[k][k + 1], w[k + 1][k + 1],
                                  w[k + 1][k + 2]);
    }
    T head = w[k - 1][k];
    TYPED(mirror)
    m = TYPED(mirror_of)(&head, w[k - 1][k + 1], k + 2 < end ? w[k - 1][k + 2] : ZERO);
    w[k - 1][k] = head;
    w[k - 1][k + 1] = w[k - 1][k + 2] = ZERO;
    return m;
}

DEVICE void TYPED(reflect_local)(TYPED(mirror) m, local T *x, int stride)
{
    T x0 = x[0], x1 = x[stride], x2 = x[2 * stride];
    TYPED(reflect)(m, &x0, &x1, &x2);
    x[0] = x0, x[stride] = x1, x[2 * stride] = x2;
}

/* w[j][i] is element (i, j) of the window, and `now` has a reflector for each bulge. ACROSS members
 * share one bulge's rows, and then its columns. */
HOT void TYPED(chase)(wf_sweep_round r, int chain, strided h, strided pairs,
                      global TYPED(mirror) * log, local T (*w)[WINDOW + 1],
                      local TYPED(mirror) * now)
{
    int start = TYPED(window_start)(r, chain), bulges = r.bulges - chain * BULGES;
    int first = r.first - start, end = r.end - start;
    int low = start < 0 ? -start : 0, high = r.n - start < WINDOW ? r.n - start : WINDOW;
    UNROLL_BY_4
    for (int j = MEMBER / ACROSS; j < WINDOW; j += SUBGROUP / ACROSS)
        for (int top = 0; top < WINDOW; top += ACROSS) {
            int i = top + MEMBER % ACROSS;
            bool inside = j >= low && j < high && i >= low && i < high && i <= j + 3;
            T element = inside ? EL(h, start + i, start + j) : ZERO;
            if (i < WINDOW)
                w[j][i] = element;
        }
    sync_members();
    NO_UNROLL
    for (int step = 0; step < STEPS; step++) {
        for (int b = MEMBER; b < BULGES; b += SUBGROUP) {
            int k = TYPED(place_of)(b, step, bulges, first, end);
            TYPED(mirror) m = {ZERO, ZERO, ZERO};
            if (k >= 0)
                m = TYPED(next_mirror)(w, k, first, end, pairs, chain * BULGES + b);
            now[b] = m;
            log[b * STEPS + step] = m;
        }
        sync_members();
        for (int b = MEMBER / ACROSS; b < BULGES; b += SUBGROUP / ACROSS) {
            int k = TYPED(place_of)(b, step, bulges, first, end);
            TYPED(mirror) m = now[b];
            for (int j = k + MEMBER % ACROSS; k >= 0 && j < WINDOW; j += ACROSS)
                TYPED(reflect_local)(m, &w[j][k], 1);
        }
        sync_members();
        for (int b = MEMBER / ACROSS; b < BULGES; b += SUBGROUP / ACROSS) {
            int k = TYPED(place_of)(b, step, bulges, first, end), rows = k < 0 ? 0 : k + 4;
            TYPED(mirror) m = TYPED(from_right)(now[b]);
            INDEPENDENT
            for (int i = MEMBER % ACROSS; i < rows; i += ACROSS)
                TYPED(reflect_local)(m, &w[k][i], WINDOW + 1);
        }
        sync_members();
    }
    for (int j = low + MEMBER / ACROSS; j < high; j += SUBGROUP / ACROSS)
        for (int i = low + MEMBER % ACROSS; i < high && i <= j + 3; i += ACROSS)
            EL(h, start + i, start + j) = w[j][i];
}

/* Some columns of `a`, of whose rows those in [low, high) take part. */
typedef struct {
    strided a;
    int column, count, low, high;
} TYPED(lines);

DEVICE void TYPED(fetch_row)(const TYPED(lines) * l, int i, T *row)
{
    int count = i >= l->low && i < l->high ? l->count : 0;
    if (ON_HOST && count >= LINES && l->a.column == 1) {
        INDEPENDENT
        for (int c = 0; c < LINES; c++)
            row[c] = (&EL(l->a, i, l->column))[c];
        return;
    }
    for (int c = 0; c < LINES; c++)
        row[c] = c < count ? EL(l->a, i, l->column + c) : ZERO;
}

DEVICE void TYPED(put_row)(const TYPED(lines) * l, int i, const T *row)
{
    int count = i >= l->low && i < l->high ? l->count : 0;
    if (ON_HOST && count >= LINES && l->a.column == 1) {
        INDEPENDENT
        for (int c = 0; c < LINES; c++)
            (&EL(l->a, i, l->column))[c] = row[c];
        return;
    }
    for (int c = 0; c < LINES; c++)
        if (c < count)
            EL(l->a, i, l->column + c) = row[c];
}

/* Replays the log on up to LINES columns, a bulge at a time. x holds the rows that the bulge
 * passes, and slides three rows up for the next one. */
DEVICE void TYPED(replay_on)(const TYPED(lines) * l, local const TYPED(mirror) * log, int bulges,
                             int top, bool are_rows)
{
    T x[STEPS + 2][LINES], ahead[3][LINES];
    UNROLL_ROWS
    for (int i = 0; i < STEPS + 2; i++)
        TYPED(fetch_row)(l, top + i, x[i]);
    NO_UNROLL
    for (int b = 0; b < bulges; b++, top -= 3) {
        UNROLL_ROWS
        for (int i = 0; i < 3; i++)
            TYPED(fetch_row)(l, top - 3 + i, ahead[i]);
        UNROLL_ROWS
        for (int i = 0; i < STEPS; i++) {
            TYPED(mirror) m = log[b * STEPS + i];
            if (are_rows)
                m = TYPED(from_right)(m);
            INDEPENDENT
            for (int c = 0; c < LINES; c++)
                TYPED(reflect)(m, &x[i][c], &x[i + 1][c], &x[i + 2][c]);
        }
        UNROLL_ROWS
        for (int i = STEPS - 1; i < STEPS + 2; i++)
            TYPED(put_row)(l, top + i, x[i]);
        UNROLL_ROWS
        for (int i = STEPS + 1; i >= 0; i--) {
            const T *from = i >= 3 ? x[i - 3] : ahead[i];
            INDEPENDENT
            for (int c = 0; c < LINES; c++)
                x[i][c] = from[c];
        }
    }
    UNROLL_ROWS
    for (int i = 3; i < STEPS + 2; i++)
        TYPED(put_row)(l, top + i, x[i]);
}

/* For LINES of a part's lines, from number `line` on. One chain's WF_BESIDE crosses the WF_ABOVE of
 * the chains before it, so those two must not run together. */
HOT void TYPED(replay)(wf_sweep_round r, int chain, int part, int line, strided h, strided z,
                       local const TYPED(mirror) * log)
{
    int start = TYPED(window_start)(r, chain), bulges = r.bulges - chain * BULGES;
    TYPED(lines) l = {h, line, 0, start < r.first ? r.first : start + 1, r.end};
    if (part == WF_BESIDE)
        l.column += start + WINDOW;
    else
        l.a = transposed(part == WF_ABOVE ? h : z);
    l.count = (part == WF_ABOVE ? start : r.n) - l.column;
    if (l.count > 0)
        TYPED(replay_on)
    (&l, log, bulges < BULGES ? bulges : BULGES, start + 3 * BULGES - 2, part != WF_BESIDE);
}
