"""Prints the table of docs/numpy.md: the functions that the installed NumPy has and Weft lacks."""

from types import ModuleType

import numpy as np

import weft

PLACES: dict[str, tuple[ModuleType | type, ModuleType | type]] = {
    "`numpy`": (np, weft),
    "`numpy.ndarray`": (np.ndarray, weft.Array),
    "`numpy.fft`": (np.fft, weft.fft),
    "`numpy.linalg`": (np.linalg, weft.linalg),
    "`numpy.random.Generator`": (np.random.Generator, weft.random.Generator),
}


def lacking(theirs: ModuleType | type, ours: ModuleType | type) -> list[str]:
    functions = (
        name for name, x in vars(theirs).items() if callable(x) and not isinstance(x, type)
    )
    return sorted(
        name for name in functions if name[0] != "_" and name != "test" and not hasattr(ours, name)
    )


print(f"| In NumPy {np.__version__} | Weft lacks |\n|---|---|")
for place, pair in PLACES.items():
    print(f"| {place} | {', '.join(f'`{name}`' for name in lacking(*pair)) or 'nothing'} |")
