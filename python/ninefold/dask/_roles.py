"""Which columns hold the puzzles and the solutions. The native reader decides."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import pandas as pd
import pyarrow as pa

from ninefold import _native
from ninefold._input import Input, json_text, receive
from ninefold._outline import Outline, ReadOptions, arrow_table, as_parquet, outline_of
from ninefold._styles import ArrowStyle, Buffers, Column, Columns
from ninefold._table import Table

Frame: TypeAlias = Any
"""A Dask DataFrame."""

Partition: TypeAlias = Any
"""A pandas DataFrame."""

HELPER = "_ninefold_"
"""Starts the name of a column that a job adds for its own use."""


class Roles(NamedTuple):
    """The names of the columns that the jobs read."""

    puzzle: str
    solution: str | None = None
    prediction: str | None = None
    unread: tuple[str, ...] = ()
    """Every other column is read beside the puzzle, as the command line would read it."""

    are_named: tuple[bool, bool] = (False, False)
    """Whether the user has named the first two."""

    def table(self, partition: Partition) -> Table:
        left_out = {self.puzzle, self.solution, self.prediction, *self.unread}
        others = (it for it in partition.items() if it[0] not in left_out)
        beside = [leaf for name, column in others for leaf in _leaves(str(name), column)]
        if self.are_named[1]:
            # Under this name, the reader would take it for the one that was named.
            beside = [it for it in beside if it[0].lower() != "solution"]
        solutions = None if self.solution is None else receive(partition[self.solution])
        return Table(receive(partition[self.puzzle]), solutions, beside, self.are_named)

    def call(self, many: Callable[..., Columns], partition: Partition) -> Columns:
        """Runs a batch function on one thread, since Dask already runs a task on every core."""
        predictions = [] if self.prediction is None else [partition[self.prediction]]
        return many(self.table(partition), *predictions, threads=1)


def roles_of(
    outline: Outline,
    names: Sequence[str],
    reading: ReadOptions,
    puzzle: str,
    solution: str | None = None,
) -> Roles:
    """`names` is what the table calls the columns of the `outline`."""
    named, beside = reading.prediction_column, set(outline.places_beside)
    prediction = None if named is None else names[place_of(named, outline.columns)]
    unread = tuple(names[at] for at in range(len(outline.columns)) if at not in beside)
    are_named = reading.puzzle_column is not None, reading.solution_column is not None
    return Roles(puzzle, solution, prediction, unread, are_named)


def map_partitions(frame: Frame, function: Callable[[Partition], Partition]) -> Frame:
    """`function` is also called now on an empty partition, which shows its columns and mistakes."""
    return frame.map_partitions(function, meta=function(frame._meta))


def may_hold_boards(dtype: Any) -> bool:  # noqa: ANN401
    """Numbers and times cannot, and lists of floats are too slow to search."""
    return dtype.kind not in "biufcmM" and not str(dtype).endswith(
        ("float>[pyarrow]", "double>[pyarrow]")
    )


def _leaves(name: str, column: Column) -> Iterator[tuple[str, Input]]:
    """The column as text, if it could hold a board or a rule. A struct gives each of its fields."""
    stored = getattr(column.dtype, "pyarrow_dtype", pa.null())
    if pa.types.is_struct(stored):
        for field, part in zip(stored, column.array.__arrow_array__().flatten(), strict=True):
            inner = pd.Series(pd.arrays.ArrowExtensionArray(part))
            yield from _leaves(f"{name}.{field.name}", inner)
    elif not name.startswith(HELPER) and (
        _native.defines_puzzle(name) or may_hold_boards(column.dtype)
    ):
        is_nested = pa.types.is_nested(stored) or column.dtype == object
        yield name, receive(map(json_text, column.tolist()) if is_nested else column)


def outline_of_rows(rows: Partition, reading: ReadOptions) -> Outline | None:
    """The outline of a table that starts so, if it has puzzles. With no rows, the names decide."""
    reading = reading._replace(input_format=None, encoding=None)
    try:
        return outline_of(as_parquet(arrow_table(rows)), reading)
    except ValueError:
        return None


def place_of(wanted: str, names: Sequence[object]) -> int:
    """Finds a column as the command line does: by its name in any letter case, or its number."""
    table = arrow_table(pd.DataFrame(columns=list(names), dtype="string"))
    return outline_of(as_parquet(table), ReadOptions(puzzle_column=wanted)).puzzle_places[0]


def free_name(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name = f"input_{name}"
    return name


def text_column(buffers: Buffers) -> Column:
    """A pandas array of the native module's strings, in which an empty one is a null."""
    ends, _ = buffers
    return pd.arrays.ArrowStringArray(ArrowStyle().column(buffers, ends[1:] > ends[:-1]))
