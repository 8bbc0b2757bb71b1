"""What a function can reach besides its arrays and floats: globals, closures, attributes, the items
of containers, and the functions that it calls, with all that those reach in turn."""

import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from operator import is_
from types import CellType, FunctionType, MemberDescriptorType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from . import random
from ._array import Array
from ._context import Context
from ._host_state import callees_of, library_of, reader_of_parts, reader_of_state
from ._names import Use, names_in, note_use
from ._traced import Traced, exactly

Probe = Callable[[], object]

_ABSENT = object()
_PLAIN = int, float, complex, str, bytes, range, slice, type(None), np.number, np.bool_
# Where the code has one of these, it may read any attribute.
_REFLECTION = {
    *("getattr", "vars", "__dict__", "__getattribute__"),
    *("attrgetter", "methodcaller", "asdict", "astuple"),
}
# The methods of other libraries' classes may read any attribute of their own objects.
_PASSIVE_LIBRARIES = {None, "builtins", "abc", "typing", "types", "argparse"}


def _is_count(value: object) -> bool:
    items: Iterable[object] = [value]
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
    return all(type(item) is int for item in items)


def _contents(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return _ABSENT


def _has_parts(read: Callable[[], list[object]], parts: list[object]) -> bool:
    now = read()
    return len(now) == len(parts) and all(map(is_, now, parts))


def _importable_as(name: str, package: str | None) -> list[str]:
    """The modules that importing a name may give, whether or not dots stood before it."""
    parents = (package or "").split(".")
    relative = [".".join([*parents[:k], name]).strip(".") for k in range(len(parents) + 1)]
    return [name.partition(".")[0], *relative]


class _Owner:
    """An object whose attributes are followed, as code turns up that names them."""

    def __init__(self, thing: object, gives_all: bool) -> None:
        self.thing, self.gives_all = thing, gives_all
        kind = thing if isinstance(thing, type) else type(thing)
        self.namespaces: list[Mapping[str, object]] = [
            vars(base) for base in kind.__mro__ if not library_of(base)
        ]
        # Operators and calls reach these.
        self.special = {
            name
            for members in self.namespaces
            for name, x in members.items()
            if name.startswith("__") and isinstance(x, FunctionType)
        }
        self.own = None
        if thing is not kind:
            self.special -= {"__init__", "__repr__", "__str__"}
            self.own = getattr(thing, "__dict__", None)
            self.namespaces += [] if self.own is None else [self.own]
        self.keys = [*map(tuple, self.namespaces)]
        self.left = {name for keys in self.keys for name in keys if isinstance(name, str)}

    def has_same_names(self) -> bool:
        is_own = self.own is None or self.own is self.thing.__dict__
        return is_own and self.keys == [*map(tuple, self.namespaces)]

    def is_slot(self, name: str) -> bool:
        """Whether only setattr can set it."""
        kinds = [type(members[name]) for members in self.namespaces if name in members]
        return Array in kinds if isinstance(self.thing, type) else MemberDescriptorType in kinds

    def probes_of(self, name: str) -> list[Probe]:
        return [
            partial(getattr, self.thing, name, _ABSENT)
            if type(members[name]) is MemberDescriptorType
            else partial(members.get, name, _ABSENT)
            for members in self.namespaces
            if name in members
        ]


class Reach:
    """A snapshot. Two with equal keys give the same program, though their `arrays` may differ."""

    def __init__(self, roots: list[object]) -> None:
        self.roots = roots
        self.arrays: list[Array] = []
        self.logs: list[list[object] | deque[object]] = []  # which are only appended to
        self.contexts: list[Context] = []  # of matrices and generators
        # Where the function may store something.
        self.containers: list[dict[Any, object] | list[object] | deque[object]] = []
        self.slots: list[tuple[object, str]] = []
        self._words: list[object] = []
        self._probes: list[tuple[Probe, object]] = []
        self._places: dict[int, tuple[int, object]] = {}
        self._attributes: dict[str, Use] = {}
        self._owners: list[_Owner] = []
        self._waiting = deque(roots)
        self._follow(partial(getattr, random, "_shared"))  # which weft.random.seed replaces
        while self._waiting:
            while self._waiting:
                self._visit(self._waiting.popleft())
            for place, owner in enumerate(self._owners):
                self._take_attributes(place, owner)
        self.key = frozenset([tuple(self._words)])  # which remembers its hash

    def is_current(self) -> bool:
        for probe, answer in self._probes:
            if probe() is not answer:
                return False
        return True

    def _follow(self, probe: Probe) -> None:
        value = probe()
        self._probes.append((probe, value))
        self._waiting.append(value)

    def _takes_as_tally(self, probe: Probe, use: Use) -> bool:
        value = probe()
        if use is Use.APPENDED_TO and isinstance(value, list | deque) and library_of(type(value)):
            self._probes.append((probe, value))
            self.logs.append(value)
            return True
        if use is Use.COUNTED and _is_count(value):
            self._probes.append((lambda: _is_count(probe()), True))
            return True
        return False

    def _visit(self, x: Any) -> None:
        if type(x) is Traced:  # which a recording left behind, so storing it is a change
            self._words.append(_Identity(x))
        elif isinstance(x, _PLAIN) or x is _ABSENT:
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
        if isinstance(x, FunctionType) and not library_of(x):
            self._visit_function(x)
        elif isinstance(x, type | ModuleType):
            self._words.append(_Identity(x))
            if not library_of(x):
                self._add_owner(x)
        elif read_state := reader_of_state(x):
            state = read_state()
            self._words.append(state)
            self._probes.append((lambda: read_state() == state, True))
        elif read_parts := reader_of_parts(x):
            parts = read_parts()
            self._words.append((type(x), len(parts)))
            self._waiting += parts
            if isinstance(x, dict | list | deque):
                self.containers.append(x)
            self._probes.append((partial(_has_parts, read_parts, parts), True))
            if not library_of(type(x)):
                self._add_owner(x)
        elif callees := callees_of(x):
            self._words.append(type(x))
            self._waiting += callees
        else:
            self._visit_instance(x)

    def _visit_instance(self, x: object) -> None:
        library, own = library_of(type(x)), getattr(x, "__dict__", None)
        has_attributes = own is not None or hasattr(x, "__slots__")
        is_its_attributes = isinstance(x, SimpleNamespace | Namespace) or (
            not library and has_attributes
        )
        self._words.append(_Identity(type(x) if is_its_attributes else x))
        if isinstance(x, Context):
            self.contexts.append(x)
        elif library == "weft":
            self._waiting += [y for y in (own or {}).values() if isinstance(y, Array | Context)]
        elif not library:
            self._add_owner(
                x, any(library_of(b) not in _PASSIVE_LIBRARIES for b in type(x).__mro__)
            )
        elif own is not None and not isinstance(x, FunctionType):
            self._add_owner(x, library in ("numpy", "scipy", "functools"))

    def _visit_function(self, function: FunctionType) -> None:
        code, variables = function.__code__, function.__globals__
        uses = dict(names_in(code))
        if ("global", "globals") in uses or ("global", "eval") in uses:
            uses |= {("global", name): Use.ANY for name in variables if not name.startswith("__")}
        for part in "__code__", "__defaults__", "__kwdefaults__":
            self._follow(partial(getattr, function, part))
        self._words.append(FunctionType)
        self._add_owner(function)
        if all(x is not variables for x in self.containers):
            self.containers.append(variables)
        cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        for (scope, name), use in sorted(uses.items()):
            if scope == "attribute" or name in _REFLECTION:
                note_use(self._attributes, name, use)
            probes: list[Probe] = []
            if scope == "global":
                probes = [partial(variables.get, name, _ABSENT)]
            elif scope == "cell" and name in cells:
                probes = [partial(_contents, cells[name])]
                if probes[0]() is not _ABSENT:
                    self.slots.append((cells[name], "cell_contents"))
            elif scope == "module":
                modules = _importable_as(name, variables.get("__package__"))
                probes = [partial(sys.modules.get, module) for module in modules]
            for probe in probes:
                if not self._takes_as_tally(probe, use):
                    self._follow(probe)

    def _add_owner(self, thing: object, gives_all: bool = False) -> None:
        owner = _Owner(thing, gives_all)
        self._owners.append(owner)
        self._probes.append((owner.has_same_names, True))
        if isinstance(owner.own, dict):
            self.containers.append(owner.own)

    def _take_attributes(self, place: int, owner: _Owner) -> None:
        names = owner.left & (owner.special | self._attributes.keys())
        takes_all = owner.gives_all or not _REFLECTION.isdisjoint(self._attributes)
        if takes_all:
            names |= {name for name in owner.left if not name.startswith("__")}
        for name in sorted(names):
            probes = owner.probes_of(name)
            use = Use.ANY if takes_all else self._attributes.get(name, Use.ANY)
            if all(self._takes_as_tally(probe, use) for probe in probes):
                continue
            owner.left.remove(name)
            if owner.is_slot(name):
                self.slots.append((owner.thing, name))
            self._words.append((place, name, len(probes)))
            for probe in probes:
                self._follow(probe)


class _Identity:
    """Compares as `is` does, and keeps its object alive so that no other gets its id."""

    __slots__ = ("thing",)

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and self.thing is other.thing
