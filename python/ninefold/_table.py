"""Buffers for the native module to fill, and columns made of them."""

import importlib.util
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Column: TypeAlias = Any
"""A NumPy array, a pandas series or an Arrow array."""

Columns: TypeAlias = dict[str, Column]

BLOCK = 4096
"""So many strings are joined or split at a time, which keeps their text in the cache."""

_GRIDS = {"puzzle", "solution", "canonical"}
_DECIMALS = {"rating", "pearl", "diamond"}
_WORDS = {"status", "note", "level", "hardest", "techniques", "key"}


def _allocate(name: str, rows: int) -> NDArray[Any]:
    if name in _GRIDS:
        return np.empty((rows, 81), np.uint8)
    if name == "malformed":
        return np.empty(rows, np.bool_)
    return np.empty(rows, "f8" if name in _DECIMALS else "u4" if name in _WORDS else "i8")


class Table:
    """Cells as `table.rs` describes them. The native module reads `buffers` and `arrays`."""

    def __init__(self, names: list[str], rows: int, shape: tuple[int, ...] | None) -> None:
        self.names = names
        self.rows = rows
        self.shape = shape
        self.arrays = shape is not None
        self.cells = {name: _allocate(name, rows) for name in [*names, "malformed"]}
        self.buffers = [(name, cells.view(np.uint8)) for name, cells in self.cells.items()]

    def columns(self, style: "Style", lexicon: list[str]) -> Columns:
        texts = style.lexicon([None, *lexicon])
        return {name: self._column(name, style, texts) for name in self.names}

    def _column(self, name: str, style: "Style", texts: Column) -> Column:
        cells = self.cells[name]
        if name in _GRIDS:
            return cells.reshape(-1, *self.shape) if self.shape else style.grids(cells)
        if name in _WORDS:
            return style.words(texts, cells)
        return style.numbers(cells, self.cells["malformed"])


class Style:
    """NumPy arrays. Text is objects, with None where there is none."""

    def grids(self, cells: NDArray[np.uint8]) -> Column:
        column = np.empty(len(cells), object)
        for start in range(0, len(cells), BLOCK):
            block = cells[start : start + BLOCK]
            lines = np.full((len(block), 82), ord("\n"), np.uint8)
            lines[:, :81] = block
            column[start : start + BLOCK] = lines.tobytes().decode().split("\n")[:-1]
        column[cells[:, 0] == 0] = None
        return column

    def lexicon(self, texts: list[str | None]) -> Column:
        return np.array(texts, object)

    def words(self, lexicon: Column, numbers: NDArray[np.uint32]) -> Column:
        return lexicon[numbers] if numbers.any() else np.empty(len(numbers), object)

    def numbers(self, cells: NDArray[Any], malformed: NDArray[np.bool_]) -> Column:
        return cells


class ArrowStyle(Style):
    """Arrow arrays, with nulls. Grids are not copied."""

    def grids(self, cells: NDArray[np.uint8]) -> Column:
        import pyarrow as pa

        valid = np.packbits(cells[:, 0] != 0, bitorder="little")
        offsets = np.arange(0, cells.size + 1, 81, dtype=np.int64)
        buffers = [pa.py_buffer(array.reshape(-1)) for array in (valid, offsets, cells)]
        return pa.Array.from_buffers(pa.large_string(), len(cells), buffers)

    def lexicon(self, texts: list[str | None]) -> Column:
        import pyarrow as pa

        return pa.array(texts, pa.large_string())

    def words(self, lexicon: Column, numbers: NDArray[np.uint32]) -> Column:
        return lexicon.take(numbers)

    def numbers(self, cells: NDArray[Any], malformed: NDArray[np.bool_]) -> Column:
        import pyarrow as pa

        return pa.array(cells, mask=np.isnan(cells) if cells.dtype.kind == "f" else malformed)


class PandasStyle(Style):
    """Series with the input's index, of the types `string`, `Int64` and `float64`."""

    def __init__(self, index: object) -> None:
        self.index = index

    @cached_property
    def _text(self) -> Style:
        return ArrowStyle() if importlib.util.find_spec("pyarrow") else Style()

    def grids(self, cells: NDArray[np.uint8]) -> Column:
        return self._strings(self._text.grids(cells))

    def lexicon(self, texts: list[str | None]) -> Column:
        return self._text.lexicon(texts)

    def words(self, lexicon: Column, numbers: NDArray[np.uint32]) -> Column:
        return self._strings(self._text.words(lexicon, numbers))

    def numbers(self, cells: NDArray[Any], malformed: NDArray[np.bool_]) -> Column:
        import pandas as pd

        is_decimal = cells.dtype.kind == "f"
        values = cells if is_decimal else pd.arrays.IntegerArray(cells, malformed.copy())
        return pd.Series(values, self.index, copy=False)

    def _strings(self, column: Column) -> Column:
        import pandas as pd

        if isinstance(column, np.ndarray):
            return pd.Series(column, self.index, "string")
        return pd.Series(pd.arrays.ArrowStringArray(column), self.index, copy=False)
