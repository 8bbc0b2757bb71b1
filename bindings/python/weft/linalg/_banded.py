"""Square band matrices, stored as in SciPy: element (i, j) is at ab[u + i - j, j].

No input is ever overwritten, whatever the arguments of that name allow.
"""

import operator
from ctypes import byref

from numpy.typing import ArrayLike

from .._array import Array
from .._dtypes import I32
from .._header import SolveOptions
from .._library import c_long, lib
from .._operand import operand
from .._storage import Out
from ._matrices import Matrices


def diagonals_below(x: Matrices, l_and_u: tuple[int, int], name: str, fill: bool = False) -> int:
    below, above = map(operator.index, l_and_u)
    rows = below + above + 1 + below * fill
    if min(below, above) < 0:
        raise ValueError(f"l_and_u is {l_and_u}: neither may be negative")
    if x.m != rows:
        raise ValueError(
            f"{name} has {x.m} rows, but {below} diagonals under the main one and {above} over it"
            f" need {rows}"
        )
    return below


def solve_banded(
    l_and_u: tuple[int, int],
    ab: ArrayLike,
    b: ArrayLike,
    overwrite_ab: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = True,
    *,
    out: Out | None = None,
    wait: bool = True,
) -> Out:
    """scipy.linalg.solve_banded: the x of a @ x = b, by LU with partial pivoting."""
    x = Matrices(ab, b, out)
    below = diagonals_below(x, l_and_u, "ab")
    x.require_finite(check_finite and wait, ab, b)
    return x.solve(lib.weft_solve_banded, b, out, wait, c_long(below))


def solveh_banded(
    ab: ArrayLike,
    b: ArrayLike,
    overwrite_ab: bool = False,
    overwrite_b: bool = False,
    lower: bool = False,
    check_finite: bool = True,
    *,
    out: Out | None = None,
    wait: bool = True,
) -> Out:
    """scipy.linalg.solveh_banded: the same for a positive definite a, from one triangle."""
    x = Matrices(ab, b, out)
    x.require_finite(check_finite and wait, ab, b)
    options = byref(SolveOptions(positive_definite=True))
    return x.solve(lib.weft_solve_banded, b, out, wait, x.triangle(lower), options=options)


def cholesky_banded(
    ab: ArrayLike,
    overwrite_ab: bool = False,
    lower: bool = False,
    check_finite: bool = True,
    *,
    wait: bool = True,
) -> Array:
    """scipy.linalg.cholesky_banded: the factor, as the same triangle."""
    x = Matrices(ab)
    x.require_finite(check_finite and wait, ab)
    factor = x.new(x.m, x.n)
    x.call(lib.weft_banded_cholesky, x.triangle(lower), factor._view, None, wait=wait)
    return factor


def cho_solve_banded(
    cb_and_lower: tuple[ArrayLike, bool],
    b: ArrayLike,
    overwrite_b: bool = False,
    check_finite: bool = True,
    *,
    out: Out | None = None,
    wait: bool = True,
) -> Out:
    """scipy.linalg.cho_solve_banded: the x of a @ x = b, from cholesky_banded's factor."""
    factor, lower = cb_and_lower
    x = Matrices(factor, b, out)
    x.require_finite(check_finite and wait, factor, b)
    return x.solve(lib.weft_banded_cholesky_solve, b, out, wait, x.triangle(lower))


def lu_factor_banded(
    l_and_u: tuple[int, int], ab: ArrayLike, *, wait: bool = True
) -> tuple[Array, Array]:
    """The factors, with l more rows than ab, and the pivots: as scipy.linalg.lapack.dgbtrf."""
    x = Matrices(ab)
    below = diagonals_below(x, l_and_u, "ab")
    lu, pivots = x.new(x.m + below, x.n), x.new(x.n, dtype=I32)
    x.call(lib.weft_banded_lu, c_long(below), lu._view, pivots._view, None, wait=wait)
    return lu, pivots


def lu_solve_banded(
    l_and_u: tuple[int, int],
    lu_and_piv: tuple[ArrayLike, ArrayLike],
    b: ArrayLike,
    *,
    out: Out | None = None,
    wait: bool = True,
) -> Out:
    """The x of a @ x = b, from lu_factor_banded."""
    x, pivots = Matrices(lu_and_piv[0], b, out), operand(lu_and_piv[1])
    below = diagonals_below(x, l_and_u, "lu", fill=True)
    return x.solve(lib.weft_banded_lu_solve, b, out, wait, c_long(below), pivots._view)
