"""Dropping duplicates across partitions."""

from ninefold.dask._layout import Frame, Partition
from ninefold.dask._matching import FIRST, LEAK, keyed, keys_of, matched
from ninefold.dask._read import ColumnName, Source, open_source


def dedupe(
    source: Source,
    *,
    puzzle_column: ColumnName = None,
    by: str = "symmetry",
    against: Source | None = None,
) -> Frame:
    """Keeps the first row of each puzzle, however its copies are disguised.

    Rows keep their order and columns, but not their index. Malformed rows are all kept. Nothing
    runs until the result is computed.

    Args:
        source: A Dask DataFrame, or a path for `read`.
        puzzle_column: As for `solve`. It holds for `against` too, if that has such a column.
        by: `symmetry`, `exact` or `solution`, as on the command line.
        against: Also drop the puzzles that this table holds.
    """
    frame, roles = open_source(source, puzzle_column)
    known = None if against is None else keys_of(against, puzzle_column, by)
    return matched(keyed(frame, roles.puzzle, by), known, _unmatched)


def _unmatched(rows: Partition) -> Partition:
    return rows[(rows[FIRST] < 0) & (rows[LEAK] < 0)].drop(columns=[FIRST, LEAK])
