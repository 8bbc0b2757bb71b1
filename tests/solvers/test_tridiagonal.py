"""Long tridiagonal systems, which a device solves in parallel."""

import numpy as np
import pytest
from scipy.linalg import solve_banded

import weft
from weft.linalg import solve_tridiagonal

from commands import on_devices

N = 5001


def solve(lower, diagonal, upper, b):
    parts = [np.broadcast_to(part, b.shape).astype(float) for part in (lower, diagonal, upper, b)]
    lower, diagonal, upper, b = (weft.asarray(part.reshape(-1, N)) for part in parts)
    return np.asarray(solve_tridiagonal(lower[:, 1:], diagonal, upper[:, :-1], b))[0]


def test_a_matrix_whose_leading_blocks_are_singular():
    """Its diagonal is zero but for the last element, which cyclic reduction cannot take."""
    diagonal, x = np.zeros(N), np.random.default_rng(0).integers(1, 9, N)
    diagonal[-1] = 1
    b = np.convolve(x, [1, 0, 1], "same") + diagonal * x
    np.testing.assert_allclose(solve(1, diagonal, 1, b), x, rtol=N * 1e-14)


@on_devices
def test_rows_of_very_different_sizes():
    """The CPU backend pivots as LAPACK does, which does not scale the rows."""
    rng = np.random.default_rng(1)
    scales, x = 10.0 ** rng.integers(-200, 200, N), rng.uniform(1, 2, N)
    b = scales * np.convolve(x, [-1, 4, -1], "same")
    np.testing.assert_allclose(solve(-scales, 4 * scales, -scales, b), x, rtol=1e-14)


@pytest.mark.parametrize("size", [1, 1e300])
def test_a_solution_that_decays_keeps_its_digits(size):
    b = np.zeros(N)
    b[N // 3] = size
    expected = solve_banded((1, 1), np.outer([-1, 2.01, -1], np.ones(N)), b)
    np.testing.assert_allclose(solve(-1, 2.01, -1, b), expected, rtol=1e-9)


def test_a_singular_matrix_is_reported():
    diagonal = np.full(N, 2)
    diagonal[[0, -1]] = 1
    with pytest.raises(weft.SingularError):
        solve(-1, diagonal, -1, np.ones(N))
