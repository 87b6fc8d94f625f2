from typing import TypeAlias

from ninefold._call import Call, Wanted
from ninefold._generate import Limits, Recipe
from ninefold._styles import Native

__all__ = [
    "BACKEND",
    "__version__",
    "canonical",
    "canonical_many",
    "count",
    "generate",
    "hint_many",
    "key_many",
    "rate_many",
    "solve",
    "solve_many",
]

BACKEND: str
__version__: str

_Player: TypeAlias = tuple[str | None, str, str]

def solve(puzzle: str, first: bool) -> tuple[str, str]: ...
def count(puzzle: str, limit: int, threads: int | None) -> int: ...
def canonical(puzzle: str) -> str: ...
def solve_many(call: Call, first: bool) -> Native: ...
def rate_many(call: Call) -> Native: ...
def canonical_many(call: Call) -> Native: ...
def key_many(call: Call, by: str) -> Native: ...
def hint_many(call: Call, player: _Player) -> Native: ...
def generate(
    recipe: Recipe, limits: Limits, wanted: Wanted, threads: int | None
) -> tuple[Native, int]: ...
