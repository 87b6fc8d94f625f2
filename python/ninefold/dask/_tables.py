"""Tables that Dask's own readers make: Parquet, and CSV with options for pandas."""

from collections.abc import Callable
from typing import Any

import dask.dataframe as dd
import fsspec
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from dask.utils import natural_sort_key

from ninefold import _native
from ninefold._outline import (
    SAMPLED_ROWS,
    Content,
    Outline,
    ReadOptions,
    arrow_table,
    as_parquet,
    in_memory,
    outline_of,
)
from ninefold.dask._files import File
from ninefold.dask._roles import (
    Frame,
    Partition,
    Roles,
    free_name,
    outline_of_rows,
    roles_of,
    text_column,
)
from ninefold.dask._text import layout_of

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


def parquet_sample(file: File) -> Callable[[], Content]:
    """The file, or only its first rows if it would have to be fetched."""
    if file.is_local:
        return file.content
    with file.open() as opened:
        stored = pq.ParquetFile(opened)
        first = next(stored.iter_batches(SAMPLED_ROWS), None)
        return as_parquet(
            pa.Table.from_batches([first] if first else [], stored.schema_arrow), file.name
        )


def _exact_type(stored: Any) -> Any:  # noqa: ANN401
    """By default a null would make floats of 64-bit ids, and Dask would print bytes and lists."""
    if pa.types.is_integer(stored) and stored.bit_width == 64:
        return pd.Int64Dtype() if pa.types.is_signed_integer(stored) else pd.UInt64Dtype()
    is_bytes = stored in (pa.binary(), pa.large_binary()) or pa.types.is_fixed_size_binary(stored)
    return pd.ArrowDtype(stored) if is_bytes or pa.types.is_nested(stored) else None


def read_parquet(
    files: list[File], outline: Outline, reading: ReadOptions, options: dict[str, Any]
) -> tuple[Frame, Roles | None]:
    """There are no roles if the options leave the puzzles out."""
    # Dask sorts the names that it is given, so it gets them in runs that stay as they are.
    runs: list[list[File]] = []
    for file in files:
        if not runs or natural_sort_key(file.name) <= natural_sort_key(runs[-1][-1].name):
            runs.append([])
        runs[-1].append(file)
    exact = {"types_mapper": _exact_type}
    options = {"parquet_file_extension": None, "arrow_to_pandas": exact} | options
    frames = [dd.read_parquet([file.pattern for file in run], **options) for run in runs]
    frame = frames[0] if len(frames) == 1 else dd.concat(frames)
    if not isinstance(frame, dd.DataFrame):
        return frame, None
    if frame.index.name in (outline.columns[at] for at in outline.puzzle_places):
        frame = frame.reset_index()
    return with_roles(frame, outline, reading)


def with_roles(frame: Frame, outline: Outline, reading: ReadOptions) -> tuple[Frame, Roles | None]:
    """The table and its roles, if it has puzzles. Nested or spread boards get a column of text."""
    puzzle, solution = (
        [name for at in places if (name := outline.columns[at]) in frame.columns]
        for places in (outline.puzzle_places, outline.solution_places)
    )
    if len(puzzle) < len(outline.puzzle_places) or not (puzzle or outline.is_nested):
        return frame, None
    if not outline.is_nested:
        if outline.symbols and "symbols" not in (it.lower() for it in map(str, outline.columns)):
            frame = frame.assign(symbols=outline.symbols)
        return frame, roles_of(outline, outline.columns, reading, puzzle[0], *solution[:1])
    names = [free_name("puzzle", frame.columns)]
    if outline.has_solutions:
        names.append(free_name("solution", frame.columns))
    columns = [it for it in frame.columns if it in outline.columns]
    meta = frame._meta.assign(**{name: pd.array([], "string[pyarrow]") for name in names})
    roles = roles_of(outline, outline.columns, reading, *names)
    return frame.map_partitions(_add_grids, columns, reading, names, meta=meta), roles


def _add_grids(
    partition: Partition, columns: list[str], reading: ReadOptions, names: list[str]
) -> Partition:
    grids = [pd.array([], "string[pyarrow]")] * 2
    if len(partition):
        content = as_parquet(arrow_table(partition[columns]))
        plan = outline_of(content, reading, survey=True).plan
        grids = [text_column(it) for it in _native.read_whole(content(), reading, plan, False)[:2]]
    return partition.assign(**dict(zip(names, grids, strict=False)))


def read_csv(
    files: list[File], reading: ReadOptions, options: dict[str, Any]
) -> tuple[Frame, Roles | None]:
    """Lets pandas split the lines, and the native reader tell what the first rows hold."""
    _check_is_table(files[0], options)
    names, options = [file.pattern for file in files], _AS_TEXT | options
    if not {"header", "names"} & options.keys():
        first_rows = _first_rows(files[0], options | {"header": None, "usecols": None})
        if own := _names_without_header(first_rows):
            options |= {"header": None, "names": own}
    frame, first_rows = dd.read_csv(names, **options), _first_rows(files[0], options)
    outline = outline_of_rows(first_rows, reading)
    if not outline or len(outline.puzzle_places) != 1 or len(outline.solution_places) > 1:
        return frame, None
    boards = first_rows.columns[outline.puzzle_places + outline.solution_places]
    return frame, roles_of(outline, list(first_rows), reading, *boards)


def _check_is_table(file: File, options: dict[str, Any]) -> None:
    try:
        kind = outline_of(file.content, ReadOptions()).format
    except ValueError:
        # The options may be what it takes to read it.
        return
    if kind not in ("line", "csv"):
        given = ", ".join(options)
        raise TypeError(f"{file.name} is {kind}, so leave out the options for CSV among {given}")


def _names_without_header(rows: Partition) -> list[str] | None:
    """Names for the columns, if the first row is a record and not a header."""
    text = rows.to_csv(index=False, header=False).encode()
    try:
        outline = outline_of(in_memory(text), ReadOptions())
    except ValueError:
        return None
    if outline.first_line != 1:
        return None
    names = list(layout_of(outline, ReadOptions()).places)
    return [*names, *map(str, range(len(names) + 1, rows.shape[1] + 1))][: rows.shape[1]]


def _first_rows(file: File, options: dict[str, Any]) -> Partition:
    own = {name: value for name, value in options.items() if name not in _NOT_FOR_PANDAS}
    # Neither goes with `nrows`, and the types of a whole file may not suit its header.
    own |= {"skipfooter": 0, "nrows": SAMPLED_ROWS, "dtype": "string"}
    own |= {"converters": None, "parse_dates": None}
    archive = fsspec.core.get_compression(file.path, options.get("compression", "infer"))
    with fsspec.core.OpenFile(file.system, file.path, compression=archive) as opened:
        return pd.read_csv(opened, **own)
