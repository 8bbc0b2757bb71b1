"""Complex products at the top of the range."""

import numpy as np

import weft


def test_a_complex_product_that_fits_does_not_overflow():
    """The product of the real parts alone is 1.2 times the largest number."""
    root = np.sqrt(1.4 * float(np.finfo(np.float32).max)) * np.exp(1j * np.pi / 8)
    factors = np.complex64([root, 1, root])
    expected = np.cumprod(np.complex128(factors))
    np.testing.assert_allclose(np.asarray(np.cumprod(weft.asarray(factors))), expected, rtol=1e-6)
    np.testing.assert_allclose(complex(np.prod(weft.asarray(factors))), expected[-1], rtol=1e-6)
    columns = weft.asarray(np.tile(factors[:, None], 40))
    np.testing.assert_allclose(np.asarray(np.prod(columns, 0)), expected[-1], rtol=1e-6)


def test_an_infinite_factor_gives_an_infinity_unless_another_is_zero():
    factors = weft.asarray(np.complex64([np.inf, 2, 1j, 1 + 1j, 0]))
    found = np.asarray(np.cumprod(factors))
    inf = np.inf
    assert found[:4].tolist() == [inf, inf, complex(0, inf), complex(-inf, inf)]
    assert np.isnan(found[4])
    assert complex(np.prod(factors[:3])) == complex(0, inf)
