"""An array's `flat`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._library import lib
from ._storage import writable

if TYPE_CHECKING:
    from ._array import Array


class Flat:
    """The elements in C order, to read and to assign."""

    def __init__(self, base: Array) -> None:
        self.base = base

    def __len__(self) -> int:
        return self.base.size

    def __iter__(self) -> Iterator[Array]:
        return iter(self.base._flat())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.base._flat().__array__(dtype, copy)

    def __getitem__(self, key: object) -> Array:
        picked = self.base._flat()[key]
        return picked.copy() if picked.ndim else picked

    def __setitem__(self, key: object, value: ArrayLike) -> None:
        writable(self.base)
        line = self.base._flat()
        line[key] = value
        if not lib.weft_may_share_memory(line._view, self.base._view):
            self.base[...] = line._reshape(self.base.shape)
