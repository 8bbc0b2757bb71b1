"""NumPy's own functions on Weft's arrays, the array API's entry points, and DLPack."""

import gc
import weakref

import numpy as np
import pytest
import scipy.special

import weft

from commands import DEVICE, on_cpu, on_fast_devices

pytestmark = on_fast_devices
VALUES = np.array([[3.0, 1, 2], [6, 5, 4]])


def test_numpy_functions_stay_on_the_device_and_give_views():
    a = weft.asarray(VALUES)
    for call in np.sort, np.median, np.linalg.norm, np.fft.fft, np.add.reduce, np.cov:
        assert isinstance(call(a), weft.Array)
        np.testing.assert_allclose(call(a).numpy(), call(VALUES), 1e-14)
    np.reshape(a, (3, 2))[0] = 9
    np.fliplr(a)[1, 0] = 8
    assert a.tolist() == [[9, 9, 2], [6, 5, 8]]


def test_what_weft_lacks_runs_on_a_copy_that_loses_no_write():
    a = weft.asarray(VALUES)
    np.testing.assert_array_equal(np.polymul(a[0], a[1]), np.polymul(*VALUES))
    np.testing.assert_array_equal(scipy.special.erf(a), scipy.special.erf(VALUES))
    np.testing.assert_array_equal(np.sort(a, order=None), np.sort(VALUES))
    with pytest.raises(ValueError, match="read-only"):
        np.rollaxis(a, 1)[0] = 1
    np.asarray(a)[0] = 0
    assert scipy.special.gamma(a, out=a) is a
    np.maximum.at(a, (0, [1, 1]), [7, 3])
    np.fill_diagonal(a, 0, wrap=True)
    assert a.tolist() == [[0, 7, 1], [120, 0, 6]]


def test_an_argument_that_is_not_supported_is_named():
    a = weft.asarray(VALUES)
    for function, name in (weft.sort, "order"), (weft.sqrt, "subok"), (weft.median, "weights"):
        with pytest.raises(TypeError, match=name):
            function(a, **{name: None})
    with pytest.raises(NotImplementedError, match="method"):
        weft.quantile(a, 0.5, method="closest_observation")


def test_the_namespace_and_its_devices():
    a = weft.ones(2)
    assert a.__array_namespace__() is a.__array_namespace__(api_version="2023.12") is weft
    with pytest.raises(ValueError, match="api_version"):
        a.__array_namespace__(api_version="2020.10")
    info = weft.__array_namespace_info__()
    assert info.default_device() is a.device is weft.zeros(1, device=a.device).device
    assert set(info.dtypes(kind="signed integer")) == {"int8", "int16", "int32", "int64"}
    assert a.to_device("cpu").device.device.id == "cpu"


@on_cpu
@pytest.mark.parametrize("dtype", "i1 u2 i8 f2 f4 c16".split())
def test_dlpack_shares_memory_with_numpy(dtype):
    host = VALUES.astype(dtype)
    a = weft.from_dlpack(host[::-1, ::2])
    a += 10
    assert host.tolist() == [[13, 1, 12], [16, 5, 14]]
    b = weft.asarray(host)
    view = np.from_dlpack(b.T[::-1])
    b[0, 2] = 0
    assert view.tolist() == [[0, 14], [1, 5], [13, 16]]
    assert not weft.may_share_memory(weft.from_dlpack(host, copy=True), a)


@on_cpu
def test_dlpack_keeps_memory_alive_and_then_lets_go():
    host = VALUES.copy()
    alive, a = weakref.ref(host), weft.from_dlpack(host)[1]
    del host
    assert alive() is not None and a.tolist() == [6, 5, 4]
    del a
    assert alive() is None
    with weft.Context("cpu") as context:
        view, unused = np.from_dlpack(weft.arange(3)), weft.ones(9).__dlpack__()
        assert view.tolist() == [0, 1, 2]
        del view, unused
        gc.collect()
        assert context.bytes_in_use == 0
        assert weft.from_dlpack(np.empty((0, 2))).shape == np.from_dlpack(weft.empty((0, 2))).shape


class Exporter:
    """Hides a Weft array, so that it goes through a capsule."""

    def __init__(self, a):
        self.__dlpack__, self.__dlpack_device__ = a.__dlpack__, a.__dlpack_device__


def test_dlpack_of_bools_and_conjugates():
    for host in VALUES > 2, VALUES * 1j:
        a = weft.asarray(host).mH
        if a.context.device.id.startswith("opencl"):
            pytest.raises(BufferError, a.__dlpack__)
            a = a.to_device("cpu")
        b = weft.from_dlpack(Exporter(a))
        assert (b.dtype, b.tolist()) == (host.dtype, host.conj().T.tolist())


@pytest.mark.parametrize("library", ["torch", "cupy", "jax.numpy"])
def test_dlpack_is_ordered_by_stream(library):
    """Long queues on both sides, so that a missing wait gives old values."""
    if not weft.current_context().device.id.startswith("cuda"):
        pytest.skip(f"it needs the cuda driver, and not {DEVICE}")
    other, a = pytest.importorskip(library), weft.zeros(2**26, "f4")
    (a + 1).context.sync()
    for _ in range(200):
        a += 1
    theirs = other.from_dlpack(a)
    for _ in range(200):
        theirs = theirs + 1
    back = weft.from_dlpack(theirs)
    assert (back.min().item(), back.max().item()) == (400, 400)
    assert weft.may_share_memory(back, weft.from_dlpack(theirs[:])) or library == "jax.numpy"
    for dtype in "?", "i1", "i2":
        assert weft.from_dlpack(other.from_dlpack(weft.ones(3, dtype))).dtype == dtype
