"""Conversions, views, indexing and operators against NumPy."""

import copy
import operator
import pickle
import tempfile
from pathlib import Path

import numpy as np

import weft
from weft._formulas import FORMULAS

from commands import everywhere, on_fast_devices
from oracles import Case, rng, sample

pytestmark = on_fast_devices  # unless a test says otherwise


def awkward_layouts():
    """Writable 4x6 arrays, of which no weft_array can describe the last four."""
    yield sample((6, 4)).T
    yield sample((8, 18), "c8")[::-2, ::3]
    yield sample((4, 6)).astype(">f8")
    yield sample((4, 6), "i2")
    for fields, name in ("u1,f8", "f1"), ("c16,f8", "f0"):
        field = np.zeros((4, 6), fields)[name]
        field[...] = sample((4, 6))
        yield field


def random_key(shape):
    def bound(size):
        return None if rng.random() < 0.3 else int(rng.integers(-size - 2, size + 3))

    key = [
        int(rng.integers(-size, size))
        if rng.random() < 0.25
        else slice(bound(size), bound(size), int(rng.choice([1, 1, 2, -1, -3])))
        for size in shape
    ]
    start = int(rng.integers(len(key) + 1))
    key[start : start + int(rng.integers(3))] = [...]
    if rng.random() < 0.5:
        key.insert(int(rng.integers(len(key) + 1)), None)
    return tuple(key)


class Conversions(Case):
    def test_dtypes(self):
        for dtype in "? i1 i2 u1 u2 i4 i8 u4 u8 f2 f4 f8 c8 c16 q".split():
            for shape in (), (0, 3), (3, 5):
                host = np.asarray(sample(shape or 1, dtype)).reshape(shape)
                self.same(weft.asarray(host), host)
        self.same(weft.asarray([0.5, 0, -256]).astype(bool), [True, False, True])
        for refused in ["a"], [None], np.ones(2, np.longdouble):
            self.assertRaises(TypeError, weft.asarray, refused)
        self.assertRaises(ValueError, weft.empty, (1,) * 17)
        self.assertRaises(OverflowError, weft.empty, 2**64 + 1)

    @everywhere
    def test_any_strides_in_and_out(self):
        for host in awkward_layouts():
            before = host.copy()
            a = weft.asarray(host)
            np.testing.assert_array_equal(a.numpy(), before)
            weft.copyto(host, a[::-1])
            np.testing.assert_array_equal(host, before[::-1])
            self.assertEqual(weft.asarray(host[:0]).shape, (0, 6))
        self.same(weft.asarray(np.broadcast_to(np.arange(3.0), (2, 3))), [[0.0, 1, 2]] * 2)

    def test_out(self):
        host, a = self.pair((4, 6), "i4")
        for out in awkward_layouts():
            self.assertIs(a.cumsum(1, out=out), out)
            np.testing.assert_array_equal(out, host.cumsum(1))
        out = np.full((4, 6), 7, np.int32)
        self.assertRaises(TypeError, weft.scan, sample((4, 6)), out=out)
        self.assertRaises(ValueError, weft.scan, a.T, out=out)
        self.assertRaises(weft.ArgumentError, weft.scan, a, 2, out=out)
        self.assertRaises(OverflowError, weft.scan, a, 2**32, out=out)
        self.assertRaises(TypeError, weft.scan, a, out=out.tolist())
        out.flags.writeable = False
        self.assertRaisesRegex(ValueError, "read-only", weft.scan, a, out=out)
        self.assertTrue((out == 7).all())

    def test_creation(self):
        self.same(weft.zeros((2, 3), "c8"), np.zeros((2, 3), "c8"))
        self.same(weft.ones(3, bool), np.ones(3, bool))
        self.same(weft.full((2, 2), [1, 2]), np.full((2, 2), [1, 2]))
        self.same(weft.full(2, 2**64 - 1, "u8"), np.full(2, 2**64 - 1, "u8"))
        for bounds in (5,), (7, -2, -3), (3, 1), (0, 1, 0.25), (np.int32(3),):
            self.same(weft.arange(*bounds), np.arange(*bounds))
        for arguments in (-1, 2), (0, 1, 4, False), (3, 5, 1), (3, 5, 0):
            self.same(weft.linspace(*arguments), np.linspace(*arguments), 2)
        self.same(weft.linspace(-2, 1, 7, dtype="i4"), np.linspace(-2, 1, 7, dtype="i4"))
        self.same(weft.linspace([0], [2, 4j], 3, axis=1), np.linspace([0], [2, 4j], 3, axis=1))
        for arguments in (3,), (2, 4, 1, bool), (4, 2, -1, "c8"), (2, 2, 5):
            self.same(weft.eye(*arguments), np.eye(*arguments))
        self.same(weft.zeros_like(weft.eye(2, dtype="f4")), np.zeros((2, 2), "f4"))
        self.same(weft.ones_like([1, 2], bool), [True, True])
        self.same(weft.full_like([1, 2], 2.5), [2, 2])
        self.assertRaises(OverflowError, weft.full, 2, 256, "u1")

    def test_copies_and_files(self):
        host, a = self.pair((3, 4))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "a.npy")
            self.assertRaises(weft.FileError, weft.load, path)
            weft.save(path, a)
            self.same(np.load(path), host)
            copies = [
                copy.copy(a),
                copy.deepcopy(a),
                pickle.loads(pickle.dumps(a)),
                weft.load(path),
            ]
            path.write_bytes(path.read_bytes()[:20])
            self.assertRaises(weft.FormatError, weft.load, path)
        a[...] = 0
        for other in copies:
            self.same(other, host)
        self.assertEqual(float(copies[0][1, 2]), host[1, 2])
        self.assertEqual((f"{a[0, 0]:.1f}", 0 in a, 1 in a), ("0.0", True, False))
        self.assertRaises(ValueError, bool, a)


class Views(Case):
    def test_random_slices(self):
        host, a = self.pair((4, 5, 3))
        for _ in range(500):
            key = random_key(host.shape)
            with self.subTest(key=key):
                self.same(a[key], host[key])
                a[key] = host[key] = sample(host[key].shape)
                self.same(a, host)

    def test_bad_indices(self):
        a = weft.zeros((2, 3))
        for key in (
            2,
            (0, -4),
            (0, 0, 0),
            (..., ...),
            1.0,
            ([0, 1], [0] * 3),
            [0.5],
            [True],
            [2],
        ):
            self.assertRaises(IndexError, a.__getitem__, key)

    def test_other_views(self):
        host, a = self.pair((2, 3, 4), "c16")
        for view in (
            lambda x: x.T,
            lambda x: x.transpose(1, -1, 0),
            lambda x: x.reshape(-1, 4),
            lambda x: x.T.reshape((6, 4)),
            lambda x: x.conj()[1].real,
            lambda x: x.imag,
            lambda x: x.conj().imag,
            lambda x: x.real.imag,
            lambda x: list(x)[1],
            lambda x: x.T.ravel(),
            lambda x: x.flatten(),
            lambda x: x[:1, None].squeeze(),
            lambda x: x[:1, None].squeeze(1),
            lambda x: x.diagonal(1, 2, 1),
            lambda x: x.diagonal(-1),
            lambda x: x.diagonal(7),
            lambda x: x.tolist(),
            lambda x: x.nbytes,
        ):
            self.same(view(a), view(host))
        self.same(a.mT, host.swapaxes(1, 2))
        a.reshape(6, 4).imag[0] = host.reshape(6, 4).imag[0] = 5
        a.conj()[...] = 0  # a copy
        a.real, host.real = 1, 1
        a.imag += 2
        host.imag += 2
        self.same(a, host)
        self.same(a.mH.imag, -host.imag.swapaxes(1, 2))
        self.assertRaises(TypeError, setattr, a.real, "imag", 1)
        self.assertRaises(ValueError, a.reshape, 5, -1)

    @everywhere
    def test_arrays_as_indices(self):
        host, a = self.pair((5, 3))
        for key in [4, -1, 0], np.array([[0, 1], [3, 2]]), [], host > 0:
            self.same(a[key], host[key])
            a[key] = host[key] = 0.25
            self.same(a, host)
        self.same(a[a < 0], host[host < 0])
        a[weft.asarray([3, 1])] = host[[3, 1]] = [1, 2, 3]
        self.same(a, host)
        self.assertRaisesRegex(weft.ArgumentError, "index 5", a[weft.asarray([5])].numpy)
        self.assertRaises(weft.ArgumentError, a[[0], weft.asarray([3])].numpy)
        a[a > 0] += 1
        host[host > 0] += 1
        np.add.at(a, ([0, 0, 4], -1), 2)
        np.add.at(host, ([0, 0, 4], -1), 2)
        self.same(a, host)

    def test_random_index_arrays(self):
        host, a = self.pair((4, 5, 3, 2))
        host, a = host[::-1].swapaxes(1, 2), a[::-1].swapaxes(1, 2)
        for _ in range(300):
            key = list(random_key(host.shape))
            place = int(rng.integers(len(key)))
            if rng.random() < 0.3:
                key = [
                    *[slice(None, None, -1)] * (place % 3),
                    sample(host.shape[place % 3 :][:2], "?"),
                ]
            else:
                for k, part in enumerate(key):
                    if isinstance(part, (int, slice)) and rng.random() < 0.5:
                        key[k] = np.asarray(
                            rng.integers(-2, 2, [(), (3,), (2, 1)][rng.integers(3)])
                        )
            key = tuple(key)
            ours = tuple(
                weft.asarray(k) if isinstance(k, np.ndarray) and place % 2 else k for k in key
            )
            with self.subTest(key=key):
                self.same(a[ours], host[key])
                a[ours] = host[key] = sample(host[key].shape[place % 2 :])
                self.same(a, host)
        self.assertEqual("abc"[weft.asarray([0, 5, 1]).argmax()], "b")
        self.assertRaises(TypeError, operator.index, a[0, 0, 0, 0])


class Operators(Case):
    def test_every_formula(self):
        samples = {
            "b": ([0, 0, 1, 1], [0, 1, 0, 1]),
            "u": ([7, 0, 200, 9, 3], [2, 3, 0, 9, 7]),
            "i": ([7, -7, 7, -7, 5, -(2**31), 0], [2, 2, -2, -2, 0, -1, 3]),
            "f": ([7.5, -7.5, 1, 0, np.nan, 2, 6], [2, 2, 0.1, -3, 1, np.nan, -3]),
            "c": ([1 + 2j, -3j, 0, 2], [1 + 2j, 0.5, 2, 0]),
        }
        dtypes = {"b": "?", "u": "u1", "i": "i4", "f": "f8", "c": "c16"}
        for ufunc, formulas in FORMULAS.items():
            for kind in (kinds[-1] for kinds in formulas):
                inputs = [np.array(values, dtypes[kind]) for values in samples[kind][: ufunc.nin]]
                if kind == "c" and ufunc is np.true_divide:
                    inputs[1][-1] = 1
                if (kind, ufunc) in [("c", np.sign), ("u", np.reciprocal), ("i", np.reciprocal)]:
                    inputs = [np.array([1, 1 if kind == "u" else -1], dtypes[kind])]
                with self.subTest(ufunc=ufunc, kind=kind), np.errstate(all="ignore"):
                    self.same(ufunc(*map(weft.asarray, inputs)), ufunc(*inputs), 16)

    @everywhere
    def test_operators(self):
        (x, a), (y, b) = self.pair((3, 4), "f4"), self.pair(4, "c8")
        self.same(2 - a * 0.5, 2 - x * 0.5, 2)
        self.same(y / a, y / x, 8)
        self.same((a > 0) & ~(a > 1), (x > 0) & ~(x > 1))
        self.same(weft.where(a > 0, b, 1), np.where(x > 0, y, np.complex64(1)))
        view = a[1:]
        view += a[:-1]
        x[1:] += x[:-1].copy()
        self.same(a, x)

    def test_promotion(self):
        x, a = self.pair(6, "i4")
        self.same(a / 4, x / 4)
        self.same(weft.ones(1, "u1") / 256, [1 / 256])
        self.same(weft.ones(1, "c16") * 0.1, [0.1 + 0j])
        self.same(weft.asarray(np.float16([0.1])) == 0.1, [True])
        self.same(a**3, x**3)
        self.same(a**2, x**2)
        self.same(a * 0.1, x * 0.1)
        self.same(a < 2**40, x < 2**40)
        self.same(weft.asarray([2**24 + 1]) > 2.0**24 + 0.5, [True])
        self.same(weft.asarray([2**63 - 1]) == 2**63, [False])
        self.same(weft.asarray([2**63 - 1, -1]) < np.uint64([2**63, 2**64 - 1]), [True, True])
        self.same(weft.asarray([-2 + 0j, 2j]) ** 3, [-8, -8j])
        self.same(np.signbit((weft.asarray([-0.0, 0]) // 1.0).numpy()), [True, False])
        self.same(np.copysign(weft.ones(1, "u4"), -1), [-1.0])
        self.same(np.logical_and(weft.ones(1, "u1"), 256), [True])
        self.same(a.clip(-3, 4), x.clip(-3, 4))
        self.same(weft.ones(1, "f4") * 1j, np.complex64([1j]))
        self.same(weft.ones(1, "f4") * np.float64(0.1), [0.1])
        self.same(weft.asarray(np.float32([0.1])) == 0.1, [True])
        self.same(weft.ones(2, "f2") + 1, np.float16([2, 2]))
        self.same(np.add(a, a, out=np.empty((2, 6), "c16")), np.array([2 * x] * 2, "c16"))

    def test_refusals(self):
        a = weft.ones(3, "u1")
        self.assertRaises(OverflowError, operator.add, a, 256)
        self.assertRaises(TypeError, operator.iadd, a, 0.5)
        self.assertRaises(TypeError, operator.add, a, "text")
        self.assertRaises(TypeError, operator.mod, a, 1j)
        self.assertRaises(ValueError, operator.pow, a, -1)
        self.assertRaisesRegex(weft.ArgumentError, "weft_map", operator.add, a, a[:2])
        self.assertFalse(operator.eq(a, None) or a == object())
        self.same(a, np.ones(3, "u1"))
