"""Random shapes of every family, beside the faster of CuPy and PyTorch, or beside NumPy and SciPy.

    WEFT_LIBRARY=build/.libs/libweft.so PYTHONPATH=bindings/python WEFT_DEVICE=gpu \\
        python3 bench/sweep.py SEED [WORD]...

The words select cases by their lines. Each result is checked against CuPy's or NumPy's. On a GPU a
stencil is timed beside a copy of its input. Most of a first run goes to compiling, which several
processes can share, each with `--only check --part K N`.
"""

import argparse
import math
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy

import weft

from shapes.cases import draw_cases
from shapes.draws import Case
from shapes.libraries import Library, Names, Torch, open_cupy, open_numpy, open_weft
from timing import queued_seconds

SPAN = 1e-3  # seconds of a batch of calls
SHORT_CALL = 30e-6  # under which a time is mostly Python's, and so never the worst case
COMPARED_ELEMENTS = 100_000
LARGE_ARRAY = 2e7  # elements, after which the libraries give their memory back
COPIES = {"cupy": "a.copy()", "torch": "a.clone()"}


class Timing(NamedTuple):
    family: str
    case: Case
    seconds: float
    peer: str
    peer_seconds: float

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.seconds

    def __str__(self) -> str:
        times = f"{1e3 * self.seconds:9.4f} ms {self.peer:5} {1e3 * self.peer_seconds:9.4f}"
        return f"{self.ratio:6.2f}x {times}  {self.case}"


def call_of(case: Case, library: str, names: Names) -> Callable[[], object]:
    code = compile(case.spellings.get(library, case.call), case.label, "eval")
    return lambda: eval(code, names)


def sample_of(case: Case, library: Library, names: Names) -> Any:
    """Evenly spaced elements of the result, from its last one back."""
    result = eval(case.compared, names | {"r": call_of(case, library.name, names)()}).ravel()
    return library.download(result[:: -(result.size // COMPARED_ELEMENTS | 1)].copy())


def error_of(case: Case, ours: Library, reference: Library) -> float:
    """In units of what is allowed, which is the square root of the inputs' precision."""
    found, wanted = (sample_of(case, x, x.prepare(case)) for x in (ours, reference))
    if found.shape != wanted.shape:
        return math.inf
    allowed = math.sqrt(numpy.finfo(case.inputs[0].dtype).eps) * abs(wanted).max()
    return float(abs(found - wanted).max() / max(allowed, sys.float_info.min))


def time_peers(case: Case, reference: Library, torch: Torch | None) -> tuple[str, float]:
    if case.against_copy and torch:
        case = Case(case.label, case.inputs, "", COPIES)
    names, times = reference.prepare(case), {}
    reference.wait()
    time.sleep(reference.rest)
    if torch and case.spellings.get("torch") != "":
        run = call_of(case, "torch", torch.adopt(names))
        times["torch"] = queued_seconds(run, torch.wait, SPAN)
    run = call_of(case, reference.name, names)
    clear_loser = max(3 * times.get("torch", math.inf), SPAN)
    times[reference.name] = queued_seconds(run, reference.wait, SPAN, clear_loser)
    return min(times.items(), key=lambda named: named[1])


def summarise(timings: list[Timing]) -> None:
    for family in [*dict.fromkeys(t.family for t in timings), "all"]:
        chosen = [t for t in timings if family in (t.family, "all")]
        mean = statistics.geometric_mean(t.ratio for t in chosen)
        long = [t for t in chosen if t.seconds >= SHORT_CALL] or chosen
        worst = min(long, key=lambda t: t.ratio)
        print(f"{family:15} {len(chosen):3} cases, geometric mean {mean:5.2f}x, worst {worst}")


def read_command_line() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--largest", type=float, default=1e8, help="elements of an array")
    parser.add_argument("--only", choices=("check", "time"))
    parser.add_argument("--part", type=int, nargs=2, default=(0, 1), metavar=("K", "N"))
    return parser.parse_args()


def main() -> int:
    line, device = read_command_line(), weft.current_context().device
    cases = draw_cases(line.seed, line.largest)
    cases = [(f, case) for f, case in cases if any(word in f"{f} {case}" for word in line.words)]
    ours, reference = open_weft(), open_cupy() if device.is_gpu else open_numpy()
    torch = Torch() if device.is_gpu and line.only != "check" else None
    print(f"{device.name} ({device.id}), seed {line.seed}")
    timings, wrong = [], 0
    for family, case in cases[line.part[0] :: line.part[1]]:
        if line.only != "time" and not (error := error_of(case, ours, reference)) <= 1:
            wrong += 1
            print(f"WRONG, by {error:.1e} times what is allowed: {case}", flush=True)
        if line.only != "check":
            run = call_of(case, "weft", ours.prepare(case))
            time.sleep(reference.rest)
            seconds = queued_seconds(run, ours.wait, SPAN)
            timings.append(Timing(family, case, seconds, *time_peers(case, reference, torch)))
            print(timings[-1], flush=True)
        if max(math.prod(x.shape) for x in case.inputs) > LARGE_ARRAY:
            ours.release()
            reference.release()
            if torch:
                torch.release()
    if timings:
        summarise(timings)
    return wrong > 0


if __name__ == "__main__":
    sys.exit(main())
