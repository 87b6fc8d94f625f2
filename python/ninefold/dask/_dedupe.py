"""Dropping duplicates across partitions.

Each row gets a key that its equivalents share, and its place in the input. One shuffle brings
equal keys together, and a second takes the survivors back to their places.
"""

from functools import partial

import numpy as np
import pandas as pd

from ninefold import _native
from ninefold._call import run
from ninefold.dask._read import Frame, Partition, Source, open_source

_KEY, _PLACE, _LEAKED = "_ninefold_key", "_ninefold_place", "_ninefold_leaked"

_PLACES_A_PARTITION = 2**36


def dedupe(
    source: Source,
    *,
    puzzle_column: str | None = None,
    by: str = "symmetry",
    against: Source | None = None,
) -> Frame:
    """Keeps the first row of each puzzle, however its copies are disguised.

    Rows keep their order and columns, but not their index. Malformed rows are all kept. Nothing
    runs until the result is computed.

    Args:
        source: A Dask DataFrame, or a path for `read`.
        puzzle_column: As for `solve`, and the same in both tables.
        by: `symmetry`, `exact` or `solution`, as on the command line.
        against: Also drop the puzzles that this table holds.
    """
    frame, name = open_source(source, puzzle_column)
    rows = _keyed(frame, name, by)
    if against is not None:
        rows = _without(rows, against, puzzle_column, by)
    firsts = rows.shuffle(_KEY, ignore_index=True).map_partitions(_firsts)
    bounds = [number * _PLACES_A_PARTITION for number in range(frame.npartitions + 1)]
    return firsts.set_index(_PLACE, divisions=bounds).reset_index(drop=True)


def _keyed(frame: Frame, name: str, by: str) -> Frame:
    return frame.map_partitions(_add_keys, name, by, meta=_add_keys(frame._meta, name, by))


def _add_keys(
    partition: Partition, name: str, by: str, partition_info: dict[str, int] | None = None
) -> Partition:
    partition = partition.reset_index(drop=True)
    start = (partition_info["number"] if partition_info else 0) * _PLACES_A_PARTITION
    places = pd.Series(np.arange(start, start + len(partition), dtype=np.int64))
    keys = run(partial(_native.key_many, by=by), partition[name], threads=1)["key"]
    # A malformed row is like no other. Its place is shorter than any puzzle's key.
    keys = keys.fillna(places[keys.isna()].astype(keys.dtype))
    return partition.assign(**{_KEY: keys, _PLACE: places})


def _firsts(partition: Partition) -> Partition:
    return partition.sort_values(_PLACE).drop_duplicates(_KEY).drop(columns=_KEY)


def _without(rows: Frame, against: Source, puzzle_column: str | None, by: str) -> Frame:
    other, name = open_source(against, puzzle_column)
    known = _keyed(other[[name]], name, by)
    known = known[known[_KEY] != known[_PLACE].astype("string")][[_KEY]].drop_duplicates()
    marked = rows.merge(known.assign(**{_LEAKED: 1.0}), on=_KEY, how="left")
    return marked[marked[_LEAKED].isna()].drop(columns=_LEAKED)
