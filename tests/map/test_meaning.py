"""A text means the same on every backend, or is refused on every backend."""

import math
import re
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.special

import weft

from commands import DEVICE, ROOT, on_cpu, run

X = -2.5
# Statements that set `r` from the double x = X, the float f = 0.5 and the long k = 9.
MEANINGS = {
    "r = x ? 1 / x : 0;": 1 / X,
    "r = f - f ? 1 : k < 0 || x ? 2 : 3;": 2,
    "r = CHOOSE(f, 4, 5) + '?' + twice(f);": 68,
    "r = k * 0x9E3779B97F4A7C15ULL >> 40;": 9 * 0x9E3779B97F4A7C15 % 2**64 >> 40,
    "unsigned long long u = -1; r = (u + 1 == 0) + sizeof(long long) + sizeof 1ll;": 17,
    "r = sqrt(k) + pow(x, 2) + fmax(f, 2.0) + fmin(1, 2) + fma(k, 2, f);": 30.75,
    "r = sizeof pow(f, 2) + 10 * sizeof pow(f, x) + 100 * sizeof sqrt(k);": 884,
    "r = isinf(-INFINITY) + signbit(x) + isnan(k) + isnormal(1e-40f) + isnormal(1e-40);": 3,
    "r = lround(x) + 10 * lrint(x) + 100 * nearbyintf(f) + labs(-k) + scalbn(f, 3);": -10,
    "double whole; int e; r = modf(x, &whole); r += frexp(k, &e); r += 10 * whole + e;": -15.9375,
    "r = (int8_t)200 + (uint16_t)-1 + (char)255 + INT16_MIN + FLT_MANT_DIG;": 32734,
    "int half = 1, new = 2, local = 3, not = 4, y0 = 5; r = half + new + local + not + y0;": 15,
    "float step = 1, float4 = 3, HAS_FP64 = 4; r = step + float4 + HAS_FP64;": 8,
    "static const int table[] = {4, 5}; register int j = 1; r = table[j] + primes[2];": 10,
    "\n#if __CUDACC__ || __OPENCL_VERSION__ || __x86_64__\nr = 1;\n#endif\n": 0,
    "\n#if defined M_PI && INT_MAX > 40000 ? 1 : 0\nr = M_PI_2;\n#endif\n": math.pi / 2,
    "\n#pragma unroll COUNT\nfor (int j = 0; j < COUNT; j++) r += erf(j);": 3,
    "r = " + "fmax(x, " * 25 + "f" + ")" * 25 + ";": 0.5,
    "struct point p = {k & 3}; node m = {f}; float (*q)[2]; r = p.at + m.value + sizeof *q;": 9.5,
    "pair p = {x, 2}; r = p.a + (pair){k, 3}.a + weft_cabs((weft_c64){x, 0});": 9.5,
    "r = sizeof(true) + sizeof false + true;": 9,
    "enum side s = k - 8; colour c = s + 1; enum { U, V } e = -1; r = s + c + (e < U) + LEFT;": 4,
    "void *v = &r; double *d = (double *)v; bool b = k; int j = b; j++; *d = j;": 2,
}
PREAMBLE = """#define CHOOSE(c, a, b) (c ? a : b)
#define COUNT 3
typedef struct { int a, b; } pair;
struct point { int at; };
enum side { LEFT, RIGHT };
typedef enum { RED, GREEN, BLUE } colour;
typedef struct node node;
struct node { float (value); };
static const int primes[] = {2, 3, 5};
float twice(float v) { return v ? 2 * v : 0; }
int erf(int j) { return j; }
"""
REFUSALS = {
    "bool b = x; b++; y = b;": "of a bool",
    "float a = x; void *v = &a; float *p = v; y = *p;": "without a cast",
    "y = native_sin(x);": "native_sin",
    "y = __expf(x);": "__expf",
    "y = j0(x);": "j0",
    "y = get_global_id(0);": "get_global_id",
    "y = threadIdx.x;": "threadIdx",
    "float4 v; y = x;": "float4",
    "long double v = x; y = v;": "long double",
    "y = 1.5L;": "long double",
    "pair p = {.b = 2}; y = p.b;": "designated",
    "y = (int[]){1, 2}[1];": "compound literal",
    "y = ({ x; });": "block in an expression",
    "y = x ?: 1;": "nothing between",
    "static int calls; y = ++calls;": "static",
    "float v[(int)x]; y = v[0] = 1;": "variable.length|constant value",
    "struct { int a : 3; } s = {1}; y = s.a;": "bit-field",
    "float (*g)(float) = twice; y = g(x);": "pointer to a function",
    "const int *p = primes; y = *p;": "table",
    "y = twice(&primes[1]);": "table",
    "y = 2 * float(x);": "cast written as a call is C",
    "float &r = y; r = x;": "reference is C",
    "pair p; pair &q = p; y = x;": "reference is C",
    "float a{2}; y = a;": "braces.* is C",
    "y = pair{1, 2}.a;": "braces.* is C",
    "y = [=] { return x; }();": "lambda is C",
    "int v[] = {1, 2}; for (int e : v) y = e;": "range is C",
    "if (int j = x) y = j;": "condition is C",
    "struct { int a = 1; } s; y = s.a;": "in a struct is C",
    "struct { int f() { return 1; } } s; y = s.f();": "in a struct is C",
    "point p = {1}; y = p.at;": "write struct point",
}


def evaluate(statements, preamble=None):
    """All in one text, as each text takes a while to compile."""
    code = "".join(
        f"if (i == {i}) {{ double r = 0; {s} y = r; }}\n" for i, s in enumerate(statements)
    )
    y, inputs = weft.empty(len(statements)), {"x": np.float64(X), "f": np.float32(0.5), "k": 9}
    weft.kernels.map(code, inputs, {"y": y}, preamble=preamble)
    return dict(zip(statements, y.tolist(), strict=True))


def test_meanings(tmp_path, monkeypatch):
    """Where NVRTC is installed, it must take what an OpenCL device was given."""
    monkeypatch.setenv("WEFT_DUMP_DIR", str(tmp_path))
    monkeypatch.delenv("WEFT_EMULATE", raising=False)  # a text for AMD's cards is not for NVRTC
    with weft.Context():
        assert evaluate(MEANINGS, PREAMBLE) == MEANINGS
    if DEVICE == "opencl" and Path("/usr/local/cuda/lib64/libnvrtc.so").exists():
        (text,) = tmp_path.glob("map-*.cl")
        run(sys.executable, ROOT / "tools/compile-kernels", "sm_90", text)


def test_a_text_that_pastes_names():
    preamble = "#define JOINED(a, b) a##b\n#define JOIN(a, b) JOINED(a, b)\n"
    statements = {"int half = 2, up = 3, JOIN(one, up) = 4; r = half * oneup + sqrtf(k);": 11}
    assert evaluate(statements, preamble) == statements


@on_cpu
def test_a_text_that_pastes_names_has_the_whole_library():
    library = "".join((ROOT / f"lib/text/{name}.inc").read_text() for name in ("math", "constants"))
    names = re.findall(r"#define wf_user_(\w+)", library)
    lacking = "".join(f"#ifndef {name}\n#error {name}\n#endif\n" for name in names)
    plain = "".join(
        f"#undef {name}\n#ifdef wf_user_{name}\n#error {name}\n#endif\n" for name in names
    )
    assert evaluate(["r = 1;"], f"#define JOIN(a, b) a##b\n{lacking}{plain}") == {"r = 1;": 1}


def test_each_math_function():
    others = {
        "fdim": lambda a, b: a - b,
        "fmax": max,
        "fmin": min,
        "tgamma": math.gamma,
        "rint": round,
    }
    others |= {
        "round": round,
        "rsqrt": lambda a: a**-0.5,
        "cbrt": np.cbrt,
        "exp2": scipy.special.exp2,
    }
    others |= dict.fromkeys(["logb", "ilogb"], lambda a: math.frexp(a)[1] - 1)
    text = (ROOT / "lib/text/math.inc").read_text()
    expected = {}
    for name, kind in re.findall(r"#define wf_user_(\w+)\([x, y]+\) WF_(UNARY|BINARY)", text):
        values = (1.75 if name == "acosh" else 0.75, 0.5)[: 1 + (kind == "BINARY")]
        arguments = ", ".join(f"f + {value - 0.5}" for value in values)
        value = (others.get(name) or getattr(math, name))(*values)
        expected[f"r = {name}({arguments});"] = pytest.approx(value, 16 * sys.float_info.epsilon)
        expected[f"r = {name}f({arguments});"] = pytest.approx(value, 16 * np.finfo("f4").eps)
    assert len(expected) > 80 and evaluate(expected) == expected


@pytest.mark.parametrize("code", REFUSALS)
def test_refusals(code):
    with pytest.raises(weft.CompileError, match=f"code, line 1: .*({REFUSALS[code]})") as error:
        weft.kernels.map(code, {"x": 1.0}, {"y": weft.empty(1, "f4")}, preamble=PREAMBLE)
    assert "wf_user_" not in str(error.value)


@pytest.mark.parametrize(
    "preamble",
    [
        "float g(float v, int power = 2) { return v; }",
        "float g(float v) { return v; } double g(double v) { return v; }",
        "float g(float &v) { return v; }",
        "weft_c64 g(float v) { return {v, 0}; }",
    ],
)
def test_a_preamble_is_not_cplusplus(preamble):
    with pytest.raises(weft.CompileError, match=r"preamble, line 1: .* is C\+\+"):
        evaluate(["r = 1;"], preamble)


def test_recursion_is_refused():
    preamble = "int odd(int n);\nint even(int n) { return !n || odd(n - 1); }\n"
    with pytest.raises(weft.CompileError, match=r"line 3: .*recursive"):
        evaluate(["r = even(k);"], preamble + "int odd(int n) { return n && even(n - 1); }")


def test_the_caret_is_under_the_fault_in_a_rewritten_line():
    code = "float a = x ? sqrt(x) : 1, b = a; y = b + typo;"
    with pytest.raises(weft.CompileError) as error:
        weft.kernels.map(code, {"x": 1.0}, {"y": weft.empty(1, "f4")})
    shown, caret = str(error.value).splitlines()[1:3]
    assert shown.strip() == code and (not caret.endswith("^") or shown[len(caret) - 1 :] == "typo;")


def test_an_nd_kernel():
    source = "(f32[j] y) << [j] << (f32[j] x) { float half = sqrt(j); y(j) = x(j) ? half : -1; }"
    y = weft.empty(5, "f4")
    weft.kernels.nd(source, {"x": np.float32([0, 1, 0, 0, 1])}, {"y": y})
    assert y.tolist() == [-1, 1, -1, -1, 2]
