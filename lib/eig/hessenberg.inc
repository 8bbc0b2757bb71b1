/* Step k of Householder's reduction to Hessenberg form, up to its pass over the matrix.
 *
 * The step before left its reflector v, and that pass p = h v and q = v' h. The similarity takes h
 * to h - z v' - v w, with z = tau p and w = tau' (q - tau (v' p) v'). This works out z and w, makes
 * the change in column k alone, and finds the next reflector there. The pass that follows makes the
 * change in the later columns, and at once multiplies them by the new reflector on both sides. So
 * the matrix is read and written once a step. The members share the matrix. */
DEVICE void TYPED(next_reflector)(strided h, strided factors, strided work, int n, int k,
                                  local real *room)
{
    global T *column = &EL(h, 0, k), *v = &EL(work, k % 2, 0), *next = &EL(work, 1 - k % 2, 0);
    global T *p = &EL(work, WF_TIMES_RIGHT, 0), *q = &EL(work, WF_TIMES_LEFT, 0);
    T tau = k > 0 ? EL(factors, k - 1, 0) : ZERO, dot = ZERO;
    UNROLL_BY_4
    for (int i = k + MEMBER; i < n; i += SUBGROUP)
        dot = multiply_add(conjugate(v[i]), p[i], dot);
    real re = sum_of_members(room, real_part(dot));
    real im = IS_COMPLEX ? sum_of_members(room, imag_part(dot)) : 0;
    dot = multiply(tau, make_T(re, im));

    T w_k = multiply(conjugate(tau), q[k] - dot);
    real largest = 0, squares = 0;
    for (int i = MEMBER; i < n; i += SUBGROUP) {
        T z = multiply(tau, p[i]), element = column[i] - z - multiply(v[i], w_k);
        T w = multiply(conjugate(tau), q[i] - multiply(dot, conjugate(v[i])));
        EL(work, WF_CHANGE_Z, i) = z;
        EL(work, WF_CHANGE_W, i) = w;
        column[i] = element;
        largest = i > k && larger_part(element) > largest ? larger_part(element) : largest;
    }
    real unit = power_under(max_of_members(room, largest)), shrinkage = 1 / unit;
    sync_members();

    T head = k + 1 < n ? column[k + 1] * shrinkage : ZERO;
    UNROLL_BY_4
    for (int i = k + 2 + MEMBER; i < n; i += SUBGROUP)
        squares += modulus_squared(column[i] * shrinkage);
    squares = sum_of_members(room, squares);
    sync_members();
    bool reflects = squares > 0 || imag_part(head) != 0;
    real beta = -copysign(sqrt(squares + modulus_squared(head)), real_part(head));
    T inverse = reflects ? quotient(ONE, head - make_T(beta, 0)) : ZERO;
    for (int i = MEMBER; i < n; i += SUBGROUP) {
        T element = i <= k ? ZERO : i == k + 1 ? ONE : multiply(column[i] * shrinkage, inverse);
        next[i] = element;
        if (i > k + 1)
            column[i] = element;
    }
    if (MEMBER == 0 && k + 1 < n) {
        column[k + 1] = reflects ? make_T(beta * unit, 0) : column[k + 1];
        EL(factors, k, 0) = reflects ? (make_T(beta, 0) - head) / beta : ZERO;
    }
}
