"""Calling a batch function of the native module."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ninefold._input import Piece, Puzzles
from ninefold._options import Names, names, seconds, thread_count
from ninefold._progress import Meter, Progress
from ninefold._styles import Columns, Native, Style
from ninefold._table import receive_column, receive_table
from ninefold._variant import Each, Stated, Variant, stated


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
    variant: Stated | None
    parts: list[list[Piece]]
    timeout: float | None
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
    *,
    progress: Progress = False,
    solutions: Puzzles | None = None,
    predictions: Puzzles | None = None,
    makes_copies: bool = False,
    variant: Variant | None = None,
) -> Columns:
    """`makes_copies` says that a puzzle may have any number of rows.

    Without a `variant`, even an empty one, only classic puzzles are taken.
    """
    given, own = receive_table(puzzles)
    own_solutions = own.pop("solution", None)
    solutions = own_solutions if solutions is None else solutions

    def beside(name: str, column: Puzzles) -> list[Piece]:
        other = receive_column(column, are_scores=name == "predictions")
        if other.rows != given.rows:
            raise ValueError(f"there are {given.rows:,} puzzles, but {other.rows:,} {name}")
        return other.pieces

    def part(name: str, value: Each) -> list[Piece]:
        if name in own and value is not None:
            raise ValueError(f"the table has its own {name}; leave out {name}=")
        value = own.get(name, value)
        if isinstance(value, str):
            return beside(name, [value] * given.rows) if name == "cages" else []
        return [] if value is None else beside(name, value)

    options: Variant = variant or {}
    if given.shape and math.prod(given.shape[:2]) != 81:
        options = {"size": math.isqrt(math.prod(given.shape)), "symbols": "1-P", **options}
    shape = given.shape if arrays is None else (given.shape or (81,)) if arrays else None
    call = Call(
        given.pieces,
        None if solutions is None else beside("solutions", solutions),
        [] if predictions is None else beside("predictions", predictions),
        None if variant is None else stated(options),
        [
            part("rules", options.get("rules")),
            part("regions", options.get("regions")),
            part("cages", options.get("cages")),
        ],
        seconds("timeout", options.get("timeout")),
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
