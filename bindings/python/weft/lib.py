"""The part of numpy.lib that programs reach by that name: stride_tricks.sliding_window_view."""

from . import _windows as stride_tricks

__all__ = ["stride_tricks"]
