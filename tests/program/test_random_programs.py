"""Seeded programs of views, in-place updates and reductions give what NumPy does, step by step."""

import os

import numpy as np
import pytest

import weft

from commands import DEVICE

FIRST = int(os.environ.get("WEFT_TEST_SEED", 0))
SEEDS = range(
    FIRST, FIRST + int(os.environ.get("WEFT_TEST_SEEDS", 6 if DEVICE == "opencl" else 24))
)


class Author:
    """Writes a line at a time, and runs it with NumPy to know the shapes."""

    def __init__(self, seed):
        self.rng = rng = np.random.default_rng(seed)
        # The largest reach the choices that only pay for large arrays.
        sizes = [[2, 3, 4, 5, 6], [3, 8, 12, 17], [3, 70, 96]][seed % 3]
        shape = rng.choice(sizes, rng.integers(1, 4))
        self.memory = rng.uniform(-1, 1, (3, *shape))
        self.names = dict(zip("abc", self.arguments(np, self.memory.copy()), strict=True), xp=np)
        self.lines = []

    def arguments(self, xp, memory):
        """Apart, or parts of one array that may overlap."""
        kind = self.memory.size % 5
        if kind < 3:
            return [xp.asarray(memory[k].copy()) for k in range(3)]
        memory = xp.asarray(memory)
        return [memory[0], memory[1] if kind == 3 else memory[0, ::-1], memory[2]]

    def pick(self, options):
        return options[self.rng.integers(len(options))]

    def shape(self, text):
        return np.shape(eval(text, self.names))

    def name(self):
        names = [name for name in self.names if len(name) <= 3 and name != "xp"]
        return self.pick(names[-3:] if self.rng.random() < 0.6 else names)

    def part(self, size, count):
        """A slice of `count` of an axis's elements."""
        step = (
            self.pick([1, 1, 1, 1, -1, 2, -2])
            if 2 * count - 1 <= size
            else self.pick([1, 1, 1, -1])
        )
        first = int(self.rng.integers(size - (count - 1) * abs(step)))
        last = first + (count - 1) * abs(step)
        return (
            f"{first}:{last + 1}:{step}"
            if step > 0
            else f"{last}:{first - 1 if first else ''}:{step}"
        )

    def view(self):
        x = self.name()
        shape, chance = self.shape(x), self.rng.random()
        if chance < 0.5:
            return x
        if chance < 0.6:
            return f"{x}.transpose({self.rng.permutation(len(shape)).tolist()})"
        counts = [max(n - self.pick([0, 0, 1, 2, n // 2, n]), 1) for n in shape]
        return f"{x}[{', '.join(map(self.part, shape, counts))}]"

    def fitting(self, shape):
        """An operand that broadcasts to the shape."""
        for _ in range(8):
            x = self.name()
            own = self.shape(x)
            if len(own) <= len(shape):
                counts = [
                    m if n >= m else 1
                    for n, m in zip(own, shape[len(shape) - len(own) :], strict=True)
                ]
                return f"{x}[{', '.join(map(self.part, own, counts))}]"
        return "0.75"

    def expression(self):
        x = self.view()
        shape = self.shape(x)
        y, axis = self.fitting(shape), int(self.rng.integers(len(shape)))
        mode = self.pick(["constant", "edge", "wrap", "reflect"])
        return self.pick(
            [
                f"{x} + {y}",
                f"{x} * {y} - 0.5",
                f"xp.sin({x}) - {y}",
                f"xp.maximum({x}, {y})",
                f"{x}.copy()",
                f"xp.roll({x}, {self.pick([1, -1, 2])}, {axis})",
                f"xp.roll({x}, 1, {axis}) - {y}",
                f"xp.pad({x}, {self.pick([1, (2, 0)])}, mode='{mode}')",
                f"xp.concatenate([{x}, {x} * {y}], {axis})",
                f"xp.stack([{x} - {y}, {x}, {x} * 2], {self.pick([0, -1])}).sum({axis})",
                f"{x}.{self.pick(['sum', 'max', 'mean', 'min'])}({axis}, keepdims=True) / 4",
                f"{x} - ({x} * {y}).mean()",
                f"({x} + {y}).cumsum({axis}) / 8",
                f"({x} * 1).reshape({shape[::-1]})",
                f"({x} * 1j + {y}).conj().imag.copy()",
                f"xp.sort({x}, {axis})",
            ]
        )

    def add_line(self):
        if self.rng.random() < 0.4:
            target = self.view()
            y = self.fitting(self.shape(target))
            update = self.pick(
                [f"= {y} * 1", f"+= {y} * 0.5", f"= xp.cos({y})", f"*= {y} + 0", "= 0.25"]
            )
            line = f"{target}[...] {update}"
        else:
            line = f"t{len(self.lines)} = {self.expression()}"
        exec(line, self.names)
        self.lines.append(line)

    def source(self):
        for _ in range(self.rng.integers(6, 18)):
            self.add_line()
        results = ", ".join(sorted({self.name(), self.name()}))
        return "\n    ".join(["def step(a, b, c):", *self.lines, f"return [{results}]"])


def compiled(source, xp):
    names = {"xp": xp}
    exec(source, names)
    return names["step"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_program(seed):
    author = Author(seed)
    source = author.source()
    plain, jitted = compiled(source, np), weft.jit(compiled(source, weft))
    for _ in range(2):
        on_host = author.arguments(np, author.memory.copy())
        on_device = author.arguments(weft, author.memory.copy())
        expected, results = plain(*on_host), jitted(*on_device)
        story = f"{author.memory.shape}\n{source}\n{jitted.program}"
        assert "unfused" not in story
        for result, wanted in zip(results + on_device, expected + on_host, strict=True):
            tolerance = 1e-11 * max(abs(wanted).max(), 1)
            np.testing.assert_allclose(result.numpy(), wanted, 0, tolerance, err_msg=story)
        author.memory = author.rng.uniform(-1, 1, author.memory.shape)
