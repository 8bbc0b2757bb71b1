/* Complex numbers for users' texts, on every backend. It is included for each precision, with WF_T
 * the type, WF_R that of its parts, and WF_OVERLOAD(name) and WF_OWN(name) the name of a
 * function where it is defined and where it is called.
 *
 * Each part of a result is accurate to a few roundings of that part, wherever it fits the type, and
 * infinities and NaNs follow Annex G of the C standard. Each function has a short path for ordinary
 * numbers, and WF_RARE marks the condition for leaving it. Two numbers between 1 / WF_LARGE and
 * WF_LARGE can be multiplied without losing even the product's rounding error. */
typedef struct {
    WF_R re, im;
} WF_T;

WF_FUNCTION WF_T WF_MAKE(WF_R re, WF_R im)
{
    WF_T z = {re, im};
    return z;
}

WF_FUNCTION WF_T WF_OVERLOAD(weft_cadd)(WF_T a, WF_T b)
{
    return WF_MAKE(a.re + b.re, a.im + b.im);
}

WF_FUNCTION WF_T WF_OVERLOAD(weft_csub)(WF_T a, WF_T b)
{
    return WF_MAKE(a.re - b.re, a.im - b.im);
}

/* ---- Products and quotients */

/* a b + c d, with the error of c d put back (Kahan). Taking it away keeps the sign of a zero. */
WF_FUNCTION WF_R WF_OVERLOAD(wf_dot)(WF_R a, WF_R b, WF_R c, WF_R d)
{
    WF_R cd = c * d;
    return WF_FAST_MATH ? a * b + cd : fma(a, b, cd) - fma(-c, d, cd);
}

/* The same for any finite numbers, as the result times 2^*exponent. */
WF_FUNCTION WF_R WF_OVERLOAD(wf_wide_dot)(WF_R a, WF_R b, WF_R c, WF_R d, int *exponent)
{
    int of_a, of_b, of_c, of_d;
    a = frexp(a, &of_a), b = frexp(b, &of_b), c = frexp(c, &of_c), d = frexp(d, &of_d);
    int first = a * b == 0 ? of_c + of_d : of_a + of_b, second = c * d == 0 ? first : of_c + of_d;
    *exponent = first > second ? first : second;
    return WF_OWN(wf_dot)(ldexp(a, first - *exponent), b, ldexp(c, second - *exponent), d);
}

WF_FUNCTION bool WF_OVERLOAD(wf_is_finite)(WF_T z)
{
    return (fabs(z.re) < (WF_R)INFINITY) & (fabs(z.im) < (WF_R)INFINITY);
}

WF_FUNCTION bool WF_OVERLOAD(wf_is_infinite)(WF_T z)
{
    return isinf(z.re) || isinf(z.im);
}

WF_FUNCTION bool WF_OVERLOAD(wf_is_moderate)(WF_R x)
{
    return (fabs(x) < WF_LARGE) & ((fabs(x) > 1 / WF_LARGE) | (x == 0));
}

/* A finite number in the direction of z, for which a NaN counts as 0. */
WF_FUNCTION WF_T WF_OVERLOAD(wf_direction)(WF_T z)
{
    if (WF_OWN(wf_is_infinite)(z))
        return WF_MAKE(copysign((WF_R)(isinf(z.re) != 0), z.re),
                       copysign((WF_R)(isinf(z.im) != 0), z.im));
    return WF_MAKE(isnan(z.re) ? 0 : z.re, isnan(z.im) ? 0 : z.im);
}

WF_FUNCTION WF_T WF_OVERLOAD(wf_plain_product)(WF_T a, WF_T b, WF_R factor)
{
    return WF_MAKE(factor * (a.re * b.re - a.im * b.im), factor * (a.re * b.im + a.im * b.re));
}

WF_FUNCTION WF_T WF_OVERLOAD(wf_product)(WF_T a, WF_T b)
{
    return WF_MAKE(WF_OWN(wf_dot)(a.re, b.re, -a.im, b.im), WF_OWN(wf_dot)(a.re, b.im, a.im, b.re));
}

/* For a product `first` that may have a part that is not finite. */
WF_RARE_FUNCTION WF_T WF_OVERLOAD(wf_rare_product)(WF_T a, WF_T b, WF_T first)
{
    if (WF_OWN(wf_is_finite)(a) && WF_OWN(wf_is_finite)(b)) {
        /* One term of such a part is huge, so what scaling takes from the other is negligible. */
        const WF_R up = WF_ROOT_OF_RANGE, down = 1 / WF_ROOT_OF_RANGE;
        WF_T z = WF_OWN(wf_product)(WF_MAKE(a.re * down, a.im * down),
                                    WF_MAKE(b.re * down, b.im * down));
        return WF_MAKE(isfinite(first.re) ? first.re : z.re * up * up,
                       isfinite(first.im) ? first.im : z.im * up * up);
    }
    WF_T z = WF_OWN(wf_plain_product)(a, b, 1);
    if (!isnan(z.re) || !isnan(z.im) || !(WF_OWN(wf_is_infinite)(a) || WF_OWN(wf_is_infinite)(b)))
        return z;
    return WF_OWN(wf_plain_product)(WF_OWN(wf_direction)(a), WF_OWN(wf_direction)(b), INFINITY);
}

WF_FUNCTION WF_T WF_OVERLOAD(weft_cmul)(WF_T a, WF_T b)
{
    WF_T z = WF_OWN(wf_product)(a, b);
    if (!WF_FAST_MATH && WF_RARE(!(fabs(z.re + z.im) < (WF_R)INFINITY)))
        return WF_OWN(wf_rare_product)(a, b, z);
    return z;
}

WF_RARE_FUNCTION WF_T WF_OVERLOAD(wf_rare_quotient)(WF_T a, WF_T b)
{
    WF_T conjugate = WF_MAKE(b.re, -b.im);
    bool finite_a = WF_OWN(wf_is_finite)(a), finite_b = WF_OWN(wf_is_finite)(b);
    if (finite_b && WF_OWN(wf_is_infinite)(a))
        return WF_OWN(wf_plain_product)(WF_OWN(wf_direction)(a), conjugate, INFINITY);
    if (finite_a && WF_OWN(wf_is_infinite)(b))
        return WF_OWN(wf_plain_product)(WF_MAKE(a.re / 2, a.im / 2),
                                        WF_OWN(wf_direction)(conjugate), 0);
    if (!finite_a || !finite_b)
        return WF_MAKE(NAN, NAN);
    int of_re, of_im, of_size;
    WF_R re = WF_OWN(wf_wide_dot)(a.re, b.re, a.im, b.im, &of_re);
    WF_R im = WF_OWN(wf_wide_dot)(a.im, b.re, -a.re, b.im, &of_im);
    WF_R size = WF_OWN(wf_wide_dot)(b.re, b.re, b.im, b.im, &of_size);
    return WF_MAKE(ldexp(re / size, of_re - of_size), ldexp(im / size, of_im - of_size));
}

WF_FUNCTION WF_T WF_OVERLOAD(weft_cdiv)(WF_T a, WF_T b)
{
    bool is_real = b.im == 0;
    bool is_moderate = WF_OWN(wf_is_moderate)(a.re) & WF_OWN(wf_is_moderate)(a.im) &
                       WF_OWN(wf_is_moderate)(b.re) & WF_OWN(wf_is_moderate)(b.im);
    if (WF_RARE(!(is_real | is_moderate)))
        return WF_OWN(wf_rare_quotient)(a, b);
    WF_R re = is_real ? a.re : WF_OWN(wf_dot)(a.re, b.re, a.im, b.im);
    WF_R im = is_real ? a.im : WF_OWN(wf_dot)(a.im, b.re, -a.re, b.im);
    WF_R size = is_real ? b.re : b.re * b.re + b.im * b.im;
    return WF_MAKE(re / size, im / size);
}

/* ---- The rest */

WF_FUNCTION WF_T WF_OVERLOAD(weft_cscale)(WF_T z, WF_R factor)
{
    return WF_MAKE(z.re * factor, z.im * factor);
}

WF_FUNCTION WF_T WF_OVERLOAD(weft_cconj)(WF_T z)
{
    return WF_MAKE(z.re, -z.im);
}

WF_FUNCTION WF_R WF_OVERLOAD(weft_cabs)(WF_T z)
{
    if (WF_RARE(!WF_OWN(wf_is_moderate)(fabs(z.re) + fabs(z.im))))
        return hypot(z.re, z.im);
    return sqrt(z.re * z.re + z.im * z.im);
}

WF_FUNCTION WF_R WF_OVERLOAD(weft_carg)(WF_T z)
{
    return atan2(z.im, z.re);
}

WF_FUNCTION WF_T WF_OVERLOAD(weft_cexp)(WF_T z)
{
    WF_R size = exp(z.re), re = cos(z.im), im = sin(z.im);
    if (z.im == 0)
        return WF_MAKE(size, z.im);
    if (isinf(z.re) && !isfinite(z.im))
        return WF_MAKE(size, size == 0 ? size : (WF_R)NAN);
    if (!isinf(size))
        return WF_MAKE(size * re, size * im);
    /* Even the smallest sine brings back no more than this root's fourth power. */
    WF_R root = exp(z.re / 4);
    return WF_MAKE(re * root * root * root * root, im * root * root * root * root);
}

/* x^2 + y^2 - 1, for x >= y >= 0 and a sum of squares near 1. The terms that cancel are added
 * exactly. An fma makes each square, so that the compiler cannot fuse it with a sum. */
WF_FUNCTION WF_R WF_OVERLOAD(wf_excess)(WF_R x, WF_R y)
{
    WF_R xx = fma(x, x, (WF_R)0), yy = fma(y, y, (WF_R)0), share = xx < 0.5f ? 0.5f : 1;
    return (xx - share) + (yy - (1 - share)) + fma(x, x, -xx) + fma(y, y, -yy);
}

WF_FUNCTION WF_T WF_OVERLOAD(weft_clog)(WF_T z)
{
    WF_R x = fmax(fabs(z.re), fabs(z.im)), y = fmin(fabs(z.re), fabs(z.im));
    WF_R square = z.re * z.re + z.im * z.im, angle = atan2(z.im, z.re);
    /* Near 1, what the square loses in rounding is added to its logarithm. A second call, of log1p,
     * would cost a device both. */
    WF_R lost = 0;
    if (square > 0.5f && square < 2) {
        WF_R excess = WF_OWN(wf_excess)(x, y);
        square = 1 + excess;
        lost = (excess - (square - 1)) * (2 - square);
    }
    if (WF_RARE(!(square < WF_LARGE && square > 1 / WF_LARGE))) {
        int exponent = 0;
        if (WF_OWN(wf_is_finite)(z)) {
            x = frexp(x, &exponent), y = ldexp(y, -exponent);
            square = x * x + y * y;
        }
        square = WF_OWN(wf_is_infinite)(z) ? INFINITY : square;
        lost = 2 * exponent * log((WF_R)2);
    }
    return WF_MAKE((log(square) + lost) / 2, angle);
}

WF_FUNCTION WF_T WF_OVERLOAD(weft_csqrt)(WF_T z)
{
    if (isinf(z.im))
        return WF_MAKE(INFINITY, z.im);
    WF_R size = fmax(fabs(z.re), fabs(z.im));
    WF_R root = size > WF_LARGE ? 0.5f : size < 1 / WF_LARGE ? 0x1p28f : 1; /* of the scale */
    WF_R x = fabs(z.re) * (root * root), y = fabs(z.im) * (root * root);
    WF_R larger = sqrt((hypot(x, y) + x) / 2) * (size > WF_LARGE       ? 2
                                                 : size < 1 / WF_LARGE ? 0x1p-28f
                                                                       : 1);
    WF_R smaller = larger == 0 ? 0 : fabs(z.im) / (2 * larger);
    return z.re >= 0 ? WF_MAKE(larger, copysign(smaller, z.im))
                     : WF_MAKE(smaller, copysign(larger, z.im));
}

/* ---- What else lib/text/operators.c makes of operators */

WF_FUNCTION WF_T WF_SUFFIXED(weft_times)(WF_R factor, WF_T z)
{
    return WF_OWN(weft_cscale)(z, factor);
}

WF_FUNCTION int WF_SUFFIXED(weft_equal)(WF_T a, WF_T b)
{
    return a.re == b.re && a.im == b.im;
}

/* `op` is a constant, and 's' scales by a real factor. */
WF_FUNCTION WF_T WF_SUFFIXED(weft_update)(WF_T *z, int op, WF_T b)
{
    *z = op == '+'   ? WF_OWN(weft_cadd)(*z, b)
         : op == '-' ? WF_OWN(weft_csub)(*z, b)
         : op == '*' ? WF_OWN(weft_cmul)(*z, b)
         : op == '/' ? WF_OWN(weft_cdiv)(*z, b)
                     : WF_OWN(weft_cscale)(*z, b.re);
    return *z;
}

#undef WF_SUFFIXED
#undef WF_T
#undef WF_R
#undef WF_MAKE
#undef WF_LARGE
#undef WF_ROOT_OF_RANGE
