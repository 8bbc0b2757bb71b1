/* The arithmetic of a product in T. Complex products are written out, since C's own look for
 * infinities and do not vectorize. */

#if IS_COMPLEX
WF_INLINE T TYPED(times)(T x, T y)
{
    REAL re = __real__ x * __real__ y - __imag__ x * __imag__ y;
    REAL im = __real__ x * __imag__ y + __imag__ x * __real__ y;
    __real__ x = re;
    __imag__ x = im;
    return x;
}

WF_INLINE T TYPED(conjugate_if)(bool wanted, T x)
{
    __imag__ x *= wanted ? -1 : 1;
    return x;
}
#else
WF_INLINE T TYPED(times)(T x, T y)
{
    return x * y;
}

WF_INLINE T TYPED(conjugate_if)(bool wanted, T x)
{
    (void)wanted;
    return x;
}
#endif

WF_INLINE void TYPED(update)(T *c, T alpha, T sum, T beta)
{
    T value = TYPED(scale)(alpha, sum);
    *c = beta == 0 ? value : value + TYPED(scale)(beta, *c);
}

/* The same for neighbours in c. */
WF_INLINE void TYPED(update_run)(T *restrict c, T alpha, const T *sums, T beta, int64_t count)
{
    if (beta == 0) {
#pragma omp simd
        for (int64_t i = 0; i < count; i++)
            c[i] = TYPED(scale)(alpha, sums[i]);
    } else {
#pragma omp simd
        for (int64_t i = 0; i < count; i++)
            c[i] = TYPED(scale)(alpha, sums[i]) + TYPED(scale)(beta, c[i]);
    }
}

#include PRODUCT_TEMPLATE
