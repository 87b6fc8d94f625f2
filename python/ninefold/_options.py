"""Checks of the options that several functions take."""

import operator
import os
import secrets
from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

from ninefold._errors import PuzzleError

Names: TypeAlias = str | Iterable[str]
"""Some names, or one string with commas between them."""

Path: TypeAlias = str | os.PathLike[str]

ColumnName: TypeAlias = str | int | None
"""A name, a number from 1, or None for the column that is detected."""

LARGEST = 2**64 - 1


def whole(option: str, value: SupportsIndex, least: int = 0, most: int = LARGEST) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{option} is {value!r}: expected a whole number") from None
    if not least <= number <= most:
        bound = f"{least} or more" if number < least else f"{most} at most"
        raise ValueError(f"{option} is {number}: expected {bound}")
    return number


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole("threads", threads, 1, 4096)


def seconds(option: str, time: float | None) -> float | None:
    if time is not None and not time > 0:
        raise ValueError(f"{option} is {time}: expected a number of seconds above 0")
    return time


def seed_of(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed)


def names(given: Names) -> list[str]:
    return [name.strip() for name in (given.split(",") if isinstance(given, str) else given)]


def column_name(name: ColumnName) -> str | None:
    return None if name is None else str(name)


class _DefaultLimit(int):
    """Reaching it is an error, so that it is never mistaken for the number of solutions."""


DEFAULT_LIMIT = _DefaultLimit(1_000_000)


def limit_of(limit: int | None) -> int:
    """Where to stop, or 0 for nowhere. One past the default shows whether there are more."""
    return DEFAULT_LIMIT + 1 if limit is DEFAULT_LIMIT else whole("limit", limit or 0)


def check_limit(limit: int | None, found: int) -> None:
    if limit is DEFAULT_LIMIT and found > DEFAULT_LIMIT:
        mend = "pass a limit to stop at that many, or limit=None to go through them all"
        raise PuzzleError("multiple", f"more than {DEFAULT_LIMIT:,} solutions; {mend}")
