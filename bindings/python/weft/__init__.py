"""Weft: NumPy's arrays and functions, and numerical kernels, on any OpenCL device or on the CPU.

Every function takes device arrays, NumPy arrays of any strides, and numbers. It returns a
device array. Most can write to `out` and return that, which may be of either kind.
"""

import numpy as _np

from . import fft, kernels, lib, linalg, random, scipy_fft, signal, sparse
from ._array import API_VERSIONS as _API_VERSIONS
from ._array import Array
from ._calculus import *
from ._context import Context, Device, current_context, devices
from ._contractions import *
from ._counting import *
from ._covariance import *
from ._creation import *
from ._dlpack import *
from ._errors import *
from ._files import *
from ._fitting import *
from ._grids import *
from ._indexing import nonzero, put_along_axis, take, take_along_axis
from ._jit import jit
from ._joining import *
from ._library import lib as _lib
from ._mathematics import *
from ._nans import *
from ._padding import *
from ._products import *
from ._protocols import register as _register
from ._quantiles import *
from ._reductions import *
from ._scans import scan
from ._selection import *
from ._sets import *
from ._shapes import *
from ._sorting import *
from ._stencil import derivative_weights, interpolate, laplacian_weights, stencil
from ._types import *
from ._types import Inspection as _Inspection
from ._ufuncs import *
from ._windows import *

ndarray = Array
__array_namespace_info__ = _Inspection
__array_api_version__ = _API_VERSIONS[-1]
__version__: str = _lib.weft_version().decode()
__all__ = [
    "Array", "Context", "Device", "current_context", "derivative_weights", "devices", "fft",
    "interpolate", "jit", "kernels", "laplacian_weights", "lib", "linalg", "ndarray", "nonzero",
    "put_along_axis", "random", "scan", "scipy_fft", "signal", "sparse", "stencil", "take",
    "take_along_axis",
]  # fmt: skip
__all__ += sorted({name for name in globals() if not name.startswith("_")} - {*__all__})

_register(globals(), __all__, _np)
_register(vars(fft), fft.__all__, _np.fft)
_register(vars(linalg) | linalg._general.COUNTERPARTS_OF_NUMPY, linalg.__all__, _np.linalg)

# Tracebacks and pickles name the public place.
for _public in map(globals().get, __all__):
    if callable(_public) and str(getattr(_public, "__module__", "")).startswith("weft._"):
        _public.__module__ = __name__
