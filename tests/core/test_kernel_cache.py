"""The cache of kernels on disk."""

import os
import re
import sys

from commands import needs_loadable, on_cpu, on_opencl, run, start


def job(cache):
    """All that it printed, also as it exited."""
    return run("tests/core/small_job", WEFT_CACHE_DIR=cache).strip()


@on_opencl
def test_many_processes_fill_it_and_damage_is_mended(tmp_path):
    cache = tmp_path / "cache/below"
    for process in [start("tests/core/small_job", WEFT_CACHE_DIR=cache) for _ in range(8)]:
        assert re.fullmatch("built [0-2], loaded [0-2]\n", process.communicate()[0])
        assert process.returncode == 0
    assert job(cache) == "built 0, loaded 2"

    first, second = sorted(cache.glob("*.bin"))
    first.write_bytes(first.read_bytes()[:-1])
    second.write_bytes(second.read_bytes()[:500] + b"damage" + second.read_bytes()[506:])
    assert job(cache) == "built 2, loaded 0"
    assert job(cache) == "built 0, loaded 2"

    # Permissions do not stop root, so these stand for a read-only and a full directory.
    assert job(first / "below") == "built 2, loaded 0"
    first.unlink()
    first.symlink_to("/dev/full")
    assert job(cache) == "built 1, loaded 1"


MAPS = """
import sys, weft
y = weft.empty(1)
for k in sys.argv[1:]:
    weft.kernels.map(f"y = {k};", {}, {"y": y})
    assert y.item() == int(k)
"""


@on_cpu
@needs_loadable
def test_the_least_recently_used_files_are_dropped(tmp_path):
    def added_by(*numbers, **variables):
        before = set(tmp_path.iterdir())
        run(sys.executable, "-c", MAPS, *numbers, WEFT_CACHE_DIR=tmp_path, **variables)
        return set(tmp_path.iterdir()) - before

    (first,), (second,) = added_by(1), added_by(2)
    notes, stale = tmp_path / "notes.bin", tmp_path / "0123456789abcdef.bin.12-0.tmp"
    for age, path in enumerate([notes, stale, first, second]):
        path.touch()
        os.utime(path, (age, age))
    (third,) = added_by(1, 3, WEFT_CACHE_LIMIT=f"{5 * first.stat().st_size // 2048}K")
    assert set(tmp_path.iterdir()) == {notes, first, third}


@on_cpu
@needs_loadable
def test_many_processes_keep_a_small_cache_within_its_bound(tmp_path):
    settings = {"WEFT_CACHE_DIR": tmp_path, "WEFT_CACHE_LIMIT": 40000}
    processes = [start(sys.executable, "-c", MAPS, *range(k, k + 5), **settings) for k in range(4)]
    assert [(p.communicate()[0], p.returncode) for p in processes] == [("", 0)] * 4
    assert 0 < sum(path.stat().st_size for path in tmp_path.iterdir()) <= 40000
