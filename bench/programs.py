"""Whole programs in NumPy's style, which bench/jit.py times and the tests check.

Each takes a namespace such as numpy, weft or jax.numpy, and a size. It gives a step, which is a
function from arrays to as many arrays, and the first of those as NumPy's.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Step = Callable[..., tuple[Any, ...]]
Program = tuple[Step, list[NDArray[Any]]]


def noise(*shape: int, seed: int = 1) -> NDArray[np.float32]:
    return np.random.default_rng(seed).random(shape, np.float32)


def reaction_diffusion(xp: Any, n: int) -> Program:
    """Gray and Scott's model on a periodic grid."""

    def laplacian(a: Any) -> Any:
        return xp.roll(a, 1, 0) + xp.roll(a, -1, 0) + xp.roll(a, 1, 1) + xp.roll(a, -1, 1) - 4 * a

    def step(u: Any, v: Any) -> tuple[Any, ...]:
        reaction = u * v * v
        return (
            u + 0.16 * laplacian(u) - reaction + 0.035 * (1 - u),
            v + 0.08 * laplacian(v) + reaction - 0.1 * v,
        )

    return step, [1 - noise(n, n) / 2, noise(n, n, seed=2) / 4]


def spectral_flow(xp: Any, n: int) -> Program:
    """Vorticity in two dimensions, by a pseudo-spectral method with Heun's steps."""
    rows = np.fft.fftfreq(n, 1 / n).astype(np.float32)[:, None]
    columns = np.fft.rfftfreq(n, 1 / n).astype(np.float32)[None, :]
    ky, kx = xp.asarray(rows), xp.asarray(columns)
    kept = xp.asarray(((abs(rows) < n / 3) & (columns < n / 3)).astype(np.float32))
    dt, viscosity = 0.1 / n, 1 / n**2

    def slope(w: Any) -> Any:
        k2 = kx**2 + ky**2
        stream = w / xp.maximum(k2, 1)
        u, v = xp.fft.irfft2(1j * ky * stream), xp.fft.irfft2(-1j * kx * stream)
        advection = u * xp.fft.irfft2(1j * kx * w) + v * xp.fft.irfft2(1j * ky * w)
        return -kept * xp.fft.rfft2(advection) - viscosity * k2 * w

    def step(w: Any) -> tuple[Any, ...]:
        first = slope(w)
        return (w + dt / 2 * (first + slope(w + dt * first)),)

    return step, [np.fft.rfft2(noise(n, n) - 0.5).astype(np.complex64)]


def n_body(xp: Any, n: int) -> Program:
    """Softened gravity between all pairs, by broadcasting."""
    mass = xp.asarray(noise(n, seed=3) / n)

    def step(position: Any, velocity: Any) -> tuple[Any, ...]:
        apart = position[None, :, :] - position[:, None, :]
        pull = mass * ((apart**2).sum(-1) + 0.01) ** -1.5
        velocity = velocity + 0.001 * (apart * pull[:, :, None]).sum(1)
        return position + 0.001 * velocity, velocity

    return step, [noise(n, 3), noise(n, 3, seed=2) - 0.5]


def k_means(xp: Any, n: int) -> Program:
    """Lloyd's iteration for 32 centres in 8 dimensions."""
    values = noise(n, 8)
    points = xp.asarray(values)

    def step(centres: Any) -> tuple[Any, ...]:
        nearest = ((points[:, None, :] - centres[None, :, :]) ** 2).sum(-1).argmin(1)
        belongs = (nearest[:, None] == xp.arange(len(centres))).astype(points.dtype)
        return (belongs.T @ points / xp.maximum(belongs.sum(0), 1)[:, None],)

    return step, [values[:32].copy()]


def shallow_water(xp: Any, n: int) -> Program:
    """Lax and Friedrichs's scheme in a box, whose walls are padding."""

    def advance(q: Any, along_x: Any, along_y: Any) -> Any:
        mean = (q[1:-1, 2:] + q[1:-1, :-2] + q[2:, 1:-1] + q[:-2, 1:-1]) / 4
        change = along_x[1:-1, 2:] - along_x[1:-1, :-2] + along_y[2:, 1:-1] - along_y[:-2, 1:-1]
        return mean - 0.05 * change

    def step(h: Any, hu: Any, hv: Any) -> tuple[Any, ...]:
        h, hu, hv = xp.pad(h, 1, mode="edge"), xp.pad(hu, 1), xp.pad(hv, 1)
        pressure, shear = 4.9 * h**2, hu * hv / h
        return (
            advance(h, hu, hv),
            advance(hu, hu**2 / h + pressure, shear),
            advance(hv, shear, hv**2 / h + pressure),
        )

    return step, [1 + noise(n, n) / 10, noise(n, n, seed=2) / 100, noise(n, n, seed=3) / 100]


def lattice_boltzmann(xp: Any, n: int) -> Program:
    """D2Q9 with one relaxation time, round a cylinder that bounces the flow back."""
    moves = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
    opposite = [moves.index((-x, -y)) for x, y in moves]
    weights = np.array([4 / 9] + [1 / 9] * 4 + [1 / 36] * 4, np.float32)[:, None, None]
    cx, cy = (xp.asarray(c[:, None, None]) for c in np.array(moves, np.float32).T)
    w = xp.asarray(weights)
    y, x = np.ogrid[:n, :n]
    solid = xp.asarray((x - n // 4) ** 2 + (y - n // 2) ** 2 < (n // 10) ** 2)

    def step(f: Any) -> tuple[Any, ...]:
        f = xp.stack([xp.roll(f[i], (y, x), (0, 1)) for i, (x, y) in enumerate(moves)])
        density = f.sum(0)
        ux, uy = (cx * f).sum(0) / density, (cy * f).sum(0) / density
        along = 3 * (cx * ux + cy * uy)
        balance = density * w * (1 + along + along**2 / 2 - 1.5 * (ux**2 + uy**2))
        return (xp.where(solid, xp.stack([f[i] for i in opposite]), f + 1.2 * (balance - f)),)

    return step, [weights * (1 + noise(9, n, n) / 10)]


# With a small and a large size.
PROGRAMS: dict[Callable[[Any, int], Program], tuple[int, int]] = {
    reaction_diffusion: (256, 4096),
    spectral_flow: (128, 2048),
    n_body: (1024, 16384),
    k_means: (10_000, 2_000_000),
    shallow_water: (256, 4096),
    lattice_boltzmann: (128, 2048),
}
