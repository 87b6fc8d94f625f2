"""The jobs that add columns to each partition."""

from collections.abc import Callable
from functools import partial
from typing import Unpack

from ninefold._batch import canonical_many, rate_many, solve_many
from ninefold._options import Names, names
from ninefold._score import Extract, score_many
from ninefold._styles import Columns
from ninefold._variant import Variant
from ninefold.dask._read import ColumnName
from ninefold.dask._roles import Frame, Partition, Roles, free_name
from ninefold.dask._source import Source, open_source


def solve(
    source: Source,
    *,
    puzzle_column: ColumnName = None,
    first: bool = False,
    columns: Names | None = None,
    **variant: Unpack[Variant],
) -> Frame:
    """Adds the columns of `ninefold.solve_many` to a table. Nothing runs until it is computed.

    Args:
        source: A Dask DataFrame, or a path for `read`. Its columns are kept; a name that is also
            added gets the prefix `input_`.
        puzzle_column: A name, or a number from 1. The default is the command line's choice. If
            the names of a DataFrame's columns leave it open, its first rows are computed now.
        first: Stop at the first solution, with the status `solved`.
        columns: Which columns to add, in this order.
        variant: The keywords of `ninefold.Variant`, each with one value for all the rows. Rules
            that differ by row are read from the table's own columns.
    """
    frame, roles, variant = open_source(source, variant, puzzle_column)
    return Job(partial(solve_many, first=first, **variant), columns, roles).on(frame)


def rate(
    source: Source,
    *,
    nested: bool = False,
    puzzle_column: ColumnName = None,
    columns: Names | None = None,
    **variant: Unpack[Variant],
) -> Frame:
    """Adds the columns of `ninefold.rate_many` to a table, as `solve` does."""
    frame, roles, variant = open_source(source, variant, puzzle_column)
    return Job(partial(rate_many, nested=nested, **variant), columns, roles).on(frame)


def canonical(
    source: Source,
    *,
    puzzle_column: ColumnName = None,
    columns: Names | None = None,
    **variant: Unpack[Variant],
) -> Frame:
    """Adds the columns of `ninefold.canonical_many` to a table, as `solve` does."""
    frame, roles, variant = open_source(source, variant, puzzle_column)
    return Job(partial(canonical_many, **variant), columns, roles).on(frame)


def score(
    source: Source,
    *,
    prediction: str | int,
    puzzle_column: ColumnName = None,
    solution_column: ColumnName = None,
    extract: Extract = None,
    columns: Names | None = None,
    **variant: Unpack[Variant],
) -> Frame:
    """Adds the columns of `ninefold.score_many` to a table, as `solve` does.

    Args:
        source: As for `solve`, and so are `puzzle_column`, `columns` and `variant`.
        prediction: The column that holds the predictions.
        solution_column: As for `validate`.
        extract: As for `score_many`.
    """
    if prediction is None:
        raise TypeError("expected the name of the column of predictions, not None")
    frame, roles, variant = open_source(
        source, variant, puzzle_column, solution_column, prediction, checks_solutions=True
    )
    return Job(partial(score_many, extract=extract, **variant), columns, roles).on(frame)


class Job:
    """Adds the columns of a batch function."""

    def __init__(self, many: Callable[..., Columns], columns: Names | None, roles: Roles) -> None:
        # Dask already runs a task on every core.
        self.many = partial(many, columns=None if columns is None else names(columns), threads=1)
        self.roles = roles

    def on(self, frame: Frame) -> Frame:
        return frame.map_partitions(self, meta=self(frame._meta))

    def __call__(self, partition: Partition) -> Partition:
        predictions = [] if self.roles.prediction is None else [partition[self.roles.prediction]]
        added = self.many(self.roles.table(partition), *predictions)
        # Arrays need no aligning, which an index with repeats would not allow.
        arrays = {new: column.values for new, column in added.items()}
        taken = {*partition.columns, *added}
        renamed = {old: free_name(old, taken) for old in partition.columns if old in added}
        return partition.rename(columns=renamed).assign(**arrays)
