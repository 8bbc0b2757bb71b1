"""The C of each of NumPy's ufuncs."""

import numpy as np

# Statements that set r from x and y, by the kinds of dtype that they serve. T is the type of x and
# y, and COMPLEX makes one.
_REAL = "biuf"
_ROUNDS_DOWN = "m != 0 && (m < 0) != (y < 0)"
_SIGNED_REST = "T m = y == 0 || y == -1 ? 0 : x % y;"
_SHIFTS_OUT = "(ulong)y >= 8 * sizeof(T)"
FORMULAS: dict[object, dict[str, str]] = {
    np.add: {"b": "r = x | y;", "iuf": "r = x + y;", "c": "r = weft_cadd(x, y);"},
    np.subtract: {"iuf": "r = x - y;", "c": "r = weft_csub(x, y);"},
    np.multiply: {_REAL: "r = x * y;", "c": "r = weft_cmul(x, y);"},
    np.true_divide: {"f": "r = x / y;", "c": "r = weft_cdiv(x, y);"},
    np.floor_divide: {
        "u": "r = y == 0 ? 0 : x / y;",
        "i": f"{_SIGNED_REST} r = y == 0 ? 0 : y == -1 ? 0 - (ulong)x : x / y - ({_ROUNDS_DOWN});",
        "f": f"T m = fmod(x, y); r = y == 0 ? x / y : rint((x - m) / y) - ({_ROUNDS_DOWN});"
        "if (r == 0) r = copysign(r, x / y);",
    },
    np.remainder: {
        "u": "r = y == 0 ? 0 : x % y;",
        "i": f"{_SIGNED_REST} r = {_ROUNDS_DOWN} ? m + y : m;",
        "f": f"T m = fmod(x, y); r = m == 0 ? copysign(m, y) : {_ROUNDS_DOWN} ? m + y : m;",
    },
    np.power: {
        "iu": "ulong p = 1, s = x; for (ulong e = y; e; e >>= 1, s *= s) if (e & 1) p *= s;r = p;",
        "f": "r = pow(x, y);",
        "c": "if (y.im == 0 && fabs(y.re) < 100 && y.re == (int)y.re) {"
        "r = COMPLEX(1, 0); if (y.re < 0) x = weft_cdiv(r, x);"
        "for (int e = (int)fabs(y.re), first = 1; e; e >>= 1, x = weft_cmul(x, x))"
        "if (e & 1) r = first ? x : weft_cmul(r, x), first = 0; }"
        "else if (x.re == 0 && x.im == 0 && y.re > 0) r = x;"
        "else r = weft_cexp(weft_cmul(y, weft_clog(x)));",
    },
    np.square: {"iuf": "r = x * x;", "c": "r = weft_cmul(x, x);"},
    np.negative: {"iuf": "r = -x;", "c": "r = COMPLEX(-x.re, -x.im);"},
    np.positive: {"iufc": "r = x;"},
    np.conjugate: {"iuf": "r = x;", "c": "r = weft_cconj(x);"},
    np.absolute: {
        "bu": "r = x;",
        "i": "r = x < 0 ? 0 - (ulong)x : x;",
        "f": "r = fabs(x);",
        "c": "r = weft_cabs(x);",
    },
    np.maximum: {_REAL: "r = x > y || x != x ? x : y;"},
    np.minimum: {_REAL: "r = x < y || x != x ? x : y;"},
    np.equal: {_REAL: "r = x == y;", "c": "r = x.re == y.re && x.im == y.im;"},
    np.not_equal: {_REAL: "r = x != y;", "c": "r = x.re != y.re || x.im != y.im;"},
    np.less: {_REAL: "r = x < y;"},
    np.less_equal: {_REAL: "r = x <= y;"},
    np.greater: {_REAL: "r = x > y;"},
    np.greater_equal: {_REAL: "r = x >= y;"},
    np.bitwise_and: {"biu": "r = x & y;"},
    np.bitwise_or: {"biu": "r = x | y;"},
    np.bitwise_xor: {"biu": "r = x ^ y;"},
    np.invert: {"b": "r = !x;", "iu": "r = ~x;"},
    np.isnan: {_REAL: "r = x != x;", "c": "r = x.re != x.re || x.im != x.im;"},
    np.isinf: {"biu": "r = 0;", "f": "r = isinf(x) != 0;", "c": "r = isinf(x.re) || isinf(x.im);"},
    np.isfinite: {
        "biu": "r = 1;",
        "f": "r = isfinite(x) != 0;",
        "c": "r = isfinite(x.re) && isfinite(x.im);",
    },
    np.sqrt: {"f": "r = sqrt(x);", "c": "r = weft_csqrt(x);"},
    np.exp: {"f": "r = exp(x);", "c": "r = weft_cexp(x);"},
    np.log: {"f": "r = log(x);", "c": "r = weft_clog(x);"},
    np.floor: {"biu": "r = x;", "f": "r = floor(x);"},
    np.ceil: {"biu": "r = x;", "f": "r = ceil(x);"},
    np.trunc: {"biu": "r = x;", "f": "r = trunc(x);"},
    np.sign: {"iuf": "r = x != x ? x : (x > 0) - (x < 0);"},
    np.reciprocal: {"f": "r = 1 / x;", "c": "r = weft_cdiv(COMPLEX(1, 0), x);"},
    np.fmax: {_REAL: "r = x > y || y != y ? x : y;"},
    np.fmin: {_REAL: "r = x < y || y != y ? x : y;"},
    np.logical_and: {_REAL: "r = x != 0 && y != 0;"},
    np.logical_or: {_REAL: "r = x != 0 || y != 0;"},
    np.logical_xor: {_REAL: "r = (x != 0) != (y != 0);"},
    np.logical_not: {_REAL: "r = x == 0;"},
    np.left_shift: {"iu": f"r = {_SHIFTS_OUT} ? 0 : (ulong)x << y;"},
    np.right_shift: {"iu": f"r = {_SHIFTS_OUT} ? (x < 0 ? -1 : 0) : x >> y;"},
}
for _name in (
    "sin cos tan sinh cosh tanh arcsin arccos arctan arcsinh arccosh arctanh arctan2 "
    "exp2 expm1 log2 log10 log1p cbrt rint fabs hypot copysign"
).split():
    _ufunc = getattr(np, _name)
    FORMULAS[_ufunc] = {"f": f"r = {_name.replace('arc', 'a')}({', '.join('xy'[: _ufunc.nin])});"}

COMPARISONS = {np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal}
TESTS = {*COMPARISONS, np.logical_and, np.logical_or, np.logical_xor}
# These compute in a float whatever their inputs, so no Python int is out of range for them.
FLOATING = {ufunc for ufunc, texts in FORMULAS.items() if set(texts) <= {"f", "c"}}
