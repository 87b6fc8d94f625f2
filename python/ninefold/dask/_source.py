"""What a job is given: a path or a DataFrame, and the roles of its columns."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import dask.dataframe as dd
import pandas as pd

from ninefold import _native
from ninefold._options import ColumnName, Path, column_name
from ninefold._outline import SAMPLED_ROWS, Outline, ReadOptions
from ninefold._variant import SharedVariant, Variant, for_all
from ninefold.dask._read import DETECTED, Detected, read, read_files
from ninefold.dask._roles import Frame, Partition, Roles, may_hold_boards, outline_of_rows, place_of
from ninefold.dask._tables import with_roles

Source: TypeAlias = Path | Sequence[Path] | Frame


def open_source(
    source: Source,
    variant: Variant,
    puzzle_column: ColumnName,
    solution_column: ColumnName = None,
    prediction: ColumnName = None,
    *,
    checks_solutions: bool = False,
) -> tuple[Frame, Roles, Variant]:
    """The table, the roles of its columns, and the rules that hold for all its puzzles."""
    if isinstance(source, pd.DataFrame):
        raise TypeError("expected a path or a Dask DataFrame; try dask.dataframe.from_pandas")
    for_all_rows = for_all(**variant)
    if isinstance(source, dd.Series):
        source = source.to_frame(source.name or "puzzle")
    named, roles, known = (puzzle_column, solution_column, prediction), None, None
    if isinstance(source, dd.DataFrame):
        frame = source
    else:
        frame, roles = _open_path(source, for_all_rows, *named)
    if roles is None:
        detected = (DETECTED[it._name] for it in frame.expr.walk() if it._name in DETECTED)
        known = next((it for it in detected if it.roles.puzzle in frame.columns), None)
        frame, roles = _find_roles(frame, known, checks_solutions, *named)
    if pd.api.types.is_numeric_dtype(frame.dtypes[roles.puzzle]):
        raise TypeError(
            f"the column {roles.puzzle!r} holds numbers, which have lost digits of the puzzles; "
            "read the file with ninefold.dask.read, or with dtype=str"
        )
    options: Any = dict(known.variant) if known else {}
    options |= {name: value for name, value in variant.items() if value is not None}
    return frame, roles, options


def _open_path(
    path: Source, variant: SharedVariant, *named: ColumnName
) -> tuple[Frame, Roles | None]:
    puzzle, solution, prediction = map(column_name, named)
    try:
        return read_files(path, ReadOptions(puzzle, solution, prediction, variant), {})
    except ValueError as error:
        if named == (None, None, None):
            raise
        # The name may be one that only the table has, such as that of a column without header.
        try:
            return read(path, **variant._asdict()), None
        except ValueError:
            raise error from None


def _find_roles(
    frame: Frame, known: Detected | None, checks_solutions: bool, *named: ColumnName
) -> tuple[Frame, Roles]:
    """Takes what the caller has named, then what `read` has found, and then asks the reader."""
    names = list(frame.columns)

    def find(wanted: ColumnName) -> Any:  # noqa: ANN401
        try:
            return wanted if wanted in (None, *names) else names[place_of(str(wanted), names)]
        except ValueError:
            raise ValueError(f"there is no column {wanted!r}; choose from {names}") from None

    puzzle, solution, prediction = map(find, named)
    earlier = known.roles if known else Roles("")
    are_named = (
        puzzle is not None or earlier.are_named[0],
        solution is not None or earlier.are_named[1],
    )
    if known:
        puzzle = earlier.puzzle if puzzle is None else puzzle
        if solution is None and earlier.solution in set(names) - {puzzle, prediction}:
            solution = earlier.solution
    if len(names) == 1:
        return frame, Roles(names[0], solution, prediction)

    # What `read` has seen and passed over holds no solution, whatever its name.
    passed_over = {prediction, *(known.columns if known else ())} - {puzzle, solution}
    open_names = [it for it in names if it not in passed_over]
    reading = ReadOptions(column_name(puzzle), column_name(solution))
    outline = outline_of_rows(frame._meta[open_names], reading)
    if not outline or _is_in_doubt(outline, frame._meta[open_names], checks_solutions):
        outline = outline_of_rows(_first_rows(frame[open_names]), reading) or outline
    roles = None
    if outline:
        frame, roles = with_roles(frame, outline._replace(columns=open_names), reading)
    if roles is None:
        raise ValueError(f"no column holds puzzles; set puzzle_column to one of {names}")
    unread = (*earlier.unread, *roles.unread)
    return frame, roles._replace(prediction=prediction, unread=unread, are_named=are_named)


def _is_in_doubt(by_names: Outline, meta: Partition, checks_solutions: bool) -> bool:
    """Whether the rows may show other columns to hold the puzzles, or the solutions."""
    boards = by_names.puzzle_places + by_names.solution_places
    holds_boards = list(map(may_hold_boards, meta.dtypes))
    if not all(holds_boards[at] for at in boards):
        return True
    others = (
        at for at in by_names.places_beside if not _native.defines_puzzle(by_names.columns[at])
    )
    return (
        checks_solutions and not by_names.has_solutions and any(holds_boards[at] for at in others)
    )


def _first_rows(frame: Frame) -> Partition:
    starts, rows = frame.map_partitions(pd.DataFrame.head, SAMPLED_ROWS), []
    for start in starts.partitions:
        rows.append(start.compute())
        if sum(map(len, rows)) >= SAMPLED_ROWS:
            break
    # An empty table gets a row of damaged grids, so that the reader goes by the columns' names.
    return pd.concat(rows) if any(map(len, rows)) else pd.DataFrame("." * 80, [0], frame.columns)
