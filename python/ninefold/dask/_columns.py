"""The jobs that add columns to each partition."""

from collections.abc import Callable
from functools import partial
from typing import Unpack

from ninefold._batch import canonical_many, rate_many, solve_many
from ninefold._options import ColumnName, Names, names
from ninefold._score import Extract, score_many
from ninefold._styles import Columns
from ninefold._variant import Variant
from ninefold.dask._roles import Frame, Partition, Roles, free_name, map_partitions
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
        source: A Dask DataFrame or Series, or any path that `read` takes. Its columns are kept. One
            that has the name of an added column gets the prefix `input_`.
        puzzle_column: The column of the puzzles, by its name or its number from 1. By default it is
            detected as in a file. If the names of a DataFrame's columns do not settle it, the first
            100 rows are computed now, so name the column or `persist` a costly DataFrame first.
        first: Stop at the first solution, which is faster. The status is then `solved`.
        columns: The columns to add and their order, as a list or as one string with commas.
        variant: The keywords of `ninefold.Variant`, each with one value for all the rows. Rules
            that differ by row are read from the table's own columns, such as `rules` and `cages`.

    Raises:
        TypeError: The column of the puzzles holds numbers, which have lost their leading zeros.
        ValueError: No column holds puzzles, or a column that was named is missing.
    """
    frame, roles, variant = open_source(source, variant, puzzle_column)
    return with_columns(frame, partial(solve_many, first=first, **variant), columns, roles)


def rate(
    source: Source,
    *,
    nested: bool = False,
    puzzle_column: ColumnName = None,
    columns: Names | None = None,
    **variant: Unpack[Variant],
) -> Frame:
    """Adds the columns of `ninefold.rate_many` to a table.

    `nested` is as for `ninefold.rate`, and the other arguments are as for `solve`.
    """
    frame, roles, variant = open_source(source, variant, puzzle_column)
    return with_columns(frame, partial(rate_many, nested=nested, **variant), columns, roles)


def canonical(
    source: Source,
    *,
    puzzle_column: ColumnName = None,
    columns: Names | None = None,
    **variant: Unpack[Variant],
) -> Frame:
    """Adds the columns of `ninefold.canonical_many` to a table. Its arguments are `solve`'s."""
    frame, roles, variant = open_source(source, variant, puzzle_column)
    return with_columns(frame, partial(canonical_many, **variant), columns, roles)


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
    """Adds the columns of `ninefold.score_many` to a table.

    Args:
        prediction: The column of the predictions, by its name or its number from 1.
        solution_column: The same for the solutions. By default it is detected, and none is needed.
        extract: As for `ninefold.score`.
        source, puzzle_column, columns, variant: As for `solve`.
    """
    if prediction is None:
        raise TypeError("expected the name of the column of predictions, not None")
    frame, roles, variant = open_source(
        source, variant, puzzle_column, solution_column, prediction, checks_solutions=True
    )
    return with_columns(frame, partial(score_many, extract=extract, **variant), columns, roles)


def with_columns(
    frame: Frame, many: Callable[..., Columns], columns: Names | None, roles: Roles
) -> Frame:
    """Adds the `columns` of a batch function to each partition."""
    chosen = None if columns is None else names(columns)
    return map_partitions(frame, partial(_add_columns, partial(many, columns=chosen), roles))


def _add_columns(many: Callable[..., Columns], roles: Roles, partition: Partition) -> Partition:
    added = roles.call(many, partition)
    # Arrays need no aligning, which an index with repeats would not allow.
    arrays = {new: column.values for new, column in added.items()}
    taken = {*partition.columns, *added}
    renamed = {old: free_name(old, taken) for old in partition.columns if old in added}
    return partition.rename(columns=renamed).assign(**arrays)
