"""Sharing one run of the generator.

A run is a sequence of numbered attempts, each of which gives a puzzle or nothing, whoever makes
it. A partition is a range of them. How many it takes is not known beforehand, so they are made in
rounds, each sized by what those before it found. A task knows only its own puzzles, so it reports
their hashes, by which those that repeat an earlier task's are dropped.
"""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ninefold import _native
from ninefold._call import output_of
from ninefold._generate import Clues, Ratings, Recipe, recipe_of, warn_if_short
from ninefold._options import Names, thread_count
from ninefold._progress import Meter, Progress
from ninefold._styles import PandasStyle
from ninefold.dask._roles import Frame, Partition

_FEWEST_ATTEMPTS = 256
_MOST_GROWTH = 32
# A round is cut into so many tasks, as far as each then takes a time within these bounds.
_TASKS_A_ROUND = 2048
_TASK_SECONDS = (0.5, 10.0)


def generate(
    count: int,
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
    threads: int | None = 1,
    progress: Progress = False,
) -> Frame:
    """Makes the puzzles that `ninefold.generate` makes with the same arguments.

    Unlike the other functions it runs at once, in rounds of tasks, and returns when there are
    enough puzzles. They stay on the workers, at about 250 bytes each. `timeout` and `patience` are
    checked between rounds, and `threads` is the number that each task uses.

    Repeats are found by a 64-bit hash of each puzzle. So in about one of 1,800 runs of 100 million
    puzzles, a puzzle is dropped that one machine would keep.
    """
    recipe = recipe_of(locals())
    # This also refuses impossible constraints, before any task does.
    usual, empty = (_table(recipe, it, threads, 0, 0) for it in (None, columns))
    recipes = [recipe | {"level": [it]} for it in recipe["level"]] or [recipe]
    # One machine drops a repeated solution if the puzzles are classic or of several levels.
    # Otherwise it drops only a repeated puzzle.
    identity = ["solution"] if "rating" in usual or len(recipes) > 1 else list(usual.columns)
    patience = patience or (math.inf if timeout else 60)
    deadline = time.monotonic() + (timeout or math.inf)
    partitions, seen = [], np.empty(0, np.uint64)
    with Meter(progress, count * len(recipes)) as meter:
        for each in recipes:
            attempt = dask.delayed(partial(_attempt, each, list(empty.columns), identity, threads))
            rounds = _Rounds(count, deadline, patience, time.monotonic(), time.monotonic(), seen)
            while ranges := rounds.next_round():
                made = dask.persist(*(attempt(*ends) for ends in ranges))
                reports = dask.compute(*(result[1] for result in made))
                rounds.attempts, start = ranges[-1][1], len(rounds.seen)
                for result, kept in zip(made, rounds.record(reports), strict=True):
                    if rows := int(kept.sum()):
                        partitions.append(dask.delayed(_take)(result[0], kept, start))
                        start += rows
                meter.show(len(rounds.seen))
            seen = rounds.seen
        meter.show(len(seen), is_last=True)
    warn_if_short(len(seen), count * len(recipes))
    return dd.from_delayed(partitions or [dask.delayed(empty)], meta=empty)


_Report: TypeAlias = tuple[NDArray[np.uint64], float]
"""A hash for each puzzle of a task, and the seconds that it took."""


def _table(
    recipe: Recipe, columns: Names | None, threads: int | None, start: int, stop: int
) -> Partition:
    limits = {"count": None, "attempts": (start, stop), "timeout": math.inf, "patience": None}
    style = PandasStyle()
    output = output_of(columns, False, style)
    native, rows = _native.generate(recipe | limits, output, thread_count(threads))
    return pd.DataFrame(style.columns(native, None), pd.RangeIndex(rows))


def _attempt(
    recipe: Recipe, shown: list[str], identity: list[str], threads: int | None, *ends: int
) -> tuple[Partition, _Report]:
    began = time.monotonic()
    table = _table(recipe, shown + identity, threads, *ends)
    hashes = pd.util.hash_pandas_object(table[identity], index=False).to_numpy()
    return table[shown], (hashes, time.monotonic() - began)


def _take(table: Partition, kept: NDArray[np.bool_], start: int) -> Partition:
    return table[kept].set_axis(pd.RangeIndex(start, start + int(kept.sum())))


@dataclass
class _Rounds:
    """What the rounds of one level have shown so far."""

    wanted: int
    deadline: float
    patience: float
    began: float
    last_find: float
    seen: NDArray[np.uint64]
    attempts: int = 0
    found: int = 0
    task_seconds: float = 0.0

    def record(self, reports: Sequence[_Report]) -> list[NDArray[np.bool_]]:
        """Takes note of a round, and returns which rows of each task are new and wanted."""
        hashes, seconds = zip(*reports, strict=True)
        known = np.concatenate([self.seen, *hashes])
        kept = ~pd.Index(known).duplicated()[len(self.seen) :]
        kept &= kept.cumsum() <= self.wanted - self.found
        self.seen = np.append(self.seen, known[len(self.seen) :][kept])
        self.found += int(kept.sum())
        self.task_seconds += sum(seconds)
        if kept.any():
            self.last_find = time.monotonic()
        return np.split(kept, np.cumsum([len(it) for it in hashes[:-1]], dtype=np.int64))

    def next_round(self) -> list[tuple[int, int]]:
        """The next ranges of attempts: none once there are enough puzzles or time is up."""
        now, missing = time.monotonic(), self.wanted - self.found
        deadline = self.deadline
        if not missing or now >= min(deadline, self.last_find + self.patience):
            return []
        # One attempt at a large puzzle can take seconds.
        least = min(missing, _FEWEST_ATTEMPTS)
        if not self.attempts:
            return [(0, least)]

        if self.found:
            growth = min(1.02 * missing / self.found, _MOST_GROWTH)
        else:
            growth, deadline = _MOST_GROWTH, min(deadline, self.began + self.patience)
        growth = min(growth, (deadline - now) / (now - self.began))
        more = math.ceil(growth * self.attempts) + least

        fewest, most = (self.attempts * seconds / self.task_seconds for seconds in _TASK_SECONDS)
        size = math.ceil(min(max(more / _TASKS_A_ROUND, fewest), most))
        end = self.attempts + more
        return [(start, min(start + size, end)) for start in range(self.attempts, end, size)]
