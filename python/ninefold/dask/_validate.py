"""Checking puzzles, each by itself and then against those of other partitions."""

from functools import partial
from typing import NamedTuple

import dask.dataframe as dd
import pandas as pd

from ninefold import _native
from ninefold._audit import validate_many
from ninefold._generate import generate
from ninefold._options import Names, names
from ninefold.dask._columns import Job
from ninefold.dask._layout import Frame, Partition
from ninefold.dask._matching import FIRST, LEAK, keyed, keys_of, lengths, matched, row_numbers
from ninefold.dask._read import ColumnName, Source, open_source

_INDEX, _PUZZLE = "_ninefold_index", "_ninefold_puzzle"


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
) -> Frame:
    """Adds the columns of `ninefold.validate_many` to a table, as `solve` does.

    In the note on a duplicate or a leak, a line is a row of the whole table, counted from 1.

    Args:
        source: As for `solve`, and so are `puzzle_column` and `columns`.
        solution_column: The labels to check. The default is detected, as `puzzle_column` is.
        minimal: Check that every clue is needed; with a symmetry, every group of clues.
        symmetry: Check that the pattern of the clues has this symmetry.
        duplicates: Check that no puzzle repeats an earlier one, in any partition.
        against: Check that no puzzle is in this table or path.
        by: When two puzzles are the same: `symmetry`, `exact` or `solution`.
    """
    frame, roles = open_source(source, puzzle_column, solution_column, all_solutions=True)
    chosen = None if columns is None else names(columns)
    check = partial(validate_many, minimal=minimal, symmetry=symmetry, by=by)
    job = Job(check, chosen, roles.puzzle, {"solutions": roles.solution})
    meta = job(frame._meta)
    if not duplicates and against is None:
        return frame.map_partitions(job, meta=meta)

    checked = frame.map_partitions(_check, job, meta=_check(frame._meta, job))
    rows = keyed(checked, _PUZZLE, by).drop(columns=_PUZZLE)
    known = None if against is None else keys_of(against, puzzle_column, by)
    counts = [lengths(rows), lengths(rows if known is None else known)]
    report = partial(_report, _wordings(by, chosen), bool(duplicates), meta.index.name)
    return dd.map_partitions(report, matched(rows, known, _all), *counts, meta=meta)


def _check(partition: Partition, job: Job) -> Partition:
    """The shuffles drop the index, and the job may rename the puzzles, so both are set aside."""
    aside = {_INDEX: partition.index.to_flat_index().array, _PUZZLE: partition[job.puzzle].array}
    return job(partition).assign(**aside)


def _all(rows: Partition) -> Partition:
    return rows


class _Wording(NamedTuple):
    """What one machine writes in a column, if the row that is matched has the number 1."""

    duplicate: str
    leak: str
    separator: str


def _wordings(by: str, columns: list[str] | None) -> dict[str, _Wording]:
    """Learns them from a duplicate, a leak, and a row that is both."""
    (puzzle,) = generate(1, seed=0, columns=_native.PUZZLE, threads=1)[_native.PUZZLE]
    check = partial(validate_many, duplicates=True, by=by, columns=columns, threads=1)
    repeated, leaked = check([puzzle] * 2), check([puzzle] * 2, against=[puzzle])
    wordings = {}
    for name, (sound, duplicate) in repeated.items():
        if sound is None and duplicate is not None:
            leak, both = leaked[name]
            wordings[name] = _Wording(duplicate, leak, both[len(duplicate) : -len(leak)])
    return wordings


def _report(
    wordings: dict[str, _Wording],
    duplicates: bool,
    index_name: str | None,
    rows: Partition,
    own_lengths: Partition,
    other_lengths: Partition,
) -> Partition:
    checks = [(FIRST, own_lengths)] * duplicates + [(LEAK, other_lengths)]
    rows = rows.copy()
    for column, counts in checks:
        places = rows[column].to_numpy()
        is_match = places >= 0
        if not is_match.any():
            continue
        numbers = row_numbers(places[is_match], counts)
        for name, wording in wordings.items():
            text = wording.duplicate if column == FIRST else wording.leak
            so_far = (rows[name][is_match] + wording.separator).fillna("")
            cells = rows[name].array.copy()
            cells[is_match] = [
                before + text.replace("1", str(number))
                for before, number in zip(so_far, numbers, strict=True)
            ]
            rows[name] = cells
    index = pd.Index(rows[_INDEX].array, name=index_name)
    return rows.drop(columns=[FIRST, LEAK, _INDEX]).set_axis(index)
