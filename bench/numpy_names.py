"""NumPy's functions on 10^7 doubles, in Weft and in CuPy, or in NumPy where there is no CuPy.

WEFT_LIBRARY=build/.libs/libweft.so PYTHONPATH=bindings/python python3 bench/numpy_names.py [K N]

A time is that of the fastest of several runs, each of which ends by waiting for the device. With K
and N it only runs every N-th function from the K-th on, once, which fills the kernel caches.
"""

import importlib
import importlib.util
import math
import re
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy

import weft

SIZE, RUNS = 10**7, 5
# x and y are vectors, m is x as a matrix, z is complex, k holds integers under 1000, g has NaNs.
CALLS = """sqrt(x); exp(x); arctan2(x, y); logaddexp(x, y); sin(z); arctanh(z); gcd(k, k[::-1])
clip(x, 0.2, 0.8); round(x, 2); nan_to_num(g); isclose(x, y); allclose(x, y); angle(z); sinc(x)
where(x > y, x, y); sum(m, 0); ptp(x); std(x); count_nonzero(k); average(x, weights=y); cumsum(x)
nansum(g); nanmean(g); nanstd(g); nanmax(g); median(x); percentile(x, [5, 95]); cov(m[:, :500].T)
cov(x, y); roll(m, 7, 1); pad(m, 3); pad(m, 3, 'reflect'); tile(x[:1000], 10000); repeat(m, 2, 0)
vstack([x, y]); column_stack([x, y]); meshgrid(x[:2500], y[:2000]); triu(m); outer(x[:4000], m[0])
kron(m[:100, :100], m[:40, :25]); dot(x, y); tensordot(m, m); cross(p, p[::-1]); diff(x)
gradient(x); gradient(m); trapezoid(x); interp(x, t, t); convolve(x, y[:9], 'same'); bincount(k)
bincount(k, x); digitize(x, t); unique(k); isin(k, k[:100]); argwhere(m > 0.5); polyval(y[:4], x)
add.accumulate(m, 1); multiply.outer(x[:4000], m[0]); select([x > y], [x])"""


def operands(np: Any) -> dict[str, Any]:
    rng = numpy.random.default_rng(0)
    x, y = (np.asarray(rng.random(SIZE)) for _ in range(2))
    named = {"np": np, "x": x, "y": y, "m": x.reshape(4000, -1), "z": x + 1j * y}
    named |= {"k": (1000 * x).astype(int), "g": np.where(y < 0.1, math.nan, x)}
    return named | {"t": np.linspace(0, 1, 1000), "p": x[: SIZE // 3 * 3].reshape(-1, 3)}


def milliseconds(call: str, names: dict[str, Any], wait: Callable[[], object], runs: int) -> float:
    if not hasattr(names["np"], "trapezoid"):
        call = call.replace("trapezoid", "trapz")
    code, times = compile(f"np.{call}", call, "eval"), []
    for _ in range(runs):
        wait()
        start = time.perf_counter()
        eval(code, names)
        wait()
        times.append(time.perf_counter() - start)
    return 1e3 * min(times)


def main() -> None:
    peer = importlib.import_module("cupy" if importlib.util.find_spec("cupy") else "numpy")
    wait = peer.cuda.Device().synchronize if peer is not numpy else lambda: None
    ours, theirs, context = operands(weft), operands(peer), weft.current_context()
    first, step = map(int, sys.argv[1:] or (0, 1))
    runs, ratios = RUNS if step == 1 else 1, {}
    print(f"{context.device.name} ({context.device.id})\n{'ms':36}    Weft {peer.__name__:>7}")
    for call in re.split(r"; |\n", CALLS)[first::step]:
        own = milliseconds(call, ours, context.sync, runs)
        try:
            other = milliseconds(call, theirs, wait, runs)
        except (AttributeError, NotImplementedError, TypeError) as error:
            print(f"{call:36} {own:7.3f}  the peer raises {type(error).__name__}")
            continue
        ratios[call] = other / own
        print(f"{call:36} {own:7.3f} {other:7.3f} {ratios[call]:6.2f}x", flush=True)
    mean = math.exp(numpy.log(list(ratios.values())).mean())
    print(f"geometric mean {mean:.2f}x, worst {min(ratios.values()):.2f}x")


if __name__ == "__main__":
    main()
