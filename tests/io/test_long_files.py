"""Matrix Market files that are long enough to be read by threads, a megabyte at a time."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import weft

from commands import on_cpu

pytestmark = on_cpu
COUNT = 90_000


def write(path, words, ending="\n"):
    lines = ["%%MatrixMarket matrix coordinate real general", f"{COUNT} 1 {COUNT}"]
    lines += [f"{i + 1} 1 {word}" for i, word in enumerate(words)]
    path.write_bytes(ending.join(lines).encode())
    return path


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \t\n\n"])
def test_each_number_is_the_nearest_double(tmp_path, ending):
    rng = np.random.default_rng(3)
    values = rng.standard_normal(COUNT) * 10.0 ** rng.integers(-45, 45, COUNT)
    forms = "{:.17g}", "{:+.18e}", "{:.3E}", "{:.25f}", "{:.30g}"
    words = [forms[i % 5].format(value) for i, value in enumerate(values)]
    ties = (2**53 + 1 + 2 * k for k in range(500))  # halfway between two doubles, and just off
    words[:1500] = [f"{tie}{tail}" for tie in ties for tail in ("", ".001", "000e-3")]
    words[2000:2006] = "1e400", "4.9e-324", ".5", "5.", "000.000", "1e00005"
    found = weft.load(write(tmp_path / "a.mtx", words, ending)).numpy()
    assert_array_equal(found[:, 0], [float(word) for word in words])


@pytest.mark.parametrize("word", ["1x", "1 2", "", "1e", "--1"])
def test_a_fault_far_into_a_file_is_named_by_its_line(tmp_path, word):
    words = ["0.1234567"] * COUNT
    words[10], words[80_000] = "1.5D0", word
    with pytest.raises(ValueError, match="line 80003: "):
        weft.load(write(tmp_path / "a.mtx", words))
    with pytest.raises(ValueError, match=f"line {COUNT + 3}: more than"):
        weft.load(write(tmp_path / "a.mtx", ["1"] * (COUNT + 2)))
