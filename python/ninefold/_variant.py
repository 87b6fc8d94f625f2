"""The options for other sizes and rules."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias, TypedDict

from ninefold._input import ArrowStream
from ninefold._options import whole

Each: TypeAlias = str | Iterable[str | None] | ArrowStream | None
"""One string for all the puzzles, or a column with one for each."""

RULE_COLUMNS = ("rules", "regions", "cages", "constraints", "box", "symbols")
"""The columns that say what a puzzle is, beside its givens."""

ONLY_COLUMNS = ("cages", "constraints")
"""The native reader has no option for these, so one string is repeated to make a column."""


class Variant(TypedDict, total=False):
    """The keywords for other sizes and rules, which the functions take as `**variant`.

    In a batch, each of the six from `box` to `symbols` is either one string for all the puzzles,
    or a list or a column with one for each puzzle. Rules that a puzzle's own text states, such as
    those of a link, are applied too. If they cannot be, the puzzle is malformed.

    Attributes:
        size: The number of cells on a side, from 4 to 25. By default each puzzle has the size that
            its number of cells shows.
        box: The rows and columns of a box, such as `3x2`. By default a box is nearly square, and
            no taller than it is wide.
        rules: Any of `diagonal`, `windoku`, `disjoint`, `anti-knight` and `anti-king`, in one
            string with commas or semicolons between them. `classic` ignores all that a puzzle's
            own text or row says of its rules.
        regions: The regions that replace the boxes, as a symbol for each cell in reading order.
        cages: The cages of a killer, such as `15=r1c1+r1c2;9=r1c3+r2c3`.
        constraints: Lines, dots and other clues, such as `.Thermo~R1C1~R1C2.WhiteDot~R5C5~R5C6`.
        symbols: How the digits are written, in order: a range such as `0-F`, every symbol, or the
            word `numbers`. It has no effect on puzzles that come as an array.
        timeout: The seconds after which a long search gives up on a puzzle. Its status is then
            `undecided`.
    """

    size: int | None
    box: Each
    rules: Each
    regions: Each
    cages: Each
    constraints: Each
    symbols: Each
    timeout: float | None


class SharedVariant(NamedTuple):
    """The size and the rules that hold for every puzzle, as `options.rs` reads them."""

    size: int | None = None
    box: str | None = None
    rules: str | None = None
    regions: str | None = None
    symbols: str | None = None


def shared(variant: Mapping[str, Any]) -> SharedVariant:
    """The keywords that hold for every puzzle. Those that are columns are left out."""
    for name in sorted(variant.keys() - Variant.__annotations__):
        known = ", ".join(Variant.__annotations__)
        raise TypeError(f"unexpected keyword argument {name!r}; those for variants are {known}")
    size = variant.get("size")
    size = None if size is None else whole("size", size, 4, 25)
    values = map(variant.get, ("box", "rules", "regions", "symbols"))
    return SharedVariant(size, *(it if isinstance(it, str) else None for it in values))


def for_all(**variant: object) -> SharedVariant:
    """The same, for a function that takes no keyword as a column."""
    for name in RULE_COLUMNS:
        if not isinstance(value := variant.get(name), str | None):
            raise TypeError(f"{name} is a {type(value).__name__}: expected one string for all rows")
    return shared(variant)


def line_of(row: Mapping[str, Any], variant: Mapping[str, Any]) -> str:
    """The givens of a row, and its rules after them unless the keywords say them all."""
    parts = {name: row[name] or "" for name in ("regions", "rules", "cages", "box", "constraints")}
    unsaid = {name for name, text in parts.items() if text and variant.get(name) is None}
    # The usual boxes go without saying, but their lack does not.
    if unsaid <= {"box"} and not (unsaid and parts["box"].startswith("1x")):
        return str(row["puzzle"])
    line = "{puzzle}|{regions}|{rules}|{cages}|{box}||{constraints}"
    return line.format(puzzle=row["puzzle"], **parts).rstrip("|")
