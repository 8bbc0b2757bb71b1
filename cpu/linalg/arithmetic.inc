/* Arithmetic that reads the same for real and complex T, and stays in range wherever its result
 * does. */

/* A real factor scales each part alone: a complex product would turn an infinite part into NaN. */
WF_INLINE T TYPED(scale)(T factor, T x)
{
#if IS_COMPLEX
    return cimag(factor) == 0 ? creal(factor) * x : factor * x;
#else
    return (T)(factor * x);
#endif
}

#if !IS_INTEGER

static const REAL TYPED(smallest_normal) = sizeof(REAL) == 8 ? DBL_MIN : FLT_MIN;
static const REAL TYPED(largest_power) = sizeof(REAL) == 8 ? 0x1p1023 : 0x1p127;

WF_INLINE REAL TYPED(real_part)(T x)
{
    return (REAL)x;
}

WF_INLINE REAL TYPED(imag_part)(T x)
{
#if IS_COMPLEX
    return cimag(x);
#else
    (void)x;
    return 0;
#endif
}

/* Unlike re + I * im, this keeps an infinite part apart from the other. */
WF_INLINE T TYPED(from_parts)(REAL re, REAL im)
{
#if IS_COMPLEX
    return __builtin_complex(re, im);
#else
    (void)im;
    return re;
#endif
}

WF_INLINE T TYPED(conjugate)(T x)
{
#if IS_COMPLEX
    return conj(x);
#else
    return x;
#endif
}

WF_INLINE REAL TYPED(magnitude)(T x)
{
    return fabs((REAL)x) + fabs(TYPED(imag_part)(x));
}

/* Unlike the magnitude and the modulus, this cannot overflow. */
WF_INLINE REAL TYPED(larger_part)(T x)
{
    REAL re = fabs((REAL)x);
    return IS_COMPLEX && fabs(TYPED(imag_part)(x)) > re ? fabs(TYPED(imag_part)(x)) : re;
}

WF_INLINE REAL TYPED(modulus_squared)(T x)
{
    return (REAL)x * (REAL)x + TYPED(imag_part)(x) * TYPED(imag_part)(x);
}

/* With NaN last. */
WF_INLINE bool TYPED(is_less)(REAL a, REAL b)
{
    return a < b || (isnan(b) && !isnan(a));
}

/* The largest power of two up to |x|, but not under the smallest normal number. It is x without
 * its sign and fraction, which leaves the bits that an infinity has. */
WF_INLINE REAL TYPED(power_under)(REAL x)
{
    union {
        REAL value;
        __typeof__(_Generic(x, float : (uint32_t)0, double : (uint64_t)0)) bits;
    } power = {x}, mask = {INFINITY};
    power.bits &= mask.bits;
    return power.bits ? power.value : TYPED(smallest_normal);
}

/* The same for the larger part, and finite whatever that is. */
WF_INLINE REAL TYPED(power_of)(T x)
{
    REAL power = TYPED(power_under)(TYPED(larger_part)(x));
    return power < TYPED(largest_power) ? power : TYPED(largest_power);
}

/* The power of two of a factor, even of a subnormal one; 1 for 0. */
WF_INLINE REAL TYPED(power_of_factor)(T x)
{
    if (TYPED(larger_part)(x) < TYPED(smallest_normal))
        return x == 0 ? 1 : TYPED(power_of)(x * 0x1p53F) * 0x1p-53F;
    return TYPED(power_of)(x);
}

/* C's own complex division overflows for large parts. Here the divisor is brought near 1 first.
 * The numerator is then up to eight times the quotient, for which a large one makes room. */
WF_INLINE T TYPED(quotient)(T x, T y)
{
    if (TYPED(imag_part)(y) == 0)
        return x / (REAL)y;
    REAL shrinkage = 1 / TYPED(power_of)(y);
    REAL room = TYPED(larger_part)(x) * shrinkage < TYPED(largest_power) / 8 ? 1 : 0.0625F;
    return x * room * shrinkage / (y * shrinkage) / room;
}

/* power * x * y. A power under 1 goes to the larger factor and one over 1 to the smaller, so the
 * term leaves the range only if its true value does. */
WF_INLINE T TYPED(scaled_term)(REAL power, T x, T y)
{
    bool on_x = (TYPED(magnitude)(x) > TYPED(magnitude)(y)) == (power < 1);
    return (on_x ? x : y) * power * (on_x ? y : x);
}

/* The extremes of some elements. NaN is passed over, and for the smallest, zero too. */
typedef struct {
    REAL largest, smallest;
} TYPED(extremes);

WF_INLINE TYPED(extremes) TYPED(no_extremes)(void)
{
    return (TYPED(extremes)){0, TYPED(largest_power)};
}

WF_INLINE void TYPED(widen)(TYPED(extremes) * seen, T element)
{
    REAL size = TYPED(larger_part)(element);
    seen->largest = size > seen->largest ? size : seen->largest;
    seen->smallest = size > 0 && size < seen->smallest ? size : seen->smallest;
}

/* The power of two that balance_problem, in lib/linalg/problem.h, gives to a row. */
WF_INLINE REAL TYPED(balancing_factor)(TYPED(extremes) seen, REAL low, REAL high)
{
    if (seen.largest > 0 && seen.largest < low)
        return low / TYPED(power_of)(seen.largest);
    if (!(seen.largest > high))
        return 1;
    return fmax(high / TYPED(power_of)(seen.largest),
                TYPED(smallest_normal) / TYPED(power_of)(seen.smallest));
}

/* LAPACK's larfg: the reflector I - tau v v', with v = (1, tail / divisor), takes (head, tail) to
 * (beta, 0). */
typedef struct {
    T beta, tau, divisor;
} TYPED(reflector);

WF_INLINE TYPED(reflector) TYPED(reflector_of)(T head, REAL tail_norm)
{
    if (tail_norm == 0 && TYPED(imag_part)(head) == 0)
        return (TYPED(reflector)){head, 0, 1};
    REAL beta = -copysign(hypot(fabs(head), tail_norm), (REAL)head);
    return (TYPED(reflector)){beta, (beta - head) / beta, head - beta};
}

#endif
