"""Your own C over arrays. docs/map.md, nd.md and launch.md describe the three languages.

A text is compiled on first use, and is program code that runs with your rights.
"""

from __future__ import annotations

import ctypes
import os
from collections.abc import Iterable, Mapping, Sequence
from ctypes import byref, c_char_p
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._context import Context
from ._header import (
    MAX_RANK,
    Arg,
    Fold,
    KernelInfo,
    Language,
    LaunchOptions,
    MapOptions,
    MapReduceOptions,
    MapScanOptions,
    MapSortOptions,
)
from ._library import Axes, c_int, c_long, c_shape, c_text, choose, lib, spelled
from ._operand import Axis, Host, Number, Operand, context_of, integers, listed, operand
from ._scans import FOLDS, Operator
from ._storage import adopt, writable

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["build", "find", "launch", "map", "map_reduce", "map_scan", "map_sort", "nd"]
_LANGUAGES = spelled(Language)


def _optional(text: str | None) -> bytes | None:
    return None if text is None else c_text(text)


def _fold(op: Operator, combine: str | None, identity: str | None) -> Fold:
    return Fold(_optional(combine), _optional(identity), choose("op", op, FOLDS))


Inputs: TypeAlias = Mapping[str, ArrayLike]
Outputs: TypeAlias = Mapping[str, "Array | NDArray[Any]"]


class _Named:
    """The weft_arg list of a call. An output that is None is left zeroed."""

    def __init__(self, inputs: Inputs, outputs: Mapping[str, object]) -> None:
        self.inputs = {name: operand(x) for name, x in inputs.items()}
        self.outputs = {name: writable(x) for name, x in outputs.items() if x is not None}
        self.missing = [name for name in outputs if name not in self.outputs]
        self.context = context_of(*self.inputs.values(), *self.outputs.values())
        self.args = (Arg * (len(inputs) + len(outputs)))(
            *[Arg(c_text(name)) for name in self.missing],
            *[Arg(c_text(name), x._view, 0) for name, x in self.inputs.items()],
            *[Arg(c_text(name), x._view, 1) for name, x in self.outputs.items()],
        )

    def call(self, function: Any, text: str, options: ctypes.Structure, *axis: int) -> None:
        self.context._call(function, c_text(text), len(self.args), self.args, *axis, byref(options))
        for x in self.outputs.values():
            x._result()


def map(
    code: str,
    inputs: Inputs,
    outputs: Outputs,
    *,
    preamble: str | None = None,
    fast_math: bool = False,
) -> None:
    """Runs C statements for each element: map("y = a * x + y;", {"a": 2.0, "x": x}, {"y": y})."""
    options = MapOptions(bool(fast_math), preamble=_optional(preamble))
    _Named(inputs, outputs).call(lib.weft_map, code, options)


def map_reduce(
    code: str,
    inputs: Inputs,
    outputs: Outputs,
    *,
    axis: Axis = None,
    op: Operator = "sum",
    combine: str | None = None,
    identity: str | None = None,
    preamble: str | None = None,
    fast_math: bool = False,
) -> None:
    """Folds what `code` assigns to the outputs along some axes, by `op` or else by `combine`."""
    axes = () if axis is None else integers(axis)
    if axis is not None and not 0 < len(axes) <= MAX_RANK:
        raise ValueError(f"axis must name from 1 to {MAX_RANK} axes")
    fold = _fold(op, combine, identity)
    options = MapReduceOptions(
        fold, bool(fast_math), len(axes), Axes(*[c_int(k) for k in axes]), _optional(preamble)
    )
    _Named(inputs, outputs).call(lib.weft_map_reduce, code, options)


def map_scan(
    code: str,
    inputs: Inputs,
    outputs: Outputs,
    *,
    axis: int = -1,
    exclusive: bool = False,
    reverse: bool = False,
    op: Operator = "sum",
    combine: str | None = None,
    identity: str | None = None,
    preamble: str | None = None,
    fast_math: bool = False,
) -> None:
    """The same fold along one axis, where the outputs receive every partial result."""
    flags = bool(fast_math), bool(exclusive), bool(reverse)
    options = MapScanOptions(_fold(op, combine, identity), *flags, preamble=_optional(preamble))
    _Named(inputs, outputs).call(lib.weft_map_scan, code, options, c_int(axis))


def map_sort(
    precedes: str,
    inputs: Inputs,
    outputs: Outputs,
    *,
    axis: int = -1,
    preamble: str | None = None,
    fast_math: bool = False,
) -> None:
    """Sorts the outputs in place, together and stably, by a test such as "left.x < right.x"."""
    options = MapSortOptions(bool(fast_math), preamble=_optional(preamble))
    _Named(inputs, outputs).call(lib.weft_map_sort, precedes, options, c_int(axis))


def nd(
    source: str,
    inputs: Inputs,
    outputs: Mapping[str, Array | NDArray[Any] | None],
    *,
    preamble: str | None = None,
    fast_math: bool = False,
) -> dict[str, Array]:
    """Runs an nd kernel. Outputs given as None are allocated, and returned by name."""
    named = _Named(inputs, outputs)
    named.call(lib.weft_nd, source, MapOptions(bool(fast_math), preamble=_optional(preamble)))
    return {name: adopt(named.context, named.args[k].array) for k, name in enumerate(named.missing)}


Path: TypeAlias = "str | os.PathLike[str]"
Defines: TypeAlias = Mapping[str, object]


def _source(
    source: Path, include_dirs: Iterable[Path], defines: Defines | None, options: LaunchOptions
) -> bytes | None:
    """The text to pass, which is None for a file. Notes the rest in `options`."""
    if isinstance(include_dirs, (str, os.PathLike)):
        include_dirs = [include_dirs]
    directories = [c_text(os.fspath(directory)) for directory in include_dirs]
    macros = [
        c_text(
            name if value is None else f"{name}={int(value) if isinstance(value, bool) else value}"
        )
        for name, value in (defines or {}).items()
    ]
    options.include_dirs = (c_char_p * len(directories))(*directories)
    options.defines = (c_char_p * len(macros))(*macros)
    options.include_dir_count, options.define_count = len(directories), len(macros)
    if isinstance(source, str):
        return c_text(source)
    options.path = c_text(os.fspath(source))
    return None


def find(
    source: Path,
    *,
    include_dirs: Iterable[Path] = (),
    defines: Defines | None = None,
    context: Context | None = None,
) -> dict[str, str]:
    """The kernels of a CUDA source: each one's name for `launch`, and its parameters."""
    options, count = LaunchOptions(), ctypes.c_int()
    text = _source(source, include_dirs, defines, options)
    context = context or context_of()
    context._call(lib.weft_list_kernels, text, None, 0, byref(count), byref(options))
    found = (KernelInfo * count.value)()
    context._call(lib.weft_list_kernels, text, found, len(found), byref(count), byref(options))
    return {k.name.decode(): k.parameters.decode() for k in found[: count.value]}


def build(
    source: Path,
    kernel: str,
    *,
    language: Literal["cuda", "opencl"] = "cuda",
    include_dirs: Iterable[Path] = (),
    defines: Defines | None = None,
    fast_math: bool = False,
    context: Context | None = None,
) -> None:
    """Compiles a kernel as its first launch would, and runs nothing."""
    options = LaunchOptions(choose("language", language, _LANGUAGES), bool(fast_math))
    text = _source(source, include_dirs, defines, options)
    (context or context_of())._call(lib.weft_build_kernel, text, c_text(kernel), byref(options))


def launch(
    source: Path,
    kernel: str,
    grid: int | Iterable[int],
    block: int | Iterable[int],
    arguments: Sequence[ArrayLike | None],
    *,
    language: Literal["cuda", "opencl"] = "cuda",
    shared_bytes: int = 0,
    variables: Mapping[str, ArrayLike] | None = None,
    include_dirs: Iterable[Path] = (),
    defines: Defines | None = None,
    fast_math: bool = False,
    context: Context | None = None,
) -> None:
    """kernel<<<grid, block, shared_bytes>>>(*arguments), for a kernel in CUDA C or OpenCL C.

    `source` is a text, or a pathlib.Path to a file. A define whose value is None is 1.
    Pass an array or None for a pointer, and a structured NumPy scalar for a struct. `variables`
    supplies __constant__ and __device__ variables by name.
    """
    variables = variables or {}
    operands: list[Operand] = []
    written: list[Operand] = []
    for x in (*arguments, *variables.values()):
        if isinstance(x, (np.void, np.ndarray)) and x.dtype.names:
            operands.append(Host(np.frombuffer(x.tobytes(), np.uint8)))
        elif isinstance(x, np.ndarray) and x.flags.writeable:
            operands.append(writable(x))
            written.append(operands[-1])
        else:
            operands.append(Number(0) if x is None else operand(x))
    options = LaunchOptions(
        choose("language", language, _LANGUAGES), bool(fast_math), c_long(shared_bytes)
    )
    if variables:
        options.variables = (c_char_p * len(variables))(*[c_text(name) for name in variables])
        options.variable_count = len(variables)
    text = _source(source, include_dirs, defines, options)
    head = text, c_text(kernel), c_shape(integers(grid)), c_shape(integers(block))
    context = context or context_of(*operands)
    context._call(lib.weft_launch, *head, len(operands), listed(operands), byref(options))
    for target in written:
        target._result()
