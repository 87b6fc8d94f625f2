"""Grading the answers of a model."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from ninefold import _native
from ninefold._call import run
from ninefold._errors import PuzzleError
from ninefold._input import Puzzle, Puzzles, json_text, text_of
from ninefold._options import Names, Path
from ninefold._progress import Progress
from ninefold._styles import Columns
from ninefold._variant import Variant

Reply: TypeAlias = Puzzle | Mapping[str, Any] | Iterable[Mapping[str, Any]] | None
"""Text, digits, logits, a chat message or a list of those."""

Extract: TypeAlias = Literal["only", "last", "tags"] | None


class Grade(TypedDict):
    """What `score` returns.

    Attributes:
        verdict: `correct` for any valid solution, `wrong` for any other grid, or `malformed` if
            the reply is not exactly one grid.
        blanks: The number of cells that the puzzle leaves to fill.
        blanks_right: How many of those the reply has right. It ignores a changed given.
        note: What is wrong with the reply, unless it is correct.
        prediction: The grid that was found in the reply.
        broken: How many givens, rows, columns, boxes, cages and constraints the grid does not
            satisfy. A blank satisfies nothing, and a reply without a grid counts as an empty grid,
            so only a correct reply has 0.
    """

    verdict: Literal["correct", "wrong", "malformed"]
    blanks: int
    blanks_right: int
    note: str | None
    prediction: str | None
    broken: int


def score(
    puzzle: Puzzle, prediction: Reply, *, extract: Extract = None, **variant: Unpack[Variant]
) -> Grade:
    """Grades a model's reply to one puzzle. `Grade` describes the result.

    It needs no solution, and no reply makes it raise, so it can serve as a reward function.

    Args:
        puzzle, variant: As for `solve`.
        prediction: The reply: text with a grid in it, numbers, logits, a chat message or a list
            of messages. Of a chat, only the assistant's last message counts. Reasoning, such as
            that in `<think>` tags, never counts.
        extract: Which grid of the text is the answer. With `"only"`, the default, the reply is
            malformed if it has two full grids that differ. `"last"` takes the last grid. `"tags"`
            takes the grid in the last `<answer>` tags, and a reply without them is malformed.

    Raises:
        PuzzleError: The puzzle is malformed.

    >>> grade = score("12.4...2.1..4..1", "<answer>1234 3412 2143 4322</answer>", extract="tags")
    >>> grade["verdict"], grade["blanks_right"], grade["broken"]
    ('wrong', 9, 4)
    """
    reply, extract = json_text(prediction), extract or "only"
    if variant or (found := _native.score(puzzle, reply, extract)) is None:
        columns = list(Grade.__annotations__)
        table = score_many([text_of(puzzle)], [reply], extract=extract, columns=columns, **variant)
        found = tuple(column.item() for column in table.values())
    verdict, blanks, right, note, grid, broken = found
    if verdict == "malformed" and not broken:
        raise PuzzleError(verdict, str(note))
    return {
        "verdict": verdict,
        "blanks": blanks,
        "blanks_right": right,
        "note": note,
        "prediction": grid,
        "broken": broken,
    }


def score_many(
    puzzles: Puzzles,
    predictions: Puzzles | Iterable[Reply] | Path,
    *,
    solutions: Puzzles | None = None,
    extract: Extract = None,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Grades a model's prediction for each puzzle, as `score` grades one.

    Args:
        predictions: One for each puzzle, in a list, an array or a column, or the `pathlib.Path` of
            a file of them. An array may hold logits, with the classes on its last axis. The digits
            are the last classes, and may follow one for a blank and one for padding.
        solutions: One for each puzzle, to compare the blanks of a wrong prediction with. Where
            there is no valid one, the puzzle is solved.
        extract: As for `score`.
        puzzles, columns, arrays, threads, progress, variant: As for `solve_many`.

    Returns:
        The columns `verdict`, `blanks`, `blanks_right` and `note`, as `Grade` describes them. A
        malformed puzzle has the verdict `malformed`. `columns` may also name `prediction`,
        `broken`, `clues` and `level`.

    Raises:
        ValueError: The numbers of puzzles and of predictions differ.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> result = score_many([puzzle, puzzle], ["7" + puzzle[1:], "no idea"])
    >>> result["verdict"].tolist(), result["blanks_right"].tolist()
    (['wrong', 'malformed'], [1, 0])
    """
    if predictions is None:
        raise TypeError("expected a prediction for each puzzle, not None")
    if isinstance(predictions, os.PathLike):
        predictions = _native.read_predictions(predictions)
    grade = partial(_native.score_many, extract=extract or "only")
    return run(grade, puzzles, variant, columns, arrays, threads, progress, solutions, predictions)
