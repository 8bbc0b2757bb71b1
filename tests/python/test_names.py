"""Each of NumPy's names against NumPy, on seeded random arrays: values, dtypes and what is a view.

In an expression, `np` is NumPy or Weft. x and y have one shape, of one to three axes, and k is one
of those. m is a matrix, s a square one, and v and w are vectors. Each is a random view.
"""

import os
import re
import warnings
import zlib

import numpy
import pytest

import weft

from commands import on_fast_devices

pytestmark = on_fast_devices

# Each trial compiles kernels, so most are made by test_programs.py, with no compiler.
TRIALS = int(os.environ.get("WEFT_TEST_TRIALS", 1))
FLOATS, COMPLEX, SIGNED = "f4 f8", "c8 c16", "i1 i2 i4 i8"
INTEGERS = f"{SIGNED} u1 u2 u4 u8"
REALS = f"{FLOATS} {FLOATS} {INTEGERS}"
NUMBERS = f"{REALS} {COMPLEX}"
ALL = f"{NUMBERS} ? f2"
EXPRESSIONS = {
    ALL: """
    array(x); asanyarray(x); ascontiguousarray(x); asfortranarray(x); copy(x); array([v, v])
    zeros_like(x); ones_like(x, shape=3); full_like(x, 1); empty_like(x).shape; shape(x); ndim(x)
    size(x, k); reshape(x, -1); ravel(x); ravel(x, 'F'); x.flatten('F'); x.flat[::2]; transpose(x)
    swapaxes(x, 0, k); moveaxis(x, k, 0); squeeze(x); expand_dims(x, (0, -1)); atleast_1d(x, 2)
    atleast_2d(x); atleast_3d(x); broadcast_to(x, (2, *x.shape)); broadcast_arrays(v, m[..., None])
    diagonal(m, 1); flip(x, k); fliplr(x); flipud(x); rot90(x, 3); split(x, 2, k); hsplit(x, [1])
    vsplit(x, 2); dsplit(x, [1, 9]); array_split(x, 3, k); concatenate([x, y], k); stack([x, y], k)
    vstack([x, y]); hstack([x, y]); dstack([x, y]); column_stack([v, v]); block([[m, m], [m, m]])
    append(x, y); delete(x, 0, k); delete(x, [0, -1], k); insert(x, 1, 1, k); insert(v, [0, 1], 1)
    tile(x, (2, 1)); repeat(x, 2, k); repeat(v, np.arange(len(v))); resize(x, (2, 7)); roll(x, 4)
    roll(x, (1, -2), (0, k)); pad(x, (1, 2)); pad(x, 2, 'edge'); pad(x, 1, 'wrap'); meshgrid(v, w)
    pad(v, (7, 1), 'reflect'); pad(x, 1, 'symmetric'); meshgrid(v, w, v, indexing='ij', copy=False)
    tril(m, -1); triu(x, 1); diag(v, -1); diag(m); diagflat(m); real(x); imag(x); iscomplex(x)
    isreal(x); iscomplexobj(x); isrealobj(x); isscalar(x); where(x); where(x, y, x); nonzero(x)
    flatnonzero(x); argwhere(x); compress([1, 0], x, k); extract(x, y); choose(x != y, [x, y])
    take(x, [0, 7], k, mode='wrap'); take_along_axis(x, np.argsort(x, k, 'stable'), k); all(x, k)
    any(x, keepdims=True); count_nonzero(x, k); array_equal(x, x, True); x[True]
    v.copy().view('u1')
    trim_zeros(v); isin(x, v); union1d(x, v); intersect1d(v, w); setdiff1d(v, w); r_[v, w]; c_[v, v]
    unique(v, True, True, True); sort(x, k); lexsort((v, v[::-1])); einsum('ii->i', s)
    may_share_memory(x, x.T); result_type(x, m); can_cast(x.dtype, 'f4')""",
    NUMBERS: """
    sum(x, k); sum(x, where=x != y, initial=2); prod(x, k); cumsum(x, k); cumprod(v); min(x, k)
    max(x); amin(x, initial=1); amax(x, k); argmin(x, k); argmax(x); mean(x, k); var(x, ddof=1)
    mean(x, k, where=x != y); std(x, k); nansum(x, k); nanprod(v); nancumsum(x, k); nancumprod(v)
    nanmean(x, k); nanvar(x); nanstd(x, k, ddof=1); average(x, k, np.arange(x.shape[k]) + 1, True)
    cov(m); cov(v, v[::-1], bias=True); corrcoef(m, rowvar=False); diff(x, 2, k); angle(x)
    diff(x, 1, k, prepend=y); round(+x, 1); around(x, -1); nan_to_num(x); isclose(x, y, 1)
    allclose(x, x); dot(m, m.T); dot(x, np.swapaxes(x, -1, -2)); inner(x, y); vdot(x, y)
    outer(v, w); kron(m, v); tensordot(x, y, (k, k)); trace(m, 1); matmul(m, m.T); vander(v, 3)
    cross(np.resize(x, (2, 3)), np.resize(y, 3)); convolve(v, w); convolve(v, w, 'same')
    correlate(v, w, 'same'); correlate(v, w); select([x == y, x != 0], [x, y]); polyval(w, v)
    apply_along_axis(np.cumsum, k, x); add.reduce(x); subtract.reduce(x, k); multiply.outer(v, w)
    add.accumulate(x, k); subtract.accumulate(v); logical_xor.reduce(x, None)
    add(x, y, out=np.zeros_like(x), where=x != y); multiply(x, 2, dtype='c16')
    linalg.matrix_power(s, 3); linalg.multi_dot([m, m.T, m])""",
    REALS: """
    ptp(x, k); nanmin(x, k); nanmax(x); nanargmin(x); nanargmax(x, k); median(x, k); nanmedian(x)
    percentile(x, [10, 75], k); quantile(x, [0.3], method='nearest'); nanpercentile(x, [40], k)
    nanquantile(x, [0.5], method='hazen', keepdims=True); clip(x, 1, y); clip(x, None, 2)
    isposinf(x); isneginf(x); divmod(x, y); modf(x); frexp(x); ldexp(x, 3); fix(x / 2)
    searchsorted(np.sort(v), x)
    digitize(x, np.asarray([3, 1, 0])); digitize(x, np.asarray([0, 1, 3]), True)
    lib.stride_tricks.sliding_window_view(v, 1)
    digitize(x, [0, 1, np.nan]); digitize(x, np.asarray([0, 1, np.nan]))
    nanmean(x, where=x > y); nansum(x); nanmax(x, k, keepdims=True)
    digitize(x, [3, 1, 0]); digitize(x, [0, 1, 3], True); unique(m == 0, axis=0, return_counts=True)
    partition(v, tuple(range(len(v)))); v[np.argpartition(v, 0)[0]]; fmax.accumulate(x, k)
    histogram(x, 4, (-4, 4), True); histogram(x, [0, 1, 3], weights=np.ones(x.shape))
    histogram_bin_edges(x, 3, (0, 1)); histogram2d(v, v[::-1], (2, 4), [(-4, 4), (0, 4)])
    interp(x, [-1, 0, 2], [3, 5, 4], 7); interp(x, [0, 2], [1j, 2], period=3); pad(x, 2, 'maximum')
    pad(m, 1, 'median'); pad(v, 2, 'linear_ramp', end_values=5)""",
    f"{FLOATS} {COMPLEX} i8": """
    gradient(x); gradient(x, 0.5, axis=k, edge_order=2); sinc(x); trapz(x, dx=2, axis=k)
    gradient(v, np.arange(len(v)) ** 2.0, edge_order=2); trapz(x, y); fft.hfft(v.astype('c16'))
    pad(v, 3, 'reflect', reflect_type='odd')""",
    "f8 i8": """
    unwrap(3 * x, axis=k); fft.ihfft(v); linalg.cond(np.nan_to_num(s) + 30 * np.eye(len(s)))""",
    f"{INTEGERS} ?": """
    bincount(abs(v).astype('i8')); bincount([2, 0, 2], w[[0, 0, 0]], 4); linalg.matrix_rank(m)
    bitwise_and.reduce(x, k); gcd.reduce(x * 2); unravel_index(abs(v).astype('i4'), (4, 9))""",
    "f8": """
    identity(3); eye(2, 3, 1); tri(3, 4, -1); tril_indices(3); triu_indices(3, 1, 4)
    arange(2, 9, 3)
    diag_indices(2); indices((2, 3)); ix_([0, 1], [True, False, True]); mgrid[0:3, 0:1:4j]
    ogrid[:2, 1:4]; fromfunction(lambda i, j: i - j, (2, 3)); linspace(v, 2, 4, False, True)
    logspace(0, 2, 5); geomspace(-1, -8, 4); hanning(6); hamming(1); blackman(5); bartlett(4)
    ravel_multi_index(([0, 1], 2), (2, 3)); polyfit([-1, 0, 1, 2], [1, 3, 2, 0], 1, w=[1, 2, 1, 1])
    fromiter(range(3), 'i2'); loadtxt(['1 2', '3 4']); genfromtxt(['1,', '3,4'], delimiter=',')
    zeros((2, 3), 'i1', 'F').strides; ones(2); full(2, 1j); empty((0, 2))""",
}
# Weft's names that NumPy 1 lacks, and the same in its words.
NEWER = {
    "cumulative_sum(v, include_initial=True)": "append(np.zeros(1, v.cumsum().dtype), v.cumsum())",
    "cumulative_prod(x, axis=k)": "cumprod(x, k)",
    "concat([x, y])": "concatenate([x, y])",
    "permute_dims(m, (1, 0))": "transpose(m)",
    "matrix_transpose(m)": "transpose(m)",
    "unstack(m)[0]": "asarray(m[0])",
    "astype(x, 'c16')": "array(x, 'c16')",
    "trapezoid(v)": "trapz(v)",
    "vecdot(v, v)": "vdot(v, v)",
    "unique_values(x)": "unique(x, equal_nan=False)",
    "unique_counts(v)": "unique(v, return_counts=True, equal_nan=False)",
    "unique_inverse(v)": "unique(v, return_inverse=True, equal_nan=False)",
    "unique_all(v)": "unique(v, True, True, True, equal_nan=False)",
    "sliding_window_view(x, 2, k)": "lib.stride_tricks.sliding_window_view(x, 2, k)",
    "linalg.vector_norm(x, ord=1)": "linalg.norm(x.ravel(), 1)",
    "linalg.matrix_norm(m)": "linalg.norm(m)",
    "linalg.trace(m, offset=1)": "trace(m, 1)",
    "linalg.diagonal(m)": "diagonal(m)",
    "linalg.outer(v, w)": "outer(v, w)",
}
# NumPy loses an axis or the dtype of these.
ODD_WHEN_EMPTY = "cov(m)", "nanpercentile", "nanquantile"
WRITES = """put(x, [0, -1], y); putmask(x, x == y, v); place(x, x != y, v); fill_diagonal(m, v)
copyto(x, y, where=y != 0); put_along_axis(v, np.arange(1), 1, 0); x.sort(k); x.fill(1)
add.at(v, [0, 0], w[:1])"""


def split(text):
    return re.split(r"; |\n\s*", text.strip())


def random_view(rng, shape, dtype, nans):
    """A NumPy array and Weft's, with the same values and strides."""
    steps, order = rng.choice([1, 1, 2, -1], len(shape)), rng.permutation(len(shape))
    sizes = [shape[k] * abs(steps[k]) for k in order]
    values = rng.integers(0 if dtype[0] in "u?" else -5, 2 if dtype == "?" else 6, sizes)
    if dtype[0] in "fc":
        values = numpy.where(rng.random(sizes) < 0.2 * nans, numpy.nan, values * 0.75)
    if dtype[0] == "c":
        values = values + 1j * rng.integers(-2, 3, sizes)
    key = tuple(slice(None, None, int(step)) for step in steps)
    whole = values.astype(dtype)
    return [a.transpose(numpy.argsort(order))[key] for a in (whole, weft.asarray(whole))]


def trials(expression, dtypes):
    """Pairs of namespaces. The second trial has NaNs, and the third may have empty arrays."""
    rng = numpy.random.default_rng(zlib.crc32(expression.encode()))
    for trial in range(TRIALS):
        sizes = rng.integers(0 if trial % 3 == 2 else 2, 5, 8).tolist()
        dtype, shape = str(rng.choice(dtypes.split())), sizes[: rng.integers(1, 4)]
        shapes = {"x": shape, "y": shape, "m": sizes[3:5], "s": [sizes[5]] * 2}
        shapes |= {"v": [sizes[6] * 2], "w": [sizes[7]]}
        pairs = {name: random_view(rng, s, dtype, trial % 3 == 1) for name, s in shapes.items()}
        k = int(rng.integers(-len(shape), len(shape)))
        yield [
            {"np": np, "k": k, **{name: pair[side] for name, pair in pairs.items()}}
            for side, np in enumerate((numpy, weft))
        ]


def evaluate(expression, names):
    if not hasattr(numpy, "trapz"):
        expression = (
            expression.replace("trapz", "trapezoid") if names["np"] is numpy else expression
        )
    return eval(expression if expression[1] in ".[" else f"np.{expression}", names)


def assert_same(got, expected, theirs, ours):
    if isinstance(expected, (tuple, list)):
        assert len(got) == len(expected)
        for pair in zip(got, expected, strict=True):
            assert_same(*pair, theirs, ours)
    elif not isinstance(got, weft.Array):
        assert not isinstance(expected, numpy.ndarray) and got == expected
    else:
        expected = numpy.asarray(expected)
        assert (got.shape, got.dtype) == (expected.shape, expected.dtype)
        if got.dtype.kind in "fc":
            eps = max(numpy.finfo(t).eps for t in (got.dtype, ours["x"].dtype) if t.kind in "fc")
            bound = 16 * eps * abs(expected[numpy.isfinite(expected)]).max(initial=1)
            numpy.testing.assert_allclose(got.numpy(), expected, 0, bound)
        else:
            numpy.testing.assert_array_equal(got.numpy(), expected)
        for name in "xymsvw":
            is_view = numpy.may_share_memory(expected, theirs[name])
            assert weft.may_share_memory(got, ours[name]) == is_view


def compare(expression, dtypes, model=None):
    """Where NumPy refuses an empty array, Weft may give a result. Otherwise they refuse alike."""
    for theirs, ours in trials(expression, dtypes):
        print({name: (theirs[name].dtype.name, theirs[name].shape) for name in "xmsvw"}, ours["k"])
        try:
            with warnings.catch_warnings(), numpy.errstate(all="ignore"):
                warnings.simplefilter("ignore")
                expected = evaluate(model or expression, theirs)
        except (ValueError, TypeError, IndexError, ZeroDivisionError, numpy.linalg.LinAlgError):
            if all(theirs[name].size for name in "xmsvw"):
                with pytest.raises((ValueError, TypeError, IndexError)):
                    numpy.asarray(evaluate(expression, ours))
            continue
        if expression.startswith(ODD_WHEN_EMPTY) and not (theirs["x"].size and theirs["m"].size):
            continue
        got = evaluate(expression, ours)
        if expected is None:
            assert_same(
                [ours[name] for name in "xmv"], [theirs[name] for name in "xmv"], theirs, ours
            )
        else:
            assert_same(got, expected, theirs, ours)


CASES = [(one, dtypes) for dtypes, text in EXPRESSIONS.items() for one in split(text)]
CASES += [(one, ALL) for one in split(WRITES)]


@pytest.mark.parametrize(("expression", "dtypes"), CASES, ids=[one for one, _ in CASES])
def test_name(expression, dtypes):
    compare(expression, dtypes)


@pytest.mark.parametrize("expression", NEWER)
def test_newer_name(expression):
    compare(expression, NUMBERS, NEWER[expression])


UFUNCS = {f._model.__name__ for f in vars(weft).values() if isinstance(f, type(weft.add))}


@pytest.mark.parametrize("name", sorted(UFUNCS))
def test_ufunc(name):
    dtypes = REALS if name == "sign" else f"{FLOATS} {COMPLEX}" if name == "reciprocal" else ALL
    compare(f"{name}({', '.join('xy'[: getattr(numpy, name).nin])})", dtypes)


def test_texts_and_raw_files(tmp_path):
    weft.savetxt(tmp_path / "a.txt", weft.arange(3), "%d")
    assert weft.fromfile(tmp_path / "a.txt", int, sep=" ").tolist() == [0, 1, 2]


def test_no_name_is_left_out():
    tried = " ".join([*EXPRESSIONS.values(), *NEWER, WRITES])
    functions = {name: f for name, f in vars(weft).items() if hasattr(f, "__code__")}
    shared = {name for name, f in functions.items() if getattr(numpy, name, f) is not f}
    missing = {name for name in shared if not re.search(rf"\b{name}\(", tried)}
    assert missing <= {*"asarray iinfo isdtype load save savetxt fromfile from_dlpack".split()}
