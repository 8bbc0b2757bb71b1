"""Whole programs that were written for NumPy print the same with one import changed."""

import sys
from pathlib import Path

import pytest

from commands import on_cpu, on_fast_devices, run

pytestmark = on_fast_devices
PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.py"))


def printed(text, capsys):
    exec(text, {})
    return capsys.readouterr().out


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_with_the_import_changed(path, capsys):
    text = path.read_text()
    assert text.count("import numpy as np") == 1
    changed = text.replace("import numpy as np", "import weft as np")
    assert printed(changed, capsys) == printed(text, capsys)


@on_cpu
def test_numpys_names_need_no_compiler():
    names = Path(__file__).with_name("test_names.py")
    settings = {"WEFT_CC": "no-compiler", "WEFT_CACHE_DIR": "", "WEFT_TEST_TRIALS": 12}
    assert " 0 failed" in run(sys.executable, "-m", "pytest", "-q", names, **settings)
