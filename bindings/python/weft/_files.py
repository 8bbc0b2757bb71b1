"""Arrays from and to the host's texts and buffers, which NumPy itself reads and writes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._creation import asarray

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["fromfile", "fromiter", "genfromtxt", "loadtxt", "savetxt"]


def loadtxt(fname: Any, *args: Any, **kwargs: Any) -> Array:
    """numpy.loadtxt."""
    return asarray(np.loadtxt(fname, *args, **kwargs))


def genfromtxt(fname: Any, *args: Any, **kwargs: Any) -> Array:
    """numpy.genfromtxt."""
    return asarray(np.genfromtxt(fname, *args, **kwargs))


def savetxt(fname: Any, X: ArrayLike, *args: Any, **kwargs: Any) -> None:
    """numpy.savetxt."""
    np.savetxt(fname, np.asarray(X), *args, **kwargs)


def fromfile(
    file: Any, dtype: DTypeLike = float, count: int = -1, sep: str = "", offset: int = 0
) -> Array:
    """numpy.fromfile."""
    return asarray(np.fromfile(file, dtype, count, sep, offset=offset))


def fromiter(iter: Any, dtype: DTypeLike, count: int = -1) -> Array:
    """numpy.fromiter."""
    return asarray(np.fromiter(iter, dtype, count))
