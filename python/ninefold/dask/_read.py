"""Reading files into partitioned tables, as the command line reads them."""

import itertools
import os
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import dask.dataframe as dd
from dask.utils import parse_bytes

from ninefold import _native
from ninefold._options import ColumnName, Path, column_name, whole
from ninefold._outline import Outline, ReadOptions, outline_of
from ninefold._variant import Variant, for_all
from ninefold.dask._files import File, files_of
from ninefold.dask._roles import Frame, Roles, free_name
from ninefold.dask._tables import parquet_sample, read_csv, read_parquet
from ninefold.dask._text import Layout, layout_of, read_text, surveyed

_BLOCKSIZE = "64MB"
_NATIVE_OPTIONS = {"blocksize", "columns", "storage_options"}
_FILES_AT_A_TIME = 16


class Detected(NamedTuple):
    roles: Roles
    columns: frozenset[str]
    """All the columns that the table had then."""

    variant: Variant


DETECTED: dict[str, Detected] = {}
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
    """Reads the files that `ninefold.read` reads, as a Dask DataFrame with their own columns.

    Parquet keeps its types. Every other format gives text, so puzzles and ids keep their leading
    zeros. Without a header, the columns are `puzzle`, `solution` and numbers. A folder such as
    `level=hard` becomes a column. Files of lines, CSV and JSON Lines are cut into partitions, and
    any other file of text is one partition.

    A cell keeps its text, unless its row would then mean something else than the record did in its
    file. In that case the puzzle's cell holds the grid that was read, or a JSON object with the
    rules or the solution that have no column, or `(malformed)` and the cause.

    Args:
        path: A file, a folder, a pattern such as `parts/*.csv`, an fsspec URL, or a list of those.
        puzzle_column, solution_column, input_format: As for `ninefold.read`.
        size, box, rules, regions, symbols: As in `ninefold.Variant`, with one value for all rows.
        options: Any of these:

            - `blocksize`: The bytes of text in a partition. The default is 64 MB.
            - `columns`: The columns to keep.
            - `encoding`: That of the text.
            - `storage_options`: What fsspec needs to open a URL.
            - `survey`: By default the workers read each file of text once now, to find the columns
              that only late records have. With False, only the start of each file is read now, and
              a later column, header or comment on rules raises `ValueError` when you compute.
            - Any other option of Dask's `read_parquet` or `read_csv`. With one of the latter, such
              as `sep`, pandas splits the lines, and an untidy line may be an error.

    Raises:
        OSError: A file cannot be opened.
        TypeError: `box`, `rules`, `regions` or `symbols` is given for a table that Dask's own
            readers make. Give it to the function that gets the table.
        ValueError: A file of text holds no puzzles, or a column that was named is missing.
    """
    variant = Variant(size=size, box=box, rules=rules, regions=regions, symbols=symbols)
    named = column_name(puzzle_column), column_name(solution_column)
    reading = ReadOptions(*named, None, for_all(**variant), input_format)
    has_rules = any([box, regions, symbols, rules not in (None, "classic")])
    frame, roles = read_files(path, reading, options, needs_text=has_rules)
    if roles and isinstance(frame, dd.DataFrame):
        DETECTED[frame._name] = Detected(roles, frozenset(frame.columns), variant)
        weakref.finalize(frame.expr, DETECTED.pop, frame._name, None)
    return frame


def read_files(
    path: Path | Sequence[Path],
    reading: ReadOptions,
    options: dict[str, Any],
    *,
    needs_text: bool = False,
) -> tuple[Frame, Roles | None]:
    """`needs_text` says that rules must go into the cells, which Dask's readers cannot do."""
    paths = [os.fspath(one) for one in ([path] if isinstance(path, str | os.PathLike) else path)]
    files = [file for one in paths for file in files_of(one, options.get("storage_options") or {})]
    if not files:
        raise ValueError("the list of files is empty")
    survey = options.pop("survey", True)
    # An encoding that only Python knows stays among the options, and so goes to pandas.
    if _native.is_encoding(options.get("encoding") or ""):
        reading = reading._replace(encoding=options.pop("encoding"))
    is_for_dask = bool(options.keys() - _NATIVE_OPTIONS)
    if needs_text and (is_for_dask or any(_is_parquet(it, reading) for it in files)):
        raise TypeError(
            "box, rules, regions and symbols cannot be kept with Parquet or with options for "
            "pandas; give them to the function that gets the table, such as solve"
        )
    if is_for_dask and not _is_parquet(files[0], reading):
        if "encoding" not in options and reading.encoding:
            options["encoding"] = reading.encoding
        return read_csv(files, reading, options)

    with ThreadPoolExecutor(_FILES_AT_A_TIME) as pool:
        outlined = list(pool.map(lambda file: _outlined(file, reading), files))
    if survey and (texts := [at for at, it in enumerate(outlined) if it.layout]):
        outlines = surveyed([outlined[at][:2] for at in texts], reading, _blocksize(options))
        for at, outline in zip(texts, outlines, strict=True):
            outlined[at] = _Outlined(files[at], outline, layout_of(outline, reading))
    tables = []
    for (layout, _), group in itertools.groupby(outlined, _kind):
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


class _Outlined(NamedTuple):
    file: File
    outline: Outline
    layout: Layout | None = None
    """There is none for a file that Dask's reader of Parquet takes."""


def _kind(file: _Outlined) -> tuple[Layout | None, Outline | None]:
    return file.layout, None if file.layout else file.outline._replace(plan="")


def _outlined(file: File, reading: ReadOptions) -> _Outlined:
    if not _is_parquet(file, reading):
        outline = outline_of(file.content, reading)
        return _Outlined(file, outline, layout_of(outline, reading))
    try:
        return _Outlined(file, outline_of(parquet_sample(file), reading))
    except ValueError:
        if reading != ReadOptions():
            raise
        # Dask can read a table without puzzles, and a job on it will say what is missing.
        return _Outlined(file, Outline("parquet", [], [], [], []))


def _is_parquet(file: File, reading: ReadOptions) -> bool:
    """Whether it is for Dask's reader, which cannot open Parquet within an archive."""
    may_be = reading.input_format in (None, "parquet") and not file.archive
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
