"""numpy.polyfit."""

from numpy.typing import ArrayLike

from . import linalg
from ._array import Array
from ._creation import asarray, asarrays
from ._dtypes import F64, promote
from ._elementwise import where
from ._grids import vander

__all__ = ["polyfit"]


def polyfit(
    x: ArrayLike, y: ArrayLike, deg: int, rcond: float | None = None, *, w: ArrayLike | None = None
) -> Array:
    """numpy.polyfit: a polynomial's coefficients by least squares, the highest power's first."""
    points, values = asarrays(x, y)
    if deg < 0:
        raise ValueError(f"deg is {deg}, and must not be negative")
    if points.ndim != 1 or not points.size or values.shape[:1] != points.shape or values.ndim > 2:
        raise TypeError(f"x of shape {points.shape} does not fit y of shape {values.shape}")
    powers = vander(asarray(points, promote(points.dtype, F64)), deg + 1)
    if w is not None:
        weights = asarray(w, context=points.context)
        powers, values = powers * weights[:, None], (values.T * weights).T
    lengths = linalg.norm(powers, axis=0)
    lengths = where(lengths == 0, 1, lengths)
    return (linalg.lstsq(powers / lengths, values, rcond)[0].T / lengths).T
