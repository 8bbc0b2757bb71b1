/* The operators on T. `op` is a constant wherever these are inlined into a loop. */

WF_INLINE REAL TYPED(re)(T x)
{
    return (REAL)x;
}

WF_INLINE REAL TYPED(im)(T x)
{
#if IS_COMPLEX
    return __imag__ x;
#else
    (void)x;
    return 0;
#endif
}

WF_INLINE T TYPED(identity)(int op)
{
#if IS_INTEGER
    T lowest = (T) _Generic((T)0, int32_t : INT32_MIN, int64_t : INT64_MIN, default : 0);
    T highest = (T)~lowest;
#elif IS_COMPLEX
    T highest = INFINITY;
    __imag__ highest = INFINITY;
    T lowest = -highest;
#else
    T highest = INFINITY;
    T lowest = -highest;
#endif
    if (seeks_least(op) || seeks_greatest(op))
        return seeks_least(op) ? highest : lowest;
    return op == WEFT_OP_PRODUCT || op == WEFT_OP_ALL;
}

WF_INLINE bool TYPED(is_nan)(T x)
{
#if IS_INTEGER
    (void)x;
    return false;
#else
    return isunordered(TYPED(re)(x), TYPED(im)(x));
#endif
}

WF_INLINE bool TYPED(is_less)(T a, T b)
{
    return TYPED(re)(a) < TYPED(re)(b) ||
           (IS_COMPLEX && TYPED(re)(a) == TYPED(re)(b) && TYPED(im)(a) < TYPED(im)(b));
}

/* Whether `a` is strictly the better extreme. */
WF_INLINE bool TYPED(beats)(int op, T a, T b)
{
    bool better = seeks_least(op) ? TYPED(is_less)(a, b) : TYPED(is_less)(b, a);
    return (better | TYPED(is_nan)(a)) & !TYPED(is_nan)(b);
}

#if IS_COMPLEX
WF_INLINE bool TYPED(is_finite)(T x)
{
    return isfinite(TYPED(re)(x)) & isfinite(TYPED(im)(x));
}

WF_INLINE bool TYPED(is_infinite)(T x)
{
    return isinf(TYPED(re)(x)) || isinf(TYPED(im)(x));
}

/* Which way a factor of an infinite product points, with parts of at most 1. */
WF_INLINE T TYPED(direction)(T x)
{
    REAL re = TYPED(re)(x), im = TYPED(im)(x);
    if (!TYPED(is_infinite)(x))
        return x / (REAL)fmax(fabs(re), fabs(im));
    __real__ x = isinf(re) ? copysign((REAL)1, re) : 0;
    __imag__ x = isinf(im) ? copysign((REAL)1, im) : 0;
    return x;
}

/* A product whose plain form was not finite. Its terms are at most sqrt(2) times the larger part of
 * the result, so halving is enough. An infinity times anything but 0 and NaN is one (Annex G). */
__attribute__((cold, unused)) static T TYPED(multiply_at_the_top)(T a, T b)
{
    T halved = a * (REAL)0.5 * b;
    if (TYPED(is_finite)(halved))
        return halved * (REAL)2;
    T way = TYPED(direction)(a) * TYPED(direction)(b);
    __real__ way *= __real__ way == 0 ? 1 : INFINITY;
    __imag__ way *= __imag__ way == 0 ? 1 : INFINITY;
    return way;
}

/* In a vectorised loop the compiler would multiply twice, and fuse only one of the two. The product
 * that it tested could then be finite, and the one that it kept not. */
__attribute__((noinline, unused)) static T TYPED(multiply)(T a, T b)
{
    T product = a * b;
    return TYPED(is_finite)(product) ? product : TYPED(multiply_at_the_top)(a, b);
}
#endif

WF_INLINE T TYPED(combine)(int op, T earlier, T later)
{
    if (seeks_least(op) || seeks_greatest(op))
        return TYPED(beats)(op, later, earlier) ? later : earlier;
    if (op == WEFT_OP_ANY)
        return earlier == 0 ? later : earlier;
#if IS_COMPLEX
    if (op == WEFT_OP_PRODUCT)
        return TYPED(multiply)(earlier, later);
#endif
    return (T)(op == WEFT_OP_PRODUCT || op == WEFT_OP_ALL ? earlier * later : earlier + later);
}
