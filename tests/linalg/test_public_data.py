"""The factorizations on public data: LAPACK's residual ratios on the SuiteSparse matrices, and
weft_lstsq beside dgels on NIST's regressions."""

import re

import numpy as np
import pytest
import scipy.io
import scipy.linalg

import weft
from weft._header import SolveOptions

from commands import DEVICE, data_files
from oracles import call, optional

# The largest order to factor, and to decompose.
FACTORED, DECOMPOSED = {"cpu": (2500, 900), "opencl": (900, 100)}.get(DEVICE, (2500, 2500))
ROUNDOFF = np.finfo(float).eps / 2
DEFINITE = ("LFAT5", "bcsstk", "494_bus", "1138_bus")


def ratio(residual, *scales):
    return np.linalg.norm(residual, 1) / (max(residual.shape) * np.prod(scales) * ROUNDOFF)


def orthogonality(q):
    return ratio(q.conj().T @ q - np.eye(q.shape[1]))


def factor_ratios(name, a):
    (m, n), k, norm = a.shape, min(a.shape), np.linalg.norm(a, 1)
    out, pivots = np.empty_like(a), np.empty(k, np.int32)
    info = np.empty((), np.int32)  # a wide matrix may have a zero pivot at full rank
    call("lu", a, out, pivots, options=SolveOptions(info=optional(info)))
    product = (np.tril(out[:, :k], -1) + np.eye(m, k)) @ np.triu(out[:k])
    for i in reversed(range(k)):
        product[[i, pivots[i]]] = product[[pivots[i], i]]
    yield "lu", ratio(product - a, norm)

    tau, q = np.empty(k, a.dtype), np.empty((m, k), a.dtype)
    call("qr", a, out, tau)
    call("qr_unpack", out, tau, optional(q), None)
    yield "qr", max(ratio(q @ np.triu(out[:k]) - a, norm), orthogonality(q))

    b, x = a @ np.ones((n, 1)), np.empty((n, 1), a.dtype)
    call("solve" if m == n else "lstsq", a, b, x)
    yield "solve", m * ratio(a @ x - b, norm, np.linalg.norm(x, 1))
    if name.startswith(DEFINITE):
        call("cholesky", a, out)
        yield "cholesky", ratio(out @ out.T - a, norm)


def spectrum_ratios(a):
    (m, n), k, norm = a.shape, min(a.shape), np.linalg.norm(a, 1)
    u, s, vh = np.empty((m, k), a.dtype), np.empty(k), np.empty((k, n), a.dtype)
    left, right = optional(u), optional(vh)
    call("svd", a, left, s, right)
    yield "svd", max(ratio(u * s @ vh - a, norm), orthogonality(u), orthogonality(vh.conj().T))
    if m == n and np.array_equal(a, a.conj().T):
        call("eigh", a, s, left)
        yield "eigh", max(ratio(a @ u - u * s, norm), orthogonality(u))


def regression(path):
    """The design matrix, the observations and the certified parameters."""
    text = path.read_text()
    found = re.findall(r"^\s+B(\d+)\s+(\S+)", text, re.MULTILINE)
    table = np.loadtxt(text[text.rindex("Data:") :].splitlines()[1:])
    if table.shape[1] > 2:
        design = np.column_stack([np.ones(len(table)), table[:, 1:]])
    else:
        design = table[:, 1:] ** np.array([int(power) for power, _ in found])
    return design, table[:, 0].copy(), np.array([float(value) for _, value in found])


def digits(x, certified):
    return -np.log10(max(np.abs(x / certified - 1).max(), 1e-15))


def matrices_up_to(order):
    def fits(path):
        return path is None or max(scipy.io.mminfo(path)[:2]) <= order

    return [file for file in data_files("sparse/*.mtx") if fits(*file.values)]


@pytest.mark.parametrize("path", data_files("nist/*.dat"))
def test_regression(path):
    """The order of the rows moves either's result by a digit, so medians over orders compare."""
    design, observed, certified = regression(path)
    ours, theirs, x = [], [], np.empty_like(certified)
    for seed in range(31):
        order = np.random.default_rng(seed).permutation(len(design))
        a, b = design[order], observed[order]
        call("lstsq", a, b, x)
        ours.append(digits(x, certified))
        theirs.append(digits(scipy.linalg.lapack.dgels(a, b)[1][: len(x)], certified))
    assert np.median(ours) >= np.median(theirs) - 1


@pytest.mark.parametrize("path", data_files("nist/Filip.dat"))
def test_python_s_lstsq_keeps_all_of_filip(path):
    """With unit columns its condition number is 5e9, which leaves six digits."""
    a, b, certified = regression(path)
    x, _, rank, _ = weft.linalg.lstsq(a, b)
    assert rank == 11 and digits(x.numpy(), certified) >= 6


@pytest.mark.parametrize("path", matrices_up_to(FACTORED))
def test_factors(path):
    for name, value in factor_ratios(path.stem, scipy.io.mmread(path).toarray()):
        assert value < 30, name


@pytest.mark.parametrize("path", matrices_up_to(DECOMPOSED))
def test_spectrum(path):
    for name, value in spectrum_ratios(scipy.io.mmread(path).toarray()):
        assert value < 30, name
