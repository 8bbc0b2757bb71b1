"""The functions that the CPU takes from a library of vector functions."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import weft

from commands import on_cpu

pytestmark = on_cpu
NAMES = "acos acosh asin asinh atan atanh cos cosh exp".split()
NAMES += "exp2 expm1 log log1p log2 sin sinh tan tanh".split()


def evaluate(x, names):
    results = {f"y{i}": weft.empty(x.shape, x.dtype) for i in range(len(names))}
    text = "".join(f"y{i} = {name}(x);" for i, name in enumerate(names))
    weft.kernels.map(text, {"x": x}, results)
    return [y.numpy() for y in results.values()]


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("names", [NAMES[:9], NAMES[9:]], ids=["first", "second"])
def test_they_are_accurate_and_the_same_at_every_place(dtype, names):
    info = np.finfo(dtype)
    sizes = [
        0,
        1,
        np.inf,
        np.nan,
        info.max,
        info.tiny,
        info.tiny / 8,
        *np.geomspace(1e-9, 1e9, 500),
    ]
    x = np.array([*sizes, *-np.array(sizes)], dtype)
    thrice = evaluate(weft.asarray(np.repeat(x, 3)[:-1]), names)
    ones = [evaluate(weft.asarray(x[i : i + 1]), names) for i in range(0, len(x), 20)]
    for k, name in enumerate(names):
        found = thrice[k][::3]
        assert_array_equal(found, thrice[k][1::3])
        assert_array_equal(found[::20], [one[k][0] for one in ones])
        with np.errstate(all="ignore"):
            function = getattr(np, name.replace("a", "arc", 1) if name[0] == "a" else name)
            exact = function(x.astype(np.longdouble)).astype(dtype)
            near = abs(found - exact) <= 4 * abs(np.spacing(exact))
        assert (near | (found == exact) | (np.isnan(found) & np.isnan(exact))).all(), name
        assert_array_equal(np.signbit(found[exact == 0]), np.signbit(exact[exact == 0]), name)


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_whole_results_are_exact(dtype):
    k = np.arange(11 if dtype == "f4" else 23, dtype=dtype)
    assert_array_equal(weft.log10(weft.asarray([10 ** int(i) * 1.0 for i in k], dtype)).numpy(), k)
    assert_array_equal(weft.log2(weft.asarray(np.ldexp(k**0, k.astype(int)))).numpy(), k)
    assert_array_equal(weft.exp2(weft.asarray(k)).numpy(), np.ldexp(1.0, k.astype(int)))
