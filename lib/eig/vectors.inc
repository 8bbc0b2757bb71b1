/* The eigenvectors of a Schur form, by back substitution. Each is found apart from the others. */

/* A complex number, whether or not T is one. */
#define NUMBER TYPED(number)
typedef struct {
    real re, im;
} NUMBER;

DEVICE NUMBER TYPED(number_of)(real re, real im)
{
    NUMBER z = {re, im};
    return z;
}

DEVICE real TYPED(size_of)(NUMBER a)
{
    return fabs(a.re) + fabs(a.im);
}

DEVICE NUMBER TYPED(scaled)(NUMBER a, real factor)
{
    return TYPED(number_of)(a.re * factor, a.im * factor);
}

/* c - a b */
DEVICE NUMBER TYPED(less_product)(NUMBER c, NUMBER a, NUMBER b)
{
    return TYPED(number_of)(c.re - a.re * b.re + a.im * b.im, c.im - a.re * b.im - a.im * b.re);
}

DEVICE NUMBER TYPED(divided)(NUMBER a, NUMBER b)
{
    real size = TYPED(size_of)(b), re = b.re / size, im = b.im / size;
    real divisor = re * b.re + im * b.im;
    return TYPED(number_of)((a.re * re + a.im * im) / divisor, (a.im * re - a.re * im) / divisor);
}

/* Element (i, j) of the Schur form. For left eigenvectors it is conjugated. */
DEVICE NUMBER TYPED(form_at)(const eig_job *job, int i, int j)
{
    T element = EL(job->h, i, j);
    return TYPED(number_of)(real_part(element),
                            job->task.left ? -imag_part(element) : imag_part(element));
}

/* Whether rows k and k + 1 hold a real matrix's pair of complex eigenvalues. */
DEVICE bool TYPED(starts_pair)(const eig_job *job, int k)
{
    return !IS_COMPLEX && k >= 0 && k + 1 < job->task.n && !is_zero(EL(job->h, k + 1, k));
}

DEVICE NUMBER TYPED(eigenvalue)(const eig_job *job, int j)
{
    NUMBER value = TYPED(form_at)(job, j, j);
    int k = TYPED(starts_pair)(job, j - 1) ? j - 1 : j;
    if (TYPED(starts_pair)(job, k))
        value.im = sqrt(magnitude(EL(job->h, k, k + 1))) * sqrt(magnitude(EL(job->h, k + 1, k))) *
                   (k == j ? 1 : -1);
    return value;
}

/* Element i of the vector in column j, and if it is `paired` in the next. */
DEVICE NUMBER TYPED(load)(strided x, int i, int j, bool paired)
{
    T element = EL(x, i, j);
    return TYPED(number_of)(real_part(element),
                            paired ? real_part(EL(x, i, j + 1)) : imag_part(element));
}

DEVICE void TYPED(store)(strided x, int i, int j, bool paired, NUMBER value)
{
    EL(x, i, j) = make_T(value.re, value.im);
    if (paired)
        EL(x, i, j + 1) = make_T(value.im, 0);
}

DEVICE void TYPED(shrink_rows)(strided x, int top, int bottom, int j, bool paired, real factor)
{
    for (int i = top; factor != 1 && i < bottom; i++)
        TYPED(store)(x, i, j, paired, TYPED(scaled)(TYPED(load)(x, i, j, paired), factor));
}

/* Shrinks both sides, if that is needed for side / pivot to be an element of a vector. Returns the
 * factor, which may underflow where the sides do not. */
DEVICE real TYPED(make_room)(NUMBER *side, NUMBER *other, NUMBER pivot)
{
    real over = TYPED(size_of)(*side), under = TYPED(size_of)(pivot);
    if (!(over > ROOMY * under))
        return 1;
    real root = sqrt(under) / sqrt(over);
    *side = TYPED(scaled)(TYPED(scaled)(*side, root), root);
    *other = TYPED(scaled)(TYPED(scaled)(*other, root), root);
    return root * root;
}

/* Solves (block - value) x = factor * side in place, for the block of `rows` at row k, with
 * complete pivoting. A pivot that is too small, as a repeated eigenvalue gives, is raised. */
DEVICE real TYPED(solve_block)(const eig_job *job, int k, int rows, NUMBER value, NUMBER *upper,
                               NUMBER *lower)
{
    NUMBER least = TYPED(number_of)(fmax(EPSILON * TYPED(size_of)(value), SAFELY_NORMAL), 0);
    NUMBER a = TYPED(form_at)(job, k, k);
    a = TYPED(number_of)(a.re - value.re, a.im - value.im);
    if (IS_COMPLEX || rows == 1) {
        a = TYPED(size_of)(a) < least.re ? least : a;
        real factor = TYPED(make_room)(upper, lower, a);
        *upper = TYPED(divided)(*upper, a);
        return factor;
    }
    /* The block is [a b; c a], and the pivot is the largest of the three. */
    NUMBER b = TYPED(form_at)(job, k, k + 1), c = TYPED(form_at)(job, k + 1, k);
    bool on_b = fabs(b.re) > fmax(TYPED(size_of)(a), fabs(c.re));
    bool on_c = !on_b && fabs(c.re) > TYPED(size_of)(a);
    NUMBER pivot = on_b ? b : on_c ? c : a, beside = on_b || on_c ? a : b;
    pivot = TYPED(size_of)(pivot) < least.re ? least : pivot;
    NUMBER multiplier = TYPED(divided)(on_b || on_c ? a : c, pivot);
    NUMBER rest = TYPED(less_product)(on_b ? c : on_c ? b : a, multiplier, beside);
    rest = TYPED(size_of)(rest) < least.re ? least : rest;
    NUMBER own = on_c ? *lower : *upper;
    NUMBER other = TYPED(less_product)(on_c ? *upper : *lower, multiplier, own);
    real factor = TYPED(make_room)(&own, &other, pivot);
    factor *= TYPED(make_room)(&other, &own, rest);
    other = TYPED(divided)(other, rest);
    own = TYPED(divided)(TYPED(less_product)(own, beside, other), pivot);
    *upper = on_b ? other : own;
    *lower = on_b ? own : other;
    return factor;
}

/* The elements of vector j beside its own eigenvalue. */
DEVICE void TYPED(start_vector)(const eig_job *job, int j, bool paired, NUMBER value)
{
    NUMBER one = TYPED(number_of)(1, 0);
    TYPED(store)(job->x, j, j, paired, one);
    if (!paired)
        return;
    real b = real_part(EL(job->h, j, j + 1)), c = real_part(EL(job->h, j + 1, j));
    bool by_b = fabs(b) >= fabs(c);
    TYPED(store)(job->x, j + !by_b, j, true, one);
    TYPED(store)(job->x, j + by_b, j, true, TYPED(number_of)(0, value.im / (by_b ? b : c)));
}

/* What the elements of vector j from row `known` on leave for row i to make up. Those from the
 * task's `bottom` on are summed in v, which has not shrunk with the vector, and whose rows are
 * never read backwards. */
DEVICE NUMBER TYPED(side_of)(const eig_job *job, int i, int j, bool paired, int known, real shrunk)
{
    int bottom = job->task.bottom, end = j + 1 + paired;
    NUMBER side = TYPED(number_of)(0, 0);
    if (end > bottom)
        side = TYPED(scaled)(
            TYPED(load)(job->v, job->task.left ? job->task.n - 1 - i : i, j, paired), -shrunk);
    UNROLL_BY_4
    for (int k = known; k < (end < bottom ? end : bottom); k++)
        side =
            TYPED(less_product)(side, TYPED(form_at)(job, i, k), TYPED(load)(job->x, k, j, paired));
    return side;
}

/* The task's rows of vector j, whose later rows are known. A pair of rows that `top` or `bottom`
 * would part goes with the rows under the cut. */
DEVICE void TYPED(substitute)(const eig_job *job, int j)
{
    int top = job->task.top - TYPED(starts_pair)(job, job->task.top - 1), bottom = job->task.bottom;
    int known = bottom - TYPED(starts_pair)(job, bottom - 1);
    if (j < top || TYPED(starts_pair)(job, j - 1))
        return;
    bool paired = TYPED(starts_pair)(job, j);
    NUMBER value = TYPED(eigenvalue)(job, j);
    if (j < known) {
        TYPED(start_vector)(job, j, paired, value);
        known = j;
    }
    int end = j + 1 + paired;
    real shrunk = 1;
    while (known > top) {
        int rows = 1 + TYPED(starts_pair)(job, known - 2), k = known - rows;
        NUMBER upper = TYPED(side_of)(job, k, j, paired, known, shrunk), lower = upper;
        if (rows == 2)
            lower = TYPED(side_of)(job, k + 1, j, paired, known, shrunk);
        real factor = TYPED(solve_block)(job, k, rows, value, &upper, &lower);
        TYPED(shrink_rows)(job->x, known, end < bottom ? end : bottom, j, paired, factor);
        shrunk *= factor;
        TYPED(store)(job->x, k, j, paired, upper);
        if (rows == 2)
            TYPED(store)(job->x, k + 1, j, paired, lower);
        known = k;
    }
    TYPED(shrink_rows)(job->x, bottom, end, j, paired, shrunk);
}
