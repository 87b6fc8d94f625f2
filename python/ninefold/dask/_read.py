"""Reading partitioned tables without losing digits."""

import os
from collections.abc import Sequence
from typing import Any, TypeAlias

import dask.dataframe as dd
import fsspec
import pandas as pd
from dask.utils import natural_sort_key

from ninefold._batch import canonical_many

Frame: TypeAlias = Any
"""A Dask DataFrame."""

Partition: TypeAlias = Any
"""A pandas DataFrame."""

Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Path | Sequence[Path] | Frame

_PUZZLE_NAMES = ("puzzle", "puzzles", "quiz", "quizzes", "question", "questions")
_PARQUET_SUFFIXES = (".parquet", ".parq", ".pq")


def read(path: Path | Sequence[Path], **options: Any) -> Frame:  # noqa: ANN401
    """Reads Parquet, CSV, or text with one puzzle a line.

    Every column of a CSV file is read as text, so puzzles and ids keep their leading zeros.

    Args:
        path: A file, a folder, a pattern such as `parts/*.csv`, or a list of files; or the URL
            of one. It is Parquet if its first file is named so.
        options: Passed on to Dask's `read_parquet` or `read_csv`, such as `blocksize`.
    """
    paths = [os.fspath(one) for one in ([path] if isinstance(path, str | os.PathLike) else path)]
    files = [file for one in paths for file in _files(one, options.get("storage_options") or {})]
    if not files:
        raise ValueError("the list of files is empty")
    if files[0].lower().endswith(_PARQUET_SUFFIXES):
        # A folder's name goes to Dask as it is, for the columns that its subfolders stand for.
        return dd.read_parquet(paths[0] if len(paths) == 1 else files, **options)

    # Without `index_col`, a comma at the end of each row would shift the columns.
    text = {"dtype": "string", "keep_default_na": False, "na_values": [""], "index_col": False}
    frame = dd.read_csv(files, **text | options)
    first_line = list(frame.columns)
    if None in canonical_many(map(str, first_line), columns="note")["note"]:
        # A puzzle among the names: that line is no header.
        names = ["puzzle", "solution", *map(str, range(3, len(first_line) + 1))][: len(first_line)]
        frame = dd.read_csv(files, **text | {"header": None, "names": names} | options)
    return frame


def _files(path: str, storage_options: dict[str, Any]) -> list[str]:
    """The data files that a path stands for, in the order of the numbers in their names."""
    system, inner = fsspec.core.url_to_fs(path, **storage_options)
    if system.isdir(inner):
        found = system.find(inner)
        found = [file for file in found if not file.rpartition("/")[2].startswith(("_", "."))]
    else:
        found = system.glob(inner)
    if not found:
        raise FileNotFoundError(f"no file matches {path}")
    return [system.unstrip_protocol(file) for file in sorted(found, key=natural_sort_key)]


def open_source(source: Source, puzzle_column: str | None) -> tuple[Frame, str]:
    """The table, and the name of its column of puzzles."""
    if isinstance(source, pd.DataFrame):
        raise TypeError("expected a path or a Dask DataFrame; try dask.dataframe.from_pandas")
    if isinstance(source, dd.Series):
        source = source.to_frame(source.name or "puzzle")
    frame = source if isinstance(source, dd.DataFrame) else read(source)
    name = _puzzle_column(list(frame.columns), puzzle_column)
    if pd.api.types.is_numeric_dtype(frame.dtypes[name]):
        raise TypeError(
            f"the column {name!r} holds numbers, which have lost digits; "
            "read the file with ninefold.dask.read, or with dtype=str"
        )
    return frame, name


def _puzzle_column(names: list[str], given: str | None) -> str:
    if given is None:
        known = (name for word in _PUZZLE_NAMES for name in names if str(name).lower() == word)
        given = next(known, names[0] if len(names) == 1 else "puzzle")
    if given not in names:
        raise ValueError(f"there is no column {given!r}; set puzzle_column to one of {names}")
    return given
