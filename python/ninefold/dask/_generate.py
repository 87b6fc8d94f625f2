"""Sharing one run of the generator.

A run is a sequence of numbered attempts, each of which gives a puzzle or nothing, whoever makes
it. A partition is a range of them. How many it takes is not known beforehand, so they are made in
rounds, each sized by what those before it found.
"""

import math
import time
from dataclasses import dataclass

import dask
import dask.dataframe as dd
import pandas as pd

from ninefold._generate import (
    Clues,
    Limits,
    Ratings,
    Recipe,
    limits_of,
    make,
    recipe_of,
    warn_if_short,
)
from ninefold._options import Names, names
from ninefold._styles import PandasStyle
from ninefold.dask._layout import Frame, Partition

_FEWEST_ATTEMPTS = 256
_MOST_GROWTH = 32
# A round is cut into so many tasks, as far as each then takes a time within these bounds.
_TASKS_A_ROUND = 2048
_TASK_SECONDS = (0.5, 10.0)


def generate(
    count: int,
    *,
    seed: int | None = None,
    level: str | None = None,
    rating: Ratings | None = None,
    clues: Clues | None = None,
    requires: Names = (),
    symmetry: str = "none",
    minimal: bool = False,
    techniques: Names | None = None,
    newspaper: bool = False,
    timeout: float | None = None,
    patience: float | None = None,
    columns: Names | None = None,
) -> Frame:
    """Makes the puzzles that `ninefold.generate` makes with the same arguments.

    Unlike the other functions it runs at once, and returns when there are enough puzzles. They
    stay on the workers. `timeout` and `patience` are checked between rounds of tasks.
    """
    recipe = recipe_of(
        seed, level, rating, clues, requires, symmetry, minimal, techniques, newspaper
    )
    limits_of(count, timeout, patience)
    chosen = None if columns is None else names(columns)
    # This also refuses impossible constraints, before any task does.
    empty, _ = _attempt(recipe, chosen, 0, 0)

    patience = patience or (math.inf if timeout else 60)
    run, partitions = (
        _Run(count, timeout or math.inf, patience, time.monotonic(), time.monotonic()),
        [],
    )
    while ranges := run.next_round():
        made = dask.persist(*(dask.delayed(_attempt)(recipe, chosen, *ends) for ends in ranges))
        reports = dask.compute(*(dask.delayed(_report)(result) for result in made))
        for result, (start, stop), (rows, seconds) in zip(made, ranges, reports, strict=True):
            if kept := run.record(stop - start, rows, seconds):
                partitions.append(dask.delayed(_head)(result, run.found - kept, kept))
    warn_if_short(run.found, count)
    return dd.from_delayed(partitions or [dask.delayed(empty)], meta=empty)


def _attempt(
    recipe: Recipe, chosen: list[str] | None, start: int, stop: int
) -> tuple[Partition, float]:
    began = time.monotonic()
    columns, rows = make(
        recipe, Limits(None, math.inf, None, (start, stop)), chosen, PandasStyle(), 1
    )
    return pd.DataFrame(columns, pd.RangeIndex(rows)), time.monotonic() - began


def _report(result: tuple[Partition, float]) -> tuple[int, float]:
    return len(result[0]), result[1]


def _head(result: tuple[Partition, float], start: int, rows: int) -> Partition:
    return result[0].head(rows).set_axis(pd.RangeIndex(start, start + rows))


@dataclass
class _Run:
    """What the rounds so far have shown."""

    wanted: int
    timeout: float
    patience: float
    began: float
    last_find: float
    attempts: int = 0
    found: int = 0
    task_seconds: float = 0.0

    def record(self, attempts: int, rows: int, seconds: float) -> int:
        """Takes note of the next range, and returns how many of its rows are wanted."""
        kept = min(rows, self.wanted - self.found)
        self.attempts += attempts
        self.found += kept
        self.task_seconds += seconds
        if rows:
            self.last_find = time.monotonic()
        return kept

    def next_round(self) -> list[tuple[int, int]]:
        """The next ranges of attempts: none once there are enough puzzles or time is up."""
        now, missing = time.monotonic(), self.wanted - self.found
        deadline = self.began + self.timeout
        if not missing or now >= min(deadline, self.last_find + self.patience):
            return []
        if not self.attempts:
            return [(0, _FEWEST_ATTEMPTS)]

        if self.found:
            growth = min(1.02 * missing / self.found, _MOST_GROWTH)
        else:
            growth, deadline = _MOST_GROWTH, min(deadline, self.began + self.patience)
        growth = min(growth, (deadline - now) / (now - self.began))
        more = math.ceil(growth * self.attempts) + _FEWEST_ATTEMPTS

        fewest, most = (self.attempts * seconds / self.task_seconds for seconds in _TASK_SECONDS)
        size = math.ceil(min(max(more / _TASKS_A_ROUND, fewest), most))
        end = self.attempts + more
        return [(start, min(start + size, end)) for start in range(self.attempts, end, size)]
