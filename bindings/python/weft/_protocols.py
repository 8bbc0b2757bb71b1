"""What NumPy's own functions and ufuncs do with Weft's arrays (NEP 13 and NEP 18).

Weft's function of the same name serves where it can. Where there is none, or it refuses an
argument, NumPy's runs on copies on the host. Those are read-only, and so is any view of them, so
that no write is lost. Only what NumPy is asked to write to is writable, and is copied back.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any

import numpy as np

from ._creation import copyto
from ._storage import is_array

Function = Callable[..., Any]
COUNTERPARTS: dict[object, Function] = {}
_CHANGE_THEIR_FIRST = {np.copyto, np.fill_diagonal, np.place, np.put, np.put_along_axis, np.putmask}
# Weft's take other arguments.
_NAMESAKES = {"load", "save"}


def register(ours: dict[str, Any], names: list[str], theirs: ModuleType) -> None:
    for name in set(names) - _NAMESAKES:
        model = vars(theirs).get(name)
        if callable(model) and model is not ours[name]:
            COUNTERPARTS[model] = ours[name]


def _outputs(function: Function, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
    named = dict(kwargs)
    with suppress(TypeError, ValueError):
        named.update(inspect.signature(function).bind(*args, **kwargs).arguments)
    found = list(named["out"]) if isinstance(named.get("out"), tuple) else [named.get("out")]
    if function in _CHANGE_THEIR_FIRST or function.__name__ == "at":
        found += args[:1] or list(kwargs.values())[:1]
    return list(filter(is_array, found))


def _on_host(function: Function, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    written = {id(x): (x, x.numpy()) for x in _outputs(function, args, kwargs)}

    def lowered(x: Any) -> Any:
        if type(x) in (list, tuple):
            return type(x)(map(lowered, x))
        if not is_array(x):
            return x
        if id(x) in written:
            return written[id(x)][1]
        copy = x.numpy()
        copy.flags.writeable = False
        return copy

    def raised(x: Any) -> Any:
        return next((array for array, copy in written.values() if x is copy), x)

    result = function(*lowered(args), **{name: lowered(x) for name, x in kwargs.items()})
    for array, copy in written.values():
        copyto(array, copy)
    return tuple(map(raised, result)) if type(result) is tuple else raised(result)


def call(
    model: Function, ours: Function | None, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    if ours is not None:
        with suppress(TypeError, NotImplementedError):  # NumPy raises its own, if one is due
            return ours(*args, **kwargs)
    return _on_host(model, args, kwargs)


def is_foreign(kind: type, protocol: str) -> bool:
    """Whether a type has its own answer to NumPy's calls, as xarray's and Dask's arrays do."""
    own = getattr(kind, protocol, None)
    return (
        own is not None
        and own is not getattr(np.ndarray, protocol)
        and kind.__module__.partition(".")[0] != "weft"
    )
