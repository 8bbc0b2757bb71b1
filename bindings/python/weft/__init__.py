"""Weft: NumPy's arrays and functions, and numerical kernels, on any OpenCL device or on the CPU.

Every function takes device arrays, NumPy arrays of any strides, and numbers. It returns a
device array. Most can write to `out` and return that, which may be of either kind.
"""

from . import fft, kernels, linalg, random, scipy_fft, signal, sparse
from ._array import Array
from ._context import Context, Device, current_context, devices
from ._counting import *
from ._creation import *
from ._elementwise import where
from ._errors import *
from ._grids import *
from ._indexing import nonzero, put_along_axis, take, take_along_axis
from ._joining import *
from ._library import lib as _lib
from ._padding import *
from ._products import *
from ._quantiles import *
from ._reductions import *
from ._scans import scan
from ._shapes import *
from ._sorting import *
from ._stencil import derivative_weights, interpolate, laplacian_weights, stencil
from ._types import *
from ._ufuncs import *

ndarray = Array
__version__: str = _lib.weft_version().decode()
__all__ = [
    "Array", "Context", "Device", "current_context", "derivative_weights", "devices", "fft",
    "interpolate", "kernels", "laplacian_weights", "linalg", "ndarray", "nonzero", "put_along_axis",
    "random", "scan", "scipy_fft", "signal", "sparse", "stencil", "take", "take_along_axis",
    "where",
]  # fmt: skip
__all__ += sorted({name for name in globals() if not name.startswith("_")} - {*__all__})

# Tracebacks and pickles name the public place.
for _public in map(globals().get, __all__):
    if callable(_public) and str(getattr(_public, "__module__", "")).startswith("weft._"):
        _public.__module__ = __name__
