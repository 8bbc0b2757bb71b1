"""The routines that carry NumPy's and SciPy's names, against theirs."""

import itertools

import numpy as np
import scipy.fft
import scipy.linalg
import scipy.ndimage
import scipy.signal
import scipy.stats

import weft
from weft import linalg

from commands import everywhere, on_fast_devices
from oracles import Case, rng, sample

pytestmark = on_fast_devices  # unless a test says otherwise


class Routines(Case):
    def agrees(self, ours, theirs, *arguments, roundings=0, **options):
        with self.subTest(theirs.__name__, shapes=[np.shape(x) for x in arguments[:1]], **options):
            got, expected = ours(*arguments, **options), theirs(*arguments, **options)
            if not isinstance(expected, tuple):
                got, expected = (got,), (expected,)
            for one, other in zip(got, expected, strict=True):
                self.same(one, other, roundings)

    def test_joining(self):
        x, y = sample((2, 3), "f4"), sample((2, 3), "i4")[::-1]
        for axis in 0, -1:
            self.agrees(weft.concatenate, np.concatenate, [x, y, x > 0], axis=axis)
            self.agrees(weft.stack, np.stack, [x, y], axis=axis)
        self.same(weft.concatenate([x, x[:0], 1.5], None), np.concatenate([x.ravel(), [1.5]]))
        self.agrees(weft.broadcast_to, np.broadcast_to, x[:, :1], (4, 2, 3))
        a = weft.arange(4)
        self.same(weft.concatenate([a[2:], a[:2]], out=a), [2, 3, 0, 1])
        for join, parts in itertools.product(
            (weft.concatenate, weft.stack), ([], [x, x.T], [x, a])
        ):
            self.assertRaises(ValueError, join, parts)
        self.assertRaises(ValueError, weft.broadcast_to, x, 3)

    def test_taking(self):
        host, a = self.pair((3, 4, 2))
        for indices, axis in itertools.product((-1, [], [[0, 1], [1, -2]]), (None, 0, -2)):
            self.agrees(weft.take, np.take, host, indices, axis=axis)
        for shape in (3, 5, 2), (1, 2, 1), (3, 0, 2):
            indices = rng.integers(-4, 4, shape)
            self.agrees(weft.take_along_axis, np.take_along_axis, host, indices, axis=1)
            self.agrees(weft.take_along_axis, np.take_along_axis, host[:1], indices, axis=1)
            values = sample(shape[1:])
            weft.put_along_axis(a, indices, values, 1)
            np.put_along_axis(host, indices, values, 1)
            self.same(a, host)
        self.assertRaises(IndexError, weft.take, a, [3], 0)
        self.assertRaises(ValueError, weft.take_along_axis, a, [0], 0)
        for x in host > 0, host[:0], [0, 0.5, np.nan]:
            self.agrees(weft.nonzero, np.nonzero, x)
        self.agrees(weft.sort, np.sort, host, axis=None)
        self.agrees(weft.searchsorted, np.searchsorted, np.float32([0.5, 0.7]), np.array([0.7]))
        self.same(weft.searchsorted(np.float32([0.1]), 0.1, "right"), 0)

    def test_counting(self):
        flags = {"return_index": True, "return_inverse": True, "return_counts": True}
        for x in sample(50, "i4"), sample(9, "?"), np.empty(0), np.array([2, np.nan, 2, np.nan]):
            self.agrees(weft.unique, np.unique, x)
            self.agrees(weft.unique, np.unique, x, **flags)
        for x in sample((20, 9)), sample(99, "i4"), sample(99, "f4"), np.ones(3), np.empty(0):
            for options in {}, {"bins": 4, "range": (-1, 1)}, {"bins": [-9, 0, 0.5, 1]}:
                self.agrees(weft.histogram, np.histogram, x, **options)
        self.assertRaises(ValueError, weft.histogram, [1, np.nan])
        self.assertRaises(ValueError, weft.histogram, [1], [2, 1])

    def test_frequencies(self):
        x = sample((3, 4, 5), "i4")
        for name, axes in itertools.product(("fftshift", "ifftshift"), (None, 0, (-1, 1))):
            self.agrees(getattr(weft.fft, name), getattr(np.fft, name), x, axes=axes)
        for name, n in itertools.product(("fftfreq", "rfftfreq"), (1, 6, 7)):
            self.agrees(getattr(weft.fft, name), getattr(np.fft, name), n, d=0.3, roundings=2)
        self.assertEqual(weft.fft.next_fast_len(2**40 - 1), 2**40)
        self.assertRaises(ValueError, weft.fft.next_fast_len, -1)

    def test_convolution(self):
        x, y = sample((6, 9)), sample((3, 4), "c16")
        for mode, (a, b) in itertools.product(("full", "same", "valid"), ((x, y), (y, x))):
            options = {"mode": mode, "roundings": 64}
            self.agrees(weft.signal.correlate, scipy.signal.correlate, a, b, **options)
            self.agrees(weft.signal.fftconvolve, scipy.signal.fftconvolve, a, b, **options)
            self.agrees(
                weft.signal.fftconvolve, scipy.signal.fftconvolve, a, b[:1], axes=1, **options
            )
        self.assertRaises(ValueError, weft.signal.fftconvolve, x, y[0])

    def test_interpolation(self):
        grid, points = sample((6, 7)), rng.uniform(-2, 8, (4, 5, 2))
        modes = {"constant": "grid-constant", "wrap": "grid-wrap", "mirror": "mirror"}
        for mode, (method, order) in itertools.product(modes, (("linear", 1), ("spline", 3))):
            if (mode, order) == ("constant", 3):  # where SciPy's padding is only approximate
                continue
            expected = scipy.ndimage.map_coordinates(grid, points.T, None, order, modes[mode], 3).T
            options = {"method": method, "mode": mode, "cval": 3, "origin": (1, 0), "spacing": 2}
            self.same(weft.interpolate(grid, 2 * points + (1, 0), **options), expected, 256)
        self.assertRaises(ValueError, weft.interpolate, grid, points, spacing=0)
        self.assertRaises(ValueError, weft.interpolate, grid, points[..., :1])
        self.same(weft.derivative_weights(1, 3, 0.5, shift=-1), [-3.0, 4, -1], 2)
        self.same(weft.laplacian_weights((3, 3), (1, 0.5)), [[0.0, 1, 0], [4, -10, 4], [0, 1, 0]])

    def test_triangles(self):
        a, b = sample((4, 4), "c16") + 16 * np.eye(4), sample((4, 2))
        h, near = a + a.conj().T, {"roundings": 64}
        for lower, unit in itertools.product((False, True), repeat=2):
            options = {"lower": lower, "unit_diagonal": unit, **near}
            self.agrees(linalg.solve_triangular, scipy.linalg.solve_triangular, a, b, **options)
            factor = scipy.linalg.cho_factor(h, lower)
            self.same(linalg.cho_solve(factor, b[:, 0]), np.linalg.solve(h, b[:, 0]), 64)
        self.same(linalg.cholesky(np.triu(h), upper=True), scipy.linalg.cholesky(h), 64)
        self.agrees(linalg.eigvalsh, np.linalg.eigvalsh, a, UPLO="U", **near)
        values, vectors = linalg.eigh(np.triu(h), "U")
        self.same(vectors * values, h @ vectors.numpy(), 64)
        self.agrees(linalg.det, np.linalg.det, np.stack([a, h, 0 * a]), **near)
        self.assertRaises(np.linalg.LinAlgError, linalg.cholesky, -h)
        bands = [np.diag(a, k) for k in (-1, 0, 1)]
        expected = np.linalg.solve(np.triu(np.tril(a, 1), -1), b).T
        self.same(linalg.solve_tridiagonal(*bands, b.T), expected, 64)
        self.same(linalg.solve_tridiagonal(-1, 2, -1, np.float32([1, 0, 1])), np.ones(3, "f4"), 8)
        self.assertRaises(weft.SingularError, linalg.solve_tridiagonal, 0, 0, 0, [1.0, 1])

    def test_least_squares(self):
        tall = sample((6, 3), "c16") + 8 * np.eye(6, 3)
        for a in tall, tall.T, tall[:, [0, 1, 1]], np.zeros((3, 2)):
            self.agrees(linalg.pinv, np.linalg.pinv, a, rcond=1e-10, roundings=256)
            for b in sample(len(a)), sample((len(a), 2)):
                got, expected = linalg.lstsq(a, b), np.linalg.lstsq(a, b, None)
                self.assertEqual(int(got[2]), expected[2])
                for k in 0, 1, 3:
                    self.same(got[k], expected[k], 1024)

    def test_norms(self):
        x, norms = sample((3, 4, 5), "c16"), (linalg.norm, np.linalg.norm)
        for order in None, 0, 1, 2, 3, -1, np.inf, -np.inf:
            self.agrees(*norms, x, ord=order, axis=1, keepdims=order == 1, roundings=32)
        for order in None, "fro", "nuc", 1, -1, 2, -2, np.inf, -np.inf:
            self.agrees(*norms, x, ord=order, axis=(2, 0), roundings=256)
        for y in x, [3, 4], np.empty(0), 2.0:
            self.agrees(*norms, y, roundings=32)
        self.same(linalg.norm([3e200, 4e200]), 5e200, 2)
        for options in {"ord": 1}, {"ord": "fro", "axis": 0}, {"ord": 3, "axis": (0, 1)}:
            self.assertRaises(ValueError, linalg.norm, x, **options)


class Random(Case):
    @everywhere
    def test_known_answer(self):
        """The first block of Philox4x32-10 with key and counter 0, from Random123's kat_vectors."""
        words = np.array([0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8])
        self.same(weft.random.default_rng(0).random(4, "f4"), np.float32((words >> 8) / 2**24))

    def test_streams(self):
        first, again = weft.random.default_rng(5), weft.random.Generator(5)
        self.same(weft.concatenate([first.random(4), first.random(2)]), again.random(6))
        draws = [first.random(3), first.random(3), weft.random.Generator(5, stream=1).random(3)]
        draws += [weft.random.default_rng().random(3) for _ in range(2)]
        self.assertEqual(len(np.unique(draws)), 15)
        self.assertRaises(ValueError, weft.random.default_rng, -1)
        self.assertRaises(TypeError, first.random, 3, int)

    def test_distributions(self):
        ours = weft.random.default_rng(1)
        for values, law in (
            (ours.uniform(-1, 3, 4000), scipy.stats.uniform(-1, 4)),
            (ours.normal(np.full(4000, 2), 3), scipy.stats.norm(2, 3)),
            (ours.standard_normal(4000, "f4"), scipy.stats.norm()),
        ):
            self.assertGreater(scipy.stats.kstest(values.numpy(), law.cdf).pvalue, 1e-3)
        order = ours.permutation(50).numpy()
        self.same(np.sort(order), np.arange(50))
        self.assertTrue((np.diff(order) < 0).any())
        self.same(ours.permutation(np.eye(5)).sum(0), np.ones(5))

    def test_integers(self):
        def draw(*bounds, **options):
            return weft.random.default_rng(2).integers(*bounds, **options).tolist()

        words = draw(0, 2**64, 400, dtype="u8")
        for low, high in (0, 7), (-5, -2), (-(2**62), 2**63):
            for got, word in zip(draw(low, high, 400), words, strict=True):
                ends = [low + ((word + k) * (high - low) >> 64) for k in (0, 1)]
                self.assertIn(got, ends)
        self.assertEqual(set(draw(2, size=99, endpoint=True)), {0, 1, 2})
        self.assertRaises(ValueError, draw, 3, 3)
        self.assertRaises(ValueError, draw, 257, dtype="u1")
