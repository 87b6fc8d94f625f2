"""Dropping duplicates across partitions."""

from functools import partial
from typing import Unpack

from ninefold._audit import validate_many
from ninefold._variant import Variant
from ninefold.dask._columns import Job
from ninefold.dask._matching import FIRST, KEY, LEAK, PLACE, in_order, keyed, keys_of, matched
from ninefold.dask._read import ColumnName
from ninefold.dask._roles import Frame, Partition, Roles
from ninefold.dask._source import Source, open_source


def dedupe(
    source: Source,
    *,
    puzzle_column: ColumnName = None,
    by: str = "symmetry",
    against: Source | None = None,
    **variant: Unpack[Variant],
) -> Frame:
    """Keeps the first row of each puzzle, however its copies are disguised.

    Rows keep their order and columns, but not their index. Malformed rows are all kept. Nothing
    runs until the result is computed.

    Args:
        source: A Dask DataFrame, or a path for `read`.
        puzzle_column: As for `solve`. It holds for `against` too, if that has such a column.
        by: `symmetry`, `exact` or `solution`, as on the command line.
        against: Also drop the puzzles that this table holds. It must have no malformed row.
        variant: As for `solve`.

    Raises:
        ValueError: When it is computed, if a copy would be dropped for an earlier one whose
            solution is wrong.
    """
    frame, roles, options = open_source(source, variant, puzzle_column)
    known = None if against is None else keys_of(against, puzzle_column, by, variant)
    rows = matched(keyed(frame, roles, by, options), known)
    keep = partial(_unmatched, roles=roles, variant=options)
    return in_order(rows.map_partitions(keep, meta=keep(rows._meta)), frame.npartitions)


def _unmatched(rows: Partition, roles: Roles, variant: Variant) -> Partition:
    rows = rows[rows[LEAK] < 0]
    copies = rows[(rows[FIRST] >= 0) | rows[PLACE].isin(rows[FIRST])]
    _check_kept(copies, roles, variant)
    return rows[rows[FIRST] < 0].drop(columns=[KEY, FIRST, LEAK])


def _check_kept(copies: Partition, roles: Roles, variant: Variant) -> None:
    checked = Job(partial(validate_many, **variant), "problems", roles)(copies)
    is_wrong = checked["problems"].str.contains("wrong-solution").to_numpy(bool, na_value=False)
    better = copies[~is_wrong & copies[FIRST].isin(copies[PLACE][is_wrong])]
    if len(better):
        raise ValueError(
            f"{better[roles.puzzle].iloc[0]} would be dropped for an earlier copy whose solution "
            "is wrong; validate(..., duplicates=True) passes the first good copy instead"
        )
