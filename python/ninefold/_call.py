"""Calling a batch function of the native module."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ninefold._input import Piece, Puzzles
from ninefold._numbers import size_of
from ninefold._options import Names, names, seconds, thread_count
from ninefold._progress import Meter, Progress
from ninefold._styles import Columns, Native, Style
from ninefold._table import Table, receive_column, receive_table
from ninefold._variant import ONLY_COLUMNS, PARTS, Stated, Variant, stated

Parts: TypeAlias = list[tuple[str, list[Piece]]]
"""The other columns that are read, each under its name."""


class Wanted(NamedTuple):
    """Which columns, and in what form, as `columns.rs` reads it."""

    names: list[str] | None
    arrays: bool
    buffers: bool


class Call(NamedTuple):
    """What every batch function is given, as `call.rs` reads it."""

    puzzles: list[Piece]
    solutions: list[Piece] | None
    predictions: list[Piece]
    variant: Stated
    size: int | None
    takes_variants: bool
    parts: Parts
    are_named: tuple[bool, bool]
    timeout: float | None
    wanted: Wanted
    threads: int | None


def wanted(columns: Names | None, arrays: bool, style: Style) -> Wanted:
    chosen = None if columns is None else list(dict.fromkeys(names(columns)))
    return Wanted(chosen, arrays, style.takes_buffers)


def _beside(name: str, column: Puzzles, rows: int) -> list[Piece]:
    other = receive_column(column, are_scores=name == "predictions")
    if other.rows != rows:
        raise ValueError(f"there are {rows:,} puzzles, but {other.rows:,} {name}")
    return other.pieces


def parts_of(table: Table, options: Mapping[str, Any]) -> Parts:
    """A table's own columns, and the options that are columns."""
    parts, rows = [(name, it.pieces) for name, it in table.beside], table.puzzles.rows
    for name in PARTS:
        value = options.get(name)
        if name in ONLY_COLUMNS and isinstance(value, str):
            value = [value] * rows
        if value is None or isinstance(value, str):
            continue
        if name in dict(parts):
            raise ValueError(f"the table has its own {name}; leave out {name}=")
        parts.append((name, _beside(name, value, rows)))
    return parts


def run(
    function: Callable[[Call], Native],
    puzzles: Puzzles | Table,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    *,
    progress: Progress = False,
    solutions: Puzzles | None = None,
    predictions: Puzzles | Iterable[Any] | None = None,
    makes_copies: bool = False,
    variant: Variant,
    takes_variants: bool = True,
) -> Columns:
    """`makes_copies` says that a puzzle may have any number of rows."""
    table = receive_table(puzzles, stated(variant))
    if table.puzzles.shape:
        # An array holds the digits themselves, whatever they were written as.
        variant = variant | {"symbols": None}
    given, own_solutions = table.puzzles, table.solutions.pieces if table.solutions else None

    shape = given.shape if arrays is None else (given.shape or (81,)) if arrays else None
    call = Call(
        given.pieces,
        own_solutions if solutions is None else _beside("solutions", solutions, given.rows),
        [] if predictions is None else _beside("predictions", predictions, given.rows),
        stated(variant),
        size_of(given.shape) if given.shape else None,
        takes_variants,
        parts_of(table, variant),
        table.are_named,
        seconds("timeout", variant.get("timeout")),
        wanted(columns, bool(shape), given.style),
        thread_count(threads),
    )
    with Meter(progress, given.rows) as meter:
        native, style = function(call), given.style
        meter.show(given.rows, is_last=True)
    if makes_copies:
        _, lines, _ = native.pop()
        style = style.of_rows(np.asarray(lines) - 1)
    return style.columns(native, shape)
