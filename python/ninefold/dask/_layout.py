"""Which columns hold the puzzles and the solutions. The native reader decides."""

import io
import sys
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ninefold import _native
from ninefold._read import Overrides
from ninefold._table import Table
from ninefold.dask._files import Content

Frame: TypeAlias = Any
"""A Dask DataFrame."""

Partition: TypeAlias = Any
"""A pandas DataFrame."""

_SURVEYED_BYTES = 1 << 20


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
    is_nested: bool
    first_line: int | None
    start_of_parts: int | None
    plan: str


class Roles(NamedTuple):
    """The names of the columns that the jobs read."""

    puzzle: str
    solution: str | None = None
    prediction: str | None = None

    def table(self, partition: Partition) -> Table:
        """The puzzles, with their solutions and every column that may state their rules."""
        others = (it for it in partition.columns if it not in self)
        beside = {str(it): partition[it] for it in others if _native.is_part(str(it))}
        if self.solution is not None:
            beside[_native.SOLUTION] = partition[self.solution]
        return Table(partition[self.puzzle], beside)


def outline_of(content: Callable[[], Content], reading: Reading, survey: bool = False) -> Outline:
    """With `survey`, it is that of all the records."""
    surveyed = sys.maxsize if survey else _SURVEYED_BYTES
    return Outline(**_native.outline(content(), content(), reading, surveyed))


def in_memory(data: bytes, name: str = "the table") -> Callable[[], Content]:
    return lambda: (name, iter([data]))


def as_parquet(table: Any, name: str = "the table") -> Callable[[], Content]:  # noqa: ANN401
    """An Arrow table as an input for the native reader."""
    buffer = io.BytesIO()
    pq.write_table(table, buffer, compression="none")
    return in_memory(buffer.getvalue(), name)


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
