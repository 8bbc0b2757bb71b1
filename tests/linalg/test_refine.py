"""Solves by iterative refinement, and the precision as an option and a setting."""

import numpy as np
import pytest

import weft

from commands import on_cpu, on_fast_devices

pytestmark = on_fast_devices
rng = np.random.default_rng(22)


def conditioned(n, condition, dtype="f8"):
    draws = rng.standard_normal((2, n, n)) + 1j * rng.standard_normal((2, n, n))
    u, v = np.linalg.qr(draws if dtype[0] == "c" else draws.real)[0]
    return ((u * np.geomspace(1, 1 / condition, n)) @ v).astype(dtype)


def backward_error(a, x, b):
    residual = b - a.astype(np.clongdouble) @ x
    lengths = np.hypot.reduce(abs(a), -1)[..., None]
    return (abs(residual) / lengths / np.hypot.reduce(abs(x), -2)[..., None, :]).max()


def refined(a, b, **options):
    x, steps = weft.linalg.solve_refined(weft.asarray(a), weft.asarray(b), **options)
    return x.numpy(), steps.numpy()


@pytest.mark.parametrize("dtype", ["f8", "c16", "f4"])
@pytest.mark.parametrize("n", [1, 7, 150])
def test_it_reaches_the_backward_error_of_the_dtype(dtype, n):
    a = np.stack([conditioned(n, c, dtype) for c in (10, 1000)])
    b = rng.standard_normal((2, n, 3)).astype(dtype)
    x, steps = refined(a, b)
    assert steps.shape == (2,) and (0 <= steps).all() and (steps <= 6).all()
    assert backward_error(a, x, b) <= 4 * np.finfo(dtype).eps


def test_a_definite_matrix_is_read_from_its_lower_triangle():
    root = conditioned(90, 30, "c16")
    a, b = root @ root.conj().T, rng.standard_normal((90, 2))
    x, steps = refined(np.tril(a) + np.triu(np.full_like(a, np.nan), 1), b, positive_definite=True)
    assert steps >= 0 and backward_error(a, x, b) < 1e-15


@pytest.mark.parametrize("scale", [1e-300, 1e-44, 1e45, 1e300, None])
def test_what_single_precision_cannot_do_is_factored_in_double(scale):
    a = conditioned(60, 1e12) if scale is None else scale * conditioned(60, 10)
    b = a @ rng.standard_normal((60, 1))
    x, steps = refined(a, b)
    assert steps == -1 and (x == weft.linalg.solve(weft.asarray(a), b).numpy()).all()


def test_right_hand_sides_of_any_size():
    a, b = conditioned(60, 10), rng.standard_normal((60, 4)) * [1e-200, 1, 1e200, 0]
    x, steps = refined(a, b)
    assert steps >= 0 and (x[:, 3] == 0).all() and backward_error(a, x[:, :3], b[:, :3]) < 1e-15


def test_columns_of_unlike_sizes_keep_their_accuracy():
    sizes, exact = np.geomspace(1e-9, 1e9, 60), rng.uniform(1, 2, 60)
    a = conditioned(60, 10)
    np.testing.assert_allclose(refined(a * sizes, a @ exact)[0] * sizes, exact, 1e-13)


def test_in_place_and_empty():
    a, b = conditioned(40, 10), rng.standard_normal(40)
    x = weft.asarray(b)
    weft.linalg.solve(a, x, refine=True, out=x)
    np.testing.assert_allclose(a @ x.numpy(), b, 0, 1e-13)
    assert refined(np.ones((0, 0)), np.ones(0))[0].shape == (0,)


@pytest.mark.parametrize("definite", [False, True])
@pytest.mark.parametrize("b", [np.ones(40), np.zeros(40), np.ones((40, 0))])
def test_a_singular_matrix_is_a_fault(b, definite):
    with pytest.raises(np.linalg.LinAlgError):
        refined(np.ones((40, 40)), b, positive_definite=definite)


def test_a_norm_that_overflows_hides_no_error():
    a, b = np.array([[3e38, 3e38], [-3e38, 3e38]], "f4"), np.array([3e30, 9e30], "f4")
    np.testing.assert_allclose(refined(a, b)[0], [-1e-8, 2e-8], 1e-6)
    a, exact = conditioned(64, 2) / 100, rng.uniform(1, 2, 64) * 1e307
    np.testing.assert_allclose(refined(a, a @ exact)[0], exact, 1e-13)


def test_it_cannot_be_recorded():
    solve = weft.jit(lambda a, b: weft.linalg.solve(a, b, refine=True))
    with pytest.raises(weft.Error, match="refines"):
        solve(weft.eye(3), weft.ones(3))


@on_cpu
def test_the_setting(monkeypatch):
    context = weft.Context()
    assert context.precision == "strict"
    context.precision = "emulated"
    weft.linalg.inv(weft.eye(3, context=context), precision="tf32")
    assert context.precision == "emulated"
    with pytest.raises(ValueError, match="precision"):
        context.precision = "fast"
    monkeypatch.setenv("WEFT_PRECISION", "TF32")
    assert weft.Context().precision == "tf32"
    monkeypatch.setenv("WEFT_PRECISION", "fast")
    with pytest.raises(ValueError, match="strict, split, tf32 or emulated"):
        weft.Context()
