"""The jobs that add columns to each partition."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import pandas as pd

from ninefold import _native
from ninefold._audit import score_many
from ninefold._batch import canonical_many, rate_many, solve_many
from ninefold._options import Names, names
from ninefold._styles import Column, Columns
from ninefold.dask._layout import Frame, Partition, free_name
from ninefold.dask._read import ColumnName, Source, open_source
from ninefold.dask._text import HIDDEN_SOLUTION


def solve(
    source: Source,
    *,
    puzzle_column: ColumnName = None,
    first: bool = False,
    columns: Names | None = None,
) -> Frame:
    """Adds the columns of `ninefold.solve_many` to a table. Nothing runs until it is computed.

    Args:
        source: A Dask DataFrame, or a path for `read`. Its columns are kept; a name that is also
            added gets the prefix `input_`.
        puzzle_column: A name, or a number from 1. The default is the command line's choice; in a
            table that `read` did not make, it goes by the names alone.
        first: Stop at the first solution, with the status `solved`.
        columns: Which columns to add, in this order.
    """
    return _extend(source, puzzle_column, partial(solve_many, first=first), columns)


def rate(
    source: Source,
    *,
    nested: bool = False,
    puzzle_column: ColumnName = None,
    columns: Names | None = None,
) -> Frame:
    """Adds the columns of `ninefold.rate_many` to a table, as `solve` does."""
    return _extend(source, puzzle_column, partial(rate_many, nested=nested), columns)


def canonical(
    source: Source, *, puzzle_column: ColumnName = None, columns: Names | None = None
) -> Frame:
    """Adds the columns of `ninefold.canonical_many` to a table, as `solve` does."""
    return _extend(source, puzzle_column, canonical_many, columns)


def score(
    source: Source,
    *,
    prediction: str | int,
    puzzle_column: ColumnName = None,
    solution_column: ColumnName = None,
    extract: Literal["last"] | None = None,
    columns: Names | None = None,
) -> Frame:
    """Adds the columns of `ninefold.score_many` to a table, as `solve` does.

    Args:
        source: As for `solve`, and so are `puzzle_column` and `columns`.
        prediction: The column that holds the predictions.
        solution_column: As for `validate`.
        extract: As for `score_many`.
    """
    if prediction is None:
        raise TypeError("expected the name of the column of predictions, not None")
    frame, roles = open_source(
        source, puzzle_column, solution_column, prediction, all_solutions=True
    )
    beside = {"solutions": roles.solution, "predictions": roles.prediction}
    job = Job(partial(score_many, extract=extract), columns, roles.puzzle, beside)
    return frame.map_partitions(job, meta=job(frame._meta))


def _extend(
    source: Source, puzzle_column: ColumnName, many: Callable[..., Columns], columns: Names | None
) -> Frame:
    frame, roles = open_source(source, puzzle_column)
    job = Job(many, columns, roles.puzzle, {})
    return frame.map_partitions(job, meta=job(frame._meta))


class Job:
    """Adds the columns of a batch function, whose further arguments are the columns `beside`."""

    def __init__(
        self,
        many: Callable[..., Columns],
        columns: Names | None,
        puzzle: str,
        beside: dict[str, str | None],
    ) -> None:
        # Dask already runs a task on every core.
        self.many = partial(many, columns=None if columns is None else names(columns), threads=1)
        self.puzzle = puzzle
        self.beside = {argument: name for argument, name in beside.items() if name is not None}

    def __call__(self, partition: Partition) -> Partition:
        puzzles = partition[self.puzzle]
        added = self.many(puzzles, **{key: partition[name] for key, name in self.beside.items()})
        # Arrays need no aligning, which an index with repeats would not allow.
        arrays = {new: column.values for new, column in added.items()}
        if _native.NOTE in arrays:
            _restore_causes(arrays[_native.NOTE], puzzles)
        kept = partition.drop(columns=HIDDEN_SOLUTION, errors="ignore")
        taken = {*kept.columns, *added}
        renamed = {old: free_name(old, taken) for old in kept.columns if old in added}
        return kept.rename(columns=renamed).assign(**arrays)


def _restore_causes(notes: Column, puzzles: Column) -> None:
    """Gives the reader's note to each record whose cell alone would not show what is wrong."""
    if not isinstance(puzzles.dtype, pd.StringDtype):
        return
    is_marked = puzzles.str.startswith(_native.FAULT_MARK).to_numpy(bool, na_value=False)
    if is_marked.any():
        causes = (it.removeprefix(_native.FAULT_MARK).split("\t")[0] for it in puzzles[is_marked])
        notes[is_marked] = list(causes)
