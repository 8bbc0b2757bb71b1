/* From the working copy to the outputs, which are NaN for a matrix that has a fault. */

DEVICE real TYPED(soundness)(const eig_job *job)
{
    return FACT(job, WF_IS_FINITE) * FACT(job, WF_HAS_CONVERGED);
}

DEVICE real TYPED(unscaled)(const eig_job *job, real x)
{
    return x * FACT(job, WF_SECOND_UNIT) * FACT(job, WF_FIRST_UNIT) * TYPED(soundness)(job);
}

DEVICE void TYPED(store_value)(const eig_job *job, int j)
{
    NUMBER value = TYPED(eigenvalue)(job, j);
    ENTRY(NUMBER, job->values, j, 0) =
        TYPED(number_of)(TYPED(unscaled)(job, value.re), TYPED(unscaled)(job, value.im));
}

DEVICE void TYPED(store_form)(const eig_job *job, int i, int j)
{
    T element = EL(job->h, i, j);
    EL(job->form, i, j) =
        make_T(TYPED(unscaled)(job, real_part(element)), TYPED(unscaled)(job, imag_part(element)));
    if (job->basis.at)
        EL(job->basis, INT_AT(job, WF_ROW_ORDER, i), j) = EL(job->z, i, j) * TYPED(soundness)(job);
}

/* Element i of vector j in v, with the balancing undone. */
DEVICE NUMBER TYPED(unbalanced)(const eig_job *job, int i, int j, bool paired)
{
    real scale = REAL_AT(job, WF_ROW_SCALES, i);
    return TYPED(scaled)(TYPED(load)(job->v, i, j, paired), job->task.left ? 1 / scale : scale);
}

/* Finds what to divide vector j by, for length 1 and a largest element that is real and positive.
 * The row of that element goes to the vector's cursor. */
DEVICE void TYPED(normalise)(const eig_job *job, int j)
{
    if (TYPED(starts_pair)(job, j - 1))
        return;
    bool paired = TYPED(starts_pair)(job, j);
    real largest = 0, squares = 0, peak = 0;
    UNROLL_BY_4
    for (int i = 0; i < job->task.n; i++) {
        real size = TYPED(size_of)(TYPED(unbalanced)(job, i, j, paired));
        largest = size > largest ? size : largest;
    }
    real shrinkage = 1 / power_under(largest);
    int row = 0;
    UNROLL_BY_4
    for (int i = 0; i < job->task.n; i++) {
        NUMBER element = TYPED(scaled)(TYPED(unbalanced)(job, i, j, paired), shrinkage);
        real square = element.re * element.re + element.im * element.im;
        row = square > peak ? i : row;
        peak = square > peak ? square : peak;
        squares += square;
    }
    NUMBER divisor = TYPED(scaled)(TYPED(unbalanced)(job, row, j, paired), sqrt(squares / peak));
    REAL_AT(job, WF_FACTORS_RE, j) = divisor.re;
    REAL_AT(job, WF_FACTORS_IM, j) = divisor.im;
    INT_AT(job, WF_CURSORS, j) = row;
}

DEVICE void TYPED(store_vector)(const eig_job *job, int i, int j)
{
    int k = TYPED(starts_pair)(job, j - 1) ? j - 1 : j;
    bool paired = TYPED(starts_pair)(job, k);
    NUMBER divisor =
        TYPED(number_of)(REAL_AT(job, WF_FACTORS_RE, k), REAL_AT(job, WF_FACTORS_IM, k));
    NUMBER element = TYPED(divided)(TYPED(unbalanced)(job, i, k, paired), divisor);
    bool is_real = i == INT_AT(job, WF_CURSORS, k) || (!IS_COMPLEX && !paired);
    element.im = is_real ? 0 : k == j ? element.im : -element.im;
    ENTRY(NUMBER, job->right, INT_AT(job, WF_ROW_ORDER, i), j) =
        TYPED(scaled)(element, TYPED(soundness)(job));
}

DEVICE strided TYPED(backwards)(strided m, int n, int bytes)
{
    strided reversed = {m.at + (n - 1) * m.column * bytes, m.row, -m.column};
    return reversed;
}

/* The left eigenvectors are the right ones of the adjoint, which is upper triangular again if its
 * rows and columns are both read backwards. */
DEVICE void TYPED(turn_to_left)(eig_job *job)
{
    int n = job->task.n;
    job->task.left = 1;
    job->h = TYPED(backwards)(transposed(TYPED(backwards)(job->h, n, sizeof(T))), n, sizeof(T));
    job->x = TYPED(backwards)(transposed(job->x), n, sizeof(T));
    job->x = TYPED(backwards)(transposed(job->x), n, sizeof(T));
    job->z = TYPED(backwards)(job->z, n, sizeof(T));
    job->v = TYPED(backwards)(job->v, n, sizeof(T));
    job->right = TYPED(backwards)(job->left, n, sizeof(NUMBER));
}
