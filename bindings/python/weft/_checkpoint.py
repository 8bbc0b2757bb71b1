"""The arrays of a failed recording have no values, so what it stored them in is put back."""

from typing import Any

from ._reach import Reach


def _is_new_array(now: object, before: object) -> bool:
    return now is not before and bool(Reach([now]).arrays)


class Checkpoint:
    """What a function's variables, attributes and containers hold, as its recording begins."""

    def __init__(self, reach: Reach) -> None:
        self._logs = [(log, len(log)) for log in reach.logs]
        self._containers = [(x, {**x} if isinstance(x, dict) else [*x]) for x in reach.containers]
        self._slots = [(x, name, getattr(x, name, None)) for x, name in reach.slots]

    def logged(self) -> list[object]:
        """What has been appended since. A deque that is full may have been appended to."""
        return [
            item
            for log, length in self._logs
            for item in [*log][0 if len(log) == getattr(log, "maxlen", None) else length :]
        ]

    def restore_arrays(self) -> None:
        for log, length in self._logs:
            while len(log) > length and Reach([[*log][length:]]).arrays:
                log.pop()
        for thing, name, before in self._slots:
            if _is_new_array(getattr(thing, name, None), before):
                setattr(thing, name, before)
        for now, before in self._containers:
            if isinstance(now, dict):
                self._restore_items(now, before)
            elif any(map(_is_new_array, now, [*before, *[None] * len(now)])):
                now.clear()
                now.extend(before)

    @staticmethod
    def _restore_items(now: dict[Any, object], before: Any) -> None:
        for key, value in [*now.items()]:
            if _is_new_array(value, before.get(key)):
                if key in before:
                    now[key] = before[key]
                else:
                    del now[key]
