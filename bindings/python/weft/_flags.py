"""An array's `flags`."""

from dataclasses import dataclass

from ._operand import Operand, Sizes
from ._storage import ReadOnly

_SHORT = {"C": "c_contiguous", "F": "f_contiguous", "W": "writeable", "CONTIGUOUS": "c_contiguous"}


def _is_dense(shape: Sizes, strides: list[int]) -> bool:
    """With the first axis as the fastest."""
    expected = 1
    for n, stride in zip(shape, strides, strict=True):
        if n != 1 and stride != expected:
            return 0 in shape
        expected *= n
    return True


@dataclass(frozen=True)
class Flags:
    """Those of NumPy's that have a meaning on a device, as attributes or by its keys."""

    c_contiguous: bool
    f_contiguous: bool
    writeable: bool

    @classmethod
    def of(cls, a: Operand) -> "Flags":
        shape, strides = a._shape, a._view.strides[: len(a._shape)]
        writeable = type(getattr(a._view, "owner", None)) is not ReadOnly
        return cls(_is_dense(shape[::-1], strides[::-1]), _is_dense(shape, strides), writeable)

    def __getitem__(self, key: str) -> bool:
        return bool(vars(self)[_SHORT.get(key, key.lower())])
