"""For pytest's files: where things are, which device is tested, and how to run a program."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BUILD = Path.cwd()
DATA = Path(os.environ.get("WEFT_DATA", ROOT / "../shared/data")).resolve()
IS_SANITIZED = bool(os.environ.get("WEFT_SANITIZED"))
IS_LOADABLE = (BUILD / ".libs/libweft.so").exists() and not IS_SANITIZED

# "opencl" stands for a processor behind OpenCL, where each new kernel takes about a second.
KINDS = "cpu", "opencl", "gpu", "cuda"
DEVICE = os.environ.setdefault("WEFT_DEVICE", "cpu").partition(":")[0]
everywhere = pytest.mark.on(*KINDS)
on_cpu = pytest.mark.on("cpu")  # also for a test that no device could change
on_opencl = pytest.mark.on("opencl")
on_devices = pytest.mark.on("opencl", "gpu", "cuda")
on_fast_devices = pytest.mark.on("cpu", "gpu", "cuda")

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the public data is absent")
takes_long = pytest.mark.skipif(IS_SANITIZED, reason="the sanitizers watch a smaller case")
needs_loadable = pytest.mark.skipif(
    not IS_LOADABLE, reason="it needs a shared libweft without sanitizers"
)


def data_files(*patterns):
    """Parameters for a test: the public files that match, or a skip where there are none."""
    paths = sorted(path for pattern in patterns for path in DATA.glob(pattern))
    absent = pytest.param(None, marks=pytest.mark.skip("the public data is absent"))
    return [pytest.param(path, id=path.name) for path in paths] or [absent]


def configured(name):
    """A variable of the Makefile."""
    return re.search(f"^{name} = *(.*)", (BUILD / "Makefile").read_text(), re.M)[1]


def needs(feature):
    """Skips a test unless config.h defines HAVE_<feature>."""
    absent = f"#define HAVE_{feature} " not in (BUILD / "config.h").read_text()
    return pytest.mark.skipif(absent, reason=f"configure did not find {feature}")


def start(program, *arguments, cwd=None, stdin=subprocess.PIPE, **variables):
    """Starts a program of the build or of $PATH. Keywords set variables, and None unsets one."""
    built = BUILD / program
    environment = {**os.environ, **variables}
    return subprocess.Popen(
        [built if built.is_file() else program, *map(str, arguments)],
        cwd=cwd,
        env={name: str(value) for name, value in environment.items() if value is not None},
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )


def outcome(*command, input=None, **settings):
    """Its exit status, and what it printed on both streams."""
    process = start(*command, **settings)
    output = process.communicate(input)[0]
    return process.returncode, output


def run(*command, **settings):
    """What it printed. It must succeed."""
    status, output = outcome(*command, **settings)
    assert status == 0, f"{command} ended with {status}:\n{output[-8000:]}"
    return output


def fails(*command, **settings):
    """What it printed. It must fail, and not by a signal."""
    status, output = outcome(*command, **settings)
    assert status > 0, f"{command} ended with {status}:\n{output[-8000:]}"
    return output


def check(*arguments, **variables):
    """Runs cases of `weft check`, which fails for a name that matches none."""
    return run("weft", "check", "-q", *arguments, **variables)
