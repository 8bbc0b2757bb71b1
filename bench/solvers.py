"""Sparse assembly, products and multigrid, beside CuPy (cuSPARSE) and PyAMG.

WEFT_LIBRARY=.libs/libweft.so WEFT_DEVICE=gpu PYTHONPATH=../bindings/python:../tests \\
    python3 ../bench/solvers.py [poisson[:SIDE,...]] [hard] [factors] [assembly] [product] [pyamg]

Each time is the median of several runs, after one that compiles. Every result is checked.
"""

import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.sparse

import weft
from weft.sparse import Matrix, Preconditioner, solve

systems: Any = importlib.import_module("systems")  # the tests' matrices
random = np.random.default_rng(1)


def timed(action: Callable[[], Any], wait: Callable[[], Any], runs: int = 3) -> tuple[float, Any]:
    times, result = [], None
    for _ in range(runs + 1):
        result = None
        wait()
        start = time.perf_counter()
        result = action()
        wait()
        times.append(time.perf_counter() - start)
    return float(np.median(times[1:])), result


def ours(action: Callable[[], Any], runs: int = 3) -> tuple[float, Any]:
    return timed(action, weft.current_context().sync, runs)


def seven_point(side: int) -> Any:
    n = side**3
    offsets = [-side * side, -side, -1, 0, 1, side, side * side]
    bands = np.full((7, n), -1.0)
    bands[3] = 6
    for axis in range(3):
        np.moveaxis(bands[axis].reshape((side,) * 3), axis, 0)[-1] = 0
        np.moveaxis(bands[6 - axis].reshape((side,) * 3), axis, 0)[0] = 0
    return scipy.sparse.dia_matrix((bands, offsets), (n, n)).tocsr()


def rmat(scale: int, degree: int) -> tuple[Any, Any]:
    rows, columns = np.zeros((2, degree << scale), np.int32)
    for _ in range(scale):
        quadrants = np.searchsorted([0.57, 0.76, 0.95], random.random(len(rows))).astype(np.int32)
        rows, columns = 2 * rows + quadrants // 2, 2 * columns + quadrants % 2
    labels = random.permutation(1 << scale).astype(np.int32)
    return labels[rows], labels[columns]


# Solves


def measure_solve(name: str, a: Any, kind: Any = "amg", method: Any = "cg", **options: Any) -> None:
    """The set-up runs under a limit of four times the matrix, unless it then fails."""
    context, matrix = weft.current_context(), Matrix(a)
    on_host = (
        a @ random.uniform(-1, 1, a.shape[0]) if "graph" in name else random.random(a.shape[0])
    )
    b, size = weft.asarray(on_host), 12 * a.nnz + 4 * a.shape[0]
    before, limit, within = context.bytes_in_use, context.memory_limit, "within"
    try:
        context.memory_limit = before + 4 * size
        Preconditioner(matrix, kind, **options)
    except MemoryError:
        within = "OVER"
    context.memory_limit = limit
    set_up, m = ours(lambda: Preconditioner(matrix, kind, **options))
    kept = (context.bytes_in_use - before) / size
    solving, found = ours(lambda: solve(matrix, b, method=method, preconditioner=m, check=False), 2)
    residual = systems.relative_residual(a, on_host, found.x)
    print(
        f"{name:26} {found.iterations:4} iterations to {residual:.1e}"
        f"  set-up {1e3 * set_up:7.1f} ms"
        f"  solve {1e3 * solving:7.1f} ms  {m.levels} levels in {kept:.2f}x the matrix,"
        f" set up {within} 4x",
        flush=True,
    )


def poisson(sides: str = "32,64,128,256") -> None:
    for side in map(int, sides.split(",")):
        measure_solve(f"Poisson {side}^3", seven_point(side))


def hard() -> None:
    measure_solve("jumps of 10^6, 96^3", systems.jumps(96))
    measure_solve("anisotropy 1000, 96^3", systems.anisotropy(96))
    a, motions = systems.elasticity(32)
    measure_solve("elasticity 32^3", a, block_rows=3, near_null=motions)
    measure_solve("graph, R-MAT scale 18", systems.graph(18))
    measure_solve("convection 1000^2", systems.convection(1000, 10), method="gmres")


def factors() -> None:
    measure_solve("Poisson 100^3, IC", seven_point(100), "ic")


def pyamg() -> None:
    peer = importlib.import_module("pyamg")
    a, history = seven_point(128), list[float]()
    b, start = random.random(a.shape[0]), time.perf_counter()
    hierarchy = peer.smoothed_aggregation_solver(a)
    middle = time.perf_counter()
    hierarchy.solve(b, tol=1e-8, accel="cg", residuals=history)
    print(
        f"PyAMG, Poisson 128^3       {len(history) - 1:4} iterations  set-up {middle - start:.2f} s"
        f"  solve {time.perf_counter() - middle:.2f} s"
    )


# Beside CuPy


def beside_cupy(name: str, seconds: float, found: Any, prepare: Callable[[Any, Any], Any]) -> None:
    """`prepare` gets CuPy and its sparse module, and gives the action to time."""
    print(f"{name:34} {found.nnz:10} entries {1e3 * seconds:8.2f} ms", end="", flush=True)
    try:
        cupy = importlib.import_module("cupy")
        action = prepare(cupy, importlib.import_module("cupyx.scipy.sparse"))
        theirs, expected = timed(action, cupy.cuda.Device().synchronize)
    except Exception as error:
        print(f"  CuPy: {error!r}"[:100])
        return
    x = random.random(found.shape[1])
    assert found.nnz == expected.nnz
    assert np.allclose(np.asarray(found @ x), (expected @ cupy.asarray(x)).get(), rtol=1e-10)
    print(f"  CuPy {1e3 * theirs:8.2f} ms  {theirs / seconds:.2f}x", flush=True)


def measure_assembly(name: str, rows: Any, columns: Any, n: int) -> None:
    parts = random.random(len(rows)), rows, columns
    values, *places = map(weft.asarray, parts)

    def prepare(cupy: Any, sparse: Any) -> Any:
        data, *where = map(cupy.asarray, parts)
        return lambda: sparse.coo_matrix((data, tuple(where)), (n, n)).tocsr()

    seconds, matrix = ours(lambda: Matrix((values, tuple(places)), (n, n)))
    beside_cupy(f"2 x 10^7 triplets, {name}", seconds, matrix, prepare)
    print(f"{'  new values':53} {1e3 * ours(lambda: matrix.update(values))[0]:8.2f} ms")


def assembly() -> None:
    count, side = 20_000_000, 68
    rows, columns = random.integers(0, 1_000_000, (2, count), np.int32)
    measure_assembly("scattered", rows, columns, 1_000_000)
    nodes = np.arange((side + 1) ** 3, dtype=np.int32).reshape((side + 1,) * 3)
    cells = nodes[:-1, :-1, :-1].reshape(-1, 1) + nodes[:2, :2, :2].ravel()
    rows, columns = np.repeat(cells, 8, 1).ravel()[:count], np.tile(cells, 8).ravel()[:count]
    measure_assembly("elements", rows, columns, nodes.size)


def measure_product(name: str, a: Any) -> None:
    def prepare(_: Any, sparse: Any) -> Any:
        theirs = sparse.csr_matrix(a)
        return lambda: theirs @ theirs

    matrix = Matrix(a)
    beside_cupy(f"A x A, {name}", *ours(lambda: matrix @ matrix), prepare)


def product() -> None:
    line = scipy.sparse.diags([1.0, 2.0, 1.0], [-1, 0, 1], (80, 80))
    measure_product("27-point 80^3", scipy.sparse.kron(scipy.sparse.kron(line, line), line, "csr"))
    for scale, degree in (15, 16), (18, 2):
        places = rmat(scale, degree)
        a = scipy.sparse.csr_matrix((random.random(len(places[0])), places), (1 << scale,) * 2)
        measure_product(f"R-MAT scale {scale}, degree {degree}", a)


if __name__ == "__main__":
    parts: dict[str, Callable[..., None]] = {
        part.__name__: part for part in (poisson, hard, factors, assembly, product, pyamg)
    }
    for word in sys.argv[1:] or list(parts)[:-1]:
        title, *arguments = word.split(":")
        parts[title](*arguments)
