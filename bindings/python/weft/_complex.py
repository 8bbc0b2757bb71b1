"""The C of NumPy's ufuncs for complex numbers, as in _formulas.py. R is the type of T's parts.

The inverse functions follow Kahan, "Branch cuts for complex elementary functions" (1987).
"""

import numpy as np

_LN2, _LN10, _HALF_PI = "(R)0.6931471805599453", "(R)2.302585092994046", "(R)1.5707963267948966"
_X_IS_NAN, _Y_IS_NAN = "(x.re != x.re || x.im != x.im)", "(y.re != y.re || y.im != y.im)"


def _ordered(sign: str) -> str:
    """By the real parts first."""
    parts = f"x.re == y.re ? x.im {sign} y.im : x.re {sign[0]} y.re"
    return f"(!{_X_IS_NAN} && !{_Y_IS_NAN} && ({parts}))"


def _turned(formula: str) -> str:
    """From f(z) to -i f(i z), as from sinh to sin."""
    return f"x = COMPLEX(-x.im, x.re); {formula} r = COMPLEX(r.im, -r.re);"


def _hyperbolic(even: bool) -> str:
    """Beyond 20 both sinh and cosh are exp / 2, which is taken in two factors lest it overflow."""
    re, im = ("c", "s") if even else ("s", "c")
    return f"""R h = fabs(x.re) > 20 ? exp(fabs(x.re) / 2) : 1;
    R s = h > 1 ? copysign(h / 2, x.re) : sinh(x.re), c = h > 1 ? h / 2 : cosh(x.re);
    R u = cos(x.im), v = sin(x.im);
    if (!isfinite(x.im) && (x.re == 0 || isinf(x.re)))
        r = COMPLEX(x.re == 0 && {re} != 0 ? v : fabs({re}), {im} == 0 ? 0 : v);
    else
        r = COMPLEX({re} * u * h, x.im == 0 ? copysign((R)1, {im}) * x.im : {im} * v * h);"""


_TANH = """if (fabs(x.re) > 20) {
    R rest = isinf(x.re) && !isfinite(x.im) ? 0 : 4 * sin(x.im) * cos(x.im) * exp(-2 * fabs(x.re));
    r = COMPLEX(isinf(x.re) || isfinite(x.im) ? copysign((R)1, x.re) : rest, rest);
} else {
    R t = tan(x.im), b = 1 + t * t, s = sinh(x.re), d = 1 + b * s * s;
    r = COMPLEX(x.re == 0 ? x.re : b * sqrt(1 + s * s) * s / d, x.im == 0 ? x.im : t / d);
}"""
# Far from the origin the inverse functions are logarithms, and products of the roots may overflow.
_IS_FAR = "fabs(x.re) > 0x1p60f || fabs(x.im) > 0x1p60f"
_LOG_OF_TWICE = f"(weft_clog(x).re + {_LN2})"
_ROOTS = "T p = weft_csqrt(COMPLEX(1 + x.re, x.im)), m = weft_csqrt(COMPLEX(1 - x.re, -x.im));"
_ARCSIN = f"""{_ROOTS} R im = {_IS_FAR} ? {_LOG_OF_TWICE} : asinh(m.re * p.im - m.im * p.re);
R re = x.re == 0 ? x.re : atan2(x.re, {_IS_FAR} ? fabs(x.im) : m.re * p.re - m.im * p.im);
r = COMPLEX(re, copysign(im, x.im));"""
_ARCCOS = f"""{_ROOTS} R im = {_IS_FAR} ? {_LOG_OF_TWICE} : asinh(m.re * p.im - m.im * p.re);
R re = x.re == 0 ? {_HALF_PI} : {_IS_FAR} ? atan2(fabs(x.im), x.re) : 2 * atan2(m.re, p.re);
r = COMPLEX(re, -copysign(im, x.im));"""
_ARCTANH = f"""R u = fabs(x.re), h = hypot(x.re / 2, x.im / 2), d = hypot(1 - u, x.im);
if ({_IS_FAR})
    r = COMPLEX(isinf(h) ? 0 : u / 4 / h / h, x.im != x.im ? x.im : copysign({_HALF_PI}, x.im));
else
    r = COMPLEX(u == 0 ? 0 : d < 0.5f ? (log(hypot(1 + u, x.im)) - log(d)) / 2
                                      : log1p(4 * u / d / d) / 4,
                atan2(2 * x.im, (1 - u) * (1 + u) - x.im * x.im) / 2);
r.re = copysign(r.re, x.re);"""
_POWER = """if (y.im == 0 && fabs(y.re) < 100 && y.re == (int)y.re) {
    r = COMPLEX(1, 0);
    if (y.re < 0) x = weft_cdiv(r, x);
    for (int e = (int)fabs(y.re), first = 1; e; e >>= 1, x = weft_cmul(x, x))
        if (e & 1) r = first ? x : weft_cmul(r, x), first = 0;
} else if (x.re == 0 && x.im == 0 && y.re > 0) r = x;
else r = weft_cexp(weft_cmul(y, weft_clog(x)));"""
_EXPM1 = """r = weft_cexp(x); R s = sin(x.im / 2);
r.re = fabs(x.re) < 1 ? expm1(x.re) * cos(x.im) - 2 * s * s : r.re - 1;"""
_LOG1P = """r = weft_clog(COMPLEX(1 + x.re, x.im));
if (fabs(x.re) < 0.5f && fabs(x.im) < 0.5f) r.re = log1p(x.re * (2 + x.re) + x.im * x.im) / 2;"""
_SIGN = """R big = fmax(fabs(x.re), fabs(x.im));
if (isinf(x.re) != isinf(x.im)) x = COMPLEX(isinf(x.re) ? copysign((R)1, x.re) : 0,
                                            isinf(x.im) ? copysign((R)1, x.im) : 0);
else if (big > 0) x = COMPLEX(x.re / big, x.im / big);
R h = weft_cabs(x); r = h == 0 ? COMPLEX(0, 0) : COMPLEX(x.re / h, x.im / h);"""
_X, _Y = "(x.re != 0 || x.im != 0)", "(y.re != 0 || y.im != 0)"

COMPLEX_FORMULAS: dict[np.ufunc, str] = {
    np.add: "r = weft_cadd(x, y);",
    np.subtract: "r = weft_csub(x, y);",
    np.multiply: "r = weft_cmul(x, y);",
    np.true_divide: "r = weft_cdiv(x, y);",
    np.power: _POWER,
    np.float_power: _POWER,
    np.square: "r = weft_cmul(x, x);",
    np.reciprocal: "r = weft_cdiv(COMPLEX(1, 0), x);",
    np.negative: "r = COMPLEX(-x.re, -x.im);",
    np.positive: "r = x;",
    np.conjugate: "r = weft_cconj(x);",
    np.absolute: "r = weft_cabs(x);",
    np.sign: _SIGN,
    np.rint: "r = COMPLEX(rint(x.re), rint(x.im));",
    np.equal: "r = x.re == y.re && x.im == y.im;",
    np.not_equal: "r = x.re != y.re || x.im != y.im;",
    np.less: f"r = {_ordered('<')};",
    np.less_equal: f"r = {_ordered('<=')};",
    np.greater: f"r = {_ordered('>')};",
    np.greater_equal: f"r = {_ordered('>=')};",
    np.maximum: f"r = {_X_IS_NAN} || {_ordered('>=')} ? x : y;",
    np.minimum: f"r = {_X_IS_NAN} || {_ordered('<=')} ? x : y;",
    np.fmax: f"r = {_Y_IS_NAN} || {_ordered('>=')} ? x : y;",
    np.fmin: f"r = {_Y_IS_NAN} || {_ordered('<=')} ? x : y;",
    np.logical_and: f"r = {_X} && {_Y};",
    np.logical_or: f"r = {_X} || {_Y};",
    np.logical_xor: f"r = {_X} != {_Y};",
    np.logical_not: f"r = !{_X};",
    np.isnan: f"r = {_X_IS_NAN};",
    np.isinf: "r = isinf(x.re) || isinf(x.im);",
    np.isfinite: "r = isfinite(x.re) && isfinite(x.im);",
    np.sqrt: "r = weft_csqrt(x);",
    np.exp: "r = weft_cexp(x);",
    np.exp2: f"r = weft_cexp(weft_cscale(x, {_LN2}));",
    np.expm1: _EXPM1,
    np.log: "r = weft_clog(x);",
    np.log2: f"r = weft_cscale(weft_clog(x), 1 / {_LN2});",
    np.log10: f"r = weft_cscale(weft_clog(x), 1 / {_LN10});",
    np.log1p: _LOG1P,
    np.sinh: _hyperbolic(even=False),
    np.cosh: _hyperbolic(even=True),
    np.tanh: _TANH,
    np.sin: _turned(_hyperbolic(even=False)),
    np.cos: f"x = COMPLEX(-x.im, x.re); {_hyperbolic(even=True)}",
    np.tan: _turned(_TANH),
    np.arcsin: _ARCSIN,
    np.arccos: _ARCCOS,
    np.arctan: _turned(_ARCTANH),
    np.arcsinh: _turned(_ARCSIN),
    np.arccosh: f"{_ARCCOS} r = COMPLEX(fabs(r.im), copysign(r.re, x.im));",
    np.arctanh: _ARCTANH,
}
