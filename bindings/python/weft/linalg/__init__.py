"""Dense linear algebra as in NumPy and SciPy. Axes in front of a matrix's last two are a batch.

A call that can meet a singular matrix, or fail to converge, waits for the device and raises that
itself. With wait=False it is only queued, and the error comes from the next call that waits:
Array.numpy, Context.sync, or any call with a NumPy array as `out`.
"""

from numpy.linalg import LinAlgError

from .._contractions import tensordot, vecdot
from .._products import matmul
from .._shapes import matrix_transpose
from ._banded import (
    cho_solve_banded,
    cholesky_banded,
    lu_factor_banded,
    lu_solve_banded,
    solve_banded,
    solveh_banded,
)
from ._condition import (
    cho_rcond,
    cho_rcond_banded,
    ldl_rcond,
    lu_rcond,
    lu_rcond_banded,
    triangular_rcond,
)
from ._factors import PivotedQRResult as PivotedQRResult
from ._factors import QRResult as QRResult
from ._factors import SlogdetResult as SlogdetResult
from ._factors import cholesky, det, lu_factor, qr, slogdet
from ._general import EigResult as EigResult
from ._general import eig, eigvals, expm, hessenberg, schur
from ._indefinite import LDLResult as LDLResult
from ._indefinite import ldl, ldl_solve
from ._least_squares import lstsq, pinv
from ._measures import cond, matrix_norm, matrix_rank, norm, vector_norm
from ._products import cross, diagonal, matrix_power, multi_dot, outer, trace
from ._solvers import RefinedSolution as RefinedSolution
from ._solvers import (
    cho_solve,
    inv,
    lu_solve,
    qr_solve,
    solve,
    solve_refined,
    solve_triangular,
    solve_tridiagonal,
)
from ._spectra import EighResult as EighResult
from ._spectra import SVDResult as SVDResult
from ._spectra import eigh, eigvalsh, svd, svdvals

__all__ = [
    "LinAlgError", "cho_solve", "cholesky", "cond", "cross", "det", "diagonal", "eigh", "eigvalsh",
    "inv", "lstsq", "lu_factor", "lu_solve", "matmul", "matrix_norm", "matrix_power",
    "matrix_rank", "matrix_transpose", "multi_dot", "norm", "outer", "pinv", "qr", "qr_solve",
    "slogdet", "solve", "solve_triangular", "solve_tridiagonal", "svd", "svdvals", "tensordot",
    "trace", "vecdot", "vector_norm",
    "eig", "eigvals", "expm", "hessenberg", "schur",
]  # fmt: skip
__all__ += [
    "cho_rcond", "cho_rcond_banded", "cho_solve_banded", "cholesky_banded", "ldl", "ldl_rcond",
    "ldl_solve", "lu_factor_banded", "lu_rcond", "lu_rcond_banded", "lu_solve_banded",
    "solve_banded", "solve_refined", "solveh_banded", "triangular_rcond",
]  # fmt: skip

# Tracebacks and pickles name the public place.
for _public in list(globals().values()):
    if callable(_public) and _public.__module__.startswith("weft.linalg._"):
        _public.__module__ = __name__
