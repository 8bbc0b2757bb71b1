"""The C of each of NumPy's ufuncs."""

import numpy as np

from ._complex import COMPLEX_FORMULAS

# Statements that set r from x and y, by the kinds of dtype that they serve. T is the type of x and
# y, and COMPLEX makes one.
_REAL = "biuf"
_ROUNDS_DOWN = "m != 0 && (m < 0) != (y < 0)"
_SIGNED_REST = "T m = y == 0 || y == -1 ? 0 : x % y;"
_SHIFTS_OUT = "(ulong)y >= 8 * sizeof(T)"
_EUCLID = """ulong u = x < 0 ? 0 - (ulong)x : x, v = y < 0 ? 0 - (ulong)y : y, g = u;
for (ulong h = v, rest; h; g = h, h = rest) rest = g % h;"""
_TO_RADIANS, _TO_DEGREES = "r = x * (T)0.017453292519943295;", "r = x * (T)57.29577951308232;"
FORMULAS: dict[np.ufunc, dict[str, str]] = {
    np.add: {"b": "r = x | y;", "iuf": "r = x + y;"},
    np.subtract: {"iuf": "r = x - y;"},
    np.multiply: {_REAL: "r = x * y;"},
    np.true_divide: {"f": "r = x / y;"},
    np.floor_divide: {
        "u": "r = y == 0 ? 0 : x / y;",
        "i": f"{_SIGNED_REST} r = y == 0 ? 0 : y == -1 ? 0 - (ulong)x : x / y - ({_ROUNDS_DOWN});",
        "f": "T m = fmod(x, y);"
        f"r = y == 0 || isinf(x) ? x / y : rint((x - m) / y) - ({_ROUNDS_DOWN});"
        "if (r == 0) r = copysign(r, x / y);",
    },
    np.remainder: {
        "u": "r = y == 0 ? 0 : x % y;",
        "i": f"{_SIGNED_REST} r = {_ROUNDS_DOWN} ? m + y : m;",
        "f": f"T m = fmod(x, y); r = m == 0 ? copysign(m, y) : {_ROUNDS_DOWN} ? m + y : m;",
    },
    np.fmod: {
        "u": "r = y == 0 ? 0 : x % y;",
        "i": f"{_SIGNED_REST} r = m;",
        "f": "r = fmod(x, y);",
    },
    np.gcd: {"iu": f"{_EUCLID} r = g;"},
    np.lcm: {"iu": f"{_EUCLID} r = g ? u / g * v : 0;"},
    np.power: {
        "iu": "ulong p = 1, s = x; for (ulong e = y; e; e >>= 1, s *= s) if (e & 1) p *= s;r = p;",
        "f": "r = pow(x, y);",
    },
    np.float_power: {"f": "r = pow(x, y);"},
    np.square: {"iuf": "r = x * x;"},
    np.negative: {"iuf": "r = -x;"},
    np.positive: {"iuf": "r = x;"},
    np.conjugate: {"iuf": "r = x;"},
    np.absolute: {"bu": "r = x;", "i": "r = x < 0 ? 0 - (ulong)x : x;", "f": "r = fabs(x);"},
    np.maximum: {_REAL: "r = x > y || x != x ? x : y;"},
    np.minimum: {_REAL: "r = x < y || x != x ? x : y;"},
    np.equal: {_REAL: "r = x == y;"},
    np.not_equal: {_REAL: "r = x != y;"},
    np.less: {_REAL: "r = x < y;"},
    np.less_equal: {_REAL: "r = x <= y;"},
    np.greater: {_REAL: "r = x > y;"},
    np.greater_equal: {_REAL: "r = x >= y;"},
    np.bitwise_and: {"biu": "r = x & y;"},
    np.bitwise_or: {"biu": "r = x | y;"},
    np.bitwise_xor: {"biu": "r = x ^ y;"},
    np.invert: {"b": "r = !x;", "iu": "r = ~x;"},
    np.isnan: {_REAL: "r = x != x;"},
    np.isinf: {"biu": "r = 0;", "f": "r = isinf(x) != 0;"},
    np.isfinite: {"biu": "r = 1;", "f": "r = isfinite(x) != 0;"},
    np.signbit: {"biu": "r = x < 0;", "f": "r = signbit(x) != 0;"},
    np.floor: {"biu": "r = x;", "f": "r = floor(x);"},
    np.ceil: {"biu": "r = x;", "f": "r = ceil(x);"},
    np.trunc: {"biu": "r = x;", "f": "r = trunc(x);"},
    np.sign: {"iuf": "r = x != x ? x : (x > 0) - (x < 0);"},
    np.heaviside: {"f": "r = x != x ? x : x == 0 ? y : x > 0;"},
    np.reciprocal: {"u": "r = x == 1;", "i": "r = x == 1 || x == -1 ? x : 0;", "f": "r = 1 / x;"},
    np.fmax: {_REAL: "r = x > y || y != y ? x : y;"},
    np.fmin: {_REAL: "r = x < y || y != y ? x : y;"},
    np.logaddexp: {"f": "r = (x > y ? x : y) + log1p(x == y ? 1 : exp(-fabs(x - y)));"},
    np.logaddexp2: {
        "f": "r = x == y ? x + 1 : (x > y ? x : y) + log1p(exp2(-fabs(x - y))) / log((T)2);"
    },
    np.deg2rad: {"f": _TO_RADIANS},
    np.radians: {"f": _TO_RADIANS},
    np.rad2deg: {"f": _TO_DEGREES},
    np.degrees: {"f": _TO_DEGREES},
    np.logical_and: {_REAL: "r = x != 0 && y != 0;"},
    np.logical_or: {_REAL: "r = x != 0 || y != 0;"},
    np.logical_xor: {_REAL: "r = (x != 0) != (y != 0);"},
    np.logical_not: {_REAL: "r = x == 0;"},
    np.left_shift: {"iu": f"r = {_SHIFTS_OUT} ? 0 : (ulong)x << y;"},
    np.right_shift: {"iu": f"r = {_SHIFTS_OUT} ? (x < 0 ? -1 : 0) : x >> y;"},
}
for _name in (
    "sin cos tan sinh cosh tanh arcsin arccos arctan arcsinh arccosh arctanh arctan2 sqrt exp log "
    "exp2 expm1 log2 log10 log1p cbrt rint fabs hypot copysign nextafter"
).split():
    _ufunc = getattr(np, _name)
    FORMULAS[_ufunc] = {"f": f"r = {_name.replace('arc', 'a')}({', '.join('xy'[: _ufunc.nin])});"}
for _ufunc, _text in COMPLEX_FORMULAS.items():
    FORMULAS[_ufunc]["c"] = _text

# Halves are computed as floats, whose neighbours are too close. `gap` is the distance between the
# halves on y's side of x.
NEXT_HALF = """int e; T m = frexp(x, &e); if (fabs(m) == 0.5f && (y < x) == (x > 0)) e -= 1;
T gap = ldexp((T)1, x == 0 || e < -13 ? -24 : e - 11), next = x + (y > x ? gap : -gap);
r = x != x || y != y ? x + y : x == y ? y : isinf(x) ? copysign((T)65504, x)
                                                     : next == 0 ? copysign(next, x) : next;"""

COMPARISONS = {np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal}
TESTS = {*COMPARISONS, np.logical_and, np.logical_or, np.logical_xor}
# These compute in a float whatever their inputs, so no Python int is out of range for them.
FLOATING = {ufunc for ufunc, texts in FORMULAS.items() if set(texts) <= {"f", "c"}}

# Common powers of a float cost a tenth of pow's time. As there, -0 and -infinity count as positive.
_BASE = "T p = x == -INFINITY ? INFINITY : x + 0;"
POWERS: dict[complex, str] = {
    -2: "T r = 1 / x; out = r * r;",
    -1.5: f"{_BASE} T r = rsqrt(p); out = r * r * r;",
    -1: "out = 1 / x;",
    -0.5: f"{_BASE} out = rsqrt(p);",
    0.5: "out = sqrt(x);",
    1.5: f"{_BASE} out = p * sqrt(p);",
    2: "out = x * x;",
    3: "out = x * x * x;",
    4: "out = x * x * (x * x);",
}
