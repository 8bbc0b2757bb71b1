/* The operator that OP selects: its IDENTITY, and combine(earlier, later). */
#include "cl/shim/types.cl"

/* weft_operator, continued in lib/scan/problem.h. */
#define OP_SUM 0
#define OP_PRODUCT 1
#define OP_MIN 2
#define OP_MAX 3
#define OP_ARGMIN 4
#define OP_ARGMAX 5
#define OP_ANY 6
#define OP_ALL 7
#define OP_MEAN 8
#define OP_VARIANCE 9
#define OP_DEVIATION 10
#define OP_ABS_SUM 11
#define OP_ABS_ARGMAX 12
#define OP_NORM 13

#define SEEKS_LEAST (OP == OP_MIN || OP == OP_ARGMIN)
#define SEEKS_GREATEST (OP == OP_MAX || OP == OP_ARGMAX || OP == OP_ABS_ARGMAX)

#if SEEKS_LEAST
#define IDENTITY HIGHEST
#elif SEEKS_GREATEST
#define IDENTITY LOWEST
#elif OP == OP_PRODUCT || OP == OP_ALL
#define IDENTITY ONE
#else
#define IDENTITY ZERO
#endif

DEVICE bool is_nan(T a)
{
    return real_part(a) != real_part(a) || imag_part(a) != imag_part(a);
}

DEVICE bool is_less(T a, T b)
{
    return real_part(a) < real_part(b) ||
           (IS_COMPLEX && real_part(a) == real_part(b) && imag_part(a) < imag_part(b));
}

/* Whether `a` is strictly the better extreme. */
DEVICE bool beats(T a, T b)
{
#if IS_COMPLEX
    return !is_nan(b) && (is_nan(a) || (SEEKS_LEAST ? is_less(a, b) : is_less(b, a)));
#else
    return (b == b) & !(SEEKS_LEAST ? a >= b : a <= b);
#endif
}

#if IS_COMPLEX
DEVICE bool is_infinite(T a)
{
    return isinf(a.x) || isinf(a.y);
}

/* Which way a factor of an infinite product points, with parts of at most 1. */
DEVICE T direction(T a)
{
    if (is_infinite(a))
        return make_T(isinf(a.x) ? copysign((real)1, a.x) : 0,
                      isinf(a.y) ? copysign((real)1, a.y) : 0);
    return a / fmax(fabs(a.x), fabs(a.y));
}

/* A product whose plain form was not finite. Its terms are at most sqrt(2) times the larger part of
 * the result, so halving is enough. An infinity times anything but 0 and NaN is one (Annex G). */
DEVICE T multiply_at_the_top(T a, T b)
{
    if (!is_infinite(a) && !is_infinite(b)) {
        T halved = multiply(a * (real)0.5f, b);
        if (isfinite(halved.x) && isfinite(halved.y))
            return halved * (real)2;
    }
    T way = multiply(direction(a), direction(b));
    return make_T(way.x == 0 ? 0 : way.x * INFINITY, way.y == 0 ? 0 : way.y * INFINITY);
}
#endif

DEVICE T combine(T earlier, T later)
{
#if SEEKS_LEAST || SEEKS_GREATEST
    return beats(later, earlier) ? later : earlier;
#elif OP == OP_PRODUCT && IS_COMPLEX
    T product = multiply(earlier, later);
    if (isfinite(product.x) && isfinite(product.y))
        return product;
    return multiply_at_the_top(earlier, later);
#elif OP == OP_PRODUCT || OP == OP_ALL
    return multiply(earlier, later);
#elif OP == OP_ANY
    return is_zero(earlier) ? later : earlier;
#else
    return earlier + later;
#endif
}
