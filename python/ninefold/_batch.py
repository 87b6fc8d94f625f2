"""The functions of many puzzles."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ninefold import _native
from ninefold._input import Piece, Puzzles, read
from ninefold._options import Names, choose, thread_count
from ninefold._table import Columns, Table


class Batch(NamedTuple):
    pieces: list[Piece]
    table: Table
    threads: int


def solve_many(
    puzzles: Puzzles,
    *,
    first: bool = False,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
) -> Columns:
    """Solves a batch, and proves each solution unique.

    A null or a bad row gets a status and a note, never an exception.

    Args:
        puzzles: A list of strings, an array of shape (n, 81) or (n, 9, 9) with 0 for a blank,
            or a pandas or Arrow column of strings.
        first: Stop at the first solution, with the status `solved`.
        columns: Which columns, in this order. The default is `solution`, `status`, `clues`,
            `propagated`, `guesses`, `depth` and `note`; `puzzle` and `backtracks` are extra.
        arrays: Whether grids come back as uint8 arrays rather than strings. By default they
            come back as they came in. A DataFrame takes only strings.
        threads: How many threads work. The default is all cores.

    Returns:
        A dict of columns in input order: pandas series for a series, Arrow arrays for an Arrow
        column, and otherwise NumPy arrays. A missing grid is null, or all zeros in an array.

    >>> result = solve_many(["11" + "." * 79, "1"])
    >>> result["status"].tolist()
    ['conflict', 'malformed']
    >>> result["note"][0]
    'two 1s in row 1 (r1c1, r1c2)'
    """
    default = "solution,status,clues,propagated,guesses,depth,note"
    names = choose(columns, default, "puzzle,backtracks")
    return run(partial(_native.solve_many, first=bool(first)), puzzles, names, arrays, threads)


def rate_many(
    puzzles: Puzzles,
    *,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
) -> Columns:
    """Rates a batch on the scale of Sudoku Explainer. It takes and gives what `solve_many` does.

    The default columns are `status`, `rating`, `pearl`, `diamond`, `level`, `hardest` and
    `note`; `puzzle`, `solution`, `clues` and `techniques` are extra. A puzzle has no rating (NaN)
    unless it is unique and needs no nested chains; the note says which.

    >>> puzzle = "..9.4...815.2.7...3..5.......3..2....647...8......59..........2...9.154.795......"
    >>> rate_many([puzzle, "." * 81])["rating"].tolist()
    [3.2, nan]
    """
    default = "status,rating,pearl,diamond,level,hardest,note"
    names = choose(columns, default, "puzzle,solution,clues,techniques")
    return run(_native.rate_many, puzzles, names, arrays, threads)


def canonical_many(
    puzzles: Puzzles,
    *,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
) -> Columns:
    """Finds the `canonical` form of each puzzle. It takes and gives what `solve_many` does.

    The default columns are `canonical` and `note`; `puzzle` and `clues` are extra. Nothing is
    solved, so there is no status: only a malformed row has a note, and no form.

    >>> forms = canonical_many(["5" + "." * 80, "." * 80 + "7"])["canonical"]
    >>> forms[0] == forms[1]
    True
    """
    names = choose(columns, "canonical,note", "puzzle,clues")
    return run(_native.canonical_many, puzzles, names, arrays, threads)


def run(
    job: Callable[[Batch], list[str]],
    puzzles: Puzzles,
    names: list[str],
    arrays: bool | None,
    threads: int | None,
) -> Columns:
    source = read(puzzles)
    shape = source.shape if arrays is None else (source.shape or (81,)) if arrays else None
    table = Table(names, source.rows, shape)
    lexicon = job(Batch(source.pieces, table, thread_count(threads)))
    if source.notes and "note" in names:
        start = len(lexicon) + 1
        lexicon += source.notes.values()
        table.cells["note"][list(source.notes)] = range(start, len(lexicon) + 1)
    return table.columns(source.style, lexicon)
