"""Tables that Dask's own readers make: Parquet, and CSV with options for pandas."""

from collections.abc import Iterator
from typing import Any

import dask.dataframe as dd
import fsspec
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from dask.utils import natural_sort_key

from ninefold import _native
from ninefold.dask._files import File
from ninefold.dask._layout import (
    Frame,
    Outline,
    Partition,
    Reading,
    Roles,
    as_parquet,
    free_name,
    outline_of,
    place_of,
    text_column,
)
from ninefold.dask._text import layout_of

_SAMPLED_ROWS = 100

# Without `index_col`, a comma at the end of each row would shift the columns.
_AS_TEXT = {"dtype": "string", "keep_default_na": False, "na_values": [""], "index_col": False}
_NOT_FOR_PANDAS = (
    "assume_missing",
    "blocksize",
    "compression",
    "enforce",
    "include_path_column",
    "sample",
    "sample_rows",
    "storage_options",
)


def parquet_sample(file: File) -> str | Iterator[bytes]:
    """The file, or only its first rows if it would have to be fetched."""
    if file.is_local:
        return file.path
    with file.open() as opened:
        stored = pq.ParquetFile(opened)
        first = next(stored.iter_batches(_SAMPLED_ROWS), None)
        return as_parquet(pa.Table.from_batches([first] if first else [], stored.schema_arrow))


def read_parquet(
    files: list[File], outline: Outline, reading: Reading, options: dict[str, Any]
) -> tuple[Frame, Roles | None]:
    """There are no roles if the options leave the puzzles out."""
    # Dask sorts the names that it is given, so it gets them in runs that stay as they are.
    runs: list[list[File]] = []
    for file in files:
        if not runs or natural_sort_key(file.name) <= natural_sort_key(runs[-1][-1].name):
            runs.append([])
        runs[-1].append(file)
    options = {"parquet_file_extension": None} | options
    frames = [dd.read_parquet([file.pattern for file in run], **options) for run in runs]
    frame = frames[0] if len(frames) == 1 else dd.concat(frames)
    if not isinstance(frame, dd.DataFrame):
        return frame, None

    def settle(places: list[int], usual: str) -> str | None:
        nonlocal frame
        names = [outline.columns[at] for at in places]
        if names == [frame.index.name]:
            frame = frame.reset_index()
        # The native reader names a field of a struct by its path.
        owners = [it if it in frame.columns else it.partition(".")[0] for it in names]
        if not names or not set(owners) <= set(frame.columns):
            return None
        if owners == names[:1]:
            return names[0]
        name = free_name(usual, frame.columns)
        frame = with_grids(frame, list(dict.fromkeys(owners)), names[0], name)
        return name

    puzzle = settle(outline.puzzle_places, _native.PUZZLE)
    solution = settle(outline.solution_places, _native.SOLUTION)
    predictions = [frame.columns[place_of(it, frame.columns)] for it in reading.predictions]
    return frame, None if puzzle is None else Roles(puzzle, solution, *predictions)


def with_grids(frame: Frame, columns: list[str], first: str, name: str) -> Frame:
    """Adds as one column the grids that are spread over `columns`, or nested in one."""
    meta = frame._meta.assign(**{name: pd.array([], "string[pyarrow]")})
    return frame.map_partitions(_add_grids, columns, first, name, meta=meta)


def _add_grids(partition: Partition, columns: list[str], first: str, name: str) -> Partition:
    if not len(partition):
        return partition.assign(**{name: pd.array([], "string[pyarrow]")})
    table = pa.Table.from_pandas(partition[columns], preserve_index=False)
    reading = Reading(Reading().overrides._replace(puzzle_column=first))
    _, (grids, *_), _, _ = _native.read_part(as_parquet(table), reading, 1, None)
    return partition.assign(**{name: text_column(*grids)})


def read_csv(
    files: list[File], reading: Reading, options: dict[str, Any]
) -> tuple[Frame, Roles | None]:
    """Lets pandas split the lines, and the native reader tell what the first rows hold."""
    _check_is_table(files[0], options)
    names, options = [file.pattern for file in files], _AS_TEXT | options
    if not {"header", "names"} & options.keys():
        first_rows = _first_rows(files[0], options | {"header": None, "usecols": None})
        if own := _names_without_header(first_rows):
            options |= {"header": None, "names": own}
    frame, first_rows = dd.read_csv(names, **options), _first_rows(files[0], options)
    outline = _outline_of_rows(first_rows, reading)
    if not outline or len(outline.puzzle_places) != 1 or len(outline.solution_places) > 1:
        return frame, None
    puzzle, *solutions = first_rows.columns[outline.puzzle_places + outline.solution_places]
    predictions = [frame.columns[place_of(it, frame.columns)] for it in reading.predictions]
    return frame, Roles(puzzle, solutions[0] if solutions else None, *predictions)


def _check_is_table(file: File, options: dict[str, Any]) -> None:
    try:
        kind = outline_of(file.content(), Reading()).format
    except ValueError:
        # The options may be what it takes to read it.
        return
    if kind not in ("line", "csv"):
        raise TypeError(f"{file.name} is {kind}, so not all of these apply: {', '.join(options)}")


def _names_without_header(rows: Partition) -> list[str] | None:
    """Those of the columns, if the first row is a record."""
    text = rows.to_csv(index=False, header=False).encode()
    try:
        first = _native.find_record(iter([text]), Reading(), 1, 0)
        names = list(layout_of(outline_of(iter([text]), Reading()), Reading()).places)
    except ValueError:
        return None
    if not first or first[0] > 1:
        return None
    return [*names, *map(str, range(len(names) + 1, rows.shape[1] + 1))][: rows.shape[1]]


def _first_rows(file: File, options: dict[str, Any]) -> Partition:
    own = {name: value for name, value in options.items() if name not in _NOT_FOR_PANDAS}
    # Neither goes with `nrows`, and the types of a whole file may not suit its header.
    own |= {"skipfooter": 0, "nrows": _SAMPLED_ROWS, "dtype": "string"}
    own |= {"converters": None, "parse_dates": None}
    archive = fsspec.core.get_compression(file.path, options.get("compression", "infer"))
    with fsspec.core.OpenFile(file.system, file.path, compression=archive) as opened:
        return pd.read_csv(opened, **own)


def _outline_of_rows(rows: Partition, reading: Reading) -> Outline | None:
    content = as_parquet(pa.Table.from_pandas(rows.rename(columns=str), preserve_index=False))
    try:
        named = reading.overrides._replace(input_format=None, encoding=None)
        return outline_of(content, reading._replace(overrides=named))
    except ValueError:
        return None
