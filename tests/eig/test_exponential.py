"""expm beside SciPy's, and on matrices whose exponentials are known."""

import numpy as np
import pytest
import scipy.linalg

import weft
from weft.linalg import expm

from commands import on_fast_devices
from oracles import FLOATS, sample

pytestmark = on_fast_devices  # `weft check` has the cases for PoCL


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("n", [1, 2, 4, 37])
def test_each_matrix_of_a_batch_has_its_own_scaling(n, dtype):
    norms = np.array([0, 1e-20, 1e-4, 0.04, 0.2, 0.7, 1, 5, 40])[:, None, None]
    a = sample((len(norms), n, n), dtype)
    a = (a * norms / np.linalg.norm(a, 2, (1, 2), True)).astype(dtype)
    for result, matrix, norm in zip(np.asarray(expm(a)), a, norms.ravel(), strict=True):
        expected = scipy.linalg.expm(matrix.astype("c16"))
        bound = 20 * (1 + norm) * np.finfo(dtype).eps * np.linalg.norm(expected, 1)
        assert result.dtype == dtype and np.linalg.norm(result - expected, 1) < bound


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("size", [1e3, 1e8, 1e30])
def test_a_large_norm_does_not_cost_the_other_elements_their_digits(size, dtype):
    e, rtol = np.exp(1), 60 * np.finfo(dtype).eps
    known = [
        ([[1, size], [0, -1]], [[e, size * np.sinh(1)], [0, 1 / e]]),
        ([[-size, 0], [size, -1]], [[0, 0], [size / (size - 1) / e, 1 / e]]),
        ([[0, size], [0, 0]], [[1, size], [0, 1]]),
        ([[-size, 1], [1, -size]], [[0, 0], [0, 0]]),
    ]
    for a, expected in known:
        np.testing.assert_allclose(expm(np.array(a, dtype)), expected, rtol, np.finfo(dtype).tiny)


def test_the_ends_of_the_range():
    np.testing.assert_allclose(
        expm([[[-700.0]], [[700]], [[-1e308]], [[1e308]], [[5e-324]]]).ravel(),
        [np.exp(-700), np.exp(700), 0, np.inf, 1],
        1e-12,
    )
    assert not expm(np.finfo("f4").max * np.array([[-1, 0.5], [0.5, -1]], "f4")).any()
    for bad in np.nan, np.inf, -np.inf:
        result = np.asarray(expm([[[0, bad], [0, 0]], [[0, 3], [0, 0]]]))
        assert np.isnan(result[0]).all() and result[1].tolist() == [[1, 3], [0, 1]]


def test_shapes_and_views():
    for shape in (0, 0), (0, 3, 3), (2, 0, 0):
        assert expm(np.zeros(shape)).shape == shape
    a = sample((3, 2, 6), "i4")
    view = weft.asarray(a).transpose(1, 0, 2)[..., ::-2]
    expected = [scipy.linalg.expm(a[:, i, ::-2] * 1.0) for i in range(2)]
    np.testing.assert_allclose(expm(view), expected, 1e-9)
    with pytest.raises(ValueError, match="must be square"):
        expm(np.ones((2, 3)))
