"""Sparse systems of the kinds that preconditioners are judged on."""

import itertools

import numpy as np
import scipy.sparse as sp
import scipy.spatial


def laplacian(first, second, weights, n):
    """Of a graph, from its edges."""
    couplings = sp.coo_matrix((weights, (first, second)), (n, n)).tocsr()
    couplings = couplings + couplings.T
    return (sp.diags(np.ravel(couplings.sum(1))) - couplings).tocsr()


def diffusion(coefficients, stretch=(1, 1, 1)):
    """Finite volumes with harmonic means, and zero outside."""
    padded = np.pad(coefficients, 1, "edge")
    numbers = np.arange(padded.size).reshape(padded.shape)
    edges = []
    for axis in range(padded.ndim):
        low, high = np.delete(numbers, -1, axis).ravel(), np.delete(numbers, 0, axis).ravel()
        edges.append(
            (low, high, stretch[axis] * 2 / (1 / padded.flat[low] + 1 / padded.flat[high]))
        )
    inside = numbers[(slice(1, -1),) * padded.ndim].ravel()
    return laplacian(*map(np.concatenate, zip(*edges, strict=True)), padded.size)[inside][:, inside]


def poisson(*shape):
    return diffusion(np.ones(shape))


def jumps(side, cell=8):
    """A checkerboard of 1 and 10^6."""
    return diffusion(np.where((np.indices((side,) * 3) // cell).sum(0) % 2, 1e6, 1))


def anisotropy(side, stretch=(1, 1, 1000)):
    return diffusion(np.ones((side,) * 3), stretch)


def convection(side, peclet):
    """Upwind differences in a wind that turns; `peclet` is that of a cell."""
    y, x = (np.indices((side, side)) + 0.5) / side * 2 - 1
    a, line = poisson(side, side), sp.identity(side)
    back, ahead = line - sp.eye(side, k=-1), line - sp.eye(side, k=1)
    for wind, spread in (
        (2 * y * (1 - x * x), lambda d: sp.kron(line, d)),
        (
            -2 * x * (1 - y * y),
            lambda d: sp.kron(d, line),
        ),
    ):
        a = a + sp.diags(peclet * np.maximum(wind, 0).ravel()) @ spread(back)
        a = a + sp.diags(peclet * np.maximum(-wind, 0).ravel()) @ spread(ahead)
    return a.tocsr()


def mesh(count, dimensions=2):
    """Linear elements on Delaunay's mesh of random points: the stiffness and the lumped mass."""
    points = np.random.default_rng(3).random((count, dimensions))
    cells = scipy.spatial.Delaunay(points).simplices
    corners = np.concatenate([np.ones((*cells.shape, 1)), points[cells]], 2)
    volumes, gradients = abs(np.linalg.det(corners)), np.linalg.inv(corners)[:, 1:]
    values = np.einsum("c,cda,cdb->cab", volumes, gradients, gradients)
    rows, columns = np.broadcast_arrays(cells[:, :, None], cells[:, None, :])
    a = sp.coo_matrix((values.ravel(), (rows.ravel(), columns.ravel()))).tocsr()
    mass = np.bincount(cells.ravel(), np.repeat(volumes, dimensions + 1))
    inside = np.flatnonzero(abs(points - 0.5).max(1) < 0.45)
    return a[inside][:, inside], sp.diags(mass[inside]).tocsr()


def graph(scale):
    """The Laplacian of an R-MAT graph, which has hubs and many components."""
    rng = np.random.default_rng(5)
    first, second = np.zeros((2, 4 << scale), int)
    for _ in range(scale):
        quadrants = np.searchsorted([0.57, 0.76, 0.95], rng.random(len(first)))
        first, second = 2 * first + quadrants // 2, 2 * second + quadrants % 2
    return laplacian(first, second, rng.random(len(first)) + 0.5, 1 << scale)


def elasticity(side, poisson_ratio=0.3):
    """Trilinear elements in a cube that is held on one face: the matrix, and its rigid motions."""
    corners = np.array(list(itertools.product((0, 1), repeat=3)))
    lame, element = 2 * poisson_ratio / (1 - 2 * poisson_ratio), np.zeros((8, 3, 8, 3))
    for point in 0.5 + (corners - 0.5) / np.sqrt(3):
        hats = np.where(corners, point, 1 - point)
        slopes = (2 * corners - 1) * hats.prod(1, keepdims=True) / hats
        outer = np.einsum("ai,bj->aibj", slopes, slopes)
        element += lame * outer + outer.transpose(0, 3, 2, 1)
        element += np.einsum("ak,bk,ij->aibj", slopes, slopes, np.eye(3))
    nodes = np.arange((side + 1) ** 3).reshape((side + 1,) * 3)
    cells = nodes[:-1, :-1, :-1].reshape(-1, 1) + nodes[:2, :2, :2].ravel()
    unknowns = (3 * cells[:, :, None] + np.arange(3)).reshape(-1, 24)
    places = np.repeat(unknowns, 24, 1).ravel(), np.tile(unknowns, 24).ravel()
    a = sp.coo_matrix((np.tile(element.ravel(), len(cells)), places)).tocsr()
    points = np.indices(nodes.shape).reshape(3, -1).T / side
    motions = [np.broadcast_to(axis, points.shape) for axis in np.eye(3)]
    motions += [np.cross(axis, points) for axis in np.eye(3)]
    held = 3 * (side + 1) ** 2
    return a[held:, held:], np.stack(motions, -1).reshape(-1, 6)[held:]


def relative_residual(a, b, x):
    return np.linalg.norm(b - a @ np.asarray(x)) / np.linalg.norm(b)
