from typing import TypeAlias

from ninefold._audit import Matching
from ninefold._call import Call, Wanted
from ninefold._generate import Limits, Recipe
from ninefold._options import Path
from ninefold._read import Overrides
from ninefold._styles import Native

__all__ = [
    "BACKEND",
    "__version__",
    "canonical",
    "canonical_many",
    "command_line",
    "count",
    "count_many",
    "dedupe",
    "enumerate_many",
    "explain_many",
    "generate",
    "hint_many",
    "key_many",
    "minimize",
    "rate_many",
    "read",
    "score_many",
    "shuffle",
    "solve",
    "solve_many",
    "validate_many",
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
def explain_many(call: Call, player: _Player) -> Native: ...
def count_many(call: Call, limit: int) -> Native: ...
def enumerate_many(call: Call, limit: int) -> Native: ...
def score_many(call: Call) -> Native: ...
def validate_many(call: Call, minimal: bool, symmetry: str, matching: Matching) -> Native: ...
def dedupe(call: Call, matching: Matching) -> Native: ...
def shuffle(call: Call, seed: int, copies: int) -> Native: ...
def minimize(call: Call, seed: int, symmetry: str) -> Native: ...
def read(
    paths: list[Path],
    overrides: Overrides,
    keep: list[str] | None,
    wanted: Wanted,
    threads: int | None,
) -> Native: ...
def command_line(arguments: list[str], again: list[str]) -> int: ...
def generate(
    recipe: Recipe, limits: Limits, wanted: Wanted, threads: int | None
) -> tuple[Native, int]: ...
