"""`weft solve`, the Krylov methods and interpolation against SciPy."""

import ctypes as c
import inspect
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
import scipy.ndimage
import scipy.sparse.linalg
from binding import Weft
from sparse_binding import Sparse, load, summarise

Results = Iterator[tuple[str, bool]]
METHODS = ["gmres", "cg", "bicgstab"]
MODES = ["grid-constant", "grid-wrap", "nearest", "reflect", "mirror"]
TOLERANCE, LIMIT, EASY, JACOBI = 1e-8, 30000, 500, 1


class KrylovOptions(c.Structure):
    _fields_ = (
        ("choices", c.c_int32 * 4),
        ("tolerances", c.c_double * 2),
        ("max_iterations", c.c_int64),
        ("rest", c.c_uint64 * 13),
    )


class InterpolateOptions(c.Structure):
    _fields_ = (("method", c.c_int32 * 2), ("boundary", c.c_int32 * 16), ("rest", c.c_uint64 * 41))


def residual(a: Any, b: Any, x: Any) -> float:
    return float(np.linalg.norm(b - a @ x) / np.linalg.norm(b))


def solve(weft: Weft, a: Sparse, b: Any, method: str) -> tuple[Any, int]:
    x, report = np.empty_like(b), (c.c_int64 * 7)()
    operator = (c.c_void_p * 9)(c.addressof(a))
    options = KrylovOptions((METHODS.index(method), JACOBI), (TOLERANCE,), LIMIT)
    views = weft.view(b), weft.view(x)
    weft.library.weft_krylov(weft.context, operator, *views, report, c.byref(options))
    return x, report[1]


def scipy_bicgstab_converges(a: Any, b: Any) -> bool:
    jacobi = scipy.sparse.diags(1 / np.where(a.diagonal() == 0, 1, a.diagonal()))
    solver = scipy.sparse.linalg.bicgstab
    name = "rtol" if "rtol" in inspect.signature(solver).parameters else "tol"
    with np.errstate(all="ignore"):
        x, info = solver(a, b, M=jacobi, atol=0, maxiter=LIMIT, **{name: TOLERANCE})
        return bool(info == 0 and residual(a, b, x) <= TOLERANCE)


def public_matrices(weft: Weft, folder: Path, thorough: bool) -> Results:
    """INDEX.md has SciPy's iterations for CG and GMRES. Unless `thorough`, only real matrices are
    solved, and by GMRES and BiCGStab only the easy ones."""
    if not folder.exists():
        print(f"skip  the public matrices: they are not in {folder}")
        return
    for line in (folder / "INDEX.md").read_text().splitlines():
        cells = [cell.strip() for cell in line.split("|")]
        if len(cells) < 9 or not cells[1].endswith(".mtx") or cells[8] == "n/a":
            continue
        name, cg, gmres = cells[1], cells[7].split()[0], cells[8].split()[0]
        matrix = scipy.io.mmread(folder / name).tocsr()
        if not thorough and np.iscomplexobj(matrix):
            continue
        a, b = load(weft, folder / name), matrix @ np.ones(matrix.shape[0])
        limits = {"cg": max(1.2 * int(cg), int(cg) + 5)} if cg.isdigit() else {}
        if thorough or (gmres.isdigit() and int(gmres) <= EASY):
            limits |= {"gmres": LIMIT} if gmres.isdigit() else {}
            limits |= {"bicgstab": LIMIT} if scipy_bicgstab_converges(matrix, b) else {}
        for method, limit in limits.items():
            x, iterations = solve(weft, a, b, method)
            miss = residual(matrix, b, x)
            # SciPy's product rounds otherwise than the one that met the tolerance.
            rounding = (
                np.finfo(float).eps * np.linalg.norm(abs(matrix) @ abs(x)) / np.linalg.norm(b)
            )
            passed = miss <= TOLERANCE + rounding and iterations <= limit
            yield f"{method} {name}: {iterations} iterations, residual {miss:.2g}", passed


def interpolation(weft: Weft) -> Results:
    random = np.random.default_rng(3)
    for rank in 1, 2, 3:
        # SciPy's filter is exact at reflected ends only on axes about this long.
        grid = random.uniform(-1, 1, (29, 31, 30)[:rank])
        points, out = random.uniform(-3, 34, (200, rank)), np.empty(200)
        for boundary, mode in enumerate(MODES):
            for method, order in (0, 1), (2, 3):
                options = InterpolateOptions((method, 0), (boundary,) * 3)
                weft.call("interpolate", *map(weft.view, (grid, points, out)), c.byref(options))
                expected = scipy.ndimage.map_coordinates(grid, points.T, order=order, mode=mode)
                # It pads by 12 elements, which leaves 0.268^(2 * 12 - 7) this far outside.
                bound = 2e-10 if order == 3 and mode in ("grid-constant", "nearest") else 1e-13
                yield f"order {order}, {rank} axes, {mode}", abs(out - expected).max() <= bound


def command(folder: Path) -> Results:
    def run(*arguments: str) -> tuple[int, str]:
        done = subprocess.run(
            [Path("weft").resolve(), "solve", *arguments],
            cwd=folder,
            capture_output=True,
            text=True,
            check=False,
        )
        return done.returncode, done.stdout + done.stderr

    a = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (20, 20))
    shifted, b = a - scipy.sparse.eye(20), np.arange(20.0)
    scipy.io.mmwrite(folder / "a.mtx", a)
    scipy.io.mmwrite(folder / "shifted.mtx", shifted + 0.1 * scipy.sparse.eye(20))
    scipy.io.mmwrite(folder / "b.mtx", b[:, None])
    np.save(folder / "short.npy", b[1:])
    status, text = run("a.mtx")
    yield "solve shows progress", status == 0 and "cg" in text and "         2  " in text
    yield "solve without b", abs(np.load(folder / "x.npy") - 1).max() < 1e-6
    status, text = run("shifted.mtx", "b.mtx", "-o", "x.mtx")
    x = scipy.io.mmread(folder / "x.mtx").toarray()[:, 0]
    yield "solve indefinite", status == 0 and residual(shifted, b - 0.1 * x, x) < 2 * TOLERANCE
    status, text = run("-n", "2", "a.mtx")
    yield "solve gives up", status == 3 and "did not converge" in text
    status, text = run("a.mtx", "short.npy")
    yield "solve with a short b", status == 1 and "19 elements" in text
    status, text = run("--tolerance", "1,5", "a.mtx")
    yield "solve with a bad option", status == 2 and "1,5" in text


if __name__ == "__main__":
    on_cpu = os.environ.get("WEFT_DEVICE") == "cpu"  # elsewhere each kernel has to be compiled
    with Weft() as context, tempfile.TemporaryDirectory() as scratch:
        data = Path(os.environ["WEFT_DATA"], "sparse")
        results = dict(public_matrices(context, data, on_cpu))
        results |= interpolation(context) if on_cpu else {}
        results |= command(Path(scratch)) if on_cpu else {}
        sys.exit(summarise(results))
