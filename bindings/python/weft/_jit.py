"""weft.jit: finds or makes the program that serves a call."""

from __future__ import annotations

import warnings
from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import partial, update_wrapper
from operator import is_
from types import MethodType
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

from ._array import Array
from ._buffers import buffer_of, layout_of, span_of
from ._checkpoint import Checkpoint
from ._context import Context, current_context
from ._creation import asarray
from ._errors import ArgumentError
from ._header import Key, View
from ._host_state import global_generators
from ._program import Program
from ._reach import Reach
from ._results import rebuilt
from ._storage import read_only
from ._traced import FLOATS, current_trace

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_KEPT_SIGNATURES = 16
_KEPT_VARIANTS = 4  # of one signature, which differ in what they asked of their floats


class _Arguments:
    """A call's arguments, sorted by what a recording makes of them."""

    __slots__ = ("arrays", "floats", "key", "others")

    def __init__(self, given: tuple[Any, ...]) -> None:
        self.arrays: list[Any] = []
        self.floats: list[Any] = []
        self.others: list[object] = []
        self.key: list[object] = []
        self._sort(given)

    def _sort(self, items: tuple[Any, ...]) -> None:
        self.key.append(len(items))
        for x in items:
            kind = type(x)
            self.key.append(kind)
            if kind is Array or kind is np.ndarray:
                self.arrays.append(x)
            elif kind in FLOATS:
                self.floats.append(x)
            elif kind is int or kind is str or kind is bool or x is None:
                self.key.append(x)
            elif isinstance(x, tuple):
                self._sort(x)
            else:
                self.others.append(x)


def _replaced(x: Any, arrays: Iterator[Array], floats: Iterator[Any]) -> Any:
    if isinstance(x, tuple):
        return rebuilt(x, [_replaced(item, arrays, floats) for item in x])
    return (
        next(arrays) if type(x) in (Array, np.ndarray) else next(floats) if type(x) in FLOATS else x
    )


def _describe(context: Context, arrays: list[Array]) -> tuple[tuple[object, ...], list[View]]:
    """The arrays' layouts and overlaps, and for each of their buffers the view that a run binds."""
    layouts: list[object] = []
    buffers: dict[int, list[Array]] = {}
    for a in arrays:
        if a._context is not context:
            raise ValueError("a jitted function's arrays must all be of one context")
        layouts.append(layout_of(a))
        if 0 not in a._shape:
            buffers.setdefault(buffer_of(a), []).append(a)
    if len(buffers) == len(arrays):
        return tuple(layouts), [a._view for a in arrays]
    spans = []
    for sharers in buffers.values():
        span, starts = span_of(sharers)
        layouts.append(starts)
        spans.append(span)
    order = {buffer: place for place, buffer in enumerate(buffers)}
    layouts += [order[buffer_of(a)] for a in arrays if 0 not in a._shape]
    return tuple(layouts), spans


def _context_for(arrays: list[Any], reach: Reach) -> Context:
    for a in arrays:
        if type(a) is Array:
            return a._context
    return reach.contexts[0] if len(reach.contexts) == 1 else current_context()


class Jitted(Generic[Parameters, Result]):
    """What weft.jit gives. `program` is the one that the latest call ran."""

    def __init__(self, function: Callable[Parameters, Result]) -> None:
        update_wrapper(self, function, updated=())
        self._function = function
        self._programs: OrderedDict[object, list[Program]] = OrderedDict()
        self._reach: Reach | None = None
        self._changes: tuple[object, int] = None, 0  # in a row, and for what arguments
        self.program: Program | None = None

    def __get__(self, instance: object, owner: object = None) -> Any:
        return self if instance is None else MethodType(self, instance)

    def __call__(self, *args: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        if current_trace.get() is not None:
            return self._function(*args, **keywords)
        given = (*args, tuple(keywords.items())) if keywords else args
        sorted_out = _Arguments(given)
        reach = self._reach_of(sorted_out.others)
        arrays = sorted_out.arrays + reach.arrays
        context = _context_for(arrays, reach)
        if np.ndarray in sorted_out.key:
            arrays = [
                a if type(a) is Array else read_only(asarray(a, context=context)) for a in arrays
            ]
        layouts, spans = _describe(context, arrays)
        settings = context._settings.get(Key.REPEATABLE), context._settings.get(Key.PRECISION)
        key = context, settings, bool(keywords), tuple(sorted_out.key), layouts, reach.key
        result: Result
        with context._lock:
            for program in self._programs.get(key, ()):
                numbers = program._trace.replay(sorted_out.floats)
                if numbers is not None:
                    self._programs.move_to_end(key)
                    self.program = program
                    try:
                        result = program._run(arrays, spans, numbers)
                        return result
                    except ArgumentError as error:
                        if "record it again" not in str(error):
                            raise
                    del self._programs[key]
                    break
            program = Program(context, sorted_out.floats)
            inputs = _replaced(given, iter(arrays), iter(program._trace.arguments))
            named = dict(inputs[-1]) if keywords else {}
            generators, checkpoint = global_generators(), Checkpoint(reach)
            work = partial(self._function, *inputs[: len(args)], **named)
            try:
                program._record(work, arrays, spans)
                result = program._run(arrays, spans, program._trace.values)
            except BaseException:
                checkpoint.restore_arrays()
                raise
            self.program = program
            made = {*map(buffer_of, Reach(checkpoint.logged()).arrays)} - {*map(buffer_of, arrays)}
            if made or generators != global_generators() or not self._is_same(reach):
                self._note_change((sorted_out.key, layouts[: len(sorted_out.arrays)]))
            else:
                self._keep(key, program)
            return result

    def _reach_of(self, others: list[object]) -> Reach:
        reach, roots = self._reach, [self._function, *others]
        if not (
            reach
            and len(roots) == len(reach.roots)
            and all(map(is_, roots, reach.roots))
            and reach.is_current()
        ):
            reach = self._reach = Reach(roots)
        return reach

    def _is_same(self, before: Reach) -> bool:
        after = self._reach_of(before.roots[1:])
        return after.key == before.key and all(map(is_, after.arrays, before.arrays))

    def _note_change(self, arguments: object) -> None:
        """A run could not repeat what the function did to Python's own state. Once for each kind
        of arguments, that is only a cache that fills."""
        latest, count = self._changes
        self._changes = arguments, count + 1 if arguments == latest else 1
        if self._changes[1] == 2:
            warnings.warn(
                "this jitted function sets a variable or an attribute, stores an array, or draws "
                "on the host, so each call records it anew. Return what it makes, or change its "
                "arrays in place",
                RuntimeWarning,
                stacklevel=3,
            )

    def _keep(self, key: object, program: Program) -> None:
        self._changes = None, 0
        self._programs[key] = [program, *self._programs.pop(key, ())][:_KEPT_VARIANTS]
        if len(self._programs) > _KEPT_SIGNATURES:
            self._programs.popitem(last=False)


def jit(function: Callable[Parameters, Result]) -> Jitted[Parameters, Result]:
    """Records a function of arrays and numbers, fuses its operations, and runs those in its place.

    It records once for each set of shapes, dtypes, layouts and overlaps of the arrays, and of the
    values of arguments that are neither arrays nor floats. It notices a change in what the function
    reaches through globals, closures and attributes. Reading a device's value is refused.
    """
    return Jitted(function)
