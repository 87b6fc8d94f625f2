"""Finding equivalent puzzles across partitions.

Each row gets a key that its equivalents share, and its place in the input. One shuffle brings
equal keys together, and a second takes the rows back to their places.
"""

from collections.abc import Callable
from functools import partial

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ninefold import _native
from ninefold._call import run
from ninefold.dask._layout import Frame, Partition
from ninefold.dask._read import ColumnName, Source, open_source

KEY, PLACE = "_ninefold_key", "_ninefold_place"
FIRST, LEAK = "_ninefold_first", "_ninefold_leak"
"""The place of the first equivalent row, in the table and in the other one. It is -1 for none."""

_PLACES_A_PARTITION = 2**36


def keyed(frame: Frame, name: str, by: str) -> Frame:
    return frame.map_partitions(_add_keys, name, by, meta=_add_keys(frame._meta, name, by))


def _add_keys(
    partition: Partition, name: str, by: str, partition_info: dict[str, int] | None = None
) -> Partition:
    partition = partition.reset_index(drop=True)
    start = (partition_info["number"] if partition_info else 0) * _PLACES_A_PARTITION
    places = pd.Series(np.arange(start, start + len(partition), dtype=np.int64))
    (keys,) = run(partial(_native.key_many, by=by), partition[name], threads=1).values()
    # A malformed row is like no other, and no puzzle's key is as short as its place.
    keys = keys.fillna(places[keys.isna()].astype(keys.dtype))
    return partition.assign(**{KEY: keys, PLACE: places})


def keys_of(against: Source, puzzle_column: ColumnName, by: str) -> Frame:
    """Those of the other table, which is read like the first unless it lacks the named column."""
    try:
        other, roles = open_source(against, puzzle_column)
    except ValueError:
        if puzzle_column is None:
            raise
        other, roles = open_source(against, None)
    return keyed(other[[roles.puzzle]], roles.puzzle, by)[[KEY, PLACE]]


def matched(rows: Frame, known: Frame | None, finish: Callable[[Partition], Partition]) -> Frame:
    """The keyed `rows` in their order, after `finish` has seen them with `FIRST` and `LEAK`."""
    tables = [rows] if known is None else [rows, known]
    count = max(table.npartitions for table in tables)
    shuffled = [table.shuffle(KEY, ignore_index=True, npartitions=count) for table in tables]
    meta = _match(*(table._meta for table in tables), finish=finish)
    found = dd.map_partitions(_match, *shuffled, finish=finish, meta=meta)
    bounds = [number * _PLACES_A_PARTITION for number in range(rows.npartitions + 1)]
    return found.set_index(PLACE, divisions=bounds).reset_index(drop=True)


def _match(
    rows: Partition, known: Partition | None = None, *, finish: Callable[[Partition], Partition]
) -> Partition:
    rows = rows.sort_values(PLACE)
    first, leak = _first_places(rows, rows), np.full(len(rows), -1)
    first[first == rows[PLACE].to_numpy()] = -1
    if known is not None:
        is_malformed = known[KEY].str.len().to_numpy(np.int64) <= len(str(2**63))
        leak = _first_places(rows, known[~is_malformed].sort_values(PLACE))
    return finish(rows.drop(columns=KEY).assign(**{FIRST: first, LEAK: leak}))


def _first_places(rows: Partition, among: Partition) -> NDArray[np.int64]:
    keys, others = (pa.array(it[KEY], pa.large_string()) for it in (rows, among))
    found = pc.index_in(keys, value_set=others).fill_null(-1).to_numpy()
    places: NDArray[np.int64] = np.append(among[PLACE].to_numpy(np.int64), -1)[found]
    return places


def lengths(rows: Frame) -> Frame:
    """The length of each partition, in one partition that every task can be given."""
    return rows.map_partitions(_length, meta=(None, "int64")).repartition(npartitions=1)


def _length(partition: Partition) -> Partition:
    return pd.Series([len(partition)], dtype="int64")


def row_numbers(places: NDArray[np.int64], lengths: Partition) -> NDArray[np.int64]:
    """Which rows of the whole table these are, from 1."""
    before = np.concatenate([[0], np.cumsum(lengths.to_numpy(np.int64))])
    numbers: NDArray[np.int64] = before[places // _PLACES_A_PARTITION] + 1
    return numbers + places % _PLACES_A_PARTITION
