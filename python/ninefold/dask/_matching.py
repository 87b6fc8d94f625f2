"""Finding equivalent puzzles across partitions.

Each row gets a key that its equivalents share, and its place in the input. One shuffle brings
equal keys together, and a second takes the rows back to their places.
"""

from functools import partial

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ninefold import _native
from ninefold._audit import validate_many
from ninefold._call import run
from ninefold._options import ColumnName
from ninefold._variant import Variant
from ninefold.dask._roles import HELPER, Frame, Partition, Roles, map_partitions
from ninefold.dask._source import Source, open_source

KEY, PLACE = f"{HELPER}key", f"{HELPER}place"
IS_GOOD = f"{HELPER}is_good"
"""Whether a row has no problem of its own. Without this column, every row is good."""

FIRST, LEAK = f"{HELPER}first", f"{HELPER}leak"
"""The place of the row that this one repeats, in the table and in the other one, or else -1."""

_PLACES_A_PARTITION = 2**36


def _with_keys(
    partition: Partition,
    roles: Roles,
    by: str,
    variant: Variant,
    is_other: bool,
    partition_info: dict[str, int] | None = None,
) -> Partition:
    """Adds `KEY` and `PLACE`. `is_other` says that this is the table to compare with."""
    start = (partition_info["number"] if partition_info else 0) * _PLACES_A_PARTITION
    places = np.arange(start, start + len(partition), dtype=np.int64)
    spell = partial(_native.key_many, by=by)
    keys = run(spell, roles.table(partition), variant, threads=1)["key"].array
    is_malformed = keys.isna()
    if is_other and is_malformed.any():
        first = partition[is_malformed].head(1)
        note = roles.call(partial(validate_many, **variant), first)["note"].item()
        raise ValueError(
            f"`against` has a malformed row, so a leak cannot be ruled out ({note}); "
            "mend or drop such rows"
        )
    # A malformed row is like no other, and no puzzle's key is as short as its place.
    keys[is_malformed] = places[is_malformed].astype(str).tolist()
    return partition.assign(**{KEY: keys, PLACE: places})


def keyed(frame: Frame, roles: Roles, by: str, variant: Variant, is_other: bool = False) -> Frame:
    add = partial(_with_keys, roles=roles, by=by, variant=variant, is_other=is_other)
    return map_partitions(frame, add)


def keys_of(against: Source, puzzle_column: ColumnName, by: str, variant: Variant) -> Frame:
    """The keys of the other table. It is read like the first, unless it lacks the named column."""
    try:
        frame, roles, variant = open_source(against, variant, puzzle_column)
    except ValueError:
        if puzzle_column is None:
            raise
        frame, roles, variant = open_source(against, variant, None)
    return keyed(frame, roles, by, variant, is_other=True)[[KEY, PLACE]]


def matched(rows: Frame, known: Frame | None) -> Frame:
    """The keyed `rows` with `FIRST` and `LEAK`. Equivalent rows share a partition, in order."""
    tables = [rows] if known is None else [rows, known]
    count = max(table.npartitions for table in tables)
    shuffled = [table.shuffle(KEY, ignore_index=True, npartitions=count) for table in tables]
    return dd.map_partitions(_match, *shuffled, meta=_match(*(table._meta for table in tables)))


def in_order(rows: Frame, partitions: int) -> Frame:
    """Takes matched rows back to their places, in the `partitions` that they came from."""
    bounds = [number * _PLACES_A_PARTITION for number in range(partitions + 1)]
    return rows.set_index(PLACE, divisions=bounds).reset_index(drop=True)


def _match(rows: Partition, known: Partition | None = None) -> Partition:
    rows = rows.sort_values(PLACE, ignore_index=True)
    places, first = rows[PLACE].to_numpy(), _first_places(rows, rows)
    if IS_GOOD in rows:
        # The first good copy stays, however many bad ones came before it.
        good = _first_places(rows, rows[rows[IS_GOOD]])
        first = np.where((good >= 0) & (good <= places), good, first)
    first[first == places] = -1
    leak = (
        np.full(len(rows), -1) if known is None else _first_places(rows, known.sort_values(PLACE))
    )
    return rows.assign(**{FIRST: first, LEAK: leak})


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
