"""Weft: NumPy-like arrays and numerical kernels on any OpenCL device, or on the CPU.

Every function takes device arrays, NumPy arrays of any strides, and numbers. It returns a new
device array. Most can write to `out` and return that, which may be of either kind.
"""

from . import fft, kernels, linalg, random, scipy_fft, signal, sparse
from ._array import Array
from ._context import Context, Device, current_context, devices
from ._counting import histogram, unique
from ._creation import (
    arange,
    asarray,
    copyto,
    empty,
    empty_like,
    eye,
    full,
    full_like,
    linspace,
    load,
    ones,
    ones_like,
    save,
    zeros,
    zeros_like,
)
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
from ._indexing import nonzero, put_along_axis, take, take_along_axis
from ._joining import broadcast_to, concatenate, stack
from ._library import lib as _lib
from ._products import einsum, matmul
from ._scans import scan
from ._sorting import argsort, searchsorted, sort
from ._stencil import derivative_weights, interpolate, laplacian_weights, stencil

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
    "broadcast_to",
    "concatenate",
    "copyto",
    "current_context",
    "derivative_weights",
    "devices",
    "einsum",
    "empty",
    "empty_like",
    "eye",
    "fft",
    "full",
    "full_like",
    "histogram",
    "interpolate",
    "kernels",
    "laplacian_weights",
    "linalg",
    "linspace",
    "load",
    "matmul",
    "nonzero",
    "ones",
    "ones_like",
    "put_along_axis",
    "random",
    "save",
    "scan",
    "scipy_fft",
    "searchsorted",
    "signal",
    "sort",
    "sparse",
    "stack",
    "stencil",
    "take",
    "take_along_axis",
    "unique",
    "where",
    "zeros",
    "zeros_like",
]

# Tracebacks and pickles name the public place.
for _name in __all__:
    if callable(_public := globals()[_name]):
        _public.__module__ = __name__
