"""A batch of matrices as an argument of the library."""

from ctypes import byref, c_int64

import numpy as np
from numpy.typing import ArrayLike

from .._array import Array
from .._context import Context, Function
from .._dtypes import DType, inexact, real_of
from .._header import SolveOptions
from .._library import Precision, lib, precision_number
from .._operand import Operand, Sizes, broadcast, context_of, operand
from .._storage import Out, allocate, output


def with_precision(precision: Precision | None) -> object:
    """The options of a call that has no others."""
    return byref(SolveOptions(precision=precision_number(precision)))


class Matrices:
    """A batch of m by n matrices, and the context and dtype of their results."""

    def __init__(self, a: ArrayLike, *others: object) -> None:
        x = operand(a)
        if len(x._shape) < 2:
            raise ValueError(f"an array of shape {x._shape} is not a matrix")
        self.source, self.view = x, x._view
        self.context: Context = context_of(x, *others)
        self.batch: Sizes = x._shape[:-2]
        self.m, self.n = x._shape[-2:]
        self.k = min(self.m, self.n)
        self.dtype = inexact(x._dtype)

    def adjoin(self) -> None:
        """Turns to their conjugate transposes, whose lower triangles are the upper ones."""
        self.view = self.source._derive(lib.weft_conj(lib.weft_transpose(self.view)))._view

    def new(self, *shape: int, dtype: DType | None = None) -> Array:
        return allocate(self.context, self.batch + shape, self.dtype if dtype is None else dtype)

    def new_real(self, *shape: int) -> Array:
        return self.new(*shape, dtype=real_of(self.dtype))

    def call(self, function: Function, *arguments: object, wait: bool) -> None:
        """function(these matrices, arguments...)"""
        self.context._call(function, self.view, *arguments)
        if wait and not self.context._is_recording:
            self.context.sync()

    def triangle(self, lower: bool) -> c_int64:
        """The `below` of a band that holds one triangle."""
        return c_int64(self.m - 1 if lower else 0)

    def require_finite(self, wanted: bool, *arrays: ArrayLike) -> None:
        """SciPy's check_finite. It waits for the device, so a recorded function goes without."""
        for a in arrays if wanted and not self.context._is_recording else ():
            if not np.isfinite(a).all():
                raise ValueError("array must not contain infs or NaNs")

    def solution(self, b: Operand, out: object) -> Operand:
        columns = b._shape[-1:] if len(b._shape) > 1 else ()
        shape = (*broadcast(self.batch, b._shape[:-2]), self.n, *columns)
        return output(self.context, out, shape, inexact(self.dtype, b._dtype))

    def solve(
        self,
        function: Function,
        b: ArrayLike,
        out: Out | None,
        wait: bool,
        *factors: object,
        options: object = None,
    ) -> Out:
        rhs = operand(b)
        x = self.solution(rhs, out)
        self.call(function, *factors, rhs._view, x._view, options, wait=wait)
        result: Out = x._result()
        return result
