"""A wave packet that tunnels through a barrier, and the ground state of a chain of spins."""

from functools import reduce

import numpy as np

points, length, dt = 512, 100.0, 0.02
x, dx = np.linspace(-length / 2, length / 2, points, endpoint=False, retstep=True)
k = 2 * np.pi * np.fft.fftfreq(points, d=dx)
barrier = 2.0 / np.cosh(x) ** 2
psi = np.exp(-((x + 15) ** 2) / 16 + 2j * x)
psi /= np.sqrt(np.sum(np.abs(psi) ** 2) * dx)
kick, drift = np.exp(-0.5j * dt * barrier), np.exp(-0.5j * dt * k**2)
for _ in range(700):
    psi = kick * np.fft.ifft(drift * np.fft.fft(kick * psi))
density = (psi * psi.conj()).real
print(f"transmitted {density[x > 0].sum() * dx:.6f}")
print(f"mean position {np.average(x, weights=density):.5f}")
print(f"phase at the peak {np.angle(psi[np.argmax(density)], deg=True):.2f}")

spins, field = 6, 0.7
flip, sign = np.array([[0, 1], [1, 0]]), np.diag([1, -1])


def on_site(operator, site):
    return reduce(np.kron, [operator if i == site else np.eye(2) for i in range(spins)])


hamiltonian = -sum(on_site(sign, i) @ on_site(sign, i + 1) for i in range(spins - 1))
hamiltonian -= field * sum(on_site(flip, i) for i in range(spins))
levels, states = np.linalg.eigh(hamiltonian)
half = states[:, 0].reshape(2 ** (spins // 2), -1)
shares = np.linalg.svd(half, compute_uv=False) ** 2
shares = shares[shares > 1e-12]
print("lowest levels", levels[:3].round(6))
print(f"entanglement {-np.dot(shares, np.log2(shares)):.6f}")
print(f"purity {np.trace(np.linalg.matrix_power(half @ half.T, 2)):.6f}")
