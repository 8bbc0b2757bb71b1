"""The weft command, and what the library exports."""

import re

import pytest

from commands import fails, needs_loadable, on_cpu, run

pytestmark = on_cpu


def test_devices():
    assert re.search("cpu: .*fp64 +yes", run("weft", "devices"), re.S)


def test_bench():
    assert re.search("gemm f32.*GFLOP/s", run("weft", "bench", "gemm f32"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("check -d gpu:99", 'no device "gpu:99"'),
        ("chek", "no such command"),
        ("check nonsense", "no case matches"),
        ("check --family nonsense", "no case matches"),
    ],
)
def test_a_mistake_is_named(arguments, words):
    assert words in fails("weft", *arguments.split())


@needs_loadable
def test_the_library_exports_only_its_interface_and_needs_no_optional_library():
    for line in run("nm", "-D", "--defined-only", ".libs/libweft.so").splitlines():
        assert re.search(" (weft_|WEFT_0)", line)
    needed = run("readelf", "-d", ".libs/libweft.so")
    assert not re.search("NEEDED.*(opencl|clblast|clfft|blas|fftw)", needed, re.I)
