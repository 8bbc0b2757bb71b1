"""weft_einsum against numpy.einsum, on seeded random cases."""

import ctypes
import math
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import weft
from weft._library import lib
from weft._operand import Host, Number, listed

from commands import DEVICE
from oracles import call

CASES = 3000 if DEVICE == "cpu" else 20  # each new kind of case costs a device a kernel
DTYPES = [np.float64, np.float32, np.complex128, np.complex64, np.float64, np.int64]
SIZES = [1, 2, 3, 4, 5, 7, 8, 12, 15, 16, 24, 33, 70]
MOST_TERMS = 400_000


def random_view(rng: np.random.Generator, shape: list[int], dtype: type) -> NDArray[Any]:
    """Small whole numbers, which every order of summing adds exactly. Strides have either sign."""
    plain = rng.random() < 0.5
    order = np.arange(len(shape)) if plain else rng.permutation(len(shape))
    steps = rng.choice([1] if plain else [1, 1, -1, 2], len(shape))
    stored = [shape[axis] * abs(step) for axis, step in zip(order, steps, strict=True)]
    values = np.array(rng.integers(-2, 3, stored), dtype)
    if np.issubdtype(dtype, np.complexfloating):
        values += 1j * rng.integers(-1, 2, stored)
    view: NDArray[Any] = values[(..., *(slice(None, None, step) for step in steps))]
    return view.transpose(np.argsort(order))


def random_words(rng: np.random.Generator, count: int) -> tuple[list[str], dict[str, int]]:
    """Subscripts, and the size of each letter. The digits 0 and 1 are the axes of the ellipsis."""
    while True:
        letters = list("aBcDefg"[: rng.integers(1, 8)])
        repeats = rng.random() < 0.2
        words = [
            "".join(rng.choice(letters, rng.integers(0, min(len(letters), 4) + 1), repeats))
            for _ in range(count)
        ]
        if rng.random() < 0.25:
            places = [rng.integers(0, len(word) + 1) for word in words]
            words = [
                w[:p] + rng.choice(["", "1", "01"]) + w[p:]
                for w, p in zip(words, places, strict=True)
            ]
        sizes = {letter: int(rng.choice(SIZES)) for letter in sorted(set("".join(words)))}
        largest = max(math.prod(sizes[letter] for letter in word) for word in words)
        if max(largest, math.prod(sizes.values())) <= MOST_TERMS:
            return words, sizes


def random_case(rng: np.random.Generator, dtype: type) -> tuple[str, list[NDArray[Any]]]:
    words, sizes = random_words(rng, int(rng.choice([1, 2, 2, 2, 2, 3, 4, 5])))
    operands = []
    for word in words:
        own = {letter: 1 if rng.random() < 0.05 else size for letter, size in sizes.items()}
        own_dtype = dtype if rng.random() < 0.9 else np.int32
        operands.append(random_view(rng, [own[letter] for letter in word], own_dtype))
    subscripts = ",".join(words)
    if rng.random() < 0.8:
        kept = [i for i in sizes if i == "1" or (i != "0" and rng.random() < 0.7)]
        subscripts += "->" + "".join(rng.permutation(kept))
    return subscripts.replace("0", "").replace("1", "..."), operands


@pytest.mark.parametrize("seed", range(CASES))
def test_values(seed):
    rng = np.random.default_rng(seed)
    dtype = DTYPES[seed % len(DTYPES)]
    subscripts, operands = random_case(rng, dtype)
    alpha, beta = (1, 0) if rng.random() < 0.5 else (-2, 3)
    product = np.einsum(subscripts, *(x.astype(np.complex128) for x in operands))
    out = random_view(rng, list(product.shape), dtype)
    expected = alpha * product + beta * out
    first, second = Number(alpha)._view, Number(beta)._view
    views = listed([Host(x) for x in operands])
    call("einsum", subscripts.encode(), first, len(operands), views, second, out)
    np.testing.assert_array_equal(out, expected, subscripts)


def cheapest(words: list[set[str]], out: set[str], sizes: dict[str, int]) -> int:
    """The cost of the best order, by trying every one."""
    costs = []
    for second in range(1, len(words)):
        for first in range(second):
            rest = [word for i, word in enumerate(words) if i not in (first, second)]
            both = words[first] | words[second]
            later = cheapest([*rest, both & out.union(*rest)], out, sizes)
            costs.append(math.prod(sizes[letter] for letter in both) + later)
    return min(costs, default=0)


def path_cost(subscripts, operands):
    cost, views = ctypes.c_double(), listed([Host(x) for x in operands])
    arguments = subscripts.encode(), len(operands), views, None, ctypes.c_int64(0)
    weft.current_context()._call(lib.weft_einsum_path, *arguments, ctypes.byref(cost))
    return cost.value


@pytest.mark.parametrize("seed", range(30))
def test_the_path_is_the_cheapest(seed):
    rng = np.random.default_rng(seed)
    sizes = {letter: int(rng.integers(2, 9)) for letter in "abcdefgh"}
    words = ["".join(rng.choice(list(sizes), rng.integers(1, 5), False)) for _ in range(5)]
    out = {letter for letter in sizes if "".join(words).count(letter) == 1}
    cost = path_cost(",".join(words), [np.empty([sizes[i] for i in word]) for word in words])
    assert cost == cheapest([set(word) for word in words], out, sizes)
