"""Products of packed operands: emulated doubles, bytes, and floats for wgmma.

A processor behind OpenCL takes a second for each layout, so there the layouts are few.
"""

import numpy as np
import pytest

import weft
from weft._library import lib

from commands import DEVICE, on_devices

pytestmark = on_devices
IS_GPU = DEVICE != "opencl"
BODIES = ["wgmma", "packed"] if IS_GPU else ["packed"]
rng = np.random.default_rng(22)


@pytest.fixture(scope="module")
def shared_context():
    return weft.Context()


@pytest.fixture(params=BODIES)
def context(request, shared_context):
    """It takes the packed rows for all that they can do, and doubles are emulated."""
    c, body = shared_context, request.param
    c._call(lib.weft_prefer, f"gemm:emulated,gemm:{body},gemm_bytes:{body}".encode())
    c.scratch_limit, c.precision = 2**62, "strict"
    with c:
        yield c


def uploaded(a):
    return weft.asarray(a) if a.flags.c_contiguous else weft.asarray(a.swapaxes(-1, -2)).mT


def product(a, b, precision=None, dtype=None):
    x, y = uploaded(a), uploaded(b)
    shape = (*np.broadcast_shapes(a.shape[:-2], b.shape[:-2]), a.shape[-2], b.shape[-1])
    out = weft.matmul(x, y, out=weft.empty(shape, dtype or a.dtype), precision=precision)
    served = lib.weft_last_providers(out.context._handle).decode()
    assert any(name in served for name in ("emulated", "packed", "wgmma")), served
    return out.numpy()


def assert_within(got, a, b, unit):
    if got.size > 2**18:  # the oracle is slow
        got, a, b = got[..., ::13, ::7], a[..., ::13, :], b[..., ::7]
    wide = np.clongdouble if a.dtype.kind == "c" else np.longdouble
    a, b = a.astype(wide), b.astype(wide)
    assert (abs(got - a @ b) <= unit * (abs(a) @ abs(b)) + 5e-324).all()


def assert_emulates(a, b):
    got = product(a, b)
    assert_within(got, a, b, a.shape[-1] * 2.0**-52)
    return got


def spread(shape, decades):
    return rng.standard_normal(shape) * 10 ** rng.uniform(-decades, decades, shape)


@pytest.mark.parametrize("decades", [0, 1, 3, 6, 20, 150])
def test_emulation_of_any_range(context, decades):
    assert_emulates(spread((37, 301), decades), spread((301, 45), decades))


def test_lines_of_any_size_are_emulated(context):
    """Each sum is 2^60 - 2^60 with small integers between, which a plain product would lose."""
    a, b = rng.integers(1, 9, (2, 37, 301)).astype(float)
    a[:, [0, -1]], b[:, 0], b[:, -1] = 2**30, 2**30, -(2**30)
    exact = a[:, 1:-1] @ b[:, 1:-1].T
    rows, columns = 2.0 ** rng.integers(-480, 480, (2, 37, 1))
    got = product(a * rows, np.ascontiguousarray((b * columns).T))
    assert (got == exact * rows * columns.T).all()


def test_emulation_is_as_accurate_as_a_plain_product(context):
    a, b = spread((37, 2001), 0), spread((2001, 45), 0)
    exact = a.astype(np.longdouble) @ b
    got = assert_emulates(a, b)
    assert np.linalg.norm(got - exact) < 8 * 2.0**-52 * np.linalg.norm(exact)
    assert (product(a, b) == got).all()


def test_emulation_with_zeros_and_subnormals(context):
    a, b = np.triu(spread((37, 37), 0)), np.triu(spread((37, 45), 0))
    a[5], b[:, 7] = 0, 0
    a[9] *= 1e-310
    b[:, 11] *= 1e-315
    b[:, 13] *= 1e300
    got = product(a, b)
    assert (got[5] == 0).all() and (np.tril(got, -1) == 0).all()
    exact = a.astype(np.longdouble) @ b
    assert (abs(got - exact) <= 37 * (2.0**-52 * (abs(a) @ abs(b)) + 5e-324)).all()


def test_a_tiny_element_that_alone_counts(context):
    a, b = spread((37, 301), 0), spread((301, 45), 0)
    b[:, 3] = 0
    b[17, 3], a[:, 17] = 1, 1e-30 * a[:, 17]
    assert_emulates(a, b)


@pytest.mark.parametrize("value", [np.inf, -np.inf, np.nan])
def test_what_is_not_finite_gets_the_plain_product(context, value):
    a, b = spread((37, 301), 0), spread((301, 45), 0)
    a[3, 5] = value
    got = product(a, b)
    np.testing.assert_array_equal(got[3], value * np.sign(b[5]))
    assert_within(np.delete(got, 3, 0), np.delete(a, 3, 0), b, 301 * 2.0**-52)


def test_a_sum_past_the_range_of_int32(context):
    """All residues of a line are alike, so a sum of 2^17 of them overflows."""
    depth = 2**17 + 12345
    a = np.repeat(rng.integers(2**16, 2**17, (5, 1)) / 2**16, depth, 1)
    b = np.repeat(rng.integers(2**16, 2**17, (1, 7)) / 2**16, depth, 0)
    assert (product(a, b) == depth * np.outer(a[:, 0], b[0])).all()


def test_emulation_keeps_to_the_scratch_limit(context):
    context.scratch_limit = 3 << 20
    assert_emulates(spread((2, 271, 301), 0), spread((2, 301, 277), 0))


def test_bytes_wrap_in_int32(context):
    a, b = rng.integers(-128, 128, (37, 301), np.int8), rng.integers(-128, 128, (301, 45), np.int8)
    assert (product(a, b, dtype="i4") == a.astype(int) @ b).all()
    depth = 2**17 + 3
    got = product(
        np.full((33, depth), -128, np.int8), np.full((depth, 33), -128, np.int8), None, "i4"
    )
    assert (got == 128 * 128 * depth - 2**32).all()


# Each is the dtype, the precision, the result's dtype, and the error of a term.
FLOATS = {
    "tf32": ("f4", "tf32", "f4", 2.0**-10),
    "complex split": ("c8", "split", "c8", 3 * 2.0**-20),
    "halves": ("f2", None, "f4", 0),
}
if IS_GPU:
    FLOATS |= {
        "split": ("f4", "split", "f4", 3 * 2.0**-20),
        "complex": ("c8", "tf32", "c8", 2.0**-9),
    }
    FLOATS |= {"doubles": ("f8", None, "f8", 0), "complex doubles": ("c16", None, "c16", 0)}
LAYOUTS = [("NN", (131, 75, 277)), ("TT", (144, 272, 160)), ("NT", (1800, 1536, 80))]
LAYOUTS += [("NN", (1800, 1544, 200))]


@pytest.mark.parametrize("kind", FLOATS)
@pytest.mark.parametrize(("forms", "sizes"), LAYOUTS if IS_GPU else LAYOUTS[1:2])
def test_floats_in_a_batch(context, kind, forms, sizes):
    (dtype, precision, result, error), (m, n, k) = FLOATS[kind], sizes
    a, b = (spread(s, 0) + 1j * spread(s, 0) for s in ((2, m, k), (2, k, n)))
    a, b = ((x if dtype[0] == "c" else x.real).astype(dtype) for x in (a, b))
    a, b = (
        x if form == "N" else x.swapaxes(1, 2).copy().swapaxes(1, 2)
        for x, form in zip((a, b), forms, strict=True)
    )
    assert_within(product(a, b, precision, result), a, b, error + k * np.finfo(result).eps)


def test_a_named_precision_comes_before_the_setting(context):
    context.precision = "tf32"
    a, b = np.full((2, 48, 48), 1 + 2.0**-15, "f4")
    got = weft.einsum("ij,jk", weft.asarray(a), weft.asarray(b), precision="strict")
    assert_within(got.numpy(), a, b, 48 * 2.0**-23)


@pytest.mark.on("gpu", "cuda")
def test_tf32_spoils_no_test_of_convergence_or_rank(context):
    context.precision = "tf32"
    a = (spread((200, 70), 0) @ spread((70, 100), 0)).astype("f4")
    exact = np.linalg.svd(a.astype("f8"), compute_uv=False)
    got = weft.linalg.svd(weft.asarray(a), compute_uv=False).numpy()
    assert abs(got - exact).max() < 200 * 2.0**-23 * exact[0]
    with pytest.raises(np.linalg.LinAlgError):
        weft.linalg.qr_solve(weft.asarray(a), a[:, 0].copy())


@pytest.mark.on("gpu", "cuda")
@pytest.mark.parametrize(("dtype", "precision"), [("f8", None), ("c16", None), ("f4", "split")])
def test_factorizations_update_blocks_and_triangles(context, dtype, precision):
    root = spread((700, 700), 0) + (1j * spread((700, 700), 0) if dtype == "c16" else 0)
    a = (root @ root.conj().T + 700 * np.eye(700)).astype(dtype)
    bound = 700 * np.finfo(dtype).eps * abs(a).max()
    factor = weft.linalg.cholesky(weft.asarray(a), precision=precision).numpy()
    assert abs(factor @ factor.conj().T - a).max() < bound and not np.triu(factor, 1).any()
    assert (
        abs(weft.linalg.inv(weft.asarray(a), precision=precision).numpy() @ a - np.eye(700)).max()
        < bound / 700
    )


@pytest.mark.on("gpu", "cuda")
@pytest.mark.parametrize(("dtype", "error"), [("f8", 0), ("f4", 2.0**-10)])
def test_a_contraction(context, dtype, error):
    a, b = spread((9, 21, 12, 17), 0).astype(dtype), spread((17, 30, 21, 5), 0).astype(dtype)
    got = weft.einsum("aibj,jdie->ebad", weft.asarray(a), weft.asarray(b), precision="tf32")
    exact, sizes = (
        np.einsum("aibj,jdie->ebad", f(a).astype(np.longdouble), f(b)) for f in (np.positive, abs)
    )
    assert (abs(got.numpy() - exact) <= (error + 21 * 17 * np.finfo(dtype).eps) * sizes).all()
