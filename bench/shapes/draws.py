"""Random shapes, dtypes and layouts, and the description of a case."""

import math
import random
from dataclasses import dataclass, field
from typing import TypeAlias

Shape: TypeAlias = tuple[int, ...]
REALS = ("float32", "float64")
FLOATS = (*REALS, "complex64", "complex128")
SHORT_NAMES = dict(zip(FLOATS, ("f32", "f64", "c64", "c128"), strict=True))


@dataclass
class Input:
    """Noise in [-1, 1), seen through a view."""

    shape: Shape
    dtype: str
    order: Shape = ()  # of the axes in memory, where that is not C's
    margin: int = 0  # elements that a slice leaves out at the start of each row
    step: int = 1  # along each row

    def __str__(self) -> str:
        view = " stored " + "".join(map(str, self.order)) if self.order else ""
        view += f" [{self.margin}::{self.step}]" if self.margin else ""
        return "x".join(map(str, self.shape)) + view


@dataclass
class Case:
    """Python texts over `np` and the inputs a, b and c, written for NumPy and SciPy."""

    label: str
    inputs: list[Input]
    call: str
    spellings: dict[str, str] = field(default_factory=dict)  # of the call in other libraries
    setup: str = ""  # statements that run first, and are not timed
    compared: str = "r"  # what of the result r must agree between libraries
    against_copy: bool = False  # on a GPU, the peers only copy `a`

    def __str__(self) -> str:
        inputs = ", ".join(map(str, self.inputs))
        return f"{self.label} {SHORT_NAMES[self.inputs[0].dtype]} {inputs}"


def _is_prime(n: int) -> bool:
    return all(n % factor for factor in range(2, math.isqrt(n) + 1))


class Draws(random.Random):
    """A stream of choices, for arrays of 10^5 to `largest` elements."""

    def __init__(self, seed: str, largest: float) -> None:
        super().__init__(seed)
        self.largest = largest

    def between(self, low: float, high: float) -> float:
        """Log-uniform; or `high`, if that is the smaller."""
        return math.exp(self.uniform(math.log(min(low, high)), math.log(high)))

    def elements(self, share: float = 1) -> float:
        return self.between(1e5, share * self.largest)

    def extent(self, about: float) -> int:
        """A third are primes, and another third odd."""
        n, kind = max(round(about), 2), self.randrange(3)
        while kind == 0 and not _is_prime(n):
            n -= 1
        return n | 1 if kind == 1 else n

    def shape(self, rank: int, elements: float, shortest: int = 2) -> Shape:
        cuts = [0, *sorted(self.random() for _ in range(rank - 1)), 1]
        free = max(elements / shortest**rank, 1)
        return tuple(self.extent(shortest * free ** (cuts[k + 1] - cuts[k])) for k in range(rank))

    def view(self, shape: Shape, dtype: str, batch_axes: int = 0) -> Input:
        """Of ten views, two are transposed and two are slices, one of those with a step."""
        kind, axes = self.randrange(10), list(range(batch_axes, len(shape)))
        if kind < 2 and len(axes) > 1:
            while axes == sorted(axes):
                self.shuffle(axes)
            return Input(shape, dtype, order=(*range(batch_axes), *axes))
        if kind in (2, 3):
            return Input(shape, dtype, margin=self.randint(1, 3), step=kind - 1)
        return Input(shape, dtype)

    def array(self, dtypes: tuple[str, ...] = FLOATS, share: float = 1) -> Input:
        shape = self.shape(self.choice((1, 2, 2, 2, 3, 3, 4)), self.elements(share))
        return self.view(shape, self.choice(dtypes))

    def vector(self, dtypes: tuple[str, ...] = FLOATS, share: float = 1) -> Input:
        return Input(self.shape(1, self.elements(share)), self.choice(dtypes))
