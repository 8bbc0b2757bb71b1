"""A backend for scipy.fft, which takes and returns NumPy arrays:

    with scipy.fft.set_backend(weft.scipy_fft):
        spectrum = scipy.fft.rfft2(image)

It declines, and so leaves to SciPy, long doubles, plans, hfft and its kin, Hankel transforms, an
`orthogonalize` that differs from the default, and transforms over no axes or repeated ones.
"""

import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from . import _dtypes, _operand, _transforms, fft

__all__: list[str] = []
__ua_domain__ = "numpy.scipy.fft"

_signature = cache(inspect.signature)


def __ua_function__(method: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    name = re.fullmatch(r"(i?(?:r?fft|dct|dst))[2n]?", method.__name__)
    if not name:
        return NotImplemented
    call = _signature(method).bind(*args, **kwargs)
    call.apply_defaults()
    given = call.arguments
    x, norm = given["x"], given["norm"]
    if not isinstance(x, _operand.Operand):
        x = np.asarray(x)
    if "axis" in given:
        s, axes = _transforms.length(given["n"]), given["axis"]
    else:
        s, axes = given["s"], given["axes"]
    if given.get("plan") is not None or given.get("orthogonalize") not in (None, norm == "ortho"):
        return NotImplemented
    try:
        _dtypes.supported(x.dtype)
        _transforms.signal(_operand.operand(x), s, axes, half=name[1] == "irfft")
    except (TypeError, ValueError):
        return NotImplemented
    kind = (given["type"],) if "type" in given else ()
    return getattr(fft, name[1] + "n")(x, *kind, s, axes, norm).numpy()
