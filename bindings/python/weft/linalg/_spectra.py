"""Eigenvalues of Hermitian matrices, and singular values."""

import operator
from collections.abc import Sequence
from ctypes import byref, pointer
from typing import Literal, NamedTuple, overload

from numpy.typing import ArrayLike

from .._array import Array
from .._dtypes import I32, inexact
from .._header import EighxOptions
from .._library import choose, lib
from .._operand import address, broadcast
from ._matrices import Matrices


class EighResult(NamedTuple):
    eigenvalues: Array
    eigenvectors: Array


class SVDResult(NamedTuple):
    U: Array
    S: Array
    Vh: Array


def _hermitian(a: ArrayLike, triangle: str, other: object) -> Matrices:
    if not isinstance(triangle, str):
        raise TypeError("the second argument is UPLO, as in NumPy: give a second matrix as b=")
    x = Matrices(a, other)
    if choose("UPLO", triangle, {"L": False, "U": True}):
        x.adjoin()
    return x


def _options(
    n: int, by_index: Sequence[int] | None, by_value: Sequence[float] | None
) -> tuple[EighxOptions, int]:
    """weft_eighx's options for a subset, and the room that it needs."""
    if by_index is not None and by_value is not None:
        raise ValueError("give either subset_by_index or subset_by_value")
    if by_value is not None:
        low, high = map(float, by_value)
        if not low < high:
            raise ValueError(f"subset_by_value is ({low}, {high}): the first must be the lesser")
        return EighxOptions(by_value=True, low=low, high=high), n
    if by_index is None:
        return EighxOptions(), n
    first, last = map(operator.index, by_index)
    if not 0 <= first <= last < n:
        raise ValueError(f"subset_by_index is ({first}, {last}): it must ascend from 0 to {n - 1}")
    return EighxOptions(first=first), last + 1 - first


def _eigh(
    a: ArrayLike,
    b: ArrayLike | None,
    triangle: str,
    kind: int,
    subsets: tuple[Sequence[int] | None, Sequence[float] | None],
    with_vectors: bool,
    wait: bool,
) -> list[Array]:
    """The values, and the vectors if they are wanted."""
    x, metric = _hermitian(a, triangle, b), None if b is None else _hermitian(b, triangle, a)
    if metric is not None:
        x.batch, x.dtype = broadcast(x.batch, metric.batch), inexact(x.dtype, metric.dtype)
    options, room = _options(x.n, *subsets)
    if kind not in ((1,) if b is None else (1, 2, 3)):
        raise ValueError(f"type is {kind!r}: it must be 1, or with a b also 2 or 3")
    options.type = kind
    results = [x.new_real(room), x.new(x.n, room)] if with_vectors else [x.new_real(room)]
    outputs = results[0]._view, address(results[1]) if with_vectors else None
    if metric is None and subsets[0] is subsets[1] is None:
        x.call(lib.weft_eigh, *outputs, None, wait=wait)
        return results
    counts = x.new(dtype=I32)
    if options.by_value:
        options.count = address(counts)
    x.call(lib.weft_eighx, metric and pointer(metric.view), *outputs, byref(options), wait=wait)
    if not options.by_value:
        return results
    found = int(counts.numpy().max(initial=0))
    return [result[..., :found].copy() for result in results]


def eigh(
    a: ArrayLike,
    UPLO: Literal["L", "U"] = "L",
    *,
    b: ArrayLike | None = None,
    type: int = 1,
    subset_by_index: Sequence[int] | None = None,
    subset_by_value: Sequence[float] | None = None,
    wait: bool = True,
) -> EighResult:
    """A Hermitian matrix's eigenvalues, ascending, and eigenvectors, from one of its triangles.

    The keywords are SciPy's. With a positive definite `b`, it solves a @ v = w b @ v; or for `type`
    2, a @ b @ v = w v, and for 3, b @ a @ v = w v. `subset_by_index` is the first and the last that
    are wanted, and `subset_by_value` an interval that is open on the left. Where that holds fewer
    eigenvalues of some matrices of a batch than of others, their results end in NaN.
    """
    return EighResult(*_eigh(a, b, UPLO, type, (subset_by_index, subset_by_value), True, wait))


def eigvalsh(
    a: ArrayLike,
    UPLO: Literal["L", "U"] = "L",
    *,
    b: ArrayLike | None = None,
    type: int = 1,
    subset_by_index: Sequence[int] | None = None,
    subset_by_value: Sequence[float] | None = None,
    wait: bool = True,
) -> Array:
    """The eigenvalues of eigh alone."""
    return _eigh(a, b, UPLO, type, (subset_by_index, subset_by_value), False, wait)[0]


@overload
def svd(
    a: ArrayLike, full_matrices: bool = True, compute_uv: Literal[True] = True
) -> SVDResult: ...
@overload
def svd(a: ArrayLike, full_matrices: bool = True, *, compute_uv: Literal[False]) -> Array: ...
def svd(a: ArrayLike, full_matrices: bool = True, compute_uv: bool = True) -> SVDResult | Array:
    """U, S and Vh such that a = U @ diag(S) @ Vh, with S descending; or S alone."""
    if not compute_uv:
        return svdvals(a)
    x = Matrices(a)
    columns, rows = (x.m, x.n) if full_matrices else (x.k, x.k)
    u, s, vh = x.new(x.m, columns), x.new_real(x.k), x.new(rows, x.n)
    x.call(lib.weft_svd, address(u), s._view, address(vh), None, wait=True)
    return SVDResult(u, s, vh)


def svdvals(a: ArrayLike) -> Array:
    """The singular values alone."""
    x = Matrices(a)
    s = x.new_real(x.k)
    x.call(lib.weft_svd, None, s._view, None, None, wait=True)
    return s
