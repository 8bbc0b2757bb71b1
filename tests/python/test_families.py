"""Each family of operations against NumPy and SciPy."""

import itertools
import tempfile
from pathlib import Path

import numpy as np
import scipy.fft
import scipy.linalg
import scipy.ndimage
import scipy.sparse
import scipy.sparse.linalg

import weft

from commands import everywhere, on_fast_devices
from oracles import FLOATS, Case, sample

pytestmark = on_fast_devices  # unless a test says otherwise


class Products(Case):
    @everywhere
    def test_operator(self):
        (x, a), (y, b) = self.pair((5, 7)), self.pair((3, 7))
        self.same(a @ b.T, x @ y.T, 32)
        self.same(x @ b.T, x @ y.T, 32)
        self.same(weft.einsum("ij,kj", a, b), x @ y.T, 32)
        self.assertRaisesRegex(
            weft.ArgumentError, "weft_gemm: a is 5x7 and b is 3x7", lambda: a @ b
        )

    def test_matmul(self):
        shapes = itertools.product([(4,), (3, 4), (2, 1, 3, 4), (0, 4)], [(4,), (4, 2), (5, 4, 2)])
        for (left, right), dtype in itertools.product(shapes, (*FLOATS, "i4")):
            x, y = sample(left, dtype), sample(right, "i4")
            self.same(weft.matmul(x, y), x @ y, 64)

    def test_einsum(self):
        for subscripts, *shapes in (
            ("ii", (3, 3)),
            ("ii->i", (3, 3)),
            ("bA", (2, 3)),
            ("i...j, ...j -> j...i", (2, 5, 1, 3), (4, 3)),
            ("...i,i", (2, 1), (3,)),
            ("ij,jk,kl->li", (2, 3), (3, 4), (4, 5)),
            (",i", (), (0,)),
        ):
            operands = [sample(shape, "i8") for shape in shapes]
            self.same(weft.einsum(subscripts, *operands), np.einsum(subscripts, *operands))
        for subscripts in "ij->k", "i", "ij,j", "i$", "i..j":
            self.assertRaisesRegex(
                weft.ArgumentError, "weft_einsum", weft.einsum, subscripts, [[1]]
            )


class Scans(Case):
    def test_reductions(self):
        names = "sum prod mean var std min max argmin argmax any all cumsum cumprod".split()
        for dtype, name in itertools.product(("?", "u1", "i4", "f4", "c16"), names):
            host, a = self.pair((2, 3, 4), dtype)
            cases = [{}, {"axis": -2}]
            if not name.startswith("cum"):
                cases += [{"axis": 0, "keepdims": True}]
            if not name.startswith(("cum", "arg")):
                cases += [{"axis": (2, 0)}, {"axis": ()}]
            for options in cases:
                with self.subTest(dtype=dtype, name=name, **options):
                    got = getattr(np, name)(a, **options)
                    self.assertIsInstance(got, weft.Array)
                    self.same(got, getattr(np, name)(host, **options), 256)
        self.same(weft.asarray([0.6, 1.6]).sum(dtype="i4"), np.int32(1))
        self.assertRaises(ValueError, weft.zeros(0).max)
        self.assertRaises(ValueError, weft.zeros(2).sum, 1)

    @everywhere
    def test_scan(self):
        a = weft.asarray([3, 1, 4, 1, 5])
        self.same(weft.scan(a, exclusive=True, segments=[1, 0, 0, 1, 0]), [0, 3, 4, 0, 1])
        self.same(weft.scan(a, op="min", reverse=True), [1, 1, 1, 1, 5])
        self.assertEqual(int(a.sum()), 14)

    @everywhere
    def test_sort(self):
        host, a = self.pair((3, 40), "i4")
        self.same(weft.sort(a), np.sort(host))
        self.same(weft.argsort(a, descending=True), np.argsort(-host, kind="stable"))
        keys = np.sort(host[0])
        self.same(weft.searchsorted(keys, a, "right"), np.searchsorted(keys, host, "right"))


class Transforms(Case):
    @everywhere
    def test_round_trip(self):
        host, a = self.pair((3, 16), "f4")
        spectrum = weft.fft.rfft(a)
        self.same(spectrum, scipy.fft.rfft(host), 16)
        self.same(weft.fft.irfft(spectrum), host, 16)

    def test_functions(self):
        names = [name for name in weft.fft.__all__ if not name.endswith(("shift", "freq", "len"))]
        for name, dtype in itertools.product(names, (*FLOATS, "i4")):
            if name.startswith(("r", "ih")) and dtype[0] == "c":
                self.assertRaises(TypeError, getattr(weft.fft, name), sample(4, dtype))
                continue
            host = sample((4, 5, 6), dtype)[::-1]
            cases = [{"n": 9, "axis": 1, "norm": "ortho"}, {"n": 3, "norm": "forward"}]
            if name.endswith("n"):
                cases = [{"s": (7, 3)}, {"axes": (2, 0), "norm": "ortho"}, {"s": [-1], "axes": [0]}]
            if name.endswith("2"):
                cases = [{"s": (7, 3)}, {"axes": (2, 0), "norm": "ortho"}]
            if "fft" not in name:
                cases += [{"type": kind, "norm": "ortho"} for kind in (1, 3, 4)]
            if "dst" in name:  # older SciPy's is not orthogonal for types 2 and 3
                cases = [{**case, "norm": "forward"} for case in cases]
            for options in {}, *cases:
                with self.subTest(name=name, dtype=dtype, **options):
                    expected = getattr(scipy.fft, name)(host, **options)
                    self.same(getattr(weft.fft, name)(host, **options), expected, 32)
        for options in {"n": 0}, {"n": -1}, {"axis": 1}, {"norm": "none"}:
            self.assertRaises(ValueError, weft.fft.fft, [1.0], **options)

    @everywhere
    def test_scipy_backend(self):
        image = sample((8, 8), "c8")
        with scipy.fft.set_backend(weft.scipy_fft, only=True):
            spectrum = scipy.fft.fft2(image, workers=2)
        self.assertIsInstance(spectrum, np.ndarray)
        self.same(spectrum, scipy.fft.fft2(image), 16)

    def test_scipy_backend_in_full(self):
        x = sample((3, 5, 6))
        for parts in itertools.product(("", "i"), ("fft", "rfft", "dct", "dst"), ("", "2", "n")):
            if function := getattr(scipy.fft, "".join(parts), None):
                with scipy.fft.set_backend(weft.scipy_fft, only=True):
                    got = function(x, norm="forward")
                self.same(got, function(x, norm="forward"), 32)
        for declined in (
            lambda: scipy.fft.hfft(x),
            lambda: scipy.fft.fft(x.astype(np.longdouble)),
            lambda: scipy.fft.fftn(x, axes=()),
            lambda: scipy.fft.dct(x, norm="ortho", orthogonalize=False),
        ):
            with scipy.fft.set_backend(weft.scipy_fft):
                got = declined()
            self.same(got, declined())


class LinearAlgebra(Case):
    @everywhere
    def test_solve(self):
        a, b = sample((4, 4)) + 9 * np.eye(4), sample(4)
        self.same(weft.linalg.solve(a, b), np.linalg.solve(a, b), 64)
        self.assertRaises(np.linalg.LinAlgError, weft.linalg.solve, np.ones((4, 4)), b)
        x = weft.linalg.solve(np.ones((4, 4)), b, wait=False)
        self.assertRaisesRegex(np.linalg.LinAlgError, "singular", x.numpy)

    def test_factors(self):
        for dtype in FLOATS:
            # Dominant diagonals keep the condition numbers under 10.
            a, b = sample((2, 4, 4), dtype) + 16 * np.eye(4, dtype=dtype), sample((2, 4, 3), dtype)
            h, x, linalg = a + a.conj().swapaxes(1, 2), np.linalg.solve(a, b), weft.linalg
            self.same(linalg.solve(a, b), x, 64)
            self.same(linalg.solve(a, b[0]), np.linalg.solve(a, b[:1]), 64)
            self.same(linalg.solve(a, b[0, :, 0]), np.linalg.solve(a, b[:1, :, :1])[..., 0], 64)
            self.same(
                linalg.solve(np.tril(h), b, positive_definite=True), np.linalg.solve(h, b), 64
            )
            self.same(linalg.lu_solve(linalg.lu_factor(a), b), x, 64)
            self.same(linalg.lu_factor(a[0])[0], scipy.linalg.lu_factor(a[0])[0], 64)
            self.same(linalg.inv(a), np.linalg.inv(a), 64)
            self.same(linalg.cholesky(h), np.linalg.cholesky(h), 64)
            for got, expected in zip(linalg.slogdet(a), np.linalg.slogdet(a), strict=True):
                self.same(got, expected, 64)
            values, vectors = map(np.asarray, linalg.eigh(h))
            self.same(vectors * values[:, None], h @ vectors, 64)
            self.same(linalg.eigvalsh(h), np.linalg.eigvalsh(h), 64)
            for m in a[0, :, :3], a[0, :3]:
                rhs = b[0, : len(m)]
                self.same(linalg.qr_solve(m, rhs), np.linalg.lstsq(m, rhs, None)[0], 256)
                for mode in "reduced", "complete":
                    q, r = linalg.qr(m, mode)
                    self.assertEqual(q.shape, np.linalg.qr(m, mode)[0].shape)
                    self.same(q @ r, m, 64)
                u, s, vh = map(np.asarray, linalg.svd(m))
                self.assertEqual((len(u.T), len(vh)), m.shape)
                self.same(u[:, :3] * s @ vh[:3], m, 64)
                self.same(linalg.svdvals(m), scipy.linalg.svdvals(m), 64)
        self.assertRaisesRegex(weft.ArgumentError, "weft_inverse", linalg.inv, np.ones((2, 3)))


class Stencils(Case):
    @everywhere
    def test_update(self):
        (x, a), (old, out), w = self.pair((6, 7)), self.pair((6, 7)), sample((3, 3))
        weft.stencil(a, w, mode="wrap", scale=0.5, center=2, keep=-1, source=x[0], out=out)
        self.same(out, 0.5 * scipy.ndimage.correlate(x, w, mode="wrap") + 2 * x - old + x[0], 32)

    def test_modes(self):
        x, w = sample((6, 7)), sample((3, 4))
        for mode in "constant", "wrap", "nearest", "reflect", "mirror":
            options = {"mode": mode, "cval": 1.5, "origin": (1, -1)}
            self.same(weft.stencil(x, w, **options), scipy.ndimage.correlate(x, w, **options), 32)
        once = scipy.ndimage.correlate(x, w, mode="wrap")
        self.same(weft.stencil(x, w, mode=("valid", "wrap")), once[1:-1], 32)
        self.same(weft.stencil(np.float32([1, 4, 9]), [1, -2, 1], mode="valid"), np.float32([2]))
        twice = scipy.ndimage.correlate(once, w, mode="wrap")
        self.same(weft.stencil(x, w, mode="wrap", steps=2), twice, 64)
        for options in {"mode": "edge"}, {"origin": (0, 0, 0)}, {"keep": 1}, {"steps": 0}:
            self.assertRaises(ValueError, weft.stencil, x, w, **options)


class Sparse(Case):
    n = 30
    host = scipy.sparse.diags([-1, 4.0, -1], [-1, 0, 1], (n, n), "csr")  # condition number under 3

    def solves(self, a, **options):
        b = sample(self.n)
        x, iterations, residual, converged = weft.sparse.solve(a, b, rtol=1e-10, **options)
        self.assertTrue(converged and 0 < iterations <= self.n and residual <= 1e-10)
        self.assertLess(np.linalg.norm(self.host @ x.numpy() - b), 1.01e-10 * np.linalg.norm(b))

    def test_matrix(self):
        coo = scipy.sparse.random(5, 7, 0.4, random_state=1)
        csr, dense, x = coo.tocsr(), coo.toarray(), sample((2, 7, 5), "c16")
        with tempfile.TemporaryDirectory() as folder:
            weft.sparse.save(Path(folder, "a.mtx"), weft.sparse.Matrix(coo))
            loaded = weft.sparse.load(Path(folder, "a.mtx"))
        for a in (
            loaded,
            weft.sparse.Matrix((coo.data, (coo.row, coo.col)), coo.shape),
            weft.sparse.Matrix((csr.data, csr.indices, csr.indptr), csr.shape),
        ):
            self.assertEqual((a.shape, a.nnz, a.dtype), (coo.shape, coo.nnz, coo.dtype))
            self.same(a.to_scipy().toarray(), dense)
            self.same(a @ x, dense @ x, 32)
            self.same(x @ a, x @ dense, 32)
            self.same(weft.asarray(x[0, 0]) @ a, x[0, 0] @ dense, 32)
        self.assertRaises(weft.ArgumentError, weft.sparse.Matrix, ([1.0], ([2], [0])), (2, 2))

    @everywhere
    def test_cg(self):
        a = weft.sparse.Matrix(self.host)
        self.solves(a, method="cg")
        self.solves(lambda x: a @ x, method="cg")

    def test_solvers(self):
        for method in "gmres", "cg", "bicgstab":
            self.solves(self.host, method=method, preconditioner="jacobi", x0=np.ones(self.n))
            self.solves(self.host.toarray(), method=method, preconditioner=lambda r: r.numpy() / 4)
        for m in "block_jacobi", scipy.sparse.eye(self.n) / 4, np.eye(self.n) / 4:
            self.solves(self.host, preconditioner=m, block_rows=3)
        rotation = scipy.sparse.linalg.aslinearoperator(2j * scipy.sparse.eye(2))
        self.same(weft.sparse.solve(rotation, [2, 4]).x, [-1j, -2j], 8)
        b, seen = np.ones(self.n), []
        self.assertRaises(weft.ConvergenceError, weft.sparse.solve, self.host, b, maxiter=2)
        partial = weft.sparse.solve(
            self.host, b, maxiter=2, check=False, callback=lambda k, _: seen.append(k)
        )
        self.assertEqual((partial.converged, partial.iterations, seen), (False, 2, [1, 2]))

    def test_failing_callbacks(self):
        b, solve = np.ones(self.n), weft.sparse.solve
        self.assertRaises(ZeroDivisionError, solve, lambda x: 1 / 0, b)
        self.assertRaises(ZeroDivisionError, solve, self.host, b, callback=lambda *_: 1 / 0)
        self.assertRaisesRegex(ValueError, "shape", solve, lambda x: None or 1.0, b)
        self.assertRaisesRegex(
            ValueError, "cannot be closed", solve, lambda x: x.context.close(), b
        )
        kept = []
        solve(lambda x: kept.append(x) or x, b)
        self.assertRaises(weft.ArgumentError, kept[0].numpy)
        self.solves(self.host)


class Kernels(Case):
    @everywhere
    def test_map(self):
        (x, a), y = self.pair(9, "i4"), np.ones(9, np.int16)
        preamble = "int twice(int v) { return 2 * v; }"
        weft.kernels.map("y += k * twice(x);", {"k": 3, "x": a}, {"y": y}, preamble=preamble)
        self.same(y, (1 + 6 * x).astype(np.int16))
        with self.assertRaisesRegex(weft.CompileError, "typo"):
            weft.kernels.map("x = typo;", {}, {"x": a})

    def test_map_reduce(self):
        (x, a), best = self.pair((3, 9)), weft.empty(3)
        fold = {"combine": "left.s = max(left.s, right.s);", "identity": "s = -INFINITY;"}
        weft.kernels.map_reduce("s = x * x;", {"x": a}, {"s": best}, axis=1, **fold)
        self.same(best, (x * x).max(1))

    def test_map_scan_and_sort(self):
        (x, a), sums = self.pair((9, 3), "i8"), np.empty((9, 3), "i8")
        weft.kernels.map_scan("s = x * x;", {"x": a}, {"s": sums}, axis=0, reverse=True)
        self.same(sums, (x * x)[::-1].cumsum(0)[::-1])
        weft.kernels.map_sort("left.x > right.x", {}, {"x": a}, axis=0)
        self.same(a, -np.sort(-x, 0))

    @everywhere
    def test_nd(self):
        x, a = self.pair(9)
        source = "(<T>[i] y) << [i] << (<T>[i] x):\n x: wrapped\n{ y(i) = x(i + 1); }"
        self.same(weft.kernels.nd(source, {"x": a}, {"y": None})["y"], np.roll(x, -1))

    @everywhere
    def test_launch(self):
        cuda = """struct Line { float slope, offset; };
            __constant__ float bias[1];
            __global__ void f(float *y, Line line, int n) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i < n) y[i] = line.slope * i + line.offset + bias[0];
            }"""
        y, line = weft.empty(5, "f4"), np.array((2, 1), "f4,f4")[()]
        arguments, variables = (cuda, "f", 2, 4, [y, line, 5]), {"bias": np.float32([10])}
        if y.context.device.id == "cpu":
            self.assertRaises(
                weft.UnsupportedError, weft.kernels.launch, *arguments, variables=variables
            )
            return
        weft.kernels.launch(*arguments, variables=variables)
        self.same(y, np.float32([11, 13, 15, 17, 19]))
        opencl, out = "kernel void f(global int *y) { y[get_global_id(0)] += 2; }", np.int32([1, 2])
        weft.kernels.launch(opencl, "f", 1, 2, [out], language="opencl")
        self.same(out, np.int32([3, 4]))
