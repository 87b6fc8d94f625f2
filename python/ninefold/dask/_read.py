"""Reading files into partitioned tables, as the command line reads them."""

import contextlib
import itertools
import os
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
from ninefold._variant import Stated, Variant, stated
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
from ninefold.dask._tables import parquet_sample, read_csv, read_parquet, settled
from ninefold.dask._text import Layout, layout_of, read_text

Source: TypeAlias = Path | Sequence[Path] | Frame
ColumnName: TypeAlias = str | int | None

_BLOCKSIZE = "64MB"
_NATIVE_OPTIONS = {"blocksize", "columns", "storage_options", "survey"}
_FILES_AT_A_TIME = 16


class _Choice(NamedTuple):
    roles: Roles
    columns: frozenset[str]
    """All that there were to choose from."""

    variant: Variant


_CHOICES: dict[str, _Choice] = {}
"""What `read` has learnt from the content of each table that is still in use, by Dask's name."""


def read(
    path: Path | Sequence[Path],
    *,
    puzzle_column: ColumnName = None,
    solution_column: ColumnName = None,
    input_format: str | None = None,
    size: int | None = None,
    box: str | None = None,
    rules: str | None = None,
    regions: str | None = None,
    symbols: str | None = None,
    **options: Any,  # noqa: ANN401
) -> Frame:
    """Reads the files and the records that the command line reads, with their own columns.

    Parquet keeps its types. Every other column is text, so puzzles and ids keep their leading
    zeros. Only the start of each file is read until the result is computed.

    Args:
        path: A file, a folder, a pattern such as `parts/*.csv`, or a list of those; or a URL.
        puzzle_column: A name, or a number from 1. The default is detected, and so are those of
            `solution_column` and `input_format`.
        size: As in `ninefold.Variant`, and so are `box`, `rules`, `regions` and `symbols`.
        options: `blocksize`, `storage_options`, `columns` and `encoding`; `survey=True`, which
            reads all the records now, to find the columns that only later ones have; or any other
            that Dask's `read_parquet` or `read_csv` takes. With one of the latter, pandas splits
            the text.
    """
    variant = Variant(size=size, box=box, rules=rules, regions=regions, symbols=symbols)
    named = _text(puzzle_column), _text(solution_column)
    reading = Reading(Overrides(input_format, None, *named, stated(variant)))
    has_rules = any([box, regions, symbols, rules not in (None, "classic")])
    frame, roles = _read(path, reading, options, needs_text=has_rules)
    if roles and isinstance(frame, dd.DataFrame):
        _CHOICES[frame._name] = _Choice(roles, frozenset(frame.columns), variant)
        weakref.finalize(frame.expr, _CHOICES.pop, frame._name, None)
    return frame


def _text(name: ColumnName) -> str | None:
    return None if name is None else str(name)


def _read(
    path: Path | Sequence[Path],
    reading: Reading,
    options: dict[str, Any],
    *,
    needs_text: bool = False,
) -> tuple[Frame, Roles | None]:
    """`needs_text` says that the options must go into the cells, as only the native reader can."""
    paths = [os.fspath(one) for one in ([path] if isinstance(path, str | os.PathLike) else path)]
    files = [file for one in paths for file in files_of(one, options.get("storage_options") or {})]
    if not files:
        raise ValueError("the list of files is empty")
    # Python knows some encodings that browsers do not.
    if _native.is_encoding(options.get("encoding") or ""):
        options = dict(options)
        encoding = options.pop("encoding")
        reading = reading._replace(overrides=reading.overrides._replace(encoding=encoding))
    is_for_dask = bool(options.keys() - _NATIVE_OPTIONS)
    if needs_text and (is_for_dask or any(_is_parquet(it, reading) for it in files)):
        raise TypeError(
            "this table cannot keep box, rules, regions or symbols; give them to the job"
        )
    if is_for_dask and not _is_parquet(files[0], reading):
        if "encoding" not in options and reading.overrides.encoding:
            options["encoding"] = reading.overrides.encoding
        return read_csv(files, reading, options)

    survey = bool(options.get("survey"))
    options = {name: it for name, it in options.items() if name != "survey"}
    with ThreadPoolExecutor(_FILES_AT_A_TIME) as pool:
        looks = list(pool.map(lambda file: _look_at(file, reading, survey), files))
    tables = []
    for (layout, _), group in itertools.groupby(looks, _kind):
        alike = [(it.file, it.outline) for it in group]
        if layout:
            frame = read_text(alike, reading, layout, _blocksize(options))
            chosen = options.get("columns")
            tables.append((frame if chosen is None else frame[chosen], layout.roles))
        else:
            frame, roles = read_parquet([file for file, _ in alike], alike[0][1], reading, options)
            tables.append((frame, roles or Roles("")))
    frame, roles = tables[0] if len(tables) == 1 else _joined(tables)
    return frame, roles if roles.puzzle else None


class _Look(NamedTuple):
    file: File
    outline: Outline
    layout: Layout | None = None
    """There is none for a file that Dask's reader of Parquet takes."""


def _kind(look: _Look) -> tuple[Layout | None, Outline | None]:
    return look.layout, None if look.layout else look.outline._replace(plan="")


def _look_at(file: File, reading: Reading, survey: bool) -> _Look:
    if not _is_parquet(file, reading):
        outline = outline_of(file.content, reading, survey)
        return _Look(file, outline, layout_of(outline, reading))
    try:
        return _Look(file, outline_of(parquet_sample(file), reading))
    except ValueError:
        if reading != Reading():
            raise
        # Dask can read a table without puzzles, and a job on it will say what is missing.
        return _Look(file, Outline("parquet", [], [], [], False, False, None, None, ""))


def _is_parquet(file: File, reading: Reading) -> bool:
    """Whether it is for Dask's reader, which cannot open Parquet within an archive."""
    may_be = reading.overrides.input_format in (None, "parquet") and not file.archive
    may_be = may_be and not file.member
    return may_be and file.read(0, 5) == b"PAR1\x15"


def _blocksize(options: dict[str, Any]) -> int | None:
    size = options.get("blocksize", "default")
    if isinstance(size, str):
        size = parse_bytes(_BLOCKSIZE if size == "default" else size)
    return None if size is None else whole("blocksize", int(size), 1)


def _joined(tables: list[tuple[Frame, Roles]]) -> tuple[Frame, Roles]:
    """One table with all their columns. Each role gets the first name that it has."""
    names: list[Any] = []
    for own in zip(*(roles for _, roles in tables), strict=True):
        given = list(filter(None, own))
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


class Opened(NamedTuple):
    """A table, what its columns hold, and what holds for all its puzzles."""

    frame: Frame
    roles: Roles
    variant: Variant


def open_source(
    source: Source,
    variant: Variant,
    puzzle_column: ColumnName,
    solution_column: ColumnName = None,
    prediction: ColumnName = None,
) -> Opened:
    if isinstance(source, pd.DataFrame):
        raise TypeError("expected a path or a Dask DataFrame; try dask.dataframe.from_pandas")
    for name, value in variant.items():
        if not isinstance(value, str | int | float | None):
            raise TypeError(f"{name} must be one value for all the rows, or a column of the table")
    if isinstance(source, dd.Series):
        source = source.to_frame(source.name or _native.PUZZLE)
    named, roles, known = (puzzle_column, solution_column, prediction), None, None
    if isinstance(source, dd.DataFrame):
        frame = source
    else:
        frame, roles = _open_path(source, stated(variant), *named)
    if roles is None:
        choices = (_CHOICES[it._name] for it in frame.expr.walk() if it._name in _CHOICES)
        known = next((it for it in choices if it.roles.puzzle in frame.columns), None)
        frame, roles = _choose(frame, known, *named)
    if pd.api.types.is_numeric_dtype(frame.dtypes[roles.puzzle]):
        raise TypeError(
            f"the column {roles.puzzle!r} holds numbers, which have lost digits; "
            "read the file with ninefold.dask.read, or with dtype=str"
        )
    options: Any = dict(known.variant) if known else {}
    options |= {name: value for name, value in variant.items() if value is not None}
    return Opened(frame, roles, options)


def _open_path(path: Source, variant: Stated, *named: ColumnName) -> tuple[Frame, Roles | None]:
    puzzle, solution, prediction = map(_text, named)
    overrides = Overrides(None, None, puzzle, solution, variant)
    try:
        return _read(path, Reading(overrides, () if prediction is None else (prediction,)), {})
    except ValueError as error:
        if named == (None, None, None):
            raise
        # The name may be one that only the table has, such as that of a column without header.
        try:
            size, box, rules, regions, symbols = variant
            frame = read(path, size=size, box=box, rules=rules, regions=regions, symbols=symbols)
        except ValueError:
            raise error from None
    return frame, None


def _choose(frame: Frame, known: _Choice | None, *named: ColumnName) -> tuple[Frame, Roles]:
    """Takes what the caller has named, then what `read` has found, and then goes by the names."""
    names = list(frame.columns)

    def find(wanted: ColumnName) -> Any:  # noqa: ANN401
        try:
            return wanted if wanted in (None, *names) else names[place_of(str(wanted), names)]
        except ValueError:
            raise ValueError(f"there is no column {wanted!r}; choose from {names}") from None

    puzzle, solution, prediction = map(find, named)
    if known:
        puzzle = known.roles.puzzle if puzzle is None else puzzle
        if solution is None and known.roles.solution in set(names) - {puzzle, prediction}:
            solution = known.roles.solution
    if puzzle is None and len(names) == 1:
        puzzle = names[0]

    # What `read` has seen and passed over holds no solution, whatever its name.
    passed_over = known.columns if known else frozenset()
    open_names = [it for it in names if it == puzzle or it not in {*passed_over, prediction}]
    reading, roles = Reading(Overrides(puzzle_column=_text(puzzle))), None
    with contextlib.suppress(ValueError):
        outline = outline_by_names(frame._meta[open_names], reading)
        frame, roles = settled(frame, outline._replace(columns=open_names), reading)
    if roles is None:
        raise ValueError(
            f"there is no column {_native.PUZZLE!r}; set puzzle_column to one of {names}"
        )
    return frame, Roles(roles.puzzle, roles.solution if solution is None else solution, prediction)
