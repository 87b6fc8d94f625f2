"""Reading files."""

import os
from collections.abc import Sequence

import numpy as np

from ninefold import _native
from ninefold._call import wanted
from ninefold._options import Names, Path, names, thread_count
from ninefold._outline import Overrides
from ninefold._progress import Meter, Progress
from ninefold._styles import Column, Columns, Style
from ninefold._variant import stated


def read(
    path: Path | Sequence[Path],
    *,
    puzzle_column: str | int | None = None,
    solution_column: str | int | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    subtract_one: bool = False,
    size: int | None = None,
    box: str | None = None,
    symbols: str | None = None,
    rules: str | None = None,
    regions: str | None = None,
    keep: Names | None = None,
    columns: Names | None = None,
    arrays: bool = False,
    threads: int | None = None,
    progress: Progress = False,
) -> Columns:
    """Reads puzzles in any format that the command line reads, as a dict of NumPy arrays.

    The columns are `line`, `puzzle` and `note`; `solution`, `candidates`, `rules`, `regions`,
    `cages`, `constraints`, `box` and `symbols`, if any record needs them; and then its other
    columns.

    A record that is no puzzle has a null there, and a note. A
    solution that cannot be read becomes 81 blanks, which no check passes, and has a note too.

    Args:
        path: A file, a folder or a pattern such as `parts/*.csv`, or a list of those.
        puzzle_column: A name, or a number from 1. The default is detected, and so are those of
            `solution_column`, `input_format` and `encoding`.
        subtract_one: Whether a NumPy file has the values 1 to 10, with 1 for a blank.
        size: As in `Variant`, and so are `box`, `symbols`, `rules` and `regions`.
        keep: Which of the file's other columns to read. The default is all. Those of JSON and
            Parquet keep their types, and those of CSV are text.
        columns: Which columns, in this order. `file` and `clues` are extra.
        arrays: Whether grids come as uint8 arrays of shape (n, 81) rather than strings.
        threads: How many threads work. The default is all cores.
        progress: As for `solve_many`.

    Raises:
        OSError: A file cannot be opened.
        ValueError: It holds no puzzles, is damaged, or lacks a column that was named.
    """
    paths = [path] if isinstance(path, str | os.PathLike) else list(path)
    if not paths:
        raise ValueError("the list of files is empty")
    puzzles, solutions = (
        None if it is None else str(it) for it in (puzzle_column, solution_column)
    )
    variant = stated(
        {"size": size, "box": box, "symbols": symbols, "rules": rules, "regions": regions}
    )
    with Meter(progress, None) as meter:
        native = _native.read(
            paths,
            Overrides(input_format, encoding, puzzles, solutions, variant),
            None if keep is None else names(keep),
            bool(subtract_one),
            wanted(columns, bool(arrays), Style()),
            thread_count(threads),
        )
        meter.show(len(native[0][2]) if native else 0, is_last=True)
    table = Style().columns(native, (81,) if arrays else None)
    return table | {name: _narrowed(table[name]) for name, it, _ in native if isinstance(it, str)}


def _narrowed(objects: Column) -> Column:
    """Numbers or truth values in an array of their type, if it can hold them all."""
    kinds = set(map(type, objects))
    try:
        if kinds in ({int}, {bool}):
            return objects.astype(np.int64 if kinds == {int} else bool)
    except OverflowError:
        return objects
    return objects.astype(float) if float in kinds and kinds <= {int, float} else objects
