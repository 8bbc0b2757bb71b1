"""The Krylov methods on public matrices, against SciPy's."""

import inspect

import numpy as np
import pytest
import scipy.io
import scipy.sparse.linalg

import weft

from commands import DATA, DEVICE, needs_data

TOLERANCE, LIMIT, EASY = 1e-8, 30000, 500
IS_THOROUGH = DEVICE == "cpu"  # elsewhere: real matrices, and by GMRES and BiCGStab the easy ones


def residual(a, b, x):
    return np.linalg.norm(b - a @ x) / np.linalg.norm(b)


def scipy_bicgstab_converges(a, b):
    jacobi = scipy.sparse.diags(1 / np.where(a.diagonal() == 0, 1, a.diagonal()))
    solver = scipy.sparse.linalg.bicgstab
    name = "rtol" if "rtol" in inspect.signature(solver).parameters else "tol"
    with np.errstate(all="ignore"):
        x, info = solver(a, b, M=jacobi, atol=0, maxiter=LIMIT, **{name: TOLERANCE})
        return info == 0 and residual(a, b, x) <= TOLERANCE


def indexed_matrices():
    """INDEX.md has SciPy's iterations for CG and GMRES."""
    if not DATA.is_dir():
        yield pytest.param(None, None, None, marks=needs_data)
        return
    for line in (DATA / "sparse/INDEX.md").read_text().splitlines():
        cells = [cell.strip() for cell in line.split("|")]
        if len(cells) >= 9 and cells[1].endswith(".mtx") and cells[8] != "n/a":
            path = DATA / "sparse" / cells[1]
            if IS_THOROUGH or scipy.io.mminfo(path)[4] != "complex":
                yield pytest.param(path, cells[7].split()[0], cells[8].split()[0], id=path.name)


@pytest.mark.parametrize(("path", "cg", "gmres"), indexed_matrices())
def test_what_scipy_solves(path, cg, gmres):
    matrix = scipy.io.mmread(path).tocsr()
    a, b = weft.sparse.load(path), matrix @ np.ones(matrix.shape[0])
    limits = {"cg": max(1.2 * int(cg), int(cg) + 5)} if cg.isdigit() else {}
    if IS_THOROUGH or (gmres.isdigit() and int(gmres) <= EASY):
        limits |= {"gmres": LIMIT} if gmres.isdigit() else {}
        limits |= {"bicgstab": LIMIT} if scipy_bicgstab_converges(matrix, b) else {}
    for method, limit in limits.items():
        found = weft.sparse.solve(
            a, b, method=method, preconditioner="jacobi", rtol=TOLERANCE, maxiter=LIMIT
        )
        x = np.asarray(found.x)
        # SciPy's product rounds otherwise than the one that met the tolerance.
        rounding = np.finfo(float).eps * np.linalg.norm(abs(matrix) @ abs(x)) / np.linalg.norm(b)
        assert residual(matrix, b, x) <= TOLERANCE + rounding, method
        assert found.iterations <= limit, method
