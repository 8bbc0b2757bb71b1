"""Matrix products and tensor contractions."""

from __future__ import annotations

from ctypes import byref
from functools import cache, lru_cache
from typing import TYPE_CHECKING, cast

from numpy.typing import ArrayLike

from . import _fast
from ._dtypes import DType, promote
from ._header import GemmOptions
from ._library import Precision, c_text, lib, precision_number
from ._operand import ONE, ZERO, Sizes, broadcast, context_of, listed, operand
from ._storage import Out, is_array, output

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["einsum", "matmul"]


@cache
def _options(precision: Precision | None) -> object:
    return byref(GemmOptions(precision_number(precision)))


@lru_cache(maxsize=1024)
def _matmul_shape(a: Sizes, b: Sizes) -> Sizes:
    return broadcast(a[:-2], b[:-2]) + a[-2:-1] + (b[-1:] if len(b) > 1 else ())


@_fast.planned
def _quick_matmul(a: Sizes, of_a: DType, b: Sizes, of_b: DType) -> _fast.Plan:
    return _fast.Plan(_fast.GEMM, _matmul_shape(a, b), promote(of_a, of_b))


def matmul(
    a: ArrayLike, b: ArrayLike, *, out: Out | None = None, precision: Precision | None = None
) -> Out:
    """a @ b. A `precision` other than "strict" lets it use faster matrix units."""
    result: Out
    if out is None and precision is None and (result := _quick_matmul(a, b)) is not None:
        return result
    x, y = operand(a), operand(b)
    context = x._context or context_of(y, out)
    z = output(context, out, _matmul_shape(x._shape, y._shape), promote(x._dtype, y._dtype))
    context._call(lib.weft_gemm, ONE, x._view, y._view, ZERO, z._view, _options(precision))
    result = z._result()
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


@_fast.planned
def _quick_einsum(a: Sizes, of_a: DType, b: Sizes, of_b: DType, subscripts: str) -> _fast.Plan:
    shape = _einsum_shape(subscripts, a, b)
    return _fast.Plan(_fast.EINSUM, shape, promote(of_a, of_b), c_text(subscripts))


def _rearranged(subscripts: str, a: Array) -> Array | None:
    """None if the subscripts ask for a sum, or are not sound."""
    word, arrow, result = subscripts.replace(" ", "").partition("->")
    if not arrow:
        result = "..." * ("..." in word) + "".join(sorted(x for x in word if word.count(x) == 1))
    if not all(part.replace("...", "", 1).isalpha() or part == "..." for part in (word, result)):
        return None
    batch = "".join(map(chr, range(a.ndim - len(word.replace("...", "")))))
    letters, wanted = (list(part.replace("...", batch)) for part in (word, result))
    if len(letters) != a.ndim or sorted(wanted) != sorted(set(letters)):
        return None
    for letter in wanted:
        while len(places := [k for k, x in enumerate(letters) if x == letter][:2]) == 2:
            if a.shape[places[0]] != a.shape[places[1]]:
                return None
            a = a.diagonal(0, *places)
            letters = [x for k, x in enumerate(letters) if k not in places] + [letter]
    return a.transpose([letters.index(letter) for letter in wanted])


def einsum(
    subscripts: str,
    *operands: ArrayLike,
    out: Out | None = None,
    optimize: object = True,
    precision: Precision | None = None,
) -> Out:
    """numpy.einsum, in the cheapest order whatever `optimize` says.

    As in NumPy, a transpose or a diagonal of one device array is a view.
    """
    if not isinstance(subscripts, str):
        raise TypeError("einsum takes its subscripts as one string")
    if not operands:
        raise ValueError("einsum needs an operand")
    result: Out
    if len(operands) == 2 and out is None and precision is None:
        if (result := _quick_einsum(*operands, subscripts)) is not None:
            return result
    inputs = list(map(operand, operands))
    if len(inputs) == 1 and out is None and is_array(only := operands[0]):
        if (view := _rearranged(subscripts, only)) is not None:
            return cast(Out, view)
    context = inputs[0]._context or context_of(*inputs, out)
    shape = _einsum_shape(subscripts, *[x._shape for x in inputs])
    z = output(context, out, shape, promote(*[x._dtype for x in inputs]))
    arguments = ONE, len(inputs), listed(inputs), ZERO, z._view, _options(precision)
    context._call(lib.weft_einsum, c_text(subscripts), *arguments)
    result = z._result()
    return result
