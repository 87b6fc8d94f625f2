"""Boards that come as numbers."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Digits: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.float64]]
"""81 bytes a board and, if a byte could not hold some number, all of them as they were."""

ONE_HOT = (9, 9, 9)
"""The shape of a board whose last axis is the digit."""

OTHER_SHAPES = {it for side in range(4, 26) if side != 9 for it in [(side, side), (side * side,)]}
"""Those of a board of another size."""

_SYMBOLS = np.frombuffer(b".123456789ABCDEFGHIJKLMNOP", np.uint8)
_DIGITS = np.arange(1, 10, dtype=np.uint8)


def digits_of(values: NDArray[Any]) -> Digits:
    values = values.reshape(-1)
    with np.errstate(invalid="ignore"):
        digits, numbers = np.ascontiguousarray(values, np.uint8), np.empty(0)
    if values.dtype != np.uint8 and (is_lost := digits != values).any():
        digits[is_lost], numbers = 255, np.ascontiguousarray(values, np.float64)
    return digits, numbers


def digits_of_lists(boards: list[Any]) -> Digits | None:
    """A short cut for lists that hold only digits and nulls, which are blanks."""
    try:
        values = np.nan_to_num(np.array(boards, float), copy=False, posinf=-1, neginf=-1)
    except (TypeError, ValueError, OverflowError):
        return None
    digits, numbers = digits_of(values)
    is_sound = values.shape[1:] in ((81,), (9, 9)) and not numbers.size and digits.max() <= 9
    return (digits, numbers) if is_sound else None


def spelled(boards: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[np.uint8]] | None:
    """Boards of any size as the offsets and the bytes of text, if all numbers have symbols."""
    digits, numbers = digits_of(boards)
    if numbers.size or digits.max(initial=0) >= len(_SYMBOLS):
        return None
    return np.arange(len(boards) + 1, dtype=np.int64) * math.prod(boards.shape[1:]), _SYMBOLS[
        digits
    ]


def best_digits(scores: NDArray[Any]) -> Digits:
    """The digit with each cell's highest score. A cell of zeros, or with a NaN, is blank."""
    cells = scores.reshape(-1, 9)
    best = cells.argmax(axis=1)
    highest = np.take_along_axis(cells, best[:, None], axis=1)[:, 0]
    values = (best + 1).astype(np.uint8)
    unsure = np.flatnonzero(highest == 0)
    values[unsure[~cells[unsure].any(axis=1)]] = 0
    values[highest != highest] = 0
    return digits_of(values)


def one_hot(boards: NDArray[Any]) -> Digits | list[str]:
    """Several ones in a cell are pencil marks, and such boards come as text."""
    cells = boards.reshape(-1, 9)
    is_on = cells != 0
    if (is_on != cells).any():
        raise ValueError(f"an array of shape {boards.shape} must hold only zeros and ones")
    # A product is several times faster than a sum over so short an axis.
    marks, digits = is_on @ np.ones(9, np.uint8), is_on @ _DIGITS
    if marks.max(initial=0) <= 1:
        return digits, np.empty(0)
    is_on[marks == 0] = True
    texts = np.where(is_on, _DIGITS + ord("0"), np.uint8(ord("."))).reshape(-1, 729)
    plain = (digits + ord("0")).reshape(-1, 81)
    has_marks = marks.reshape(-1, 81).max(axis=1) > 1
    return [(texts if it else plain)[at].tobytes().decode() for at, it in enumerate(has_marks)]


def shaped(digits: NDArray[np.uint8], shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """Boards of this shape. Those of other sizes come as a row each, which may be empty."""
    if digits.ndim == 2 and digits.shape[1] not in (0, math.prod(shape[:2])):
        return digits
    if digits.ndim == 2 and not digits.size:
        return np.zeros((len(digits), *shape), np.uint8)
    if shape == ONE_HOT:
        digits = np.eye(10, 9, -1, np.uint8).take(digits, axis=0)
    return digits.reshape(-1, *shape)
