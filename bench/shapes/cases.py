"""The families of the sweep. Each function draws one case."""

import math
from collections.abc import Callable

from .draws import FLOATS, REALS, Case, Draws, Input

MOST_BATCH = 1e5
WORK_AN_ELEMENT = 1e3  # bounds a product's multiplications, by the largest array's elements


def reduction(d: Draws) -> Case:
    op = d.choice(("sum", "sum", "mean", "max", "min", "argmax", "argmax", "var", "norm"))
    a = d.array(FLOATS if op in ("sum", "mean", "var", "norm") else REALS)
    axis = d.randrange(len(a.shape))
    if op == "norm":
        torch = f"np.linalg.vector_norm(a, dim={axis})"
        return Case(f"norm {axis}", [a], f"np.linalg.norm(a, axis={axis})", {"torch": torch})
    name = {"max": "amax", "min": "amin"}.get(op, op)
    torch = f"a.{name}({axis}{', correction=0' * (op == 'var')})"
    return Case(f"{op} {axis}", [a], f"a.{op}({axis})", {"torch": torch})


def scan(d: Draws) -> Case:
    a = d.array()
    axis = d.randrange(len(a.shape))
    return Case(f"cumsum {axis}", [a], f"np.cumsum(a, {axis})")


def elementwise(d: Draws) -> Case:
    a = d.array()
    shape = tuple(n if d.random() < 0.7 else 1 for n in a.shape)
    call = d.choice(("a + b", "a * b", "np.exp(a)", "abs(a)"))
    return Case(call, [a, d.view(shape, a.dtype)][: 1 + call.endswith("b")], call)


def permutation(d: Draws) -> Case:
    a = Input(d.shape(d.randint(2, 5), d.elements()), d.choice(FLOATS))
    axes = list(range(len(a.shape)))
    while axes == sorted(axes):
        d.shuffle(axes)
    call, torch = f"np.ascontiguousarray(a.transpose({axes}))", f"a.permute({axes}).contiguous()"
    return Case(f"transpose {''.join(map(str, axes))}", [a], call, {"torch": torch})


def sorting(d: Draws) -> Case:
    a = d.array(REALS, share=0.5)
    axis = d.randrange(len(a.shape))
    if d.random() < 0.6:
        return Case(f"sort {axis}", [a], f"np.sort(a, {axis})", {"torch": f"a.sort({axis})"})
    spellings = {"torch": f"a.argsort(dim={axis}, stable=True)", "cupy": f"a.argsort({axis})"}
    return Case(f"argsort {axis}", [a], f"np.argsort(a, {axis}, kind='stable')", spellings)


def search(d: Draws) -> Case:
    a = d.vector(REALS, share=0.3)
    table = Input((d.extent(d.between(10, 1e6)),), a.dtype)
    return Case("searchsorted", [a, table], "np.searchsorted(b, a)", setup="b = np.sort(b)")


def compaction(d: Draws) -> Case:
    call, kept = d.choice(("a[b]", "np.nonzero(b)[0]")), d.between(0.01, 0.9)
    spellings = {"torch": call.replace("[0]", "")}
    setup = f"b = abs(a) < {kept}"
    return Case(f"{call} keeping {kept:.2f}", [d.vector()], call, spellings, setup)


def histogram(d: Draws) -> Case:
    bins = d.extent(d.between(10, 1e6))
    call, torch = f"np.histogram(a, {bins}, (-1, 1))[0]", f"np.histc(a, {bins}, -1, 1)"
    # Libraries round their edges differently, which moves an element to the next bin at most.
    compared = "r.cumsum()"
    return Case(f"histogram {bins}", [d.vector(REALS)], call, {"torch": torch}, "", compared)


def indexing(d: Draws) -> Case:
    a, slots = d.vector(REALS, share=0.5), d.extent(d.between(10, d.largest / 10))
    inputs = [a, Input((slots,), a.dtype)]
    setup = f"c = (abs(a) * {slots}).astype('int64') % {slots}"
    if d.random() < 0.4:
        return Case("gather", inputs, "b[c]", setup=setup)
    torch = "b.index_add_(0, c, a)"
    return Case("scatter-add", inputs, "np.add.at(b, c, a)", {"torch": torch}, setup, "b")


def product(d: Draws) -> Case:
    dtype, kind = d.choice(FLOATS), d.choice(("matrix",) * 4 + ("batch",) * 3 + ("vector",))
    while True:
        batch = (d.extent(d.between(2, MOST_BATCH)),) if kind == "batch" else ()
        m, n, k = (d.extent(d.between(2, 512 if batch else 1e5)) for _ in range(3))
        n = 1 if kind == "vector" else n
        elements = math.prod(batch) * (m * k + k * n + m * n)
        work = math.prod(batch) * m * n * k
        if 1e5 <= elements <= d.largest and work <= WORK_AN_ELEMENT * d.largest:
            right = (k,) if kind == "vector" else (*batch, k, n)
            inputs = [d.view(shape, dtype, len(batch)) for shape in ((*batch, m, k), right)]
            return Case("matmul", inputs, "a @ b")


def contraction(d: Draws) -> Case:
    dtype = d.choice(FLOATS)
    while True:
        own, other, summed = (letters[: d.randint(1, 2)] for letters in ("ab", "de", "ij"))
        batch = "n" * (d.random() < 0.25)
        words = [own + summed + batch, summed + other + batch, own + other + batch]
        words = ["".join(d.sample(word, len(word))) for word in words]
        sizes = {index: d.extent(d.between(2, 1000)) for index in own + other + summed + batch}
        shapes = [tuple(sizes[index] for index in word) for word in words]
        elements, work = sum(map(math.prod, shapes)), math.prod(sizes.values())
        if 1e5 <= elements <= d.largest and work <= WORK_AN_ELEMENT * d.largest:
            subscripts = "{},{}->{}".format(*words)
            call = f"np.einsum('{subscripts}', a, b"
            spellings = {"numpy": call + ", optimize=True)"}
            inputs = [Input(shape, dtype) for shape in shapes[:2]]
            return Case(subscripts, inputs, call + ")", spellings)


def transform(d: Draws) -> Case:
    dtype, rank = d.choice(FLOATS), d.choice((1, 2, 2, 2, 3))
    shape = d.shape(rank, d.elements(0.3), shortest=4)
    if d.random() < 0.5:  # half of the shapes have only small factors, as most users' do
        smooth = [2**i * 3**j * 5**k for i in range(27) for j in range(3) for k in range(3)]
        shape = tuple(max(m for m in smooth if m <= n) for n in shape)
    a, name = d.view(shape, dtype), "rfft" if dtype in REALS else d.choice(("fft", "ifft"))
    if rank > 1 and d.random() < 0.3:
        return Case(f"{name}n", [a], f"fft.{name}n(a)")
    axis = d.randrange(rank)
    return Case(f"{name} {axis}", [a], f"fft.{name}(a, None, {axis})")


def stencil(d: Draws) -> Case:
    rank, mode = d.randint(1, 3), d.choice(("constant", "wrap", "nearest", "reflect"))
    span, is_star = d.choice((3, 3, 5, 9)), d.random() < 0.6
    span = span if is_star or rank == 1 else min(span, 9 - 2 * rank)
    a = Input(d.shape(rank, d.elements(), shortest=12), d.choice(REALS))
    setup = f"w = weights({rank}, {span}, {is_star}, a)"
    label = f"stencil {'star' if is_star else 'box'} {span} {mode}"
    return Case(label, [a], f"correlate(a, w, mode='{mode}')", setup=setup, against_copy=True)


def interpolation(d: Draws) -> Case:
    rank, dtype = d.randint(1, 3), d.choice(REALS)
    grid = Input(d.shape(rank, d.elements(0.03), shortest=8), dtype)
    points = Input((rank, d.extent(d.elements(0.1))), dtype)
    setup = f"b = abs(b) * np.asarray({grid.shape}, b.dtype)[:, None]"
    call = "map_coordinates(a, b, order=1, mode='nearest')"
    spellings = {"weft": "np.interpolate(a, b.T, mode='nearest')", "torch": ""}
    return Case("interpolate", [grid, points], call, spellings, setup)


def sparse_product(d: Draws) -> Case:
    each = d.extent(d.between(3, 200))
    rows = d.extent(d.elements(0.2) / each)
    reach, dtype = d.extent(d.between(each, rows)), d.choice(FLOATS)
    inputs = [Input((rows, each), dtype), Input((rows,), dtype)]
    setup = f"a = sparse(a, {reach})"
    return Case(f"spmv within {reach}", inputs, "a @ b", {"torch": ""}, setup)


def _square_matrices(d: Draws, most_order: float, most_batch: float) -> Input:
    """One of up to `most_order` at the full size of the sweep, or a batch of small ones."""
    most_order *= (d.largest / 1e8) ** (1 / 3)
    if d.random() < 0.5:
        n = d.extent(d.between(100, most_order))
        return d.view((n, n), d.choice(FLOATS))
    n = d.extent(d.between(2, most_order / 30))
    batch = d.extent(min(d.elements(0.2) / n**2, most_batch))
    return d.view((batch, n, n), d.choice(FLOATS), 1)


def linear_system(d: Draws) -> Case:
    op = d.choice(("solve", "solve", "inv", "cholesky", "slogdet", "triangular"))
    a = _square_matrices(d, 6000, MOST_BATCH)
    n = a.shape[-1]
    sides = 1 if d.random() < 0.5 else d.extent(d.between(2, n))
    inputs = [a, Input((*a.shape[:-1], sides), a.dtype)]
    setup = f"a[...] = a / {4 * n**0.5} + np.eye({n}, dtype=a.dtype)"
    if op == "cholesky":
        return Case(op, [a], "np.linalg.cholesky(a)", setup=f"{setup}; a[...] = a + adjoint(a)")
    if op == "triangular":
        torch = "np.linalg.solve_triangular(a, b, upper=False)"
        return Case(op, inputs, "solve_triangular(a, b, lower=True)", {"torch": torch}, setup)
    setup += "; a[...] = np.roll(a, 1, -2)"  # so that rows are exchanged
    if op == "solve":
        return Case(op, inputs, "np.linalg.solve(a, b)", setup=setup)
    compared = "r[0] * np.exp(r[1])" if op == "slogdet" else "r"
    return Case(op, [a], f"np.linalg.{op}(a)", setup=setup, compared=compared)


def decomposition(d: Draws) -> Case:
    op = d.choice(("qr", "qr", "eigh", "eigvalsh", "svd"))
    if op.startswith("eig"):
        a = _square_matrices(d, 2000, 200)
        compared = "r" if op == "eigvalsh" else "r[1] * r[0][..., None, :] @ adjoint(r[1])"
        return Case(op, [a], f"np.linalg.{op}(a)", {}, "a[...] = a + adjoint(a)", compared)
    a = _square_matrices(d, 3000 if op == "qr" else 600, 200)
    if len(a.shape) == 2 and d.random() < 0.6:
        n = d.extent(d.between(4, 300))
        a = d.view((d.extent(n + d.elements(0.1) / n), n), a.dtype)
    if op == "qr":
        return Case(op, [a], "np.linalg.qr(a)", compared="r[0] @ np.triu(r[1])")
    compared = "r[0] * r[1][..., None, :] @ r[2]"
    return Case(op, [a], "np.linalg.svd(a, full_matrices=False)", compared=compared)


# How many of each there are in a sweep.
FAMILIES: dict[Callable[[Draws], Case], int] = {
    reduction: 36, scan: 12, elementwise: 12, permutation: 8, sorting: 12, search: 3,
    compaction: 4, histogram: 4, indexing: 7, product: 28, contraction: 14, transform: 26,
    stencil: 14, interpolation: 3, sparse_product: 5, linear_system: 18, decomposition: 10,
}  # fmt: skip


def draw_cases(seed: int, largest: float) -> list[tuple[str, Case]]:
    """Each with its family's name. The families alternate, so any part of the list is a sample."""
    places = [((k + 0.5) / n, k, f) for f, n in FAMILIES.items() for k in range(n)]
    return [
        (family.__name__, family(Draws(f"{seed} {family.__name__} {k}", largest)))
        for _, k, family in sorted(places, key=lambda place: place[0])
    ]
