"""Checking puzzles, each by itself and then against those of other partitions."""

from collections.abc import Callable
from functools import partial
from typing import Unpack

import dask.dataframe as dd
import pandas as pd

from ninefold._audit import validate_many
from ninefold._options import ColumnName, Names
from ninefold._styles import Columns
from ninefold._table import Table
from ninefold._variant import Variant
from ninefold.dask._columns import with_columns
from ninefold.dask._matching import (
    FIRST,
    IS_GOOD,
    KEY,
    LEAK,
    in_order,
    keyed,
    keys_of,
    lengths,
    matched,
    row_numbers,
)
from ninefold.dask._roles import HELPER, Frame, Partition, map_partitions
from ninefold.dask._source import Source, open_source

_INDEX = f"{HELPER}index"
_HELPERS = [KEY, IS_GOOD, FIRST, LEAK]


def validate(
    source: Source,
    *,
    puzzle_column: ColumnName = None,
    solution_column: ColumnName = None,
    minimal: bool = False,
    symmetry: str = "none",
    duplicates: bool = False,
    against: Source | None = None,
    by: str = "symmetry",
    columns: Names | None = None,
    **variant: Unpack[Variant],
) -> Frame:
    """Adds the columns of `ninefold.validate_many` to a table.

    Duplicates are found across all partitions. In the note on a duplicate or a leak, `line 7` is
    the seventh row of the whole table.

    Args:
        solution_column: The column of the solutions to check, by its name or its number from 1.
            By default it is detected, as `puzzle_column` is.
        against: Check that no puzzle is in this DataFrame or path.
        minimal, symmetry, duplicates, by: As for `ninefold.validate_many`.
        source, puzzle_column, columns, variant: As for `solve`.

    Raises:
        ValueError: When the result is computed, if `against` has a malformed row, which could hide
            a leak.
    """
    frame, roles, options = open_source(
        source, variant, puzzle_column, solution_column, checks_solutions=True
    )
    check = partial(validate_many, minimal=minimal, symmetry=symmetry, by=by, **options)
    if not duplicates and against is None:
        return with_columns(frame, check, columns, roles)

    shown = list(check([], columns=columns))
    rows = keyed(frame, roles, by, options)
    rows = with_columns(rows, partial(_with_goodness, check), shown, roles)
    rows = map_partitions(rows, _save_index)
    known = None if against is None else keys_of(against, puzzle_column, by, variant)
    found, counts = matched(rows, known), [lengths(rows), lengths(rows if known is None else known)]
    report = partial(
        _report, shown, bool(duplicates), "same solution" if by == "solution" else "same"
    )
    meta = found._meta.drop(columns=_HELPERS)
    ordered = in_order(dd.map_partitions(report, found, *counts, meta=meta), frame.npartitions)
    # With one shuffle behind the last step, Dask sees that the columns of the result are aligned.
    return map_partitions(ordered, partial(_restore_index, name=frame.index.name))


def _with_goodness(
    check: Callable[..., Columns], table: Table, columns: list[str], threads: int
) -> Columns:
    found = check(table, columns=[*columns, "problems"], threads=threads)
    return {name: found[name] for name in columns} | {IS_GOOD: found["problems"].isna()}


def _save_index(partition: Partition) -> Partition:
    """The shuffles drop the index, so it becomes a column."""
    return partition.assign(**{_INDEX: partition.index.to_flat_index().array})


def _restore_index(rows: Partition, name: str | None) -> Partition:
    return rows.drop(columns=_INDEX).set_axis(pd.Index(rows[_INDEX].array, name=name))


def _report(
    shown: list[str],
    duplicates: bool,
    words: str,
    rows: Partition,
    own_lengths: Partition,
    other_lengths: Partition,
) -> Partition:
    """Adds to `problems` and `note` what one machine says of a duplicate and of a leak."""
    checks = [(FIRST, own_lengths, "duplicate", "")] if duplicates else []
    rows = rows.copy()
    for column, counts, problem, where in [*checks, (LEAK, other_lengths, "leaked", " of against")]:
        found = rows[rows[column] >= 0]
        numbers = row_numbers(found[column].to_numpy(), counts)
        notes = [f"{words} as line {at}{where}" for at in numbers]
        for name, separator, texts in [("problems", ";", problem), ("note", "; ", notes)]:
            if name in shown and len(found):
                rows.loc[found.index, name] = (found[name] + separator).fillna("") + texts
    return rows.drop(columns=_HELPERS)
