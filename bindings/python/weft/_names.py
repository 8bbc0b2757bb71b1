"""The globals, cells, attributes and modules that a function's bytecode names."""

import dis
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise, takewhile
from types import CodeType
from typing import TypeVar

Name = tuple[str, str]  # a scope, and a name in it
Key = TypeVar("Key")

_SCOPES = {
    "GLOBAL": "global",
    "DEREF": "cell",
    "IMPORT_NAME": "module",
    "IMPORT_FROM": "attribute",
    "ATTR": "attribute",
    "METHOD": "attribute",
}
_PLUMBING = ("RESUME", "NOP", "NOT_TAKEN", "EXTENDED_ARG", "MAKE_CELL", "PUSH_NULL", "COPY", "DUP")


class Use(IntEnum):
    """A name that is only counted up or appended to may be a tally, on which nothing depends."""

    COUNTED = 1
    APPENDED_TO = 2
    ANY = 3


def note_use(uses: dict[Key, Use], key: Key, use: Use) -> None:
    uses[key] = Use(uses.get(key, use) | use)


def _name_of(i: dis.Instruction) -> Name | None:
    return next(
        ((scope, i.argval) for end, scope in _SCOPES.items() if i.opname.endswith(end)), None
    )


def _statements(code: CodeType) -> Iterator[list[dis.Instruction]]:
    statement = []
    for i in dis.get_instructions(code):
        if not i.opname.startswith(_PLUMBING):
            statement.append(i)
        if i.opname.startswith(("STORE", "POP", "RETURN")) or "JUMP" in i.opname:
            yield statement
            statement = []
    yield statement


def _tally_of(statement: list[dis.Instruction]) -> tuple[Name | None, Use]:
    """The `n` of `self.n += 1`, of `n[key] += 1` or of `n.append(item)`."""
    dotted = takewhile(lambda i: i.opname in ("LOAD_ATTR", "LOAD_METHOD"), statement[1:])
    path = [_name_of(i) for i in (*statement[:1], *dotted)]
    if path[1:] and path[-1] == ("attribute", "append") and statement[-1].opname == "POP_TOP":
        return path[-2], Use.APPENDED_TO
    counts = any(
        (i.argrepr == "+=" or i.opname == "INPLACE_ADD") and type(before.argval) is int
        for before, i in pairwise(statement)
        if before.opname in ("LOAD_CONST", "LOAD_SMALL_INT")
    )
    return path[-1] if counts else None, Use.COUNTED


@lru_cache(maxsize=4096)
def names_in(code: CodeType) -> Mapping[Name, Use]:
    uses: dict[Name, Use] = {}
    for statement in _statements(code):
        tally, use = _tally_of(statement)
        for name in filter(None, map(_name_of, statement)):
            note_use(uses, name, use if name == tally else Use.ANY)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            for name, use in names_in(constant).items():
                note_use(uses, name, use)
        elif isinstance(constant, str) and "hasattr" in code.co_names:
            uses["attribute", constant] = Use.ANY
    return uses
