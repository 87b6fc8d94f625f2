from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

from ninefold._audit import Matching
from ninefold._call import Call, Wanted
from ninefold._generate import Limits, Recipe
from ninefold._options import Path
from ninefold._outline import Overrides
from ninefold._styles import Buffers, Native

__all__ = [
    "BACKEND",
    "PUZZLE",
    "SOLUTION",
    "__version__",
    "canonical",
    "canonical_many",
    "command_line",
    "count",
    "count_many",
    "dedupe",
    "enumerate_many",
    "explain",
    "explain_many",
    "generate",
    "hint_many",
    "is_encoding",
    "is_part",
    "is_passed_over",
    "key_many",
    "list_files",
    "minimize",
    "one_hot_choices",
    "outline",
    "rate",
    "rate_many",
    "read",
    "read_part",
    "read_predictions",
    "read_whole",
    "repair",
    "score",
    "score_many",
    "shuffle",
    "solve",
    "solve_many",
    "spell",
    "split",
    "validate_many",
]

BACKEND: str
PUZZLE: str
SOLUTION: str
__version__: str

_Local: TypeAlias = tuple[str, str, list[tuple[str, str]]]
_Content: TypeAlias = _Local | tuple[str, Iterator[bytes]]
_Reading: TypeAlias = tuple[Overrides, tuple[str, ...]]
_Player: TypeAlias = tuple[str | None, str | None, str, str, bool]
_Verdict: TypeAlias = Literal["correct", "wrong", "malformed"]

def solve(puzzle: object, first: bool) -> tuple[str, str] | None: ...
def count(puzzle: object, limit: int, threads: int | None) -> int | None: ...
def canonical(puzzle: object) -> str | None: ...
def rate(
    puzzle: object,
) -> tuple[list[float | None], str, str | None, list[tuple[str, int]]] | None: ...
def score(
    puzzle: object, reply: str, extract: str
) -> tuple[_Verdict, int, int, str | None, str | None, int] | None: ...
def solve_many(call: Call, first: bool) -> Native: ...
def rate_many(call: Call, nested: bool) -> Native: ...
def canonical_many(call: Call) -> Native: ...
def key_many(call: Call, by: str) -> Native: ...
def hint_many(call: Call, player: _Player, to_placement: bool, reveal: str) -> Native: ...
def explain(call: Call, player: _Player) -> Native: ...
def explain_many(call: Call, player: _Player) -> Native: ...
def count_many(call: Call, limit: int) -> Native: ...
def enumerate_many(call: Call, limit: int) -> Native: ...
def score_many(call: Call, extract: str) -> Native: ...
def validate_many(call: Call, minimal: bool, symmetry: str, matching: Matching) -> Native: ...
def dedupe(call: Call, matching: Matching) -> Native: ...
def split(call: Call, into: list[tuple[str, str]], seed: int, by: str) -> Native: ...
def shuffle(call: Call, seed: int, copies: int) -> Native: ...
def repair(call: Call) -> Native: ...
def minimize(call: Call, seed: int, symmetry: str) -> Native: ...
def read(
    paths: list[Path],
    overrides: Overrides,
    keep: list[str] | None,
    subtract_one: bool,
    wanted: Wanted,
    threads: int | None,
) -> Native: ...
def read_predictions(path: Path) -> list[str]: ...
def list_files(path: Path) -> list[_Local]: ...
def is_passed_over(name: str) -> bool: ...
def is_encoding(label: str) -> bool: ...
def is_part(name: str) -> bool: ...
def one_hot_choices(shape: Sequence[int]) -> int | None: ...
def spell(numbers: Sequence[float], choices: int) -> str: ...
def outline(content: _Content, surveyed: _Content | None, reading: _Reading) -> dict[str, Any]: ...
def read_whole(
    content: _Content, reading: _Reading, plan: str, is_trial: bool
) -> list[Buffers]: ...
def read_part(
    name: str,
    text: bytes,
    cuts: tuple[int, int, int | None],
    reading: _Reading,
    plan: str,
    is_trial: bool,
) -> list[Buffers]: ...
def command_line(arguments: list[str], again: list[str]) -> int: ...
def generate(
    recipe: Recipe, limits: Limits, wanted: Wanted, threads: int | None
) -> tuple[Native, int]: ...
