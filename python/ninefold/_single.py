"""The functions of one puzzle."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, overload

from ninefold import _native
from ninefold._call import Call, CallResult, run
from ninefold._errors import PuzzleError
from ninefold._input import Puzzle, text_of
from ninefold._options import DEFAULT_LIMIT, Names, check_limit, limit_of, names, thread_count
from ninefold._variant import Variant

Reveal: TypeAlias = Literal["technique", "place", "all"]


class Rating(TypedDict):
    """What `rate` returns.

    Attributes:
        rating: The value of the hardest step, such as 3.2. It is None if the puzzle needs nested
            chains and `nested` was not set, and for other sizes and rules.
        pearl: The value of the hardest step up to the first digit that is placed.
        diamond: The value of the first step.
        level: `easy` up to a rating of 1.5, `medium` up to 2.8, `hard` up to 4.4, `expert` up to
            7.0, and above that `extreme`.
        hardest: The technique of the hardest step.
        techniques: How many steps use each technique.
    """

    rating: float | None
    pearl: float | None
    diamond: float | None
    level: str
    hardest: str | None
    techniques: dict[str, int]


class Hint(TypedDict):
    """What `hint` returns. A candidate is a dict such as `{"cell": "r4c2", "digit": 5}`.

    Attributes:
        result: `step` if there is a step, `solved` if the board is full, `stuck` if the allowed
            techniques find nothing, or `mistake` if the player has made one.
        technique: The name of the step's technique.
        value: Its value on the scale of `rate`, if it has one.
        houses: Where to look, such as `["row 3", "box 1"]`.
        placements: The candidates that the step fills in.
        eliminations: The candidates that it removes, apart from those that a placement rules out.
        pattern: The candidates that its reasoning uses.
        blockers: The filled cells that leave a hidden single its only place.
        links: The links of a wing or a chain, each with `from`, `to` and `strong`. A strong link
            makes `to` true, and a weak one makes it false.
        text: The step in words, or why there is none.
        proof: The argument of a forcing chain or an aligned exclusion, line by line.
        status: That of the puzzle, as for `solve_many`.
        mistakes: The player's mistakes. Each has a `cell`, a `digit`, and the `kind` `wrong-digit`
            or `struck-out`, which means that the right digit is missing from the cell's notes.
    """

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
    """What `explain` returns.

    Attributes:
        solved: Whether the steps finish the puzzle.
        result: `solved`, `stuck` if the allowed techniques ran out, or `mistake`.
        status, mistakes: As in a `Hint`.
        grid: The digits after the last step.
        text: How the solve ends, in words.
        steps: The steps in order. Each has the keys of a `Hint` from `technique` to `proof`.
    """

    solved: bool
    result: Literal["solved", "stuck", "mistake"]
    status: str
    mistakes: list[dict[str, Any]]
    grid: str
    text: str
    steps: list[dict[str, Any]]


def solve(puzzle: Puzzle, *, first: bool = False, **variant: Unpack[Variant]) -> str:
    """Returns the solution of one puzzle, as a string of 81 digits if it is 9x9.

    Args:
        puzzle: Text in any form that the `ninefold` command reads, such as 81 digits and dots, a
            grid, pencil marks or a link. Or it is numbers, in one list or array, in rows or
            one-hot, with 0 or None for a blank.
        first: Stop at the first solution. Without it, a puzzle that has several solutions gets one
            of them and a `UserWarning`.
        variant: The keywords of `ninefold.Variant`, for other sizes and rules.

    Raises:
        PuzzleError: The puzzle is malformed, has no solution, or is undecided after the `timeout`.

    >>> solve(".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.")
    '761934825354628197928157634219546378483279516576381942195762483832495761647813259'
    """
    if variant or (found := _native.solve(puzzle, bool(first))) is None:
        function = partial(_native.solve_many, first=bool(first))
        [row] = _rows(function, puzzle, variant, "solution,note,status")
        if row["solution"] is None:
            raise PuzzleError(row["status"], row["note"])
        found = row["solution"], row["note"]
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
    """Returns the number of solutions of one puzzle, or `limit` if it has more.

    Args:
        limit: Stop at so many solutions. None or 0 counts them all.
        threads: How many threads may share a large count. The default is all cores.
        puzzle, variant: As for `solve`.

    Raises:
        PuzzleError: The puzzle is malformed, or undecided after the `timeout`. Or it has more than
            a million solutions and no `limit` was given, so that the default is never mistaken for
            the count.

    >>> count("." * 81, limit=1000)
    1000
    """
    most = limit_of(limit)
    if variant or (found := _native.count(puzzle, most, thread_count(threads))) is None:
        [row] = _rows(partial(_native.count_many, limit=most), puzzle, variant, threads=threads)
        if not row["complete"] and not row["note"].startswith("stopped"):
            raise _error_of(row["note"])
        found = int(row["solutions"])
    check_limit(limit, found)
    return found


def true_candidates(puzzle: Puzzle, **variant: Unpack[Variant]) -> str:
    """Returns the digits that each cell has in some solution. The arguments are as for `solve`.

    The result is pencil marks: nine characters for each cell of a 9x9 puzzle, which are its digits
    in order, with a dot in the place of each digit that no solution has there.

    Raises:
        PuzzleError: The puzzle is malformed, or undecided after the `timeout`.

    >>> true_candidates("12343412........")[32:40]
    '.2.41.3.'
    """
    [row] = _rows(partial(_native.count_many, limit=1), puzzle, variant, "true_candidates,note")
    if row["true_candidates"] is None:
        raise _error_of(row["note"])
    return str(row["true_candidates"])


def canonical(puzzle: Puzzle, **variant: Unpack[Variant]) -> str:
    """Returns the form that a puzzle shares with all its disguises, and with no other puzzle.

    A disguise reorders the bands, the stacks and the lines within each, may transpose the grid, and
    relabels the digits. None of that changes a puzzle's logic. The canonical form is the disguise
    that is smallest as a string, with a blank before 1. Any grid has one, even if it has no
    solution. Other sizes and rules have disguises and forms of their own.

    Args:
        puzzle, variant: As for `solve`.

    Raises:
        PuzzleError: The puzzle is malformed, or it is a large board with so many symmetries that
            the search gives up.

    >>> canonical("5" + "." * 80) == "." * 80 + "1"
    True
    """
    if not variant and (form := _native.canonical(puzzle)):
        return form
    [row] = _rows(_native.canonical_many, puzzle, variant)
    if row["canonical"] is None:
        raise _error_of(row["note"])
    return str(row["canonical"])


def rate(puzzle: Puzzle, *, nested: bool = False, **variant: Unpack[Variant]) -> Rating:
    """Rates how hard one puzzle is for a person, on the scale of Sudoku Explainer.

    `Rating` describes the result. A puzzle of another size or with other rules has only a `level`.

    Args:
        nested: Also rate a puzzle that needs nested chains, which starts at 9.5. That can take a
            second. Without it, such a puzzle has the level `extreme` and no rating.
        puzzle, variant: As for `solve`.

    Raises:
        PuzzleError: The puzzle is malformed, or does not have exactly one solution.

    >>> puzzle = "..9.4...815.2.7...3..5.......3..2....647...8......59..........2...9.154.795......"
    >>> rating = rate(puzzle)
    >>> rating["rating"], rating["level"], rating["hardest"]
    (3.2, 'hard', 'x-wing')
    """
    if variant or nested or (found := _native.rate(puzzle)) is None:
        function = partial(_native.rate_many, nested=bool(nested))
        [row] = _rows(function, puzzle, variant, ["status", "note", *Rating.__annotations__])
        status, note, *values, level, hardest, techniques = row.values()
        if level is None:
            raise PuzzleError("undecided" if status == "unique" else status, note)
        counts = (entry.split(":") for entry in (techniques or "").split(";") if entry)
        found = values, level, hardest, [(name, int(it)) for name, it in counts]
    (rating, pearl, diamond), level, hardest, steps = found
    return Rating(
        rating=rating,
        pearl=pearl,
        diamond=diamond,
        level=level,
        hardest=hardest,
        techniques=dict(steps),
    )


def _rows(
    function: Callable[[Call], CallResult],
    puzzle: Puzzle,
    variant: Variant,
    columns: Names | None = None,
    threads: int | None = None,
) -> list[Any]:
    """Runs a batch of one puzzle. Each row is a dict of plain values, with None for a NaN."""
    table = run(function, [text_of(puzzle)], variant, columns, threads=threads)
    values = ([None if it != it else it for it in column.tolist()] for column in table.values())
    return [dict(zip(table, row, strict=True)) for row in zip(*values, strict=True)]


def _error_of(note: str) -> PuzzleError:
    """The error for a row that has a note, but neither a result nor a status."""
    is_undecided = note.startswith(("undecided", "too symmetric"))
    return PuzzleError("undecided" if is_undecided else "malformed", note)


class _HintOptions(TypedDict, total=False):
    played: Puzzle | None
    notes: Puzzle | None
    techniques: Names
    nested: bool
    rules: str | None
    lang: str
    reveal: Reveal


@overload
def hint(
    puzzle: Puzzle, *, to_placement: Literal[False] = False, **options: Unpack[_HintOptions]
) -> Hint: ...
@overload
def hint(
    puzzle: Puzzle, *, to_placement: Literal[True], **options: Unpack[_HintOptions]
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
    """Returns the simplest next step in a classic 9x9 puzzle, or why there is none.

    `Hint` describes the result.

    Args:
        puzzle: As for `solve`.
        played: The player's digits, as a grid that need not repeat the givens.
        notes: The player's pencil marks, as 729 characters with a dot for each missing mark. A cell
            without marks may hold any digit, and a cell with one mark does not count as filled.
        techniques: The techniques to use, as a list or as one string with commas. `classic` and
            `all` stand for sets of them, and `ninefold hint --help` lists the names.
        nested: Use nested chains where the techniques run out.
        rules: `classic` ignores all that the puzzle's text says of other rules.
        lang: The language of `text` and `proof`: `en` for English or `zh` for Chinese.
        reveal: How much to give away: only the `technique`, also the `place`, or `all`.
        to_placement: Return a list of the steps that lead to the next digit, with that digit last.
            Use it unless the player notes every candidate that a hint removes.

    Raises:
        PuzzleError: The puzzle is malformed, has no solution or is not classic 9x9, or `played` or
            `notes` cannot be read.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> hint(puzzle, techniques="hidden-single", reveal="place")["text"]
    'Hidden single: Look at box 1.'
    """
    options = player(techniques, lang, nested, played, notes)
    find = partial(
        _native.hint_many, player=options, to_placement=bool(to_placement), reveal=reveal
    )
    steps: list[Hint] = _steps(find, puzzle, rules)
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
    """Solves a classic 9x9 puzzle step by step, as a person would.

    It never guesses. If the techniques run out, `result` is `stuck` and `grid` shows how far they
    got. With `nested`, it finishes any puzzle that has one solution. `Explanation` describes the
    result, and the arguments and errors are as for `hint`.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> explanation = explain(puzzle)
    >>> explanation["result"], len(explanation["steps"])
    ('solved', 47)
    """
    options = player(techniques, lang, nested, played, notes)
    explanation: Explanation = _steps(partial(_native.explain, player=options), puzzle, rules)[0]
    return explanation


def player(
    techniques: Names, lang: str, nested: bool, played: object = None, notes: object = None
) -> dict[str, object]:
    """The options of hints, as `many.rs` reads them."""
    played, notes = (None if it is None else text_of(it) for it in (played, notes))
    allowed = ",".join(names(techniques))
    return dict(played=played, notes=notes, techniques=allowed, lang=lang, nested=bool(nested))


def _steps(function: Callable[[Call], CallResult], puzzle: Puzzle, rules: str | None) -> list[Any]:
    rows = _rows(function, puzzle, {"rules": rules})
    for row in rows:
        note = row.pop("note")
        if row["result"] in ("malformed", "unsolvable"):
            raise PuzzleError(row["status"], note)
    return rows
