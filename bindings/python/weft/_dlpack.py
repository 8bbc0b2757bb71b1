"""DLPack: sharing memory with other libraries, on the CPU and under the `cuda` driver.

NumPy makes the capsules that go out, so that their deleters are C, which may run on any thread and
while an exception is pending. It is shown an array at the device's address, which it never reads.
"""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable
from ctypes import POINTER, byref, c_int32, c_int64, c_uint8, c_uint16, c_uint32, c_uint64, c_void_p
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from ._context import Context, Place, context_at
from ._creation import asarray, empty
from ._dtypes import BOOL, BY_CODE, CODES, U8, DType
from ._header import View
from ._library import c_shape, lib
from ._storage import Allocation, is_array, read_only, wrap

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["from_dlpack"]

_CPU, _CUDA, _CUDA_HOST, _OPENCL = 1, 2, 3, 4
_DEVICES = {"cpu": _CPU, "cuda": _CUDA, "opencl": _OPENCL}
_KINDS = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}
_DTYPES = {(_KINDS[dtype.kind], 8 * dtype.itemsize, 1): dtype for dtype in CODES}
_LEGACY_STREAM, _NO_STREAM, _READ_ONLY, _COPIED = 1, -1, 1, 2


class _Tensor(ctypes.Structure):
    _fields_ = [
        ("data", c_void_p), ("device_type", c_int32), ("device_id", c_int32), ("ndim", c_int32),
        ("code", c_uint8), ("bits", c_uint8), ("lanes", c_uint16), ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)), ("byte_offset", c_uint64),
    ]  # fmt: skip


_MANAGER: list[Any] = [("manager", c_void_p), ("deleter", ctypes.PYFUNCTYPE(None, c_void_p))]


class _Managed(ctypes.Structure):
    _fields_ = [("tensor", _Tensor), *_MANAGER]


class _Versioned(ctypes.Structure):
    _fields_ = [("version", c_uint32 * 2), *_MANAGER, ("flags", c_uint64), ("tensor", _Tensor)]


# By a capsule's name, its struct and the name that marks it as taken, which must outlive it.
_CAPSULES: dict[bytes, tuple[Any, bytes]] = {
    b"dltensor": (_Managed, b"used_dltensor"),
    b"dltensor_versioned": (_Versioned, b"used_dltensor_versioned"),
}


def _python(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, ctypes.py_object, *parameters)((name, ctypes.pythonapi))


_name_of = _python("PyCapsule_GetName", ctypes.c_char_p)
_pointer_of = _python("PyCapsule_GetPointer", c_void_p, ctypes.c_char_p)
_rename = _python("PyCapsule_SetName", ctypes.c_int, ctypes.c_char_p)


def _contents(capsule: object) -> Any:
    if (name := _name_of(capsule)) not in _CAPSULES:
        raise BufferError("the capsule holds no DLPack tensor, or has been used")
    return _CAPSULES[name][0].from_address(_pointer_of(capsule, name))


# ---- Out


def device_of(a: Array) -> tuple[int, int]:
    kind, _, index = a.context.device.id.partition(":")
    return _DEVICES[kind], int(index or 0)


def _address(a: Array, kind: int) -> int:
    pointer = c_void_p()
    function = lib.weft_host_pointer if kind == _CPU else lib.weft_cuda_pointer
    a.context._call(function, a._view, byref(pointer))
    return pointer.value or 0


def export(
    a: Array,
    stream: int | None,
    max_version: tuple[int, int] | None,
    dl_device: tuple[int, int] | None,
    copy: bool | None,
) -> Any:
    own = device_of(a)
    kind, index = wanted = own if dl_device is None else (int(dl_device[0]), dl_device[1])
    if kind == _OPENCL or wanted not in (own, (_CPU, 0)):
        raise BufferError(
            f"an array on {a.context.device.id} can be shared only as a copy on the CPU"
        )
    if stream is not None and (kind == _CPU or stream == 0):
        raise ValueError(f"stream is {stream}, which DLPack does not allow on this device")
    versioned = (
        max_version is not None
        and max_version[0] >= 1
        and np.lib.NumpyVersion(np.__version__) >= "2.1.0"
    )
    is_conjugated = a.dtype.kind == "c" and lib.weft_imag_part(a._view).dtype not in BY_CODE
    must_copy = wanted != own or is_conjugated or not (versioned or a.flags.writeable)
    if must_copy and copy is False:
        raise BufferError("this array cannot be shared without a copy")
    a = asarray(a, device="cpu") if wanted != own else a.copy() if copy or must_copy else a
    if kind == _CUDA and stream != _NO_STREAM:
        a.context._call(lib.weft_cuda_hand_over, c_void_p(stream or _LEGACY_STREAM))
    layout = {
        "shape": a.shape,
        "strides": a.strides,
        "typestr": (U8 if a.dtype == BOOL else a.dtype).str,
        "version": 3,
    }
    layout["data"] = _address(a, kind) if a.size else 0, not a.flags.writeable
    stand_in: Any = (
        np.asarray(SimpleNamespace(__array_interface__=layout, owner=a))
        if a.size
        else np.empty(a.shape, str(layout["typestr"]))
    )
    capsule = stand_in.__dlpack__(max_version=max_version) if versioned else stand_in.__dlpack__()
    managed = _contents(capsule)
    tensor = managed.tensor
    tensor.device_type, tensor.device_id, tensor.code = kind, index, _KINDS[a.dtype.kind]
    if not a.size and kind == _CUDA:
        tensor.data = None
    if versioned and (copy or must_copy):
        managed.flags |= _COPIED
    return capsule


# ---- In


class _Loan:
    """Another library's tensor, which is given back once no call uses it."""

    def __init__(self, context: Context, managed: Any) -> None:
        self.context, self.managed, self.buffer = context, managed, Allocation()

    def __del__(self, finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if self.context._handle or finalizing():
            self.context._release(_give_back, self.managed)
        else:
            _give_back(self.context._handle, self.managed)


def _give_back(handle: c_void_p, managed: Any) -> int:
    fence = c_uint64()
    status: int = lib.weft_fence(handle, byref(fence)) or lib.weft_wait(handle, fence)
    if managed.deleter:
        managed.deleter(ctypes.addressof(managed))
    return status


def _view(loan: _Loan, tensor: _Tensor, dtype: DType) -> View:
    """Over the span from the lowest address to the highest."""
    shape = tuple(tensor.shape[: tensor.ndim])
    packed = lib.weft_host(c_void_p(dtype.itemsize), CODES[dtype], c_shape(shape))
    strides = (tensor.strides or packed.strides)[: tensor.ndim]
    reaches = [(n - 1) * stride for n, stride in zip(shape, strides, strict=True)]
    low, span = sum(min(reach, 0) for reach in reaches), sum(map(abs, reaches)) + 1
    where = (
        c_void_p(tensor.data + tensor.byte_offset + low * dtype.itemsize),
        CODES[dtype],
        c_shape((span,)),
    )
    line: View = loan.buffer
    if tensor.device_type == _CUDA:
        loan.context._call(lib.weft_cuda_wrap, *where, byref(line))
        loan.buffer.context = loan.context
    elif (line := lib.weft_host(*where)).dtype not in BY_CODE:
        raise BufferError(f"the tensor is not aligned for {dtype}")
    view: View = lib.weft_index(line, 0, c_int64(-low))
    view.rank, view.owner = len(shape), loan
    view.shape[: view.rank], view.strides[: view.rank] = shape, strides
    return view


def _borrow(context: Context, capsule: object) -> Array:
    managed = _contents(capsule)
    tensor = managed.tensor
    if (dtype := _DTYPES.get((tensor.code, tensor.bits, tensor.lanes))) is None:
        raise BufferError(
            f"Weft has no dtype for DLPack's code {tensor.code} of {tensor.bits} bits"
        )
    if 0 in (shape := tensor.shape[: tensor.ndim]):
        return empty(shape, dtype, context=context)
    _rename(capsule, _CAPSULES[_name_of(capsule)][1])
    a = wrap(context, _view(_Loan(context, managed), tensor, dtype))
    return read_only(a) if getattr(managed, "flags", 0) & _READ_ONLY else a


def from_dlpack(x: Any, /, *, device: Place = None, copy: bool | None = None) -> Array:
    """An array over the memory of another library's, on "cpu" or "cuda", or a copy on `device`."""
    if is_array(x):
        return asarray(x, device=device, copy=copy)
    kind, index = x.__dlpack_device__()
    if kind not in (_CPU, _CUDA, _CUDA_HOST):
        raise BufferError(f"Weft cannot reach the memory of DLPack's device type {int(kind)}")
    name = f"cuda:{index}" if kind == _CUDA else "cpu"
    wanted = None if device is None else context_at(device, None)
    context = wanted if wanted and wanted.device.id == name else context_at(name, None)
    if copy is False and wanted not in (None, context):
        raise BufferError(f"a tensor on {name} cannot move to another device without a copy")
    stream, options = c_void_p(), {}
    if kind == _CUDA:
        context._call(lib.weft_cuda_stream, byref(stream))
        options["stream"] = stream.value or _LEGACY_STREAM
    try:
        capsule = x.__dlpack__(max_version=(1, 0), **options)
    except TypeError:  # from before DLPack 1.0
        capsule = x.__dlpack__(**options)
    return asarray(_borrow(context, capsule), context=wanted, copy=copy)
