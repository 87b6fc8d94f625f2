"""The jobs that add columns to each partition."""

from collections.abc import Callable
from functools import partial

from ninefold._batch import canonical_many, rate_many, solve_many
from ninefold._options import Names, names
from ninefold._styles import Columns
from ninefold.dask._read import Frame, Partition, Source, open_source


def solve(
    source: Source,
    *,
    puzzle_column: str | None = None,
    first: bool = False,
    columns: Names | None = None,
) -> Frame:
    """Adds the columns of `ninefold.solve_many` to a table. Nothing runs until it is computed.

    Args:
        source: A Dask DataFrame, or a path for `read`. Its columns are kept; a name that is also
            added gets the prefix `input_`.
        puzzle_column: The default is `puzzle`, `quiz`, `question`, a plural of those, or the
            only column.
        first: Stop at the first solution, with the status `solved`.
        columns: Which columns to add, in this order.
    """
    return _extend(source, puzzle_column, partial(solve_many, first=first), columns)


def rate(
    source: Source, *, puzzle_column: str | None = None, columns: Names | None = None
) -> Frame:
    """Adds the columns of `ninefold.rate_many` to a table, as `solve` does."""
    return _extend(source, puzzle_column, rate_many, columns)


def canonical(
    source: Source, *, puzzle_column: str | None = None, columns: Names | None = None
) -> Frame:
    """Adds the columns of `ninefold.canonical_many` to a table, as `solve` does."""
    return _extend(source, puzzle_column, canonical_many, columns)


def _extend(
    source: Source, puzzle_column: str | None, many: Callable[..., Columns], columns: Names | None
) -> Frame:
    frame, name = open_source(source, puzzle_column)
    # Dask already runs a task on every core.
    job = partial(many, columns=None if columns is None else names(columns), threads=1)
    return frame.map_partitions(_add_columns, name, job, meta=_add_columns(frame._meta, name, job))


def _add_columns(partition: Partition, name: str, job: Callable[..., Columns]) -> Partition:
    added = job(partition[name])
    taken = {*partition.columns, *added}
    renamed = {old: _free_name(old, taken) for old in partition.columns if old in added}
    # Arrays need no aligning, which an index with repeats would not allow.
    arrays = {new: column.values for new, column in added.items()}
    return partition.rename(columns=renamed).assign(**arrays)


def _free_name(name: str, taken: set[str]) -> str:
    while name in taken:
        name = f"input_{name}"
    return name
