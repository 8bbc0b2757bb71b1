"""What a recorded function returned, as a recipe for the results of each run."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np

from ._array import Array
from ._buffers import buffer_of, distance, is_deferred, moved
from ._context import Context
from ._header import View
from ._storage import ReadOnly, allocate, as_number, read_only, wrap
from ._traced import Trace, Traced

# Makes a result anew, from a call's arrays with its new buffers after them, and from its numbers.
Builder = Callable[[list[Array], list[Any]], Any]


def rebuilt(model: Any, items: list[Any]) -> Any:
    """A tuple, a named tuple or a list like the model."""
    return type(model)(*items) if hasattr(model, "_fields") else type(model)(items)


def _instance(kind: type, attributes: dict[str, Any]) -> object:
    """Of a dataclass, which may be frozen, and whose __post_init__ has had its turn."""
    made: object = object.__new__(kind)
    for name, value in attributes.items():
        object.__setattr__(made, name, value)
    return made


def _is_read_only(a: Array) -> bool:
    return type(getattr(a._view, "owner", None)) is ReadOnly


class Results:
    """`fresh` has an array for each new buffer among the results that it has been given."""

    def __init__(self, context: Context, trace: Trace, arrays: list[Array]) -> None:
        self.fresh: list[Array] = []
        self._context, self._trace = context, trace
        self._known: list[Array] = []
        self._place_of_array: dict[int, int] = {}
        self._place_of_buffer: dict[int, int] = {}
        for a in arrays:
            self._add(a)

    def _add(self, a: Array) -> None:
        self._place_of_array.setdefault(id(a), len(self._known))
        # An empty array shares its buffer only by chance, and a read-only one's views are so too.
        if a.size and not (_is_read_only(a) and buffer_of(a) in self._place_of_buffer):
            self._place_of_buffer[buffer_of(a)] = len(self._known)
        self._known.append(a)

    def builder(self, result: Any) -> Builder:
        if type(result) is Traced:
            if result._trace is not self._trace:  # an earlier recording left it behind
                return self.builder(result._value)
            place = result._place
            return lambda _, numbers: numbers[place]
        if isinstance(result, Array):
            return self._array_builder(result)
        if isinstance(result, tuple | list):
            parts = [self.builder(item) for item in result]
            model = rebuilt(result, [None] * len(parts))
            return lambda now, numbers: rebuilt(model, [part(now, numbers) for part in parts])
        if isinstance(result, dict):
            named = {name: self.builder(item) for name, item in result.items()}
            return lambda now, numbers: {name: part(now, numbers) for name, part in named.items()}
        if isinstance(result, np.ndarray):
            values = result.copy()
            return lambda *_: values.copy()
        if dataclasses.is_dataclass(result) and not isinstance(result, type):
            names = [
                *(f.name for f in dataclasses.fields(result)),
                *getattr(result, "__dict__", ()),
            ]
            fields = self.builder({name: getattr(result, name) for name in names})
            kind = type(result)
            return lambda now, numbers: _instance(kind, fields(now, numbers))
        if isinstance(result, int | float | complex | str | np.generic | None):
            return lambda *_: result
        raise TypeError(
            f"a jitted function returns arrays and numbers, or tuples, lists, dicts and "
            f"dataclasses of them, but no {type(result).__name__}"
        )

    def _array_builder(self, result: Array) -> Builder:
        if result._context is not self._context:
            raise ValueError("a jitted function's arrays must all be of one context")
        if not result.size:
            context, kind = self._context, (result._shape, result._dtype)
            given = self._place_of_array.get(id(result))
            return lambda now, _: allocate(context, *kind) if given is None else now[given]
        if is_deferred(result) and buffer_of(result) not in self._place_of_buffer:
            owner: Any = result._view
            while hasattr(owner, "owner"):
                owner = owner.owner
            self.fresh.append(result if owner is result._view else wrap(self._context, owner))
            self._add(self.fresh[-1])
        if buffer_of(result) not in self._place_of_buffer:
            return lambda *_: result
        place = self._place_of_array.get(id(result), self._place_of_buffer[buffer_of(result)])
        is_number = getattr(result._view, "is_number", False)
        if self._known[place] is result:
            return lambda now, _: as_number(now[place]) if is_number else now[place]
        view, dtype = View.from_buffer_copy(result._view), result._dtype
        bytes_on = distance(result, self._known[place])
        is_read_only = _is_read_only(result)

        def build(now: list[Array], _: object) -> Array:
            a = now[place]._derive(moved(view, dtype.itemsize, now[place], bytes_on), dtype)
            a = read_only(a) if is_read_only else a
            return as_number(a) if is_number else a

        return build
