"""The seismic shot on several ranks against the one on a single device: MPIEXEC "DEVICE..."."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sparse_binding import summarise

MPIEXEC, DEVICES = sys.argv[1], sys.argv[2].split()
MARMOUSI = Path(os.environ.get("WEFT_DATA", "."), "marmousi.npy").resolve()
PROGRAM = str(Path("examples/seismic/seismic").resolve())


def agree(folder: Path, ranks: int, *arguments: str) -> bool:
    records = []
    for command in [PROGRAM], [MPIEXEC, "-n", str(ranks), PROGRAM + "_mpi"]:
        subprocess.run([*command, *arguments], cwd=folder, stdout=subprocess.DEVNULL, check=True)
        records.append(np.load(folder / "shot.npy"))
        (folder / "shot.npy").unlink()
    difference = np.linalg.norm(records[1] - records[0]) / np.linalg.norm(records[0])
    print(f"{ranks} ranks, {' '.join(arguments)}: the records differ by {difference:.2g}")
    # Kernels may sum in another order near a block's edge: a rounding error for each step.
    return bool(difference <= len(records[0]) * np.finfo(np.float32).eps)


with tempfile.TemporaryDirectory() as name:
    scratch, results = Path(name), {}
    np.save(scratch / "cube.npy", np.random.default_rng(1).uniform(1500, 1800, (20, 9, 12)))
    results["3-D"] = agree(scratch, 3, "--device", DEVICES[0], "--duration", "0.4", "cube.npy")
    if not MARMOUSI.exists():
        print("skip  marmousi.npy is not in $WEFT_DATA")
    for device in DEVICES if MARMOUSI.exists() else []:
        duration = "4" if device == "cpu" else "0.5"
        options = "--device", device, "--duration", duration
        results[f"Marmousi on {device}"] = agree(scratch, 4, *options, str(MARMOUSI))
    sys.exit(summarise(results))
