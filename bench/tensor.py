"""weft_einsum in f64 beside torch.einsum on a GPU, or numpy.einsum(optimize=True) on the CPU.

    WEFT_LIBRARY=build/.libs/libweft.so PYTHONPATH=bindings/python WEFT_DEVICE=gpu \\
        python3 bench/tensor.py CASES [FILTER]...

CASES has a contraction on each line, as "ij,jk->ik i=8 j=9 k=7". Both sides leave the result in C
order. Each --tune times Weft once more with that value of $WEFT_TUNE.
"""

import argparse
import importlib
import math
import os
import statistics
import sys
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import weft

from timing import queued_seconds

Values: TypeAlias = NDArray[np.float64]
EXTRA_CASES = [
    "nij,njk->nik n=1048576 i=8 j=8 k=8",
    "ijk->j i=256 j=512 k=256",
    "ijk->ik i=256 j=512 k=256",
    "ij,ij->i i=1048576 j=24",
    "ij,ji-> i=4096 j=4096",
    "i,j->ij i=4096 j=8192",
    "nii->ni n=4194304 i=3",
]


def time_torch(subscripts: str, operands: list[Values], result: Values) -> tuple[float, float]:
    torch: Any = importlib.import_module("torch")
    tensors = [torch.from_numpy(x).cuda() for x in operands]

    def run() -> Any:
        return torch.einsum(subscripts, *tensors).contiguous()

    error = (run() - torch.from_numpy(result).cuda()).norm() / run().norm()
    return queued_seconds(run, torch.cuda.synchronize), float(error)


def time_numpy(subscripts: str, operands: list[Values], result: Values) -> tuple[float, float]:
    out = np.empty_like(result)
    seconds = queued_seconds(lambda: np.einsum(subscripts, *operands, out=out, optimize=True), int)
    return seconds, float(np.linalg.norm(out - result) / np.linalg.norm(out))


def time_case(case: str, noise: Values, tunings: list[str]) -> float:
    """Prints a line, and returns the peer's time over Weft's."""
    subscripts, *extents = case.split()
    sizes = {extent[0]: int(extent[2:]) for extent in extents}
    shapes = [[sizes[i] for i in word] for word in subscripts.replace("->", ",").split(",")]
    operands = [noise[i : i + math.prod(s)].reshape(s) for i, s in enumerate(shapes[:-1])]
    result = np.full(shapes[-1], np.nan)
    *arrays, out = map(weft.asarray, [*operands, result])
    context = weft.current_context()

    def time_weft(tuning: str) -> float:
        if tunings:
            os.environ["WEFT_TUNE"] = tuning
            context.trim()
        return queued_seconds(lambda: weft.einsum(subscripts, *arrays, out=out), context.sync)

    for tuning in tunings:
        print(f"{subscripts:20} {1e3 * time_weft(tuning):10.4f} ms  {tuning}")
    seconds = time_weft("")
    weft.copyto(result, out)
    del arrays[:]

    on_cpu = os.environ["WEFT_DEVICE"] == "cpu"
    peer, error = (time_numpy if on_cpu else time_torch)(subscripts, operands, result)
    moved, flops = 8 * sum(map(math.prod, shapes)), 2 * math.prod(sizes.values())
    print(
        f"{subscripts:20} {1e3 * seconds:10.4f} ms {moved / seconds / 1e9:7.1f} GB/s",
        f"{flops / seconds / 1e12:7.3f} TFLOP/s  {'numpy' if on_cpu else 'torch'}",
        f"{1e3 * peer:10.4f} ms {peer / seconds:6.2f}x  error {error:.1e}",
        flush=True,
    )
    if not error < 1e-12:
        sys.exit("the results differ")
    return peer / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("filters", nargs="*", default=[""])
    parser.add_argument("--tune", action="append", default=[])
    line = parser.parse_args()
    listed = [case for case in line.cases.read_text().splitlines() if case[:1].isalpha()]
    noise = np.random.default_rng(0).uniform(-1, 1, (1 << 26) + 16)
    ratios = {
        case: time_case(case, noise, line.tune)
        for case in listed + EXTRA_CASES
        if any(word in case for word in line.filters)
    }
    if found := [ratios[case] for case in listed if case in ratios]:
        mean = statistics.geometric_mean(found)
        print(f"{len(found)} listed cases: geometric mean {mean:.2f}x, worst {min(found):.2f}x")


if __name__ == "__main__":
    main()
