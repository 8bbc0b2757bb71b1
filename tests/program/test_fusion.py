"""What fuses, into how many kernels, and with how much memory."""

import re
import runpy
import sys

import numpy as np
import pytest

import weft

from commands import DEVICE, ROOT, on_cpu, on_fast_devices, run
from oracles import sample

PROGRAMS = runpy.run_path(str(ROOT / "bench/programs.py"))


def counts(jitted):
    """The operations of a step, and the bytes of its temporaries."""
    text = str(jitted.program)
    assert "unfused" not in text, text
    return tuple(map(int, re.match(r".*, (\d+) in a step, with (\d+) bytes", text).groups()))


def compare(function, *values, tolerance=1e-12):
    jitted = weft.jit(lambda *arrays: function(weft, *arrays))
    arrays, values = [weft.asarray(a) for a in values], [a.copy() for a in values]
    results, expected = jitted(*arrays), function(np, *values)
    for result, wanted in zip([*results, *arrays], [*expected, *values], strict=True):
        assert result.dtype == wanted.dtype
        np.testing.assert_allclose(result.numpy(), wanted, tolerance, tolerance)
    return jitted


@pytest.mark.parametrize(
    ("name", "size", "most"),
    [
        ("reaction_diffusion", 130, 1),
        ("shallow_water", 130, 1),
        ("lattice_boltzmann", 130, 1),
        ("n_body", 300, 2),
        ("k_means", 3000, 6),
        ("spectral_flow", 16, 40),
    ],
)
def test_a_whole_program(name, size, most):
    step, state = PROGRAMS[name](weft, size)
    plain, expected = PROGRAMS[name](np, size)
    jitted, state = weft.jit(step), [weft.asarray(a) for a in state]
    for _ in range(3):
        state, expected = jitted(*state), plain(*expected)
    for result, wanted in zip(state, expected, strict=True):
        np.testing.assert_allclose(result.numpy(), wanted, 0, 2e-5 * abs(wanted).max())
    operations, temporaries = counts(jitted)
    assert operations <= most, jitted.program
    assert most > 1 or temporaries == 0


def test_an_array_that_is_made_in_pieces_is_both_stored_and_read_in_one_kernel():
    def function(xp, a):
        u = a.copy()
        u[1:] += 1
        return u, u * 2

    assert counts(compare(function, sample(5))) == (1, 0)


def test_maps_fuse_through_every_view_into_several_outputs():
    def function(xp, a, b):
        c = xp.roll(a * 2, 1, 1)[::-1] + xp.pad(b.T, ((1, 0), (0, 1)), mode="edge")[:-1, 1:]
        d = xp.concatenate([c[:, :2], (a[0] - b[:, :1].T)[:, 2:] * a[:, 2:]], 1)
        return d + c, xp.where(d > 0, c, a)

    assert counts(compare(function, sample((7, 9)), sample((9, 7)))) == (1, 0)


@pytest.mark.parametrize("dtype", ["f4", "c16", "i4"])
def test_maps_fuse_into_reductions_that_share_a_kernel(dtype):
    def function(xp, a, b):
        c = xp.roll(a, 1, 1) * b
        return c.sum(1, a.dtype), (c != 0).all(1), abs(c - a).max(1)

    a, b = sample((5, 300), dtype), sample(300, dtype)
    assert counts(compare(function, a, b, tolerance=1e-4)) == (1, 0)


def test_extremes_take_the_first_nan_or_the_first_of_equals():
    def function(xp, a):
        return (a + 1).argmin(0), (a * 2).argmax(0), (a - 1).min(0), (a[:3] + 1).argmax(0)

    a = sample((200, 70)).round()
    a[[1, 77, 150], [0, 1, 1]] = np.nan
    compare(function, a)


def test_a_long_sum_of_ones_is_exact():
    ones = weft.broadcast_to(weft.ones(1, "f4"), 2**25)
    assert weft.jit(lambda a: (a * a).sum())(ones).item() == 2**25


def test_maps_fuse_into_scans():
    def function(xp, a):
        return (xp.roll(a, 2, 1) * a[0]).cumsum(1), (a * a).cumsum(0)

    operations, temporaries = counts(compare(function, sample((3, 2500)), tolerance=1e-9))
    assert operations == 2
    # A device keeps the totals of its tiles, but no row.
    assert temporaries == 0 if DEVICE == "cpu" else temporaries < 8 * 2500


def test_norms_and_thin_products_fuse():
    def function(xp, x, turn):
        apart = (x[:, None] - x) * 1e200
        return (
            xp.einsum("ijk,ijk->ij", x[:, None] - x, x[:, None] + x @ turn),
            xp.linalg.norm(apart, axis=-1) / 1e200
            if xp is weft
            else xp.linalg.norm(apart / 1e200, axis=-1),
        )

    assert counts(compare(function, sample((20, 3)), sample((3, 3))))[0] == 1


def test_a_write_that_its_own_kernel_reads_elsewhere():
    def function(xp, u):
        u[1:-1] += u[2:] - 2 * u[1:-1] + u[:-2]
        u[...] = u[::-1] * 2
        return ()

    assert "snapshot" in str(compare(function, sample(5000)).program)


@on_fast_devices
def test_a_dear_producer_is_computed_once():
    def function(xp, a):
        b = xp.exp(xp.sin(a)) ** xp.cos(a)
        return (b[2:] + b[1:-1] + b[:-2] + b[::-1][2:] + b[::-1][:-2],)

    assert "too dear" in str(compare(function, sample(2**22)).program)


@on_fast_devices
def test_all_pairs_take_memory_in_proportion_to_the_bodies():
    n = 65536 if DEVICE != "cpu" else 8192
    step, state = PROGRAMS["n_body"](weft, n)
    context = weft.current_context()
    before = context.bytes_in_use
    jitted = weft.jit(step)
    _, velocity = jitted(*map(weft.asarray, state))
    assert context.bytes_in_use - before < 200 * n
    apart = state[0].astype("f8") - state[0][5]
    pull = PROGRAMS["noise"](n, seed=3) / n * ((apart**2).sum(1) + 0.01) ** -1.5
    np.testing.assert_allclose(velocity[5].numpy(), state[1][5] + 0.001 * pull @ apart, 0, 1e-6)


@on_cpu
def test_ten_thousand_operations():
    def function(xp, a, b):
        for k in range(5000):
            a = abs(a - b) if k % 100 else xp.sort(a)
        return (a,)

    assert counts(compare(function, sample(10), sample(10)))[0] <= 100


@on_cpu
def test_two_preambles_that_declare_one_name():
    def work(a):
        b, c = weft.empty_like(a), weft.empty_like(a)
        weft.kernels.map(
            "y = f(x);", {"x": a}, {"y": b}, preamble="double f(double x) { return x + 1; }"
        )
        weft.kernels.map(
            "y = f(x);", {"x": b}, {"y": c}, preamble="double f(double x) { return x * 3; }"
        )
        return c - 1

    jitted = weft.jit(work)
    assert jitted(weft.asarray([1.0, 2.0])).tolist() == [5, 8]
    assert counts(jitted)[0] == 2


@on_cpu
def test_without_a_compiler_it_runs_unfused_and_the_trace_says_so():
    code = "import weft; print(weft.jit(lambda a: a[::-1].copy().sum())(weft.arange(100.0)))"
    printed = run(sys.executable, "-c", code, WEFT_CC="/nonexistent", WEFT_TRACE=1)
    assert "the program runs unfused, as" in printed
    assert "4950.0" in printed
