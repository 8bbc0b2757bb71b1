/* The steps of an exponential_problem, each for one element. */

DEVICE void TYPED(shrink)(const exponential_job *job, int i, int j)
{
    /* Under this norm, the fourth power cannot overflow. */
    const real most = BY_PRECISION(0x1p12F, 0x1p200);
    real norm = ENTRY(real, job->norms, 0, 0);
    real factor = norm > most ? most / power_of(make_T(norm, 0)) : 1;
    EL(job->terms, i, j) = EL(job->a, i, j) * factor;
    if (i == 0 && j == 0)
        ENTRY(real, job->factor, 0, 0) = factor;
}

/* Whether Taylor's polynomial of degree 4 * blocks has a backward error under one rounding, for the
 * matrix times `factor`. The bounds are those of Al-Mohy and Higham (2011), and as in their paper
 * of 2009 they are held against the norms of powers, which can be far less than powers of the norm.
 */
DEVICE bool TYPED(is_enough)(const exponential_job *job, int blocks, real factor)
{
    real bound = blocks == 2   ? BY_PRECISION(0.58F, 0.0499)
                 : blocks == 3 ? (real)0.299F
                               : (real)0.78F;
    real r = factor / bound, square = ENTRY(real, job->norms, 1, 0) * r * r;
    real cube = ENTRY(real, job->norms, 2, 0) * r * r * r;
    real fourth = ENTRY(real, job->norms, 3, 0) * r * r * r * r;
    return cube <= 1 && (square <= 1 || fourth <= 1);
}

/* A matrix that is not finite gets a factor of NaN, and no squarings. */
DEVICE void TYPED(plan)(const exponential_job *job)
{
    int work = 2;
    real factor = 1, shrunk = ENTRY(real, job->factor, 0, 0);
    bool finite = isfinite(ENTRY(real, job->norms, 0, 0));
    while (finite && work < job->most_blocks && (shrunk < 1 || !TYPED(is_enough)(job, work, 1)))
        work++;
    for (; finite && !TYPED(is_enough)(job, job->most_blocks, factor); work++)
        factor /= 2;
    for (; finite && shrunk < 1; work++)
        shrunk *= 2;
    ENTRY(real, job->factor, 0, 0) = finite ? factor : (real)NAN;
    ENTRY(int32_t, job->work, 0, 0) = work;
}

DEVICE void TYPED(combine)(const exponential_job *job, int i, int j)
{
    int n = job->n, work = ENTRY(int32_t, job->work, 0, 0);
    int blocks = work < job->most_blocks ? work : job->most_blocks;
    real factor = ENTRY(real, job->factor, 0, 0), power = 1, coefficient = 1;
    T x[4];
    UNROLL
    for (int k = 0; k < 4; k++) {
        power *= factor;
        x[k] = EL(job->terms, k * n + i, j) * power;
    }
    UNROLL
    for (int b = 0; b < 4; b++) {
        T sum = make_T(i == j && b > 0 ? coefficient : 0, 0);
        UNROLL
        for (int k = 0; k < 4; k++) {
            coefficient *= 1 / (real)(4 * b + k + 1);
            sum += k < 3 || b == blocks - 1 ? x[k] * coefficient : ZERO;
        }
        if (b < job->most_blocks)
            EL(job->terms, b * n + i, j) = b < blocks ? sum : ZERO;
    }
    EL(job->terms, 4 * n + i, j) = x[3];
}

/* (D + E)^2 = D + D E + E D + E^2. An element of D becomes 0 before E would have to cancel it. */
DEVICE void TYPED(square)(const exponential_job *job, int i, int j)
{
    real one = ENTRY(real, job->ones, job->round % 2, i);
    if (job->round < ENTRY(int32_t, job->work, 0, 0) - job->most_blocks) {
        real ones = one + ENTRY(real, job->ones, job->round % 2, j);
        T element = EL(job->terms, job->n + i, j) + (ones > 0 ? EL(job->terms, i, j) * ones : ZERO);
        if (i == j && one > 0 && modulus_squared(element + ONE) < (real)0.25F)
            element += ONE, one = 0;
        EL(job->terms, i, j) = element;
    }
    if (i == j)
        ENTRY(real, job->ones, 1 - job->round % 2, i) = one;
}

DEVICE void TYPED(run_step)(const exponential_job *job, int step, int i, int j)
{
    if (step == WF_SHRINK)
        TYPED(shrink)(job, i, j);
    else if (step == WF_PLAN)
        TYPED(plan)(job);
    else if (step == WF_COMBINE)
        TYPED(combine)(job, i, j);
    else if (step == WF_SQUARE)
        TYPED(square)(job, i, j);
    else
        EL(job->result, i, j) = EL(job->terms, i, j) +
                                make_T(i == j ? ENTRY(real, job->ones, job->round % 2, i) : 0, 0);
}
