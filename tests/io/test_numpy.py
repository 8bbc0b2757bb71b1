"""weft_load and weft_save against NumPy and SciPy: each file is loaded, saved, and read back."""

import itertools

import numpy as np
import pytest
import scipy.io
import scipy.sparse

import weft

from commands import data_files
from oracles import REALS

NARROW = ["bool", "int8", "int16", "uint16"]
SHAPES = [(), (0, 3), (5,), (3, 4, 2)]
FORMS = [*itertools.product([*REALS, "c8", "c16", *NARROW], "<>", SHAPES, "CF")]
FORMS += [("int16", ">", (3, 5_000_001), "C"), ("float32", "<", (2100, 2101), "F")]


def assert_holds(path, expected, folder):
    weft.save(folder / "copy.npy", weft.load(path))
    found = np.load(folder / "copy.npy")
    assert found.dtype == expected.dtype.name
    assert np.array_equal(found, expected, equal_nan=True)


@pytest.mark.parametrize("number", range(len(FORMS)))
def test_numpy_writes(number, tmp_path):
    name, order, shape, layout = FORMS[number]
    dtype = np.dtype(name).newbyteorder(order)
    values = np.random.default_rng(number).integers(-30000, 30000, shape)
    expected = np.asarray(values * (1 - 0.5j if dtype.kind == "c" else 1)).astype(dtype, layout)
    with (tmp_path / "a.npy").open("wb") as file:
        np.lib.format.write_array(file, expected, version=(1 + number % 3, 0))
    assert_holds(tmp_path / "a.npy", expected, tmp_path)


@pytest.mark.parametrize("path", data_files("formats/npy/*.npy"))
def test_public_npy(path, tmp_path):
    assert_holds(path, np.load(path), tmp_path)


@pytest.mark.parametrize("path", data_files("formats/mtx/*.mtx", "sparse/*.mtx"))
def test_public_matrix_market(path, tmp_path):
    matrix = scipy.io.mmread(path)
    assert_holds(path, matrix.toarray() if scipy.sparse.issparse(matrix) else matrix, tmp_path)
