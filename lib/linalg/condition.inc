/* The steps between the solves of Hager's estimate of an inverse's 1-norm. A part has one of the
 * two columns of x, and its estimate so far. Columns are scaled by the root of the matrix's norm,
 * which keeps both them and their solutions away from the ends of the range. */

DEVICE void TYPED(estimate)(subgroup g, matrix x, matrix estimates, matrix norm, long step)
{
    real size = REAL_AT(norm, 0, 0), unit = sqrt(size);
    if (step == WF_RECIPROCAL) { /* x is the result */
        real greatest = fmax(REAL_AT(estimates, 0, 0), REAL_AT(estimates, 1, 0));
        if (MEMBER == 0)
            REAL_AT(x, 0, 0) = size == 0 || isinf(size) ? 0 : 1 / greatest / unit;
    }
    long rows = step == WF_RECIPROCAL ? 0 : x.rows;
    real sum = 0;
    candidate best = no_candidate();
    for (long i = MEMBER; i < rows && step != WF_FIRST_GUESS; i += MEMBERS) {
        real length = modulus(AT(x, i, g.part));
        sum += length;
        best = better_of(best, TYPED(offer)(make_T(length, 0), i, i));
    }
    sum = real_part(sum_of(g, make_T(sum, 0)));
    best = best_of(g, best);
    for (long i = MEMBER; i < rows; i += MEMBERS) {
        /* The second guess is Higham's, for the matrices that fool the first. */
        real ramp = (real)(i % 2 ? -2 : 2) * (1 + (real)i / (real)(rows > 1 ? rows - 1 : 1)) / 3;
        T value = make_T(g.part ? ramp : 1, 0) / (real)rows;
        if (step == WF_TAKE_SIGNS)
            value = is_zero(AT(x, i, g.part)) ? ONE : AT(x, i, g.part) / modulus(AT(x, i, g.part));
        if (step == WF_TAKE_LARGEST)
            value = i == best.row ? ONE : ZERO;
        AT(x, i, g.part) = value * unit;
    }
    if (MEMBER == 0 && step == WF_FIRST_GUESS)
        REAL_AT(estimates, g.part, 0) = 0;
    if (MEMBER == 0 && step == WF_TAKE_SIGNS)
        REAL_AT(estimates, g.part, 0) =
            isnan(sum) ? (real)INFINITY : fmax(REAL_AT(estimates, g.part, 0), sum);
}
