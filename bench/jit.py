"""Times bench/programs.py under weft.jit, beside jax.jit on a GPU and NumPy on the CPU.

    bench/jit.py [--text] [--no-peer] [FILTER]...

A case runs if its name holds any FILTER. --text also prints each program.
"""

import math
import os
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from programs import PROGRAMS, Step

import weft

BATCH_SECONDS = 0.02
BATCHES = 5


def seconds_a_step(step: Step, state: Any, wait: Callable[[Any], object]) -> float:
    """The median over batches, each of which starts from the same state and ends with a wait."""

    def batch(steps: int) -> float:
        now, start = state, time.perf_counter()
        for _ in range(steps):
            now = step(*now)
        wait(now)
        return (time.perf_counter() - start) / steps

    once = batch(1)
    if once > 1:
        return min(once, batch(1))
    steps = math.ceil(BATCH_SECONDS / batch(3))
    return statistics.median(batch(steps) for _ in range(BATCHES))


def run_peer(program: Any, size: int, on_gpu: bool) -> tuple[float, list[Any]]:
    """The time of a step, and the results of the first."""
    if not on_gpu:
        step, state = program(np, size)
        return seconds_a_step(step, state, lambda _: None), list(step(*state))
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    import jax

    jax.config.update("jax_default_matmul_precision", "highest")  # as Weft's is
    step, state = program(jax.numpy, size)
    step, state = jax.jit(step), [jax.numpy.asarray(a) for a in state]
    first = [np.asarray(a) for a in step(*state)]
    return seconds_a_step(step, state, jax.block_until_ready), first


def first_call() -> None:
    """Of a function of 50 operations. Run it with no cache of kernels."""

    def work(a: weft.Array, b: weft.Array) -> weft.Array:
        for k in range(10):
            a = weft.tanh(a * (0.5 + k) + b) - b / 3
        return a

    a = weft.ones((512, 512), "f4")
    a.context.sync()
    start = time.perf_counter()
    weft.jit(work)(a, a.copy()).numpy()
    print(f"{'first call of 50 operations':32} {time.perf_counter() - start:10.3f} s")


def main() -> int:
    filters = [word for word in sys.argv[1:] if not word.startswith("--")] or [""]
    context, ratios, failed = weft.current_context(), [], False
    print(f"{context.device.id}: {context.device.name}")
    if any(word in "first call" for word in filters):
        first_call()
    for program, sizes in PROGRAMS.items():
        for size in sizes:
            name = f"{program.__name__} {size}"
            if not any(word in name for word in filters):
                continue
            step, values = program(weft, size)
            jitted, state = weft.jit(step), [weft.asarray(a) for a in values]
            first = [a.numpy() for a in jitted(*state)]
            own = seconds_a_step(jitted, state, lambda _: context.sync())
            line = f"{name:32} {1e3 * own:10.4f} ms"
            if "--no-peer" not in sys.argv:
                peer, expected = run_peer(program, size, context.device.is_gpu)
                error = max(
                    abs(a - b).max() / abs(b).max() for a, b in zip(first, expected, strict=True)
                )
                failed |= not error < 1e-3
                ratios.append(peer / own)
                line += f"  peer {1e3 * peer:10.4f} ms  {peer / own:7.3f}x  error {error:.1e}"
            print(line, *[jitted.program] * ("--text" in sys.argv), sep="\n", flush=True)
    if ratios:
        print(f"geometric mean {statistics.geometric_mean(ratios):.3f}x, worst {min(ratios):.3f}x")
    return failed


if __name__ == "__main__":
    sys.exit(main())
