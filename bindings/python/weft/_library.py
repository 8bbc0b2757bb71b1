"""libweft, and the structs of its headers.

The functions have no `argtypes`, which would double the cost of a call. A Python int therefore
goes as a C int, and a wider argument must be wrapped, as in c_int64(n).
"""

import ctypes
import operator
import os
from collections.abc import Iterable
from ctypes import POINTER, c_char, c_char_p, c_double, c_int32, c_int64, c_uint64, c_void_p
from functools import lru_cache
from pathlib import Path

MAX_RANK = 16


def _load() -> ctypes.CDLL:
    path = os.environ.get("WEFT_LIBRARY") or str(Path(__file__).with_name("libweft.so"))
    try:
        return ctypes.CDLL(path)
    except OSError as error:
        advice = "install weft with pip, or name a built libweft.so in $WEFT_LIBRARY"
        raise ImportError(f"{error}: {advice}") from None


lib = _load()


def c_int(value: int) -> int:
    """`value`, checked: ctypes would silently drop its high bits."""
    value = operator.index(value)
    if not -(2**31) <= value < 2**31:
        raise OverflowError(f"{value} does not fit in 32 bits")
    return value


def c_long(value: int) -> c_int64:
    value = operator.index(value)
    if not -(2**63) <= value < 2**63:
        raise OverflowError(f"{value} does not fit in 64 bits")
    return c_int64(value)


def c_text(text: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ValueError("embedded null character")
    return encoded


def c_enum(name: str, value: object, choices: tuple[object, ...]) -> int:
    """The place of `value` in `choices`, which follow the order of a C enum."""
    if value not in choices:
        raise ValueError(f"{name} is {value!r}, and must be one of {choices}")
    return choices.index(value)


class Struct(ctypes.Structure):
    """Each subclass mirrors the C type that its docstring names, member for member."""


Sizes = c_int64 * MAX_RANK
Axes = c_int32 * MAX_RANK
_RESERVED = ("reserved", c_uint64 * 8)


def _ints(names: str) -> Iterable[tuple[str, type[c_int32]]]:
    return [(name, c_int32) for name in names.split()]


class Shape(Struct):
    """weft_shape"""

    _fields_ = (("rank", c_int64), ("dims", Sizes))


@lru_cache(maxsize=1024)
def c_shape(sizes: tuple[int, ...]) -> Shape:
    if len(sizes) > MAX_RANK:
        raise ValueError(f"{len(sizes)} axes are more than Weft's {MAX_RANK}")
    return Shape(len(sizes), Sizes(*map(c_long, sizes)))


class View(Struct):
    """weft_array"""

    _fields_ = (
        *_ints("dtype rank"),
        ("shape", Sizes),
        ("strides", Sizes),
        ("opaque", c_uint64 * 6),
    )
    owner: object  # what must live for as long as this is used


def _views(names: str) -> Iterable[tuple[str, type["ctypes._Pointer[View]"]]]:
    return [(name, POINTER(View)) for name in names.split()]


class DeviceInfo(Struct):
    """weft_device_info"""

    _fields_ = (
        ("id", c_char * 32),
        ("name", c_char * 256),
        ("vendor", c_char * 32),
        ("architecture", c_char * 32),
        ("driver", c_char * 128),
        ("uuid", c_char * 40),
        ("memory_bytes", c_int64),
        ("max_buffer_bytes", c_int64),
        ("local_memory_bytes", c_int64),
        *_ints("compute_units max_work_items lanes is_gpu has_fp64 unused"),
        _RESERVED,
    )


class GemmOptions(Struct):
    """weft_gemm_options"""

    _fields_ = (*_ints("precision unused"), _RESERVED)


class ScanOptions(Struct):
    """weft_scan_options"""

    _fields_ = (*_ints("op exclusive reverse unused"), *_views("segments"), _RESERVED)


class ReduceOptions(Struct):
    """weft_reduce_options"""

    _fields_ = (*_ints("op count"), ("axes", Axes), _RESERVED)


class SortOptions(Struct):
    """weft_sort_options"""

    _fields_ = (*_ints("descending unused"), *_views("indices"), _RESERVED)


class SearchOptions(Struct):
    """weft_search_options"""

    _fields_ = (*_ints("descending right"), _RESERVED)


class FftOptions(Struct):
    """weft_fft_options"""

    _fields_ = (*_ints("inverse norm count unused"), ("axes", Axes), _RESERVED)


class ConvolveOptions(Struct):
    """weft_convolve_options"""

    _fields_ = (*_ints("mode count"), ("axes", Axes), _RESERVED)


class CompactOptions(Struct):
    """weft_compact_options"""

    _fields_ = (*_views("indices"), _RESERVED)


class LinspaceOptions(Struct):
    """weft_linspace_options"""

    _fields_ = (*_ints("no_endpoint unused"), _RESERVED)


class RandomOptions(Struct):
    """weft_random_options"""

    _fields_ = (
        *_ints("distribution unused"),
        ("stream", c_uint64),
        ("counter", c_uint64),
        ("offset", c_int64),
        _RESERVED,
    )


class InterpolateOptions(Struct):
    """weft_interpolate_options"""

    _fields_ = (
        *_ints("method unused"),
        ("boundary", Axes),
        ("origin", c_double * MAX_RANK),
        ("spacing", c_double * MAX_RANK),
        *_views("outside"),
        _RESERVED,
    )


class BlasOptions(Struct):
    """weft_blas_options"""

    _fields_ = (*_ints("structure upper unit_diagonal banded above transpose"), _RESERVED)


class SolveOptions(Struct):
    """weft_solve_options"""

    _fields_ = (
        *_ints("positive_definite adjoint"),
        ("rcond", c_double),
        *_views("info rank"),
        _RESERVED,
    )


class StencilOptions(Struct):
    """weft_stencil_options"""

    _fields_ = (
        ("boundary", Axes),
        ("origin", Axes),
        *_views("outside scale self keep source per_point penultimate"),
        *_ints("steps unused"),
        ("reserved", c_uint64 * 5),
    )


class Sparse(Struct):
    """weft_sparse"""

    _fields_ = (
        *_ints("dtype unused"),
        ("rows", c_int64),
        ("columns", c_int64),
        ("entries", c_int64),
        ("opaque", c_uint64 * 4),
    )


class SparseOptions(Struct):
    """weft_sparse_options"""

    _fields_ = (*_ints("dtype base transpose conjugate"), _RESERVED)


Apply = ctypes.CFUNCTYPE(ctypes.c_int, c_void_p, c_void_p, View, View)
Progress = ctypes.CFUNCTYPE(ctypes.c_int, c_void_p, c_int64, c_double)


class LinearOperator(Struct):
    """weft_linear_operator"""

    _fields_ = (
        ("sparse", POINTER(Sparse)),
        *_views("dense"),
        ("apply", Apply),
        ("user", c_void_p),
        *_views("diagonal"),
        ("reserved", c_uint64 * 4),
    )


class KrylovOptions(Struct):
    """weft_krylov_options"""

    _fields_ = (
        *_ints("method preconditioner block_rows restart"),
        ("tolerance", c_double),
        ("absolute_tolerance", c_double),
        ("max_iterations", c_int64),
        *_views("guess"),
        ("precondition", Apply),
        ("progress", Progress),
        ("sum", c_void_p),
        ("user", c_void_p),
        _RESERVED,
    )


class KrylovReport(Struct):
    """weft_krylov_report"""

    _fields_ = (
        *_ints("outcome unused"),
        ("iterations", c_int64),
        ("residual", c_double),
        ("reserved", c_uint64 * 4),
    )


class Arg(Struct):
    """weft_arg"""

    _fields_ = (("name", c_char_p), ("array", View), *_ints("output unused"))


class MapOptions(Struct):
    """weft_map_options"""

    _fields_ = (*_ints("fast_math unused"), ("preamble", c_char_p), _RESERVED)


class Fold(Struct):
    """weft_fold"""

    _fields_ = (("combine", c_char_p), ("identity", c_char_p), *_ints("op unused"))


class MapReduceOptions(Struct):
    """weft_map_reduce_options"""

    _fields_ = (
        ("fold", Fold),
        *_ints("fast_math count"),
        ("axes", Axes),
        ("preamble", c_char_p),
        _RESERVED,
    )


class MapScanOptions(Struct):
    """weft_map_scan_options"""

    _fields_ = (
        ("fold", Fold),
        *_ints("fast_math exclusive reverse unused"),
        ("preamble", c_char_p),
        _RESERVED,
    )


class MapSortOptions(Struct):
    """weft_map_sort_options"""

    _fields_ = (*_ints("fast_math unused"), ("preamble", c_char_p), *_views("indices"), _RESERVED)


class LaunchOptions(Struct):
    """weft_launch_options"""

    _fields_ = (
        *_ints("language fast_math"),
        ("shared_bytes", c_int64),
        ("variables", POINTER(c_char_p)),
        *_ints("variable_count unused"),
        _RESERVED,
    )


for _name in (
    "host host_const real int complex slice index transpose permute reshape broadcast conj "
    "real_part imag_part diagonal"
).split():
    getattr(lib, "weft_" + _name).restype = View
lib.weft_version.restype = lib.weft_last_error.restype = c_char_p
lib.weft_next_fast_len.restype = c_int64
lib.weft_close.restype = None
