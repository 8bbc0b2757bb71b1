"""How pytest's files run: on $WEFT_DEVICE, in the build directory, ending with a count."""

import os
import re
import sys

import pytest

from commands import BUILD, DEVICE, IS_LOADABLE, KINDS, ROOT, run

os.environ["WEFT_LIBRARY"] = str(BUILD / ".libs/libweft.so")
os.environ["PYTHONPATH"] = str(ROOT / "bindings/python")  # for the programs that tests start


class SkipsThePackage:
    """Python can load neither a static libweft nor one with sanitizers."""

    def find_spec(self, name, *_):
        if name == "weft":
            pytest.skip("it needs a shared libweft without sanitizers", allow_module_level=True)


if not IS_LOADABLE:
    sys.meta_path.insert(0, SkipsThePackage())


def pytest_addoption(parser):
    parser.addoption("--name", default="", help="run the tests whose names hold this")


def pytest_collection_modifyitems(config, items):
    """A test for another device is left out. One that no device would run is an error."""
    wanted = [item for item in items if config.getoption("name") in item.nodeid.split("/", 2)[2]]
    items.clear()
    for item in wanted:
        mark = item.get_closest_marker("on")
        kinds = set(mark.args if mark else KINDS)
        if not kinds or not kinds <= set(KINDS):
            raise pytest.UsageError(f"{item.nodeid} is marked for {kinds}, and not for {KINDS}")
        if DEVICE in kinds:
            items.append(item)
        else:
            config.left_out = True


def pytest_sessionfinish(session, exitstatus):
    if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:  # tests/run counts over all devices
        session.exitstatus = pytest.ExitCode.OK


def pytest_terminal_summary(terminalreporter, config):
    def reports(*outcomes):
        return [report for name in outcomes for report in terminalreporter.stats.get(name, [])]

    for place, reason in sorted({(r.fspath, r.longrepr[2]) for r in reports("skipped")}):
        terminalreporter.line(f"skip  {place}: {reason.removeprefix('Skipped: ')}")
    if hasattr(config, "left_out"):
        terminalreporter.line("Some tests are for other devices.")
    terminalreporter.line(
        f"{len(reports('passed'))} passed, {len(reports('failed', 'error'))} failed"
    )


@pytest.fixture(scope="session")
def fake_cuda(tmp_path_factory):
    """The environment in which "cuda" is the driver of cuda/fake_cuda.c."""
    folder = tmp_path_factory.mktemp("fake_cuda")
    run("cc", "-shared", "-fPIC", "-o", folder / "libcuda.so.1", ROOT / "tests/cuda/fake_cuda.c")
    (folder / "libnvrtc.so").symlink_to("libcuda.so.1")
    return {"LD_LIBRARY_PATH": folder, "WEFT_DEVICE": "cuda"}


@pytest.fixture(scope="session")
def card(tmp_path_factory, fake_cuda):
    """From an architecture to the environment in which Weft opens such a card."""
    folder = tmp_path_factory.mktemp("fake_amd")
    source = ROOT / "tests/portability/fake_amd.c"
    run("cc", "-shared", "-fPIC", "-o", folder / "libOpenCL.so.1", source)
    fake_amd = {"LD_LIBRARY_PATH": folder, "WEFT_DEVICE": "opencl"}
    plain = {"WEFT_CACHE_DIR": "", "WEFT_TUNING_FILE": ""}
    return lambda name: {
        **(fake_cuda if name.startswith("sm_") else fake_amd),
        **plain,
        "FAKE_ARCHITECTURE": name,
    }


@pytest.fixture
def pocl():
    if "pocl" not in re.search("vendor.*", run("weft", "devices", WEFT_EMULATE=None))[0]:
        pytest.skip("the first device is not PoCL")
