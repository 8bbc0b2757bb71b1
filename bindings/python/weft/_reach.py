"""What a function can reach besides its arrays and floats: globals, closures, attributes, the items
of containers, and the functions that it calls, with all that those reach in turn."""

import dis
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from operator import is_
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from . import random
from ._array import Array
from ._traced import exactly

_ABSENT = object()
_PLAIN = (int, float, complex, str, bytes, range, slice, type(None), np.generic)
_LIBRARIES = sys.stdlib_module_names | {"numpy", "scipy", "weft"}
# Where the code has one of these, it may read any attribute.
_REFLECTION = {"getattr", "vars", "__dict__", "attrgetter", "asdict", "astuple"}


class _Names(NamedTuple):
    """A name that is only counted up or appended to is a tally, on which nothing else depends."""

    used: frozenset[tuple[str, str]]  # each a scope and a name
    counted: frozenset[tuple[str, str]]


def _scope_of(i: dis.Instruction) -> str | None:
    scopes = {"GLOBAL": "global", "DEREF": "cell", "IMPORT_NAME": "module"}
    scopes |= {"ATTR": "attribute", "METHOD": "attribute", "IMPORT_FROM": "attribute"}
    return next((scope for end, scope in scopes.items() if i.opname.endswith(end)), None)


def _statements(code: CodeType) -> Iterator[list[dis.Instruction]]:
    statement = []
    for i in dis.get_instructions(code):
        statement.append(i)
        if i.opname.startswith(("STORE", "POP", "RETURN")) or "JUMP" in i.opname:
            yield statement
            statement = []
    yield statement


def _counts(statement: list[dis.Instruction]) -> bool:
    """Whether it is `something += 1`, or the like."""
    adds = any(
        (i.argrepr == "+=" or i.opname == "INPLACE_ADD") and type(before.argval) is int
        for before, i in zip(statement, statement[1:], strict=False)
        if before.opname in ("LOAD_CONST", "LOAD_SMALL_INT")
    )
    return adds and not any("CALL" in i.opname for i in statement)


@lru_cache(maxsize=4096)
def _names_in(code: CodeType) -> _Names:
    used: set[tuple[str, str]] = set()
    counted: set[tuple[str, str]] = set()
    for statement in _statements(code):
        named = [(scope, i.argval) for i in statement if (scope := _scope_of(i))]
        if ("attribute", "append") in named and statement[-1].opname == "POP_TOP":
            place = named.index(("attribute", "append"))
            del named[max(place - 1, 0) : place]
        (counted if _counts(statement) else used).update(named)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            used |= _names_in(inner).used
            counted |= _names_in(inner).counted
    return _Names(frozenset(used), frozenset(counted - used))


def _is_tally(value: object) -> bool:
    items: Iterable[object] = [value]
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
    return all(type(item) is int for item in items)


def _is_library(thing: object) -> bool:
    name = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", None)
    return isinstance(name, str) and name.partition(".")[0] in _LIBRARIES - {"__main__"}


def _contents(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return _ABSENT


def _items(container: Any) -> list[object]:
    return [*container, *container.values()] if isinstance(container, dict) else [*container]


def _has_items(container: Any, items: list[object]) -> bool:
    now = _items(container)
    return len(now) == len(items) and all(map(is_, now, items))


def _host_state(x: Any) -> object:
    if isinstance(x, np.ndarray):
        return x.dtype, x.shape, x.tobytes()
    return repr(x.bit_generator.state if isinstance(x, np.random.Generator) else x.get_state()[1:])


class Reach:
    """A snapshot. Two with equal keys give the same program, though their `arrays` may differ."""

    def __init__(self, roots: list[object]) -> None:
        self.roots = roots
        self.arrays: list[Array] = []
        self._words: list[object] = []
        self._probes: list[tuple[Callable[[], object], object]] = []
        self._places: dict[int, tuple[int, object]] = {}
        self._attributes: dict[str, bool] = {}  # whether each is only counted
        self._owners: list[tuple[object, set[str]]] = []  # with the attributes taken so far
        self._waiting = deque(roots)
        self._follow(partial(getattr, random, "_shared"))  # which weft.random.seed replaces
        while self._waiting:
            while self._waiting:
                self._visit(self._waiting.popleft())
            for owner, taken in self._owners:
                self._take_attributes(owner, taken)
        self.key = frozenset([tuple(self._words)])  # which remembers its hash

    def is_current(self) -> bool:
        for probe, answer in self._probes:
            if probe() is not answer:
                return False
        return True

    def _follow(self, probe: Callable[[], object], is_counted: bool = False) -> bool:
        value = probe()
        if is_counted and _is_tally(value):
            return False
        self._probes.append((probe, value))
        self._waiting.append(value)
        return True

    def _visit(self, x: Any) -> None:
        if isinstance(x, _PLAIN) or x is _ABSENT:
            self._words.append(exactly(x))
        elif isinstance(x, Array):
            self._words.append(Array)
            self.arrays.append(x)
        elif id(x) in self._places:
            self._words.append(self._places[id(x)][0])
        else:
            self._places[id(x)] = len(self._places), x
            self._visit_object(x)

    def _visit_object(self, x: Any) -> None:
        if isinstance(x, np.ndarray | np.random.Generator | np.random.RandomState):
            state = _host_state(x)
            self._words.append(state)
            self._probes.append((lambda: _host_state(x) == state, True))
        elif isinstance(x, tuple | list | dict | set | frozenset | deque):
            items = _items(x)
            self._words.append((type(x), len(items)))
            self._waiting += items
            self._probes.append((partial(_has_items, x, items), True))
            if not _is_library(type(x)):
                self._owners.append((x, set()))
        elif isinstance(x, MethodType):
            self._waiting += x.__func__, x.__self__
        elif isinstance(x, partial):
            self._waiting += x.func, x.args, x.keywords
        elif isinstance(x, property | cached_property):
            self._waiting.append(x.fget if isinstance(x, property) else x.func)
        elif isinstance(x, FunctionType) and not _is_library(x):
            self._visit_function(x)
        elif "__wrapped__" in getattr(x, "__dict__", ()) or isinstance(
            x, staticmethod | classmethod
        ):
            self._waiting.append(x.__wrapped__)
        elif self._is_opaque(x):
            self._words.append(_Identity(x))
        else:
            self._words.append(_Identity(x if isinstance(x, type | ModuleType) else type(x)))
            self._owners.append((x, set()))

    @staticmethod
    def _is_opaque(x: object) -> bool:
        """Such as a sparse matrix or a library's function, which stands for itself."""
        if isinstance(x, type | ModuleType | FunctionType):
            return _is_library(x)
        is_own = not _is_library(type(x))
        return not (is_own or type(x).__name__ in ("SimpleNamespace", "Namespace")) or not (
            hasattr(x, "__dict__") or hasattr(x, "__slots__")
        )

    def _visit_function(self, function: FunctionType) -> None:
        code = function.__code__
        names = _names_in(code)
        self._words.append(code)
        self._waiting += function.__defaults__, function.__kwdefaults__
        self._owners.append((function, set()))
        cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        for scope, name in sorted(names.used | names.counted):
            is_counted = (scope, name) in names.counted
            if scope == "attribute" or name in _REFLECTION:
                self._attributes[name] = is_counted and self._attributes.get(name, True)
            if scope == "global":
                self._follow(partial(function.__globals__.get, name, _ABSENT), is_counted)
            elif scope == "cell" and name in cells:
                self._follow(partial(_contents, cells[name]), is_counted)
            elif scope == "module":
                self._follow(partial(sys.modules.get, name))

    def _take_attributes(self, owner: object, taken: set[str]) -> None:
        """Those that any code names, and the methods that operators and calls reach."""
        own = getattr(owner, "__dict__", {})
        kind = owner if isinstance(owner, type) else type(owner)
        classes = [vars(base) for base in kind.__mro__ if not _is_library(base)]
        names = {
            name
            for members in classes
            for name, x in members.items()
            if name.startswith("__") and isinstance(x, FunctionType)
        }
        if owner is not kind:
            names -= {"__init__", "__post_init__", "__repr__", "__str__"}
        names |= self._attributes.keys()
        if not _REFLECTION.isdisjoint(self._attributes):
            names |= {*own, *(name for members in classes for name in members.get("__slots__", ()))}
            names -= {name for name in own if name.startswith("__")}
        for name in sorted(names - taken):
            is_counted = self._attributes.get(name, False)
            probes = [partial(members.get, name, _ABSENT) for members in classes if name in members]
            if probes and type(probes[0]()).__name__ == "member_descriptor":
                probes = [partial(getattr, owner, name, _ABSENT)]
            elif owner is not kind:
                probes.append(partial(own.get, name, _ABSENT))
            if all([self._follow(probe, is_counted) for probe in probes]):
                taken.add(name)


class _Identity:
    """Compares as `is` does, and keeps its object alive so that no other gets its id."""

    __slots__ = ("thing",)

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and self.thing is other.thing
