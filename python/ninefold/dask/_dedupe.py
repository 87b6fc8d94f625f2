"""Dropping duplicates across partitions."""

from functools import partial
from typing import Unpack

from ninefold._audit import validate_many
from ninefold._options import ColumnName
from ninefold._variant import Variant
from ninefold.dask._matching import FIRST, KEY, LEAK, PLACE, in_order, keyed, keys_of, matched
from ninefold.dask._roles import Frame, Partition, Roles, map_partitions
from ninefold.dask._source import Source, open_source


def dedupe(
    source: Source,
    *,
    puzzle_column: ColumnName = None,
    by: str = "symmetry",
    against: Source | None = None,
    **variant: Unpack[Variant],
) -> Frame:
    """Keeps the first row of each puzzle, however its later copies are disguised.

    Rows keep their order and their columns, but not their index. Malformed rows are all kept.
    Nothing runs until the result is computed.

    Args:
        by: When two puzzles count as the same, as for `ninefold.validate_many`.
        against: Also drop the puzzles that are in this DataFrame or path. `puzzle_column` holds for
            it too, if it has such a column.
        source, puzzle_column, variant: As for `solve`.

    Raises:
        ValueError: When the result is computed, if a copy would be dropped for an earlier one whose
            solution is wrong, or if `against` has a malformed row, which could hide a leak.
    """
    frame, roles, options = open_source(source, variant, puzzle_column)
    known = None if against is None else keys_of(against, puzzle_column, by, variant)
    rows = matched(keyed(frame, roles, by, options), known)
    keep = partial(_unmatched, roles=roles, variant=options)
    return in_order(map_partitions(rows, keep), frame.npartitions)


def _unmatched(rows: Partition, roles: Roles, variant: Variant) -> Partition:
    rows = rows[rows[LEAK] < 0]
    copies = rows[(rows[FIRST] >= 0) | rows[PLACE].isin(rows[FIRST])]
    _check_kept(copies, roles, variant)
    return rows[rows[FIRST] < 0].drop(columns=[KEY, FIRST, LEAK])


def _check_kept(copies: Partition, roles: Roles, variant: Variant) -> None:
    checked = roles.call(partial(validate_many, columns="problems", **variant), copies)
    is_wrong = checked["problems"].str.contains("wrong-solution").to_numpy(bool, na_value=False)
    better = copies[~is_wrong & copies[FIRST].isin(copies[PLACE][is_wrong])]
    if len(better):
        raise ValueError(
            f"{better[roles.puzzle].iloc[0]} would be dropped for an earlier copy whose solution "
            "is wrong; to keep the good copy, take the rows that pass validate(duplicates=True)"
        )
