"""Tests the Python package on $WEFT_DEVICE: all of it on "cpu", elsewhere what is marked.

    run.py [--all] [WORD]...

--all runs every test on any device. Words select the tests whose names hold one.
"""

import sys
import unittest
from pathlib import Path

import weft

words = [word for word in sys.argv[1:] if word != "--all"]
everything = "--all" in sys.argv or weft.current_context().device.id == "cpu"


def wanted(suite):
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from wanted(test)
        elif not test.id().startswith("test_") or everything:
            yield test
        elif hasattr(getattr(test, test.id().rpartition(".")[2]), "everywhere"):
            yield test


loader = unittest.TestLoader()
loader.testNamePatterns = [f"*{word}*" for word in words] or None
result = unittest.TextTestRunner().run(
    unittest.TestSuite(wanted(loader.discover(str(Path(__file__).parent))))
)
failed = {getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors}
print(f"{result.testsRun - len(failed)} passed, {len(failed)} failed")
sys.exit(bool(failed))
