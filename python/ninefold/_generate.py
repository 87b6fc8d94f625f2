"""Making puzzles."""

import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

from ninefold import _native
from ninefold._call import output_of
from ninefold._options import LARGEST, Names, names, seconds, seed_of, thread_count, whole
from ninefold._progress import Meter, Progress
from ninefold._styles import Columns, Style
from ninefold._variant import for_all

Ratings: TypeAlias = float | tuple[float | None, float | None]
Clues: TypeAlias = int | tuple[int | None, int | None]

Recipe: TypeAlias = dict[str, Any]
"""What the puzzles must be like and when to stop, as `generate.rs` reads it."""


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
    """Makes different puzzles, each of which has exactly one solution.

    If time runs out, it returns the puzzles that it has, and gives a `RuntimeWarning`. An argument
    that takes several names takes them as a list, or as one string with commas.

    Args:
        count: How many puzzles to make. With several levels, it is the number of each.
        seed: The same seed makes the same puzzles on any machine and on the command line, and a
            longer run starts with the shorter one. The default is a new seed each time.
        level: `easy`, `medium`, `hard`, `expert` or `extreme`. Several levels are made in the
            order given, and no two of their puzzles have the same solution.
        rating: The rating that `rate` must give, as one value or as a pair of the lowest and the
            highest. None in a pair leaves that end open.
        clues: The number of givens, or such a pair. By default, all are removed that can be.
        requires: Techniques that solving the puzzle must use, such as `x-wing`.
        symmetry: The symmetry of the givens' places: `none`, `rotate180`, `rotate90`, `mirror`,
            `flip` or `diagonal`.
        minimal: Every given must be needed, and so must all that `with_` draws. With a symmetry,
            every group of givens that mirror each other must be.
        techniques: `explain` must finish the puzzle with only these techniques, and use each one
            of `requires`.
        newspaper: Give the puzzles the symmetry `rotate180` and a number of givens that suits
            their `level`, unless `symmetry` or `clues` says otherwise. It needs a `level`. A killer
            gets symmetric cages and no givens.
        size, box, rules, regions, symbols: As in `ninefold.Variant`, with one value for all the
            puzzles. Only classic 9x9 puzzles can have a `rating`, `requires` or `techniques`.
        jigsaw: Draw irregular regions for each puzzle, in the place of the boxes.
        killer: Draw cages with sums for each puzzle.
        with_: Draw constraints of these kinds for each puzzle: `thermo`, `arrow`, `kropki`, `xv`,
            `whisper`, `renban`, `even-odd` and `sandwich`.
        timeout: Stop after so many seconds in all.
        patience: Stop after so many seconds without a new puzzle. The default is 60, unless
            there is a `timeout`.
        arrays: Return boards as `uint8` arrays with a row of cells each, rather than as strings.
        columns, threads, progress: As for `solve_many`.

    Returns:
        A dict of NumPy arrays: `puzzle`, `solution`, `clues`, `rating`, `level` and `hardest`.
        `columns` may also name `pearl`, `diamond` and `techniques` as for `rate_many`, and
        `attempt`, which is the number of the try that made the puzzle. It is faster to leave out
        all the columns that need a rating.

        Other sizes and rules have no rating, and have a `level` only if it is asked for. They come
        with those of `box`, `symbols`, `rules`, `regions`, `cages` and `constraints` that they
        need, and the other functions take these columns as keywords.

    Raises:
        ValueError: No puzzle can be as the arguments ask.

    >>> generate(2, seed=1, level="hard")["level"].tolist()
    ['hard', 'hard']
    """
    recipe = recipe_of(locals())
    total = count * max(len(recipe["level"]), 1)
    output = output_of(columns, arrays, Style())
    with Meter(progress, total) as meter:
        native, found = _native.generate(recipe, output, thread_count(threads))
        meter.show(found, is_last=True)
    warn_if_short(found, total)
    return Style().columns(native, (81,) if arrays else None)


def recipe_of(arguments: Mapping[str, Any]) -> Recipe:
    """Checks and converts the `arguments` of `generate`, or those of its counterpart for Dask."""
    level, techniques = arguments["level"], arguments["techniques"]
    variant = {name: arguments[name] for name in ("size", "box", "regions", "symbols")}
    return {
        "count": whole("count", arguments["count"]),
        "attempts": (0, LARGEST),
        "seed": seed_of(arguments["seed"]),
        "level": [] if level is None else names(level),
        "rating": _range("rating", arguments["rating"], lambda end: f"{float(end):g}"),
        "clues": _range("clues", arguments["clues"], partial(whole, "clues")),
        "symmetry": arguments["symmetry"],
        "techniques": None if techniques is None else ",".join(names(techniques)),
        "variant": for_all(**variant, rules=",".join(names(arguments["rules"]))),
        **{it: names(arguments[it]) for it in ("requires", "with_")},
        **{it: bool(arguments[it]) for it in ("minimal", "newspaper", "jigsaw", "killer")},
        **{it: seconds(it, arguments[it]) for it in ("timeout", "patience")},
    }


def _range(option: str, value: object, convert: Callable[[Any], object]) -> object:
    """The lowest and the highest value, either of which may be None."""
    if value is None:
        return None
    ends = value if isinstance(value, str | tuple | list | range) else (value, value)
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        raise TypeError(f"{option} is {value!r}: expected a number, or a pair (lowest, highest)")
    return tuple(None if end is None else convert(end) for end in ends)


def warn_if_short(found: int, count: int) -> None:
    if found < count:
        mend = "raise timeout or patience, or ask for puzzles that are less rare"
        message = f"time ran out: found {found:,} of {count:,} puzzles; {mend}"
        warnings.warn(message, RuntimeWarning, stacklevel=3)
