"""Reading files into partitioned tables, as the command line reads them."""

import itertools
import os
import warnings
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeAlias

import dask.dataframe as dd
import pandas as pd
from dask.utils import parse_bytes

from ninefold import _native
from ninefold._options import Path, whole
from ninefold._read import Overrides
from ninefold.dask._files import File, files_of
from ninefold.dask._layout import (
    Frame,
    Outline,
    Reading,
    Roles,
    free_name,
    outline_by_names,
    outline_of,
    place_of,
)
from ninefold.dask._tables import parquet_sample, read_csv, read_parquet, with_grids
from ninefold.dask._text import HIDDEN_SOLUTION, TextFile, layout_of, read_text, renamed, text_file

Source: TypeAlias = Path | Sequence[Path] | Frame
ColumnName: TypeAlias = str | int | None

_BLOCKSIZE = "64MB"
_NATIVE_OPTIONS = {"blocksize", "columns", "storage_options"}
_FILES_AT_A_TIME = 16


class _Choice(NamedTuple):
    roles: Roles
    columns: frozenset[str]
    """All that there were to choose from."""


_CHOICES: dict[str, _Choice] = {}
"""What `read` has learnt from the content of each table that is still in use, by Dask's name."""


def read(
    path: Path | Sequence[Path],
    *,
    puzzle_column: ColumnName = None,
    solution_column: ColumnName = None,
    input_format: str | None = None,
    **options: Any,  # noqa: ANN401
) -> Frame:
    """Reads the files and the records that the command line reads, with their own columns.

    Parquet keeps its types. Every other column is text, so puzzles and ids keep their leading
    zeros. Only the start of each file is read until the result is computed.

    Args:
        path: A file, a folder, a pattern such as `parts/*.csv`, or a list of those; or a URL.
        puzzle_column: A name, or a number from 1. The default is detected, and so are those of
            `solution_column` and `input_format`.
        options: `blocksize`, `storage_options`, `columns` and `encoding`, or any other that Dask's
            `read_parquet` or `read_csv` takes. With one of the latter, pandas splits the text.
    """
    overrides = Overrides(input_format, None, _text(puzzle_column), _text(solution_column))
    frame, roles = _read(path, Reading(overrides), options)
    if roles and isinstance(frame, dd.DataFrame):
        _CHOICES[frame._name] = _Choice(roles, frozenset(frame.columns))
        weakref.finalize(frame.expr, _CHOICES.pop, frame._name, None)
    return frame


def _text(name: ColumnName) -> str | None:
    return None if name is None else str(name)


def _read(
    path: Path | Sequence[Path],
    reading: Reading,
    options: dict[str, Any],
    *,
    all_solutions: bool = False,
) -> tuple[Frame, Roles | None]:
    paths = [os.fspath(one) for one in ([path] if isinstance(path, str | os.PathLike) else path)]
    files = [file for one in paths for file in files_of(one, options.get("storage_options") or {})]
    if not files:
        raise ValueError("the list of files is empty")
    if _is_native_encoding(options.get("encoding")):
        options = dict(options)
        encoding = options.pop("encoding")
        reading = reading._replace(overrides=reading.overrides._replace(encoding=encoding))
    if options.keys() - _NATIVE_OPTIONS and not _is_parquet(files[0], reading):
        if "encoding" not in options and reading.overrides.encoding:
            options["encoding"] = reading.overrides.encoding
        return read_csv(files, reading, options)

    with ThreadPoolExecutor(_FILES_AT_A_TIME) as pool:
        looks = list(pool.map(lambda file: _look_at(file, reading, options), files))
    tables = []
    for (is_text, outline), alike in itertools.groupby(looks, _kind):
        if is_text:
            sources = [it for it in alike if isinstance(it, TextFile)]
            layout = layout_of(outline, reading, all_solutions=all_solutions)
            frame = read_text(sources, layout, _blocksize(options))
            chosen = options.get("columns")
            tables.append((frame if chosen is None else frame[chosen], layout.roles))
        else:
            frame, roles = read_parquet([it.file for it in alike], outline, reading, options)
            tables.append((frame, roles or Roles("")))
    frame, roles = tables[0] if len(tables) == 1 else _joined(tables)
    return frame, roles if roles.puzzle else None


class _ParquetFile(NamedTuple):
    file: File
    outline: Outline


def _kind(look: TextFile | _ParquetFile) -> tuple[bool, Outline]:
    return isinstance(look, TextFile), look.outline


def _look_at(file: File, reading: Reading, options: dict[str, Any]) -> TextFile | _ParquetFile:
    try:
        if not _is_parquet(file, reading):
            outline = outline_of(file.content(), reading)
            return text_file(file, reading, outline, _blocksize(options))
        try:
            return _ParquetFile(file, outline_of(parquet_sample(file), reading))
        except ValueError:
            if reading != Reading():
                raise
            # Dask can read a table without puzzles, and a job on it will say what is missing.
            return _ParquetFile(file, Outline("parquet", [], [], [], False))
    except ValueError as error:
        raise renamed(error, file.name) from None


def _is_parquet(file: File, reading: Reading) -> bool:
    """Whether it is for Dask's reader, which cannot open Parquet within an archive."""
    may_be = reading.overrides.input_format in (None, "parquet") and not file.archive
    return may_be and file.read(0, 5) == b"PAR1\x15"


def _is_native_encoding(label: str | None) -> bool:
    """Python knows some names that browsers do not."""
    try:
        outline_of(iter([b""]), Reading(Overrides(encoding=label)))
    except ValueError as error:
        return label is not None and str(error).startswith("<stream>")
    return label is not None


def _blocksize(options: dict[str, Any]) -> int | None:
    size = options.get("blocksize", "default")
    if isinstance(size, str):
        size = parse_bytes(_BLOCKSIZE if size == "default" else size)
    return None if size is None else whole("blocksize", int(size), 1)


def _joined(tables: list[tuple[Frame, Roles]]) -> tuple[Frame, Roles]:
    """One table with all their columns. Each role gets the first name that it has."""
    names: list[Any] = []
    for own in zip(*(roles for _, roles in tables), strict=True):
        given = sorted(filter(None, own), key=lambda name: name == HIDDEN_SOLUTION)
        names.append(free_name(given[0], names) if given else None)
    frames = []
    for frame, roles in tables:
        moves = {old: new for old, new in zip(roles, names, strict=True) if old}
        taken = {*frame.columns, *names}
        in_the_way = [old for old in frame.columns if old in names and old not in moves]
        frames.append(
            frame.rename(columns=moves | {old: free_name(old, taken) for old in in_the_way})
        )
    return dd.concat(frames), Roles(*names)


def open_source(
    source: Source,
    puzzle_column: ColumnName,
    solution_column: ColumnName = None,
    prediction: ColumnName = None,
    *,
    all_solutions: bool = False,
) -> tuple[Frame, Roles]:
    """The table, and what its columns hold. With `all_solutions`, one may be `HIDDEN_SOLUTION`."""
    if isinstance(source, pd.DataFrame):
        raise TypeError("expected a path or a Dask DataFrame; try dask.dataframe.from_pandas")
    if isinstance(source, dd.Series):
        source = source.to_frame(source.name or _native.PUZZLE)
    named, roles = (puzzle_column, solution_column, prediction), None
    if isinstance(source, dd.DataFrame):
        frame = source
    else:
        overrides = Overrides(None, None, _text(puzzle_column), _text(solution_column))
        reading = Reading(overrides, () if prediction is None else (str(prediction),))
        try:
            frame, roles = _read(source, reading, {}, all_solutions=all_solutions)
        except ValueError as error:
            if named == (None, None, None):
                raise
            # The name may be one that only the table has, such as that of a column without header.
            try:
                frame = read(source)
            except ValueError:
                raise error from None
    if roles is None:
        frame, roles = _choose(frame, *named)
    if pd.api.types.is_numeric_dtype(frame.dtypes[roles.puzzle]):
        raise TypeError(
            f"the column {roles.puzzle!r} holds numbers, which have lost digits; "
            "read the file with ninefold.dask.read, or with dtype=str"
        )
    return frame, roles


def _choose(frame: Frame, *named: ColumnName) -> tuple[Frame, Roles]:
    """Takes what the caller has named, then what `read` has found, and then goes by the names."""
    names = list(frame.columns)
    for name in names:
        if str(name).lower() in ("rules", "regions", "cages"):
            cause = "Dask takes only classic puzzles"
            warnings.warn(f"the column {name!r} is not applied: {cause}", stacklevel=1)

    def find(wanted: ColumnName) -> Any:  # noqa: ANN401
        try:
            return wanted if wanted in (None, *names) else names[place_of(str(wanted), names)]
        except ValueError:
            raise ValueError(f"there is no column {wanted!r}; choose from {names}") from None

    puzzle, solution, prediction = map(find, named)
    choices = (_CHOICES[it._name] for it in frame.expr.walk() if it._name in _CHOICES)
    known = next((it for it in choices if it.roles.puzzle in names), None)
    if known:
        puzzle = known.roles.puzzle if puzzle is None else puzzle
        if solution is None and known.roles.solution in set(names) - {puzzle, prediction}:
            solution = known.roles.solution
    if puzzle is None and len(names) == 1:
        puzzle = names[0]

    # What `read` has seen and passed over holds no solution, whatever its name.
    passed_over = known.columns if known and not known.roles.solution else frozenset()
    open_names = [it for it in names if it == puzzle or it not in {*passed_over, prediction}]
    try:
        reading = Reading(Overrides(puzzle_column=_text(puzzle)))
        outline = outline_by_names(frame._meta[open_names], reading)
    except ValueError:
        raise ValueError(
            f"there is no column {_native.PUZZLE!r}; set puzzle_column to one of {names}"
        ) from None

    def settle(places: list[int], usual: str) -> Any:  # noqa: ANN401
        nonlocal frame
        columns = [open_names[at] for at in places]
        if len(columns) <= 1:
            return next(iter(columns), None)
        name = free_name(usual, frame.columns)
        frame = with_grids(frame, columns, str(columns[0]), name)
        return name

    puzzle = settle(outline.puzzle_places, _native.PUZZLE)
    if solution is None:
        solution = settle(outline.solution_places, _native.SOLUTION)
    return frame, Roles(puzzle, solution, prediction)
