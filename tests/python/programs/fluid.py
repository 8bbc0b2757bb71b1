"""Flow in a lid-driven cavity, by Chorin's projection method."""

import numpy as np

n, steps, viscosity, dt = 33, 60, 0.1, 0.001
x = np.linspace(0, 1, n)
h = x[1] - x[0]
u, v, p = (np.zeros((n, n)) for _ in range(3))
inner = np.s_[1:-1, 1:-1]


def neighbours(f):
    return f[1:-1, 2:] + f[1:-1, :-2] + f[2:, 1:-1] + f[:-2, 1:-1]


def advance(f):
    along_y, along_x = np.gradient(f, h)
    diffusion = (neighbours(f) - 4 * f[inner]) / h**2
    return np.pad(f[inner] + dt * (viscosity * diffusion - (u * along_x + v * along_y)[inner]), 1)


for _ in range(steps):
    u, v = advance(u), advance(v)
    u[-1, :] = 1
    divergence = np.gradient(u, h, axis=1) + np.gradient(v, h, axis=0)
    for _ in range(20):
        p = np.pad((neighbours(p) - h**2 / dt * divergence[inner]) / 4, 1, mode="edge")
    p -= p.mean()
    u[inner] -= dt * np.gradient(p, h, axis=1)[inner]
    v[inner] -= dt * np.gradient(p, h, axis=0)[inner]

stream = np.cumsum(u, axis=0) * h
row, column = np.unravel_index(np.argmin(stream), stream.shape)
print(f"vortex at ({x[column]:.3f}, {x[row]:.3f})")
print(f"kinetic energy {0.5 * np.sum(u**2 + v**2) * h * h:.6f}")
print("largest speed below the lid", round(float(np.hypot(u, v)[:-1].max()), 5))
print("centre line", np.round(np.interp([0.25, 0.5, 0.75], x, u[:, n // 2]), 4))
