"""Weft: NumPy-like arrays and numerical kernels on any OpenCL device, or on the CPU.

Every function takes device arrays, NumPy arrays of any strides, and numbers. It returns a new
device array, or writes to `out`, which may be of either kind, and returns that.
"""

# Array comes first, as the modules of its methods need it defined.
from ._array import Array, asarray, copyto

# isort: split
from . import fft, kernels, linalg, scipy_fft, sparse
from ._context import Context, Device, current_context, devices
from ._creation import arange, empty, full, load, ones, save, zeros
from ._elementwise import where
from ._errors import (
    ArgumentError,
    CompileError,
    ConvergenceError,
    DeviceError,
    Error,
    FileError,
    FormatError,
    OutOfMemoryError,
    SingularError,
    UnsupportedError,
)
from ._library import lib as _lib
from ._products import einsum, matmul
from ._scans import scan
from ._sorting import argsort, searchsorted, sort
from ._stencil import stencil

__version__: str = _lib.weft_version().decode()
__all__ = [
    "ArgumentError",
    "Array",
    "CompileError",
    "Context",
    "ConvergenceError",
    "Device",
    "DeviceError",
    "Error",
    "FileError",
    "FormatError",
    "OutOfMemoryError",
    "SingularError",
    "UnsupportedError",
    "arange",
    "argsort",
    "asarray",
    "copyto",
    "current_context",
    "devices",
    "einsum",
    "empty",
    "fft",
    "full",
    "kernels",
    "linalg",
    "load",
    "matmul",
    "ones",
    "save",
    "scan",
    "scipy_fft",
    "searchsorted",
    "sort",
    "sparse",
    "stencil",
    "where",
    "zeros",
]

# Tracebacks and pickles name the public place.
for _name in __all__:
    if callable(_public := globals()[_name]):
        _public.__module__ = __name__
