"""Turning what the caller has into buffers that the native module reads."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ninefold import _native, _numbers
from ninefold._numbers import Numbers
from ninefold._styles import ArrowStyle, Buffers, PandasStyle, PolarsStyle, Style, has_arrow

_BLOCK = 4096
"""So many strings are joined at a time, which keeps their text in the cache."""

Puzzle: TypeAlias = (
    str | bytes | NDArray[Any] | Iterable[int | None] | Iterable[Iterable[int | None]]
)
"""Text in any form that the command line reads, or numbers: flat, in rows or one-hot."""


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


Puzzles: TypeAlias = Iterable[Puzzle | None] | NDArray[Any] | ArrowStream | Mapping[str, Any]

Piece: TypeAlias = Buffers | Numbers
"""Strings, or numbers, as `boards.rs` reads them."""

ToText: TypeAlias = Callable[[object], str]
"""Makes text of an item that is no string."""


@dataclass
class Input:
    """One column, as `boards.rs` reads it, and the kind of column to return for it."""

    pieces: list[Piece]
    rows: int
    style: Style = field(default_factory=Style)
    shape: tuple[int, ...] | None = None
    """The shape of one puzzle, if they came as numbers."""


def text_of(puzzle: object) -> str:
    """The puzzle as text, which is empty for a null. Numbers become a JSON array."""
    if isinstance(puzzle, str):
        return puzzle if puzzle.isascii() else puzzle.encode(errors="replace").decode()
    if isinstance(puzzle, bytes | bytearray):
        return puzzle.decode(errors="replace")
    if isinstance(puzzle, Mapping):
        return json_text(dict(puzzle))
    if hasattr(puzzle, "__array__") and (array := np.asanyarray(puzzle)).ndim:
        choices = _native.one_hot_choices(array.shape)
        if choices and array.dtype.kind in ("iuf" if choices == 1 else "biuf"):
            return _native.spell(_filled(array).ravel().tolist(), choices)
        puzzle = array.tolist()
    if not isinstance(puzzle, Iterable):
        return "" if _is_null(puzzle) else str(puzzle)
    items = list(puzzle)
    if len(items) > 1 and all(_cells_in(item) >= 81 for item in items):
        # Several boards are an error, but the reader might take two for a puzzle and its solution.
        # It refuses as many nearly empty ones.
        return " ".join(["1".ljust(81, ".")] * len(items))
    return _json_of(items)


def json_text(value: object) -> str:
    """Any value as a table of text would hold it."""
    if isinstance(value, str) or not (isinstance(value, dict | list | tuple) or _is_array(value)):
        return text_of(value)
    return json.dumps(value, default=_plain, skipkeys=True)


def _is_array(value: object) -> bool:
    return hasattr(value, "__array__") and np.ndim(value) > 0


def _plain(part: object) -> object:
    if hasattr(part, "__array__") and not isinstance(part, bytes | np.datetime64):
        return np.asanyarray(part).tolist()
    return dict(part) if isinstance(part, Mapping) else text_of(part)


def _cells_in(value: object, depth: int = 0) -> int:
    if isinstance(value, str | bytes):
        return len(value)
    if isinstance(value, list | tuple) and depth < 3:
        return sum(_cells_in(item, depth + 1) for item in value)
    return value.size if isinstance(value, np.ndarray) else 1


def _is_null(value: object) -> bool:
    is_nan = isinstance(value, float | np.floating) and value != value
    return is_nan or value is None or value is getattr(sys.modules.get("pandas"), "NA", None)


def _json_of(value: object, depth: int = 0) -> str:
    if isinstance(value, str | bytes):
        return f'"{text_of(value)}"'
    if isinstance(value, Iterable) and depth < 4:
        return f"[{','.join(_json_of(item, depth + 1) for item in value)}]"
    if isinstance(value, float | np.floating) and value.is_integer():
        return str(int(value))
    return "0" if _is_null(value) else str(value)


def receive(puzzles: Any, *, are_predictions: bool = False) -> Input:  # noqa: ANN401
    """Reads one column. Predictions may also be logits or chats."""
    to_text = json_text if are_predictions else text_of
    # Whoever has a column of one of these has imported it.
    pandas, arrow, polars = map(sys.modules.get, ("pandas", "pyarrow", "polars"))
    if isinstance(puzzles, str | bytes):
        mend = "put it in a list or, if it names a file, use ninefold.read"
        raise TypeError(f"expected many puzzles, not one string; {mend}")
    if isinstance(puzzles, os.PathLike):
        raise TypeError("expected many puzzles, not a path; pass ninefold.read(path) instead")
    if hasattr(puzzles, "columns"):
        raise TypeError("expected a table in memory; compute or collect it, or use ninefold.dask")
    if pandas and isinstance(puzzles, pandas.Series):
        if arrow and isinstance(puzzles.array, pandas.arrays.ArrowExtensionArray):
            pieces = _arrow_pieces(puzzles.array.__arrow_array__(), to_text)
        else:
            pieces = _pack(puzzles.tolist(), to_text)
        return Input(pieces, len(puzzles), PandasStyle(puzzles.index))
    if polars and isinstance(puzzles, polars.Series):
        if has_arrow() and puzzles.dtype != polars.Object:
            pieces = _arrow_pieces(puzzles.to_arrow(), to_text)
        else:
            pieces = _pack(puzzles.to_list(), to_text)
        return Input(pieces, len(puzzles), PolarsStyle())
    if arrow and isinstance(puzzles, arrow.Array | arrow.ChunkedArray):
        return Input(_arrow_pieces(puzzles, to_text), len(puzzles), ArrowStyle())
    if hasattr(puzzles, "__array__"):
        return _read_array(np.asanyarray(puzzles), are_predictions)
    if not isinstance(puzzles, Iterable):
        raise TypeError(f"expected a list, an array or a column, not {type(puzzles).__name__}")
    items = list(puzzles)
    return Input(_pack(items, to_text), len(items))


def _pack(items: list[Any], to_text: ToText) -> list[Piece]:
    return [_join(items[start : start + _BLOCK], to_text) for start in range(0, len(items), _BLOCK)]


def _join(items: list[Any], to_text: ToText) -> Piece:
    try:
        data = "".join(items).encode("ascii")
    except (TypeError, UnicodeError):
        is_numbers = isinstance(items[0], list | tuple | np.ndarray)
        if is_numbers and (numbers := _numbers.numbers_of_lists(items)):
            return numbers
        items = [to_text(item).encode(errors="replace") for item in items]
        data = b"".join(items)
    offsets = np.zeros(len(items) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, items), np.int64, len(items)), out=offsets[1:])
    return offsets, np.frombuffer(data, np.uint8)


def _arrow_pieces(column: Any, to_text: ToText) -> list[Piece]:  # noqa: ANN401
    chunks = getattr(column, "chunks", [column])
    return [_arrow_piece(chunk, to_text) for chunk in chunks if len(chunk)]


def _arrow_piece(chunk: Any, to_text: ToText) -> Piece:  # noqa: ANN401
    import pyarrow as pa

    try:
        if pa.types.is_dictionary(chunk.type):
            chunk = chunk.dictionary.cast(pa.large_binary()).take(chunk.indices)
        chunk = chunk.cast(pa.large_binary())
    except pa.ArrowNotImplementedError:
        return _join(chunk.to_pylist(), to_text)
    if chunk.null_count:
        # The bytes under a null may be anything.
        chunk = chunk.fill_null(b"")
    _, offsets, data = chunk.buffers()
    ends = np.frombuffer(offsets, np.int64, len(chunk) + 1, 8 * chunk.offset)
    return np.require(ends, requirements="A"), np.frombuffer(data or b"", np.uint8)


def _read_array(array: NDArray[Any], are_predictions: bool) -> Input:
    rows, shape = len(array) if array.ndim else 0, array.shape[1:]
    to_text = json_text if are_predictions else text_of
    if array.ndim == 1 and (array.dtype.kind in "OSTU" or not array.size):
        return Input(_pack(array.tolist(), to_text), rows)
    choices = _native.one_hot_choices(shape) or (are_predictions and _numbers.padded_classes(shape))
    if not choices:
        expected = "(n, 81), (n, 9, 9), one-hot (n, 9, 9, 9), or the like for another size"
        raise ValueError(f"the array's shape is {array.shape}: expected {expected}")
    if array.dtype == object and choices == 1:
        return Input(_pack(array.tolist(), to_text), rows, shape=shape)
    if array.dtype.kind not in ("iuf" if choices == 1 else "biuf"):
        raise TypeError(f"the array holds {array.dtype}: expected numbers, with 0 for a blank")
    convert = _numbers.best_digits if are_predictions and choices > 1 else _numbers.numbers_of
    return Input([convert(_filled(array), choices)], rows, shape=shape)


def _filled(array: NDArray[Any]) -> NDArray[Any]:
    """A masked cell is a blank."""
    return np.asarray(array.filled(0) if hasattr(array, "filled") else array)
