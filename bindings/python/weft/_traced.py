"""Floats that a recording follows, so that a program serves their other values too.

Arithmetic on a traced float is noted, and done again at each call. Where one becomes an operand,
it is a scalar on the device that the call binds. Whatever else is asked of it, such as a
comparison or its value, is a guard: the recording serves the calls that get the same answer.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import numpy as np

from ._context import Context
from ._dtypes import C64, C128, F32, F64, DType, Kind
from ._operand import Lazy, Operand, operand
from ._storage import allocate

FLOATS = frozenset({float, complex, np.float32, np.float64, np.complex64, np.complex128})
_NUMBERS = FLOATS | {int, bool, np.int32, np.int64}

Function = Callable[..., Any]


def exactly(value: object) -> object:
    """Equal only for the same number in the same type, where NaN is itself and -0.0 is not 0.0."""
    return type(value), repr(value)


class Trace:
    """What a recording did with its floats. They are numbered, the arguments first."""

    def __init__(self, context: Context, arguments: list[Any]) -> None:
        self.context = context
        self.arguments = [Traced(self, k, value) for k, value in enumerate(arguments)]
        self.values = arguments.copy()
        # Each makes the next number, from numbers by their places and from constants in tuples.
        self.steps: list[tuple[Function, list[int | tuple[Any]], type]] = []
        self.guards: dict[int, object] = {}
        self.parameters: dict[tuple[int, DType], Operand] = {}
        # For each generator of random numbers: its counter as it first drew, and a scalar to add.
        self.generators: dict[Any, tuple[int, Operand] | None] = {}

    def derive(self, function: Function, *inputs: Any) -> Traced:
        value = function(*map(_value_of, inputs))
        places = [
            x._place if type(x) is Traced and x._trace is self else (_value_of(x),) for x in inputs
        ]
        self.steps.append((function, places, type(value)))
        self.values.append(value)
        return Traced(self, len(self.values) - 1, value)

    def replay(self, numbers: list[Any]) -> list[Any] | None:
        """All the numbers for these arguments, or None if the recording does not serve them."""
        numbers = numbers.copy()
        for function, places, kind in self.steps:
            try:
                value = function(*[numbers[k] if isinstance(k, int) else k[0] for k in places])
            except (ArithmeticError, ValueError):  # which a guard may have kept from happening
                return None
            if type(value) is not kind:
                return None
            numbers.append(value)
        for place, answer in self.guards.items():
            if exactly(numbers[place]) != answer:
                return None
        return numbers


current_trace: ContextVar[Trace | None] = ContextVar("weft_trace", default=None)


def _value_of(x: Any) -> Any:
    return x._value if type(x) is Traced else x


def pinned(x: Any) -> Any:
    """The value, on which the recording then depends."""
    if type(x) is Traced and x._trace is current_trace.get():
        x._trace.guards[x._place] = exactly(x._value)
    return _value_of(x)


def _apply(function: Function, *inputs: Any) -> Any:
    trace = current_trace.get()
    if trace is None or any(type(_value_of(x)) not in _NUMBERS for x in inputs):
        return function(*map(pinned, inputs))
    result = trace.derive(function, *inputs)
    return result if type(result._value) in FLOATS else pinned(result)


def _method(function: Function, reflected: bool = False) -> Function:
    def method(*inputs: Any) -> Any:
        if any(isinstance(x, Operand) for x in inputs):
            return NotImplemented
        return _apply(function, *(inputs[::-1] if reflected else inputs))

    return method


def _pinning(function: Function) -> Function:
    return lambda self, *others, **keywords: function(pinned(self), *others, **keywords)


class Traced(Lazy):
    """isinstance takes it for a float. It is none, as C code would then read its value unseen."""

    __slots__ = ("_place", "_trace", "_value")

    def __init__(self, trace: Trace, place: int, value: Any) -> None:
        self._trace, self._place, self._value = trace, place, value

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._value)

    def _operand(self) -> Operand:
        if self._trace is not current_trace.get():
            return operand(self._value)
        is_complex = isinstance(self._value, complex | np.complex64)
        single = not self._trace.context.device.has_fp64
        widest = (C64 if single else C128) if is_complex else F32 if single else F64
        return Parameter(self, getattr(self._value, "dtype", widest))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        if any(isinstance(x, Operand) for x in (*inputs, *keywords.get("out", ()))):
            return NotImplemented
        if method == "__call__" and not keywords and ufunc.nout == 1:
            return _apply(ufunc, *inputs)
        return getattr(ufunc, method)(*map(pinned, inputs), **keywords)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in ("real", "imag"):
            return _apply(operator.attrgetter(name), self)
        return getattr(self._value if name in ("dtype", "shape", "ndim") else pinned(self), name)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        value = pinned(self)
        return type(value), (value,)

    def __deepcopy__(self, memo: object = None) -> Traced:
        return self

    __copy__ = __deepcopy__
    __float__, __complex__, __hash__ = _pinning(float), _pinning(complex), _pinning(hash)
    __repr__, __str__, __format__ = _pinning(repr), _pinning(str), _pinning(format)
    __array__ = _pinning(lambda value, dtype=None, copy=None: np.array(value, dtype))
    __bool__, __int__, __round__ = _method(bool), _method(int), _method(round)
    __floor__, __ceil__, __trunc__ = _method(math.floor), _method(math.ceil), _method(math.trunc)
    __divmod__, __rdivmod__ = _method(divmod), _method(divmod, reflected=True)


for _name in "add sub mul truediv floordiv mod pow".split():
    setattr(Traced, f"__{_name}__", _method(getattr(operator, _name)))
    setattr(Traced, f"__r{_name}__", _method(getattr(operator, _name), reflected=True))
for _name in "neg pos abs lt le gt ge eq ne".split():
    setattr(Traced, f"__{_name}__", _method(getattr(operator, _name)))


class Parameter(Operand):
    """A traced float as an operand. Like a Python number, it takes an operation's precision."""

    __slots__ = ("_traced",)

    def __init__(self, traced: Traced, dtype: DType) -> None:
        parameters, key = traced._trace.parameters, (traced._place, dtype)
        if key not in parameters:
            parameters[key] = allocate(traced._trace.context, (), dtype)
        self._traced, self._view = traced, parameters[key]._view
        self._context, self._dtype, self._shape = traced._trace.context, dtype, ()

    def _kind(self) -> Kind:
        value = self._traced._value
        return self._dtype if isinstance(value, np.generic) else type(value)

    def in_precision(self, dtype: DType) -> Parameter:
        return Parameter(self._traced, dtype)
