"""Whatever way a jitted function reaches a value, it gives what the plain function would."""

import functools
import importlib
import sys
import warnings
from collections import deque

import numpy as np
import pytest

import weft

from commands import on_cpu

pytestmark = on_cpu

IMPORTS = """
import array, collections, contextvars, ctypes, dataclasses, enum, functools, itertools, random
import threading, types, weakref, numpy as np, weft
class Bag: pass
"""

# Definitions, the expression or the body of f(a), and a change.
CASES = {
    "index of a count": ("k = 0", "a = a.copy(); a[k] += 1; return a", "k = 1"),
    "operand of a count": ("k = 1", "b = a.copy(); b[:k][...] += 1; return b", "k = 2"),
    "index of an append": ("k = 0", "x = [[a], [a]]; x[k].append(-a); return x[0][-1]", "k = 1"),
    "own append": (
        "class R:\n def append(s, a): a *= s.x\nr = R(); r.x = 2",
        "b = a.copy(); r.append(b); return b",
        "r.x = 3",
    ),
    "count with a default": (
        "class C: n = 0; x = 2\nc = C()",
        "c.n += 1; return a * c.x",
        "C.x = 3",
    ),
    "count that becomes an array": (
        "b = Bag(); b.n = 0; v = weft.zeros(2)",
        "b.n += 1; return a + v",
        "b.n = v",
    ),
    "enum": ("E = enum.Enum('E', 'A B', module='user'); e = E.A", "a * e.value", "e = E.B"),
    "shadowed class attribute": ("class B(Bag): pass\nBag.x = 2; b = B()", "a * b.x", "B.x = 3"),
    "getattr's default": ("b = Bag()", "a * getattr(b, 'x', 2)", "b.x = 3"),
    "getattr of a class's": ("Bag.x = 2; b = Bag()", "a * getattr(b, 'x')", "Bag.x = 3"),
    "hasattr": ("b = Bag()", "a * (3 if hasattr(b, 'x') else 2)", "b.x = 0"),
    "globals": ("x = 2", "a * globals()['x']", "x = 3"),
    "new __dict__": ("b = Bag(); b.x = 2", "a * b.x", "b.__dict__ = {'x': 3}"),
    "defaults": ("def g(x=2): return x", "a * g()", "g.__defaults__ = (3,)"),
    "reloaded code": ("g = lambda: 2", "a * g()", "g.__code__ = (lambda: 3).__code__"),
    "setter": (
        "x = 2\nclass C:\n u = property(None, lambda s, a: a.__imul__(x))\nc = C()",
        "c.u = b = a.copy(); return b",
        "x = 3",
    ),
    "decorator object": (
        "class D:\n def __call__(s): return s.x\nd = functools.update_wrapper(D(), len); d.x = 2",
        "a * d()",
        "d.x = 3",
    ),
    "wraps of a library's": ("x = 2; g = functools.wraps(np.sin)(lambda: x)", "a * g()", "x = 3"),
    "partialmethod": (
        "x = 2\nclass C: g = functools.partialmethod(lambda s, y: x * y, 1)\nc = C()",
        "a * c.g()",
        "x = 3",
    ),
    "singledispatch": (
        "x = 2; g = functools.singledispatch(id); g.register(int, lambda _: x)",
        "a * g(0)",
        "x = 3",
    ),
    "vectorize": ("x = 2; g = np.vectorize(lambda y: x * y)", "a * g([1, 2])", "x = 3"),
    "poly1d": ("p = np.poly1d([1.0, 2.0])", "a * p(1)", "p[0] = 5"),
    "make_dataclass": ("p = dataclasses.make_dataclass('P', 'x')(2)", "a * p.x", "p.x = 3"),
    "bound get": ("d = {0: 2}; get = d.get", "a * get(0)", "d[0] = 3"),
    "mapping proxy": ("d = {0: 2}; p = types.MappingProxyType(d)", "a * p[0]", "d[0] = 3"),
    "ChainMap": ("d = collections.ChainMap({0: 2})", "a * d[0]", "d[0] = 3"),
    "UserDict": ("class D(collections.UserDict): pass\nd = D(x=2)", "a * d['x']", "d['x'] = 3"),
    "array": ("v = array.array('d', [2])", "a * v[0]", "v[0] = 3"),
    "ctypes": ("v = ctypes.c_double(2)", "a * v.value", "v.value = 3"),
    "objects": ("v = np.array([Bag()]); v[0].x = 2", "a * v[0].x", "v[0].x = 3"),
    "thread's local": ("b = threading.local(); b.x = 2", "a * b.x", "b.x = 3"),
    "context variable": ("v = contextvars.ContextVar('v'); v.set(2)", "a * v.get()", "v.set(3)"),
    "weak reference": ("b = Bag(); b.x = 2; r = weakref.ref(b)", "a * r().x", "b.x = 3"),
    "cached array": ("g = functools.cache(lambda: np.ones(2))", "a * g()", "g()[0] = 3"),
    "cached sum": ("g = functools.cache(lambda: weft.zeros(2))", "b = g(); b += a; return +b", ""),
    "iterator": ("ticks = itertools.count()", "a * next(ticks)", ""),
    "Random": ("r = random.Random(1)", "a * r.random()", ""),
    "bound draw": ("draw = np.random.default_rng(1).normal", "a * draw()", ""),
    "second of a normal pair": ("np.random.seed(1)", "a * np.random.randn()", ""),
}


@pytest.mark.parametrize("case", CASES)
def test_a_change_is_noticed(case):
    definitions, body, change = CASES[case]

    def results(jit):
        space = {"__name__": "user"}
        statements = body if "return" in body else f"return {body}"
        exec(f"{IMPORTS}\n{definitions}\ndef f(a): {statements}", space)
        function, a = jit(space["f"]), weft.asarray([1.0, 2.0])
        before = [function(a).tolist() for _ in range(3)]
        exec(change, space)
        return before, [function(a).tolist() for _ in range(2)]

    expected = results(lambda function: function)
    assert expected[0][0] != expected[1][0]
    with warnings.catch_warnings():
        warnings.simplefilter("error" if change else "ignore", RuntimeWarning)
        assert results(weft.jit) == expected


def test_modules_of_the_user(tmp_path, monkeypatch):
    """One has the name of a standard module, and one is imported by a relative name."""
    (tmp_path / "wave").mkdir()
    (tmp_path / "wave/settings.py").write_text("x = 2")
    (tmp_path / "wave/__init__.py").write_text(
        "y = 1\ndef f(a):\n from .settings import x\n return a * x * y"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    settings, wave = map(importlib.import_module, ["wave.settings", "wave"])
    try:
        jitted, a = weft.jit(wave.f), weft.ones(1)
        assert jitted(a).item() == 2
        settings.x = 3
        assert jitted(a).item() == 3
        wave.y = 5
        assert jitted(a).item() == 15
    finally:
        del sys.modules["wave"], sys.modules["wave.settings"]


@pytest.mark.parametrize("kind", [list, functools.partial(deque, maxlen=2)])
def test_arrays_that_are_appended_to_a_history_keep_their_values(kind):
    history = kind()

    @weft.jit
    def step(a):
        history.append(a * 2)

    with pytest.warns(RuntimeWarning, match="stores an array"):
        for k in range(4):
            step(weft.full(1, k))
    assert [a.item() for a in history] == ([0, 2, 4, 6] if kind is list else [4, 6])


def test_a_float_that_is_stored_and_later_returned():
    state = type("State", (), {})()

    def store(dt):
        state.dt = dt

    store, fetch = weft.jit(store), weft.jit(lambda x: state.dt)
    with pytest.warns(RuntimeWarning, match="records it anew"):
        for dt in 0.5, 0.5, 0.5, 0.25:
            store(dt)
            assert (state.dt, fetch(9.0)) == (dt, dt)


def test_a_cached_array_that_is_also_an_argument():
    grid = functools.lru_cache(lambda: weft.ones(2))
    jitted = weft.jit(lambda a: a + 10 * grid())
    assert jitted(grid()).tolist() == [11, 11]
    np.testing.assert_array_equal(jitted(weft.zeros(2)).numpy(), 10)


def test_a_failed_recording_puts_back_the_arrays_that_it_replaced():
    class Slotted:
        __slots__ = ("u",)

    state, slotted, history = type("State", (), {})(), Slotted(), []
    state.u = slotted.u = u = first = weft.ones(1)
    pair, named = [u, 0], {"u": u}

    def step():
        nonlocal u
        state.u = state.new = slotted.u = pair[0] = named["u"] = u = u + 1
        history.append(u)
        return float(u[0])

    with pytest.raises(weft.ArgumentError, match="cannot be recorded"):
        weft.jit(step)()
    assert all(x is first for x in (state.u, slotted.u, pair[0], named["u"], u))
    assert not history and not hasattr(state, "new")
    assert step() == 2


def test_the_context_is_that_of_what_it_reaches():
    other = weft.Context("cpu")
    rng = weft.random.Generator(1, context=other)
    draw, expected = weft.jit(lambda: rng.random(2)), weft.random.Generator(1).random(4)
    assert draw().tolist() + draw().tolist() == expected.tolist()
    with pytest.raises(ValueError, match="of one context"):
        weft.jit(lambda a: weft.ones(2, context=other))(expected)
