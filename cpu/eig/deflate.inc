/* Aggressive early deflation. In the window's Schur basis, the one element that joins it to the
 * rows above becomes a column, the spike. An eigenvalue whose part of that is negligible is done.
 */

/* Tests each block at the bottom, and moves it to the top if it fails. Returns the end of those. */
static int TYPED(sift)(const TYPED(similar) * s, T joint)
{
    int end = s->n;
    for (int top = 1; top < end;) {
        int rows = TYPED(block_before)(s->h, top, end), k = end - rows;
        REAL size = magnitude(EL(s->h, end - 1, end - 1));
        if (rows == 2) {
            TYPED(roots) r = TYPED(roots_of)(s->h, k);
            size = magnitude(EL(s->h, k + 1, k + 1) + r.near) + r.imaginary;
        }
        REAL spike =
            magnitude(joint) * fmax(magnitude(EL(s->z, 1, k)), magnitude(EL(s->z, 1, end - 1)));
        if (spike > fmax(SAFELY_NORMAL, EPSILON * (size > 0 ? size : magnitude(joint)))) {
            top = TYPED(move_up)(s, k, rows, top) + rows;
            continue;
        }
        if (rows == 2)
            TYPED(settle_pair)(s, k);
        end = k;
    }
    return end;
}

/* Pairs the eigenvalues in rows 1 to `end`. Returns the number of pairs. */
static int TYPED(list_shifts)(strided h, int end, TYPED(shifts) * shifts, int most)
{
    int count = 0, single = 0;
    for (int k = 1; k < end && count < most; k++) {
        if (k + 1 < end && EL(h, k + 1, k) != 0) {
            shifts[count++] = TYPED(shifts_at)(h, k++);
        } else if (single) {
            shifts[count++] = (TYPED(shifts)){EL(h, single, single), EL(h, k, k), 0};
            single = 0;
        } else {
            single = k;
        }
    }
    return count;
}

static void TYPED(deflate_task)(const void *problem, int64_t number)
{
    const deflate_problem *p = problem;
    TYPED(similar) s = {strided_of(&p->t, number), strided_of(&p->u, number), (int)p->t.shape[1]};
    int32_t *deflated = matrix_of(&p->deflated, number).data;
    TYPED(set_identity)(s.z, s.n);
    if (!p->spike) {
        *deflated = TYPED(iterate_alone)(&s, 0) ? s.n : -1;
        return;
    }
    TYPED(shifts) *shifts = matrix_of(&p->shifts, number).data;
    int32_t *bulges = matrix_of(&p->bulges, number).data, most = (int32_t)p->shifts.shape[1];
    *bulges = 0;
    for (int k = s.n - 1; p->exceptional && k >= 2 && *bulges < most; k -= 2)
        shifts[(*bulges)++] = TYPED(exceptional_shifts)(s.h, k);
    T joint = EL(s.h, 1, 0);
    *deflated = -1;
    if (!TYPED(iterate_alone)(&s, 1))
        return;
    int end = TYPED(sift)(&s, joint);
    *deflated = s.n - end;
    if (!p->exceptional)
        *bulges = TYPED(list_shifts)(s.h, end, shifts, most);
    if (*deflated == 0)
        return;
    for (int i = 1; i < s.n; i++)
        EL(s.h, i, 0) = i < end ? multiply(joint, conjugate(EL(s.z, 1, i))) : 0;
    TYPED(reduce_alone)(&s, end);
}
