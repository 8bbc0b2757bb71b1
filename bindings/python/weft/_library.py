"""libweft, and Python's values as C's. _header.py, which the build makes, has its declarations.

The functions have no `argtypes`, which would double the cost of a call. A Python int therefore
goes as a C int, and a wider argument must be wrapped, as in c_int64(n). The tests hold each call to
its prototype.
"""

import ctypes
import operator
import os
from ctypes import c_int32, c_int64
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import Literal, TypeVar

from ._header import MAX_RANK, PROTOTYPES, Shape
from ._header import Precision as CPrecision

Choice = TypeVar("Choice")
Sizes = c_int64 * MAX_RANK
Axes = c_int32 * MAX_RANK


def _load() -> ctypes.CDLL:
    path = os.environ.get("WEFT_LIBRARY") or str(Path(__file__).with_name("libweft.so"))
    try:
        return ctypes.CDLL(path)
    except OSError as error:
        advice = "install weft with pip, or name a built libweft.so in $WEFT_LIBRARY"
        raise ImportError(f"{error}: {advice}") from None


lib = _load()
for _name, (_result, *_) in PROTOTYPES.items():
    getattr(lib, _name).restype = _result


def c_int(value: int) -> int:
    """`value`, checked: ctypes would silently drop its high bits."""
    value = operator.index(value)
    if not -(2**31) <= value < 2**31:
        raise OverflowError(f"{value} does not fit in 32 bits")
    return value


def c_long(value: int) -> c_int64:
    value = operator.index(value)
    if not -(2**63) <= value < 2**63:
        raise OverflowError(f"{value} does not fit in 64 bits")
    return c_int64(value)


def c_text(text: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ValueError("embedded null character")
    return encoded


def spelled(enum: type[IntEnum], **renamed: str) -> dict[str, int]:
    """A C enum by Python's words: its members in lower case, or as `renamed` has them."""
    return {renamed.get(member.name, member.name.lower()): member.value for member in enum}


def choose(name: str, value: object, choices: dict[str, Choice]) -> Choice:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} is {value!r}, and must be one of {tuple(choices)}")
    return choices[value]


@lru_cache(maxsize=1024)
def c_shape(sizes: tuple[int, ...]) -> Shape:
    if len(sizes) > MAX_RANK:
        raise ValueError(f"{len(sizes)} axes are more than Weft's {MAX_RANK}")
    return Shape(len(sizes), Sizes(*map(c_long, sizes)))


Precision = Literal["strict", "split", "tf32", "emulated"]
PRECISIONS = {word: number for word, number in spelled(CPrecision).items() if number}


def precision_number(precision: Precision | None) -> int:
    """None stands for the context's."""
    return 0 if precision is None else choose("precision", precision, PRECISIONS)
