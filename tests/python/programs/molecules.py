"""A Lennard-Jones crystal in a periodic box, by velocity Verlet, and its pair distribution."""

import numpy as np

cells, density, dt = 3, 0.9, 0.004
basis = np.array([[0, 0, 0], [0.5, 0.5, 0], [0.5, 0, 0.5], [0, 0.5, 0.5]])
corners = np.stack(np.meshgrid(*[np.arange(cells)] * 3, indexing="ij"), axis=-1).reshape(-1, 3)
count = len(corners) * len(basis)
box = (count / density) ** (1 / 3)
positions = (corners[:, np.newaxis] + basis).reshape(count, 3) * box / cells
velocities = np.sin(np.arange(3 * count) ** 2).reshape(count, 3)
velocities -= velocities.mean(axis=0)


def separations():
    d = positions[:, None, :] - positions[None, :, :]
    d -= box * np.rint(d / box)
    r = np.linalg.norm(d, axis=-1)
    np.fill_diagonal(r, np.inf)
    return d, r


def forces():
    d, r = separations()
    inverse = np.where(r < box / 2, r**-6, 0.0)
    energy = 2 * np.sum(inverse**2 - inverse)
    return np.einsum("ij,ijk->ik", 24 * (2 * inverse**2 - inverse) / r**2, d), energy


force, potential = forces()
energies = []
for _ in range(40):
    velocities += 0.5 * dt * force
    positions = np.mod(positions + dt * velocities, box)
    force, potential = forces()
    velocities += 0.5 * dt * force
    energies.append(potential + 0.5 * np.vdot(velocities, velocities))

counts, edges = np.histogram(separations()[1][np.triu_indices(count, k=1)], 20, (0, box / 2))
g = counts / (4 / 3 * np.pi * np.diff(edges**3) * density * count / 2)
print(f"energy for each atom {np.mean(energies) / count:.5f}, drift {np.ptp(energies):.3f}")
print(f"first peak {g.max():.3f} at {edges[g.argmax()]:.3f}")
print("momentum is kept:", np.allclose(velocities.sum(0), 0))
print("angular momentum", np.cross(positions, velocities).sum(axis=0).round(3))
