"""Tables that come through the Arrow C stream, such as a reader of record batches."""

import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ninefold._input import Input, Puzzles, receive
from ninefold._styles import ArrowStyle, Buffers, Column, Columns, Native, Style, has_arrow
from ninefold._variant import PARTS, Stated


class Table(NamedTuple):
    """Puzzles with the columns that are read beside them: `solution`, and any that state rules."""

    puzzles: Column
    beside: Any
    """A dict of columns."""


def receive_table(given: Puzzles, stated: Stated) -> tuple[Input, Columns]:
    """The puzzles and, if they are in a table, its solutions and rules."""
    if isinstance(given, Table):
        return receive(given.puzzles), dict(given.beside)
    given, table = _open(given)
    if table is None:
        return receive(given), {}
    if not len(table):
        return Input([], 0, ArrowStyle()), {}
    found = _read(table, stated)
    puzzles = found["puzzle"]
    marks = np.asarray(found.get("candidates", puzzles))
    boards = receive(np.where(marks.astype(bool), marks, puzzles))
    boards.style = _TableStyle(np.where(puzzles.astype(bool), "", found["note"]))
    return boards, {name: found[name] for name in ("solution", *PARTS) if name in found}


def receive_column(given: Puzzles, *, are_scores: bool = False) -> Input:
    given, table = _open(given)
    if table is not None:
        raise TypeError(f"expected one column, not a table of {', '.join(table.column_names)}")
    return receive(given, are_scores=are_scores)


def _open(given: Any) -> tuple[Any, Any]:  # noqa: ANN401
    """A stream can be read only once, so it becomes a column, or else a table of several."""
    # A series has its own way in, and so has a table whose columns the caller can choose from.
    has_own_way = hasattr(given, "columns") or hasattr(given, "dtype")
    if has_own_way or not hasattr(given, "__arrow_c_stream__"):
        return given, None
    if not has_arrow():
        raise TypeError("reading an Arrow stream needs pyarrow; install it")
    import pyarrow as pa

    column = pa.chunked_array(given)
    if not pa.types.is_struct(column.type):
        return column, None
    columns = column.flatten()
    if len(columns) == 1:
        return columns[0], None
    return None, pa.table(columns, names=[field.name for field in column.type])


def _read(table: Any, stated: Stated) -> Columns:  # noqa: ANN401
    """By way of a file, so that its columns are found exactly as a file's are."""
    import pyarrow.parquet as pq

    from ninefold._read import read

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.parquet")
        pq.write_table(table, path)
        size, box, rules, regions, symbols = stated
        return read(
            path, keep=[], size=size, box=box, rules=rules, regions=regions, symbols=symbols
        )


class _TableStyle(Style):
    """Arrow arrays, in which a malformed row has the note that the reader gave it."""

    def __init__(self, faults: NDArray[Any]) -> None:
        self.faults = faults

    def columns(self, native: Native, shape: tuple[int, ...] | None) -> Columns:
        is_malformed = self.faults.astype(bool)
        for name, values, _ in native:
            if name == "note" and isinstance(values, np.ndarray):
                values[is_malformed] = self.faults[is_malformed]
        return super().columns(native, shape)

    def column(self, values: NDArray[Any] | Buffers, present: NDArray[np.bool_]) -> Column:
        import pyarrow as pa

        is_text = isinstance(values, np.ndarray) and values.dtype == object
        return pa.array(values, pa.large_string() if is_text else None, mask=~present)

    def of_rows(self, rows: NDArray[np.int64]) -> Style:
        return _TableStyle(self.faults[rows])
