"""Builds libweft into the wheel. $WEFT_CONFIGURE_FLAGS holds further arguments for configure."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Each program that the build runs, and Debian's package of it.
AUTOTOOLS = {"autoreconf": "autoconf", "automake": "automake", "libtoolize": "libtool"}
AUTOTOOLS["pkg-config"] = "pkg-config"
PACKAGE = "bindings/python/weft"
# The last is missing where Python's headers are.
MADE = ".libs/libweft.so", f"{PACKAGE}/_header.py", ".libs/_speedups.abi3.so"
PRODUCTS = shutil.ignore_patterns(
    ".*", "*.o", "*.lo", "*.la", "config.h", "config.status", "Makefile", "autom4te.cache"
)


def require(programs: dict[str, str]) -> None:
    if missing := {name: package for name, package in programs.items() if not shutil.which(name)}:
        raise SystemExit(
            f"Weft is compiled as it is installed, which needs {', '.join(missing)}.\n"
            f"On Debian or Ubuntu: sudo apt-get install {' '.join(missing.values())}"
        )


def run(command: list[str], folder: Path) -> None:
    print(shlex.join(command), flush=True)
    done = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    if done.returncode == 0:
        print(done.stdout, flush=True)
    elif "CL/cl.h is missing" in done.stdout:
        raise SystemExit(
            "Weft needs the OpenCL headers (CL/cl.h).\n"
            "On Debian or Ubuntu: sudo apt-get install opencl-c-headers\n"
            "For the CPU backend alone: WEFT_CONFIGURE_FLAGS=--without-opencl pip install ..."
        )
    elif "zlib.h is missing" in done.stdout:
        raise SystemExit("Weft needs zlib.\nOn Debian or Ubuntu: sudo apt-get install zlib1g-dev")
    else:
        raise SystemExit(f"{done.stdout[-6000:]}\nWeft's build failed in: {shlex.join(command)}")


def not_sources(folder: str, names: list[str]) -> set[str]:
    """What earlier builds left, their directories, and virtual environments."""
    marks = "config.status", "pyvenv.cfg"
    others = {name for name in names if any(Path(folder, name, mark).exists() for mark in marks)}
    return others | PRODUCTS(folder, names)


def build(root: Path, work: Path) -> None:
    """Builds in a copy of the sources, so that the checkout stays as it is."""
    flags = shlex.split(os.environ.get("WEFT_CONFIGURE_FLAGS", ""))
    released = (root / "configure").exists() and not (root / ".git").exists()
    names_compiler = os.environ.get("CC") or any(flag.startswith("CC=") for flag in flags)
    compiler = {} if names_compiler or shutil.which("cc") else {"gcc": "gcc"}
    require({**compiler, "make": "make", **({} if released else AUTOTOOLS)})

    shutil.copytree(root, work, symlinks=True, ignore=not_sources)
    if not released:
        run(["autoreconf", "--install", "--force"], work)
    defaults = ["--quiet", "--disable-static", "--disable-dependency-tracking"]
    if "CFLAGS" not in os.environ:
        defaults.append("CFLAGS=-O2")
    run(["sh", "configure", *defaults, *flags], work)
    jobs = [] if "MAKEFLAGS" in os.environ else [f"-j{len(os.sched_getaffinity(0))}"]
    run(["make", "-s", *jobs, f"PYTHON={sys.executable}", "libweft.la", *MADE[1:]], work)


class LibraryHook(BuildHookInterface):  # type: ignore[misc, type-arg, unused-ignore]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory(prefix="weft-")
        work = Path(self.scratch.name, "source")
        build(Path(self.root), work)
        for made in filter(Path.exists, map(work.joinpath, MADE)):
            if version == "editable":
                shutil.copy(made, Path(self.root, PACKAGE))
            else:
                build_data["force_include"][str(made.resolve())] = f"weft/{made.name}"
        # ctypes and the stable ABI tie the wheel to a platform, but to no one version of Python.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"cp310-abi3-{platform}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
