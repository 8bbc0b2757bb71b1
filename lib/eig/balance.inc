/* From a matrix to its working copy h: permuted, in range, and balanced as by LAPACK's gebal. */

/* A row that has no element off the diagonal, in the columns that are not yet flagged. Of several
 * it is the last, or the first. A row's cursor rests on its first such element, so all searches
 * together pass over the matrix once. */
DEVICE int TYPED(find_isolated)(const eig_job *job, local real *room, strided a, bool first)
{
    int n = job->task.n, best = -1;
    for (int i = MEMBER; i < n; i += SUBGROUP) {
        if (INT_AT(job, WF_FLAGS, i))
            continue;
        int j = INT_AT(job, WF_CURSORS, i), rank = first ? n - 1 - i : i;
        while (j < n && (j == i || INT_AT(job, WF_FLAGS, j) || is_zero(EL(a, i, j))))
            j++;
        INT_AT(job, WF_CURSORS, i) = j;
        best = j == n && rank > best ? rank : best;
    }
    best = (int)max_of_members(room, (real)best);
    return first && best >= 0 ? n - 1 - best : best;
}

/* Such rows go to the bottom, and then such columns to the left. The members share the matrix. */
DEVICE void TYPED(isolate)(const eig_job *job, local real *room)
{
    int n = job->task.n, first = 0, end = n;
    for (int i = MEMBER; i < n; i += SUBGROUP) {
        INT_AT(job, WF_ROW_ORDER, i) = i;
        INT_AT(job, WF_FLAGS, i) = INT_AT(job, WF_CURSORS, i) = 0;
        REAL_AT(job, WF_ROW_SCALES, i) = 1;
    }
    for (int side = job->task.permutes ? 0 : 2; side < 2;) {
        sync_members();
        int found = TYPED(find_isolated)(job, room, side ? transposed(job->a) : job->a, side);
        for (int i = MEMBER; found < 0 && i < n; i += SUBGROUP)
            INT_AT(job, WF_CURSORS, i) = 0;
        if (found >= 0 && MEMBER == 0) {
            INT_AT(job, WF_FLAGS, found) = 1;
            INT_AT(job, WF_ROW_ORDER, side ? first : end - 1) = found;
        }
        first += found >= 0 && side == 1;
        end -= found >= 0 && side == 0;
        side += found < 0;
    }
    if (MEMBER == 0) {
        for (int i = 0, place = first; end - first < n && place < end; i++)
            if (!INT_AT(job, WF_FLAGS, i))
                INT_AT(job, WF_ROW_ORDER, place++) = i;
        FACT(job, WF_CORE_FIRST) = (real)first;
        FACT(job, WF_CORE_END) = (real)end;
    }
}

DEVICE void TYPED(gather)(const eig_job *job, int i, int j)
{
    EL(job->h, i, j) = EL(job->a, INT_AT(job, WF_ROW_ORDER, i), INT_AT(job, WF_ROW_ORDER, j));
}

DEVICE void TYPED(measure)(const eig_job *job, int i)
{
    real largest = 0;
    bool finite = true;
    UNROLL_BY_4
    for (int j = 0; j < job->task.n; j++) {
        T element = EL(job->h, i, j);
        finite &= isfinite(real_part(element)) && isfinite(imag_part(element));
        largest = larger_part(element) > largest ? larger_part(element) : largest;
    }
    REAL_AT(job, WF_ROW_SIZES, i) = finite ? largest : (real)INFINITY;
}

/* A matrix that is not finite becomes zero, on which nothing iterates. */
DEVICE void TYPED(rescale)(const eig_job *job, int i, bool again)
{
    real largest = 0;
    UNROLL_BY_4
    for (int j = 0; j < job->task.n; j++)
        largest = REAL_AT(job, WF_ROW_SIZES, j) > largest ? REAL_AT(job, WF_ROW_SIZES, j) : largest;
    bool finite = isfinite(largest);
    real unit = !finite || largest == 0   ? 1
                : largest > ROOMY         ? power_under(largest) / ROOMY
                : largest < (real)0x1p-8F ? power_under(largest)
                                          : 1;
    for (int j = 0; (unit != 1 || !finite) && j < job->task.n; j++)
        EL(job->h, i, j) = finite ? EL(job->h, i, j) * (1 / unit) : ZERO;
    if (i > 0)
        return;
    FACT(job, again ? WF_SECOND_UNIT : WF_FIRST_UNIT) = unit;
    FACT(job, WF_LARGEST) = largest / unit;
    FACT(job, WF_HAS_CONVERGED) = 1;
    if (!again)
        FACT(job, WF_IS_FINITE) = finite ? 1 : (real)NAN;
}

/* The power of two that brings a column and its row to the same norm, if that gains enough. Their
 * norms include the diagonal, so that a nearly triangular matrix is left alone (James, Langou and
 * Lowery, 2014). The product of all factors so far stays where it cannot overflow an element. */
DEVICE real TYPED(evening_factor)(real column, real row, real so_far)
{
    const real most = BY_PRECISION(0x1p80F, 0x1p600);
    real factor = 1, c = column, r = row;
    while (c > 0 && 2 * c < r && so_far * factor < most)
        factor *= 2, c *= 2, r /= 2;
    while (r > 0 && c >= 2 * r && so_far * factor > 1 / most)
        factor /= 2, c /= 2, r *= 2;
    return c + r < (real)0.95F * (column + row) ? factor : 1;
}

/* The Euclidean norm of row i in columns [first, end). Where its square would vanish, the sum of
 * the magnitudes is near enough. */
DEVICE real TYPED(length_of)(strided h, int i, int first, int end, local real *room)
{
    real sum = 0, squares = 0;
    UNROLL_BY_4
    for (int j = first + MEMBER; j < end; j += SUBGROUP) {
        sum += magnitude(EL(h, i, j));
        squares += modulus_squared(EL(h, i, j));
    }
    sum = sum_of_members(room, sum);
    squares = sum_of_members(room, squares);
    return squares > SAFELY_NORMAL ? sqrt(squares) : sum;
}

/* The members share the matrix. */
DEVICE void TYPED(balance)(const eig_job *job, local real *room)
{
    const int MOST_SWEEPS = 100;
    strided h = job->h;
    int first = (int)FACT(job, WF_CORE_FIRST), end = (int)FACT(job, WF_CORE_END);
    /* It ends when it has gone once round the core with no change. */
    for (int i = first, calm = 0, sweeps = 0; calm < end - first && sweeps < MOST_SWEEPS;) {
        real so_far = REAL_AT(job, WF_ROW_SCALES, i);
        real column = TYPED(length_of)(transposed(h), i, first, end, room);
        real row = TYPED(length_of)(h, i, first, end, room);
        real factor = TYPED(evening_factor)(column, row, so_far);
        for (int j = MEMBER; factor != 1 && j < job->task.n; j += SUBGROUP) {
            if (j == i) {
                REAL_AT(job, WF_ROW_SCALES, i) = so_far * factor;
                continue;
            }
            EL(h, j, i) = EL(h, j, i) * factor;
            EL(h, i, j) = EL(h, i, j) * (1 / factor);
        }
        sync_members();
        calm = factor == 1 ? calm + 1 : 0;
        sweeps += i + 1 == end;
        i = i + 1 == end ? first : i + 1;
    }
}
