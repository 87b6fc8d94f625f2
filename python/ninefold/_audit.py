"""Checking and reworking a collection."""

import os
from collections.abc import Mapping
from functools import partial
from typing import Literal, TypeAlias, Unpack, overload

from ninefold import _native
from ninefold._call import Call, CallResult, run, with_rule_columns
from ninefold._errors import PuzzleError
from ninefold._input import Puzzles
from ninefold._options import Names, Path, seed_of, whole
from ninefold._progress import Progress
from ninefold._styles import Columns
from ninefold._table import Table, receive_table
from ninefold._variant import ONLY_COLUMNS, RULE_COLUMNS, Variant, line_of, shared

Against: TypeAlias = Puzzles | Path
"""Other puzzles, or the file, folder or pattern that holds them."""


def _receive_against(against: Against | None, variant: Variant) -> Table | list[Path] | None:
    if against is None:
        return None
    if isinstance(against, str | os.PathLike):
        return [against]
    if isinstance(against, list | tuple) and against and isinstance(against[0], os.PathLike):
        return [os.fspath(path) for path in against]
    table = receive_table(against, shared(variant))._replace(solutions=None)
    # A keyword that is one string holds for the other puzzles too.
    lacking = [name for name in ONLY_COLUMNS if name not in dict(table.beside)]
    strings = {name: it for name in lacking if isinstance(it := variant.get(name), str)}
    return with_rule_columns(table, strings)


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
    """Checks that each puzzle has exactly one solution, and that the `solutions` given are right.

    Args:
        solutions: The solution to check for each puzzle. A null is not checked. If `puzzles` is a
            table with solutions, those are the default.
        minimal: Check that every given is needed. With a `symmetry`, check every group of givens
            that mirror each other.
        symmetry: Check that the givens' places have this symmetry: `rotate180`, `rotate90`,
            `mirror`, `flip` or `diagonal`.
        duplicates: Check that no puzzle repeats an earlier one. Among copies, the first that has
            no other problem passes.
        against: Check that no puzzle is among these, such as a training set. They are puzzles in
            any form, or the path of a file, a folder or a pattern, or a list of `pathlib.Path`s.
        by: When two puzzles count as the same, for `duplicates` and `against`. With `symmetry`,
            one is a disguise of the other, as `canonical` explains. With `exact`, they have the
            same givens. With `solution`, their solutions are disguises of each other.
        puzzles, columns, arrays, threads, progress, variant: As for `solve_many`.

    Returns:
        These columns, with a row for every puzzle. `columns` may also name `puzzle`, `solution` and
        `clues`.

        - `status`: As for `solve_many`.
        - `problems`: Null if the row passes, and otherwise its problems with semicolons between
          them. They are `wrong-solution`, `not-minimal`, `asymmetric`, `duplicate`, `leaked`, and
          the status unless it is `unique`.
        - `note`: The cause of each problem. In a note, `line 1` is the first row.

    Raises:
        ValueError: A row of `against` is malformed or cannot be compared, so it could hide a leak.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> result = validate_many([puzzle, puzzle], solutions=[None, "1" * 81], duplicates=True)
    >>> result["problems"].tolist()
    [None, 'wrong-solution;duplicate']
    """
    checks = bool(minimal), symmetry, bool(duplicates), by, _receive_against(against, variant)

    def check(call: Call) -> CallResult:
        return _native.validate_many(call, *checks)

    return run(check, puzzles, variant, columns, arrays, threads, progress, solutions)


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
    """Keeps the first copy of each puzzle, however the later copies are disguised.

    Args:
        solutions: One for each puzzle, to be returned with the puzzles that are kept.
        against: Also drop the puzzles that are among these. It is as for `validate_many`.
        by: When two puzzles count as the same, as for `validate_many`.
        puzzles, columns, arrays, threads, progress, variant: As for `solve_many`.

    Returns:
        The columns `line`, which is the row's place in `puzzles` counted from 1, `puzzle` and, if
        there are solutions, `solution`. The rows of pandas keep their index. A malformed row is
        kept, with a null for its puzzle. If a solution cannot be read, the column `note` is added
        and says so. `columns` may also name `clues` and `note`.

    Raises:
        ValueError: A copy would be dropped for an earlier one whose solution is wrong. Or a row of
            `against` is malformed, or a large board has too many symmetries to be compared.

    >>> dedupe(["5" + "." * 80, "." * 80 + "7", "12" + "." * 79])["line"].tolist()
    [1, 3]
    """
    keep = partial(_native.dedupe, by=by, against=_receive_against(against, variant))
    return run(keep, puzzles, variant, columns, arrays, threads, progress, solutions)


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
    """Assigns each puzzle to a part, such as a training set or a test set.

    A puzzle and all its disguises go to the same part, so none leaks from one part into another.

    Args:
        into: The size of each part, by its name. Sizes that add up to 1 or 100 are shares. Each
            puzzle then goes to a part by chance, so the parts' sizes are not exact. Other sizes are
            exact counts, and one of them may be `"rest"`.
        seed: The same seed makes the same parts, also on the command line. The default is a new
            seed each time.
        by: When two puzzles count as the same, as for `validate_many`.
        puzzles, threads, progress, variant: As for `solve_many`.

    Returns:
        A dict with the one column `part`. It is null for a malformed row, and for a puzzle that the
        counts leave over.

    Raises:
        ValueError: The sizes are neither shares nor counts, or the puzzles cannot fill the counts
            exactly, or a large board has too many symmetries to be compared.

    >>> parts = split(["5" + "." * 80, "." * 80 + "7"], {"train": 0.5, "test": 0.5})["part"]
    >>> parts[0] == parts[1]
    True
    """
    sizes = [(name, str(size)) for name, size in into.items()]
    assign = partial(_native.split, into=sizes, seed=seed_of(seed), by=by)
    return run(assign, puzzles, variant, threads=threads, progress=progress)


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
    """Makes random disguises of each puzzle, which look different but have the same logic.

    `canonical` explains what a disguise is. To augment a data set, `split` it first, or copies of
    one puzzle will end up in several parts.

    Args:
        solutions: One for each puzzle. It is disguised in the same way as its puzzle.
        copies: How many disguises to make of each puzzle.
        seed: The same seed makes the same copies, also on the command line. The default is a new
            seed each time.
        puzzles, columns, arrays, threads, progress, variant: As for `solve_many`.

    Returns:
        The columns of `dedupe`, with a row for each copy. A malformed row has one copy, with a null
        for its puzzle. `columns` may also name `copy`, which counts from 1.

    >>> shuffle(["5" + "." * 80, "." * 81], copies=2)["line"].tolist()
    [1, 1, 2, 2]
    """
    copy = partial(_native.shuffle, seed=seed_of(seed), copies=whole("copies", copies, 1))
    return run(copy, puzzles, variant, columns, arrays, threads, progress, solutions)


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
    """Gives each puzzle exactly one solution, by adding and removing a few givens.

    Args:
        solutions: One for each puzzle. If it fits, the repaired puzzle has that solution.
        puzzles, columns, arrays, threads, progress, variant: As for `solve_many`.

    Returns:
        These columns. `columns` may also name `clues`.

        - `puzzle`, `solution`: The repaired puzzle and its solution.
        - `status`: That of the puzzle before the repair, as for `solve_many`.
        - `added`, `removed`: The givens that changed, such as `r1c2=1`.
        - `note`: Why a puzzle could not be repaired. Such a puzzle stays as it is.

    >>> result = repair(["1134.4.2.1.3...."], solutions=["1234341221434321"])
    >>> result["status"].item(), result["removed"].item(), result["solution"].item()
    ('conflict', 'r1c2=1', '1234341221434321')
    """
    return run(_native.repair, puzzles, variant, columns, arrays, threads, progress, solutions)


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
    """Removes givens in a random order, until each one that is left is needed.

    Args:
        puzzles: As for `solve_many`, or one puzzle as a string.
        seed: Another seed removes the givens in another order.
        symmetry: Remove together the givens that mirror each other under this symmetry:
            `rotate180`, `rotate90`, `mirror`, `flip` or `diagonal`.
        columns, arrays, threads, progress, variant: As for `solve_many`.

    Returns:
        The columns `puzzle`, `clues` and `note`. A puzzle without exactly one solution stays as it
        is, with a note. `columns` may also name `removed`, `solution` and `candidates`.

        For one string, it returns one string. If the puzzle's text had rules of its own, as a link
        has, they follow the givens after a `|`, in a form that all the functions read.

    Raises:
        PuzzleError: One string was given, and it does not have exactly one solution.

    >>> puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
    >>> minimize([puzzle])["clues"].tolist()
    [23]
    """
    remove = partial(_native.minimize, seed=whole("seed", seed), symmetry=symmetry)
    if not isinstance(puzzles, str):
        return run(remove, puzzles, variant, columns, arrays, threads, progress)
    found = run(remove, [puzzles], variant, ["puzzle", "candidates", "note", *RULE_COLUMNS])
    row = {name: column[0] for name, column in found.items()}
    if row["note"]:
        raise PuzzleError(validate_many([puzzles], **variant)["status"].item(), row["note"])
    return str(row["candidates"] or line_of(row, variant))
