"""Values, views, errors and ranges where NumPy and SciPy say what is right."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import scipy.signal

import weft

from commands import DEVICE, on_cpu

A = weft.asarray


def swap(xp):
    a = xp.asarray([1.0, 2, 3])
    a[0], a[1] = a[1], a[0]
    return a


def keep_elements(xp):
    a = xp.asarray([[1, 2], [3, 4]])
    kept = [a[1, 0], a[0][1], *a[1], a[0, 0, ...], a[0, 0, ...][()]]
    a += 10
    return [x.item() for x in kept]


def add_to_numbers(xp):
    a = xp.asarray([1, 2])
    numbers = [a[0], a.sum(), a[0] * 2, a[1, ...], xp.zeros((), int)]
    for number in numbers:
        number += 5
    a[0] += 1.5
    return [x.item() for x in (*numbers, *a)]


def write_through_reshapes(xp):
    a = xp.asarray(np.arange(12.0).reshape(4, 3))
    flat = [a[:, 0].ravel(), a[::-1, ::-1].ravel(), a[1:3].ravel(), a[:1, 2].ravel()]
    others = [a[:, 1].reshape(-1), np.reshape(a, (2, 6))[0], a.T.reshape(-1, order="F")[::5]]
    for k, b in enumerate(flat + others):
        b += 100 * 2**k
    return a


@on_cpu
@pytest.mark.parametrize("program", [swap, keep_elements, add_to_numbers, write_through_reshapes])
def test_values_and_views(program):
    np.testing.assert_array_equal(program(weft), program(np))


@on_cpu
@pytest.mark.parametrize(
    "statement",
    [
        "ints ** -ints",
        "2 ** -ints",
        "ints ** np.array([1, -1])",
        "ints ** np.int64(-1)",
        "ints **= -ints",
        "ints[0] = np.nan",
        "ints[0] = np.float32('nan')",
        "ints[:] = np.inf",
        "ints[0] = 1e30",
        "ints[:] = [1, np.nan]",
        "ints[[0]] = np.nan",
        "ints[ints > 0] = np.nan",
        "ints[0] = 1j",
        "xp.broadcast_to(ints, (3, 2))[0] = 9",
        "xp.broadcast_to(ints, (3, 2))[0][[1]] = 9",
        "b = xp.broadcast_to(ints, 2).T; b += 1",
        "np.add(ints, 1, out=xp.broadcast_to(ints, (1, 2)))",
        "xp.copyto(xp.broadcast_to(ints, 2), 9)",
        "xp.put_along_axis(xp.broadcast_to(ints, 2), np.array([0]), 9, 0)",
        "ints.imag[0] = 9",
        "xp.random.default_rng(1).uniform(-1e308, 1e308)",
    ],
)
def test_numpy_s_errors(statement):
    with (
        pytest.raises((ValueError, TypeError, OverflowError)) as expected,
        np.errstate(all="ignore"),
    ):
        exec(statement, {"np": np, "xp": np, "ints": np.array([2, 1])})
    ints = A([2, 1])
    with pytest.raises(expected.type):
        exec(statement, {"np": np, "xp": weft, "ints": ints})
    assert ints.tolist() == [2, 1]


def test_an_error_waits_for_the_thread_that_caused_it():
    a, bad = A(np.float32([1, 2])), A([5])
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(1) as other:
        one.submit(lambda: a[bad]).result()
        other.submit(lambda: a[bad + 1]).result()
        assert a[bad - 4].tolist() == [2]
        for pool, words in (other, "index 6"), (one, "index 5"):
            with pytest.raises(weft.ArgumentError, match=words):
                pool.submit(a.numpy).result()
            pool.submit(a.context.sync).result()


@on_cpu
def test_threads_get_their_own_singular_errors():
    def solves(singular):
        outcomes = []
        for _ in range(200):
            try:
                outcomes.append(weft.linalg.solve(np.diag([2.0, 1 - singular]), [2, 3]).tolist())
            except weft.SingularError:
                outcomes.append(None)
        return outcomes

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solves, [0, 1, 0, 1])) == [[[1, 3]] * 200, [None] * 200] * 2


@on_cpu
def test_the_error_of_a_thread_that_has_ended_is_a_warning():
    a, bad = A([1, 2]), A([5])
    thread = threading.Thread(target=lambda: a[bad])
    with pytest.warns(RuntimeWarning, match="index 5"):
        thread.start()
        thread.join()
        a.context.sync()


@pytest.mark.parametrize("dtype", ["f4", "f8", "c8", "c16"] if DEVICE == "cpu" else ["f4"])
def test_powers_of_two_scale_means_spreads_and_norms(dtype):
    rng, limits = np.random.default_rng(3), np.finfo(dtype)
    re, im = rng.integers(-20, 64, (2, 5, 30)).astype(np.longdouble)
    values = re + 1j * im if np.dtype(dtype).kind == "c" else re
    low, high = limits.minexp - limits.nmant, limits.maxexp - 7
    edges = [
        end * sign + k for end in (40, 400) for sign in (1, -1) for k in (-5, -1) if end < high
    ]
    for exponent in low, high, high + 1, high // 2, *edges, *rng.integers(low, high, 12):
        exact = values * np.ldexp(np.longdouble(1), exponent)
        x = A(exact.astype(dtype))
        pairs = [
            (getattr(x, name)(axis), getattr(exact, name)(axis))
            for name in ("mean", "var", "std")
            for axis in (None, 0)
        ]
        for order in (1, 3, 100, -3) if exponent <= high else ():
            with np.errstate(divide="ignore"):
                norms = np.linalg.norm(values, order, 1) * np.ldexp(np.longdouble(1), exponent)
            pairs.append((weft.linalg.norm(x, order, 1), norms))
        for found, expected in pairs:
            with np.errstate(over="ignore"):
                expected = expected.astype(found.dtype)
            # Sums of up to 150 terms. A norm's 30 complex magnitudes may be rounded as subnormals.
            np.testing.assert_allclose(
                found,
                expected,
                150 * limits.eps,
                (2 if dtype[0] == "f" else 15) * limits.smallest_subnormal,
            )


@on_cpu
@pytest.mark.parametrize("size", [2.0**-140, 2.0**-70, 1, 2.0**70, 2.0**126])
def test_means_and_spreads_of_a_large_array(size):
    x = A(np.tile(np.float32([[1], [3]]) * np.float32(size), (64, 128)))
    assert (x.mean().item(), x.std(0).tolist()) == (2 * size, [size] * 128)


@on_cpu
def test_the_ends_of_the_range():
    z, near = A(np.complex64([2e38 + 2e38j])), pytest.approx
    assert weft.linalg.norm(np.float32([3, 4]), 100).item() == near(4)
    assert A(np.float32([3e20, 4e20])).std().item() == near(5e19)
    assert A(np.float32([-3e38, 3e38, 3e38, 3e38])).std().item() == near(0.75**0.5 * 3e38)
    assert ((z / 4) / z).item() == near(0.25)
    assert (A(np.complex64([1e19j])) ** -2).item() == near(-1e-38, 1e-6, 0)
    assert (A(np.complex64([1e20j])) ** -2).item() == near(-1e-40, 1e-4, 0)
    for order, values, norm in (
        (3, [0, 0], 0),
        (3, [1, np.inf], np.inf),
        (-3, [0, 1], 0),
        (3, [], 0),
    ):
        assert weft.linalg.norm(np.float32(values), order).item() == norm


@pytest.mark.parametrize("dtype", ["i8", "u8", "i4", "u1", "?"] if DEVICE == "cpu" else ["i8"])
def test_correlation_of_integers_is_exact(dtype):
    rng = np.random.default_rng(4)
    assert weft.signal.correlate([10**9, 0, 1, 0], [10**9, 1]).tolist() == [
        10**9,
        10**18,
        1,
        10**9,
        0,
    ]
    for bits, mode in (3, "full"), (28, "same"), (63, "valid"):
        a, b = (
            rng.integers(-(2**bits), 2**bits, shape).astype(dtype) for shape in ((9, 70), (4, 33))
        )
        found = weft.signal.correlate(a, b, mode).numpy()
        expected = scipy.signal.correlate(
            *(x.astype("i8" if dtype == "?" else dtype) for x in (a, b)), mode, "direct"
        )
        assert found.dtype == dtype and np.array_equal(found, expected.astype(dtype))
