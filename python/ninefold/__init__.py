"""Sudoku in bulk: solve, rate and generate millions of puzzles.

>>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
>>> solve(puzzle)[:9]
'761934825'
>>> solve_many([puzzle, None])["status"].tolist()
['unique', 'malformed']

Options, columns, statuses and notes have the names that they have on the command line.
`BACKEND` names the instruction set in use. `ninefold.dask` spreads the same work over a cluster.
"""

from ninefold._batch import canonical_many, rate_many, solve_many
from ninefold._errors import PuzzleError
from ninefold._generate import generate
from ninefold._native import BACKEND, __version__
from ninefold._single import Hint, Rating, canonical, count, hint, rate, solve

__all__ = [
    "BACKEND",
    "Hint",
    "PuzzleError",
    "Rating",
    "__version__",
    "canonical",
    "canonical_many",
    "count",
    "generate",
    "hint",
    "rate",
    "rate_many",
    "solve",
    "solve_many",
]
