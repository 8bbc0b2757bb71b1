"""Builds the wheel, installs it into a clean environment, and runs it away from the checkout and
with no compiler. `tools/test --all` runs this. The library is built small and unoptimised, unless
$WEFT_CONFIGURE_FLAGS says otherwise, and $WEFT_WHEEL_SOURCE may name a git URL to install."""

import os

from commands import ROOT, run

PROGRAM = """
import importlib.metadata, pathlib, sys
import numpy as np
import weft

package = pathlib.Path(weft.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists()
assert str(package.resolve() / "libweft.so") in pathlib.Path("/proc/self/maps").read_text()
assert weft.__version__ == importlib.metadata.version("weft")

x = np.arange(12.0).reshape(3, 4)
a = weft.asarray(x)
assert np.array_equal((a @ a.T + 1)[::-1], (x @ x.T + 1)[::-1])
assert np.allclose(weft.fft.rfft(a), np.fft.rfft(x))
assert np.allclose(weft.sqrt(a).std(0), np.sqrt(x).std(0))
"""


def test_pip_install(tmp_path):
    small = "CFLAGS=-O0 --without-opencl --disable-clones"
    settings = dict.fromkeys(["WEFT_LIBRARY", "PYTHONPATH", "LD_LIBRARY_PATH"], None)
    settings |= {"WEFT_CONFIGURE_FLAGS": os.environ.get("WEFT_CONFIGURE_FLAGS", small)}
    settings |= {"WEFT_DEVICE": "cpu", "WEFT_CACHE_DIR": "", "cwd": tmp_path}
    if not (source := os.environ.get("WEFT_WHEEL_SOURCE")):
        run(ROOT / "tools/wheel", tmp_path, **settings)
        (source,) = tmp_path.glob("weft-*-abi3-manylinux*.whl")
    run("python3", "-m", "venv", "venv", **settings)
    run(tmp_path / "venv/bin/pip", "install", "--quiet", "--no-compile", source, **settings)
    run(tmp_path / "venv/bin/python", "-c", PROGRAM, PATH=tmp_path / "none", **settings)
