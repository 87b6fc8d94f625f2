"""Whole tables, which are read as the command line reads a Parquet file."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ninefold import _native
from ninefold._input import Input, Puzzles, receive
from ninefold._outline import SAMPLED_ROWS, ReadOptions, arrow_table, as_parquet, outline_of
from ninefold._styles import ArrowStyle, PandasStyle, PolarsStyle, Style, has_arrow
from ninefold._variant import SharedVariant


class Table(NamedTuple):
    """Puzzles with the columns that are read beside them, as `table.rs` reads them."""

    puzzles: Input
    solutions: Input | None = None
    beside: Sequence[tuple[str, Input]] = ()
    are_named: tuple[bool, bool] = (False, False)
    """Whether the user has named the column of the puzzles, and that of the solutions."""

    predictions: Input | None = None


def receive_table(given: Puzzles | Table, variant: SharedVariant) -> Table:
    if isinstance(given, Table):
        return given
    column, table, style = _column_or_table(given)
    if table is None:
        return Table(receive(column))
    if not len(table):
        return Table(Input([], 0, style))
    reading = ReadOptions(variant=variant)
    try:
        outline = outline_of(as_parquet(table[:SAMPLED_ROWS]), reading)
    except ValueError as error:
        error.add_note("To choose the column of the puzzles yourself, pass that column alone.")
        raise
    texts = _native.read_whole(as_parquet(table)(), reading, outline.plan, False)
    puzzles, solutions, *own = (Input([it], len(table), style) for it in texts)
    beside = [(outline.columns[at], own[at]) for at in outline.places_beside]
    return Table(puzzles, solutions if outline.has_solutions else None, beside)


def receive_column(given: Puzzles, *, are_predictions: bool = False) -> Input:
    column, table, _ = _column_or_table(given)
    if table is not None and table.num_columns != 1:
        raise TypeError(f"expected one column, not a table of {', '.join(table.column_names)}")
    return receive(column if table is None else table[0], are_predictions=are_predictions)


def _column_or_table(given: Any) -> tuple[Any, Any, Style]:  # noqa: ANN401
    """One column, or else an Arrow table and the style in which to answer it."""
    pandas, polars = map(sys.modules.get, ("pandas", "polars"))
    is_pandas = pandas and isinstance(given, pandas.DataFrame)
    is_polars = polars and isinstance(given, polars.DataFrame)
    # A series is a stream too, but `receive` reads it.
    is_stream = hasattr(given, "__arrow_c_stream__") and not hasattr(given, "dtype")
    if not (is_pandas or is_polars or is_stream or isinstance(given, Mapping)):
        return given, None, Style()
    if not has_arrow():
        raise TypeError("reading a table needs pyarrow; install it, or pass one column")
    import pyarrow as pa

    if is_pandas:
        return None, arrow_table(given), PandasStyle(given.index)
    if isinstance(given, Mapping):
        # An array holds the digits themselves, whatever they were written as.
        is_array = getattr(given.get("puzzle"), "ndim", 1) > 1
        columns = {name: it for name, it in given.items() if name != "symbols" or not is_array}
        return None, arrow_table(columns), Style()
    if is_polars:
        return None, given.to_arrow(), PolarsStyle()
    column = pa.chunked_array(given)
    if not pa.types.is_struct(column.type):
        return column, None, Style()
    return None, pa.table(column.flatten(), names=[it.name for it in column.type]), ArrowStyle()
