"""The functions of many puzzles."""

from functools import partial
from typing import Unpack

import numpy as np

from ninefold import _native
from ninefold._call import Call, CallResult, run
from ninefold._input import Puzzles
from ninefold._options import DEFAULT_LIMIT, Names, check_limit, limit_of, whole
from ninefold._progress import Progress
from ninefold._single import player
from ninefold._styles import Columns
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
    """Solves many puzzles, and checks that each has only one solution.

    Each row is read by itself, so sizes, rules and pencil marks may differ by row. A null or a bad
    row gets a status and a note, and never raises an exception. The other batch functions take
    their puzzles and return their columns in the same way.

    Args:
        puzzles: Any of these:

            - A list or another iterable, in which each item is a puzzle as for `solve`.
            - A pandas or polars series, or an Arrow array.
            - A NumPy array of shape (n, 81) or (n, 9, 9), or the like for another size. A 0 or a
              masked cell is a blank, and any number that is no digit makes its row malformed.
            - A one-hot array of shape (n, 9, 9, 9). The last axis is the digit, and may start with
              one more entry for a blank. Several ones in a cell are pencil marks.
            - A pandas or polars DataFrame, an Arrow table or stream, or a dict of columns. Its
              puzzles, solutions and rules are detected as in a file, which needs pyarrow and a
              temporary file. It is faster to pass one column, and the others as keywords.

            `uint8` arrays and Arrow's strings are not copied, so do not change them meanwhile.
        first: Stop at the first solution, which is faster. The status is then `solved`.
        columns: The columns to return and their order, as a list or as one string with commas.
        arrays: Whether boards come back as `uint8` arrays rather than strings. By default they
            come back as they came in. Pass False if you will put the result in a DataFrame.
        threads: How many threads may work. The default is all cores. In a pool of processes,
            pass 1.
        progress: True shows on standard error how many puzzles are done. A function is called
            many times a second instead, with that number and the total.
        variant: The keywords of `ninefold.Variant`, for other sizes and rules.

    Returns:
        A dict of columns, with a row for each puzzle in order. They are pandas series with the
        input's index, polars series or Arrow arrays if the puzzles were, and there a missing value
        is a null. Otherwise they are NumPy arrays, and a missing value is None, NaN, 0 or False.

        - `solution`: The solution, or one of them.
        - `status`: `unique`, `multiple`, `unsolvable`, `conflict` if the givens break a rule,
          `malformed` if the row is no puzzle, `solved`, or `undecided` after a `timeout`.
        - `clues`: The number of givens.
        - `propagated`: The number of cells that were filled before the first guess.
        - `guesses`, `depth`: How often the search guessed, and the most guesses open at once.
        - `note`: What is wrong with the puzzle, if anything is.

        `columns` may also name `puzzle`, and `backtracks` for the search's dead ends.

    Raises:
        TypeError: `puzzles` is none of the above, or an option has the wrong type.
        ValueError: An option has a wrong value. Or a board is missing from an array, where it is
            all zeros, and the columns have no `status`, `verdict` or `note` to say so.

    >>> result = solve_many(["11" + "." * 79, "1"])
    >>> result["status"].tolist()
    ['conflict', 'malformed']
    >>> result["note"][0]
    'two 1s in row 1 (r1c1, r1c2)'
    >>> solve_many(["12.4...2........"], rules="diagonal")["solution"].tolist()
    ['1234341243212143']
    """
    solve = partial(_native.solve_many, first=bool(first))
    return run(solve, puzzles, variant, columns, arrays, threads, progress)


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
    """Rates how hard each puzzle is for a person, on the scale of Sudoku Explainer.

    Args:
        nested: Also rate the puzzles that need nested chains, as for `rate`.
        puzzles, columns, arrays, threads, progress, variant: As for `solve_many`.

    Returns:
        The columns `status` and `note` of `solve_many`, and `rating`, `pearl`, `diamond`, `level`
        and `hardest` as `Rating` describes them. The rating is NaN if the puzzle is not unique, or
        needs nested chains and `nested` is not set, and the note says which. A puzzle of another
        size or with other rules has only a `level`.

        `columns` may also name `puzzle`, `solution`, `clues`, and these:

        - `techniques`: How often each technique is used, as `name:count;name:count`.
        - `trial_depth`: How deeply trial and error must nest for singles to solve the puzzle.
        - `backdoor`: The fewest cells to reveal, after which singles solve it.

        If only the last two are asked for, the rating is skipped.

    >>> puzzle = "..9.4...815.2.7...3..5.......3..2....647...8......59..........2...9.154.795......"
    >>> rate_many([puzzle, "." * 81])["rating"].tolist()
    [3.2, nan]
    """
    rate = partial(_native.rate_many, nested=bool(nested))
    return run(rate, puzzles, variant, columns, arrays, threads, progress)


def canonical_many(
    puzzles: Puzzles,
    *,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Finds the form that `canonical` gives for each puzzle. The arguments are as for `solve_many`.

    Returns:
        The columns `canonical` and `note`. Nothing is solved, so there is no status. A row has a
        note in the place of a form if it is malformed, or if it is a large board with so many
        symmetries that the search gives up.

        `columns` may also name `puzzle`, `clues`, and `automorphisms`, which is the number of
        disguises that leave the puzzle as it is.

    >>> forms = canonical_many(["5" + "." * 80, "." * 80 + "7"])["canonical"]
    >>> forms[0] == forms[1]
    True
    """
    return run(_native.canonical_many, puzzles, variant, columns, arrays, threads, progress)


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
    """Counts the solutions of each puzzle.

    Args:
        limit: Stop at so many solutions of a puzzle. None or 0 counts them all.
        puzzles, columns, arrays, threads, progress, variant: As for `solve_many`.

    Returns:
        The columns `solutions`, `complete`, which says whether those are all, and `note`.

        `columns` may also name `puzzle` and `true_candidates`, which is what the function of that
        name returns. If neither `solutions` nor `complete` is asked for, the count is skipped.

    >>> result = count_many(["." * 81, "11" + "." * 79], limit=10)
    >>> result["solutions"].tolist(), result["complete"].tolist()
    ([10, 0], [False, True])
    """
    count = partial(_native.count_many, limit=whole("limit", limit or 0))
    return run(count, puzzles, variant, columns, arrays, threads, progress)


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
    """Lists the solutions of each puzzle, with a row for each solution.

    Args:
        limit: Stop at so many solutions of a puzzle. None or 0 lists them all.
        puzzles, columns, arrays, threads, progress, variant: As for `solve_many`.

    Returns:
        The columns `line`, which is the puzzle's place in `puzzles` counted from 1, and `solution`.
        A puzzle without a solution has a row only if `columns` names `note`.

    Raises:
        PuzzleError: A puzzle has more than a million solutions, and no `limit` was given.

    >>> enumerate_many(["11" + "." * 79, "." * 81], limit=3)["line"].tolist()
    [2, 2, 2]
    """

    def listing(call: Call) -> CallResult:
        native, lines = _native.enumerate_many(call, limit_of(limit))
        check_limit(limit, np.bincount(lines).max(initial=0))
        return native, lines

    return run(listing, puzzles, variant, columns, arrays, threads, progress)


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
    """Solves each classic 9x9 puzzle as a person would, and returns a row for each step.

    Args:
        techniques, nested, rules, lang: As for `hint`.
        puzzles, columns, arrays, threads, progress: As for `solve_many`.

    Returns:
        These columns. A puzzle without any step has one row.

        - `line`, `step`: The puzzle's place in `puzzles`, and the step's number. Both count from 1.
        - `cell`, `digit`: What the step fills in, if it fills a cell.
        - `technique`: Its name.
        - `eliminated`: The candidates that it removes, such as `r3c2=9`.
        - `result`: How the whole solve ends, such as `solved` or `stuck`.

        `columns` may also name `board` and `candidates`, which are the digits and the pencil marks
        before the step, `value` and `text` as in a `Hint`, and `puzzle`, `status` and `note`.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> steps = explain_many([puzzle], columns="board,cell,digit")
    >>> len(steps["board"]), steps["board"][0] == puzzle
    (47, True)
    """
    explain = partial(_native.explain_many, player=player(techniques, lang, nested))
    return run(explain, puzzles, {"rules": rules}, columns, arrays, threads, progress)
