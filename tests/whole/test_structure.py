"""The rules of docs/architecture.md that a change could break unnoticed."""

import ast
import graphlib
import re
from collections import defaultdict

import pytest

from commands import ROOT, on_cpu

pytestmark = on_cpu


def sources(*rooms):
    paths = [path for room in rooms for path in sorted((ROOT / room).rglob("*"))]
    found = [path for path in paths if path.suffix in (".c", ".h", ".inc")]
    return {str(path.relative_to(ROOT)): path.read_text() for path in found}


def includes(text):
    return re.findall(r'^#include "([^"]+)"', text, re.M)


def test_a_backend_calls_no_public_operation():
    header = "".join(sources("include/weft").values())
    operations = set(re.findall(r"^weft_status weft_(\w+)\(", header, re.M))
    for name, text in sources("cl", "cpu").items():
        calls = re.findall(r"(?<!^weft_status )\bweft_(\w+)\(", text, re.M)
        assert operations.isdisjoint(calls), name


@pytest.mark.parametrize("room", ["cl", "cpu"])
def test_a_backend_sees_only_itself_and_backend_h(room):
    shared = "lib/backend.h", "lib/each_dtype.h", "config.h"
    for name, text in sources(room).items():
        # Files with no C of their own, such as lib/text/complex.inc, are texts for a compiler.
        foreign = [path for path in includes(text) if not path.startswith(f"{room}/")]
        texts = ".inc", "shared.h"
        assert [p for p in foreign if p not in shared and not p.endswith(texts)] == [], name


def test_no_includes_form_a_cycle():
    """A source file and its header count as one."""
    graph = defaultdict(set)
    for name, text in sources("lib", "cl", "cpu", "bindings", "tools", "bench").items():
        module = re.sub(r"\.[ch]$", "", name)
        graph[module] |= {re.sub(r"\.h$", "", path) for path in includes(text)} - {module}
    graphlib.TopologicalSorter(graph).prepare()


def test_a_function_named_check_changes_nothing():
    """One that also fills in a problem, or normalises an argument, is named read."""
    for name, text in sources("lib", "cl", "cpu", "bindings").items():
        for function, parameters in re.findall(r"\b((?:w[fm]_)?check\w*)\(([^(){;]*)\)\n\{", text):
            pointers = [p for p in parameters.split(",") if "*" in p and "const" not in p]
            written = [p for p in pointers if not re.search("context|team|void", p)]
            assert written == [], (name, function)


def run_time_imports(node):
    """The package's modules that a piece of Python imports, at any depth, but for annotations."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return {name for child in node.orelse for name in run_time_imports(child)}
    if isinstance(node, ast.ImportFrom) and node.level == 1:
        return {node.module} if node.module else {alias.name for alias in node.names}
    return {name for child in ast.iter_child_nodes(node) for name in run_time_imports(child)}


@pytest.mark.parametrize(("package", "module"), [("weft", "_array"), ("weft/linalg", "_solvers")])
def test_no_python_imports_form_a_cycle(package, module):
    paths = (ROOT / "bindings/python" / package).glob("*.py")
    graph = {path.stem: run_time_imports(ast.parse(path.read_text())) for path in paths}
    assert module in graph["__init__"]
    graphlib.TopologicalSorter(graph).prepare()


def test_the_table_lists_every_array_of_each_problem():
    """A program could not find one that is left out."""
    headers = "".join(text for name, text in sources("lib").items() if name.endswith("problem.h"))
    headers = re.sub(
        r"/\*.*?\*/", "", headers + sources("lib/core")["lib/core/fault.h"], flags=re.S
    )
    structs = {name: body for body, name in re.findall(r"struct \{([^{}]*)\} (\w+);", headers)}
    structs |= {
        new: structs[old] for old, new in re.findall(r"typedef (\w+_problem) (\w+);", headers)
    }

    def arrays_in(struct):
        for kind, members in re.findall(r"^ *(\w+) ([^;*]+);", structs[struct], re.M):
            for member in re.findall(r"(\w+)(?:\[\w+\])?", members):
                if kind == "weft_array":
                    yield member
                elif kind in structs:
                    yield from (f"{member}.{inner}" for inner in arrays_in(kind))

    table = "".join(path.read_text() for path in ROOT.glob("lib/table/*.def"))
    for name, operands in re.findall(r"^OPERATION\((\w+),(.*?\))\)$", table, re.M | re.S):
        listed = set(re.findall(r"\(([\w.]+)", operands))
        assert set(arrays_in(f"{name}_problem")) <= listed, name
