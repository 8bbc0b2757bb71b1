/* A compiler would fuse other parts of a complex product in a vector loop than in its remainder.
 * Here an element's bits do not depend on its place, which LAPACK counts on under libweftblas. */
WF_INLINE T TYPED(times)(T factor, T x)
{
#if IS_COMPLEX
    if (cimag(factor) != 0)
        return __builtin_complex(fma(creal(factor), creal(x), -(cimag(factor) * cimag(x))),
                                 fma(creal(factor), cimag(x), cimag(factor) * creal(x)));
#endif
    return TYPED(scale)(factor, x);
}

#define TIMES(factor, x) TYPED(times)(factor, x)

/* The formulas that only have a y. */
#if !IS_INTEGER
static REAL TYPED(part_of_factor)(REAL norm, T factor, REAL low, REAL high)
{
    REAL all = TYPED(power_of_factor)(factor);
    REAL wanted = isnan(norm) ? all : (all < 1 ? low : high) / TYPED(power_under)(norm);
    return fmin(fmax(wanted, fmin(all, (REAL)1)), fmax(all, (REAL)1));
}

static T TYPED(givens)(wf_formula formula, T a, T b)
{
    T phase = a / TYPED(power_of)(a);
    phase = a == 0 ? 1 : phase / fabs(phase);
    REAL unit = fmax(TYPED(power_of)(a), TYPED(power_of)(b));
    a /= unit;
    b /= unit;
    REAL length = hypot(fabs(a), fabs(b));
    if (formula == WF_GIVENS_RADIUS)
        return phase * length * unit;
    if (formula == WF_GIVENS_COSINE)
        return length == 0 ? 1 : fabs(a) / length;
    return length == 0 ? 0 : phase * (CONJUGATE(b) / length);
}

static T TYPED(evaluate)(wf_formula formula, T x, T p, T q, T r, T s)
{
    if (formula == WF_PRODUCT)
        return TIMES(p, x);
    if (formula == WF_QUOTIENT)
        return p == 0 ? x : QUOTIENT(x, p);
    if (formula == WF_CUT_QUOTIENT)
        return RE(p) <= RE(q) * RE(r) ? 0 : x / RE(p);
    if (formula == WF_SIGNED)
        return RE(p) < 0 ? -x : x;
    if (formula == WF_LEANS)
        return RE(p) > RE(s) && RE(q) > RE(s) && MAGNITUDE(x) > RE(r) * sqrt(RE(p)) * sqrt(RE(q));
    if (formula == WF_POWER_OF_TWO)
        return x == 0 ? 1 : isfinite(RE(x)) ? TYPED(power_under)(RE(x)) : p;
    if (formula >= WF_REFLECTOR_HEAD) {
        TYPED(reflector) h = TYPED(reflector_of)(p, RE(q));
        return formula == WF_REFLECTOR_HEAD  ? h.beta
               : formula == WF_REFLECTOR_TAU ? h.tau
                                             : QUOTIENT(x, h.divisor);
    }
    if (formula == WF_PART_OF_FACTOR)
        return TYPED(part_of_factor)(RE(x), p, RE(q), RE(r));
    return TYPED(givens)(formula, x, p);
}
#endif

/* The common case of WF_AXPBY: neighbours, and factors that do not vary. */
WF_VECTORIZED static void TYPED(axpby)(int64_t count, T p, const T *x, T q, T *y)
{
    if (p != 0 && q == 1)
        for (int64_t i = 0; i < count; i++)
            y[i] += TIMES(p, x[i]);
    else
        for (int64_t i = 0; i < count; i++)
            y[i] = TIMES(q, y[i]);
}

#if !IS_INTEGER
/* The common case of WF_QUOTIENT: neighbours, and one real divisor. */
WF_VECTORIZED static void TYPED(divide)(int64_t count, const T *x, REAL divisor, T *y)
{
#pragma omp simd
    for (int64_t i = 0; i < count; i++)
        y[i] = x[i] / divisor;
}
#endif

static void TYPED(apply)(const void *problem, int64_t task)
{
    run r = run_at(problem, task);
    wf_formula formula = ((const elementwise_problem *)problem)->formula;
#define OF(array) (((T *)r.data[array])[i * r.steps[array]])
    if (formula == WF_AXPBY && r.steps[Y] == 1 && !r.steps[P] && !r.steps[Q]) {
        T p = *(const T *)r.data[P], q = *(const T *)r.data[Q];
        if (p == 0 ? q != 0 : q == 1 && r.steps[X] == 1) {
            TYPED(axpby)(r.count, p, r.data[X], q, r.data[Y]);
            return;
        }
    }
#if !IS_INTEGER
    if (formula == WF_QUOTIENT && r.steps[Y] == 1 && r.steps[X] == 1 && !r.steps[P]) {
        T p = *(const T *)r.data[P];
        if (p != 0 && p == RE(p)) {
            TYPED(divide)(r.count, r.data[X], RE(p), r.data[Y]);
            return;
        }
    }
#endif
    for (int64_t i = 0; i < r.count; i++) {
        T x = OF(X), y = OF(Y), p = OF(P), q = OF(Q);
        if (formula == WF_AXPBY) {
            OF(Y) = (T)((p == 0 ? 0 : TIMES(p, x)) + (q == 0 ? 0 : TIMES(q, y)));
        } else if (formula == WF_SWAP) {
            OF(X) = y;
            OF(Y) = x;
#if !IS_INTEGER
        } else if (formula <= WF_MIX) {
            OF(Y) = formula == WF_ROTATE ? TIMES(p, y) - TIMES(CONJUGATE(q), x)
                                         : TIMES(OF(R), x) + TIMES(OF(S), y);
            OF(X) = TIMES(p, x) + TIMES(q, y);
        } else {
            OF(Y) = TYPED(evaluate)(formula, x, p, q, OF(R), OF(S));
#endif
        }
    }
#undef OF
}

#undef TIMES
