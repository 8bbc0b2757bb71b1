"""Compressed files, files that people type, and what a save does to the file that is there."""

import gzip
import io
import os
import stat
import sys
import tarfile

import numpy as np
import pytest
import scipy.io
import scipy.sparse

import weft

from commands import on_cpu, run

pytestmark = on_cpu
MATRIX = scipy.sparse.random(300, 200, 0.05, random_state=1)


def npy_bytes(values):
    file = io.BytesIO()
    np.save(file, values)
    return file.getvalue()


def market_bytes(matrix):
    file = io.BytesIO()
    scipy.io.mmwrite(file, matrix, precision=17)
    return file.getvalue()


def test_compressed_matrices_are_read_and_written(tmp_path):
    path = tmp_path / "a.mtx.gz"
    path.write_bytes(gzip.compress(market_bytes(MATRIX)))
    assert np.array_equal(weft.load(path), MATRIX.toarray())
    weft.sparse.save(path, weft.sparse.load(path))
    written = scipy.io.mmread(io.BytesIO(gzip.decompress(path.read_bytes())))
    assert np.array_equal(written.toarray(), MATRIX.toarray())


@pytest.mark.parametrize("contents", [market_bytes(MATRIX), npy_bytes(MATRIX.toarray())], ids=len)
def test_damage_to_compressed_data_is_found(contents, tmp_path):
    path, packed = tmp_path / "a.gz", gzip.compress(contents)
    path.write_bytes(packed)
    assert np.array_equal(weft.load(path), MATRIX.toarray())
    wrong_checksum = packed[:-8] + bytes(4) + packed[-4:]
    for damaged in packed[:20], packed[: len(packed) // 2], packed[:-20], wrong_checksum:
        path.write_bytes(damaged)
        with pytest.raises(weft.FormatError, match="truncated|damaged"):
            weft.load(path)


def test_a_compressed_header_cannot_promise_terabytes(tmp_path):
    text = b"%%MatrixMarket matrix array real general\n1000000 1000000\n1\n"
    (tmp_path / "a.gz").write_bytes(gzip.compress(text))
    with pytest.raises(weft.FormatError, match="truncated"):
        weft.load(tmp_path / "a.gz")


def test_archives_are_named(tmp_path):
    np.savez(tmp_path / "a.npz", MATRIX.toarray())
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "a.npz", "a/a.npz")
    for load in weft.load, weft.sparse.load:
        for name, words in ("a.npz", r"\.npz: unzip it"), ("a.tar.gz", "tar archive"):
            with pytest.raises(weft.FormatError, match=words):
                load(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    ["1\n-2.5\n3e2\n", "\ufeff# b\r\n 1 # first\r\n\r\n-2.5D0\r\n300", "% b\n1.\n-2.5\n+300\n"],
)
def test_one_number_a_line(text, tmp_path):
    (tmp_path / "b.txt").write_bytes(text.encode())
    assert weft.load(tmp_path / "b.txt").tolist() == [1, -2.5, 300]


@pytest.mark.parametrize("cell", ["#N/A", "#DIV/0!", "#NAME?", "50%"])
def test_a_cell_of_a_spreadsheet_is_not_taken_for_a_comment(cell, tmp_path):
    (tmp_path / "b.txt").write_text(f"#b\n1\n{cell}\n3\n")
    with pytest.raises(weft.FormatError, match="line 3: .* is not a number"):
        weft.load(tmp_path / "b.txt")


def test_a_symmetric_file_may_use_either_triangle(tmp_path):
    text = "%%MatrixMarket matrix coordinate real symmetric\n3 3 3\n1 2 5\n3 1 1\n3 1 1\n"
    (tmp_path / "a.mtx").write_text(text)
    assert weft.load(tmp_path / "a.mtx").tolist() == [[0, 5, 2], [5, 0, 0], [2, 0, 0]]


def test_every_spelling_of_a_dtype(tmp_path):
    names = [name for name in np.sctypeDict if isinstance(name, str)]
    spellings = [*names, *(order + code for code in "?bBhHiIlLqQpPefdFD" for order in ("", *"<>="))]
    for spelling in spellings:
        dtype = np.dtype(spelling)
        if dtype.kind not in "biufc" or dtype.char in "gG":
            continue
        values = np.array([1, 0, -3]).astype(dtype)
        with (tmp_path / "a.npy").open("wb") as file:
            header = {"descr": spelling, "fortran_order": False, "shape": (3,)}
            np.lib.format.write_array_header_1_0(file, header)
            file.write(values.tobytes())
        assert weft.load(tmp_path / "a.npy").tolist() == values.tolist(), spelling


def test_a_save_keeps_the_link_and_the_permissions(tmp_path):
    target, link = tmp_path / "target.npy", tmp_path / "link.npy"
    target.write_text("old")
    target.chmod(0o640)
    owner = (12, 34) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(target, *owner)
    link.symlink_to(target.name)
    weft.save(link, [1, 2])
    facts = target.stat()
    assert link.is_symlink() and np.load(target).tolist() == [1, 2]
    assert (stat.S_IMODE(facts.st_mode), facts.st_uid, facts.st_gid) == (0o640, *owner)


def test_a_save_to_a_descriptor_goes_where_that_stands(tmp_path):
    with (tmp_path / "log").open("wb", buffering=0) as file:
        file.write(b"before")
        weft.save(f"/dev/fd/{file.fileno()}", [1, 2])
        file.write(b"after")
    with (tmp_path / "log").open("rb") as file:
        assert (file.read(6), np.load(file).tolist(), file.read()) == (b"before", [1, 2], b"after")


@pytest.mark.parametrize("name", ["a.mtx", "a.mtx.gz"])
def test_a_matrix_that_does_not_fit_leaves_the_old_file(name, tmp_path):
    program = """
import resource, sys, scipy.sparse, weft
a = weft.sparse.Matrix(scipy.sparse.random(100, 100, 0.5))
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
try:
    weft.sparse.save(sys.argv[1], a)
except weft.FileError as error:
    print(error)
"""
    (tmp_path / name).write_text("old")
    assert "too large" in run(sys.executable, "-c", program, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
