"""Making columns of the caller's kind out of the native module's arrays."""

import importlib.util
import json
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ninefold._numbers import shaped

Column: TypeAlias = Any
"""A NumPy array, a pandas or polars series, or an Arrow array."""

Columns: TypeAlias = dict[str, Column]

Buffers: TypeAlias = tuple[NDArray[np.int64], NDArray[np.uint8]]
"""The offsets and the bytes of strings, as Arrow keeps them."""

NativeColumns: TypeAlias = list[tuple[str, NDArray[Any] | Buffers | str, NDArray[np.bool_]]]
"""Each column's name, its values, and whether each row has one, as `columns.rs` writes them."""


@cache
def has_arrow() -> bool:
    return importlib.util.find_spec("pyarrow") is not None


class Style:
    """NumPy arrays. Text is objects, with None where there is none."""

    takes_buffers = False

    def columns(self, native: NativeColumns, shape: tuple[int, ...] | None) -> Columns:
        """`shape` is that of one board, if they are wanted as numbers."""
        columns = {}
        for name, values, present in native:
            if isinstance(values, str):
                columns[name] = np.fromiter(json.loads(values), object, len(present))
            elif shape and isinstance(values, np.ndarray) and values.dtype == np.uint8:
                _check_missing(name, present, native)
                columns[name] = shaped(values, shape)
            else:
                columns[name] = self.column(values, present)
        return columns

    def column(self, values: NDArray[Any] | Buffers, present: NDArray[np.bool_]) -> Column:
        return values

    def of_rows(self, rows: NDArray[np.int64]) -> "Style":
        """The style for columns that hold these rows of the input."""
        return self


def _check_missing(name: str, present: NDArray[np.bool_], native: NativeColumns) -> None:
    """A missing board is all zeros in an array, so a status or a note must stand beside it."""
    is_clear = present
    for other, values, is_given in native:
        # Those that come as JSON are a file's own columns.
        if other in ("status", "verdict", "note") and not isinstance(values, str):
            is_clear = is_clear | is_given
    if not is_clear.all():
        raise ValueError(
            f"row {is_clear.argmin()} has no {name}, and an array would show that as all zeros; "
            "pass arrays=False or, if the row is a bad one, add `note` to the columns"
        )


class ArrowStyle(Style):
    """Arrow arrays, with nulls. Text is not copied."""

    takes_buffers = True

    def column(self, values: NDArray[Any] | Buffers, present: NDArray[np.bool_]) -> Column:
        import pyarrow as pa

        if isinstance(values, np.ndarray):
            return pa.array(values, mask=~present)
        buffers = [pa.py_buffer(it) for it in (np.packbits(present, bitorder="little"), *values)]
        return pa.Array.from_buffers(pa.large_string(), len(present), buffers)


class PandasStyle(Style):
    """Series with the input's index, of the types `string`, `Int64`, `boolean` and `float64`."""

    def __init__(self, index: Any = None) -> None:  # noqa: ANN401
        self.index = index
        self.takes_buffers = has_arrow()

    def column(self, values: NDArray[Any] | Buffers, present: NDArray[np.bool_]) -> Column:
        import pandas as pd

        if not isinstance(values, np.ndarray):
            cells = pd.arrays.ArrowStringArray(ArrowStyle().column(values, present))
        elif values.dtype == object:
            cells = pd.array(values, "string")
        elif values.dtype.kind == "f":
            cells = values
        else:
            masked = pd.arrays.BooleanArray if values.dtype == bool else pd.arrays.IntegerArray
            cells = masked(values, ~present)
        return pd.Series(cells, self.index, copy=False)

    def of_rows(self, rows: NDArray[np.int64]) -> Style:
        return PandasStyle(self.index.take(rows))


class PolarsStyle(Style):
    """Series with nulls, each under its column's name."""

    def __init__(self) -> None:
        self.takes_buffers = has_arrow()

    def columns(self, native: NativeColumns, shape: tuple[int, ...] | None) -> Columns:
        import polars as pl

        return {name: pl.Series(name, it) for name, it in super().columns(native, shape).items()}

    def column(self, values: NDArray[Any] | Buffers, present: NDArray[np.bool_]) -> Column:
        import polars as pl

        if not isinstance(values, np.ndarray):
            return ArrowStyle().column(values, present)
        if values.dtype == object:
            return pl.Series(values.tolist(), dtype=pl.String)
        series = pl.Series(values)
        return series if present.all() else series.scatter(np.flatnonzero(~present), None)
