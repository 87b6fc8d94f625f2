"""Sudoku in bulk: solve, validate, rate and generate millions of puzzles.

>>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
>>> solve(puzzle)[:9]
'761934825'
>>> solve_many([puzzle, None])["status"].tolist()
['unique', 'malformed']

The package runs the same operations as the `ninefold` command, so options, columns, statuses and
notes have the same names, and the results are the same.

- For one puzzle: `solve`, `count`, `true_candidates`, `rate`, `hint`, `explain`, `canonical` and
  `score`. They raise `PuzzleError` for a puzzle that they cannot use.
- For many: `solve_many`, `count_many`, `enumerate_many`, `rate_many`, `explain_many`,
  `canonical_many`, `score_many` and `validate_many`. They return a dict of columns, in which a bad
  row has a note. `solve_many` describes the arguments that they share.
- For collections: `read`, `generate`, `dedupe`, `split`, `shuffle`, `minimize` and `repair`.
- `Variant` lists the keywords for other sizes and rules.
- `ninefold.dask` spreads the same work over a cluster.
- `BACKEND` is the name of the CPU's instruction set that the solver uses.

Long calls release the GIL and answer Ctrl-C. Each starts its own threads and ends them, so the
package also works after a fork, in a data loader, and from several threads at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ninefold._errors import PuzzleError
from ninefold._native import BACKEND, __version__

if TYPE_CHECKING:
    from ninefold._audit import dedupe, minimize, repair, shuffle, split, validate_many
    from ninefold._batch import (
        canonical_many,
        count_many,
        enumerate_many,
        explain_many,
        rate_many,
        solve_many,
    )
    from ninefold._generate import generate
    from ninefold._read import read
    from ninefold._score import Grade, score, score_many
    from ninefold._single import (
        Explanation,
        Hint,
        Rating,
        canonical,
        count,
        explain,
        hint,
        rate,
        solve,
        true_candidates,
    )
    from ninefold._variant import Variant

__all__ = [
    "BACKEND",
    "Explanation",
    "Grade",
    "Hint",
    "PuzzleError",
    "Rating",
    "Variant",
    "__version__",
    "canonical",
    "canonical_many",
    "count",
    "count_many",
    "dedupe",
    "enumerate_many",
    "explain",
    "explain_many",
    "generate",
    "hint",
    "minimize",
    "rate",
    "rate_many",
    "read",
    "repair",
    "score",
    "score_many",
    "shuffle",
    "solve",
    "solve_many",
    "split",
    "true_candidates",
    "validate_many",
]


def __getattr__(name: str) -> object:
    # NumPy takes longer to load than most commands take to run, so it waits until it is needed.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    for part in "_audit", "_batch", "_generate", "_read", "_score", "_single":
        names = vars(import_module(f"ninefold.{part}"))
        globals().update({it: names[it] for it in __all__ if it in names})
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
