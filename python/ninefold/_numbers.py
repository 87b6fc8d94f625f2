"""Boards that come as numbers."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ninefold import _native

Numbers: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.float64], int, int]
"""Boards as `boards.rs` reads them."""


def numbers_of(boards: NDArray[Any], choices: int = 1) -> Numbers:
    """With more than one of `choices` for each cell, they are one-hot."""
    values = boards.reshape(-1)
    with np.errstate(invalid="ignore"):
        small, exact = np.ascontiguousarray(values, np.uint8), np.empty(0)
    if values.dtype not in (np.uint8, bool) and (is_lost := small != values).any():
        small[is_lost], exact = 255, np.ascontiguousarray(values, np.float64)
    return small, exact, math.prod(boards.shape[1:]), choices


def numbers_of_lists(boards: list[Any]) -> Numbers | None:
    """A short cut for lists that hold only digits and nulls, which are blanks."""
    try:
        values = np.nan_to_num(np.array(boards, float), copy=False, posinf=-1, neginf=-1)
    except (TypeError, ValueError, OverflowError):
        return None
    if values.shape[1:] not in ((81,), (9, 9)):
        return None
    numbers = numbers_of(values)
    return numbers if numbers[0].max() <= 9 else None


def size_of(shape: tuple[int, ...]) -> int:
    """The cells on a side of a board of this shape."""
    return math.isqrt(math.prod(shape) // (_native.one_hot_choices(shape) or 1))


def padded_classes(shape: tuple[int, ...]) -> int | None:
    """The classes of logits that have one for padding before the blank and the digits."""
    choices = _native.one_hot_choices((*shape[:-1], shape[-1] - 1)) if any(shape[1:][-1:]) else None
    return choices + 1 if choices and choices > 1 else None


def best_digits(scores: NDArray[Any], choices: int) -> Numbers:
    """The digit with each cell's highest score. A cell of zeros, or with a NaN, is blank."""
    cells, size = scores.reshape(-1, choices), math.isqrt(math.prod(scores.shape[1:]) // choices)
    best = cells.argmax(axis=1)
    highest = np.take_along_axis(cells, best[:, None], axis=1)[:, 0]
    values = (best + (size + 1 - choices)).clip(0).astype(np.uint8)
    unsure = np.flatnonzero(highest == 0)
    values[unsure[~cells[unsure].any(axis=1)]] = 0
    values[highest != highest] = 0
    return numbers_of(values.reshape(-1, size * size))


def shaped(digits: NDArray[np.uint8], shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """Boards of this shape. Those of other sizes come as a row each, which may be empty."""
    size, choices = size_of(shape), _native.one_hot_choices(shape) or 1
    if digits.ndim == 2 and digits.shape[1] not in (0, size * size):
        return digits
    if digits.ndim == 2 and not digits.size:
        return np.zeros((len(digits), *shape), np.uint8)
    if choices > 1:
        digits = np.eye(size + 1, choices, choices - size - 1, np.uint8).take(digits, axis=0)
    return digits.reshape(-1, *shape)
