"""`weft solve`, and the example."""

import gzip
import subprocess

import numpy as np
import pytest
import scipy.io
import scipy.sparse
from systems import convection, graph, relative_residual

from commands import BUILD, check, data_files, on_cpu, on_opencl, outcome, run

A = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (20, 20))
INDEFINITE, B = A - 0.9 * scipy.sparse.eye(20), np.arange(20.0)


@pytest.fixture
def folder(tmp_path):
    scipy.io.mmwrite(tmp_path / "a.mtx", A)
    scipy.io.mmwrite(tmp_path / "indefinite.mtx", INDEFINITE)
    scipy.io.mmwrite(tmp_path / "b.mtx", B[:, None])
    np.save(tmp_path / "short.npy", B[1:])
    return tmp_path


@on_cpu
def test_solve_without_b_shows_progress_and_finds_ones(folder):
    printed = run("weft", "solve", "a.mtx", cwd=folder)
    assert "cg, preconditioner amg" in printed and "         1  " in printed
    assert abs(np.load(folder / "x.npy") - 1).max() < 1e-6


@on_cpu
def test_solve_takes_an_indefinite_matrix(folder):
    run("weft", "solve", "indefinite.mtx", "b.mtx", "-o", "x.mtx", cwd=folder)
    x = scipy.io.mmread(folder / "x.mtx").toarray()[:, 0]
    assert np.linalg.norm(B - INDEFINITE @ x) < 2e-8 * np.linalg.norm(B)


@on_cpu
@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("-n 2 -M jacobi a.mtx", 3, "did not converge"),
        ("a.mtx short.npy", 1, "19 elements"),
        ("--tolerance 1,5 a.mtx", 2, "1,5"),
        ("a.mtx -o x.txt", 2, "end it in .npy"),
    ],
)
def test_solve_says_why_it_failed(folder, arguments, status, words):
    ended, printed = outcome("weft", "solve", *arguments.split(), cwd=folder)
    assert ended == status and words in printed


@on_cpu
@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("a.mtx -o ./a.mtx", 1, "overwrite the input a.mtx"),
        ("a.mtx -o link.mtx", 1, "overwrite the input a.mtx"),
        ("a.mtx x.npy", 1, "overwrite the input x.npy"),
        ("a.mtx nan.npy", 1, "NaN"),
        ("a.mtx nan.npy -o new.npy", 1, "NaN"),
        ("a.mtx -M jacobi -n 2", 3, "x.npy is left as it was"),
    ],
)
def test_solve_spares_the_files_that_are_there(folder, arguments, status, words):
    np.save(folder / "x.npy", B)
    np.save(folder / "nan.npy", np.where(B == 3, np.nan, B))
    (folder / "link.mtx").symlink_to("a.mtx")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    ended, printed = outcome("weft", "solve", *arguments.split(), cwd=folder)
    assert ended == status and words in printed
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@on_cpu
def test_solve_writes_an_unconverged_x_where_there_is_no_file(folder):
    assert outcome("weft", "solve", "-n", 2, "a.mtx", "b.mtx", "-m", "gmres", cwd=folder)[0] == 3
    assert np.linalg.norm(B - A @ np.load(folder / "x.npy")) < np.linalg.norm(B)


@on_cpu
def test_solve_takes_gzip_and_plain_numbers_and_writes_to_stdout(folder):
    (folder / "a.mtx.gz").write_bytes(gzip.compress((folder / "a.mtx").read_bytes()))
    np.savetxt(folder / "b.txt", B)
    command = [BUILD / "weft", "solve", "a.mtx.gz", "b.txt", "-o", "/dev/stdout"]
    with (folder / "piped").open("wb") as file:
        subprocess.run(command, cwd=folder, stdout=file, check=True)
    assert np.linalg.norm(B - A @ np.load(folder / "piped")) < 2e-8 * np.linalg.norm(B)


@on_cpu
@pytest.mark.parametrize("superlu", [None, "absent"])
@pytest.mark.parametrize("path", data_files("sparse/*.mtx"))
def test_solve_needs_no_option(path, superlu, tmp_path):
    a = scipy.io.mmread(path).tocsr()
    ended, printed = outcome("weft", "solve", "-q", path, cwd=tmp_path, WEFT_SUPERLU=superlu)
    if a.shape[0] != a.shape[1]:
        assert ended == 1 and "not square" in printed
    else:
        assert ended == 0, printed
        assert relative_residual(a, a @ np.ones(a.shape[0]), np.load(tmp_path / "x.npy")) < 1.1e-8


@on_cpu
def test_solve_takes_convection_without_a_direct_solve(tmp_path):
    scipy.io.mmwrite(tmp_path / "a.mtx", convection(100, 10))
    printed = run("weft", "solve", "-q", "a.mtx", cwd=tmp_path)
    assert "converged" in printed and "preconditioner lu" not in printed


@on_cpu
def test_solve_calls_a_system_without_a_solution_singular(tmp_path):
    scipy.io.mmwrite(tmp_path / "a.mtx", graph(9))
    np.save(tmp_path / "b.npy", np.ones(512))
    ended, printed = outcome("weft", "solve", "-q", "a.mtx", "b.npy", cwd=tmp_path)
    assert ended == 3 and "singular" in printed


@on_cpu
def test_a_large_direct_solve_names_the_package_that_it_lacks(tmp_path):
    scipy.io.mmwrite(tmp_path / "a.mtx", scipy.sparse.identity(20000))
    ended, printed = outcome("weft", "solve", "-M", "lu", "a.mtx", cwd=tmp_path, WEFT_SUPERLU="no")
    assert ended == 1 and "libsuperlu-dev" in printed


def test_example():
    run("examples/poisson_cg")


def test_finite_elements(tmp_path):
    assert "iterations" in run("examples/finite_elements", tmp_path / "bar.png")


@on_opencl
def test_pocl_s_own_tiles():
    check("krylov cg f32", "tridiagonal f32, 65", WEFT_EMULATE=None)
