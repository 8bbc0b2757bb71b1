"""One recording of a function, and its runs on other arrays and floats."""

from __future__ import annotations

from collections.abc import Callable
from ctypes import byref, c_char_p, c_int64, c_void_p
from typing import Any

import numpy as np

from ._array import Array
from ._context import Context
from ._header import Binding, RunOptions, View
from ._library import lib
from ._operand import Number
from ._results import Results
from ._storage import allocate
from ._traced import Trace, current_trace

_ONE_STEP = c_int64(1)


class Program:
    """The calls that a function made. Printing it lists its kernels."""

    def __init__(self, context: Context, floats: list[Any]) -> None:
        self._handle = c_void_p()
        self._context, self._trace = context, Trace(context, floats)
        self._fresh: list[Array] = []  # the buffers of the results, while they are those recorded
        self._has_run = False
        self._draws: list[tuple[Any, int, int]] = []

    def __del__(self, free: Callable[..., int] = lib.weft_program_free) -> None:
        self._context._release(free, self._handle)

    def __str__(self) -> str:
        text = c_char_p()
        self._context._call(lib.weft_program_text, self._handle, byref(text))
        return (text.value or b"").decode(errors="replace").rstrip()

    __repr__ = __str__

    # ---- Recording

    def _record(self, work: Callable[[], Any], arrays: list[Array], spans: list[View]) -> Any:
        """Gives what work() does, whose arrays have no values until the first run."""
        context = self._context
        context._call(lib.weft_record)
        context._is_recording = True
        token = current_trace.set(self._trace)
        made = None
        try:
            with context:
                results = work()
            recipe = Results(context, self._trace, arrays)
            self._build, self._fresh = recipe.builder(results), recipe.fresh
            made = byref(self._handle)
        finally:
            current_trace.reset(token)
            context._is_recording = False
            advances = self._rewind_generators()
            context._call(lib.weft_record_end, made)
        self._kinds = [(a._shape, a._dtype) for a in self._fresh]
        scalars = [*(x._view for x in self._trace.parameters.values()), *advances]
        views = [*scalars, *spans, *(a._view for a in self._fresh)]
        self._bindings = (Binding * len(views))()
        for binding, view in zip(self._bindings, views, strict=True):
            binding.recorded = view
        self._options = RunOptions(len(views), bindings=self._bindings)
        self._scalars: list[object] = [None] * len(scalars)
        return results

    def _rewind_generators(self) -> list[View]:
        """Each run draws what the recording did, from where the generator then stands."""
        advances = []
        for generator, drawn in self._trace.generators.items():
            if drawn:
                self._draws.append((generator, drawn[0], generator._counter - drawn[0]))
                generator._counter = drawn[0]
                advances.append(drawn[1]._view)
        return advances

    # ---- Running

    def _run(self, arrays: list[Array], spans: list[View], numbers: list[Any]) -> Any:
        """The first run fills the arrays that were recorded, and then lets go of them."""
        context, bindings = self._context, self._bindings
        fresh = self._fresh or [allocate(context, shape, dtype) for shape, dtype in self._kinds]
        scalars = [numbers[place] for place, _ in self._trace.parameters]
        for generator, start, _ in self._draws:
            scalars.append((generator._counter - start + 2**63) % 2**64 - 2**63)
        for k, value in enumerate(scalars):
            if value is not self._scalars[k]:
                bindings[k].now = Number(
                    value.item() if isinstance(value, np.generic) else value
                )._view
        self._scalars = scalars
        for k, view in enumerate([*spans, *[a._view for a in fresh]], len(scalars)):
            bindings[k].now = view
        context._call(lib.weft_run, self._handle, _ONE_STEP, byref(self._options))
        for generator, _, blocks in self._draws:
            generator._counter += blocks
        if not self._has_run:
            self._has_run, self._fresh = True, []
            for binding in bindings:
                context._call(lib.weft_program_unbind, self._handle, binding.recorded)
        return self._build(arrays + fresh, numbers)
