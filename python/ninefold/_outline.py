"""Asking the native reader what the columns of an input hold."""

import io
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

from ninefold import _native
from ninefold._input import text_of
from ninefold._variant import SharedVariant

SAMPLED_ROWS = 100
"""The native reader detects the columns from so many rows."""


Content: TypeAlias = tuple[str, str, list[tuple[str, str]]] | tuple[str, Iterator[bytes]]
"""An input as `partitions.rs` reads it."""


class ReadOptions(NamedTuple):
    """What the caller has said of an input, as `options.rs` reads it. The rest is detected."""

    puzzle_column: str | None = None
    solution_column: str | None = None
    prediction_column: str | None = None
    variant: SharedVariant = SharedVariant()
    input_format: str | None = None
    encoding: str | None = None


class Outline(NamedTuple):
    """What the start of an input shows of the rest, as `partitions.rs` writes it."""

    format: str
    columns: list[str]
    puzzle_places: list[int]
    solution_places: list[int]
    places_beside: list[int]
    has_solutions: bool = False
    is_nested: bool = False
    first_line: int | None = None
    symbols: str | None = None
    start_of_parts: int | None = None
    plan: str = ""


def outline_of(
    content: Callable[[], Content], reading: ReadOptions, survey: bool = False
) -> Outline:
    """With `survey`, the whole input is read, so that the outline has every record's columns."""
    return Outline(**_native.outline(content(), content() if survey else None, reading))


def in_memory(data: bytes, name: str = "the table") -> Callable[[], Content]:
    return lambda: (name, iter([data]))


def as_parquet(table: Any, name: str = "the table") -> Callable[[], Content]:  # noqa: ANN401
    """An Arrow table as an input for the native reader."""
    import pyarrow.parquet as pq

    buffer = io.BytesIO()
    pq.write_table(table, buffer, compression="none")
    return in_memory(buffer.getvalue(), name)


def arrow_table(columns: Any) -> Any:  # noqa: ANN401
    """A pandas DataFrame, or a dict of columns, as an Arrow table."""
    import pyarrow as pa

    def array(column: Any) -> Any:  # noqa: ANN401
        if isinstance(column, str):
            raise TypeError("expected many puzzles, not one record; put it in a list")
        if isinstance(column, pa.ChunkedArray):
            return column
        try:
            return pa.array(column, from_pandas=True)
        except (pa.ArrowException, OverflowError):
            return pa.array(map(text_of, column), pa.large_string())

    names = [str(name) for name in columns]
    return pa.table([array(column) for _, column in columns.items()], names=names)
