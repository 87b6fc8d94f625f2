"""Making puzzles."""

import warnings
from typing import Any, NamedTuple, TypeAlias

from ninefold import _native
from ninefold._call import wanted
from ninefold._options import LARGEST, Names, names, seconds, seed_of, thread_count, whole
from ninefold._progress import Meter, Progress
from ninefold._styles import Columns, Style
from ninefold._variant import Stated, stated

Ratings: TypeAlias = float | tuple[float | None, float | None]
Clues: TypeAlias = int | tuple[int | None, int | None]


class Recipe(NamedTuple):
    """What the puzzles must be like, as `generate.rs` reads it."""

    seed: int
    levels: list[str]
    rating: tuple[str | None, ...] | None
    clues: tuple[int | None, ...] | None
    requires: list[str]
    symmetry: str
    minimal: bool
    techniques: str | None
    newspaper: bool
    variant: Stated = Stated()
    jigsaw: bool = False
    killer: bool = False
    markings: tuple[str, ...] = ()


class Limits(NamedTuple):
    """When to stop, as `generate.rs` reads it."""

    wanted: int | None
    timeout: float | None
    patience: float | None
    attempts: tuple[int, int] = (0, LARGEST)


def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    level: Names | None = None,
    rating: Ratings | None = None,
    clues: Clues | None = None,
    requires: Names = (),
    symmetry: str = "none",
    minimal: bool = False,
    techniques: Names | None = None,
    newspaper: bool = False,
    size: int | None = None,
    box: str | None = None,
    rules: Names = (),
    regions: str | None = None,
    symbols: str | None = None,
    jigsaw: bool = False,
    killer: bool = False,
    with_: Names = (),
    timeout: float | None = None,
    patience: float | None = None,
    columns: Names | None = None,
    arrays: bool = False,
    threads: int | None = None,
    progress: Progress = False,
) -> Columns:
    """Makes puzzles that have one solution and meet the constraints.

    If time runs out, it returns what was found and gives a `RuntimeWarning`.

    Args:
        count: How many puzzles to make, of each level.
        seed: The same seed makes the same puzzles on any machine, as on the command line, and
            a longer run starts with the shorter one. The default is a new one each time.
        level: `easy`, `medium`, `hard`, `expert` or `extreme`. Several come in their order, with
            no solution twice.
        rating: One value, or the lowest and the highest. None leaves an end open.
        clues: Likewise. By default, clues are removed until none can go.
        requires: Techniques that the solve must use.
        symmetry: `none`, `rotate180`, `rotate90`, `mirror`, `flip` or `diagonal`.
        minimal: Every clue must be needed, and all that `with_` draws. With a symmetry, every group
            of clues must be.
        techniques: `explain` must finish with only these, and use each one of `requires`.
        newspaper: Give `level` half-turn symmetry and a fitting number of clues, unless `symmetry`
            or `clues` names others. A killer gets symmetric cages and no clues.
        size: As in `Variant`, and so are `box`, `rules`, `regions` and `symbols`. Such puzzles have
            a level but no rating, and come with the columns of those names, and `cages`, that
            they need.
        jigsaw: Draw connected regions for each puzzle.
        killer: Draw cages for each puzzle.
        with_: Draw constraints of these kinds, as `--with` does: `thermo`, `arrow`, `kropki`,
            `xv`, `whisper`, `renban`, `even-odd` and `sandwich`. They come in `constraints`.
        timeout: Stop after so many seconds in all.
        patience: Stop after so many seconds without a new puzzle. The default is 60, unless
            there is a timeout.
        columns: Which columns, in this order. The default is `puzzle`, `solution`, `clues`,
            `rating`, `level` and `hardest`; `pearl`, `diamond`, `techniques` and `attempt` are
            extra. Without the columns that need a rating, none is made.
        arrays: Whether grids come as uint8 arrays of shape (n, 81) rather than strings.
        threads: How many threads work. The default is all cores.
        progress: As for `solve_many`.

    Returns:
        A dict of NumPy arrays.

    Raises:
        ValueError: No puzzle can meet the constraints.

    >>> generate(2, seed=1, level="hard")["level"].tolist()
    ['hard', 'hard']
    """
    variant = {"size": size, "box": box, "rules": rules, "regions": regions, "symbols": symbols}
    recipe = recipe_of(
        seed, level, rating, clues, requires, symmetry, minimal, techniques, newspaper
    )
    recipe = with_variant(recipe, variant, jigsaw, killer, with_)
    limits = limits_of(count, timeout, patience)
    total = count * max(len(recipe.levels), 1)
    with Meter(progress, total) as meter:
        made, found = make(recipe, limits, columns, Style(), threads, arrays=bool(arrays))
        meter.show(found, is_last=True)
    warn_if_short(found, total)
    return made


def make(
    recipe: Recipe,
    limits: Limits,
    columns: Names | None,
    style: Style,
    threads: int | None,
    *,
    arrays: bool = False,
) -> tuple[Columns, int]:
    """The columns, and their length."""
    form = wanted(columns, arrays, style)
    native, found = _native.generate(recipe, limits, form, thread_count(threads))
    return style.columns(native, (81,) if arrays else None), found


def recipe_of(
    seed: int | None,
    level: Names | None,
    rating: Ratings | None,
    clues: Clues | None,
    requires: Names,
    symmetry: str,
    minimal: bool,
    techniques: Names | None,
    newspaper: bool,
) -> Recipe:
    def rating_end(end: float | None) -> str | None:
        return None if end is None else f"{float(end):g}"

    def clues_end(end: int | None) -> int | None:
        return None if end is None else whole("clues", end)

    return Recipe(
        seed=seed_of(seed),
        levels=[] if level is None else names(level),
        rating=None if rating is None else tuple(map(rating_end, _ends("rating", rating))),
        clues=None if clues is None else tuple(map(clues_end, _ends("clues", clues))),
        requires=names(requires),
        symmetry=symmetry,
        minimal=bool(minimal),
        techniques=None if techniques is None else ",".join(names(techniques)),
        newspaper=bool(newspaper),
    )


def with_variant(
    recipe: Recipe, variant: dict[str, Any], jigsaw: bool, killer: bool, markings: Names
) -> Recipe:
    for_all = stated(variant | {"rules": ",".join(names(variant["rules"]))})
    return recipe._replace(
        variant=for_all, jigsaw=bool(jigsaw), killer=bool(killer), markings=tuple(names(markings))
    )


def _ends(option: str, value: object) -> tuple[Any, Any]:
    if isinstance(value, tuple | list) and len(value) == 2:
        return value[0], value[1]
    if isinstance(value, str | tuple | list | range):
        raise TypeError(f"{option} is {value!r}: expected a number, or a pair (lowest, highest)")
    return value, value


def limits_of(count: int, timeout: float | None, patience: float | None) -> Limits:
    return Limits(whole("count", count), seconds("timeout", timeout), seconds("patience", patience))


def warn_if_short(found: int, count: int) -> None:
    if found < count:
        message = f"time ran out: found {found:,} of {count:,} puzzles; see timeout and patience"
        warnings.warn(message, RuntimeWarning, stacklevel=3)
