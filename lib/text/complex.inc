/* Complex numbers for users' texts, on every backend. It is included for each precision, with WF_T
 * the type, WF_R that of its parts, and WF_OVERLOAD(name) the name of a function. */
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

WF_FUNCTION WF_T WF_OVERLOAD(weft_cmul)(WF_T a, WF_T b)
{
    return WF_MAKE(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

/* Smith (1962), which does not square the divisor. */
WF_FUNCTION WF_T WF_OVERLOAD(weft_cdiv)(WF_T a, WF_T b)
{
    if (b.im == 0)
        return WF_MAKE(a.re / b.re, a.im / b.re);
    if (fabs(b.re) >= fabs(b.im)) {
        WF_R ratio = b.im / b.re;
        WF_R size = b.re + b.im * ratio;
        return WF_MAKE((a.re + a.im * ratio) / size, (a.im - a.re * ratio) / size);
    }
    WF_R ratio = b.re / b.im;
    WF_R size = b.re * ratio + b.im;
    return WF_MAKE((a.re * ratio + a.im) / size, (a.im * ratio - a.re) / size);
}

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
    return hypot(z.re, z.im);
}

WF_FUNCTION WF_R WF_OVERLOAD(weft_carg)(WF_T z)
{
    return atan2(z.im, z.re);
}

WF_FUNCTION WF_T WF_OVERLOAD(weft_cexp)(WF_T z)
{
    WF_R size = exp(z.re);
    return WF_MAKE(size * cos(z.im), z.im == 0 ? z.im : size * sin(z.im));
}

WF_FUNCTION WF_T WF_OVERLOAD(weft_clog)(WF_T z)
{
    return WF_MAKE(log(hypot(z.re, z.im)), atan2(z.im, z.re));
}

WF_FUNCTION WF_T WF_OVERLOAD(weft_csqrt)(WF_T z)
{
    WF_R larger = sqrt(hypot(z.re / 2, z.im / 2) + fabs(z.re) / 2);
    WF_R smaller = larger == 0 ? 0 : fabs(z.im) / (2 * larger);
    return z.re >= 0 ? WF_MAKE(larger, copysign(smaller, z.im))
                     : WF_MAKE(smaller, copysign(larger, z.im));
}

#undef WF_T
#undef WF_R
#undef WF_MAKE
