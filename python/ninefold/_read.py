"""Reading files."""

import os
from collections.abc import Sequence

import numpy as np

from ninefold import _native
from ninefold._call import output_of
from ninefold._options import ColumnName, Names, Path, column_name, names, thread_count
from ninefold._outline import ReadOptions
from ninefold._progress import Meter, Progress
from ninefold._styles import Column, Columns, Style
from ninefold._variant import for_all


def read(
    path: Path | Sequence[Path],
    *,
    puzzle_column: ColumnName = None,
    solution_column: ColumnName = None,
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
    """Reads files of puzzles in any format that the `ninefold` command reads.

    The format, the compression and the columns are detected from the content.

    Args:
        path: A file, a folder or a pattern such as `parts/*.csv`, or a list of those.
        puzzle_column: The column of the puzzles, by its name or its number from 1.
        solution_column: The same for the solutions.
        input_format: `line`, `csv`, `grid`, `candidates`, `json`, `xml`, `parquet` or `npy`.
        encoding: That of the text, such as `shift_jis`. The default is UTF-8, unless a byte-order
            mark says otherwise.
        subtract_one: Whether a NumPy file has the values 1 to 10, with 1 for a blank.
        size, box, symbols, rules, regions: As in `ninefold.Variant`, with one value for all rows.
        keep: Which of the file's other columns to read. The default is all of them.
        arrays: Return boards as `uint8` arrays with a row of cells each, rather than as strings.
        columns, threads, progress: As for `solve_many`. The total that `progress` gets is None.

    Returns:
        A dict of NumPy arrays, with a row for each record.

        - `line`: The line of its file on which the record starts.
        - `puzzle`: Its givens, or None if the record is no puzzle.
        - `note`: What could not be read of it.
        - `solution`, `candidates` for pencil marks, `rules`, `regions`, `cages`, `constraints`,
          `box` and `symbols`: Each of these is there if any record needs it. A solution that cannot
          be read becomes all blanks, so that no check passes it.
        - The file's other columns. Those of JSON and Parquet keep their types, and the others
          are text.

        `columns` may also name `file` and `clues`.

    Raises:
        OSError: A file cannot be opened.
        ValueError: A file holds no puzzles, is damaged, or lacks a column that was named.
    """
    paths = [path] if isinstance(path, str | os.PathLike) else list(path)
    if not paths:
        raise ValueError("the list of files is empty")
    variant = for_all(size=size, box=box, symbols=symbols, rules=rules, regions=regions)
    puzzles, solutions = column_name(puzzle_column), column_name(solution_column)
    options = ReadOptions(puzzles, solutions, None, variant, input_format, encoding)
    kept, output = None if keep is None else names(keep), output_of(columns, arrays, Style())
    with Meter(progress, None) as meter:
        native = _native.read(
            paths, options, kept, bool(subtract_one), output, thread_count(threads)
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
