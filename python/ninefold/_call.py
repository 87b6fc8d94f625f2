"""Calling a batch function of the native module."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from ninefold._input import Input, Puzzles
from ninefold._numbers import size_of
from ninefold._options import Names, names, seconds, thread_count
from ninefold._progress import Meter, Progress
from ninefold._styles import Columns, NativeColumns, Style
from ninefold._table import Table, receive_column, receive_table
from ninefold._variant import ONLY_COLUMNS, RULE_COLUMNS, SharedVariant, Variant, shared

CallResult: TypeAlias = tuple[NativeColumns, Any]
"""The columns and, if a puzzle may have any number of rows, an array with the line of each."""


class Output(NamedTuple):
    """Which columns are wanted, and in what form, as `columns.rs` reads it."""

    names: list[str] | None
    arrays: bool
    buffers: bool


class Call(NamedTuple):
    """What every batch function is given, as `call.rs` reads it."""

    table: Table
    variant: SharedVariant
    size: int | None
    timeout: float | None
    output: Output
    threads: int | None


def output_of(columns: Names | None, arrays: object, style: Style) -> Output:
    chosen = None if columns is None else list(dict.fromkeys(names(columns)))
    return Output(chosen, bool(arrays), style.takes_buffers)


def _column_for(table: Table, name: str, given: Puzzles) -> Input:
    column, rows = receive_column(given, are_predictions=name == "predictions"), table.puzzles.rows
    if column.rows != rows:
        mend = "give one for each puzzle" + (", or one string for all" * (name in RULE_COLUMNS))
        raise ValueError(f"{name} has the length {column.rows:,}, but puzzles has {rows:,}; {mend}")
    return column


def with_rule_columns(table: Table, variant: Mapping[str, Any]) -> Table:
    """Adds to a table's own columns the keywords that the native module takes as columns."""
    beside = list(table.beside)
    for name in RULE_COLUMNS:
        value = variant.get(name)
        if name in ONLY_COLUMNS and isinstance(value, str):
            value = [value] * table.puzzles.rows
        if value is None or isinstance(value, str):
            continue
        if name in dict(beside):
            raise ValueError(f"the table already has the column {name!r}; leave out {name}=")
        beside.append((name, _column_for(table, name, value)))
    return table._replace(beside=beside)


def run(
    function: Callable[[Call], CallResult],
    puzzles: Puzzles | Table,
    variant: Variant,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    solutions: Puzzles | None = None,
    predictions: Puzzles | Iterable[Any] | None = None,
) -> Columns:
    """Calls `function`, and returns its columns in the same kind of container as the puzzles."""
    table = receive_table(puzzles, shared(variant))
    given, size = table.puzzles, None
    if given.shape:
        # An array holds the digits themselves, whatever symbols they were written in.
        variant, size = variant | {"symbols": None}, size_of(given.shape)
    if solutions is not None:
        table = table._replace(solutions=_column_for(table, "solutions", solutions))
    if predictions is not None:
        table = table._replace(predictions=_column_for(table, "predictions", predictions))
    table, timeout = with_rule_columns(table, variant), seconds("timeout", variant.get("timeout"))

    shape = given.shape if arrays is None else (given.shape or (81,)) if arrays else None
    output = output_of(columns, shape, given.style)
    call = Call(table, shared(variant), size, timeout, output, thread_count(threads))
    with Meter(progress, given.rows) as meter:
        native, lines = function(call)
        meter.show(given.rows, is_last=True)
    style = given.style if lines is None else given.style.of_rows(lines - 1)
    return style.columns(native, shape)
