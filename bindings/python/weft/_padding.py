"""numpy.pad."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._creation import asarray, linspace
from ._quantiles import median
from ._reductions import max as largest
from ._reductions import mean
from ._reductions import min as smallest
from ._storage import allocate, is_array

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["pad"]

_STATISTICS: dict[str, Any] = {
    "maximum": largest,
    "minimum": smallest,
    "mean": mean,
    "median": median,
}
# Each mode's keyword, and its default.
_KEYWORDS: dict[str, dict[str, Any]] = {
    "constant": {"constant_values": 0},
    "linear_ramp": {"end_values": 0},
    **{mode: {"stat_length": None} for mode in _STATISTICS},
    **{mode: {"reflect_type": "even"} for mode in ("reflect", "symmetric")},
    **{mode: {} for mode in ("edge", "wrap", "empty")},
}


def _pairs(given: Any, rank: int) -> list[Any]:
    """For each axis, a value for its start and one for its end."""
    if is_array(given):
        return [(pair[0], pair[1]) for pair in given._broadcast((rank, 2))]
    if not isinstance(given, (list, tuple, np.ndarray)):
        return [(given, given)] * rank
    return list(np.broadcast_to(np.asarray(given), (rank, 2)).tolist())


def _extend(line: Array, start: int, n: int, mode: str, value: Any) -> None:
    """Fills `line` along its first axis, behind the n elements of the input from `start` on."""
    end = start + n
    rest, edge = line[end:], line[end - 1 : end]
    if mode == "constant":
        rest[...] = value
    elif mode == "edge" or (n == 1 and mode in ("reflect", "symmetric")):
        rest[...] = edge
    elif mode == "linear_ramp":
        rest[::-1] = linspace(value, edge[0], len(rest), False, dtype=line.dtype)
    elif mode in _STATISTICS:
        statistic = _STATISTICS[mode](line[end - (n if value is None else min(value, n)) : end], 0)
        rounds = line.dtype.kind in "iu" and statistic.dtype.kind == "f"
        rest[...] = np.rint(statistic) if rounds else statistic
    elif mode != "empty":
        skip = int(mode == "reflect")
        while end < len(line):  # each step appends whole periods, and so doubles their number
            count = min(end - start - skip, len(line) - end)
            if mode == "wrap":
                part = line[start : start + count]
            else:
                part = line[end - skip - count : end - skip][::-1]
            line[end : end + count] = 2 * line[end - 1 : end] - part if value == "odd" else part
            end += count


def pad(array: ArrayLike, pad_width: ArrayLike, mode: str = "constant", **kwargs: Any) -> Array:
    """numpy.pad, in each of its named modes."""
    x = asarray(array)
    if callable(mode):
        raise TypeError("mode must be a name, and not a function")
    if mode not in _KEYWORDS:
        raise ValueError(f"mode is {mode!r}, and must be one of {tuple(_KEYWORDS)}")
    if unknown := set(kwargs) - set(_KEYWORDS[mode]):
        raise ValueError(f"the mode {mode!r} takes no {', '.join(unknown)}")
    if np.asarray(pad_width).dtype.kind not in "iu":
        raise TypeError("pad_width must hold integers")
    widths = _pairs(np.asarray(pad_width), x.ndim)
    if any(width < 0 for pair in widths for width in pair):
        raise ValueError("pad_width must not be negative")
    values = _pairs(next(iter({**_KEYWORDS[mode], **kwargs}.values()), None), x.ndim)
    inner = [slice(before, before + n) for (before, _), n in zip(widths, x.shape, strict=True)]
    shape = tuple(n + sum(pair) for n, pair in zip(x.shape, widths, strict=True))
    result = allocate(x.context, shape, x.dtype)
    result[(*inner, ...)] = x
    for k, ((before, after), n) in enumerate(zip(widths, x.shape, strict=True)):
        if not n and before + after and mode not in ("constant", "empty"):
            raise ValueError(f"the mode {mode!r} cannot extend axis {k}, which is empty")
        line = result[(..., *inner[k + 1 :])].swapaxes(0, k)
        if before:
            _extend(line[::-1], after, n, mode, values[k][0])
        if after:
            _extend(line, before, n, mode, values[k][1])
    return result
