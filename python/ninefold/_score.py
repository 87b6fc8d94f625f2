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
    """What `score` returns."""

    verdict: Literal["correct", "wrong", "malformed"]
    blanks: int
    blanks_right: int
    note: str | None
    prediction: str | None
    broken: int


def score(
    puzzle: Puzzle, prediction: Reply, *, extract: Extract = None, **variant: Unpack[Variant]
) -> Grade:
    """Grades one reply. No reply raises an exception, so it can serve as a reward function.

    `prediction` in the result is the grid that was graded. `broken` counts the givens, houses and
    constraints that it does not satisfy, and is 0 only if it is correct. The arguments are those
    of `score_many`.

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
    """Grades a prediction for each puzzle. It takes and gives what `solve_many` does.

    The default columns are `verdict` (`correct`, `wrong` or `malformed`), `blanks`,
    `blanks_right` and `note`; `prediction`, `broken`, `clues` and `level` are extra. Any valid
    completion is correct.

    Args:
        puzzles: As for `solve_many`.
        predictions: Likewise, or chats, or the `pathlib.Path` of a file of them. Of logits, which
            have the classes on the last axis, each cell's highest counts. The digits are the last
            classes, and may follow one for a blank and one for padding.
        solutions: What to compare the blanks of a wrong prediction with. Without a valid one,
            the puzzle is solved.
        extract: By default, two full grids that differ are malformed. `"last"` takes the last.
            With `"tags"`, only the last `<answer>` counts, and a reply must have one.
        columns: As for `solve_many`, and so are `arrays`, `threads`, `progress` and `variant`.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> result = score_many([puzzle, puzzle], ["7" + puzzle[1:], "no idea"])
    >>> result["verdict"].tolist(), result["blanks_right"].tolist()
    (['wrong', 'malformed'], [1, 0])
    """
    if predictions is None:
        raise TypeError("expected a prediction for each puzzle, not None")
    if isinstance(predictions, os.PathLike):
        predictions = _native.read_predictions(predictions)
    return run(
        partial(_native.score_many, extract=extract or "only"),
        puzzles,
        columns,
        arrays,
        threads,
        progress=progress,
        solutions=solutions,
        predictions=predictions,
        variant=variant,
    )
