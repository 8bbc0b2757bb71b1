"""The trace and the profile, as the environment asks for them."""

import json
import re
import sys

from commands import BUILD, check, needs_loadable, on_cpu, run, start


@on_cpu
def test_the_trace_names_provider_shape_and_time():
    assert re.search("reduce cpu reference.*1000.* ms", run("tests/core/small_job", WEFT_TRACE=1))


@on_cpu
def test_the_profile_is_json(tmp_path):
    check("scan sum", WEFT_PROFILE=tmp_path / "trace.json")
    assert json.loads((tmp_path / "trace.json").read_text())["traceEvents"]


@on_cpu
def test_the_profile_replaces_only_a_trace(tmp_path):
    (tmp_path / "input").write_text("1 2 3\n")
    (tmp_path / "old").write_text('{"traceEvents": [\n]}\n')
    assert "not a trace" in run("tests/core/small_job", WEFT_PROFILE=tmp_path / "input")
    run("tests/core/small_job", WEFT_PROFILE=tmp_path / "old")
    assert (tmp_path / "input").read_text() == "1 2 3\n"
    assert events_in(tmp_path / "old")


def events_in(path):
    return json.loads(path.read_text())["traceEvents"]


@needs_loadable
def test_an_open_context_is_reported_at_exit_with_compiling_apart(tmp_path):
    program = "import weft; print(weft.ones(8, 'f4') + 1)"
    printed = run(sys.executable, "-c", program, WEFT_PROFILE=tmp_path / "trace.json")
    assert re.search(r"^compile +source +[12] ", printed, re.M)
    events = events_in(tmp_path / "trace.json")
    (running,) = (event for event in events if event["name"] == "map")
    (compiling,) = (e for e in events if (e["name"], e["cat"]) == ("compile", "weft_map"))
    assert compiling["ts"] + compiling["dur"] <= running["ts"] + compiling["dur"] / 2


@on_cpu
@needs_loadable
def test_the_contexts_and_processes_of_a_run_share_a_trace(tmp_path):
    program = """
import os, weft
first, second = weft.Context(), weft.Context()
weft.ones(8, context=first), weft.ones(8, context=second)
print(flush=True), input()
first.close()
if not os.fork():  # the child must not repeat its parent's events
    raise SystemExit
os.wait()
"""
    path = tmp_path / "trace.json"
    for count in 3, 1:  # the second run replaces the first
        processes = [start(sys.executable, "-c", program, WEFT_PROFILE=path) for _ in range(count)]
        for process in processes:
            process.stdout.readline()
        for process in processes:
            process.stdin.write("\n")
            process.stdin.flush()
        assert all(p.communicate()[0].count("weft: profile of") == 2 for p in processes)
        found = sorted((event["pid"], event["tid"]) for event in events_in(path))
        assert found == sorted((p.pid, context) for p in processes for context in (1, 2))


@on_cpu
@needs_loadable
def test_the_drop_in_blas_is_profiled():
    program = f"""
import ctypes as c
one, x = c.byref(c.c_int(1)), c.byref(c.c_double(2))
blas = c.CDLL("{BUILD}/.libs/libweftblas.so")
blas.dgemm_(b"N", b"N", one, one, one, x, x, one, x, one, x, x, one)
"""
    printed = run(sys.executable, "-c", program, WEFT_PROFILE=1, WEFT_BLAS_THRESHOLD=0)
    assert re.search(r"^gemm +\S+ +1 ", printed, re.M)
