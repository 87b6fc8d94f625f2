"""The functions of one puzzle."""

import math
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypedDict

from ninefold import _native
from ninefold._call import Call, run
from ninefold._errors import PuzzleError
from ninefold._input import Puzzle, text_of
from ninefold._options import Names, names, thread_count, whole
from ninefold._styles import Native


class Rating(TypedDict):
    """What `rate` returns. A value is None if it takes nested chains to reach it."""

    rating: float | None
    pearl: float | None
    diamond: float | None
    level: str
    hardest: str | None
    techniques: dict[str, int]


class Hint(TypedDict):
    """What `hint` returns. A candidate is a dict such as `{"cell": "r4c2", "digit": 5}`."""

    result: Literal["step", "solved", "stuck", "mistake"]
    technique: str | None
    placements: list[dict[str, Any]]
    eliminations: list[dict[str, Any]]
    pattern: list[dict[str, Any]]
    links: list[dict[str, Any]]
    text: str
    proof: list[str]
    status: str
    mistakes: list[dict[str, Any]]


class Explanation(TypedDict):
    """What `explain` returns. A step has the keys of a `Hint` from `technique` to `proof`."""

    solved: bool
    result: Literal["solved", "stuck", "mistake"]
    status: str
    mistakes: list[dict[str, Any]]
    grid: str
    text: str
    steps: list[dict[str, Any]]


def solve(puzzle: Puzzle, *, first: bool = False) -> str:
    """Returns the solution as 81 digits.

    Args:
        puzzle: Text in any form that the command line reads, or 81 numbers, flat or in rows.
        first: Stop at the first solution. Otherwise a puzzle with several gets one of them
            and a `UserWarning`.

    Raises:
        PuzzleError: The puzzle is malformed, conflicting or unsolvable.

    >>> solve(".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.")
    '761934825354628197928157634219546378483279516576381942195762483832495761647813259'
    """
    solution, note = _native.solve(text_of(puzzle), bool(first))
    if note:
        warnings.warn(f"the puzzle is not unique: {note}", stacklevel=2)
    return solution


def count(puzzle: Puzzle, *, limit: int | None = 1_000_000, threads: int | None = None) -> int:
    """Returns the number of solutions, or `limit` if there are more.

    Args:
        puzzle: As for `solve`.
        limit: Where to stop counting. None or 0 lifts it.
        threads: How many threads share a large count. The default is all cores.

    Raises:
        PuzzleError: The puzzle is malformed.

    >>> count("." * 81, limit=1000)
    1000
    """
    return _native.count(text_of(puzzle), whole("limit", limit or 0), thread_count(threads))


def canonical(puzzle: Puzzle) -> str:
    """Returns the canonical form, which all of a puzzle's disguises share.

    That is the smallest string, with a blank before 1, that can be had by reordering bands,
    stacks, rows and columns, transposing, and relabelling the digits. Any grid has one.

    Raises:
        PuzzleError: The puzzle is malformed.

    >>> canonical("5" + "." * 80) == "." * 80 + "1"
    True
    """
    return _native.canonical(text_of(puzzle))


def rate(puzzle: Puzzle) -> Rating:
    """Rates how hard a puzzle is for a person, on the scale of Sudoku Explainer.

    `rating` is the value of the hardest step, `pearl` that of the hardest up to the first
    placement, and `diamond` that of the first step. `techniques` counts the steps of each kind.

    Raises:
        PuzzleError: The puzzle does not have exactly one solution.

    >>> puzzle = "..9.4...815.2.7...3..5.......3..2....647...8......59..........2...9.154.795......"
    >>> rating = rate(puzzle)
    >>> rating["rating"], rating["level"], rating["hardest"]
    (3.2, 'hard', 'x-wing')
    """
    row = _row(_native.rate_many, puzzle, ["status", "note", *Rating.__annotations__])
    if row["status"] != "unique":
        raise PuzzleError(row["status"], row["note"])
    counts = (entry.split(":") for entry in row["techniques"].split(";") if entry)
    return Rating(
        rating=_known(row["rating"]),
        pearl=_known(row["pearl"]),
        diamond=_known(row["diamond"]),
        level=row["level"],
        hardest=row["hardest"],
        techniques={name: int(steps) for name, steps in counts},
    )


def _row(function: Callable[[Call], Native], puzzle: Puzzle, columns: Names | None) -> Any:  # noqa: ANN401
    return {name: cells.item() for name, cells in run(function, [text_of(puzzle)], columns).items()}


def _known(value: float) -> float | None:
    return None if math.isnan(value) else value


def hint(
    puzzle: Puzzle, *, played: Puzzle | None = None, techniques: Names = "all", lang: str = "en"
) -> Hint:
    """Returns the simplest next step, or why there is none; `result` tells which.

    Args:
        puzzle: As for `solve`.
        played: The player's digits or pencil marks. What is wrong with them is in `mistakes`.
        techniques: The names of the techniques to use, or `classic`, or `all`.
        lang: The language of `text` and `proof`: `en` or `zh`.

    Raises:
        PuzzleError: The puzzle is malformed, conflicting or unsolvable, or `played` is malformed.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> hint(puzzle, techniques="hidden-single")["text"]
    'Hidden single: In box 1, 3 has only one place left. So r2c1 is 3.'
    """
    step: Hint = _play(_native.hint_many, puzzle, played, techniques, lang)
    return step


def explain(
    puzzle: Puzzle, *, played: Puzzle | None = None, techniques: Names = "all", lang: str = "en"
) -> Explanation:
    """Solves step by step, as a person would. It takes and raises what `hint` does.

    It never guesses: if the techniques run out, `result` is `stuck` and `grid` is how far they got.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> explanation = explain(puzzle)
    >>> explanation["result"], len(explanation["steps"])
    ('solved', 47)
    """
    explanation: Explanation = _play(_native.explain_many, puzzle, played, techniques, lang)
    return explanation


def _play(
    function: Callable[..., Native],
    puzzle: Puzzle,
    played: Puzzle | None,
    techniques: Names,
    lang: str,
) -> Any:  # noqa: ANN401
    player = None if played is None else text_of(played), ",".join(names(techniques)), lang
    row = _row(partial(function, player=player), puzzle, None)
    note = row.pop("note")
    if row["result"] in ("malformed", "unsolvable"):
        raise PuzzleError(row["status"], note)
    return row
