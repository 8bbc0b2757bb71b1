"""Arrays made of others."""

from collections.abc import Iterable

from numpy.typing import ArrayLike

from ._array import Array
from ._copies import assign
from ._creation import asarray
from ._dtypes import promote
from ._operand import Operand, axis_of, context_of, integers, operand, replaced
from ._storage import Out, output, read_only


def broadcast_to(array: ArrayLike, shape: int | Iterable[int]) -> Array:
    """numpy.broadcast_to: a read-only view that repeats elements."""
    return read_only(asarray(array)._broadcast(integers(shape)))


def _operands(arrays: Iterable[ArrayLike]) -> list[Operand]:
    parts = list(map(operand, arrays))
    if not parts:
        raise ValueError("there is no array to join")
    return parts


def _join(parts: list[Operand], axis: int, out: Out | None) -> Out:
    first, context = parts[0]._shape, context_of(*parts, out)
    for k, x in enumerate(parts):
        if len(x._shape) != len(first) or replaced(x._shape, axis, first[axis]) != first:
            raise ValueError(f"array {k} of shape {x._shape} does not join one of {first}")
    shape = replaced(first, axis, sum(x._shape[axis] for x in parts))
    joined, start = output(context, None, shape, promote(*{x._dtype for x in parts})), 0
    target = joined if out is None else output(context, out, shape, joined._dtype)
    for x in parts:
        assign(context, x, joined._slice(axis, slice(start, start + x._shape[axis])))
        start += x._shape[axis]
    if target is not joined:  # only now, as it may overlap the parts
        assign(context, joined, target)
    result: Out = target._result()
    return result


def concatenate(arrays: Iterable[ArrayLike], axis: int | None = 0, out: Out | None = None) -> Out:
    """numpy.concatenate."""
    if axis is None:
        arrays = list(arrays)
        context = context_of(*arrays, out)
        arrays, axis = [asarray(a, context=context)._flat() for a in arrays], 0
    parts = _operands(arrays)
    return _join(parts, axis_of(axis, len(parts[0]._shape)), out)


def stack(arrays: Iterable[ArrayLike], axis: int = 0, out: Out | None = None) -> Out:
    """numpy.stack."""
    parts = _operands(arrays)
    shape = parts[0]._shape
    if any(x._shape != shape for x in parts):
        raise ValueError(f"the arrays to stack have shapes {[x._shape for x in parts]}")
    axis = axis_of(axis, len(shape) + 1)
    return _join([x._with_axis(axis) for x in parts], axis, out)
