"""Devices and contexts, and what keeps them sound across threads, fork() and exit."""

import atexit
import os
import sys
import threading
import warnings
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from ctypes import byref, c_int, c_int64, c_uint64, c_void_p
from functools import partial
from threading import get_ident
from typing import NamedTuple, NoReturn

from ._errors import ArgumentError, DeviceError, Error, last_error
from ._header import DeviceInfo, Key
from ._library import PRECISIONS, Precision, c_long, c_text, lib, precision_number

Function = Callable[..., int]


class Device(NamedTuple):
    """A device. `id` is what Context takes."""

    id: str
    name: str
    vendor: str
    memory_bytes: int
    is_gpu: bool
    has_fp64: bool


def _describe(info: DeviceInfo) -> Device:
    id, name, vendor = (text.decode(errors="replace") for text in (info.id, info.name, info.vendor))
    return Device(id, name, vendor, info.memory_bytes, bool(info.is_gpu), bool(info.has_fp64))


def devices() -> list[Device]:
    """All devices. "cpu" is always there, and comes last."""
    count = c_int()
    if status := lib.weft_devices(None, 0, byref(count)):
        raise last_error(status)
    found = (DeviceInfo * count.value)()
    if status := lib.weft_devices(found, len(found), byref(count)):
        raise last_error(status)
    return [_describe(info) for info in found[: count.value]]


class _Setting:
    """A weft_key, as an attribute."""

    def __init__(self, key: int, doc: str) -> None:
        self.key, self.__doc__ = key, doc

    def __get__(self, context: "Context | None", owner: object = None) -> int:
        return self if context is None else context._get(self.key)  # type: ignore[return-value]

    def __set__(self, context: "Context", value: int) -> None:
        context._call(lib.weft_set, self.key, c_long(value))
        context._settings[self.key] = value


class _Caller:
    """Stands for one thread's use of a context, and ends with the thread."""

    def __init__(self, context: "Context") -> None:
        self.context, self.ident = weakref.ref(context), get_ident()

    def __del__(self) -> None:
        if (context := self.context()) is not None:
            context._release(partial(_settle, self.context), self.ident)


def _settle(reference: Callable[[], "Context | None"], handle: c_void_p, ident: int) -> int:
    """An error that is still due to the thread is no other thread's to catch."""
    context = reference()
    if context is None or lib.weft_set_caller(handle, c_uint64(ident)):
        return 0
    status = lib.weft_sync(handle)
    error = last_error(status)
    if context._caller == ident:
        context._caller = 0
    lib.weft_set_caller(handle, c_uint64(context._caller))
    if status and not isinstance(error, DeviceError):
        with suppress(RuntimeWarning):  # nor if warnings are errors
            text = f"a thread ended without waiting for its error: {error}"
            warnings.warn(text, RuntimeWarning, stacklevel=1)
    return 0


class Context:
    """A device with its queue and memory: "cpu", "gpu", "opencl:1", ..., or the default one.

    It is closed by close(), or when neither it nor any of its arrays is referred to. `with` makes
    it this thread's current context, and leaves it open. Threads may share a context, and then take
    turns; each gets the errors of its own calls.
    """

    repeatable = _Setting(
        Key.REPEATABLE, "If true, float scans and np.add.at give the same bits on every run."
    )
    threads = _Setting(Key.THREADS, "OpenMP threads at most; 0: OpenMP's own setting.")
    memory_limit = _Setting(Key.MEMORY_LIMIT, "The bytes that the context may hold on the device.")
    scratch_limit = _Setting(Key.SCRATCH_LIMIT, "The bytes of temporaries that one call may hold.")

    @property
    def precision(self) -> str:
        """That of matrix products and factorizations whose call names none; at first "strict"."""
        return list(PRECISIONS)[list(PRECISIONS.values()).index(self._get(Key.PRECISION))]

    @precision.setter
    def precision(self, precision: Precision) -> None:
        self._call(lib.weft_set, Key.PRECISION, c_long(precision_number(precision)))
        self._settings[Key.PRECISION] = precision_number(precision)

    def __init__(self, device: str | None = None) -> None:
        self._handle = c_void_p()  # NULL once closed, which every C call refuses
        self._lock = threading.RLock()
        self._garbage: list[tuple[Function, object]] = []
        self._solves = 0  # C calls in progress that call back into Python
        self._inherited = False
        self._is_recording = False
        self._settings: dict[int, int] = {}  # those that have been set
        self._caller = 0  # the thread that made the latest call
        self._local = threading.local()
        name = None if device is None else c_text(device)
        if status := lib.weft_open(name, byref(self._handle)):
            raise last_error(status)
        _contexts.add(self)
        info = DeviceInfo()
        self._call(lib.weft_device_of, byref(info))
        self._device = _describe(info)

    @property
    def device(self) -> Device:
        return self._device

    @property
    def bytes_in_use(self) -> int:
        """The device memory that live arrays, matrices and plans hold."""
        return self._get(Key.BYTES_IN_USE)

    def sync(self) -> None:
        """Waits for all calls made so far, and raises a failure of any of them."""
        self._call(lib.weft_sync)

    def trim(self) -> None:
        """Gives cached memory back: pooled buffers, plans and kernels."""
        self._call(lib.weft_trim)

    def close(self) -> None:
        """Waits for the device and frees all memory. Using its arrays then raises ArgumentError."""
        with self._lock:
            if self._solves:
                raise ArgumentError("a context cannot be closed by its solver's callback")
            handle = c_void_p(self._handle.value)
            self._handle.value = None
            self._garbage.clear()
            lib.weft_close(handle)

    def __enter__(self) -> "Context":
        _entered.set((*_entered.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        _entered.set(_entered.get()[:-1])

    def __del__(self, finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not finalizing() and getattr(self, "_handle", None):
            self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Context cannot be copied or pickled")

    def __repr__(self) -> str:
        return f"<weft.Context on {self._device.id}{'' if self._handle else ', closed'}>"

    def _call(self, function: Function, *arguments: object) -> None:
        """function(ctx, arguments...), during which ctypes releases the GIL."""
        with self._lock:
            while self._garbage and not self._is_recording:  # some of it waits
                free, handle = self._garbage.pop()
                free(self._handle, handle)
            if self._caller != get_ident():
                self._take_turn()
            status = function(self._handle, *arguments)
            if status:
                raise self._failure(status)

    def _take_turn(self) -> None:
        if not hasattr(self._local, "caller"):
            self._local.caller = _Caller(self)
        if status := lib.weft_set_caller(self._handle, c_uint64(get_ident())):
            raise self._failure(status)
        self._caller = get_ident()

    def _get(self, key: int) -> int:
        value = c_int64()
        self._call(lib.weft_get, key, byref(value))
        return value.value

    def _failure(self, status: int) -> Error:
        if self._inherited:
            return DeviceError("the context was opened before fork(), in the parent")
        return last_error(status) if self._handle else ArgumentError("the context is closed")

    def _release(
        self, free: Function, handle: object, finalizing: Callable[[], bool] = sys.is_finalizing
    ) -> None:
        """For finalizers. They can run on any thread while it holds any lock, so they must not
        wait: if the context is busy, its next call does the freeing."""
        if not self._handle or finalizing():
            return
        if self._lock.acquire(False):
            try:
                free(self._handle, handle)
            finally:
                self._lock.release()
        else:
            self._garbage.append((free, handle))

    @contextmanager
    def _calling_back(self) -> Iterator[None]:
        with self._lock:
            self._solves += 1
            try:
                yield
            finally:
                self._solves -= 1


Place = Context | Device | str | None
_shared: dict[str, Context] = {}
_contexts: weakref.WeakSet[Context] = weakref.WeakSet()
_entered: ContextVar[tuple[Context, ...]] = ContextVar("weft_contexts", default=())
_default: Context | None = None
_default_lock = threading.RLock()


def current_context() -> Context:
    """The context of the innermost `with`, or else one for the process, opened on first use."""
    global _default
    if entered := _entered.get():
        return entered[-1]
    with _default_lock:
        if _default is None or not _default._handle:
            _default = Context()
        return _default


def context_at(device: Place, context: Context | None) -> Context:
    """The context that a function's arguments name. The array API's `device` is a context, or a
    device, which means the current context if that is on it, and else a shared one."""
    if device is None:
        return context or current_context()
    if context is not None:
        raise TypeError("give either `context` or `device`")
    if isinstance(device, Context):
        return device
    name = device.id if isinstance(device, Device) else device
    if current_context().device.id == name:
        return current_context()
    with _default_lock:
        if name not in _shared or not _shared[name]._handle:
            _shared[name] = Context(name)
        return _shared[name]


def _disown_after_fork() -> None:
    """The drivers' threads, and whichever held a lock, are not in the child."""
    global _default_lock
    _default_lock = threading.RLock()
    _entered.set(())
    for context in _contexts:
        context._lock = threading.RLock()
        context._handle.value = None
        context._inherited = True


def _drain_at_exit() -> None:
    """A driver must not be unloaded with work in its queue. The contexts stay open, for daemon
    threads and later exit handlers."""
    for context in list(_contexts):
        if context._lock.acquire(timeout=1):
            lib.weft_sync(context._handle)
            context._lock.release()


os.register_at_fork(after_in_child=_disown_after_fork)
atexit.register(_drain_at_exit)
