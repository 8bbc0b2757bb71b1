"""Norms, condition numbers and ranks."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import _norms
from .._array import Array
from .._creation import asarray
from .._dtypes import inexact
from .._elementwise import where
from .._operand import Axis, axes_of
from ._solvers import inv
from ._spectra import svdvals


def norm(
    x: ArrayLike, ord: _norms.Order = None, axis: Axis = None, keepdims: bool = False
) -> Array:
    """numpy.linalg.norm, of vectors along one axis or of matrices along two."""
    result: Array | None = _norms.quick_euclidean(x, axis) if ord is None and not keepdims else None
    if result is not None:
        return result
    a = asarray(x)
    a, axes = asarray(a, inexact(a.dtype)), axes_of(axis, a.ndim)
    lines = a.transpose([*(k for k in range(a.ndim) if k not in axes), *axes])
    if axis is None and ord is None:
        result = _norms.euclidean(a, a.ndim)
    elif len(axes) == 1:
        result = _norms.of_vectors(lines, ord)
    elif len(axes) == 2:
        result = _norms.of_matrices(lines, ord, svdvals)
    else:
        raise ValueError(f"a norm runs along one axis or two, not {len(axes)}")
    kept = [1 if k in axes else size for k, size in enumerate(a.shape)]
    return result.reshape(kept) if keepdims else result


def vector_norm(
    x: ArrayLike, /, *, axis: Axis = None, keepdims: bool = False, ord: float = 2
) -> Array:
    """numpy.linalg.vector_norm: the elements along any axes count as one vector."""
    a = asarray(x)
    axes = axes_of(axis, a.ndim)
    rest = [k for k in range(a.ndim) if k not in axes]
    sizes = *(a.shape[k] for k in rest), math.prod(a.shape[k] for k in axes)
    result = norm(a.transpose([*rest, *axes]).reshape(sizes), ord, -1)
    return (
        result.reshape([1 if k in axes else n for k, n in enumerate(a.shape)])
        if keepdims
        else result
    )


def matrix_norm(x: ArrayLike, /, *, keepdims: bool = False, ord: _norms.Order = "fro") -> Array:
    """numpy.linalg.matrix_norm."""
    return norm(x, ord, (-2, -1), keepdims)


def cond(x: ArrayLike, p: _norms.Order = None) -> Array:
    """numpy.linalg.cond. A singular matrix raises LinAlgError, unless p is None, 2 or -2."""
    if p not in (None, 2, -2):
        return matrix_norm(x, ord=p) * matrix_norm(inv(x), ord=p)
    s = svdvals(x)
    return (
        s[..., -1] / s[..., 0]
        if p == -2
        else where(s[..., -1] == 0, math.inf, s[..., 0] / s[..., -1])
    )


def matrix_rank(
    A: ArrayLike, tol: ArrayLike | None = None, *, rtol: ArrayLike | None = None
) -> Array:
    """numpy.linalg.matrix_rank."""
    if tol is not None and rtol is not None:
        raise ValueError("give either tol or rtol")
    a = asarray(A)
    if a.ndim < 2:
        return a.any().astype(int)
    s = svdvals(a)
    if tol is None:
        rtol = max(a.shape[-2:]) * float(np.finfo(s.dtype).eps) if rtol is None else rtol
        return (s > s[..., :1] * asarray(rtol, s.dtype, context=a.context)[..., None]).sum(-1)
    return (s > asarray(tol, context=a.context)[..., None]).sum(-1)
