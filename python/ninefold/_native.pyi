from collections.abc import Callable

from ninefold._batch import Batch
from ninefold._generate import Limits, Recipe
from ninefold._table import Table

__all__ = [
    "BACKEND",
    "__version__",
    "canonical",
    "canonical_many",
    "cores",
    "count",
    "generate",
    "hint",
    "key_many",
    "rate_many",
    "solve",
    "solve_many",
]

BACKEND: str
__version__: str

def solve(puzzle: str, first: bool) -> tuple[str, str]: ...
def count(puzzle: str, limit: int, threads: int) -> int: ...
def canonical(puzzle: str) -> str: ...
def hint(puzzle: str, played: str | None, techniques: str, lang: str) -> str: ...
def solve_many(batch: Batch, first: bool) -> list[str]: ...
def rate_many(batch: Batch) -> list[str]: ...
def canonical_many(batch: Batch) -> list[str]: ...
def key_many(batch: Batch, by: str) -> list[str]: ...
def generate(
    recipe: Recipe, limits: Limits, rated: bool, threads: int, allocate: Callable[[int], Table]
) -> tuple[Table, list[str]]: ...
def cores() -> int: ...
