"""Eigenvalues of Hermitian matrices, and singular values."""

from typing import Literal, NamedTuple, overload

from numpy.typing import ArrayLike

from .._array import Array
from .._library import choose, lib
from .._operand import address
from ._matrices import Matrices


class EighResult(NamedTuple):
    eigenvalues: Array
    eigenvectors: Array


class SVDResult(NamedTuple):
    U: Array
    S: Array
    Vh: Array


def _hermitian(a: ArrayLike, triangle: str) -> Matrices:
    x = Matrices(a)
    if choose("UPLO", triangle, {"L": False, "U": True}):
        x.adjoin()
    return x


def eigh(a: ArrayLike, UPLO: Literal["L", "U"] = "L", *, wait: bool = True) -> EighResult:
    """A Hermitian matrix's eigenvalues, ascending, and eigenvectors, from one of its triangles."""
    x = _hermitian(a, UPLO)
    values, vectors = x.new_real(x.n), x.new(x.n, x.n)
    x.call(lib.weft_eigh, values._view, address(vectors), None, wait=wait)
    return EighResult(values, vectors)


def eigvalsh(a: ArrayLike, UPLO: Literal["L", "U"] = "L", *, wait: bool = True) -> Array:
    """The eigenvalues of eigh alone."""
    x = _hermitian(a, UPLO)
    values = x.new_real(x.n)
    x.call(lib.weft_eigh, values._view, None, None, wait=wait)
    return values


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
