"""weft tune, and the file that it writes."""

import re

import pytest

from commands import ROOT, fails, on_cpu, on_opencl, outcome, run, start

pytestmark = on_opencl
JOB = "tests/core/small_job"
FIRST_RELEASE = ROOT / "tests/tuning/format-1"


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("WEFT_TUNING_FILE", str(tmp_path / "tuning.txt"))
    monkeypatch.delenv("WEFT_EMULATE", raising=False)
    return tmp_path / "tuning.txt"


@pytest.fixture(scope="module")
def name():
    return re.search(r"^opencl:\d+: (.*)", outcome("weft", "bench", "nothing")[1], re.M)[1]


def was_built(folder, kernel, *defines):
    texts = [path.read_text().splitlines() for path in folder.glob(f"{kernel}-*")]
    return any(all(f"#define {define}" in lines for define in defines) for lines in texts)


@on_cpu
def test_the_cpu_has_nothing_to_tune():
    assert "nothing to tune" in fails("weft", "tune")


def test_it_shows_progress_and_makes_the_file_s_folder(tmp_path, name):
    file = tmp_path / "below/tuning.txt"
    printed = run("weft", "tune", "copy_strided", WEFT_EMULATE="gfx90a", WEFT_TUNING_FILE=file)
    assert re.search(r"1 of \d+ +copy_strided.items +\.\.\.x.*Wrote", printed, re.S)
    assert f"[{name}]" in file.read_text().splitlines()


def test_a_file_from_windows_with_what_a_later_release_might_add(file, name, tmp_path):
    kept = ["# mine", "weft tuning 1", f"[{name}]", "  copy_strided.items=128 # best"]
    kept += ["later.parameter = 1,2", "reduce_tiles.items = 0", "", "[Another card]"]
    kept += ["gemm_f64.tile = 64, 64 ,16,32,32"]
    file.write_bytes("\r\n".join([*kept[:5], "gemm_f64.tile = 1", *kept[5:]]).encode("utf-8-sig"))
    settings = {128: {}, 32: {"WEFT_TUNE": "copy_strided=32"}, 256: {"WEFT_TUNING_FILE": ""}}
    for items, variables in settings.items():
        run(JOB, WEFT_DUMP_DIR=tmp_path / str(items), **variables)
        assert was_built(tmp_path / str(items), "strided", f"ITEMS {items}")

    # Tuning a table changes that table's lines alone.
    assert "not used on this device" in run("weft", "tune", "gemm_f64")
    assert file.read_bytes() == "".join(line + "\n" for line in kept).encode()


def test_an_interrupted_run_keeps_its_finished_tables_and_what_others_wrote(file, name):
    file.write_text(f"weft tuning 1\n[{name}]\ncopy_strided.items = 1\nscan_tiles.items = 1\n")
    process = start("weft", "tune", "copy_strided", "scan_tiles", WEFT_EMULATE="gfx90a")

    def wait_for(words):
        printed = ""
        while not printed.endswith(words):
            printed += process.stdout.read(1) or pytest.fail(f"it ended before {words}: {printed}")

    wait_for("copy_strided.")
    with file.open("a") as opened:
        opened.write("reduce_tiles.depth = 2\n")
    wait_for("scan_tiles.")
    process.terminate()
    process.communicate()
    lines = file.read_text().splitlines()
    assert process.returncode != 0 and "copy_strided.items = 1" not in lines
    assert lines.count("scan_tiles.items = 1") == lines.count("reduce_tiles.depth = 2") == 1


def test_a_value_that_does_not_fit_points_to_the_file(file, name):
    file.write_text(f"weft tuning 1\n[{name}]\ncopy_strided.items = 512\n")
    assert re.search("too many.*run weft tune again", fails(JOB, WEFT_EMULATE="gfx90a"))


def test_a_damaged_file_is_not_overwritten(file, name):
    file.write_text(f"weft tuning 1\n[{name}]\ncopy_strided.items = many\n")
    assert "tuning.txt: line 3" in fails(JOB)
    assert "tuning.txt: line 3" in fails("weft", "tune")
    assert "many" in file.read_text()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"weft tuning 2", "later release"),
        (b"\nweft tuning one", 'line 2 is not "weft tuning 1"'),
        (b"weft tuning 1\ra.b = 1", "line 2 is neither"),
        (b"weft tuning 1\n[card]\na.b = 1,", "line 3 is neither"),
        (b"weft tuning 1\n[card]\na.b = 1 2", "line 3 is neither"),
        (b"weft tuning 1\n[car", "line 2 is neither"),
        (b"\xff\xfew\0e\0", "not text"),
    ],
)
def test_damage_is_named(file, text, words):
    file.write_bytes(text)
    assert words in fails(JOB)


def test_a_path_that_cannot_be_written_is_refused_before_any_work(tmp_path):
    printed = fails("weft", "tune", WEFT_TUNING_FILE="/dev/null/tuning")
    assert "Not a directory" in printed and " of " not in printed
    assert "Is a directory" in fails("weft", "tune", WEFT_TUNING_FILE=tmp_path)


def test_each_value_of_the_first_release_s_file_reaches_its_kernel(file, name, fake_cuda, tmp_path):
    lines = FIRST_RELEASE.read_text().splitlines()
    file.write_text("\n".join([lines[0], f"[{name}]", *(x for x in lines if x.startswith("spmv"))]))
    run(
        "tests/whole/run_jobs", tmp_path / "job", "sparse products", WEFT_DUMP_DIR=tmp_path / "spmv"
    )
    assert was_built(tmp_path / "spmv", "diagonals", "ITEMS 64", "DEPTH 4")

    # The others, on a card that compiles nothing.
    settings = {"WEFT_TUNING_FILE": FIRST_RELEASE, "WEFT_DUMP_DIR": tmp_path, **fake_cuda}
    run(
        "weft",
        "bench",
        "copy",
        "transpose",
        "scan",
        "sum ",
        "stencil",
        "fft",
        "sort",
        "gemm",
        **settings,
    )
    run("weft", "bench", "-p", "gemm:tiled", "gemm", **settings)
    for line in """
        strided, ITEMS 64
        transpose, ITEMS 128, HIGH 32, WIDE 32
        tiles, ITEMS 128, PACKS 3
        reduce, ITEMS 64, DEPTH 2
        march, ACROSS 16, DOWN 4, ROWS 4
        march, ACROSS 16, DOWN 16, ROWS 1
        stockham, DTYPE 3, FIRST_RADIX 4, HELD 4
        stockham, DTYPE 4, FIRST_RADIX 4, HELD 4
        digits, ITEMS 256, RUN 16
        gemm_tiles, DTYPE 1, ROWS 128, COLUMNS 64, DEPTH 8, WARP_ROWS 64, WARP_COLUMNS 32, STAGES 2
        gemm_tiles, DTYPE 2, ROWS 64, COLUMNS 32, DEPTH 8, WARP_ROWS 32, WARP_COLUMNS 16
        gemm_tiles, DTYPE 1, ROWS 128, COLUMNS 64, DEPTH 16, WARP_ROWS 64, WARP_COLUMNS 32
        gemm_tiles, DTYPE 2, ROWS 128, COLUMNS 64, DEPTH 16, WARP_ROWS 64, WARP_COLUMNS 32
        """.strip().splitlines():
        assert was_built(tmp_path, *line.strip().split(", ")), line
