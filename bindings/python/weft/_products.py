"""Matrix products and tensor contractions."""

from ctypes import byref
from functools import cache, lru_cache
from typing import Literal

from numpy.typing import ArrayLike

from ._dtypes import BOOL, DType, promote
from ._header import GemmOptions
from ._header import Precision as CPrecision
from ._library import c_text, choose, lib, spelled
from ._operand import ONE, ZERO, Sizes, broadcast, context_of, listed, operand
from ._storage import Out, output

__all__ = ["einsum", "matmul"]

Precision = Literal["strict", "split", "tf32"]


@cache
def _options(precision: Precision) -> object:
    return byref(GemmOptions(choose("precision", precision, spelled(CPrecision))))


@cache
def _product_dtype(*dtypes: DType) -> DType:
    dtype = promote(*dtypes)
    if dtype == BOOL:
        raise TypeError("Weft has no product of bools: convert one operand with astype")
    return dtype


@lru_cache(maxsize=1024)
def _matmul_shape(a: Sizes, b: Sizes) -> Sizes:
    return broadcast(a[:-2], b[:-2]) + a[-2:-1] + (b[-1:] if len(b) > 1 else ())


def matmul(
    a: ArrayLike, b: ArrayLike, *, out: Out | None = None, precision: Precision = "strict"
) -> Out:
    """a @ b. "split" and "tf32" let a product in single precision use tensor cores."""
    x, y = operand(a), operand(b)
    context = x._context or context_of(y, out)
    z = output(context, out, _matmul_shape(x._shape, y._shape), _product_dtype(x._dtype, y._dtype))
    context._call(lib.weft_gemm, ONE, x._view, y._view, ZERO, z._view, _options(precision))
    result: Out = z._result()
    return result


@lru_cache(maxsize=1024)
def _einsum_shape(subscripts: str, *shapes: Sizes) -> Sizes:
    """The result's shape if the subscripts are sound. If not, weft_einsum says why."""
    inputs, arrow, result = subscripts.replace(" ", "").partition("->")
    sizes: dict[str, int] = {}
    batch: Sizes = ()
    for word, shape in zip(inputs.split(","), shapes, strict=False):
        head, _, tail = word.partition("...")
        end = len(shape) - len(tail)
        batch = broadcast(batch, shape[len(head) : end])
        for letter, size in zip(head + tail, shape[: len(head)] + shape[end:], strict=False):
            if sizes.get(letter, 1) == 1:
                sizes[letter] = size
    if not arrow:
        result = "..." + "".join(sorted(letter for letter in sizes if inputs.count(letter) == 1))
    head, dots, tail = result.partition("...")
    before, after = (tuple(sizes.get(letter, 1) for letter in part) for part in (head, tail))
    return before + (batch if dots else ()) + after


def einsum(
    subscripts: str,
    *operands: ArrayLike,
    out: Out | None = None,
    optimize: object = True,
    precision: Precision = "strict",
) -> Out:
    """numpy.einsum, in the cheapest order whatever `optimize` says. The result is never a view."""
    if not isinstance(subscripts, str):
        raise TypeError("einsum takes its subscripts as one string")
    if not operands:
        raise ValueError("einsum needs an operand")
    inputs = list(map(operand, operands))
    context = inputs[0]._context or context_of(*inputs, out)
    shape = _einsum_shape(subscripts, *[x._shape for x in inputs])
    z = output(context, out, shape, _product_dtype(*[x._dtype for x in inputs]))
    arguments = ONE, len(inputs), listed(inputs), ZERO, z._view, _options(precision)
    context._call(lib.weft_einsum, c_text(subscripts), *arguments)
    result: Out = z._result()
    return result
