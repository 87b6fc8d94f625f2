"""Which columns hold the puzzles and the solutions. The native reader decides."""

import io
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ninefold import _native
from ninefold._read import Overrides

Frame: TypeAlias = Any
"""A Dask DataFrame."""

Partition: TypeAlias = Any
"""A pandas DataFrame."""


class Reading(NamedTuple):
    """What the caller has said of an input, as `parts.rs` reads it."""

    overrides: Overrides = Overrides()
    predictions: tuple[str, ...] = ()


class Outline(NamedTuple):
    """What the start of an input shows of the rest, as `parts.rs` writes it."""

    format: str
    columns: list[str]
    puzzle_places: list[int]
    solution_places: list[int]
    has_solutions: bool


class Roles(NamedTuple):
    """The names of the columns that the jobs read."""

    puzzle: str
    solution: str | None = None
    prediction: str | None = None


def outline_of(content: str | Iterator[bytes], reading: Reading) -> Outline:
    return Outline(*_native.outline(content, reading))


def as_parquet(table: Any) -> Iterator[bytes]:  # noqa: ANN401
    """An Arrow table as an input for the native reader."""
    buffer = io.BytesIO()
    pq.write_table(table, buffer, compression="none")
    return iter([buffer.getvalue()])


def outline_by_names(meta: Partition, reading: Reading) -> Outline:
    """That of a table whose rows are not at hand. Its cells stand in as counts or damaged grids."""
    cells = [pa.array(["1" if dtype.kind in "biu" else "." * 80]) for dtype in meta.dtypes]
    return outline_of(as_parquet(pa.table(cells, names=list(map(str, meta.columns)))), reading)


def place_of(wanted: str, names: Sequence[object]) -> int:
    """Finds a column as the command line does: by its name in any letter case, or its number."""
    meta = pd.DataFrame(columns=list(names), dtype="string")
    return outline_by_names(meta, Reading(Overrides(puzzle_column=wanted))).puzzle_places[0]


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
