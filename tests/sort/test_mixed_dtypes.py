"""Searches among keys of another dtype than the values, against Python's exact comparisons."""

import bisect
import itertools
import math

import numpy as np
import pytest

import weft
from weft._header import SearchOptions
from weft._operand import Number

from commands import DEVICE
from oracles import call

DTYPES = ["i8", "u8", "f8", *(["i4", "u4", "f4"] if DEVICE == "cpu" else [])]
INTEGERS = [
    sign * 2**bits + k for sign in (1, -1) for bits in (0, 24, 53, 62, 63, 64) for k in range(-3, 4)
]


def numbers_of(dtype):
    if dtype[0] == "f":
        return np.sort(
            np.array([*map(float, INTEGERS), -0.5, 0.5, 1e30, math.inf, -math.inf], dtype)
        )
    limits = np.iinfo(dtype)
    return np.array(sorted(k for k in INTEGERS if limits.min <= k <= limits.max), dtype)


@pytest.mark.parametrize(("of_keys", "of_values"), itertools.permutations(DTYPES, 2))
def test_search_is_exact(of_keys, of_values):
    keys, values = numbers_of(of_keys), numbers_of(of_values)
    out = np.empty(len(values), "i8")
    for right, descending in itertools.product((0, 1), repeat=2):
        sign, find = 1 - 2 * descending, (bisect.bisect_left, bisect.bisect_right)[right]
        options = SearchOptions(descending=descending, right=right)
        call("search", keys[::sign], values, out, options=options)
        ordered = [sign * key for key in keys[::sign].tolist()]
        assert out.tolist() == [find(ordered, sign * value) for value in values.tolist()]
    if of_values[0] == "f":
        assert weft.searchsorted(keys, np.array(np.nan, of_values)).item() == len(keys)


def test_a_python_integer_among_unsigned_keys():
    keys = np.arange(100, dtype="u8") + np.uint64(2**62)
    assert weft.searchsorted(keys, 2**62 + 25).item() == 25


def test_an_integer_constant_is_not_rounded_to_the_keys():
    out = np.empty((), "i8")
    call("search", np.float32([2**24, 2**24 + 2]), Number(2**24 + 1)._view, out)
    assert out == 1


@pytest.mark.parametrize(
    ("of_values", "of_edges"), itertools.permutations([d for d in DTYPES if d[0] != "f"], 2)
)
def test_a_histogram_of_integers_is_exact(of_values, of_edges):
    values, edges = numbers_of(of_values), np.unique(numbers_of(of_edges))
    below = [sum(x < edge for x in values.tolist()) for edge in edges[:-1].tolist()]
    below.append(sum(x <= int(edges[-1]) for x in values.tolist()))
    assert weft.histogram(values, edges)[0].tolist() == np.diff(below).tolist()
