/* The routines of banded LU and Cholesky. `a` is a square view that is valid only inside the band.
 * A factorization takes a panel of columns [left, right) in one part, and then brings the columns
 * that the panel reaches up to date, one in each part. */

/* In a change of rank one, this many members go down a column, and the others take other columns.
 */
#define DOWN (MEMBERS < 32 ? MEMBERS : 32)

DEVICE long TYPED(clipped)(long end, long limit)
{
    return end < limit ? end : limit;
}

/* LAPACK's gbtf2. `above` counts the diagonals that the exchanges fill. */
DEVICE void TYPED(band_lu)(subgroup g, matrix a, matrix pivots, long below, long above, long left,
                           long right)
{
    for (long k = left; k < right; k++) {
        long bottom = TYPED(clipped)(k + below + 1, a.rows);
        long end = TYPED(clipped)(k + above + 1, right);
        candidate best = no_candidate();
        for (long i = k + MEMBER; i < bottom; i += MEMBERS)
            best = better_of(best, TYPED(offer)(AT(a, i, k), i, i));
        best = best_of(g, best);
        for (long j = k + MEMBER; j < end; j += MEMBERS) {
            T held = AT(a, best.row, j);
            AT(a, best.row, j) = AT(a, k, j);
            AT(a, k, j) = held;
        }
        if (MEMBER == 0)
            INT_AT(pivots, k, 0) = best.row;
        sync_members();
        T pivot = AT(a, k, k);
        for (long i = k + 1 + MEMBER; i < bottom && !is_zero(pivot); i += MEMBERS)
            AT(a, i, k) = quotient(AT(a, i, k), pivot);
        sync_members();
        for (long j = k + 1 + MEMBER / DOWN; j < end; j += MEMBERS / DOWN)
            if (!is_zero(AT(a, k, j)))
                TYPED(take_multiple)
        (&AT(a, 0, j), 1, AT(a, k, j), &AT(a, 0, k), 1, k + 1 + MEMBER % DOWN, bottom, DOWN);
        sync_members();
    }
}

/* A pivot outside the band changes nothing. */
DEVICE long TYPED(pivot_in_band)(matrix pivots, long k, long bottom)
{
    long pivot = INT_AT(pivots, k, 0);
    return pivot > k && pivot < bottom ? pivot : k;
}

/* Makes the exchanges and eliminations of steps [left, right) in a column of b. Column j is stored
 * only from row top + j down. */
DEVICE void TYPED(band_eliminate)(subgroup g, matrix b, matrix a, matrix pivots, long below,
                                  long left, long right, long top)
{
    for (long k = left > top + g.part ? left : top + g.part; k < right; k++) {
        long bottom = TYPED(clipped)(k + below + 1, a.rows);
        long pivot = TYPED(pivot_in_band)(pivots, k, bottom);
        if (MEMBER == 0) {
            T held = AT(b, pivot, g.part);
            AT(b, pivot, g.part) = AT(b, k, g.part);
            AT(b, k, g.part) = held;
        }
        sync_members();
        TYPED(take_multiple)
        (&AT(b, 0, g.part), b.row_stride, AT(b, k, g.part), &AT(a, 0, k), a.row_stride,
         k + 1 + MEMBER, bottom, MEMBERS);
        sync_members();
    }
}

/* The adjoint of all the steps. */
DEVICE void TYPED(band_eliminate_adjoint)(subgroup g, matrix b, matrix a, matrix pivots, long below)
{
    for (long k = a.rows - 1; k >= 0; k--) {
        long bottom = TYPED(clipped)(k + below + 1, a.rows);
        T sum = ZERO;
        for (long i = k + 1 + MEMBER; i < bottom; i += MEMBERS)
            sum = multiply_add(conjugate(AT(a, i, k)), AT(b, i, g.part), sum);
        sum = sum_of(g, sum);
        if (MEMBER == 0) {
            long pivot = TYPED(pivot_in_band)(pivots, k, bottom);
            T held = AT(b, k, g.part) - sum;
            AT(b, k, g.part) = AT(b, pivot, g.part);
            AT(b, pivot, g.part) = held;
        }
        sync_members();
    }
}

/* LAPACK's pbtf2. A bad pivot leaves NaN or 0 in its place. */
DEVICE void TYPED(band_cholesky)(subgroup g, matrix a, long below, long left, long right)
{
    (void)g;
    for (long k = left; k < right; k++) {
        long bottom = TYPED(clipped)(k + below + 1, a.rows);
        real root = sqrt(real_part(AT(a, k, k)));
        for (long i = k + 1 + MEMBER; i < bottom; i += MEMBERS)
            AT(a, i, k) = AT(a, i, k) / root;
        sync_members();
        if (MEMBER == 0)
            AT(a, k, k) = make_T(root, 0);
        for (long j = k + 1 + MEMBER / DOWN; j < bottom && j < right; j += MEMBERS / DOWN)
            TYPED(take_multiple)
        (&AT(a, 0, j), 1, conjugate(AT(a, j, k)), &AT(a, 0, k), 1, j + MEMBER % DOWN, bottom, DOWN);
        sync_members();
    }
}

DEVICE void TYPED(band_cholesky_update)(subgroup g, matrix a, long below, long left, long right)
{
    long j = right + g.part;
    for (long k = left > j - below ? left : j - below; k < right; k++)
        TYPED(take_multiple)
    (&AT(a, 0, j), 1, conjugate(AT(a, j, k)), &AT(a, 0, k), 1, j + MEMBER,
     TYPED(clipped)(k + below + 1, a.rows), MEMBERS);
}

#undef DOWN
