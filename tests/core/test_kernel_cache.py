"""The cache of kernels on disk."""

import re

from commands import on_opencl, run, start

pytestmark = on_opencl


def job(cache):
    """All that it printed, also as it exited."""
    return run("tests/core/small_job", WEFT_CACHE_DIR=cache).strip()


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
