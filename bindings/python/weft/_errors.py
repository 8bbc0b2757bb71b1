"""An exception for each weft_status."""

from numpy.linalg import LinAlgError

from ._header import Status
from ._library import lib

__all__ = [
    "ArgumentError", "CompileError", "ConvergenceError", "DeviceError", "Error", "FileError",
    "FormatError", "OutOfMemoryError", "SingularError", "UnsupportedError",
]  # fmt: skip


class Error(Exception):
    """A call into libweft failed. The text is the library's own."""


class ArgumentError(Error, ValueError):
    """A wrong shape, dtype, axis, option or buffer, or a closed context."""


class OutOfMemoryError(Error, MemoryError):
    """No room on the host or the device."""


class DeviceError(Error, RuntimeError):
    """The device does not exist, or has failed."""


class UnsupportedError(Error, NotImplementedError):
    """This device cannot do it."""


class CompileError(Error):
    """A kernel did not build. The text shows the line and the compiler's log."""


class FileError(Error, OSError):
    """A file could not be opened, read or written."""


class FormatError(Error, ValueError):
    """A file is damaged, or of a kind that Weft does not read."""


class SingularError(Error, LinAlgError):
    """A matrix is singular, or not positive definite."""


class ConvergenceError(Error, LinAlgError):
    """An iteration did not converge."""


_BY_STATUS: dict[int, type[Error]] = {
    Status.ERROR_ARGUMENT: ArgumentError,
    Status.ERROR_MEMORY: OutOfMemoryError,
    Status.ERROR_NO_DEVICE: DeviceError,
    Status.ERROR_DEVICE: DeviceError,
    Status.ERROR_UNSUPPORTED: UnsupportedError,
    Status.ERROR_COMPILE: CompileError,
    Status.ERROR_FILE: FileError,
    Status.ERROR_FORMAT: FormatError,
    Status.ERROR_SINGULAR: SingularError,
    Status.ERROR_NO_CONVERGENCE: ConvergenceError,
}


def last_error(status: int) -> Error:
    """The exception for this thread's latest failed call."""
    return _BY_STATUS.get(status, Error)(lib.weft_last_error().decode(errors="replace"))
