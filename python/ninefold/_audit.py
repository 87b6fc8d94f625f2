"""Checking and reworking a collection."""

import os
from collections.abc import Mapping
from functools import partial
from typing import Literal, NamedTuple, TypeAlias, Unpack, overload

from ninefold import _native
from ninefold._call import Parts, parts_of, run
from ninefold._errors import PuzzleError
from ninefold._input import Piece, Puzzles
from ninefold._options import Names, Path, seed_of, whole
from ninefold._progress import Progress
from ninefold._styles import Columns
from ninefold._table import receive_table
from ninefold._variant import ONLY_COLUMNS, PARTS, Variant, line_of, stated

Against: TypeAlias = Puzzles | Path
"""Other puzzles, or the file, folder or pattern that holds them."""


class Matching(NamedTuple):
    """What counts as the same, and where to look for it, as `many.rs` reads it."""

    by: str
    duplicates: bool
    against_files: list[Path]
    against_puzzles: list[Piece]
    against_parts: Parts


def _matching(by: str, duplicates: bool, against: Against | None, variant: Variant) -> Matching:
    if isinstance(against, str | os.PathLike):
        return Matching(by, duplicates, [against], [], [])
    if isinstance(against, list | tuple) and against and isinstance(against[0], os.PathLike):
        return Matching(by, duplicates, [os.fspath(path) for path in against], [], [])
    table = receive_table([] if against is None else against, stated(variant))
    # Like every option that is one string, it holds for the other puzzles too.
    lacking = [name for name in ONLY_COLUMNS if name not in dict(table.beside)]
    shared = {name: it for name in lacking if isinstance(it := variant.get(name), str)}
    return Matching(by, duplicates, [], table.puzzles.pieces, parts_of(table, shared))


def validate_many(
    puzzles: Puzzles,
    *,
    solutions: Puzzles | None = None,
    minimal: bool = False,
    symmetry: str = "none",
    duplicates: bool = False,
    against: Against | None = None,
    by: str = "symmetry",
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Checks that each puzzle has one solution. It takes and gives what `solve_many` does.

    The default columns are `status`, `problems` and `note`; `puzzle`, `solution` and `clues` are
    extra. `problems` is null for a row that passes. In a note, lines count from 1.

    Args:
        puzzles: As for `solve_many`.
        solutions: A label for each puzzle, to be checked. A null is not checked.
        minimal: Check that every clue is needed; with a symmetry, every group of clues.
        symmetry: Check that the pattern of the clues has this symmetry.
        duplicates: Check that no puzzle repeats an earlier one. The first copy without another
            problem passes.
        against: Check that no puzzle is among these, or in this file, folder or pattern. A
            malformed row there raises `ValueError`.
        by: When two puzzles are the same: `symmetry`, `exact` or `solution`.
        columns: As for `solve_many`, and so are `arrays`, `threads`, `progress` and `variant`.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> result = validate_many([puzzle, puzzle], solutions=[None, "1" * 81], duplicates=True)
    >>> result["problems"].tolist()
    [None, 'wrong-solution;duplicate']
    """
    matching = _matching(by, bool(duplicates), against, variant)
    check = partial(
        _native.validate_many, minimal=bool(minimal), symmetry=symmetry, matching=matching
    )
    return run(
        check,
        puzzles,
        columns,
        arrays,
        threads,
        progress=progress,
        solutions=solutions,
        variant=variant,
    )


def dedupe(
    puzzles: Puzzles,
    *,
    solutions: Puzzles | None = None,
    against: Against | None = None,
    by: str = "symmetry",
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Keeps the first of each puzzle, however its copies are disguised.

    The columns are `line`, which is the row's place in `puzzles` from 1, `puzzle` and, if
    `solutions` are given, `solution`; `clues` and `note` are extra. A malformed row stays, with
    no puzzle. If a solution cannot be read, `note` joins the columns and says so. pandas rows keep
    their index. The arguments are those of `validate_many`.

    Raises:
        ValueError: A copy would be dropped for an earlier one whose solution is wrong, or a
            large board is too symmetric to compare.

    >>> dedupe(["5" + "." * 80, "." * 80 + "7", "12" + "." * 79])["line"].tolist()
    [1, 3]
    """
    keep = partial(_native.dedupe, matching=_matching(by, True, against, variant))
    return run(
        keep,
        puzzles,
        columns,
        arrays,
        threads,
        progress=progress,
        solutions=solutions,
        makes_copies=True,
        variant=variant,
    )


def split(
    puzzles: Puzzles,
    into: Mapping[str, float | Literal["rest"]],
    *,
    seed: int | None = None,
    by: str = "symmetry",
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Names a `part` for each puzzle, which is the same for all its disguises.

    With shares, each puzzle goes by its own chance, so the sizes are not exact. Counts are. A
    malformed row has no part, and nor has a puzzle that the counts leave over.

    Args:
        puzzles: As for `solve_many`, and so are `threads`, `progress` and `variant`.
        into: The share of each part, if they add up to 1 or 100. Otherwise its count, or `"rest"`.
        seed: The same seed makes the same parts, as on the command line. The default is a new
            one each time.
        by: As for `dedupe`.

    >>> parts = split(["5" + "." * 80, "." * 80 + "7"], {"train": 0.5, "test": 0.5})["part"]
    >>> parts[0] == parts[1]
    True
    """
    sizes = [(name, str(size)) for name, size in into.items()]
    assign = partial(_native.split, into=sizes, seed=seed_of(seed), by=by)
    return run(assign, puzzles, threads=threads, progress=progress, variant=variant)


def shuffle(
    puzzles: Puzzles,
    *,
    solutions: Puzzles | None = None,
    copies: int = 1,
    seed: int | None = None,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Makes disguised copies of each puzzle, with its solution moved alike.

    The columns are those of `dedupe`, and `copy` is extra. A malformed row has one copy, with no
    puzzle.

    Args:
        puzzles: As for `solve_many`.
        solutions: One for each puzzle.
        copies: How many to make of each.
        seed: The same seed makes the same copies, as on the command line. The default is a new
            one each time.
        columns: As for `solve_many`, and so are `arrays`, `threads`, `progress` and `variant`.

    >>> shuffle(["5" + "." * 80, "." * 81], copies=2)["line"].tolist()
    [1, 1, 2, 2]
    """
    copy = partial(_native.shuffle, seed=seed_of(seed), copies=whole("copies", copies, 1))
    return run(
        copy,
        puzzles,
        columns,
        arrays,
        threads,
        progress=progress,
        solutions=solutions,
        makes_copies=True,
        variant=variant,
    )


def repair(
    puzzles: Puzzles,
    *,
    solutions: Puzzles | None = None,
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns:
    """Makes each puzzle unique, by adding and removing few givens.

    The default columns are `puzzle`, `solution`, `status`, which is that of the input, `added`,
    `removed` and `note`. A puzzle that no givens can mend stays as it is, with a note.

    Args:
        puzzles: As for `solve_many`.
        solutions: A label for each puzzle, which it comes back with if that fits.
        columns: As for `solve_many`, and so are `arrays`, `threads`, `progress` and `variant`.

    >>> result = repair(["1134.4.2.1.3...."], solutions=["1234341221434321"])
    >>> result["status"].item(), result["removed"].item(), result["solution"].item()
    ('conflict', 'r1c2=1', '1234341221434321')
    """
    return run(
        _native.repair,
        puzzles,
        columns,
        arrays,
        threads,
        progress=progress,
        solutions=solutions,
        variant=variant,
    )


@overload
def minimize(  # type: ignore[overload-overlap]
    puzzles: str, *, seed: int = 0, symmetry: str = "none", **variant: Unpack[Variant]
) -> str: ...
@overload
def minimize(
    puzzles: Puzzles,
    *,
    seed: int = 0,
    symmetry: str = "none",
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns: ...
def minimize(
    puzzles: Puzzles,
    *,
    seed: int = 0,
    symmetry: str = "none",
    columns: Names | None = None,
    arrays: bool | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Columns | str:
    """Removes clues, in a random order, until each that is left is needed.

    It takes and gives what `solve_many` does. The default columns are `puzzle`, `clues` and
    `note`; `removed`, `solution` and `candidates` are extra. A puzzle without a unique solution
    stays as it is, with a note. One string gives one string, or raises `PuzzleError`. If it
    has rules of its own, as a link does, they follow the givens as in `-f line`.

    Args:
        puzzles: As for `solve_many`, or one string.
        seed: Another seed removes the clues in another order.
        symmetry: Remove symmetric groups of clues together.
        columns: As for `solve_many`, and so are `arrays`, `threads`, `progress` and `variant`.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> minimize([puzzle])["clues"].tolist()
    [23]
    """
    dig = partial(_native.minimize, seed=whole("seed", seed), symmetry=symmetry)
    if not isinstance(puzzles, str):
        return run(dig, puzzles, columns, arrays, threads, progress=progress, variant=variant)
    found = run(dig, [puzzles], ["puzzle", "candidates", "note", *PARTS], variant=variant)
    row = {name: column[0] for name, column in found.items()}
    if row["note"]:
        raise PuzzleError(validate_many([puzzles], **variant)["status"].item(), row["note"])
    return str(row["candidates"] or line_of(row, variant))
