/* Products and quotients that stay in range wherever their result does. */
#include "cl/shim/types.cl"

/* A real factor scales each part alone: a complex product would turn an infinite part into NaN. */
DEVICE T scale(T factor, T value)
{
    return IS_COMPLEX && imag_part(factor) == 0 ? real_part(factor) * value
                                                : multiply(factor, value);
}

#if !IS_INTEGER

/* as_power gives the 32 bits that hold a power of two's exponent, which are cheaper to compare and
 * divide. */
#if IS_DOUBLE
#define SMALLEST_NORMAL DBL_MIN
#define LARGEST_POWER 0x1p1023
#define EPSILON 0x1p-52
#define as_power(x) ((int)(as_long(x) >> 32))
#define of_power(bits) as_double((long)(bits) << 32)
#else
#define SMALLEST_NORMAL FLT_MIN
#define LARGEST_POWER 0x1p127f
#define EPSILON 0x1p-23f
#define as_power as_int
#define of_power as_float
#endif
#define NEGLIGIBLE (SMALLEST_NORMAL / EPSILON) /* a sum of squares with too few digits */

DEVICE real magnitude(T a)
{
    return fabs(real_part(a)) + fabs(imag_part(a));
}

/* Unlike the magnitude and the modulus, this cannot overflow. */
DEVICE real larger_part(T a)
{
    return IS_COMPLEX ? fmax(fabs(real_part(a)), fabs(imag_part(a))) : fabs(real_part(a));
}

DEVICE real modulus(T a)
{
    return IS_COMPLEX ? hypot(real_part(a), imag_part(a)) : fabs(real_part(a));
}

DEVICE real modulus_squared(T a)
{
    return real_part(a) * real_part(a) + imag_part(a) * imag_part(a);
}

/* The largest power of two up to |x|, but not under the smallest normal number. */
DEVICE real power_under(real x)
{
#if IS_DOUBLE
    return fmax(as_double(as_long(x) & 0x7ff0000000000000), SMALLEST_NORMAL);
#else
    return fmax(as_float(as_int(x) & 0x7f800000), SMALLEST_NORMAL);
#endif
}

/* The same for the larger part, and finite whatever that is. */
DEVICE real power_of(T a)
{
    return fmin(power_under(larger_part(a)), LARGEST_POWER);
}

/* The quotient of two normal powers of two; 0 where it would be subnormal. */
DEVICE real ratio_of(real power, real divisor)
{
    return of_power(max(as_power(power) - as_power(divisor) + as_power((real)1), 0));
}

/* The power of two of a factor, even of a subnormal one; 1 for 0. */
DEVICE real power_of_factor(T a)
{
    real lift = larger_part(a) < SMALLEST_NORMAL ? 0x1p53f : 1;
    return is_zero(a) ? 1 : power_of(a * lift) * (1 / lift);
}

/* A complex divisor is brought near 1 first, so that its square neither overflows nor vanishes.
 * The numerator is then up to eight times the quotient, for which a large one makes room. */
DEVICE T quotient(T a, T b)
{
#if IS_COMPLEX
    if (b.y == 0)
        return a / b.x;
    real shrinkage = 1 / power_of(b);
    real room = larger_part(a) * shrinkage < LARGEST_POWER / 8 ? 1 : 0.0625f;
    b = b * shrinkage;
    return multiply(a * room * shrinkage, conjugate(b)) / (modulus_squared(b) * room);
#else
    return a / b;
#endif
}

/* 1 / a as the product of two factors, since that of a subnormal number overflows, and that of a
 * very large one is subnormal. */
typedef struct {
    T inverse;
    real power;
} reciprocal;

DEVICE reciprocal reciprocal_of(T a)
{
    real size = larger_part(a);
    real power = size < SMALLEST_NORMAL ? 0x1p53f : size > LARGEST_POWER / 8 ? 0.0625f : 1;
    reciprocal r = {quotient(ONE, a * power), power};
    return r;
}

DEVICE T times_reciprocal(T a, reciprocal r)
{
    return multiply(a, r.inverse) * r.power;
}

/* sum + power * x * y. A power under 1 goes to the larger factor and one over 1 to the smaller, so
 * the term leaves the range only if its true value does. */
DEVICE T add_scaled_term(real power, T x, T y, T sum)
{
    bool on_x = (magnitude(x) > magnitude(y)) == (power < 1);
    return multiply_add((on_x ? x : y) * power, on_x ? y : x, sum);
}

/* wf_safe_range. */
typedef struct {
    real low, low_row, high;
} safe_range;

/* The extremes of some elements. NaN is passed over, and for the smallest, zero too. */
typedef struct {
    real largest, smallest;
} extremes;

DEVICE extremes no_extremes(void)
{
    extremes none = {0, LARGEST_POWER};
    return none;
}

DEVICE void widen(extremes *seen, T element)
{
    real size = larger_part(element);
    seen->largest = fmax(seen->largest, size);
    seen->smallest = size > 0 ? fmin(seen->smallest, size) : seen->smallest;
}

/* The power of two that balance_problem, in lib/linalg/problem.h, gives to a row. */
DEVICE real balancing_factor(extremes seen, real low, real high)
{
    real power = fmin(power_under(seen.largest), LARGEST_POWER);
    if (seen.largest > 0 && power < low)
        return low / power;
    return power > high ? fmax(high / power, SMALLEST_NORMAL / power_under(seen.smallest)) : 1;
}

/* False only where that factor is sure to be 1. */
DEVICE bool is_outside(real size, real low, real high)
{
    return size > high || (size < low && size > 0);
}

#endif
