"""The functions of one puzzle."""

import math
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, overload

from ninefold import _native
from ninefold._call import Call, run
from ninefold._errors import PuzzleError
from ninefold._input import Puzzle, text_of
from ninefold._options import DEFAULT_LIMIT, Names, check_limit, limit_of, player, thread_count
from ninefold._styles import Native
from ninefold._variant import Variant

Reveal: TypeAlias = Literal["technique", "place", "all"]


class Rating(TypedDict):
    """What `rate` returns. Without `nested`, a value is None if it lies past a nested chain."""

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
    value: float | None
    houses: list[str]
    placements: list[dict[str, Any]]
    eliminations: list[dict[str, Any]]
    pattern: list[dict[str, Any]]
    blockers: list[dict[str, Any]]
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


def solve(puzzle: Puzzle, *, first: bool = False, **variant: Unpack[Variant]) -> str:
    """Returns the solution, as 81 digits for a 9x9 puzzle.

    Args:
        puzzle: Text in any form that the command line reads, or 81 numbers, flat or in rows.
        first: Stop at the first solution. Otherwise a puzzle with several gets one of them
            and a `UserWarning`.
        variant: The keywords of `Variant`, for other sizes and rules.

    Raises:
        PuzzleError: The puzzle is malformed, conflicting or unsolvable.

    >>> solve(".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.")
    '761934825354628197928157634219546378483279516576381942195762483832495761647813259'
    """
    if variant or (found := _native.solve(puzzle, bool(first))) is None:
        function = partial(_native.solve_many, first=bool(first))
        row = run(function, [text_of(puzzle)], "solution,note,status", variant=variant)
        if row["solution"][0] is None:
            raise PuzzleError(row["status"][0], row["note"][0])
        found = row["solution"][0], row["note"][0]
    solution, note = found
    if note:
        warnings.warn(f"the puzzle is not unique: {note}", stacklevel=2)
    return solution


def count(
    puzzle: Puzzle,
    *,
    limit: int | None = DEFAULT_LIMIT,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> int:
    """Returns the number of solutions, or the `limit` that was given if there are more.

    Args:
        puzzle: As for `solve`.
        limit: Where to stop counting. None or 0 lifts it.
        threads: How many threads share a large count. The default is all cores.
        variant: As for `solve`.

    Raises:
        PuzzleError: The puzzle is malformed, or undecided within the `timeout`, or has more
            than a million solutions and no `limit` was given.

    >>> count("." * 81, limit=1000)
    1000
    """
    most = limit_of(limit)
    if variant or (found := _native.count(puzzle, most, thread_count(threads))) is None:
        function = partial(_native.count_many, limit=most)
        table = run(function, [text_of(puzzle)], threads=threads, variant=variant)
        row = {name: it[0] for name, it in table.items()}
        if not row["complete"] and not row["note"].startswith("stopped"):
            status = "undecided" if row["note"].startswith("undecided") else "malformed"
            raise PuzzleError(status, row["note"])
        found = int(row["solutions"])
    check_limit(limit, found)
    return found


def true_candidates(puzzle: Puzzle, **variant: Unpack[Variant]) -> str:
    """Returns the digits that each cell has in some solution, however many solutions there are.

    They are written as pencil marks are: for each cell, each digit or a dot in its place.

    Raises:
        PuzzleError: The puzzle is malformed, or undecided within the `timeout`.

    >>> true_candidates("12343412........")[32:40]
    '.2.41.3.'
    """
    [row] = _rows(partial(_native.count_many, limit=1), puzzle, "true_candidates,note", variant)
    return _present(row, "true_candidates")


def _present(row: dict[str, Any], column: str) -> str:
    if row[column] is None:
        is_undecided = row["note"].startswith(("undecided", "too symmetric"))
        raise PuzzleError("undecided" if is_undecided else "malformed", row["note"])
    return str(row[column])


def canonical(puzzle: Puzzle, **variant: Unpack[Variant]) -> str:
    """Returns the canonical form, which all of a puzzle's disguises share.

    That is the smallest string, with a blank before 1, that can be had by reordering bands,
    stacks, rows and columns, transposing, and relabelling the digits. Any grid has one. Other
    sizes and rules, which `variant` states as for `solve`, have forms of their own.

    Raises:
        PuzzleError: The puzzle is malformed, or a large board that is too symmetric.

    >>> canonical("5" + "." * 80) == "." * 80 + "1"
    True
    """
    if not variant and (form := _native.canonical(puzzle)):
        return form
    return _present(_rows(_native.canonical_many, puzzle, None, variant)[0], "canonical")


def rate(puzzle: Puzzle, *, nested: bool = False, **variant: Unpack[Variant]) -> Rating:
    """Rates how hard a puzzle is for a person, on the scale of Sudoku Explainer.

    `rating` is the value of the hardest step, `pearl` that of the hardest up to the first
    placement, and `diamond` that of the first step. `techniques` counts the steps of each kind.

    Args:
        puzzle: As for `solve`.
        nested: Go on into nested chains, to the top of the scale. That can take a second.
        variant: As for `solve`. A puzzle that is not classic has only a `level`.

    Raises:
        PuzzleError: The puzzle does not have exactly one solution.

    >>> puzzle = "..9.4...815.2.7...3..5.......3..2....647...8......59..........2...9.154.795......"
    >>> rating = rate(puzzle)
    >>> rating["rating"], rating["level"], rating["hardest"]
    (3.2, 'hard', 'x-wing')
    """
    found = None if variant or nested else _native.rate(puzzle)
    if found is None:
        function = partial(_native.rate_many, nested=bool(nested))
        [row] = _rows(function, puzzle, ["status", "note", *Rating.__annotations__], variant)
        if row["level"] is None:
            status = "undecided" if row["status"] == "unique" else row["status"]
            raise PuzzleError(status, row["note"])
        values = [_known(row[name]) for name in ("rating", "pearl", "diamond")]
        counts = (entry.split(":") for entry in (row["techniques"] or "").split(";") if entry)
        found = values, row["level"], row["hardest"], [(name, int(it)) for name, it in counts]
    (rating, pearl, diamond), level, hardest, steps = found
    return {
        "rating": rating,
        "pearl": pearl,
        "diamond": diamond,
        "level": level,
        "hardest": hardest,
        "techniques": dict(steps),
    }


def _rows(
    function: Callable[[Call], Native],
    puzzle: Puzzle,
    columns: Names | None,
    variant: Variant,
    takes_variants: bool = True,
) -> list[Any]:
    table = run(
        function, [text_of(puzzle)], columns, variant=variant, takes_variants=takes_variants
    )
    rows = zip(*(cells.tolist() for cells in table.values()), strict=True)
    return [dict(zip(table, row, strict=True)) for row in rows]


def _known(value: float) -> float | None:
    return None if math.isnan(value) else value


@overload
def hint(
    puzzle: Puzzle,
    *,
    played: Puzzle | None = None,
    notes: Puzzle | None = None,
    techniques: Names = "all",
    nested: bool = False,
    rules: str | None = None,
    lang: str = "en",
    reveal: Reveal = "all",
    to_placement: Literal[False] = False,
) -> Hint: ...
@overload
def hint(
    puzzle: Puzzle,
    *,
    played: Puzzle | None = None,
    notes: Puzzle | None = None,
    techniques: Names = "all",
    nested: bool = False,
    rules: str | None = None,
    lang: str = "en",
    reveal: Reveal = "all",
    to_placement: Literal[True],
) -> list[Hint]: ...
def hint(
    puzzle: Puzzle,
    *,
    played: Puzzle | None = None,
    notes: Puzzle | None = None,
    techniques: Names = "all",
    nested: bool = False,
    rules: str | None = None,
    lang: str = "en",
    reveal: Reveal = "all",
    to_placement: bool = False,
) -> Hint | list[Hint]:
    """Returns the simplest next step, or why there is none; `result` tells which.

    Args:
        puzzle: As for `solve`.
        played: The player's digits. What is wrong with them is in `mistakes`.
        notes: Their pencil marks, as 729 characters. A cell with none may hold anything, and a
            cell with one is not filled.
        techniques: The names of the techniques to use, or `classic`, or `all`.
        nested: Go on into nested chains where the techniques run out, which finishes any puzzle
            with one solution.
        rules: `classic` sets aside all that the puzzle's text says of other rules.
        lang: The language of `text` and `proof`: `en` or `zh`.
        reveal: How much to give away: the `technique`, also the `place`, or `all`.
        to_placement: Return a list: the steps that the next digit needs, and that digit.

    Raises:
        PuzzleError: The puzzle is malformed, conflicting or unsolvable, or `played` or `notes`
            is malformed.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> hint(puzzle, techniques="hidden-single", reveal="place")["text"]
    'Hidden single: Look at box 1.'
    """
    function = partial(_native.hint_many, to_placement=bool(to_placement), reveal=reveal)
    rows = _play(function, puzzle, played, notes, techniques, nested, rules, lang)
    steps: list[Hint] = [row | {"value": _known(row["value"])} for row in rows]
    return steps if to_placement else steps[0]


def explain(
    puzzle: Puzzle,
    *,
    played: Puzzle | None = None,
    notes: Puzzle | None = None,
    techniques: Names = "all",
    nested: bool = False,
    rules: str | None = None,
    lang: str = "en",
) -> Explanation:
    """Solves step by step, as a person would. Its arguments and errors are as in `hint`.

    It never guesses: if the techniques run out, `result` is `stuck` and `grid` is how far they got.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> explanation = explain(puzzle)
    >>> explanation["result"], len(explanation["steps"])
    ('solved', 47)
    """
    rows = _play(_native.explain, puzzle, played, notes, techniques, nested, rules, lang)
    explanation: Explanation = rows[0]
    return explanation


def _play(
    function: Callable[..., Native],
    puzzle: Puzzle,
    played: Puzzle | None,
    notes: Puzzle | None,
    techniques: Names,
    nested: bool,
    rules: str | None,
    lang: str,
) -> list[Any]:
    progress = (None if part is None else text_of(part) for part in (played, notes))
    play = partial(function, player=player(techniques, lang, nested, *progress))
    rows = _rows(play, puzzle, None, {"rules": rules}, False)
    for row in rows:
        note = row.pop("note")
        if row["result"] in ("malformed", "unsolvable"):
            raise PuzzleError(row["status"], note)
    return rows
