"""The options for other sizes and rules."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias, TypedDict

from ninefold._input import ArrowStream
from ninefold._options import whole

Each: TypeAlias = str | Iterable[str | None] | ArrowStream | None
"""One string for all the puzzles, or a column with one for each."""

PARTS = ("rules", "regions", "cages", "constraints", "box", "symbols")
"""The columns that say what a puzzle is, beside its givens."""

ONLY_COLUMNS = ("cages", "constraints")
"""Those that the reader has no option for, so that one string becomes a column."""


class Variant(TypedDict, total=False):
    """The keywords for other sizes and rules. The puzzles decide the size unless one says it.

    Attributes:
        size: The cells on a side, from 4 to 25.
        box: The rows and columns of a box, such as `3x2`.
        rules: Any of `diagonal`, `windoku`, `disjoint`, `anti-knight` and `anti-king`, with commas
            or semicolons between them. `classic` sets aside all that a row says of its rules.
            Like the next four and `box`, it may be a column instead.
        regions: A symbol for each cell. They replace the boxes.
        cages: Such as `15=r1c1+r1c2;9=r1c3+r2c3`.
        constraints: A constraint string, such as `.Thermo~R1C1~R1C2.WhiteDot~R5C5~R5C6`.
        symbols: The digits in order: a range such as `0-F`, each symbol, or `numbers`.
        timeout: The seconds after which a puzzle is `undecided`.
    """

    size: int | None
    box: Each
    rules: Each
    regions: Each
    cages: Each
    constraints: Each
    symbols: Each
    timeout: float | None


class Stated(NamedTuple):
    """What holds for every puzzle, as `variant.rs` reads it."""

    size: int | None = None
    boxes: str | None = None
    rules: str | None = None
    regions: str | None = None
    symbols: str | None = None


def stated(variant: Mapping[str, Any]) -> Stated:
    """What is not a column."""
    for name in sorted(variant.keys() - Variant.__annotations__):
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    size = variant.get("size")
    size = None if size is None else whole("size", size, 4, 25)
    values = map(variant.get, ("box", "rules", "regions", "symbols"))
    return Stated(size, *(it if isinstance(it, str) else None for it in values))


def line_of(row: Mapping[str, Any], variant: Mapping[str, Any]) -> str:
    """The givens of a row, and its rules after them unless the keywords say them all."""
    parts = {name: row[name] or "" for name in ("regions", "rules", "cages", "box", "constraints")}
    unsaid = {name for name, text in parts.items() if text and variant.get(name) is None}
    # The usual boxes go without saying, but their lack does not.
    if unsaid <= {"box"} and not (unsaid and parts["box"].startswith("1x")):
        return str(row["puzzle"])
    line = "{puzzle}|{regions}|{rules}|{cages}|{box}||{constraints}"
    return line.format(puzzle=row["puzzle"], **parts).rstrip("|")
