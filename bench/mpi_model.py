"""Prints docs/mpi.md's model of the 3-D wave step on many GPUs. Times are in microseconds."""

import math

# Measured by bench/mpi on one H100, for a block of 512^3 f32 and faces of 4 layers.
SIDE, LAYERS = 512, 4
WHOLE_STEP = 703.0
INTERIOR = (691.9, 686.0, 796.6)  # with 1, 2 or 3 axes divided
PACK, UNPACK = (6.6, 6.6, 7.3), (6.0, 6.0, 6.4)  # this and the next by the face's axis
OWN_LAYERS, SHELL = (6.0, 6.0, 17.4), (13.0, 15.7, 106.5)
TO_HOST_AND_BACK = 84.8 + 86.7
LAUNCH = 5.8

# Assumed: a 200 Gbit/s port for each GPU, and a network without contention.
BYTES_PER_MICROSECOND, LATENCY = 25e3, 2.0


def step(grid: tuple[int, ...], block: tuple[float, ...]) -> float:
    """For a rank with neighbours on both sides of each divided axis, which come first."""
    volume = math.prod(block) / SIDE**3
    divided = sum(ranks > 1 for ranks in grid)
    if divided == 0:
        return WHOLE_STEP * volume
    travel = serial = 0.0
    for axis in range(divided):
        area = math.prod(block) / block[axis] / SIDE**2
        edges = 2 * 3 ** (divided - 1 - axis) - 2  # small pieces, from diagonal neighbours
        kernels = PACK[axis], UNPACK[axis], OWN_LAYERS[axis], SHELL[axis]
        serial += 2 * (sum(max(time * area, LAUNCH) for time in kernels) + 2 * edges * LAUNCH)
        wire = 4 * LAYERS * SIDE**2 / BYTES_PER_MICROSECOND
        travel += 2 * (area * (TO_HOST_AND_BACK + wire) + (1 + edges) * LATENCY)
    agreements = 2 * math.log2(math.prod(grid)) * LATENCY
    return serial + agreements + max(INTERIOR[divided - 1] * volume, travel)


def cell(grid: tuple[int, ...], block: tuple[float, ...]) -> str:
    time = step(grid, block)
    return f"{time / 1e3:.2f} ms, {step((1,), block) / time:.0%}"


def grids(gpus: int) -> list[tuple[int, ...]]:
    """Slabs, pencils and cubes."""
    bits = gpus.bit_length() - 1
    return [
        tuple(1 << (bits + axes - 1 - axis) // axes if axis < axes else 1 for axis in range(3))
        for axes in (1, 2, 3)
    ]


if __name__ == "__main__":
    for count in 16, 64, 256, 1024:
        weak = [cell(grid, (SIDE,) * 3) for grid in grids(count)]
        strong = [cell(grid, tuple(4096 / ranks for ranks in grid)) for grid in grids(count)]
        print("|", " | ".join([str(count), *weak, *strong]), "|")
