"""CUDA C++: its rules against g++, its library against NumPy, and sources in files."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import weft
from weft.kernels import build, find, launch

from commands import on_devices, outcome, run

HERE = Path(__file__).parent
LIBRARY = HERE / "library.cu"


@on_devices
@pytest.mark.skipif(not shutil.which("g++"), reason="there is no g++")
@pytest.mark.parametrize(("name", "least"), [("rules.cu", 100), ("corners.cu", 10)])
def test_rules_give_what_gxx_gives(tmp_path, name, least):
    program = tmp_path / "rules"
    subprocess.run(["g++", "-std=c++17", "-w", "-xc++", HERE / name, "-o", program], check=True)
    expected = np.loadtxt(subprocess.check_output([program], text=True).splitlines())
    out = np.zeros((1000, 2))
    launch(HERE / name, "rules", 1, 1, [out])
    assert len(expected) > least
    assert np.count_nonzero(out[:, 0]) == len(expected)
    pairs = zip(expected, out, strict=False)
    assert [(line, ours, theirs) for (line, theirs), (_, ours) in pairs if ours != theirs] == []


@on_devices
def test_cooperative_groups():
    x = np.random.default_rng(1).permutation(64).astype("f4") - 30
    out = np.zeros((64, 9), "f4")
    launch(LIBRARY, "groups", 1, 64, [x, out])
    warps, tiles, i = x.reshape(2, 32), x.reshape(8, 8), np.arange(64)
    expected = [
        x[::-1],
        warps.sum(1).repeat(32),
        tiles.max(1).repeat(8),
        (warps.argmax(1) + np.array([0, 32])).repeat(32),
        tiles[:, 3].repeat(8),
        (tiles.cumsum(1) - tiles).ravel(),
        ((tiles > 0) << np.arange(8)).sum(1).repeat(8),
        10 * (i // 32) + i % 32 // 8,
        np.full(64, 414),
    ]
    np.testing.assert_array_equal(out.T, expected)


@on_devices
def test_half_and_bfloat16():
    a, b = np.random.default_rng(2).normal(size=(2, 256)).astype("f2")
    out, rounded, total = np.zeros((256, 6), "f2"), np.zeros(256, "f4"), np.zeros(2, "f2")
    launch(LIBRARY, "halves", 1, 256, [a, b, out, rounded, total])
    fused = (a.astype("f8") * b + a).astype("f2")
    chosen = np.where(a < b, -a, np.arange(256))
    np.testing.assert_array_equal(out.T, [a + b, a / b, fused, 3 * b, chosen, [1 + 2**-10] * 256])
    fraction, power = np.frexp(a.astype("f8"))
    np.testing.assert_array_equal(rounded, np.ldexp(np.rint(fraction * 256) / 256, power))
    assert total.tolist() == [128, 256]


@on_devices
def test_steps_and_comparisons_of_halves_and_rarer_functions():
    expected = {
        "h++": 0.5,
        "++h": 2.5,
        "h--": 2.5,
        "--h": 0.5,
        "p == p": 1,
        "p < q": 0,
        "__hble2(p, q)": 1,
        "__hadd(INT_MAX, INT_MAX - 1)": 2**31 - 2,
        "__rhadd(-7, -8)": -7,
        "round(4 * rcbrtf(8))": 2,
        "round(norm3df(1, 2, 2))": 3,
    }
    body = "".join(f"*out++ = {text};" for text in expected)
    start = "half h = 0.5f; half2 p(1, 2), q(1, 3);"
    out = np.zeros(len(expected))
    launch(f"__global__ void k(double *out) {{ {start} {body} }}", "k", 1, 1, [out])
    assert dict(zip(expected, out, strict=True)) == expected


@on_devices
def test_an_instance_with_structs_and_assertions():
    x, y = np.arange(4, dtype="f4"), np.zeros(4, "f4")
    switches = np.array((True, 0.5), np.dtype([("on", "?"), ("by", "f4")], align=True))
    launch(LIBRARY, "scale<float, 1 + 1>", 1, 4, [x, y, 4, 1, switches, 10.0])
    assert y.tolist() == [11.5, 9.5, 7.5, 5.5]
    lines = LIBRARY.read_text().splitlines()
    line = 1 + lines.index("    assert(v.count > 0);")
    with pytest.raises(weft.Error, match=f"assertion failed at line {line} "):
        launch(LIBRARY, "scale<float, 2>", 1, 4, [x, y, 0, 1, switches, 10.0])
    with pytest.raises(weft.Error, match="is a template: name an instance"):
        build(LIBRARY, "scale")


@on_devices
def test_files_includes_and_defines(tmp_path):
    (tmp_path / "include").mkdir()
    header, source = tmp_path / "include/far.h", tmp_path / "k.cu"
    header.write_text("#pragma once\nconst int far = 10;\n")
    (tmp_path / "near.h").write_bytes(b"\xef\xbb\xbf#include <far.h>\r\n#define NEAR 100")
    source.write_text(
        '#include "near.h"\n#include "far.h"\n#include <iostream>\n'
        "namespace n { __global__ void k(int *out) { *out = NEAR + far + GIVEN; } }"
    )
    out = np.zeros(1, "i4")
    options = {"include_dirs": [header.parent], "defines": {"GIVEN": 2}}
    launch(source, "n::k", 1, 1, [out], **options)
    assert out[0] == 112
    header.write_text("#pragma once\n\nconst int far = oops;\n")
    with pytest.raises(weft.Error, match=r"far\.h, line 3: oops is not declared"):
        launch(source, "n::k", 1, 1, [out], **options)
    header.write_text('#include "far.h"\n')
    with pytest.raises(weft.Error, match="include each other"):
        build(source, "n::k", **options)
    with pytest.raises(weft.Error, match="no such file"):
        build(tmp_path / "absent.cu", "k")


@on_devices
@pytest.mark.parametrize("ending", [b"\r\n", b"\r", b" \t\n"])
def test_lines_end_as_any_editor_saves_them(tmp_path, ending):
    lines = [b"// Jos\xe9", b"#define TEXT \\", b'"a\\', b'b"', b"__global__ void k(int *out) {"]
    source, out = tmp_path / "k.cu", np.zeros(1, "i4")
    source.write_bytes(ending.join([*lines, b"*out = 10 * __LINE__ + sizeof TEXT; }"]))
    launch(source, "k", 1, 1, [out])
    assert out[0] == 63


def test_kernels_are_listed():
    found = find(LIBRARY)
    assert list(found) == ["groups", "halves", "scale<int, 3>"]
    assert found["groups"] == "const float *in, float *out"


@on_devices
def test_the_kernels_command(tmp_path):
    source = tmp_path / "two.cu"
    source.write_text(
        "__global__ void good(float *x) { *x = N; }\n"
        "__global__ void bad(float *x)\n{ x = new float; }\n"
    )
    assert "1 of 1 kernels build" in run("weft", "kernels", "-DN=2", source, "good")
    status, printed = outcome("weft", "kernels", "-DN=2", source)
    assert status == 1
    assert "two.cu:1: good(float *x)\n  builds\n" in printed
    assert "two.cu, line 3: 'new' is not supported" in printed
