"""Which columns hold the puzzles and the solutions. The native reader decides."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import pandas as pd
import pyarrow as pa

from ninefold import _native
from ninefold._input import Input, json_text, receive
from ninefold._outline import Outline, Overrides, Reading, arrow_table, as_parquet, outline_of
from ninefold._styles import Column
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
            beside = [it for it in beside if it[0].lower() != _native.SOLUTION]
        solutions = None if self.solution is None else receive(partition[self.solution])
        return Table(receive(partition[self.puzzle]), solutions, beside, self.are_named)


def roles_of(
    outline: Outline, names: Sequence[str], reading: Reading, puzzle: str, solution: str | None
) -> Roles:
    """`names` is what the table calls the columns of the `outline`."""
    predictions = (names[place_of(it, outline.columns)] for it in reading.predictions)
    beside, stated = set(outline.places_beside), reading.overrides
    unread = tuple(names[at] for at in range(len(outline.columns)) if at not in beside)
    are_named = stated.puzzle_column is not None, stated.solution_column is not None
    return Roles(puzzle, solution, next(predictions, None), unread, are_named)


def may_hold_boards(dtype: Any) -> bool:  # noqa: ANN401
    """Numbers and times cannot, and lists of floats are too slow to search."""
    return dtype.kind not in "biufcmM" and not str(dtype).endswith(
        ("float>[pyarrow]", "double>[pyarrow]")
    )


def _leaves(name: str, column: Column) -> Iterator[tuple[str, Input]]:
    """The column as text, unless it can say nothing. A struct gives each of its fields."""
    stored = getattr(column.dtype, "pyarrow_dtype", pa.null())
    if pa.types.is_struct(stored):
        for field, part in zip(stored, column.array.__arrow_array__().flatten(), strict=True):
            yield from _leaves(
                f"{name}.{field.name}", pd.Series(pd.arrays.ArrowExtensionArray(part))
            )
    elif not name.startswith(HELPER) and (_native.is_part(name) or may_hold_boards(column.dtype)):
        is_nested = pa.types.is_nested(stored) or column.dtype == object
        yield name, receive(map(json_text, column.tolist()) if is_nested else column)


def outline_of_rows(rows: Partition, reading: Reading) -> Outline | None:
    """That of a table which starts with these, if it has puzzles. Without rows, names decide."""
    stated = reading.overrides._replace(input_format=None, encoding=None)
    try:
        return outline_of(as_parquet(arrow_table(rows)), reading._replace(overrides=stated))
    except ValueError:
        return None


def place_of(wanted: str, names: Sequence[object]) -> int:
    """Finds a column as the command line does: by its name in any letter case, or its number."""
    table = arrow_table(pd.DataFrame(columns=list(names), dtype="string"))
    return outline_of(as_parquet(table), Reading(Overrides(puzzle_column=wanted))).puzzle_places[0]


def free_name(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name = f"input_{name}"
    return name


def text_column(ends: Any, text: Any) -> Any:  # noqa: ANN401
    """A pandas array of the native module's buffers, in which an empty cell is a null."""
    present = pa.array(ends[1:] > ends[:-1]).buffers()[1]
    buffers = [present, pa.py_buffer(ends), pa.py_buffer(text)]
    return pd.arrays.ArrowStringArray(
        pa.Array.from_buffers(pa.large_string(), len(ends) - 1, buffers)
    )
