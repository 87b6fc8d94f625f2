"""Showing how far a long call is."""

import sys
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Self, TypeAlias

Progress: TypeAlias = bool | Callable[[int, int | None], object]
"""True for a line on standard error, or a function of the puzzles done and their total."""

_SECONDS_BETWEEN_LINES = 0.2
_MOST_SECONDS_BETWEEN_LOG_LINES = 10


class Meter:
    """Inside its `with` block, it shows how many of `total` puzzles the native module has done."""

    def __init__(self, progress: Progress, total: int | None) -> None:
        self.progress, self.total = progress, total
        self.start = self.last_line = time.monotonic()
        self.is_line_open = False

    def __enter__(self) -> Self:
        self.token = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self.token)
        if self.is_line_open:
            print(file=sys.stderr)

    def show(self, done: int, *, is_last: bool = False) -> None:
        if callable(self.progress):
            self.progress(done, self.total)
        elif self.progress:
            self._print(done, is_last)

    def _print(self, done: int, is_last: bool) -> None:
        # A notebook is no terminal, but it too can rewrite a line.
        rewrites = sys.stderr.isatty() or "ipykernel" in sys.modules
        # A log gets its first lines soon, and then ever fewer.
        pause = min(self.last_line - self.start, _MOST_SECONDS_BETWEEN_LOG_LINES)
        pause = _SECONDS_BETWEEN_LINES + (0 if rewrites else pause)
        if is_last or time.monotonic() >= self.last_line + pause:
            self.last_line, self.is_line_open = time.monotonic(), rewrites
            total = "" if self.total is None else f" of {self.total:,}"
            start, end = ("\r", "") if rewrites else ("", "\n")
            print(f"{start}{done:,}{total} puzzles", end=end, file=sys.stderr, flush=True)


_current: ContextVar[Meter | None] = ContextVar("meter", default=None)


def advance(done: int) -> None:
    """`pool.rs` calls this many times a second, on the caller's thread."""
    if meter := _current.get():
        meter.show(done)
