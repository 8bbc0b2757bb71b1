"""The C extension gives what the package's usual way gives, or declines."""

import numpy as np
import pytest

import weft
from weft import _elementwise, _fast, _indexing

from commands import on_fast_devices

pytestmark = [on_fast_devices, pytest.mark.skipif(not _fast.extension, reason="it was not built")]


def assert_same(got, expected):
    assert (got.dtype, got.shape, got.tolist()) == (
        expected.dtype,
        expected.shape,
        expected.tolist(),
    )
    assert weft.isscalar(got) == weft.isscalar(expected)


def test_maps():
    a, whole = weft.linspace(1, 2, 6, dtype="f4").reshape(2, 3).T, weft.arange(1, 4)
    divide = _elementwise.shortcut(np.divide)
    for operands in (
        (a, a[::-1]),
        (a, 0.1),
        (3, a),
        (whole, 2),
        (a[0, 0], a[1, 1]),
        (a[0], a[:, :1]),
    ):
        assert_same(divide(*operands), _elementwise.apply(np.divide, operands))
    for operands in (a, a.T), (whole, 0.5), (a, 2**70), (a, np.float32(1)), (a[:, 0], whole):
        assert divide(*operands) is None


PLANNED = (
    "a.sum()", "a.max(-1)", "a.argmin(0)", "a.any(1)", "a.mean(0)", "a.var(1, ddof=1)", "a.std()",
    "a.cumsum(0)", "a[0].cumprod()", "a @ a.T", "a[0] @ a[1]", "weft.einsum('ij,kj', a, a)",
    "a[picks]", "a[0][picks[:, None]]", "weft.fft.fftn(a + 1j)", "weft.fft.ifft(a + 1j, None, 0)",
    "weft.fft.rfft(a, norm='ortho')", "weft.histogram(a, 3, (0, 4))[1]",
    "weft.histogram(a, 3, (0.5, 4.0))[0]", "weft.stencil(a, np.eye(2), mode='valid')",
    "weft.linalg.norm(a, axis=0)", "weft.linalg.norm(a[0])", "weft.linalg.cholesky(a.T @ a)",
)  # fmt: skip


@pytest.mark.parametrize("dtype", ["f4", "i4"])
def test_planned_calls(dtype, monkeypatch):
    with weft.Context() as context:
        names = {"a": weft.arange(6, dtype=dtype).reshape(2, 3).T, "picks": weft.asarray([1, -2])}
        quick = [eval(text, globals(), names) for text in PLANNED]
        monkeypatch.setattr(context, "_is_recording", None)  # at which the shortcuts decline
        for text, got in zip(PLANNED, quick, strict=True):
            assert_same(got, eval(text, globals(), names))


def test_slices_keep_their_owner():
    with weft.Context("cpu") as context:
        a = weft.arange(24).reshape(4, 6)
        for key in np.s_[1:-1], np.s_[::-1, 4::-2], np.s_[-9:9, :2]:
            assert_same(_fast.sliced(a, key), _indexing.get(a, key))
        assert not weft.broadcast_to(a, (2, 4, 6))[:, 1:].flags.writeable
        view = a[2:][:, 3:]
        del a
        assert context.bytes_in_use > 0 and view.tolist() == [[15, 16, 17], [21, 22, 23]]
        del view
        assert context.bytes_in_use == 0


def test_errors():
    context = weft.Context("cpu")
    a = weft.ones(2**20, context=context)
    pytest.raises(weft.ArgumentError, a.__add__, weft.ones(2**20))
    pytest.raises(ValueError, a.__getitem__, np.s_[::0])
    pytest.raises(ValueError, a.sum, 1)
    pytest.raises(TypeError, a.sum, 0.0)
    pytest.raises(ValueError, weft.linalg.cholesky, a)
    singular = a[:4].reshape(2, 2)
    pytest.raises(weft.linalg.LinAlgError, weft.linalg.cholesky, singular)
    factor = weft.linalg.cholesky(singular, wait=False)
    pytest.raises(weft.linalg.LinAlgError, factor.numpy)
    context.memory_limit = context.bytes_in_use
    pytest.raises(MemoryError, a.__neg__)
    context.close()
    pytest.raises(weft.ArgumentError, a.sum)
