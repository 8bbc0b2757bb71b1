"""The trace and the profile, as the environment asks for them."""

import json
import re

from commands import check, on_cpu, run

pytestmark = on_cpu


def test_the_trace_names_provider_shape_and_time():
    assert re.search("reduce cpu reference.*1000.* ms", run("tests/core/small_job", WEFT_TRACE=1))


def test_the_profile_is_json(tmp_path):
    check("scan sum", WEFT_PROFILE=tmp_path / "trace.json")
    assert json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
