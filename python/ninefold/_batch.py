"""The functions of many puzzles."""

from functools import partial
from typing import Unpack

import numpy as np

from ninefold import _native
from ninefold._call import Call, run
from ninefold._input import Puzzles
from ninefold._options import DEFAULT_LIMIT, Names, check_limit, limit_of, player, whole
from ninefold._progress import Progress
from ninefold._styles import Columns, Native
from ninefold._variant import Variant


def solve_many(
    puzzles: Puzzles,
    *,
    first: bool = False,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Solves a batch, and proves each solution unique.

    A null or a bad row gets a status and a note, never an exception.

    Args:
        puzzles: A list of strings or of lists, an array of shape (n, 81) or (n, 9, 9) with 0 for
            a blank, a one-hot array of shape (n, 9, 9, 9), or a pandas, Arrow or polars column.
            A whole table, or a dict of columns, is read as a file is, with its solutions and rules.
        first: Stop at the first solution, with the status `solved`.
        columns: Which columns, in this order. The default is `solution`, `status`, `clues`,
            `propagated`, `guesses`, `depth` and `note`; `puzzle` and `backtracks` are extra.
        arrays: Whether grids come back as uint8 arrays rather than strings. By default they
            come back as they came in. A DataFrame takes only strings.
        threads: How many threads work. The default is all cores.
        progress: True shows on standard error how far the call is. A function is called
            many times a second instead, with the puzzles that are done and their total.
        variant: The keywords of `Variant`, for other sizes and rules.

    Returns:
        A dict of columns in input order: of pandas, Arrow or polars if the puzzles were, and
        otherwise NumPy arrays. A missing grid is null. In an array it is all zeros, so unless
        `status` or `note` stands beside it, the call raises `ValueError`.

    >>> result = solve_many(["11" + "." * 79, "1"])
    >>> result["status"].tolist()
    ['conflict', 'malformed']
    >>> result["note"][0]
    'two 1s in row 1 (r1c1, r1c2)'
    >>> solve_many(["12.4...2........"], rules="diagonal")["solution"].tolist()
    ['1234341243212143']
    """
    solve = partial(_native.solve_many, first=bool(first))
    return run(solve, puzzles, columns, arrays, threads, progress=progress, variant=variant)


def rate_many(
    puzzles: Puzzles,
    *,
    nested: bool = False,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Rates a batch on the scale of Sudoku Explainer. It takes and gives what `solve_many` does.

    The default columns are `status`, `rating`, `pearl`, `diamond`, `level`, `hardest` and
    `note`; `puzzle`, `solution`, `clues`, `techniques`, `trial_depth` and `backdoor` are extra.
    Asking for only the last two skips the rating. A puzzle has no rating (NaN) if it is not
    unique, or if it needs nested chains and `nested` is not set; the note says which.
    A puzzle of another size or with other rules has only a `level`. Asked for a rating
    without that, it gets a note.

    >>> puzzle = "..9.4...815.2.7...3..5.......3..2....647...8......59..........2...9.154.795......"
    >>> rate_many([puzzle, "." * 81])["rating"].tolist()
    [3.2, nan]
    """
    rate = partial(_native.rate_many, nested=bool(nested))
    return run(rate, puzzles, columns, arrays, threads, progress=progress, variant=variant)


def canonical_many(
    puzzles: Puzzles,
    *,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Finds the `canonical` form of each puzzle. It takes and gives what `solve_many` does.

    The default columns are `canonical` and `note`; `puzzle`, `clues` and `automorphisms` are
    extra. Nothing is solved, so there is no status: a row has a note and no form only if it is
    malformed, or a large board that is too symmetric.

    >>> forms = canonical_many(["5" + "." * 80, "." * 80 + "7"])["canonical"]
    >>> forms[0] == forms[1]
    True
    """
    find = _native.canonical_many
    return run(find, puzzles, columns, arrays, threads, progress=progress, variant=variant)


def count_many(
    puzzles: Puzzles,
    *,
    limit: int | None = 1_000_000,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Counts each puzzle's solutions, up to `limit`. It takes and gives what `solve_many` does.

    The default columns are `solutions`, `complete` and `note`. None or 0 lifts the limit.
    `true_candidates` is extra, and asking for it without the first two skips the count.

    >>> result = count_many(["." * 81, "11" + "." * 79], limit=10)
    >>> result["solutions"].tolist(), result["complete"].tolist()
    ([10, 0], [False, True])
    """
    count = partial(_native.count_many, limit=whole("limit", limit or 0))
    return run(count, puzzles, columns, arrays, threads, progress=progress, variant=variant)


def enumerate_many(
    puzzles: Puzzles,
    *,
    limit: int | None = DEFAULT_LIMIT,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Lists each puzzle's solutions, up to `limit`. It takes what `count_many` does.

    The columns are `line`, which is the puzzle's place from 1, and `solution`. A puzzle without
    a solution has a row only if `note` is asked for.

    Raises:
        PuzzleError: A puzzle has more than a million solutions, and no `limit` was given.

    >>> enumerate_many(["11" + "." * 79, "." * 81], limit=3)["line"].tolist()
    [2, 2, 2]
    """

    def listing(call: Call) -> Native:
        native = _native.enumerate_many(call, limit_of(limit))
        _, lines, _ = native[-1]
        check_limit(limit, np.bincount(np.asarray(lines)).max(initial=0))
        return native

    return run(
        listing,
        puzzles,
        columns,
        arrays,
        threads,
        progress=progress,
        makes_copies=True,
        variant=variant,
    )


def explain_many(
    puzzles: Puzzles,
    *,
    techniques: Names = "all",
    nested: bool = False,
    rules: str | None = None,
    lang: str = "en",
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Columns:
    """Solves each classic puzzle step by step, and gives one table with a row for each step.

    The default columns are `line`, which is the puzzle's place from 1, `step`, `cell`, `digit`,
    `technique`, `eliminated` and `result`. `board` and `candidates`, the position before the step,
    are extra, and so are `puzzle`, `value`, `text`, `status` and `note`. A puzzle without a step
    has one row. The arguments are those of `explain` and `solve_many`.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> steps = explain_many([puzzle], columns="board,cell,digit")
    >>> len(steps["board"]), steps["board"][0] == puzzle
    (47, True)
    """
    return run(
        partial(_native.explain_many, player=player(techniques, lang, nested)),
        puzzles,
        columns,
        arrays,
        threads,
        progress=progress,
        makes_copies=True,
        variant={"rules": rules},
        takes_variants=False,
    )
