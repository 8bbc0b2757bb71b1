"""Installs the build under DESTDIR, builds programs in C, C++ and Fortran against it from outside
the tree, with pkg-config and with CMake, shared and static, and uninstalls it. `make installcheck`
runs this where $WEFT_TEST_INSTALLED is set."""

import re
import shutil
from pathlib import Path

import pytest

from commands import BUILD, ROOT, run

SUMS = "0 3 4 11 11 15 16 22 "


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """Everything runs from work/moved, a place that configure never heard of."""
    work = tmp_path_factory.mktemp("installed")
    run("make", "-s", "install", f"DESTDIR={work}/root")
    examples = [ROOT / "examples" / name for name in ("scan.c", "diffusion.f90", "mpi_poisson.c")]
    for source in [*Path(__file__).parent.glob("*.*"), *examples]:
        shutil.copy(source, work)
    prefix = re.search("^prefix=/(.*)", (BUILD / "weft.pc").read_text(), re.M)[1]
    installed = work / "root" / prefix
    installed.rename(work / "moved")
    yield work
    (work / "moved").rename(installed)
    run("make", "-s", "uninstall", f"DESTDIR={work}/root")
    left = [path.relative_to(installed) for path in installed.rglob("*")]
    assert [p for p in left if not (installed / p).is_dir() or "weft" in str(p).lower()] == []


def assert_programs_run(folder, **variables):
    assert run(folder / "from_c", **variables).startswith(SUMS)
    run(folder / "from_cxx", **variables)
    assert "total 1000" in run(folder / "from_fortran", **variables)
    run(folder / "with_blas", **variables)


def test_pkg_config(work):
    def build(command, *modules):
        options = f"--define-variable=prefix={work}/moved", "--cflags", "--libs", *modules
        flags = run("pkg-config", *options, PKG_CONFIG_PATH=work / "moved/lib/pkgconfig")
        run(*command.split(), *flags.split(), cwd=work)

    strict = "-Wall -Wextra -Werror"
    build(f"cc -std=c11 {strict} -pedantic scan.c -o from_c", "weft")
    build(f"c++ {strict} program.cpp -o from_cxx", "weft")
    build(f"cc -std=c11 {strict} mpi_poisson.c -lm -o with_mpi", "weftmpi")
    build("gfortran diffusion.f90 -o from_fortran", "weftfortran")
    build("gfortran blas.f90 -o with_blas", "weftlapack", "weftblas")
    assert_programs_run(work, LD_LIBRARY_PATH=work / "moved/lib")
    build(f"gfortran -std=f2018 {strict} -O2 -fopenmp threads.f90 -o threads", "weftfortran")
    run(work / "threads", LD_LIBRARY_PATH=work / "moved/lib")
    build("cc -static scan.c -o all_static", "--static", "weft")
    assert run(work / "all_static").startswith(SUMS)


def test_cmake(work):
    (work / "linked").mkdir()
    (work / "linked/lib").symlink_to(work / "moved/lib")  # as /lib is to /usr/lib
    places = (
        f"-DCMAKE_PREFIX_PATH={work}/linked",
        f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={work}/programs",
    )
    for static in "OFF", "ON":
        for language in "C", "CXX", "Fortran":
            choices = f"-DLANGUAGE={language}", f"-DWeft_USE_STATIC_LIBS={static}"
            run("cmake", "-S", work, "-B", work / language, *choices, *places)
            run("cmake", "--build", work / language)
        assert_programs_run(work / "programs")
    assert "libweft" not in run("readelf", "-d", work / "programs/from_fortran")


def test_the_command_its_manual_and_no_mpi(work):
    run(work / "moved/bin/weft", "--version", LD_LIBRARY_PATH=work / "moved/lib")
    assert re.search("^.TH WEFT 1", (work / "moved/share/man/man1/weft.1").read_text(), re.M)
    assert "libmpi" not in run("readelf", "-d", work / "moved/lib/libweft.so")
