"""The seismic program, run as a user does."""

import numpy as np
import pytest

from commands import DATA, needs_data, on_cpu, outcome, run, takes_long

PROGRAM = "examples/seismic/seismic"
REFUSALS = {
    "--output ./water water.npy": "is the model",
    "--output folder": "it is a directory",
    "missing.npy": "missing.npy",
    "kilometres.npy": "km/s",
    "line.npy": "2 or 3 axes",
    "empty.npy": "is empty",
    "hole.npy": "element 1",
    "complex.npy": "complex.npy",
    "cut.npy": "cut.npy",
    "line.npy hole.npy": "give one",
    "--spacing 0": "--spacing",
    "--frequency 8Hz": "--frequency",
    "--frequency 1e-30": "too long",
    "--duration 1e30": "steps",
    "--courant 1": "stable",
    "--source 1e6": "the model ends",
    "--device nothing": "nothing",
    "--output nowhere/shot": "cannot write",
    "--colour": "usage",
}


@on_cpu
def test_built_in_model_leaves_a_record_and_a_picture(tmp_path):
    printed = run(PROGRAM, cwd=tmp_path)
    assert printed.index("device: ") < printed.index("100%") < printed.index("rate: ")
    record = np.load(tmp_path / "shot.npy")
    assert np.abs(record).max(0).argmax() == record.shape[1] // 2
    assert "no libpng" in printed or (tmp_path / "shot.png").read_bytes()[:4] == b"\x89PNG"


@needs_data
@takes_long
def test_marmousi_has_the_direct_wave_and_agrees_with_the_cpu(tmp_path):
    run(PROGRAM, DATA / "marmousi.npy", cwd=tmp_path)
    record = np.load(tmp_path / "shot.npy")
    # The direct wave takes a third of a second over 500 m of water.
    near, far = np.abs(record[:, [275, 300]]).argmax(0) * 4 / len(record)
    assert far - near == pytest.approx(1 / 3, abs=0.005)
    run(PROGRAM, "--device", "cpu", DATA / "marmousi.npy", cwd=tmp_path)
    expected = np.load(tmp_path / "shot.npy")
    assert np.linalg.norm(record - expected) < 1e-3 * np.linalg.norm(expected)


@on_cpu
@pytest.mark.parametrize("arguments", REFUSALS)
def test_bad_input_is_named_and_nothing_is_written(arguments, tmp_path):
    np.save(tmp_path / "line.npy", np.ones(5))
    np.save(tmp_path / "empty.npy", np.ones((0, 5)))
    np.save(tmp_path / "hole.npy", [[1500, np.nan]])
    np.save(tmp_path / "complex.npy", [[1500j]])
    (tmp_path / "cut.npy").write_bytes((tmp_path / "hole.npy").read_bytes()[:-3])
    np.save(tmp_path / "water.npy", [[1500.0]])
    np.save(tmp_path / "kilometres.npy", [[1.5, 4.7]])
    (tmp_path / "folder.png").mkdir()
    status, printed = outcome(PROGRAM, *arguments.split(), cwd=tmp_path)
    assert status == 1 and REFUSALS[arguments] in printed
    assert not list(tmp_path.glob("shot*"))
