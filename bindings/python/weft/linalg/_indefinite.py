"""The factorization of symmetric and Hermitian matrices that need not be definite."""

from ctypes import byref
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._array import Array
from .._creation import asarray, asarrays, empty_like, eye
from .._dtypes import I32
from .._grids import tril, triu
from .._header import SolveOptions, Structure
from .._indexing import put_along_axis, take_along_axis
from .._library import lib
from .._operand import address
from .._storage import Out
from ._matrices import Matrices


class LDLResult(NamedTuple):
    lu: Array
    d: Array
    perm: Array


def _structure(hermitian: bool) -> int:
    return Structure.HERMITIAN if hermitian else Structure.SYMMETRIC


def _reversed(factors: LDLResult) -> LDLResult:
    """The factors of the matrix whose rows and columns run backwards: upper ones for lower ones."""
    lu, d, perm = factors
    return LDLResult(lu[..., ::-1, ::-1], d[..., ::-1, ::-1], perm.shape[-1] - 1 - perm[..., ::-1])


def ldl(
    A: ArrayLike,
    lower: bool = True,
    hermitian: bool = True,
    overwrite_a: bool = False,
    check_finite: bool = True,
) -> LDLResult:
    """scipy.linalg.ldl: A = lu @ d @ lu.mH, or with lu.mT unless `hermitian`, from one triangle.

    lu[perm] is that triangle, and d has blocks of one or two rows. A may be singular.
    """
    a = asarray(A)
    x = Matrices(a if lower or a.ndim < 2 else a[..., ::-1, ::-1])
    x.require_finite(check_finite, a)
    ld, order, info = x.new(x.m, x.n), x.new(x.n, dtype=I32), x.new(dtype=I32)
    options = byref(SolveOptions(info=address(info)))
    x.call(lib.weft_ldl, _structure(hermitian), ld._view, order._view, options, wait=False)
    over, lu = triu(ld, 1), empty_like(ld)
    unit = tril(ld, -1) + eye(x.n, dtype=ld.dtype, context=x.context)
    put_along_axis(lu, order[..., None], unit, -2)
    factors = LDLResult(lu, triu(ld) + (over.mH if hermitian else over.mT), order.astype(np.int64))
    return factors if lower else _reversed(factors)


def packed(factors: tuple[ArrayLike, ArrayLike, ArrayLike], lower: bool) -> tuple[Array, Array]:
    """weft_ldl's ld and order, from what ldl gave."""
    given = LDLResult(*asarrays(*factors))
    lu, d, perm = given if lower else _reversed(given)
    ld = tril(take_along_axis(lu, perm[..., None], -2), -1) + triu(d)
    return ld, perm if lower else perm.shape[-1] - 1 - perm


def ldl_solve(
    lu_d_perm: tuple[ArrayLike, ArrayLike, ArrayLike],
    b: ArrayLike,
    lower: bool = True,
    hermitian: bool = True,
    *,
    out: Out | None = None,
    wait: bool = True,
) -> Out:
    """The x of A @ x = b, from ldl(A, lower, hermitian)."""
    ld, order = packed(lu_d_perm, lower)
    return Matrices(ld, b, out).solve(
        lib.weft_ldl_solve, b, out, wait, order._view, _structure(hermitian)
    )
