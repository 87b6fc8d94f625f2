"""Reading files into partitioned tables, as the command line reads them."""

import itertools
import os
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeAlias

import dask.dataframe as dd
from dask.utils import parse_bytes

from ninefold import _native
from ninefold._options import Path, whole
from ninefold._outline import Outline, Overrides, Reading, outline_of
from ninefold._variant import Variant, stated
from ninefold.dask._files import File, files_of
from ninefold.dask._roles import (
    Frame,
    Roles,
    free_name,
)
from ninefold.dask._tables import parquet_sample, read_csv, read_parquet
from ninefold.dask._text import Layout, layout_of, read_text, surveyed

ColumnName: TypeAlias = str | int | None

_BLOCKSIZE = "64MB"
_NATIVE_OPTIONS = {"blocksize", "columns", "storage_options", "survey"}
_FILES_AT_A_TIME = 16


class Choice(NamedTuple):
    roles: Roles
    columns: frozenset[str]
    """All that there were to choose from."""

    variant: Variant


CHOICES: dict[str, Choice] = {}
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
    zeros. The workers read each file of text once now, to find all its columns.

    Args:
        path: A file, a folder, a pattern such as `parts/*.csv`, or a list of those; or a URL.
        puzzle_column: A name, or a number from 1. The default is detected, and so are those of
            `solution_column` and `input_format`.
        size: As in `ninefold.Variant`, and so are `box`, `rules`, `regions` and `symbols`.
        options: `blocksize`, `storage_options`, `columns` and `encoding`; `survey=False`,
            which reads only the start of each file now, and fails later if that has misled; or any
            other that Dask's `read_parquet` or `read_csv` takes. With one of the latter, pandas
            splits the text.
    """
    variant = Variant(size=size, box=box, rules=rules, regions=regions, symbols=symbols)
    named = as_text(puzzle_column), as_text(solution_column)
    reading = Reading(Overrides(input_format, None, *named, stated(variant)))
    has_rules = any([box, regions, symbols, rules not in (None, "classic")])
    frame, roles = read_files(path, reading, options, needs_text=has_rules)
    if roles and isinstance(frame, dd.DataFrame):
        CHOICES[frame._name] = Choice(roles, frozenset(frame.columns), variant)
        weakref.finalize(frame.expr, CHOICES.pop, frame._name, None)
    return frame


def as_text(name: ColumnName) -> str | None:
    return None if name is None else str(name)


def read_files(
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

    survey = options.get("survey", True)
    options = {name: it for name, it in options.items() if name != "survey"}
    with ThreadPoolExecutor(_FILES_AT_A_TIME) as pool:
        looks = list(pool.map(lambda file: _look_at(file, reading), files))
    if survey and (texts := [at for at, look in enumerate(looks) if look.layout]):
        outlines = surveyed([looks[at][:2] for at in texts], reading, _blocksize(options))
        for at, outline in zip(texts, outlines, strict=True):
            looks[at] = _Look(files[at], outline, layout_of(outline, reading))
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


def _look_at(file: File, reading: Reading) -> _Look:
    if not _is_parquet(file, reading):
        outline = outline_of(file.content, reading)
        return _Look(file, outline, layout_of(outline, reading))
    try:
        return _Look(file, outline_of(parquet_sample(file), reading))
    except ValueError:
        if reading != Reading():
            raise
        # Dask can read a table without puzzles, and a job on it will say what is missing.
        return _Look(file, Outline("parquet", [], [], [], [], False, False, None, None, None, ""))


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
    for own in zip(*(roles[:3] for _, roles in tables), strict=True):
        given = list(filter(None, own))
        names.append(free_name(given[0], names) if given else None)
    frames, unread = [], []
    for frame, roles in tables:
        moves = {old: new for old, new in zip(roles[:3], names, strict=True) if old}
        taken = {*frame.columns, *names}
        in_the_way = [old for old in frame.columns if old in names and old not in moves]
        moves |= {old: free_name(old, taken) for old in in_the_way}
        frames.append(frame.rename(columns=moves))
        unread.append({moves.get(it, it) for it in roles.unread})
    # A column that one file has for its rules must be read, whatever it is to another.
    read = {name for it, own in zip(frames, unread, strict=True) for name in set(it.columns) - own}
    frame, are_named = dd.concat(frames), tables[0][1].are_named
    puzzle, solution, prediction = names
    return frame, Roles(
        puzzle, solution, prediction, tuple(it for it in frame.columns if it not in read), are_named
    )
