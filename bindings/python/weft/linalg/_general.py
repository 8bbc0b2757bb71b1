"""Eigenvalues, normal forms and exponentials of general square matrices."""

import inspect
from collections.abc import Callable
from typing import Literal, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from .._array import Array
from .._creation import asarray
from .._dtypes import DType
from .._library import choose, lib
from .._operand import address
from ._matrices import Matrices

Choice = Callable[..., object] | Literal["lhp", "rhp", "iuc", "ouc"]
_REGIONS: dict[str, Callable[..., object]] = {
    "lhp": lambda values: values.real < 0,
    "rhp": lambda values: values.real >= 0,
    "iuc": lambda values: abs(values) <= 1,
    "ouc": lambda values: abs(values) > 1,
}


class EigResult(NamedTuple):
    eigenvalues: Array
    eigenvectors: Array


def _complex_of(dtype: DType) -> DType:
    return np.result_type(dtype, np.complex64)


def _decompose(
    a: ArrayLike, b: None, left: bool, right: bool, homogeneous: bool, wait: bool
) -> list[Array]:
    if b is not None:
        raise TypeError("Weft has no general eigenproblem with a b; eigh has the Hermitian one")
    x = Matrices(a)
    dtype = _complex_of(x.dtype)
    result = values = x.new(*[2] * homogeneous, x.n, dtype=dtype)
    if homogeneous:
        result[..., 1, :], values = 1, result[..., 0, :]
    sides = [x.new(x.m, x.n, dtype=dtype) if wanted else None for wanted in (left, right)]
    pointers = [None if side is None else address(side) for side in sides]
    x.call(lib.weft_eig, values._view, *pointers, None, wait=wait)
    return [result, *(side for side in sides if side is not None)]


@overload
def eig(a: ArrayLike, *, wait: bool = True) -> EigResult: ...
@overload
def eig(
    a: ArrayLike,
    b: None = None,
    left: bool = False,
    right: bool = True,
    overwrite_a: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = True,
    homogeneous_eigvals: bool = False,
    *,
    wait: bool = True,
) -> Array | tuple[Array, ...]: ...
def eig(
    a: ArrayLike,
    b: None = None,
    left: bool = False,
    right: bool = True,
    overwrite_a: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = True,
    homogeneous_eigvals: bool = False,
    *,
    wait: bool = True,
) -> Array | tuple[Array, ...]:
    """scipy.linalg.eig: the eigenvalues, then the left and the right eigenvectors as asked for.

    All are complex. `a` is never overwritten, and a NaN or an infinity always raises LinAlgError.
    """
    values, *vectors = _decompose(a, b, left, right, bool(homogeneous_eigvals), wait)
    if len(vectors) == 1:
        return EigResult(values, *vectors)
    return (values, *vectors) if vectors else values


def eigvals(
    a: ArrayLike,
    b: None = None,
    overwrite_a: bool = False,
    check_finite: bool = True,
    homogeneous_eigvals: bool = False,
    *,
    wait: bool = True,
) -> Array:
    """The eigenvalues of eig alone."""
    return _decompose(a, b, False, False, bool(homogeneous_eigvals), wait)[0]


def _as_numpy_has_them(a: ArrayLike, right: bool) -> list[Array]:
    """Some versions of NumPy give real results for real matrices whose eigenvalues all are."""
    results = _decompose(a, None, False, right, False, True)
    narrows = np.linalg.eigvals(np.ones((1, 1), Matrices(a).dtype)).dtype.kind == "f"
    if narrows and not results[0].context._is_recording and not results[0].imag.any():
        return [x.real.copy() for x in results]
    return results


COUNTERPARTS_OF_NUMPY: dict[str, Callable[..., object]] = {
    "eig": lambda a: EigResult(*_as_numpy_has_them(a, True)),
    "eigvals": lambda a: _as_numpy_has_them(a, False)[0],
}


def _takes_two(test: Callable[..., object]) -> bool:
    if isinstance(test, np.ufunc):  # whose second argument may be its output
        return test.nin == 2
    try:
        inspect.signature(test).bind(0.0, 0.0)
    except (TypeError, ValueError):  # the latter if it has no signature
        return False
    return True


def _chosen(values: Array, sort: Choice, is_real: bool) -> ArrayLike:
    """Which eigenvalues `sort` takes. Of a real matrix, it takes both of a pair or neither."""
    host = values.numpy()
    if not callable(sort):
        return np.asarray(choose("sort", sort, _REGIONS)(host), np.int32)
    takes_parts = is_real and _takes_two(sort)
    tests = [sort(v.real, v.imag) if takes_parts else sort(v) for v in host.ravel()]
    chosen = np.array(tests, bool).reshape(host.shape)
    if is_real:
        either = (chosen[..., :-1] | chosen[..., 1:]) & (host.imag[..., :-1] > 0)
        chosen[..., :-1] |= either
        chosen[..., 1:] |= either
    return chosen.astype(np.int32)


@overload
def schur(a: ArrayLike, output: str = "real", *, wait: bool = True) -> tuple[Array, Array]: ...
@overload
def schur(
    a: ArrayLike,
    output: str = "real",
    lwork: int | None = None,
    overwrite_a: bool = False,
    sort: Choice | None = None,
    check_finite: bool = True,
    *,
    wait: bool = True,
) -> tuple[Array, Array] | tuple[Array, Array, int | Array]: ...
def schur(
    a: ArrayLike,
    output: str = "real",
    lwork: int | None = None,
    overwrite_a: bool = False,
    sort: Choice | None = None,
    check_finite: bool = True,
    *,
    wait: bool = True,
) -> tuple[Array, Array] | tuple[Array, Array, int | Array]:
    """scipy.linalg.schur: T and Z such that a = Z @ T @ Z.mH.

    With `sort`, the eigenvalues that it takes come first, and their number is returned too. It is
    "lhp", "rhp", "iuc", "ouc", or a test of an eigenvalue or, for a real T, of its two parts.
    """
    x = Matrices(a)
    if choose("output", output, {"real": False, "r": False, "complex": True, "c": True}):
        x.dtype = _complex_of(x.dtype)
    t, z = x.new(x.m, x.n), x.new(x.m, x.n)
    if sort is None:
        x.call(lib.weft_schur, t._view, address(z), None, None, wait=wait)
        return t, z
    values = x.new(x.n, dtype=_complex_of(x.dtype))
    x.call(lib.weft_schur, t._view, address(z), address(values), None, wait=True)
    chosen = asarray(_chosen(values, sort, x.dtype.kind == "f"), context=x.context)
    x.context._call(lib.weft_schur_reorder, chosen._view, t._view, address(z), None)
    return t, z, chosen.sum(-1) if x.batch else int(chosen.sum())


@overload
def hessenberg(a: ArrayLike, calc_q: Literal[False] = False, *, wait: bool = True) -> Array: ...
@overload
def hessenberg(
    a: ArrayLike, calc_q: Literal[True], *, wait: bool = True
) -> tuple[Array, Array]: ...
@overload
def hessenberg(
    a: ArrayLike,
    calc_q: bool = False,
    overwrite_a: bool = False,
    check_finite: bool = True,
    *,
    wait: bool = True,
) -> Array | tuple[Array, Array]: ...
def hessenberg(
    a: ArrayLike,
    calc_q: bool = False,
    overwrite_a: bool = False,
    check_finite: bool = True,
    *,
    wait: bool = True,
) -> Array | tuple[Array, Array]:
    """scipy.linalg.hessenberg: H, and with `calc_q` the Q for which a = Q @ H @ Q.mH."""
    x = Matrices(a)
    h, q = x.new(x.m, x.n), x.new(x.m, x.n) if calc_q else None
    x.call(lib.weft_hessenberg, h._view, None if q is None else address(q), None, wait=wait)
    return h if q is None else (h, q)


def expm(A: ArrayLike) -> Array:
    """scipy.linalg.expm: the matrix exponential."""
    x = Matrices(A)
    result = x.new(x.m, x.n)
    x.call(lib.weft_expm, result._view, None, wait=False)
    return result
