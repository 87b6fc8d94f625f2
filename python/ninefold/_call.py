"""Calling a batch function of the native module."""

from collections.abc import Callable
from typing import NamedTuple

from ninefold._input import Piece, Puzzles, read
from ninefold._options import Names, names, thread_count
from ninefold._styles import Columns, Native, Style


class Wanted(NamedTuple):
    """Which columns, and in what form, as `columns.rs` reads it."""

    names: list[str] | None
    arrays: bool
    buffers: bool


class Call(NamedTuple):
    """What every batch function is given, as `call.rs` reads it."""

    puzzles: list[Piece]
    wanted: Wanted
    threads: int | None


def wanted(columns: Names | None, arrays: bool, style: Style) -> Wanted:
    chosen = None if columns is None else list(dict.fromkeys(names(columns)))
    return Wanted(chosen, arrays, style.takes_buffers)


def run(
    function: Callable[[Call], Native],
    puzzles: Puzzles,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
) -> Columns:
    given = read(puzzles)
    shape = given.shape if arrays is None else (given.shape or (81,)) if arrays else None
    call = Call(given.pieces, wanted(columns, bool(shape), given.style), thread_count(threads))
    return given.style.columns(function(call), shape)
