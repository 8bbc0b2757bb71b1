"""The commonest calls on 8 x 8 floats, in Weft and in PyTorch, on a GPU or else on the CPU.

WEFT_LIBRARY=build/.libs/libweft.so PYTHONPATH=bindings/python python3 bench/small_calls.py

The two take turns. A time is that of the fastest batch, which ends by waiting for the device.
"""

import importlib
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import weft

CALLS, BATCHES = 200, 100
CASES: dict[str, Callable[[Any, Any], object]] = {
    "a + b": lambda a, b: a + b,
    "a * 0.5": lambda a, b: a * 0.5,
    "a.sum()": lambda a, b: a.sum(),
    "a[1:-1]": lambda a, b: a[1:-1],
}


def microseconds(
    call: Callable[[Any, Any], object], a: Any, b: Any, wait: Callable[[], object]
) -> float:
    start = time.perf_counter()
    for _ in range(CALLS):
        call(a, b)
    wait()
    return (time.perf_counter() - start) / CALLS * 1e6


def main() -> None:
    torch, context = importlib.import_module("torch"), weft.current_context()
    place, wait = ("cuda", torch.cuda.synchronize) if context.device.is_gpu else ("cpu", int)
    values = np.random.default_rng(0).random((2, 8, 8), np.float32)
    a, b = map(weft.asarray, values)
    c, d = (torch.tensor(x, device=place) for x in values)
    print(f"{context.device.name} ({context.device.id})\nµs a call   Weft PyTorch")
    for label, call in CASES.items():
        times = [
            (microseconds(call, a, b, context.sync), microseconds(call, c, d, wait))
            for _ in range(BATCHES)
        ]
        own, other = np.min(times, axis=0)
        print(f"{label:9} {own:6.2f} {other:7.2f} {other / own:6.2f}x")


if __name__ == "__main__":
    main()
