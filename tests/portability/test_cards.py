"""What Weft chooses for cards that are not there."""

import pytest

from cards import defined, dump
from commands import fails, needs, on_cpu, outcome

pytestmark = [on_cpu, needs("OPENCL")]

PLAIN, F64, F32, TF32, SPLIT, F16 = range(6)  # MMA_KIND in cl/shim/mma.cl


@pytest.mark.parametrize(
    ("name", "doubles", "singles", "tf32", "halves"),
    [
        ("sm_75", PLAIN, PLAIN, PLAIN, PLAIN),
        ("sm_80", F64, PLAIN, TF32, F16),
        ("sm_89", PLAIN, PLAIN, TF32, F16),
        ("sm_90", F64, F64, TF32, F16),
        ("sm_100", F64, PLAIN, TF32, F16),
        ("sm_120", PLAIN, PLAIN, TF32, F16),
        ("gfx906", PLAIN, PLAIN, PLAIN, PLAIN),
        ("gfx90a", F64, F32, F32, F16),
        ("gfx90c", PLAIN, PLAIN, PLAIN, PLAIN),
        ("gfx950", F64, F32, F32, F16),
        ("gfx1030", PLAIN, PLAIN, PLAIN, PLAIN),
        ("gfx1201", PLAIN, PLAIN, PLAIN, F16),
    ],
)
def test_a_card_gets_the_matrix_units_that_pay(
    name, doubles, singles, tf32, halves, card, tmp_path
):
    cases = "gemm aligned f64", "gemm aligned f32", "gemm TF32, one off", "f16 into f32, aligned"
    for number, kind in enumerate([doubles, singles, tf32, halves]):
        paths = dump(card(name), tmp_path / str(number), "check", cases[number])
        assert {defined("MMA_KIND", it) for it in paths if "gemm_tiles" in it.name} == {kind}


@pytest.mark.parametrize("name", ["sm_60", "sm_70", "sm_130"])
def test_a_card_that_nvrtc_does_not_know_is_sent_to_opencl(name, card):
    assert "open it through OpenCL" in fails("weft", "check", **card(name))


@pytest.mark.parametrize("case", ["launch 2^32 threads", "launch blocks of 1024"])
def test_amd_s_runtime_accepts_the_largest_launches(case, card):
    assert "element 0 of" in outcome("weft", "check", case, **card("gfx90a"))[1]


@pytest.mark.parametrize("refuses", [None, 1])
def test_mma_sync_serves_where_wgmma_is_refused(refuses, card):
    settings = card("sm_90") | {"WEFT_TRACE": 1, "FAKE_NO_WGMMA": refuses}
    printed = outcome("weft", "check", "gemm packed TF32", "gemm emulated, aligned", **settings)[1]
    assert ("wgmma is refused" in printed) == bool(refuses)
    assert f"gemm cuda {'packed' if refuses else 'wgmma'}" in printed
    assert "gemm cuda emulated" in printed
