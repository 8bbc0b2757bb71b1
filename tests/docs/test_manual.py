"""The manual: its examples compile, its links lead somewhere, and its chart is current."""

import re
import sys

import pytest

from commands import BUILD, ROOT, configured, on_cpu, run

pytestmark = on_cpu
PAGES = sorted(ROOT.glob("docs/*.md"))
CC = configured("CC").split()

# What the examples take as given. The pages that mean something else by a name say so here.
GIVEN = """#include <stdio.h>
weft_context *ctx;
weft_arg args[2];
const char *source;
int n;
double dx, dy, r;
weft_array at, b, best, field, image, mask, residual, s, signals, spectrum, t, u, v, weights, x, y;
"""
GIVEN_ON = {"gemm": "double points[6], gram[4];", "solvers": "weft_sparse a;"}
GIVEN_ON["preconditioners"] = GIVEN_ON["solvers"]


def examples(page, language):
    return re.findall(f"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page, "c")], ids=lambda p: p.stem
)
def test_c_examples_compile(page):
    header, flags = "weft.h", ["-std=c11", "-Wall", "-Werror", "-Wno-unused", "-fsyntax-only"]
    if page.stem == "mpi":
        if not configured("MPIEXEC"):
            pytest.skip("it needs MPI")
        header, flags = "weft/mpi.h", flags + configured("MPI_CFLAGS").split()
    given = GIVEN + GIVEN_ON.get(page.stem, "weft_array a, grid, points, out;")
    body = "".join(f"{{\n{example}}}\n" for example in examples(page, "c"))
    text = f"#include <{header}>\n{given}\nvoid examples(void) {{ {body} }}\n"
    run(*CC, *flags, f"-I{ROOT}/include", "-x", "c", "-", input=text)


def test_the_readme_s_program_runs(tmp_path):
    (tmp_path / "solve.c").write_text(*examples(ROOT / "README.md", "c"))
    flags = *configured("CFLAGS").split(), "-std=c11", "-Wall", "-Werror", f"-I{ROOT}/include"
    files = "-o", tmp_path / "solve", tmp_path / "solve.c", "libweft.la"
    run("libtool", "--silent", "--tag=CC", "--mode=link", *CC, *flags, *files)
    assert run(tmp_path / "solve") == "1 2\n"


@pytest.mark.skipif(not (BUILD / "weft.mod").exists(), reason="the Fortran module was not built")
def test_fortran_examples_compile(tmp_path):
    found = enumerate(examples(ROOT / "docs/fortran.md", "fortran"))
    text = "".join(f"subroutine example{i}\n{example}end subroutine\n" for i, example in found)
    (tmp_path / "example.f90").write_text(text)
    run(*configured("FC").split(), f"-I{BUILD}", "-c", "example.f90", cwd=tmp_path)


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([A-Za-z./][\w./-]*[./][\w/-]*)[)#]", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_man_page_has_each_option():
    def options(text):
        found = re.findall("(?:-[a-zA-Z], )?--[a-z-]+", text.replace("\\-", "-"))
        return set(found) - {"-h, --help", "--help", "--device", "--quiet"}

    usage = (
        run("weft", "--help") + run("weft", "solve", "--help") + run("weft", "kernels", "--help")
    )
    assert options(usage) == options((ROOT / "docs/weft.1").read_text())


def test_the_chart_is_current():
    drawn = run(sys.executable, ROOT / "tools/chart.py", input=(ROOT / "README.md").read_text())
    assert drawn == (ROOT / "docs/speed.svg").read_text()


def test_make_check_runs_every_family():
    listed = re.search(r"^families = ((?:.*\\\n)*.*)", (ROOT / "Makefile.am").read_text(), re.M)[1]
    folders = {f"tests/{path.parent.name}" for path in ROOT.glob("tests/*/test_*")}
    assert folders == set(listed.split()) - {"\\"}
