"""`weft check` itself: its choice of cases, its progress, and cases that crash."""

import os
import pty
import re
import subprocess

import pytest

from cards import KERNEL_FILES, files_in
from commands import BUILD, fails, on_cpu, on_devices, run


def names_in(printed):
    return sorted(re.findall(r"^(?:ok|skip) +(.*?)  ", printed, re.M))


@on_devices
def test_the_sample_passes_and_reaches_every_kernel_file(tmp_path):
    printed = run("weft", "check", WEFT_DUMP_DIR=tmp_path)
    sample, everything = map(int, re.search(r"sample of (\d+) of the (\d+)", printed).groups())
    assert sample < everything / 10 and f"[{sample}/{sample}]" in printed
    assert KERNEL_FILES - files_in(tmp_path.glob("*.cl")) == set()


@on_cpu
def test_workers_and_parts_each_run_every_chosen_case_once():
    chosen = "weft", "check", "copy cast", "cast f32", "tridiagonal"
    alone = names_in(run(*chosen))
    assert len(alone) > 10 and len(set(alone)) == len(alone)
    assert names_in(run(*chosen, "-j", 3)) == alone
    parts = [names_in(run(*chosen, "--part", f"{part}/3")) for part in (1, 2, 3)]
    assert sorted(sum(parts, [])) == alone


@on_cpu
def test_a_part_is_of_all_the_cases():
    assert re.search(r"^ok +copy c64 rank 2.*\[1/\d\]", run("weft", "check", "--part=1/500"), re.M)


@on_cpu
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_case_that_crashes_is_named_and_the_others_run(jobs, tmp_path):
    """The CPU backend starts a compiler for a map, and this one brings it down."""
    compiler = tmp_path / "cc"
    compiler.write_text("#!/bin/sh\nkill -KILL $PPID\n")
    compiler.chmod(0o755)
    cases = "copy cast f32 to f64", "map axpy u8", "launch square"
    settings = {"WEFT_CC": compiler, "WEFT_CACHE_DIR": ""}
    printed = fails("weft", "check", "-j", jobs, *cases, **settings)
    assert re.search(r"^FAIL  map axpy u8.*\n +crashed: Killed", printed, re.M)
    assert re.search(r"^skip  launch square", printed, re.M)
    assert printed.endswith("1 skipped\n1 passed, 1 failed\n")


@on_cpu
def test_a_terminal_shows_progress_even_when_quiet():
    reader, terminal = pty.openpty()
    command = [BUILD / "weft", "check", "-q", "copy cast f32 to f64"]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    assert b"1 of 1 cases done" in os.read(reader, 4096)


@on_cpu
@pytest.mark.parametrize("jobs", ["0", "17", "two"])
def test_a_bad_number_of_jobs_is_refused(jobs):
    assert "--jobs takes a number from 1 to 16" in fails("weft", "check", "-j", jobs)
